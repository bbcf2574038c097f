// The records in one line of a JSONL file. A crash can leave zeros there, a torn record, or two with no break between.

import { isUtf8 } from 'node:buffer';
import { isObject, type JsonObject } from '../../../shared/json.ts';

const SPACE = 0x20;
const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}');
const MOST_TRIES = 200;

/** Bytes that are no record are kept all the same. */
export interface Written {
  bytes: Buffer;
  record: JsonObject | undefined;
}

export function recordIn(bytes: Buffer): JsonObject | undefined {
  try {
    const value: unknown = isUtf8(bytes) && JSON.parse(bytes.toString());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Without a byte-order mark, white space and zeros. */
function trimmed(bytes: Buffer): Buffer {
  let from = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  let to = bytes.length;
  while (from < to && (bytes[from] as number) <= SPACE) from++;
  while (to > from && (bytes[to - 1] as number) <= SPACE) to--;
  return from === 0 && to === bytes.length ? bytes : bytes.subarray(from, to);
}

/** Where the object that starts at `from` closes, or 0. */
function endOfObject(bytes: Buffer, from: number): number {
  for (let [at, depth, inString] = [from, 0, false]; at < bytes.length && bytes[at] !== 0; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += Number(byte === BACKSLASH);
    else if (byte === OPEN) depth++;
    else if (byte === CLOSE && --depth === 0) return at + 1;
  }
  return 0;
}

/** An object that follows one of these is only a part of a torn record. */
function isNested(bytes: Buffer, at: number): boolean {
  return /[:,[]\s?$/.test(bytes.toString('latin1', Math.max(0, at - 2), at));
}

function takenApart(bytes: Buffer): Written[] {
  const found: Written[] = [];
  let done = 0;
  const keepRest = (to: number): void => {
    const rest = trimmed(bytes.subarray(done, to));
    if (rest.length > 0) found.push({ bytes: rest, record: undefined });
  };
  for (let [at, tries] = [bytes.indexOf('{"'), 0]; at >= 0 && tries < MOST_TRIES; ) {
    const end = endOfObject(bytes, at);
    const record = end > 0 && (!isNested(bytes, at) || end === bytes.length) && recordIn(bytes.subarray(at, end));
    if (record && (!isNested(bytes, at) || 'timestamp' in record)) {
      keepRest(at);
      found.push({ bytes: bytes.subarray(at, end), record });
      done = end;
    } else tries++;
    at = bytes.indexOf('{"', Math.max(done, at + 1));
  }
  keepRest(bytes.length);
  return found;
}

export function recordsIn(line: Buffer): Written[] {
  const bytes = trimmed(line);
  if (bytes.length === 0) return [];
  const record = recordIn(bytes);
  return record ? [{ bytes, record }] : takenApart(bytes);
}
