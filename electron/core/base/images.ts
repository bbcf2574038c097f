import { hash } from 'node:crypto';
import { LARGEST_IMAGE_BYTES } from '../../../shared/limits.ts';
import { pictureTypeOf } from '../../../shared/session/attachments.ts';

export interface Image {
  id: string;
  mediaType: string;
  bytes: Uint8Array;
}

/** Nothing if the bytes are not a picture of a kind and a size that Dogear keeps. */
export function imageOf(bytes: Buffer): Image | undefined {
  const mediaType = pictureTypeOf(bytes);
  if (!mediaType || bytes.length > LARGEST_IMAGE_BYTES) return undefined;
  return { id: `sha256:${hash('sha256', bytes)}`, mediaType, bytes };
}

/** How a message refers to it. */
export function blockFor({ id, mediaType, bytes }: Image, name?: string): object {
  return { type: 'image', attachment: { attachmentId: id, mediaType, bytes: bytes.length, ...(name && { name }) } };
}
