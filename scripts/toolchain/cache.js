import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** @param {string} name */
export function cachePath(name) {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dogear-toolchain', name);
}

/**
 * Builds a folder aside and moves it into place, so that an interrupted download is never taken for a finished one.
 * @param {string} destination
 * @param {(scratch: string) => Promise<string | undefined>} build gives the finished folder, if it succeeded
 */
export async function fillCache(destination, build) {
  mkdirSync(dirname(destination), { recursive: true });
  const scratch = mkdtempSync(`${destination}.partial-`);
  try {
    const finished = await build(scratch);
    if (!finished) return false;
    if (existsSync(destination)) renameSync(destination, join(scratch, 'broken'));
    renameSync(finished, destination);
    return true;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
