import { onPath, outputOf } from './processes.js';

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
 * Installs one build and none of its dependencies, which naming it by address achieves.
 * @param {string} spec
 * @param {string} sha256
 * @param {string} folder
 */
export function installAlone(spec, sha256, folder) {
  const listing = outputOf('micromamba', ['search', '--json', '--override-channels', '-c', 'conda-forge', spec]);
  /** @type {{ sha256: string, url: string }[]} */
  const builds = listing ? (JSON.parse(listing).result?.pkgs ?? []) : [];
  const build = builds.find((candidate) => candidate.sha256 === sha256);
  return build !== undefined && install(`${build.url}#${sha256}`, folder);
}
