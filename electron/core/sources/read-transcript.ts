import { existsSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { PREVIEW_LENGTH } from '../../../shared/session/content.ts';
import type { SessionHeader } from '../../../shared/session/events.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { excerpt } from '../../../shared/text.ts';
import { checkNewEvents } from '../persistence/append-checks.ts';
import { inMebibytes, LONGEST_LINE_BYTES } from '../persistence/backends/jsonl/limits.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { type Change, changesTo, readCopy } from '../transcripts/alignment.ts';
import { EventWriter, isBlank } from '../transcripts/event-writer.ts';
import type { Entry, Transcript } from '../transcripts/transcript.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import type { ImportRows, Progress } from './import-rows.ts';
import type { Outcome } from './log-facts.ts';
import { IDLE_TURN_CLOSES_AFTER } from './open-turns.ts';
import type { Place, Step, Target } from './read-source.ts';
import { sourceOf } from './registry.ts';
import type { FoundFile } from './source.ts';
import { checkStorableId } from './storable.ts';

const BATCH_BYTES = 1024 * 1024;
const BATCH_EVENTS = 2048;

export interface TranscriptReading {
  kind: SourceKind;
  logs: PersistenceCoordinator;
  imports: ImportRows;
  file: FoundFile;
  place: Place;
  now: number;
  /** The file has changed just now, whatever times it records. */
  isLive: boolean;
}

/** The session as an earlier reading left it. */
export interface Earlier {
  row: SessionRow;
  path: string;
  progress: Progress;
}

export function titleOf({ title = '' }: Pick<Transcript, 'title'>): string | null {
  return excerpt(title.toWellFormed(), LONGEST_SESSION_TITLE) || null;
}

function headerFor(
  { kind, imports, file }: TranscriptReading,
  { id, createdAt, cwd, parent }: Transcript,
): SessionHeader {
  const isAbsolute = cwd !== undefined && cwd.length < 4096 && (posix.isAbsolute(cwd) || win32.isAbsolute(cwd));
  const isSubagent = parent?.relation === 'subagent';
  return {
    version: 0,
    id: imports.sessionIdFor({ kind, sourceId: id }),
    createdAt: createdAt ?? Math.max(0, Math.round(file.modifiedAt)),
    delegationDepth: isSubagent ? 1 : 0,
    ...(isAbsolute && { cwd }),
    ...(parent && parent.id !== id && { parentSession: imports.sessionIdFor({ kind, sourceId: parent.id }) }),
    ...(isSubagent && { origin: 'subagent' }),
  };
}

/** An earlier export, or a copy of the file that the agent left behind. */
function isStale(
  { kind, file }: TranscriptReading,
  { revisedAt, isContinuation }: Transcript,
  { path, progress }: Earlier,
): boolean {
  if (isContinuation) return false;
  if (sourceOf(kind).homes.length === 0) return revisedAt < progress.revisedAt;
  return (
    path !== file.path && (revisedAt < progress.revisedAt || (revisedAt === progress.revisedAt && existsSync(path)))
  );
}

function warningsOf({ damage }: Transcript): Wording[] {
  const { badLines = 0, longLines = 0 } = damage ?? {};
  return [
    ...(badLines > 0 ? [worded('sources.badLines', { n: badLines })] : []),
    ...(longLines > 0 ? [worded('sources.longLines', { n: longLines, size: inMebibytes(LONGEST_LINE_BYTES) })] : []),
  ];
}

function wordsOf(entry: Entry): string {
  if (entry.kind === 'command') return entry.text;
  return entry.kind === 'prompt'
    ? entry.content.map((block) => (block.type === 'text' ? block.text : '')).join(' ')
    : '';
}

/** Writes what the stored copy lacks of a transcript, and hands it over in batches. Gives nothing for a blank new session. */
export async function* readTranscript(
  reading: TranscriptReading,
  transcript: Transcript,
  earlier: Earlier | undefined,
): AsyncGenerator<Step> {
  const { kind, logs, place, now } = reading;
  const { id: sourceId, revisedAt, stamp, archived } = transcript;
  checkStorableId(`${kind}-${sourceId}`);
  const header = earlier ? logs.extent(earlier.row.id).header : headerFor(reading, transcript);
  const { row, progress: before } = earlier ?? {};
  const theirTitle = titleOf(transcript) ?? before?.title ?? null;
  const outcome: Outcome = {
    sessionId: header.id,
    title: row?.title ?? null,
    generation: 0,
    warnings: [],
    notes: undefined,
  };
  const end = { ...place, kind: 'end', source: kind, sourceId, encoded: [], images: [] } satisfies Partial<Step>;
  if (earlier && isStale(reading, transcript, earlier)) return yield { ...end, outcome };
  if (stamp !== undefined && stamp === before?.stamp && theirTitle === before.title)
    return yield { ...end, outcome: { ...outcome, archived } };

  await transcript.prepare?.();
  const writer = earlier ? EventWriter.after(logs, header.id, kind) : new EventWriter(kind, header.createdAt);
  const target: Target = {
    header,
    source: { kind, sourceId },
    from: writer.length,
    mode: earlier ? 'continue' : 'new',
  };
  const batch = (): Pick<Extract<Step, { kind: 'batch' }>, 'target' | 'encoded' | 'images'> => {
    const { events, images } = writer;
    Object.assign(writer, { events: [], images: [], bytes: 0 });
    checkNewEvents(header, writer.length - events.length, events);
    return { target, encoded: logs.staged.encode(header.id, events), images };
  };

  let agrees = true;
  function* changes(): Generator<Change> {
    if (!before || transcript.isContinuation) return yield* transcript.entries();
    // A file that has lost its end may be in the middle of being written again. A rewind makes it no older.
    agrees = yield* changesTo(readCopy(logs, header.id, kind), transcript.entries(), revisedAt >= before.revisedAt);
  }
  const facts = { preview: row?.preview ?? '', updatedAt: row?.updatedAt ?? 0, hasTypedPrompt: false };
  let [hasContent, previewIsTyped, isInherited] = [false, before?.previewIsTyped ?? false, !earlier];
  for (const change of changes()) {
    if (change.kind === 'take-back') {
      writer.takeBack(change.ranges);
      continue;
    }
    if (isBlank(change)) continue;
    if (isInherited && !change.inherited) {
      isInherited = false;
      writer.endTurn();
      if (writer.length > 0) header.seedLength = writer.length;
    }
    writer.add(change);
    if (change.kind === 'context' || change.kind === 'end') continue;
    const isTyped = change.kind === 'prompt' && change.by === 'user';
    if (!facts.preview || (isTyped && !previewIsTyped)) {
      facts.preview = excerpt(wordsOf(change), PREVIEW_LENGTH).toWellFormed() || facts.preview;
      previewIsTyped = isTyped && facts.preview !== '';
    }
    facts.hasTypedPrompt ||= isTyped;
    facts.updatedAt = Math.max(facts.updatedAt, writer.time);
    hasContent = true;
    // The header, which says how much is inherited, is stored with the first batch.
    if (!isInherited && (writer.bytes > BATCH_BYTES || writer.events.length > BATCH_EVENTS))
      yield { ...place, kind: 'batch', progress: transcript.progress?.() ?? 0, ...batch() };
  }
  if (!earlier && !hasContent && !theirTitle) return;

  writer.endReply();
  const activeAt = hasContent
    ? earlier && reading.isLive
      ? now
      : Math.min(writer.time, now)
    : (row?.sourceTurnAt ?? 0);
  if (now - activeAt >= IDLE_TURN_CLOSES_AFTER || isInherited) writer.endTurn();
  if (isInherited && hasContent) header.seedLength = writer.length;
  // A title that the user gave here is never replaced.
  const title = !row || row.title === before?.title ? theirTitle : row.title;
  if (title !== null && title !== outcome.title) writer.retitle(title);

  const cursor = agrees
    ? (transcript.cursor?.() ?? (transcript.isContinuation ? before?.cursor : undefined))
    : undefined;
  const progress = {
    revisedAt: Math.max(revisedAt, before?.revisedAt ?? 0),
    stamp,
    cursor,
    title: theirTitle,
    previewIsTyped,
  };
  const stored = {
    ...facts,
    updatedAt: Math.max(facts.updatedAt, row ? 0 : header.createdAt),
    title,
    from: target.from,
    length: writer.length,
    openTurnAt: writer.openTurnAt,
    turnActiveAt: writer.openTurnAt === null ? null : activeAt,
    isBetweenSteps: !writer.awaitsResults,
    sourceTail: [],
    progress,
  };
  const passedOver = transcript.damage?.unknownRecords;
  yield {
    ...end,
    ...batch(),
    outcome: { ...outcome, title, warnings: warningsOf(transcript), stored, archived, passedOver },
  };
}
