import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';

/**
 * @param {string} url
 * @param {number} seconds
 */
export async function download(url, seconds) {
  const response = await fetch(url, { signal: AbortSignal.timeout(seconds * 1000) });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/**
 * @param {string} url
 * @param {string | undefined} sha256
 * @param {string} path
 */
export async function downloadChecked(url, sha256, path) {
  const content = await download(url, 600);
  if (createHash('sha256').update(content).digest('hex') !== sha256) throw new Error('its checksum is wrong');
  writeFileSync(path, content);
}
