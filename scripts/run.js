// What `npm start`, `npm test` and the other npm scripts run. It must work on Node 20 with nothing installed,
// so it and scripts/toolchain are plain JavaScript, typed in comments.
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mendGlobalGitInstall } from './packaging/global-git-install.js';
import { provideDependencies } from './toolchain/dependencies.js';
import { provideElectron } from './toolchain/electron.js';
import { provideNode } from './toolchain/node.js';
import { provideNtfy } from './toolchain/ntfy.js';
import { isRoot, runAttached, SetupError, tell } from './toolchain/processes.js';
import { explainFailedStart } from './toolchain/sandbox.js';
import { hasDisplay, provideSystemPackages } from './toolchain/system-packages.js';

/** @typedef {string[]} Step a command and its arguments */

const root = fileURLToPath(new URL('..', import.meta.url));

const TOOLS = {
  biome: '@biomejs/biome/bin/biome',
  tsc: 'typescript/bin/tsc',
  depcruise: 'dependency-cruiser/bin/dependency-cruiser.mjs',
  'electron-vite': 'electron-vite/bin/electron-vite.js',
  vitest: 'vitest/vitest.mjs',
  playwright: '@playwright/test/cli.js',
};

/** @param {Step[]} steps */
async function runTogether(...steps) {
  const statuses = await Promise.all(steps.map(([command = '', ...args]) => runAttached(command, args, { cwd: root })));
  const failure = statuses.find((status) => status !== 0);
  if (failure !== undefined) process.exit(failure);
}

/** @param {Step[]} steps */
async function runSteps(...steps) {
  for (const step of steps) await runTogether(step);
}

/**
 * @param {string | undefined} task
 * @param {string[]} args
 */
async function main(task, args) {
  const node = await provideNode();
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  await provideDependencies(root, node);
  /** @type {(name: keyof typeof TOOLS, ...args: string[]) => Step} */
  const tool = (name, ...rest) => [node, join(root, 'node_modules', TOOLS[name]), ...rest];
  const build = tool('electron-vite', 'build', '--logLevel', 'warn');
  const checks = [
    tool('biome', 'check', '--error-on-warnings'),
    tool('tsc', '-p', '.'),
    tool('tsc', '-p', 'renderer'),
    tool('depcruise', 'electron', 'renderer', 'shared'),
  ];

  switch (task) {
    case 'build':
      return runSteps(build);
    case 'prepare':
      await runSteps(build);
      return mendGlobalGitInstall(root);
    case 'dist':
      return runSteps(build, [node, join(root, 'scripts/packaging/dist.js'), ...args]);
    case 'check':
      return runTogether(...checks);
    case 'start': {
      await runSteps(build);
      if (!hasDisplay()) {
        throw new SetupError('there is no display for the window. The command line works: node bin/dogear.js --help');
      }
      const electron = await provideElectron(root, node);
      await provideSystemPackages(electron, { forTests: false });
      // Editors built on Electron set this in their terminals, and it would turn the app into a bare Node.
      delete process.env.ELECTRON_RUN_AS_NODE;
      // Chromium refuses to start its sandbox as root.
      const status = await runAttached(electron, [root, ...(isRoot() ? ['--no-sandbox'] : []), ...args]);
      const remedy = status !== 0 && explainFailedStart(electron);
      if (remedy) tell(remedy);
      return process.exit(status);
    }
    case 'bench':
    case 'test':
    case 'test:window': {
      const electron = await provideElectron(root, node);
      await provideSystemPackages(electron, { forTests: true });
      process.env.DOGEAR_TEST_ELECTRON = electron;
      if (task === 'bench') return runSteps(build, [node, join(root, 'test/bench/main.ts'), ...args]);
      process.env.DOGEAR_TEST_NTFY = await provideNtfy();
      const windowTests = tool('playwright', 'test', ...args);
      if (task === 'test:window') return runSteps(build, windowTests);
      await runTogether(...checks);
      return runSteps(build, tool('vitest', 'run'), windowTests);
    }
    case 'test:agents':
      return runSteps(build, [node, join(root, 'test/real-agents/main.ts'), ...args]);
    case 'test:core':
      process.env.DOGEAR_TEST_NTFY = await provideNtfy();
      return runSteps(build, tool('vitest', 'run', ...args));
    default:
      throw new SetupError(`there is no task named "${task}".`);
  }
}

try {
  await main(process.argv[2], process.argv.slice(3));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  tell(error.message);
  process.exitCode = 1;
}
