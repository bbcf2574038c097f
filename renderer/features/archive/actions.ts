import { hasCode } from '../../../shared/errors.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { archivedAncestor, withDelegators } from '../../../shared/session/delegation.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import type { ActivityItem, ArchiveRefusal, SessionActivity, StopFailure } from '../../../shared/workspace.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { type ArchiveQuestion, closeDialog, openDialog } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { type TimedView, useReminders } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { dismissTopic, orReport, showToast, type Toast } from '../../stores/toasts.ts';
import { ANNOUNCED, announce, inTurn, record } from '../../stores/undo.ts';

const MOST_NAMED = 3;

export function itemsIn(sessions: SessionActivity[], kind?: string): ActivityItem[] {
  return sessions
    .flatMap(({ activity }) => activity)
    .flatMap((family) => (!kind || family.kind === kind ? family.items : []));
}

/** “Flat”, or 12 sessions. */
export function nameSessions(ids: string[]): string {
  const session = ids.length === 1 && findSession(ids[0] ?? null);
  return session ? t('archive.one', { title: titleOf(session) }) : t('archive.many', { count: ids.length });
}

/** Whether archiving `sessionIds` takes this session along, or is about it. */
function goesWith(sessionIds: string[]): (id: string) => boolean {
  const chosen = new Set(sessionIds);
  return (id) => withDelegators(id, findSession).some((session) => chosen.has(session.id));
}

/** What has rung there and is not done. It does not refuse an archive, but must not vanish without a word. */
export function unfinishedIn(sessionIds: string[], rows: readonly TimedView[]): TimedView[] {
  const goes = goesWith(sessionIds);
  return rows.filter(
    ({ state, reminder }) => state === 'due' && reminder.status !== 'active' && goes(reminder.sessionId),
  );
}

/** With those that they delegated, so that the words agree with the count of archived sessions. */
function nameArchived(sessionIds: string[]): string {
  const chosen = new Set(sessionIds);
  const isTakenAlong = ({ id, delegated }: SessionSummary): boolean =>
    delegated && !chosen.has(id) && chosen.has(archivedAncestor(id, findSession)?.id ?? '');
  const count = [...useSessions.getState().byId.values()].filter(isTakenAlong).length;
  const what = nameSessions(sessionIds);
  return count > 0 ? t('archive.withDelegated', { what, count }) : what;
}

/** Tries at once. Only the core's refusal opens the dialog, so the list is always the stored truth. */
export function archiveSessions(sessionIds: string[]): void {
  const openIds = sessionIds.filter((id) => !findSession(id)?.archived);
  if (openIds.length > 0) orReport(inTurn(attempt(openIds)));
}

/** The user agrees to `shown`, the items that were on screen, and to nothing else. */
export function confirmArchive(question: ArchiveQuestion, shown: string[], removesFromServer: boolean): Promise<void> {
  return attempt(question.sessionIds, question, shown, removesFromServer);
}

async function attempt(
  sessionIds: string[],
  asked?: ArchiveQuestion,
  shown?: string[],
  removesFromServer = false,
): Promise<void> {
  const before = asked?.done ?? { archivedIds: [], stoppedCount: 0, stoppedInIds: [] };
  const after = ({ archived, stopped }: Pick<StopFailure, 'archived' | 'stopped'>): ArchiveQuestion['done'] => ({
    archivedIds: [...before.archivedIds, ...archived.map(({ id }) => id)],
    stoppedCount: before.stoppedCount + itemsIn(stopped, 'schedule').length,
    stoppedInIds: [...before.stoppedInIds, ...stopped.map(({ sessionId }) => sessionId)],
  });
  const without = ({ archivedIds }: ArchiveQuestion['done']): string[] => [
    ...new Set(sessionIds).difference(new Set(archivedIds)),
  ];

  try {
    const result = await call('workspace.archive', { sessionIds, stop: shown });
    if (asked) closeDialog();
    announceArchived(after(result), result.stillRunning, removesFromServer);
  } catch (error) {
    if (hasCode(error, 'workspace/session-active')) {
      const { sessions, archived = [], stopped = [] } = error.details as ArchiveRefusal;
      const done = after({ archived, stopped });
      const newIds = shown ? itemsIn(sessions).flatMap(({ id }) => (shown.includes(id) ? [] : id)) : [];
      openDialog({ kind: 'archive', sessionIds: without(done), sessions, newIds, failures: [], done });
    } else if (hasCode(error, 'workspace/stop-failed')) {
      const outcome = error.details as StopFailure;
      const done = after(outcome);

      useSessions.setState({ chosenIds: new Set() });
      openDialog({
        kind: 'archive',
        sessionIds: without(done),
        sessions: outcome.sessions,
        newIds: [],
        failures: outcome.sessions,
        done,
      });
    } else {
      throw error;
    }
  }
}

/** Those that were archived, and those that stayed open although something in them was stopped. */
export function touchedBy({ archivedIds, stoppedInIds }: ArchiveQuestion['done']): string[] {
  return [...new Set([...archivedIds, ...stoppedInIds.filter((id) => !findSession(id)?.archived)])];
}

/** The marks of the archives that undo and redo have made, which stand for the archive before them. */
const marksMadeAgain = new Set<string | null | undefined>();

/** `stillRunning` is what the user has agreed will go on. */
export function announceArchived(
  done: ArchiveQuestion['done'],
  stillRunning: SessionActivity[] = [],
  removesFromServer = false,
): void {
  const goesOn = itemsIn(stillRunning).map(({ id }) => id);
  const syncedIds = stillRunning.flatMap((one) => (itemsIn([one], 'sync').length > 0 ? one.sessionId : []));
  const removedIds = removesFromServer ? syncedIds : [];
  const removeFromServer = (): void => {
    for (const sessionId of removedIds) orReport(call('sync.remove', { sessionId, fromServer: true }));
  };
  removeFromServer();
  const { archivedIds, stoppedCount } = done;
  const marks = new Map(touchedBy(done).map((id) => [id, findSession(id)?.archivedAt]));
  // One that has been restored since is the user's later word, and is left alone.
  const undoneIds = (): string[] =>
    [...marks].flatMap(([id, mark]) => {
      const now = findSession(id)?.archivedAt;
      return now === mark || marksMadeAgain.has(now) ? id : [];
    });
  const { selectedId } = useSessions.getState();
  const wasOpen = selectedId !== null && archivedIds.includes(selectedId);
  useSessions.setState({ chosenIds: new Set(), ...(wasOpen && { selectedId: null }) });
  const what = nameArchived(archivedIds);
  const said =
    stoppedCount > 0 ? t('archive.doneStopping', { what, count: stoppedCount }) : t('archive.done', { what });
  const text = goesOn.length > itemsIn(stillRunning, 'sync').length ? t('needs.archivedGoingOn', { text: said }) : said;
  const unfinished = unfinishedIn(archivedIds, useReminders.getState().ordered);
  const named = unfinished.slice(0, MOST_NAMED).map(({ reminder: { title } }) => t('archive.one', { title }));
  const names = [...named, ...(unfinished.length > MOST_NAMED ? ['…'] : [])].join(t('common.comma'));
  let broughtBack: string[] = [];
  const undo = async (): Promise<unknown> => {
    // If it is back already, as when its agent has gone on, its reminders may still be stopped.
    if (undoneIds().length === 0) offerRestore([...marks.keys()].filter((id) => !findSession(id)?.archived));
    else broughtBack = await restore(undoneIds(), true, wasOpen ? selectedId : null);
    for (const session of removedIds.flatMap((id) => findSession(id) ?? []))
      orReport(call('sync.add', { name: titleOf(session), sessionId: session.id }));
    return ANNOUNCED;
  };
  const redo = (): Promise<void> => archiveAgain([...marks.keys()], [...broughtBack, ...goesOn]).then(removeFromServer);
  // An earlier act there cannot be undone while it is archived.
  dismissTopic('undo');
  announce(
    {
      text: unfinished.length > 0 ? t('archive.withUnfinished', { text, names, count: unfinished.length }) : text,
      undo,
      redo,
      isCurrent: () => undoneIds().length > 0,
    },
    archivedIds[0] ?? 'undo',
  );
}

/** It stops only what has just been brought back. Anything else that is armed by now refuses it, as ever. */
async function archiveAgain(sessionIds: string[], broughtBack: string[]): Promise<void> {
  const { archived } = await call('workspace.archive', { sessionIds, stop: broughtBack });
  if (sessionIds.includes(useSessions.getState().selectedId ?? '')) useSessions.setState({ selectedId: null });
  for (const { archivedAt } of archived) marksMadeAgain.add(archivedAt);
}

/** Asks first if there are stopped reminders to offer back. */
export function offerRestore(wantedIds: string[]): void {
  const wanted = wantedIds.flatMap((id) => findSession(id) ?? []);
  const marked = wanted.flatMap((session) =>
    session.archived ? withDelegators(session.id, findSession).filter(({ archivedAt }) => archivedAt) : session,
  );
  const sessionIds = [...new Set(marked.map(({ id }) => id))];
  const offer = async (): Promise<void> => {
    const lists = await Promise.all(sessionIds.map((sessionId) => call('reminder.listStopped', { sessionId })));
    const stopped = [...new Map(lists.flat().map((reminder) => [reminder.id, reminder])).values()];
    if (stopped.length > 0) openDialog({ kind: 'restore', sessionIds, stopped });
    else restoreSessions(sessionIds, false);
  };
  if (sessionIds.length > 0) orReport(offer());
}

export function restoreSessions(sessionIds: string[], withReminders: boolean): void {
  const wereArchived = sessionIds.filter((id) => findSession(id)?.archived);
  const recordIt = (broughtBack: string[]): void =>
    record({
      text: t('archive.restored', { what: nameSessions(sessionIds) }),
      undo: wereArchived.length > 0 ? () => archiveAgain(wereArchived, broughtBack) : undefined,
      redo: () => restore(sessionIds, withReminders, null).then(() => ANNOUNCED),
      isCurrent: () => sessionIds.every((id) => findSession(id)),
    });
  orReport(inTurn(restore(sessionIds, withReminders, null).then(recordIt)));
}

/** Gives the ids of what it brought back. */
async function restore(sessionIds: string[], withStopped: boolean, reopenId: string | null): Promise<string[]> {
  const { broughtBack } = await call('workspace.restore', { sessionIds, withStopped });
  const openId = reopenId ?? useSessions.getState().selectedId;
  useSessions.setState({ chosenIds: new Set() });
  if (openId !== null && sessionIds.includes(openId)) selectSession(openId);
  const what = nameSessions(sessionIds);
  const needsTime = (item: ActivityItem): boolean => (item as ScheduleItem).needsNewTime === true;
  const back = itemsIn(broughtBack, 'schedule');
  const overdue = broughtBack.find((session) => itemsIn([session], 'schedule').some(needsTime));

  let toast: Pick<Toast, 'text' | 'action'> = { text: t('archive.restored', { what }) };
  if (overdue) {
    const action = { label: t('reminders.reschedule'), run: () => selectSession(overdue.sessionId) };
    toast = { text: t('archive.restoredOverdue', { what, count: back.filter(needsTime).length }), action };
  } else if (back.length > 0) {
    toast = { text: t('archive.restoredWith', { what, count: back.length }) };
  }
  showToast({ ...toast, topic: sessionIds[0] });
  return back.map(({ id }) => id);
}
