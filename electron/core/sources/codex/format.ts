import { basename, relative, sep } from 'node:path';
import { isInt } from '../../../../shared/json.ts';
import type { Format, Gathering, Sighting, TranscriptFile } from '../../transcripts/format.ts';
import { firstRecordOf, readDocument } from '../../transcripts/json-lines.ts';
import { asObject, asObjects, asText, asTime } from '../../transcripts/values.ts';
import { CodexHome, type Facts, idsIn, rootOf } from './codex-home.ts';
import { read } from './reader.ts';
import { envelopeOf, keyOf, metaOf } from './steps.ts';

const MOST_INHERITED_FILES = 200;

const unpacked = (name: string): string => name.replace(/\.zst$/, '');

/** Which file is the current one matters only among several. */
function note(original: Gathering, { title, titledAt, current }: Facts): void {
  if (title) original.takeTitle(title, titledAt);
  if (current && original.parts.length > 1) original.note({ current });
}

/** With the files that it inherits. Of another thread's, only what is inherited is kept. */
function gatherRollout(
  original: Gathering,
  home: CodexHome,
  path: string,
  name: string,
  until?: number,
  depth = 0,
): void {
  // A copy under another name is the same file.
  const isNamed = idsIn(basename(path)) !== undefined;
  const same = original.parts.find((part) => !idsIn(part.slot) || (!isNamed && original.parts.length === 1));
  const slot = (depth === 0 && same?.slot) || unpacked(basename(path));
  original.takeLines({ slot, name: unpacked(name), path }, until);
  const part = original.parts.find((one) => one.slot === slot);
  const { thread_id: baseId, end_byte_offset: offset } = asObject(part && metaOf(part).history_base);
  if (!asText(baseId) || !isInt(offset, 0) || depth >= MOST_INHERITED_FILES) return;
  if (original.parts.some((other) => idsIn(other.slot)?.rolloutId === baseId)) return;
  const base = home.pathOf(asText(baseId));
  const isOwn = base && idsIn(basename(base))?.threadId === original.id;
  if (base)
    gatherRollout(
      original,
      home,
      base,
      relative(rootOf(base), base).replaceAll(sep, '/'),
      isOwn ? undefined : offset,
      depth + 1,
    );
}

/** The first command line wrote one document, with no events. */
function* fromDocument({ path, name }: TranscriptFile): Generator<Sighting> {
  const { session, items } = readDocument(path);
  const id = asText(asObject(session).id);
  const records = [asObject(session), ...asObjects(items)];
  if (id)
    yield {
      id,
      gather: (original) => original.takeRecords({ slot: 'rollout.json', name, path }, records, records.length),
    };
}

export function codexFormat(): Format {
  const homes = new Map<string, CodexHome>();
  function* find(file: TranscriptFile): Generator<Sighting> {
    const { path, name, isGlance, knownId } = file;
    const home = homes.get(rootOf(path)) ?? new CodexHome(rootOf(path));
    homes.set(rootOf(path), home);
    if (/^(session_index\.jsonl|state_.*\.sqlite)$/.test(basename(path))) {
      for (const [id, facts] of isGlance && path.endsWith('.sqlite') ? home.latest() : home.all())
        if (facts.title || idsIn(facts.current ?? '')?.rolloutId !== id)
          yield { id, isOnlyFacts: true, gather: (original) => note(original, facts) };
      return;
    }
    if (/\.json$/i.test(path)) return yield* fromDocument(file);
    const { type, payload } = envelopeOf(firstRecordOf(path));
    const id = (type === 'session_meta' && asText(payload.id)) || knownId || idsIn(basename(path))?.threadId;
    if (!id) return;
    yield {
      id,
      archived: path.split(sep).includes('archived_sessions'),
      gather(original) {
        const before = original.parts.length;
        gatherRollout(original, home, path, name);
        if (original.parts.length > before) note(original, home.factsOf(id));
      },
    };
  }
  return {
    find,
    keyOf: (record) => keyOf(envelopeOf(record)),
    sharesKeys: true,
    repeatsEarlier: ({ type }) => type === 'compacted',
    timeOf: ({ timestamp }) => asTime(timestamp),
    read,
    filesOf({ name, lines }) {
      const [session, ...items] = lines().map(({ record }) => record);
      return [[name, { session, items }]];
    },
  };
}
