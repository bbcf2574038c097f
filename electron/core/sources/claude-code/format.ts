import { existsSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import type { Format, Gathering, Sighting, TranscriptFile } from '../../transcripts/format.ts';
import { recordsOf } from '../../transcripts/json-lines.ts';
import { gatherSideFile, mentionedIn } from '../../transcripts/side-files.ts';
import { asText, asTime } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';
import { type Neighbours, neighboursIn, UUID } from './neighbours.ts';
import { read } from './reader.ts';

const LAST_RECORDS = 50;
const MOST_CONTINUATIONS = 100;

/** A fork's copied records, and all of a subagent's, carry another session's id. So the file's name comes first. */
function idOf({ path }: TranscriptFile): string {
  const name = basename(path).replace(/\.[^.]*$/, '');
  if (name.startsWith('agent-') || UUID.test(name)) return name;
  return recordsOf(path).reduce((id, { uuid, sessionId }) => (asText(uuid) && asText(sessionId)) || id, name);
}

function gatherLog(original: Gathering, id: string, path: string, name: string, depth = 0): void {
  const slot = `${id}.jsonl`;
  original.takeLines({ slot, name, path });
  const beside = (other: string): [path: string, name: string] => [
    join(dirname(path), other),
    posix.join(posix.dirname(name), other),
  ];
  const part = original.parts.find((one) => one.slot === slot);
  if (id.startsWith('agent-')) {
    gatherSideFile(original, ...beside(`${id}.meta.json`));
    // Its output is spilled into its parent's folder, among the parent's own.
    const up = /\/subagents\/.*/
      .exec(name)?.[0]
      .replace(/\/[^/]+/g, '../')
      .slice(3);
    for (const file of up ? mentionedIn(original, slot, 'tool-results') : [])
      gatherSideFile(original, ...beside(`${up}tool-results/${file}`));
    return;
  }
  if (!UUID.test(id)) return;
  for (const file of namesIn(beside(`${id}/tool-results`)[0]))
    gatherSideFile(original, ...beside(`${id}/tool-results/${file}`));
  for (const { record } of part?.lines(Math.max(0, part.count - LAST_RECORDS)) ?? []) {
    const next = record.type === 'continued-in' ? asText(record.continuedInSessionId) : '';
    const isNew = UUID.test(next) && !original.parts.some((one) => one.slot === `${next}.jsonl`);
    if (isNew && depth < MOST_CONTINUATIONS && existsSync(beside(`${next}.jsonl`)[0]))
      gatherLog(original, next, ...beside(`${next}.jsonl`), depth + 1);
  }
}

export function claudeCodeFormat(): Format {
  const folders = new Map<string, Neighbours>();
  const neighboursOf = (path: string): Neighbours =>
    folders.get(dirname(path)) ??
    (folders.set(dirname(path), neighboursIn(dirname(path))).get(dirname(path)) as Neighbours);

  function* find(file: TranscriptFile): Generator<Sighting> {
    const { path, name } = file;
    const id = idOf(file);
    yield {
      id,
      earlierId: (later) => (UUID.test(later) ? neighboursOf(path).earlierIds.get(later) : undefined),
      gather(original) {
        const isNew = original.parts.length === 0;
        gatherLog(original, id, path, name);
        const summaries = isNew && !id.startsWith('agent-') && neighboursOf(path).summaries;
        if (!summaries || summaries.size === 0) return;
        for (const part of original.parts)
          for (const { record } of part.lines())
            if (summaries.has(asText(record.uuid))) original.note({ summary: summaries.get(asText(record.uuid)) });
      },
    };
  }
  return { find, read, keyOf: ({ uuid }) => asText(uuid) || undefined, timeOf: ({ timestamp }) => asTime(timestamp) };
}
