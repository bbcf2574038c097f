import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SourceFile } from '../../persistence/backends/jsonl/source-file.ts';
import type { Format, Sighting, TranscriptFile } from '../../transcripts/format.ts';
import { firstRecordOf, readDocument } from '../../transcripts/json-lines.ts';
import { asObject, asObjects, asText, asTime } from '../../transcripts/values.ts';
import { read } from './reader.ts';

const LONGEST_PATH_BYTES = 8192;

/** Newer folders name their project. An older one is named by a hash of it, which the list of projects may match. */
function projectOf(folder: string, projectHash: unknown): string | undefined {
  try {
    if (existsSync(join(folder, '.project_root'))) {
      using file = new SourceFile(join(folder, '.project_root'));
      return file.bytes(0, LONGEST_PATH_BYTES).toString().trim();
    }
    const { projects } = readDocument(join(folder, '..', '..', 'projects.json'));
    return Object.entries(asObject(projects)).find(
      ([path, name]) => name === basename(folder) || hash('sha256', path) === projectHash,
    )?.[0];
  } catch {
    return undefined;
  }
}

function* find({ path, name, knownId }: TranscriptFile): Generator<Sighting> {
  const isDocument = /\.json$/i.test(path);
  const { messages, ...header } = isDocument ? readDocument(path) : firstRecordOf(path);
  const id = asText(header.sessionId) || knownId;
  if (!id) return;
  const isNested = basename(dirname(dirname(path))) === 'chats';
  const chats = isNested ? dirname(dirname(path)) : dirname(path);
  // A copy under another name is the same file. Gemini CLI's own names tell a session's several files apart.
  const slot = /^session-\d{4}-.*-\w{8}\.jsonl?$/.test(basename(path))
    ? basename(path)
    : isDocument
      ? 'session.json'
      : 'session.jsonl';
  yield {
    id,
    gather(original) {
      const place = { slot, name, path };
      if (isDocument) original.takeRecords(place, [header, ...asObjects(messages)], asTime(header.lastUpdated) ?? 0);
      else original.takeLines(place);
      const cwd = !original.facts.cwd && basename(chats) === 'chats' && projectOf(dirname(chats), header.projectHash);
      original.note({ ...(cwd && { cwd }), ...(isNested && { parentId: basename(dirname(path)) }) });
    },
  };
}

export const geminiFormat: Format = {
  find,
  keyOf({ id, sessionId, $rewindTo }) {
    if (asText($rewindTo)) return `rewind ${$rewindTo}`;
    return asText(sessionId) ? 'header' : asText(id) ? `message ${id}` : undefined;
  },
  timeOf: ({ timestamp }) => asTime(timestamp),
  read,
  filesOf({ name, lines }) {
    const { true: [header] = [], false: messages = [] } = Object.groupBy(
      lines().map(({ record }) => record),
      ({ sessionId }) => `${sessionId !== undefined}`,
    );
    return [[name, { ...header, messages }]];
  },
};
