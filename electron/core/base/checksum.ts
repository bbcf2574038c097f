import { crc32 } from 'node:zlib';

/** Of a row's values. Text must be well-formed, since SQLite would store half of a surrogate pair as something else. */
export function checksumOf(...values: (string | number | null)[]): number {
  let text = `${values[0]}`;
  for (let index = 1; index < values.length; index++) text += `\n${values[index]}`;
  return crc32(text);
}
