import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LARGEST_IMAGE_BYTES } from '../../../../shared/limits.ts';
import { type Image, imageOf } from '../../base/images.ts';
import { isOwnFile } from '../../base/own-files.ts';

/** The id names a file only if it is a hash, and that file counts only if it has that hash. */
export function readImage(home: string, id: string): Image | undefined {
  const hash = /^sha256:([0-9a-f]{64})$/.exec(id)?.[1];
  if (!hash) return undefined;
  try {
    const path = join(home, 'attachments', 'v1', 'objects', hash.slice(0, 2), hash);
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > LARGEST_IMAGE_BYTES || isOwnFile(path)) return undefined;
    const image = imageOf(readFileSync(path));
    return image?.id === id ? image : undefined;
  } catch {
    return undefined;
  }
}
