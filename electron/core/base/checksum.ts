import { crc32 } from 'node:zlib';

/** Of a row's values. Text must be well-formed, since SQLite would store half of a surrogate pair as something else. */
export function checksumOf(...values: (string | number | null)[]): number {
  return crc32(values.map(String).join('\n'));
}
