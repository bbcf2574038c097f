import { asMessage, DogearError, wordsOf } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { withDelegators } from '../../../shared/session/delegation.ts';
import type {
  ActivityFamily,
  ArchiveRefusal,
  ArchiveResult,
  RestoreResult,
  SessionActivity,
  StopFailure,
} from '../../../shared/workspace.ts';
import type { Clock } from '../base/clock.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import { type SessionRow, type SessionRows, summarize, titleOf } from './session-rows.ts';
import type { WorkspaceEvents } from './workspace-events.ts';

/** The ids of the items that the user agreed to stop, or `true` for whatever there is. */
export type Consent = true | string[];

interface Candidate {
  row: SessionRow;
  /** False for a session that a chosen one delegated: its work is stopped, and it gets no mark of its own. */
  chosen: boolean;
  delegatedIds: string[];
  activity: ActivityFamily[];
}

type Fault = { row: SessionRow; error: unknown };

/** One call to archive, as far as it has come. */
interface Job {
  chosenIds: Set<string>;
  agreed: true | Set<string>;
  seen: Set<string>;
  refused: Map<string, Candidate>;
  failures: Map<string, Fault>;
  outcome: StopFailure;
}

function newJob(sessionIds: string[], consent: Consent): Job {
  return {
    chosenIds: new Set(sessionIds),
    agreed: consent === true || new Set(consent),
    seen: new Set(),
    refused: new Map(),
    failures: new Map(),
    outcome: { archived: [], stopped: [], stillRunning: [], sessions: [] },
  };
}

function idsIn(activity: ActivityFamily[]): string[] {
  return activity.flatMap((family) => family.items.map((item) => item.id));
}

function without(activity: ActivityFamily[], left: ActivityFamily[]): ActivityFamily[] {
  const leftIds = new Set(idsIn(left));
  return activity
    .map((family) => ({ ...family, items: family.items.filter((item) => !leftIds.has(item.id)) }))
    .filter((family) => family.items.length > 0);
}

/** Archiving and restoring. What counts as a session's work is for the providers to say. */
export class Archive {
  readonly #queue: ChangeQueue;
  readonly #rows: SessionRows;
  readonly #events: WorkspaceEvents;
  readonly #clock: Clock;

  constructor(queue: ChangeQueue, rows: SessionRows, events: WorkspaceEvents, clock: Clock) {
    this.#queue = queue;
    this.#rows = rows;
    this.#events = events;
    this.#clock = clock;
  }

  /** Each session's admission, stops and mark share one queue slot and one transaction. Between sessions, others may go first. */
  async archive(sessionIds: string[], consent: Consent = []): Promise<ArchiveResult> {
    const job = newJob(sessionIds, consent);
    const { outcome, failures, refused } = job;
    await this.#queue.inTurns((transaction) => this.#archiveAll(transaction, job));
    if (refused.size > 0) throw refusalOf(job);
    const failure = failures.values().next().value;
    const { sessions: _, ...result } = outcome;
    if (!failure) return result;
    const message = worded('sessions.notArchived', { title: titleOf(failure.row), cause: wordsOf(failure.error) });
    throw new DogearError('workspace/stop-failed', message, { details: outcome, cause: failure.error });
  }

  /** For an import, in its own transaction. It stops nothing, so a session with work stays open. Says whether it was archived. */
  archiveIfIdle(transaction: Transaction, sessionId: string): boolean {
    if (this.hasWork(sessionId) || this.#events.isUnfinished(sessionId)) return false;
    const job = newJob([sessionId], []);
    this.#archiveFamily(transaction, sessionId, job);
    const failure = job.failures.get(sessionId);
    if (failure) throw failure.error;
    return true;
  }

  /** Whether archiving would have something to name, in it or in what it delegated. The session need not be stored yet. */
  hasWork(sessionId: string): boolean {
    const ids = [sessionId, ...this.#rows.delegatedBy(sessionId).map(({ id }) => id)];
    return ids.some((id) => this.#events.activity(id).length > 0);
  }

  /** With `withStopped` this is also the undo, which works on a session that a failed attempt left open. */
  restore(sessionIds: string[], withStopped: boolean, byUser: boolean): Promise<RestoreResult> {
    return this.#queue.inTurns((transaction) =>
      this.#restoreAll(transaction, new Set(sessionIds), withStopped, byUser),
    );
  }

  *#restoreAll(
    transaction: Transaction,
    chosenIds: Set<string>,
    withStopped: boolean,
    byUser: boolean,
  ): Generator<void, RestoreResult> {
    const result: RestoreResult = { restored: [], broughtBack: [] };
    const depths: { id: string; depth: number }[] = [];
    for (const id of chosenIds) {
      if (depths.length > 0) yield;
      depths.push({ id, depth: withDelegators(this.#rows.require(id).id, (next) => this.#rows.find(next)).length });
    }
    const seen = new Set<string>();
    // Those that delegated come first, since nothing may be armed under one that is still archived.
    for (const { id } of depths.sort((left, right) => left.depth - right.depth)) {
      if (seen.size > 0) yield;
      const before = result.broughtBack.length;
      for (const { row, chosen } of this.#familyOf(id, chosenIds, seen)) {
        seen.add(row.id);
        const archiveUnfinished = withStopped ? 0 : row.archiveUnfinished;
        const restored = this.#rows.save(transaction, { ...row, archivedAt: null, archiveUnfinished });
        if (chosen) result.restored.push(restored);
        if (!withStopped) continue;
        const activity = this.#events.restore({ sessionId: row.id, round: row.archiveRound, transaction, byUser });
        if (activity.length > 0) result.broughtBack.push({ sessionId: row.id, activity });
      }
      for (const { sessionId } of result.broughtBack.slice(before)) this.#rows.requireArmable(sessionId);
    }
    return result;
  }

  /** If one of several would be refused, none is archived. Each is asked again at its own turn, for what came meanwhile. */
  *#archiveAll(transaction: Transaction, job: Job): Generator<void> {
    const { chosenIds } = job;
    const active = new Map<string, Candidate>();
    for (const id of chosenIds.size > 1 ? chosenIds : []) {
      for (const candidate of this.#candidates(id, job))
        if (candidate.activity.length > 0) active.set(candidate.row.id, candidate);
      yield;
    }
    if (!admits([...active.values()], job)) return;
    for (const id of chosenIds) {
      if (job.seen.size > 0) yield;
      this.#archiveFamily(transaction, id, job);
    }
  }

  #archiveFamily(transaction: Transaction, id: string, job: Job): void {
    const { outcome, failures, seen } = job;
    const candidates = this.#candidates(id, job);
    if (!admits(candidates, job)) return;
    for (const candidate of candidates) {
      seen.add(candidate.row.id);
      const inherited = candidate.delegatedIds.map((child) => failures.get(child)).find(Boolean);
      const fault = this.#archiveOne(transaction, candidate, outcome, inherited);
      if (fault) failures.set(candidate.row.id, fault);
    }
  }

  #candidates(id: string, { chosenIds, seen }: Job): Candidate[] {
    return this.#familyOf(id, chosenIds, seen).map((entry) => ({
      ...entry,
      // Archiving it again would change nothing for what goes on regardless.
      activity: this.#events.activity(entry.row.id).filter(({ goesOn }) => !goesOn || entry.row.archivedAt === null),
    }));
  }

  /** A session, after the open ones that it delegated. */
  #familyOf(id: string, chosenIds: Set<string>, seen: Set<string>): Omit<Candidate, 'activity'>[] {
    const delegated = this.#rows.delegatedBy(id).reverse();
    const delegatedIdsOf = (row: SessionRow): string[] =>
      (row.id === id ? delegated : chosenIds.has(row.id) ? this.#rows.delegatedBy(row.id) : []).map(
        (child) => child.id,
      );
    return [...delegated, this.#rows.require(id)]
      .filter((row) => !seen.has(row.id))
      .map((row) => ({ row, chosen: chosenIds.has(row.id), delegatedIds: delegatedIdsOf(row) }));
  }

  #archiveOne(
    transaction: Transaction,
    { row, chosen, activity }: Candidate,
    outcome: StopFailure,
    ofDelegated: Fault | undefined,
  ): Fault | undefined {
    if (row.archivedAt !== null && activity.length === 0) {
      outcome.archived.push(summarize(row));
      return undefined;
    }
    const sessionId = row.id;
    const round =
      row.archiveUnfinished || this.#rows.archivedAncestor(sessionId) ? row.archiveRound : row.archiveRound + 1;
    const mark = (): void => {
      const archivedAt = chosen ? this.#clock.now() : null;
      const saved = this.#rows.save(transaction, { ...row, archivedAt, archiveRound: round, archiveUnfinished: 0 });
      this.#events.archived(transaction, sessionId);
      if (chosen) outcome.archived.push(saved);
    };
    const { goingOn = [], stoppable = [] } = Object.groupBy(activity, ({ goesOn }) =>
      goesOn ? 'goingOn' : 'stoppable',
    );
    const stopFailure = stoppable.length > 0 ? this.#events.stop({ sessionId, round, transaction }) : undefined;
    const failure = stopFailure ?? ofDelegated ?? transaction.attempt(mark);

    const left = failure ? this.#events.activity(sessionId) : [];
    const stopped = without(stoppable, left);
    if (!failure && goingOn.length > 0) outcome.stillRunning.push({ sessionId, activity: goingOn });
    if (stopped.length > 0) outcome.stopped.push({ sessionId, activity: stopped });
    if (!failure) return undefined;
    // If this write fails too, all is rolled back: stops that undo could not find must not commit.
    if (stopped.length > 0) this.#rows.save(transaction, { ...row, archiveRound: round, archiveUnfinished: 1 });
    outcome.sessions.push({ sessionId, activity: left, ...asMessage(wordsOf(failure.error)) });
    return { row, error: failure.error };
  }
}

/** If not, it records all of their work as refused. */
function admits(candidates: Candidate[], { agreed, refused }: Job): boolean {
  const active = candidates.filter(({ activity }) => activity.length > 0);
  if (agreed === true || active.every(({ activity }) => idsIn(activity).every((id) => agreed.has(id)))) return true;
  for (const candidate of active) refused.set(candidate.row.id, candidate);
  return false;
}

function refusalOf({ refused, outcome: { archived, stopped, stillRunning } }: Job): DogearError {
  const active = [...refused.values()];
  const sessions: SessionActivity[] = active.map(({ row, activity }) => ({ sessionId: row.id, activity }));
  const stopsNothing = active.every(({ activity }) => activity.every(({ goesOn }) => goesOn));
  const wording =
    active.length === 1 && active[0]
      ? worded(stopsNothing ? 'sessions.workWouldGoOn' : 'sessions.archivingWouldStop', {
          title: titleOf(active[0].row),
        })
      : stopsNothing
        ? worded('activity.sessionsHaveWork')
        : worded('sessions.archivingSessionsWould', { n: active.length });
  const done = archived.length + stopped.length > 0 && { archived, stopped, stillRunning };
  return new DogearError('workspace/session-active', wording, {
    details: { sessions, ...done } satisfies ArchiveRefusal,
  });
}
