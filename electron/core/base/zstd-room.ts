import { constants } from 'node:zlib';

/** For a result of about this size. Node would otherwise gather it in small pieces, and then copy them together. */
export function roomFor(bytes: number): { chunkSize: number } {
  return { chunkSize: Math.max(constants.Z_DEFAULT_CHUNK, Math.ceil(bytes)) };
}
