import { isRealTime } from '../../../shared/instants.ts';
import { jsonEqual } from '../../../shared/json.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import type { Activity } from '../activity/index.ts';
import type { Inboxes } from '../agent/inboxes.ts';
import type { Clock } from '../base/clock.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { OriginalRows } from '../originals/original-rows.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import type { Repositories } from '../repositories/index.ts';
import type { Archive } from '../workspace/archive.ts';
import type { Attachments } from '../workspace/attachments.ts';
import type { Deletion } from '../workspace/deletion.ts';
import type { SessionRows } from '../workspace/session-rows.ts';
import type { Stretches } from './comparison.ts';
import type { ImportRows } from './import-rows.ts';
import type { OriginalReading, Stored } from './log-facts.ts';
import type { OpenTurns } from './open-turns.ts';
import type { Step, Target } from './read-source.ts';
import { hideEcho } from './sent-prompts.ts';
import type { SessionMarks } from './source.ts';

export interface ImportWriterDependencies {
  clock: Clock;
  queue: ChangeQueue;
  notices: NoticeBoard;
  logs: PersistenceCoordinator;
  sessions: SessionRows;
  archive: Archive;
  deletion: Deletion;
  attachments: Attachments;
  inboxes: Inboxes;
  imports: ImportRows;
  originals: OriginalRows;
  openTurns: OpenTurns;
  activity: Activity;
  repositories: Repositories;
}

type Batch = Extract<Step, { kind: 'batch' | 'end' }>;
type End = Extract<Step, { kind: 'end' }>;

/** What becomes of a session beside its events. */
export interface Arrival extends Pick<SessionMarks, 'pinRank'> {
  /** In the source, if that is known. */
  archived: boolean | undefined;
  /** Its place in the list follows the source: out of the archive for a typed prompt, and into it when archived there. */
  followsSource: boolean;
  /** A new one that has been idle since before this goes straight into the archive. */
  archiveIfIdleSince: number | undefined;
  /** Of its file. It stands in for the dates of a log that has none. */
  modifiedAt: number;
  /** It has only just been written, as following has seen. */
  isLive: boolean;
  /** Nobody has written to it: its original is being read again. */
  isRereading: boolean;
}

/** The writer's side of an import. Events are staged out of sight, and one last commit shows the session, or its new part, whole. */
export class ImportWriter {
  readonly #deps: ImportWriterDependencies;

  constructor(dependencies: ImportWriterDependencies) {
    this.#deps = dependencies;
  }

  stage(step: Batch): void {
    if (step.target && step.encoded.length + step.images.length + (step.blocks?.length ?? 0) > 0)
      this.#stage(step.target, step);
  }

  /** Gives warnings. */
  finish(transaction: Transaction, step: End, arrival: Arrival): Wording[] {
    const { imports, sessions, archive } = this.#deps;
    const { target, outcome } = step;
    const { sessionId, stored } = outcome;
    const warnings = target && stored ? this.#reveal(transaction, target, step, stored, arrival) : [];
    if (arrival.archived === undefined || (!arrival.followsSource && target?.mode !== 'new')) return warnings;
    const isNewlyArchived = imports.noteArchived(sessionId, arrival.archived);
    if (!isNewlyArchived || sessions.archivedAncestor(sessionId)) return warnings;
    return archive.archiveIfIdle(transaction, sessionId) ? warnings : [worded('sources.notArchived')];
  }

  async discardUnfinished(): Promise<void> {
    const { logs, imports, queue } = this.#deps;
    if (imports.unfinishedIds().length + logs.staged.unfinishedIds().length === 0) return;
    await queue.change(() => {
      this.#discardNewLogs();
      for (const id of logs.staged.unfinishedIds()) logs.staged.drop(id);
    });
  }

  #discardNewLogs(): void {
    for (const id of this.#deps.imports.unfinishedIds()) this.#deps.logs.discard(id);
  }

  #stage(target: Target, { path, encoded, images, blocks = [] }: Batch): void {
    const { logs, imports, originals } = this.#deps;
    const { id } = target.header;
    if (target.mode === 'new' && (encoded[0]?.firstSeq === 0 || !imports.unfinishedIds().includes(id))) {
      this.#discardNewLogs();
      logs.staged.begin(target.header);
      imports.begin(id, target.source, path);
    }
    logs.staged.add(id, target.from, encoded);
    originals.stage(id, blocks);
    for (const image of images) this.#deps.attachments.add(id, image);
  }

  /** Replaces the end of a transcript, or all of it, and stores its original. Gives where it changed, unless it only grew. */
  #putReading(target: Target, step: End, reading: OriginalReading): number | undefined {
    const { logs, imports, originals, attachments } = this.#deps;
    const { id } = target.header;
    const { keptUpTo, hasNewHeader, hasReplaced } = reading;
    const isRewritten = target.mode === 'again' && (keptUpTo < target.from || hasNewHeader);
    if (isRewritten) {
      logs.staged.add(id, target.from, []);
      logs.staged.cut(id, keptUpTo, hasNewHeader ? target.header : undefined);
      imports.noteRewrite(id, keptUpTo, hasReplaced);
    }
    this.#stage(isRewritten ? { ...target, from: keptUpTo } : target, step);
    originals.save(id, reading.manifest);
    imports.noteReading(id, target.source, reading.version, reading.laterIds);
    for (const picture of reading.unusedPictures) attachments.remove(id, picture);
    return isRewritten ? keptUpTo : undefined;
  }

  #reveal(transaction: Transaction, target: Target, step: End, stored: Stored, arrival: Arrival): Wording[] {
    const { logs, imports, sessions, inboxes, notices, openTurns } = this.#deps;
    const { id } = target.header;
    const { length, inbox, title, preview, updatedAt, sourceTail, progress, turnActiveAt: sourceTurnAt } = stored;
    const { reading } = stored;
    const rewrittenFrom = reading ? this.#putReading(target, step, reading) : void this.#stage(target, step);
    logs.staged.reveal(id, stored);
    // A graft of nothing but closers leaves an empty stretch, which says that the source is past the shared prefix.
    const taken: Stretches = target.mode === 'graft' ? [...target.taken, [target.from, length]] : [[0, length]];
    imports.finish({
      id,
      ...target.source,
      path: reading?.path ?? step.path,
      generation: step.outcome.generation,
      taken,
      sourceTail,
      progress,
    });
    const warnings = target.mode === 'new' ? this.#addSession(transaction, target, stored, arrival) : [];
    if (target.mode !== 'new') this.#deps.activity.takeReading(transaction, id, stored.evidence, arrival.isRereading);
    if (reading) this.#deps.repositories.note(transaction, id, reading.git, reading.hasNewHeader);
    // After the archive mark: prompts that come with a log are held, and so no reason to refuse it.
    if (typeof inbox === 'object') inboxes.follow(transaction, id, inbox);
    const isSame = length === target.from && rewrittenFrom === undefined;
    if (target.mode === 'new' ? sourceTurnAt === null : isSame && !reading) return warnings;
    const row = sessions.require(id);
    const typed = stored.typed - Number(hideEcho(logs, imports, id, stored.from));
    const comesBack = arrival.followsSource && typed > 0 && target.mode !== 'new';
    const { createdAt, cwd = row.cwd } = target.header;
    const grown = {
      ...(reading?.hasNewHeader && { cwd, ...(isRealTime(createdAt) && { createdAt }) }),
      title,
      preview,
      sourceTurnAt,
      updatedAt: Math.max(updatedAt, row.updatedAt),
      ...(comesBack && { archivedAt: null }),
    };
    if (isSame && jsonEqual(row, { ...row, ...grown })) return warnings;
    openTurns.save(transaction, { ...row, ...grown }, stored.isBetweenSteps || sourceTurnAt === null);
    const rewrite = rewrittenFrom !== undefined && { rewrittenFrom };
    transaction.afterCommit(() => notices.publish({ type: 'log.appended', sessionId: id, ...rewrite }));
    return warnings;
  }

  /** Nothing that is armed may be put away by this, whether by a mark or by a new link to an archived session. */
  #addSession(
    transaction: Transaction,
    { header, source }: Target,
    { title, preview, ...stored }: Stored,
    arrival: Arrival,
  ): Wording[] {
    const { sessions, archive, clock } = this.#deps;
    const { id, delegationDepth, parentSession } = header;
    const { archived, pinRank, archiveIfIdleSince = 0, modifiedAt } = arrival;
    const parent = delegationDepth && parentSession ? sessions.find(parentSession) : undefined;
    const standsAlone = parent && sessions.archivedAncestor(parent.id) && archive.hasWork(id);
    const updatedAt = isRealTime(stored.updatedAt) ? stored.updatedAt : Math.round(modifiedAt);
    sessions.insert(transaction, header, {
      title,
      preview,
      updatedAt,
      sourceKind: source.kind,
      sourceId: source.sourceId,
      pinnedAt: pinRank === undefined ? null : clock.now() - pinRank,
      ...(!isRealTime(header.createdAt) && { createdAt: updatedAt }),
      ...(standsAlone && { delegated: 0 }),
    });
    // Before any archiving, which asks whether its agent is at work.
    this.#deps.activity.takeReading(transaction, id, stored.evidence, !arrival.isLive);
    if (standsAlone) return [worded('logs.standsAlone')];
    if (parent && parent.project !== null) sessions.moveToProject(transaction, id, parent.project);
    if (archived) return archive.archiveIfIdle(transaction, id) ? [] : [worded('logs.notArchived')];
    // A subagent goes wherever its parent does.
    if (updatedAt < archiveIfIdleSince && !parent && pinRank === undefined) archive.archiveIfIdle(transaction, id);
    return [];
  }
}
