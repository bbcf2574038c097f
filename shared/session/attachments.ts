import { DogearError } from '../errors.ts';
import { LARGEST_IMAGE_BYTES, LARGEST_TEXT_FILE_BYTES } from '../limits.ts';
import { worded } from '../locales/wording.ts';
import { stringAt, textOf } from './content.ts';

/** By content, and no SVG, which can hold scripts. */
const SIGNATURES: [RegExp, string][] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
];

export function pictureTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

export function tooLarge(name: string, limit: number): DogearError {
  const size = limit < 1024 * 1024 ? `${limit / 1024} KiB` : `${limit / 1024 / 1024} MiB`;
  return new DogearError('api/invalid-arguments', worded('sessions.attachmentTooLarge', { name, size }));
}

/** A picture's media type, or a text file's text. The window asks as a file is added, and the core as it is sent. */
export function readAttachment(name: string, bytes: Uint8Array): { mediaType: string } | { text: string } {
  const refusal = (key: `sessions.attachment${'Kind' | 'Utf16' | 'Empty'}`): DogearError =>
    new DogearError('api/invalid-arguments', worded(key, { name }));
  const mediaType = pictureTypeOf(bytes);
  if (mediaType && bytes.length > LARGEST_IMAGE_BYTES) throw tooLarge(name, LARGEST_IMAGE_BYTES);
  if (mediaType) return { mediaType };
  if (bytes.length === 0) throw refusal('sessions.attachmentEmpty');
  if ((bytes[0] ?? 0) + (bytes[1] ?? 0) === 0xff + 0xfe) throw refusal('sessions.attachmentUtf16');
  if (bytes.subarray(0, LARGEST_TEXT_FILE_BYTES).includes(0)) throw refusal('sessions.attachmentKind');
  if (bytes.length > LARGEST_TEXT_FILE_BYTES) throw tooLarge(name, LARGEST_TEXT_FILE_BYTES);
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    throw refusal('sessions.attachmentKind');
  }
}

function headingOf(name: string): string {
  return `\n\n[Attached file: ${name}]\n`;
}

/** A text file is a text block, so that every model, and dsh, can read it. */
export function fileBlock(name: string, text: string): object {
  return { type: 'text', text: headingOf(name) + text, fileName: name };
}

export function fileIn(block: unknown): { name: string; text: string } | undefined {
  const name = stringAt(block, 'fileName');
  const text = stringAt(block, 'text');
  return name && text.startsWith(headingOf(name)) ? { name, text: text.slice(headingOf(name).length) } : undefined;
}

export function typedTextOf(content: unknown[]): string {
  return textOf(
    content.filter((block) => !fileIn(block)),
    '\n\n',
  );
}

/** The content with another typed text, and the same attachments. */
export function withText(content: unknown[], text: string): unknown[] {
  const attached = content.filter((block) => stringAt(block, 'type') !== 'text' || fileIn(block));
  return text.trim() ? [{ type: 'text', text }, ...attached] : attached;
}

export function pictureIdsIn(content: unknown[]): string[] {
  return content.flatMap(
    (block) => (stringAt(block, 'type') === 'image' && stringAt(block, 'attachment', 'attachmentId')) || [],
  );
}
