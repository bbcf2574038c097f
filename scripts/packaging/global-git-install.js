import { cpSync, existsSync, lstatSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * To prepare a git package for a global install, npm runs a second install in a temporary clone. That one inherits
 * --global, so it replaces the package's new folder, dependencies and all, with a link to the clone, which npm then
 * deletes. This puts the folder back before npm unpacks into it. In any other install there is no such link.
 * @param {string} root
 */
export function mendGlobalGitInstall(root) {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: insideSecondInstall } = process.env;
  if (!prefix || insideSecondInstall || !basename(root).startsWith('git-clone')) return;
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'dogear');
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync(root)) return;

  unlinkSync(installed);
  /** @type {Record<string, { dev?: boolean }>} */
  const packages = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;
  for (const [path, { dev }] of Object.entries(packages)) {
    if (path && !dev && existsSync(join(root, path)))
      cpSync(join(root, path), join(installed, path), { recursive: true });
  }
}
