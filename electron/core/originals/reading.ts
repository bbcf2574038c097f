// What an original reads as: its reader's entries under lasting ids, with what an earlier copy had, and without what was erased.

import { toIso } from '../../../shared/instants.ts';
import type { JsonObject } from '../../../shared/json.ts';
import type { EarlierText, SourceKind } from '../../../shared/sources.ts';
import { accountFor, type EarlierCopy, type Remnant, withCopy } from '../transcripts/earlier-copy.ts';
import { EventWriter, firstState } from '../transcripts/event-writer.ts';
import type { Format } from '../transcripts/format.ts';
import { withIds } from '../transcripts/message-ids.ts';
import { type Entry, isSaid, type Line, type Start, type Transcript, wordsOf } from '../transcripts/transcript.ts';
import { erase, type Sources } from './erasing.ts';
import { hashOf } from './merge.ts';
import type { Original } from './original.ts';

export interface Reader {
  kind: SourceKind;
  format: Format;
}

const NOTHING: Transcript = { entries: () => [] };

function copyOf(original: Original): EarlierCopy {
  return {
    remnants: original.list('remnants') as unknown as Remnant[],
    ids: new Map(original.list('ids').map(({ given, kept }) => [given, kept])),
  };
}

/** Nothing if the records from `start` on cannot be read alone, or if there is no session in it yet. */
export function readOriginal({ kind, format }: Reader, original: Original, start?: Start): Transcript | undefined {
  const { lists, parts } = original.manifest;
  const read = parts.length > 0 ? format.read(original, start) : undefined;
  const transcript = read ?? (!start && lists.remnants ? NOTHING : undefined);
  if (!transcript) return undefined;
  const copy = (lists.remnants ?? lists.ids) && copyOf(original);
  const entries = (): Iterable<Entry> => withIds(transcript.entries(), kind);
  return { ...transcript, entries: copy ? () => withCopy(entries(), copy, !start) : entries };
}

/** Takes in the messages that were stored before the original was, and lets go of those that its records account for. */
export function settleCopy({ kind, format }: Reader, original: Original, now: number, given?: EarlierCopy): void {
  const copy = given ?? (original.manifest.lists.remnants && copyOf(original));
  if (!copy) return;
  const transcript = (original.manifest.parts.length > 0 && format.read(original)) || NOTHING;
  const { ids, remnants, rewritten } = accountFor(copy, withIds(transcript.entries(), kind));
  if (!given && remnants.length === copy.remnants.length) return;
  original.setList('remnants', remnants as unknown as JsonObject[]);
  // An id that is the reader's own matters only while a remnant might be taken for its entry.
  const needed = [...ids].filter(([one, other]) => one !== other || remnants.length > 0);
  original.setList(
    'ids',
    needed.map(([one, kept]) => ({ given: one, kept })),
  );
  const earlier = rewritten.map((said) => ({ at: now, texts: [wordsOf(said)], messageId: said.messageId as string }));
  original.addTo('earlier', earlier);
  original.hasReplaced ||= earlier.length > 0;
}

/** By the id of each message: the entries that it is made of, and their records. */
function sourcesIn(kind: SourceKind, transcript: Transcript, isWanted: (id: string) => boolean) {
  const writer = new EventWriter(kind, firstState(0), () => {});
  const found = { wanted: new Map<string, Sources>(), others: [] as Line[] };
  let lines: Line[] = [];
  for (const entry of transcript.entries()) {
    if (entry.kind === 'record') lines = [entry.line, ...(entry.more ?? [])];
    else if (!isSaid(entry)) writer.endReply();
    else {
      const id = writer.add(entry);
      const own = entry.isRemnant ? [] : lines;
      if (isWanted(id)) found.wanted.set(id, [...(found.wanted.get(id) ?? []), { said: entry, lines: own }]);
      else for (const line of own) found.others.push({ ...line, record: {} });
    }
  }
  return found;
}

/** Says whether any of these messages had words left, in which case the original has changed. */
export function eraseAmong(
  { kind, format }: Reader,
  original: Original,
  transcript: Transcript,
  ids: Set<string>,
): boolean {
  if (ids.size === 0) return false;
  const { wanted, others } = sourcesIn(kind, transcript, (id) => ids.has(id));
  const linesBut = (id: string): Line[] =>
    others.concat(
      [...wanted].flatMap(([other, sources]) => (other === id ? [] : sources.flatMap(({ lines }) => lines))),
    );
  return [...wanted].filter(([id, sources]) => erase(original, format, id, sources, () => linesBut(id))).length > 0;
}

/** What the source has rewritten, oldest first. A text that several records held is given once. */
export function earlierTextsIn(reader: Reader, original: Original): EarlierText[] {
  const versions = original.list('earlier');
  const transcript = versions.length > 0 && readOriginal(reader, original);
  const parts = new Map(original.parts.map((part) => [part.slot, part]));
  const messages = new Map<string, string>();
  for (const [id, sources] of transcript ? sourcesIn(reader.kind, transcript, () => true).wanted : [])
    for (const line of sources.flatMap(({ lines }) => lines))
      messages.set(hashOf(parts.get(line.slot)?.bytesAt(line.index) ?? ''), id);
  const current = original.currentHashes();
  const byText = new Map<string, EarlierText>();
  for (const { at, texts, of = '', messageId = messages.get(current(of)) ?? null } of versions)
    for (const text of texts)
      if (text && !byText.get(text)?.messageId) byText.set(text, { messageId, replacedAt: toIso(at), text });
  return [...byText.values()];
}
