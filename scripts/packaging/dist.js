// The second half of `npm run dist`, run once the right Node, the packages and the build are there.
import { readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { getConfig } from 'app-builder-lib/out/util/config/config.js';
import { build, Platform } from 'electron-builder';
import { provideElectron } from '../toolchain/electron.js';
import { SetupError, tell } from '../toolchain/processes.js';
import { obstacleTo } from './linux-tools.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const SYSTEMS = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };

/**
 * electron-builder fetches the official Electron itself, for each architecture. Any other has to be named.
 * @param {string} electron
 */
function runtimeOptions(electron) {
  if (electron.startsWith(join(root, 'node_modules'))) return {};
  const electronDist = resolve(dirname(electron), process.platform === 'darwin' ? '../../..' : '.');
  return { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() };
}

/**
 * A format that was asked for by name must be built. Otherwise, one whose tool is out of reach is left out.
 * @param {string[]} named
 */
async function chooseFormats(named) {
  if (process.platform !== 'linux') return { formats: named, leftOut: [] };
  const config = await getConfig(root, null, null);
  const wanted = named.length > 0 ? named : /** @type {string[]} */ (config.linux?.target);
  const obstacles = await Promise.all(wanted.map((format) => obstacleTo(format, config)));
  const formats = wanted.filter((_, index) => !obstacles[index]);
  const leftOut = wanted.flatMap((format, index) => (obstacles[index] ? `${format} (${obstacles[index]})` : []));
  if (formats.length === 0 || (named.length > 0 && leftOut.length > 0)) {
    throw new SetupError(`cannot build ${leftOut.join('; ')}.`);
  }
  return { formats, leftOut };
}

async function main() {
  const { values, positionals } = parseArgs({ options: { output: { type: 'string' } }, allowPositionals: true });
  const runtime = runtimeOptions(await provideElectron(root, process.execPath));
  const { formats, leftOut } = await chooseFormats(positionals);
  const files = await build({
    projectDir: root,
    publish: 'never',
    [Platform.current().buildConfigurationKey]: formats,
    config: { ...runtime, ...(values.output && { directories: { output: resolve(values.output) } }) },
  });
  for (const file of files) if (!file.endsWith('.blockmap')) tell(`built ${relative(root, file)}`);
  const others = Object.entries(SYSTEMS).flatMap(([platform, name]) => (platform === process.platform ? [] : name));
  tell(`left out: ${[...leftOut, `${others.join(' and ')} (each is built on its own system)`].join('; ')}.`);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  tell(error.message);
  process.exitCode = 1;
}
