import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath, fillCache } from './cache.js';
import { hasMicromamba, install } from './conda-forge.js';
import { tell } from './processes.js';

const VERSION = '2.21.0';

/** The real server for the phone's tests. Gives its path, or says why there is none. */
export async function provideNtfy() {
  if (process.env.DOGEAR_TEST_NTFY) return process.env.DOGEAR_TEST_NTFY;
  const folder = cachePath(`ntfy-${VERSION}`);
  const program = join(folder, 'bin', 'ntfy');
  if (existsSync(program)) return program;
  const canFetch = process.platform === 'linux' && hasMicromamba();
  const fetchInto = async (/** @type {string} */ scratch) =>
    install(`ntfy=${VERSION}`, join(scratch, 'ntfy')) ? join(scratch, 'ntfy') : undefined;
  if (canFetch && (await fillCache(folder, fetchInto))) return program;
  const why = canFetch ? 'conda-forge did not give it' : 'fetching it needs Linux and micromamba';
  tell(`SKIPPING the tests against the real ntfy server: ${why}. DOGEAR_TEST_NTFY can name one.`);
  return '';
}
