import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { cachePath, fillCache } from './cache.js';
import { hasMicromamba, install } from './conda-forge.js';
import { download, downloadChecked } from './download.js';
import { allOnPath, outputOf, SetupError, tell } from './processes.js';

const NEEDED_NODE = 24;

function cachedFolder() {
  return cachePath(`node-${NEEDED_NODE}`);
}

function cachedNode() {
  return join(cachedFolder(), process.platform === 'win32' ? 'node.exe' : 'bin/node');
}

function installedByNvm() {
  const versions = join(process.env.NVM_DIR || join(homedir(), '.nvm'), 'versions', 'node');
  return existsSync(versions) ? readdirSync(versions).map((version) => join(versions, version, 'bin', 'node')) : [];
}

/** @param {string | undefined} version */
function isNewEnough(version) {
  return Number.parseInt(version?.replace(/^v/, '') ?? '', 10) >= NEEDED_NODE;
}

/** A new enough Node that is already on this machine. */
function findNode() {
  if (isNewEnough(process.version)) return process.execPath;
  const candidates = [cachedNode(), ...allOnPath('node'), ...installedByNvm()];
  return candidates.find((node) => node !== process.execPath && isNewEnough(outputOf(node, ['--version'])));
}

/** @param {string} scratch */
async function downloadOfficial(scratch) {
  const releases = `${process.env.NODEJS_ORG_MIRROR || 'https://nodejs.org/dist'}/latest-v${NEEDED_NODE}.x`;
  const ending =
    process.platform === 'win32' ? `-win-${process.arch}.zip` : `-${process.platform}-${process.arch}.tar.gz`;
  try {
    const sums = (await download(`${releases}/SHASUMS256.txt`, 15)).toString().split('\n');
    const [sha256, name] = sums.find((line) => line.endsWith(ending))?.split(/\s+/) ?? [];
    if (!name) throw new Error('it has no build for this system');
    await downloadChecked(`${releases}/${name}`, sha256, join(scratch, 'archive'));
    if (outputOf('tar', ['-xf', 'archive'], { cwd: scratch }) === undefined) throw new Error('tar could not unpack it');
    return join(scratch, name.replace(/\.(zip|tar\.gz)$/, ''));
  } catch (error) {
    tell(`the official Node download failed (${/** @type {Error} */ (error).message}).`);
    return undefined;
  }
}

/** Finds a new enough Node, or puts one in the cache. The system's own Node is left alone. */
export async function provideNode() {
  const found = findNode();
  if (found) return found;
  tell(`Node ${NEEDED_NODE} is needed and this is ${process.version}; fetching it into ${cachedFolder()}.`);
  if (!(await fillCache(cachedFolder(), downloadOfficial)) && hasMicromamba()) {
    tell("falling back to conda-forge's build of Node.");
    // A conda environment records its own path, so it is made in place.
    install(`nodejs=${NEEDED_NODE}`, cachedFolder());
  }
  const fetched = findNode();
  if (fetched) return fetched;
  throw new SetupError(
    `install Node ${NEEDED_NODE} or later, or micromamba to fetch it from conda-forge, and try again.`,
  );
}
