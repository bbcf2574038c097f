// Takes a message's words out of an original. Its records stay, so that the agent could still resume the session.

import { isObject, type JsonObject } from '../../../shared/json.ts';
import { ERASED } from '../../../shared/quote.ts';
import { nestsTooDeep } from '../persistence/backends/jsonl/limits.ts';
import type { Format } from '../transcripts/format.ts';
import type { Written } from '../transcripts/line-records.ts';
import { type Block, type Line, type Said, wordsOf } from '../transcripts/transcript.ts';
import { parsed } from '../transcripts/values.ts';
import { hashOf } from './merge.ts';
import { lastName, type Original } from './original.ts';
import { written } from './records.ts';

/** A picture of one clear pixel, since an agent refuses a log whose picture is none. */
const NO_PICTURE = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR42mNgAAIAAAUAAen63NgAAAAASUVORK5CYII=';
/** These hold a log together. */
const STRUCTURE =
  /^(type|subtype|role|kind|name|tool|model|status|finish|phase|sender|recipient|parent|children|timestamp|cwd|version|table|file|mime|key|id|uuid|asset_pointer)$|(_id|Id|ID|[uU]uid|_type|Type|_at|_reason|Reason)$/;
const ARGUMENTS = /^(input|arguments|args)$/;
/** A shorter text could be anyone's, so it is looked for only beside its own record. */
const TELLING_LENGTH = 12;
const LINES_COMPARED = 8;

/** A message's entries, each with its records. */
export type Sources = { said: Said; lines: Line[] }[];

type Rewrite = (text: string) => string;

/** Gives the value itself if nothing changes. It looks inside JSON that is held as text. */
function rewritten<Value>(value: Value, rewrite: Rewrite, isArguments = false): Value {
  if (typeof value === 'string') {
    const inner = value.startsWith('{') ? parsed(value) : {};
    if (Object.keys(inner).length === 0 || nestsTooDeep(inner)) return rewrite(value) as Value;
    const changed = rewritten(inner, rewrite, isArguments);
    return (changed === inner ? value : JSON.stringify(changed)) as Value;
  }
  if (!Array.isArray(value) && !isObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [
    key,
    typeof inner === 'string' && !isArguments && STRUCTURE.test(key)
      ? inner
      : rewritten(inner, rewrite, isArguments || ARGUMENTS.test(key)),
  ]);
  if (entries.every(([key, inner]) => inner === (value as JsonObject)[key])) return value;
  return (Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries)) as Value;
}

function blocksOf(said: Said): Block[] {
  return 'content' in said ? said.content : said.kind === 'picture' ? [said.block] : [];
}

/** What it still says: a call by the values of its arguments, and a picture as the source holds it. */
function textsOf(said: Said): string[] {
  const texts: string[] = [];
  const collect: Rewrite = (text) => {
    texts.push(text.trim());
    return text;
  };
  const own =
    'content' in said ? said.content.map((block) => (block.type === 'text' ? block.text : '')) : [wordsOf(said)];
  rewritten(said.kind === 'command' ? [said.text.replace(/^!|^\/\S+/, '')] : own, collect, true);
  const pictures = blocksOf(said).flatMap((block) =>
    block.type === 'image' ? block.bytes.toString('base64') : block.type === 'stored' ? JSON.stringify(block) : [],
  );
  return [...texts, ...pictures].filter((text) => !['', '{}', NO_PICTURE].includes(text.replaceAll(ERASED, '').trim()));
}

function linesOf(text: string): string[] {
  return text
    .split('\n', 100)
    .map((line) => line.trim())
    .filter((line) => line.length > 3)
    .slice(0, LINES_COMPARED);
}

function inPlaceOf(text: string): string {
  const picture = /^(data:image\/[\w+.-]+;base64,)?(iVBOR|\/9j\/|R0lGO|UklGR)[\w+/=]{20}/.exec(text);
  if (picture) return picture[1] ? `data:image/png;base64,${NO_PICTURE}` : NO_PICTURE;
  return ERASED;
}

/** In its own records a reader may have cut or joined it, so any text that shares a line with it goes. */
function inOwnRecord(texts: string[]): Rewrite {
  const lines = texts.flatMap(linesOf);
  return (text) => {
    const shares =
      texts.some((one) => text.includes(one) || linesOf(text).some((line) => one.includes(line))) ||
      lines.some((line) => text.includes(line));
    return shares ? inPlaceOf(text) : text;
  };
}

/** Elsewhere it is repeated whole, or cut short as in a title. */
function inOtherRecord(texts: string[]): Rewrite {
  return (text) => {
    const start = text.trim().replace(/(…|\.\.\.)$/, '');
    if (texts.some((one) => one === start || (start.length >= TELLING_LENGTH && one.startsWith(start))))
      return inPlaceOf(text);
    const held = texts.filter((one) => one.length >= TELLING_LENGTH && text.includes(one));
    return held.reduce((rest, one) => rest.replaceAll(one, inPlaceOf(one)), text);
  };
}

function rewriteParts(
  original: Original,
  rewriteOf: (line: Line) => Rewrite | undefined,
  from?: Map<string, number>,
): Set<string> {
  const changed = new Set<string>();
  for (const part of original.parts) {
    const changes = new Map<number, Written>();
    for (const line of part.lines(from ? (from.get(part.slot) ?? part.count) : 0)) {
      const rewrite = nestsTooDeep(line.record) ? undefined : rewriteOf(line);
      const record = rewrite ? rewritten(line.record, rewrite) : line.record;
      if (record === line.record) continue;
      changes.set(line.index, written(record));
      changed.add(hashOf(part.bytesAt(line.index)));
    }
    if (changes.size > 0) original.replace(part.slot, changes);
  }
  return changed;
}

const nameOf = ({ slot, index }: Line): string => `${index} ${slot}`;

/**
 * `othersOf` gives the records that other messages are read from, which are left alone.
 * False if nothing of the message was left to erase.
 */
export function erase(
  original: Original,
  format: Format,
  messageId: string,
  sources: Sources,
  othersOf: () => Line[],
): boolean {
  const { manifest } = original;
  const texts = [...new Set(sources.flatMap(({ said }) => textsOf(said)))];
  if (texts.length === 0) return false;
  const own = sources.flatMap(({ lines }) => lines);
  const others = othersOf();
  const ownNames = new Set(own.map(nameOf));
  const otherNames = new Set(others.map(nameOf));
  const isNear = ({ slot, index }: Line): boolean =>
    own.some((line) => {
      const from = Math.min(index, line.index);
      const to = Math.max(index, line.index);
      return (
        line.slot === slot &&
        to - from < 10 &&
        !others.some((other) => other.slot === slot && other.index > from && other.index < to)
      );
    });

  const ownJson = JSON.stringify(own.map(({ record }) => record));
  const sideFiles = manifest.sideFiles.filter(({ name }) =>
    ownJson.includes(/^file[-_][A-Za-z0-9]+/.exec(lastName(name))?.[0] ?? lastName(name)),
  );
  for (const file of sideFiles) file.block = null;
  const gone = new Set(sideFiles.map(({ name }) => lastName(name)));

  const current = original.currentHashes();
  const parts = original.parts;
  const ownHashes = own.map(({ slot, index }) =>
    hashOf(parts.find((part) => part.slot === slot)?.bytesAt(index) ?? ''),
  );
  const strictly = inOtherRecord(texts);
  const loosely = inOwnRecord(texts);
  const telling = inOtherRecord(texts.filter((text) => text.length >= TELLING_LENGTH));
  const noting =
    (rewrite: Rewrite): Rewrite =>
    (text) => {
      const changed = rewrite(text);
      if (changed !== text && !manifest.erasedTexts.includes(hashOf(text))) manifest.erasedTexts.push(hashOf(text));
      return changed;
    };
  const changed = rewriteParts(original, (line) => {
    if (ownNames.has(nameOf(line))) return noting(loosely);
    if (otherNames.has(nameOf(line))) return undefined;
    return noting(format.keyOf(line.record) === undefined || isNear(line) ? strictly : telling);
  });
  for (const hash of ownHashes) changed.add(hash);

  const earlier = original
    .list('earlier')
    .filter(
      (version) =>
        version.messageId !== messageId &&
        !gone.has(version.sideFile ?? '') &&
        !changed.has(current(version.of ?? '')) &&
        rewritten(version.texts, telling) === version.texts,
    );
  original.setList('earlier', earlier);
  manifest.facts = rewritten(manifest.facts, noting(strictly));
  const isOwn = new Set(sources.map(({ said }) => said.messageId));
  const remnants = original.list('remnants').map((remnant) => {
    const said = remnant.entry as Said;
    if (!isOwn.has(said.messageId)) return remnant;
    const blank = { type: 'text', text: ERASED };
    const words =
      'content' in said
        ? { content: [blank] }
        : said.kind === 'call'
          ? { arguments: '{}' }
          : { ...blank, block: undefined };
    return { ...remnant, entry: { ...said, ...words, ...(said.kind === 'picture' && { kind: 'text' }) } };
  });
  original.setList('remnants', remnants);
  original.isRearranged = original.hasReplaced = true;
  return true;
}

/** For the records that have just come: bookkeeping, such as Claude Code's note of the last prompt, repeats old words. */
export function eraseRepeats(original: Original, format: Format): void {
  const erased = new Set(original.manifest.erasedTexts);
  if (erased.size === 0) return;
  const rewrite: Rewrite = (text) => (erased.has(hashOf(text)) ? inPlaceOf(text) : text);
  const from = original.isRearranged ? undefined : original.grown;
  const mayRepeat = ({ record }: Line): boolean =>
    format.keyOf(record) === undefined || format.repeatsEarlier?.(record) === true;
  rewriteParts(original, (line) => (mayRepeat(line) ? rewrite : undefined), from);
  original.note(rewritten(original.facts, rewrite));
}
