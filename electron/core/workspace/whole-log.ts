// What has to read a whole log, and so runs beside the writer.

import type { SessionEvent } from '../../../shared/session/events.ts';
import { findableTexts, finderFor, type Matches, type OutlineEntry } from '../../../shared/session/find.ts';
import { wordsOfParts } from '../../../shared/session/part-text.ts';
import { foldTranscript, type TranscriptItem } from '../../../shared/session/transcript.ts';
import { excerpt } from '../../../shared/text.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { openReader } from '../store/open-store.ts';
import { asText, type TextPage, type TextRequest } from './as-text.ts';
import { type ContentsRequest, type SessionContents, sessionContents } from './session-contents.ts';

const OUTLINE_LENGTH = 120;
const MOST_NOTES = 20;

export type WholeLog = ContentsRequest & { storePath: string };

function withLogs<Result>({ storePath }: WholeLog, read: (logs: PersistenceCoordinator) => Result): Result {
  using db = openReader(storePath);
  db.exec('BEGIN');
  return read(new PersistenceCoordinator(new SqliteBackend(db)));
}

/** `withFolded` takes in earlier versions and turns that were taken back, which the window can unfold. */
function eachShown<Value>(
  request: WholeLog,
  withFolded: boolean,
  valuesOf: (item: TranscriptItem) => Value[],
): Value[] {
  return withLogs(request, (logs) => {
    const revisions = logs.revisions(request.sessionId);
    const isKept = ({ seq }: SessionEvent): boolean =>
      withFolded ? revisions.hiddenAs(seq) !== 'removed' : !revisions.hiddenAs(seq);
    const pages = logs.pages(request.sessionId, 0);
    return [
      ...pages.flatMap((page) =>
        foldTranscript(page.filter(isKept).map((event) => revisions.edited(event))).flatMap(valuesOf),
      ),
    ];
  });
}

export function* readContents(request: WholeLog): Generator<SessionContents> {
  yield withLogs(request, (logs) => sessionContents(logs, request));
}

export async function* findWords(request: WholeLog & { words: string }): AsyncGenerator<Matches> {
  const finder = finderFor(request.words);
  if (!finder) return yield [];
  const inMarkdown = (await import('../../../shared/session/shown-text.ts')).counterInMarkdown(request.words, finder);
  yield eachShown(request, true, (item): Matches => {
    let count = 0;
    for (const { text, isMarkdown } of findableTexts(item))
      count += isMarkdown ? inMarkdown(text) : (text.match(finder)?.length ?? 0);
    return count > 0 ? [[item.seq, count]] : [];
  });
}

export function* readOutline(request: WholeLog): Generator<OutlineEntry[]> {
  yield eachShown(request, false, (item) =>
    item.kind === 'person'
      ? [{ seq: item.seq, time: item.time, text: excerpt(wordsOfParts(item.parts), OUTLINE_LENGTH) }]
      : [],
  );
}

export function* readNotes(request: WholeLog): Generator<TranscriptItem[]> {
  yield eachShown(request, false, (item) => (item.kind === 'person' && item.isNote ? [item] : [])).slice(-MOST_NOTES);
}

export function* readAsText(request: WholeLog & TextRequest): Generator<TextPage> {
  yield withLogs(request, (logs) => asText(logs, request));
}
