import { isUtf8 } from 'node:buffer';
import { crc32 } from 'node:zlib';
import { worded } from '../../../shared/locales/wording.ts';
import { unsupported } from '../persistence/refusal.ts';
import { LARGEST_DOCUMENT_BYTES } from './limits.ts';

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** `checksum` is that of its bytes. */
export type Item = { value: unknown; checksum: number } | 'unreadable' | 'too-large';

function valueIn(pieces: Buffer[]): Item {
  const bytes = Buffer.concat(pieces);
  try {
    return isUtf8(bytes) ? { value: JSON.parse(bytes.toString()), checksum: crc32(bytes) } : 'unreadable';
  } catch {
    return 'unreadable';
  }
}

/**
 * The objects of a JSON array of any size, or the one object that stands in its place. It only finds where each ends,
 * and leaves the rest to `JSON.parse`: unlike with a streaming parser, a bad or huge one then costs no other.
 */
export async function* objectsIn(stream: AsyncIterable<Buffer>): AsyncGenerator<Item> {
  let depth = 0;
  let outerDepth = -1;
  let inString = false;
  let isEscaped = false;
  let pieces = [] as Buffer[];
  let bytes = 0;
  for await (const piece of stream) {
    if (outerDepth < 0 && piece.subarray(0, 4).includes(0)) throw unsupported(worded('logs.savedUtf16'));
    let start = outerDepth >= 0 && depth > outerDepth ? 0 : -1;
    for (let at = 0; at < piece.length; at++) {
      const byte = piece[at];
      if (isEscaped) isEscaped = false;
      else if (inString) {
        inString = byte !== QUOTE;
        isEscaped = byte === BACKSLASH;
      } else if (byte === QUOTE) inString = true;
      else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
        if (outerDepth < 0) outerDepth = byte === OPEN_LIST ? 1 : 0;
        if (depth++ === outerDepth) start = at;
      } else if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && --depth === outerDepth && start >= 0) {
        pieces.push(piece.subarray(start, at + 1));
        yield bytes > LARGEST_DOCUMENT_BYTES ? 'too-large' : valueIn(pieces);
        pieces = [];
        bytes = 0;
        start = -1;
      }
    }
    if (start < 0) continue;
    bytes += piece.length - start;
    if (bytes > LARGEST_DOCUMENT_BYTES) pieces = [];
    else pieces.push(piece.subarray(start));
  }
  if (depth !== 0 || outerDepth < 0) throw unsupported(worded('sources.notWholeJson'));
}
