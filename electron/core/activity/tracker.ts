// Keeps each session's state in step with the evidence, and decides which changes the user is to hear of.

import { DAY, isRealTime, MINUTE, toIso } from '../../../shared/instants.ts';
import { jsonEqual } from '../../../shared/json.ts';
import { type AgentActivity, isAtWork, needsUser, stateInWords } from '../../../shared/session/activity.ts';
import type { Transaction } from '../base/queue.ts';
import type { Stop } from '../schedule/index.ts';
import { activityIn, type SessionRow } from '../workspace/session-rows.ts';
import { AgentFiles } from './agent-files.ts';
import type { ActivityContext } from './context.ts';
import { detailAt, detailOfCall } from './details.ts';
import { type State, stateOf } from './state.ts';
import type { Known, Watch } from './state-rows.ts';
import { type RunningTask, runningTasks } from './tasks-of.ts';

/** What the user answers within this time raises no notification. */
const RINGS_AFTER = MINUTE;
/** What began longer ago than this is no news. */
export const NEWS_FOR = 10 * MINUTE;
/** After its end or its reset, a turn that failed or met a limit stays in Needs you for so long. */
const NEEDED_FOR = DAY;

/** How a change came to be known. */
export type Cause =
  /** The session has just been imported, or read again, so whatever it says is history. */
  | 'history'
  /** A turn of Dogear's own has ended. Its failure is on screen already, or is reported by its reminder. */
  | 'own-turn'
  | 'own-run'
  | 'news';

export interface Look {
  activity: AgentActivity | null;
  tasks: RunningTask[];
  /** A process of the agent has the session open. */
  isHeld: boolean;
  known: Known;
}

export class Tracker {
  /** Set while the app or `serve` is there to tell the user. */
  mayRing = false;
  afterUpdate: (sessionId: string, hasRung: boolean) => void = () => {};
  readonly files: AgentFiles;
  readonly #context: ActivityContext;

  constructor(context: ActivityContext) {
    this.#context = context;
    this.files = new AgentFiles(context);
  }

  /** How things stand now. It stores nothing. */
  look(row: SessionRow, before: Known = this.#context.rows.find(row.id) ?? { movedAt: 0 }): Look {
    const { clock, logs, zone } = this.#context;
    const now = clock.now();
    const { processes, tasks } = this.files.about(row);
    const live = processes?.filter(({ isLive }) => isLive) ?? [];
    const known: Known = { ...before };
    if (before.hasProcess && live.length === 0) known.exitedAt = now;
    if (before.hasProcess || live.length > 0) known.hasProcess = live.length > 0;
    const state = this.#ownState(row.id, now) ?? stateOf(known, processes, now);
    known.key = state?.key;

    const shown = activityIn(row).activity;
    const since = state && isRealTime(state.since) ? Math.min(state.since, now) : row.updatedAt;
    const detail = state?.detail ?? (state?.seq === undefined ? '' : detailAt(logs, row.id, state.seq));
    const activity = state && {
      state: state.state,
      reason: state.reason ?? null,
      since: shown && state.key === before.key ? shown.since : toIso(isRealTime(since) ? since : 0),
      resetsAt: state.resetsAt && isRealTime(state.resetsAt) ? toIso(Math.round(state.resetsAt)) : null,
      ...(detail && { detail }),
    };
    const running = runningTasks(known.tasks ?? [], tasks, live, { now, zone });
    return { activity: activity ?? null, tasks: running, isHeld: live.length > 0, known };
  }

  /** Whether `update` would change anything, so that looking again and again costs no write. */
  isStale(row: SessionRow, watch: Watch | undefined): boolean {
    const before = this.#context.rows.find(row.id);
    const look = this.look(row, before);
    const now = this.#context.clock.now();
    const { ringsAt = Infinity } = look.known.need ?? {};
    return (
      (this.mayRing && ringsAt <= now) ||
      watchFor(look, now) !== (watch ?? null) ||
      JSON.stringify(look.known) !== JSON.stringify(before) ||
      !jsonEqual(shownOf(look), activityIn(row))
    );
  }

  /** Takes in new evidence, if there is any, and stores the state that follows. */
  update(transaction: Transaction, sessionId: string, cause: Cause, news: Partial<Known> = {}): void {
    const { sessions, rows, clock } = this.#context;
    const stored = sessions.find(sessionId);
    if (!stored) return;
    const now = clock.now();
    const before = rows.find(sessionId);
    const look = this.look(stored, { movedAt: 0, ...before, ...news });
    const { activity, known } = look;
    const row = sessions.setActivity(transaction, stored, shownOf(look));
    if (known.key !== before?.key) {
      const isNews = cause === 'news' && activity !== null && now - Date.parse(activity.since) < NEWS_FOR;
      known.need = row.delegated ? undefined : this.#needFor(row, activity, cause, isNews);
      this.#markRow(transaction, row, known, isNews && activity?.state === 'finished');
    }
    if (known.need && !isStillNeeded(activity, now)) delete known.need;
    const { ringsAt = Infinity } = known.need ?? {};
    const isTime = this.mayRing && ringsAt <= now;
    const rings = isTime && now - ringsAt < NEWS_FOR;
    if (isTime) known.need = { ...known.need, ringsAt: undefined, ...(rings && { rangAt: now }) };
    rows.save(sessionId, known, watchFor(look, now));
    this.#context.afterEvidence(transaction, sessionId, latestStop(stored, look, now));
    transaction.afterCommit(() => this.afterUpdate(sessionId, rings));
  }

  #ownState(sessionId: string, now: number): State | undefined {
    const work = this.#context.ownTurnIn(sessionId);
    if (!work?.approval) return work && { state: 'working', since: now, key: 'own' };
    const { id, tool, arguments: args } = work.approval;
    return { state: 'waiting', reason: 'permission', since: now, key: `own ${id}`, detail: detailOfCall(tool, args) };
  }

  #needFor({ id }: SessionRow, activity: AgentActivity | null, cause: Cause, isNews: boolean): Known['need'] {
    if (!activity || !needsUser(activity) || (cause === 'own-run' && activity.state !== 'waiting')) return undefined;
    const now = this.#context.clock.now();
    const since = Date.parse(activity.since);
    const stillHolds = activity.state === 'waiting' || Date.parse(activity.resetsAt ?? '') > now;
    if (cause === 'history' && !stillHolds && now - since >= NEWS_FOR) return undefined;
    // An approval of Dogear's own has a notification already.
    return isNews && !this.#context.ownTurnIn(id) ? { ringsAt: since + RINGS_AFTER } : {};
  }

  /** A turn that finished unseen marks its row, until the user reads it here or goes on with it there. */
  #markRow(transaction: Transaction, row: SessionRow, known: Known, hasJustFinished: boolean): void {
    const { sessions } = this.#context;
    const wasMarked = known.isMarked === true;
    const marks = hasJustFinished && known.turn?.end?.isCompleted === true && !row.delegated && row.archivedAt === null;
    delete known.isMarked;
    if (marks && (wasMarked || !row.unread)) known.isMarked = true;
    // Something else that is unread, such as a delivery, has moved the session's time on.
    const unmarks = wasMarked && !marks && row.updatedAt <= Math.max(known.turn?.lastAt ?? 0, known.movedAt);
    if (marks ? !row.unread : unmarks && row.unread) sessions.save(transaction, { ...row, unread: marks ? 1 : 0 });
  }
}

/** `row` is as it was before this look. */
function latestStop(row: SessionRow, { activity, known: { turn } }: Look, now: number): Stop | undefined {
  const was = activityIn(row).activity;
  if (!activity) return undefined;
  if (activity.state === 'working') {
    // One reading may hold both the end of a turn and the start of the next.
    const end = turn?.earlierEnd;
    return end && { at: end.at, says: stateInWords({ ...end, reason: null }, row.sourceKind), wasWorking: false };
  }
  // A turn that was cut off has no time of its end.
  const isCutOff = isAtWork(was) && activity.state === 'finished' && !turn?.end;
  const at = isCutOff ? now : Date.parse(activity.since);
  const says = stateInWords(activity, row.sourceKind);
  return { at, says, wasWorking: was?.state === 'working', asks: activity.state === 'waiting' };
}

function shownOf({ activity, tasks }: Look): ReturnType<typeof activityIn> {
  return { activity, agentSchedules: tasks.map(({ howToStop: _, ...task }) => task) };
}

function isStillNeeded(activity: AgentActivity | null, now: number): boolean {
  return (
    activity !== null &&
    (activity.state === 'waiting' || now - Date.parse(activity.resetsAt ?? activity.since) < NEEDED_FOR)
  );
}

function watchFor({ activity, tasks, known }: Look, now: number): Watch {
  if (known.need?.ringsAt !== undefined || (known.hasProcess && (isAtWork(activity) || tasks.length > 0)))
    return 'often';
  const isNeed = known.need !== undefined && isStillNeeded(activity, now);
  return isAtWork(activity) || isNeed || tasks.length > 0 || known.hasProcess ? 'seldom' : null;
}
