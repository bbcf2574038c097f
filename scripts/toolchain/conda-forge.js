import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { downloadChecked } from './download.js';
import { onPath, outputOf, tell } from './processes.js';

export function hasMicromamba() {
  return onPath('micromamba');
}

/**
 * Installs a package, with what it depends on, into a new folder.
 * @param {string} spec
 * @param {string} folder
 */
export function install(spec, folder) {
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '-c', 'conda-forge', spec];
  return outputOf('micromamba', args, { stdio: ['ignore', 'pipe', 'inherit'] }) !== undefined;
}

/**
 * Installs one build and none of its dependencies, which installing it from a file achieves.
 * @param {string} spec
 * @param {string} sha256
 * @param {string} folder
 */
export async function installAlone(spec, sha256, folder) {
  const listing = outputOf('micromamba', ['search', '--json', '--override-channels', '-c', 'conda-forge', spec]);
  /** @type {{ sha256: string, url: string }[]} */
  const builds = listing ? (JSON.parse(listing).result?.pkgs ?? []) : [];
  const build = builds.find((candidate) => candidate.sha256 === sha256);
  if (!build) return false;
  // Fetched here because micromamba, given an address, checks no checksum.
  const archive = join(dirname(folder), basename(build.url));
  try {
    await downloadChecked(build.url, sha256, archive);
  } catch (error) {
    tell(`${spec} could not be fetched (${/** @type {Error} */ (error).message}).`);
    return false;
  }
  return install(pathToFileURL(archive).href, folder);
}
