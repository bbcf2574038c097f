// Takes what a file has into a session's original, reads that again, and gives the writer what has changed in the log.

import { posix, win32 } from 'node:path';
import { jsonEqual } from '../../../shared/json.ts';
import { LONGEST_SESSION_TITLE } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import type { SessionHeader } from '../../../shared/session/events.ts';
import { excerpt } from '../../../shared/text.ts';
import { IDLE_TURN_CLOSES_AFTER } from '../activity/state.ts';
import { eraseRepeats } from '../originals/erasing.ts';
import { Original } from '../originals/original.ts';
import type { OriginalRows } from '../originals/original-rows.ts';
import { eraseAmong, type Reader, readOriginal, settleCopy } from '../originals/reading.ts';
import type { NewBlock } from '../originals/records.ts';
import { inMebibytes, LONGEST_LINE_BYTES } from '../persistence/backends/jsonl/limits.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { type Bookmark, Composition } from '../transcripts/composing.ts';
import { copyIn } from '../transcripts/earlier-copy.ts';
import type { Sighting } from '../transcripts/format.ts';
import { type Separated, separate } from '../transcripts/own-events.ts';
import { isSaid, type Transcript } from '../transcripts/transcript.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import type { Earlier, ImportRows } from './import-rows.ts';
import { LogChanges } from './log-changes.ts';
import type { Outcome, Stored } from './log-facts.ts';
import type { Place, Step, Target } from './read-source.ts';
import { sourceOf } from './registry.ts';
import type { FoundFile } from './source.ts';
import { checkStorableId } from './storable.ts';

const BLOCKS_AT_ONCE = 32;

export interface TranscriptReading extends Reader {
  logs: PersistenceCoordinator;
  imports: ImportRows;
  originals: OriginalRows;
  file: FoundFile;
  place: Place;
  now: number;
  /** The file has changed just now, whatever times it records. */
  isLive: boolean;
  isGlance: boolean;
  /** What to give in a new session's place, if it was deleted, or if it is a subagent and its parent was. */
  leftOut(parentId: string | undefined): Step | undefined;
}

function titleOf({ title = '' }: Transcript): string | null {
  return excerpt(title.toWellFormed(), LONGEST_SESSION_TITLE) || null;
}

function warningsOf({ damage: { badLines, longLines } }: Original): Wording[] {
  return [
    ...(badLines > 0 ? [worded('sources.badLines', { n: badLines })] : []),
    ...(longLines > 0 ? [worded('sources.longLines', { n: longLines, size: inMebibytes(LONGEST_LINE_BYTES) })] : []),
  ];
}

/** One session of one file. */
export class SessionReading {
  readonly #reading: TranscriptReading;
  readonly #sourceId: string;
  readonly #sighting: Sighting;
  readonly #earlier: (Earlier & { row: SessionRow }) | undefined;
  #original!: Original;
  #erased = new Set<string>();
  #hasErased = false;

  constructor(
    reading: TranscriptReading,
    sourceId: string,
    sighting: Sighting,
    earlier?: Earlier & { row: SessionRow },
  ) {
    this.#reading = reading;
    this.#sourceId = sourceId;
    this.#sighting = sighting;
    this.#earlier = earlier;
  }

  /** Gives nothing for a blank new session. With `isForced`, all of it is read even if nothing has changed. */
  async *steps(isForced: boolean): AsyncGenerator<Step> {
    checkStorableId(`${this.#reading.kind}-${this.#sourceId}`);
    const { progress, version } = this.#earlier ?? {};
    const { stamp, isOnlyFacts } = this.#sighting;
    const isCurrent = !isForced && version === sourceOf(this.#reading.kind).readerVersion;
    if (isCurrent && stamp !== undefined && stamp === progress?.stamp) return yield this.#unchanged();
    // Facts alone are no reason to read what the upgrade has yet to come to.
    if (isOnlyFacts && !isCurrent) return;
    // A file that is named has its copy checked too.
    const { file, originals } = this.#reading;
    if (!file.inFolder && stamp === undefined && this.#earlier && originals.isDamaged(this.#earlier.id))
      return yield* this.#read(false, true);
    try {
      yield* this.#read(isCurrent, false);
    } catch (error) {
      if (!this.#original?.blocks.isDamaged) throw error;
      yield* this.#read(false, true);
    }
  }

  #unchanged(): Step {
    const { place, kind: source } = this.#reading;
    const { id: sessionId, row } = this.#earlier as Earlier & { row: SessionRow };
    const outcome = { sessionId, title: row.title, generation: 0, warnings: [], notes: undefined };
    return { ...place, kind: 'end', source, sourceId: this.#sourceId, encoded: [], images: [], outcome };
  }

  async *#read(isCurrent: boolean, isDamaged: boolean): AsyncGenerator<Step> {
    const { kind, format, logs, originals, now, isGlance } = this.#reading;
    const earlier = this.#earlier;
    const stored = earlier && originals.find(earlier.id);
    const original = new Original({ id: this.#sourceId, format, now, isGlance }, stored);
    this.#original = original;
    if (isDamaged) original.dropDamaged();
    await this.#sighting.gather(original);
    if (isCurrent && !original.hasChanged && this.#sighting.stamp === undefined)
      return yield* this.#sighting.isOnlyFacts ? [] : [this.#unchanged()];

    this.#erased = new Set(originals.erasedIn(earlier?.id ?? this.#sourceId));
    eraseRepeats(original, format);
    if (isCurrent && stored && (yield* this.#readOn(earlier?.progress.bookmark))) return;
    const copy =
      earlier && (!stored || isDamaged)
        ? copyIn(
            logs.eventsFrom(earlier.id, 0),
            logs.revisions(earlier.id),
            kind,
            logs.extent(earlier.id).header.seedLength,
          )
        : undefined;
    settleCopy(this.#reading, original, now, copy);
    let transcript = readOriginal(this.#reading, original);
    if (transcript && this.#eraseIn(transcript)) transcript = readOriginal(this.#reading, original);
    const leftOut =
      transcript &&
      this.#reading.leftOut(transcript.parent?.relation === 'subagent' ? transcript.parent.id : undefined);
    if (leftOut) yield leftOut;
    else if (transcript || earlier) yield* this.#compose(transcript ?? { entries: () => [] }, undefined);
  }

  #eraseIn(transcript: Transcript): boolean {
    const hasErased = eraseAmong(this.#reading, this.#original, transcript, this.#erased);
    this.#hasErased ||= hasErased;
    return hasErased;
  }

  /** Reads from the bookmark on. False, with nothing given, unless that comes to the same as reading it all. */
  *#readOn(bookmark: Bookmark | undefined): Generator<Step, boolean> {
    const original = this.#original;
    const part = original.parts.find(({ slot }) => slot === bookmark?.slot);
    if (!bookmark || !part || original.isRearranged || original.grown.keys().some((slot) => slot !== part.slot))
      return false;
    const transcript = readOriginal(this.#reading, original, { part, index: bookmark.index, state: bookmark.state });
    return transcript !== undefined && !this.#eraseIn(transcript) && (yield* this.#compose(transcript, bookmark));
  }

  #headerFor({ createdAt, cwd, parent }: Transcript, isWhole: boolean): SessionHeader {
    const { kind, imports, logs, file } = this.#reading;
    const isAbsolute = cwd !== undefined && cwd.length < 4096 && (posix.isAbsolute(cwd) || win32.isAbsolute(cwd));
    const read = { ...(createdAt !== undefined && { createdAt }), ...(isAbsolute && { cwd }) };
    if (this.#earlier) {
      const { header } = logs.extent(this.#earlier.id);
      const { seedLength: _, ...unseeded } = header;
      return isWhole ? { ...unseeded, ...read } : header;
    }
    const isSubagent = parent?.relation === 'subagent';
    const parentSession = parent && parent.id !== this.#sourceId && imports.sessionIdFor({ kind, sourceId: parent.id });
    return {
      version: 0,
      id: imports.sessionIdFor({ kind, sourceId: this.#sourceId }),
      createdAt: Math.max(0, Math.round(file.modifiedAt)),
      delegationDepth: isSubagent ? 1 : 0,
      ...read,
      ...(parentSession && { parentSession }),
      ...(isSubagent && { origin: 'subagent' }),
    };
  }

  *#compose(transcript: Transcript, bookmark: Bookmark | undefined): Generator<Step, boolean> {
    const { kind, logs, place, now, isLive } = this.#reading;
    const [original, { row, progress: before } = {}] = [this.#original, this.#earlier];
    const header = this.#headerFor(transcript, !bookmark);
    const start = bookmark?.writer.length ?? 0;
    const from = row ? logs.extent(row.id).length : 0;
    const target: Target = { header, source: { kind, sourceId: this.#sourceId }, from, mode: row ? 'again' : 'new' };
    const stored =
      row && separate(logs.eventsFrom(row.id, start), kind, (bookmark?.writer.openTurnAt ?? null) !== null);
    // A summary stands for messages before the bookmark.
    if (
      bookmark &&
      stored?.additions.some(({ events }) => events.some(({ surfaceOp }) => typeof surfaceOp === 'object'))
    )
      return false;

    const changes = new LogChanges(logs, header.id, start, stored);
    const erased = this.#erased;
    const hasErased = this.#hasErased;
    const entries = transcript.entries;
    const composition = new Composition({
      kind,
      header,
      bookmark,
      stored,
      entries,
      erased,
      hasErased,
      onEvent: changes.add,
    });
    const { writer } = composition;
    const latestTime = before?.latestTime ?? stored?.latestTime ?? 0;
    const count = original.parts.reduce((sum, part) => sum + part.count, 1);
    let typed = 0;
    let done = 0;
    for (const entry of entries()) {
      composition.add(entry);
      if (entry.kind === 'record') done = entry.line.index;
      const isTyped = entry.kind === 'command' || (entry.kind === 'prompt' && entry.by === 'user');
      if (isTyped && isSaid(entry) && changes.isNew(entry.messageId as string) && writer.state.time >= latestTime)
        typed++;
      // The header, which says how much is inherited, is stored with the first batch.
      if (!row && !composition.isInherited && changes.isBatchFull)
        yield { ...place, kind: 'batch', progress: done / count, target, ...changes.take() };
    }
    if (bookmark && (writer.hasStrayResult || original.unreadSideFiles.size > 0)) return false;
    const theirTitle =
      titleOf(transcript) ?? (original.hasReplaced && original.parts.length > 0 ? null : (before?.title ?? null));
    if (!row && composition.updatedAt === 0 && !theirTitle) return true;

    const hasOriginal = before?.latestTime !== undefined;
    const lastId = composition.lastId ?? before?.lastId;
    const hasGoneOn = !before?.lastId || lastId !== before.lastId;
    const activeAt = hasGoneOn
      ? before?.lastId && isLive
        ? now
        : Math.min(writer.state.time, now)
      : (row?.sourceTurnAt ?? 0);
    // A title that the user gave here is never replaced.
    const title = !row || row.title === before?.title ? theirTitle : row.title;
    const turn = composition.finish(now - activeAt >= IDLE_TURN_CLOSES_AFTER, title === theirTitle ? title : null);
    const { length, openTurnAt } = writer.state;
    const laterIds = transcript.laterIds ?? [];
    const facts: Stored = {
      from: changes.firstNew ?? length,
      length,
      openTurnAt,
      title,
      preview: composition.preview.text || (original.hasReplaced ? '' : (row?.preview ?? '')),
      updatedAt: Math.max(composition.updatedAt, row ? 0 : header.createdAt),
      typed,
      hasChanged:
        changes.firstNew !== undefined || original.hasReplaced || (hasOriginal && changes.firstChanged !== undefined),
      turnActiveAt: openTurnAt === null ? null : activeAt,
      evidence: { turn, movedAt: activeAt, tasks: transcript.tasks },
      isBetweenSteps: !writer.awaitsResults,
      sourceTail: [],
      progress: {
        title: theirTitle,
        stamp: this.#sighting.stamp ?? before?.stamp,
        lastId,
        latestTime: Math.max(latestTime, composition.updatedAt),
        resumeId: laterIds.at(-1) ?? before?.resumeId,
        bookmark: composition.bookmark,
      },
    };
    yield* this.#hand(target, transcript, facts, changes, bookmark ? undefined : stored);
    return true;
  }

  /** `whole` is the stored log, if all of it has been written again. */
  *#hand(
    target: Target,
    transcript: Transcript,
    facts: Stored,
    changes: LogChanges,
    whole: Separated | undefined,
  ): Generator<Step> {
    const { kind, place, logs } = this.#reading;
    const original = this.#original;
    const { manifest } = original;
    const blocks: NewBlock[] = original.newBlocks();
    const batch = { ...place, kind: 'batch', progress: 1, target } as const;
    if (target.mode === 'new' && blocks.length > BLOCKS_AT_ONCE) yield { ...batch, ...changes.take() };
    while (blocks.length > BLOCKS_AT_ONCE)
      yield { ...batch, encoded: [], images: [], blocks: blocks.splice(0, BLOCKS_AT_ONCE) };

    const main = manifest.parts.find(({ slot }) => slot === transcript.slot) ?? manifest.parts.at(-1);
    const path = main?.path ?? this.#earlier?.path ?? place.path;
    facts.reading = {
      manifest,
      path,
      version: sourceOf(kind).readerVersion,
      laterIds: transcript.laterIds ?? [],
      git: transcript.git,
      keptUpTo: changes.firstChanged ?? facts.length,
      hasNewHeader: target.mode === 'again' && !jsonEqual(target.header, logs.extent(target.header.id).header),
      hasReplaced: original.hasReplaced,
      unusedPictures: whole ? changes.unusedPictures(whole) : [],
    };
    const outcome: Outcome = {
      sessionId: target.header.id,
      title: facts.title,
      generation: 0,
      warnings: warningsOf(original),
      notes: undefined,
      stored: facts,
      // Another copy of its file may lie anywhere.
      archived: transcript.archived ?? (path === place.path ? this.#sighting.archived : undefined),
      passedOver: transcript.unknownRecords?.(),
    };
    yield { ...place, kind: 'end', source: kind, sourceId: this.#sourceId, target, ...changes.take(), blocks, outcome };
  }
}
