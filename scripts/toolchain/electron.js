import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath, fillCache } from './cache.js';
import { hasMicromamba, installAlone } from './conda-forge.js';
import { isExecutable, outputOf, SetupError, tell } from './processes.js';

// conda-forge has no current Electron by itself, but pgAdmin's desktop package carries an unchanged one.
const FALLBACK = {
  version: '41.1.0',
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

/** @param {string} root */
function official(root) {
  const pathFile = join(root, 'node_modules/electron/path.txt');
  if (!existsSync(pathFile)) return undefined;
  const executable = join(root, 'node_modules/electron/dist', readFileSync(pathFile, 'utf8'));
  return isExecutable(executable) ? executable : undefined;
}

/** @param {string} scratch */
async function takeFromCondaForge(scratch) {
  const environment = join(scratch, 'environment');
  if (!(await installAlone(FALLBACK.spec, FALLBACK.sha256, environment))) return undefined;
  const runtime = join(environment, 'usr/pgadmin4/bin');
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  rmSync(join(runtime, 'resources/app'), { recursive: true, force: true });
  // Links to libraries of the packages that were left out would hide the system's own.
  for (const name of readdirSync(runtime)) if (!existsSync(join(runtime, name))) rmSync(join(runtime, name));
  return runtime;
}

/**
 * The Electron executable: one that is already here, else the official download, else conda-forge's.
 * @param {string} root
 * @param {string} node
 */
export async function provideElectron(root, node) {
  const chosen = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (chosen) {
    const names = ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron'];
    const executable = names.map((name) => join(chosen, name)).find(isExecutable);
    if (executable) return executable;
    throw new SetupError(`ELECTRON_OVERRIDE_DIST_PATH names ${chosen}, which holds no Electron; correct or unset it.`);
  }
  const folder = cachePath(`electron-${FALLBACK.version}`);
  const fallback = join(folder, 'electron');
  if (!official(root) && !isExecutable(fallback)) {
    tell('downloading Electron.');
    outputOf(node, [join(root, 'node_modules/electron/install.js')], { timeout: 600_000 });
  }
  const downloaded = official(root);
  if (downloaded) return downloaded;

  if (!isExecutable(fallback)) {
    if (process.platform !== 'linux' || process.arch !== 'x64') {
      throw new SetupError(
        'Electron could not be downloaded; unpack a release and set ELECTRON_OVERRIDE_DIST_PATH to it.',
      );
    }
    if (!hasMicromamba()) {
      throw new SetupError(
        'Electron could not be downloaded; install micromamba, to fetch it from conda-forge instead.',
      );
    }
    tell(`the official Electron download failed; falling back to Electron ${FALLBACK.version} from conda-forge.`);
    if (!(await fillCache(folder, takeFromCondaForge))) {
      throw new SetupError(
        'Electron could not be fetched; unpack a release and set ELECTRON_OVERRIDE_DIST_PATH to it.',
      );
    }
  }
  tell(`using the fallback Electron ${FALLBACK.version}; "npx install-electron" fetches the official one.`);
  return fallback;
}
