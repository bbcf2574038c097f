// What each session's agent or model is doing, and which of them need the user.

import type { Database } from 'better-sqlite3';
import type { activityCalls } from '../../../shared/api/activity-calls.ts';
import { jsonEqual } from '../../../shared/json.ts';
import type { Need } from '../../../shared/session/activity.ts';
import type { Feature } from '../base/feature.ts';
import type { Transaction } from '../base/queue.ts';
import type { SessionFacts } from '../schedule/index.ts';
import type { OpenCall } from '../transcripts/latest-turn.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { archiveAdmission } from './archive-admission.ts';
import type { ActivityContext } from './context.ts';
import { detailOfCall } from './details.ts';
import type { LogEvidence } from './evidence.ts';
import { needsNow, workingNow } from './needs.ts';
import { OwnTurns } from './own-turns.ts';
import { StateRows } from './state-rows.ts';
import { NEWS_FOR, Tracker } from './tracker.ts';
import { Watcher } from './watcher.ts';

interface Dependencies extends Omit<ActivityContext, 'rows'> {
  db: Database;
  workspaceEvents: WorkspaceEvents;
}

export interface Activity extends Feature<typeof activityCalls> {
  /** In the transaction that stores a reading of the log. With `isHistory`, nothing in it has just happened. */
  takeReading(transaction: Transaction, sessionId: string, evidence: LogEvidence, isHistory: boolean): void;
  /** A hook has said that this call waits for permission. */
  takeHook(sessionId: string, hook: { at: number; tool: string; arguments: string }): Promise<void>;
  /** Whether a live process of its agent has the session open. */
  isHeld(sessionId: string): boolean;
  /** Whether its log lies in a followed folder. */
  isFollowed(sessionId: string): boolean;
  latestTurnIn(sessionId: string): SessionFacts['latestTurn'];
  /** The calls that have no result yet, in each session that is at work. */
  openCalls(): [sessionId: string, calls: OpenCall[]][];
  /** The rows of Needs you that the user has been told of, and whether that was just now. */
  rung(): { need: Need; isNews: boolean }[];
  /** For closing: stores how the turns that have just been ended stand. */
  afterTurns(): Promise<void>;
}

const MAY_CHANGE_NEEDS = ['sessions.changed', 'sessions.deleted', 'settings.changed', 'sources.changed'];

export function openActivity({ db, workspaceEvents, ...given }: Dependencies): Activity {
  const context: ActivityContext = { ...given, rows: new StateRows(db) };
  const { clock, queue, notices, sessions, rows } = context;
  const tracker = new Tracker(context);
  const watcher = new Watcher(context, tracker);
  const ownTurns = new OwnTurns(context, tracker);
  archiveAdmission(context, tracker, workspaceEvents);

  const list = (): Need[] => needsNow(context).map(({ need }) => need);
  let told: Need[] = [];
  let isTelling = false;
  const tell = (): void => {
    isTelling = false;
    if (!tracker.mayRing) return;
    const before = told;
    told = list();
    if (!jsonEqual(told, before)) notices.publish({ type: 'needs.changed', needs: told });
    watcher.setTimer();
  };
  const tellSoon = (): void => {
    if (!isTelling && tracker.mayRing) queueMicrotask(tell);
    isTelling = tracker.mayRing;
  };
  tracker.afterUpdate = (sessionId, hasRung) => {
    const need = hasRung && list().find((one) => one.sessionId === sessionId);
    if (need) notices.publish({ type: 'need.rang', need });
    tellSoon();
  };
  notices.subscribe((notice) => {
    if (notice.type === 'work.changed') ownTurns.hear(notice.work);
    if (MAY_CHANGE_NEEDS.includes(notice.type)) tellSoon();
  });

  const isHeld = (sessionId: string): boolean => tracker.look(sessions.require(sessionId)).isHeld;

  return {
    takeReading: (transaction, sessionId, { turn, movedAt, tasks }, isHistory) =>
      tracker.update(transaction, sessionId, isHistory ? 'history' : 'news', { turn, movedAt, tasks }),
    takeHook: (sessionId, { at, tool, arguments: args }) =>
      queue.change((transaction) =>
        tracker.update(transaction, sessionId, 'news', { hook: { at, detail: detailOfCall(tool, args) } }),
      ),
    isHeld,
    isFollowed: (sessionId) => tracker.files.isFollowed(sessionId),
    latestTurnIn(sessionId) {
      const { turn } = rows.find(sessionId) ?? {};
      if (turn && !turn.end) return 'open';
      return turn?.end?.state === 'limited' ? { at: turn.end.at, resetsAt: turn.end.resetsAt } : 'other';
    },
    openCalls: () => [...rows.watched().keys()].map((id) => [id, rows.find(id)?.turn?.calls ?? []]),
    rung: () =>
      needsNow(context).flatMap(({ need, rangAt }) =>
        rangAt === undefined ? [] : { need, isNews: clock.now() - rangAt < NEWS_FOR },
      ),
    handlers: {
      'needs.list': list,
      'activity.isHeld': ({ sessionId }) => isHeld(sessionId),
      'activity.working': () => workingNow(context),
      'needs.dismiss': ({ sessionId, undo }) =>
        queue.change((transaction) => {
          const { need } = rows.find(sessions.require(sessionId).id) ?? {};
          if (need) tracker.update(transaction, sessionId, 'news', { need: { ...need, isDismissed: !undo } });
          return null;
        }),
    },
    recover: () => watcher.lookNow(),
    start() {
      tracker.mayRing = true;
      told = list();
      watcher.start();
    },
    wake: () => void watcher.lookNow().catch(() => {}),
    stop() {
      tracker.mayRing = false;
      watcher.stop();
    },
    afterTurns: () => ownTurns.flush(),
  };
}
