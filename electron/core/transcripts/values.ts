// Agents' records are unchecked JSON, so each value is taken only if it is of the expected kind.

import { isObject, type JsonObject, parsedJson } from '../../../shared/json.ts';
import { nestsTooDeep } from '../persistence/backends/jsonl/limits.ts';
import type { Block } from './transcript.ts';

const EARLIEST = Date.UTC(2000, 0);
const LATEST = Date.UTC(2200, 0);
const SHALLOW_ENOUGH = 500;

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** From ISO text, seconds or milliseconds. A zero or a wild value is no time. */
export function asTime(value: unknown): number | undefined {
  const given = typeof value === 'string' ? Date.parse(value) : typeof value === 'number' ? value : Number.NaN;
  const time = Math.round(typeof value === 'number' && given < LATEST / 1000 ? given * 1000 : given);
  return time >= EARLIEST && time < LATEST ? time : undefined;
}

export function parsed(text: unknown): JsonObject {
  return asObject(parsedJson(asText(text)));
}

/** Text as it is, and anything else as JSON. */
export function asJsonText(value: unknown): string {
  if (typeof value === 'string') return value;
  return nestsTooDeep(value, SHALLOW_ENOUGH) ? '[nested too deeply to keep]' : JSON.stringify(value ?? {});
}

export function textBlocks(text: string): Block[] {
  return text.trim() ? [{ type: 'text', text }] : [];
}

/** From base64, or from a `data:` address. Any other address is only named: Dogear fetches nothing. */
export function imageBlock(data: unknown, name = 'image'): Block {
  const text = asText(data);
  const start = text.startsWith('data:') ? text.indexOf(',') + 1 : 0;
  if (!text || /^(?!data:)[a-z-]+:/.test(text)) return { type: 'file', name };
  return { type: 'image', bytes: Buffer.from(text.slice(start), 'base64'), name };
}

/** What lies between the first pair of these tags. */
export function inTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}
