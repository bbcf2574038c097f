import { hash } from 'node:crypto';
import { LARGEST_IMAGE_BYTES } from '../../../shared/limits.ts';

/** By content, and no SVG, which can hold scripts. */
const SIGNATURES: [RegExp, string][] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
];

export interface Image {
  id: string;
  mediaType: string;
  bytes: Uint8Array;
}

/** Nothing if the bytes are not a picture of a kind and a size that Dogear keeps. */
export function imageOf(bytes: Buffer): Image | undefined {
  const mediaType = SIGNATURES.find(([signature]) => signature.test(bytes.toString('latin1', 0, 12)))?.[1];
  if (!mediaType || bytes.length > LARGEST_IMAGE_BYTES) return undefined;
  return { id: `sha256:${hash('sha256', bytes)}`, mediaType, bytes };
}

/** How a message refers to it. */
export function blockFor({ id, mediaType, bytes }: Image, name?: string): object {
  return { type: 'image', attachment: { attachmentId: id, mediaType, bytes: bytes.length, ...(name && { name }) } };
}
