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
import { hasDisplay, provideCalDavPrograms, provideSystemPackages } from './toolchain/system-packages.js';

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
function startTogether(...steps) {
  return Promise.all(steps.map(([command = '', ...args]) => runAttached(command, args, { cwd: root })));
}

/** @param {number[]} statuses */
function exitIfFailed(statuses) {
  const failure = statuses.find((status) => status !== 0);
  if (failure !== undefined) process.exit(failure);
}

/** @param {Step[]} steps */
async function runSteps(...steps) {
  for (const step of steps) exitIfFailed(await startTogether(step));
}

/** @param {string} node */
async function provideTestWindow(node) {
  const electron = await provideElectron(root, node);
  await provideSystemPackages(electron, { forTests: true });
  process.env.DOGEAR_TEST_ELECTRON = electron;
}

async function provideTestServers() {
  await provideCalDavPrograms();
  process.env.DOGEAR_TEST_NTFY = await provideNtfy();
}

/**
 * @param {string | undefined} task
 * @param {string[]} args
 */
async function main(task, args) {
  const node = await provideNode();
  process.env.PATH = dirname(node) + delimiter + process.env.PATH;
  // On a new machine these are fetched while npm installs.
  const servers = ['test', 'test:core', 'test:window'].includes(task ?? '') && provideTestServers();
  await Promise.all([provideDependencies(root, node), servers]);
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
      return exitIfFailed(await startTogether(...checks));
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
      await provideTestWindow(node);
      return runSteps(build, [node, join(root, 'test/bench/main.ts'), ...args]);
    case 'test': {
      // These keep the processors busy while a new machine waits for its downloads.
      const checked = startTogether(build, ...checks);
      await provideTestWindow(node);
      exitIfFailed(await checked);
      return runSteps(tool('vitest', 'run'), tool('playwright', 'test', ...args));
    }
    case 'test:window':
      await provideTestWindow(node);
      return runSteps(build, tool('playwright', 'test', ...args));
    case 'test:agents':
      return runSteps(build, [node, join(root, 'test/real-agents/main.ts'), ...args]);
    case 'test:core':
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
