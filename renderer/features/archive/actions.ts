import { t } from 'i18next';
import { hasCode } from '../../../shared/errors.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import type { ActivityItem, ArchiveRefusal, SessionActivity, StopFailure } from '../../../shared/workspace.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { type ArchiveQuestion, closeDialog, openDialog } from '../../stores/dialogs.ts';
import { findSession, selectSession, useSessions } from '../../stores/sessions.ts';
import { orReport, showToast, type Toast } from '../../stores/toasts.ts';

function itemsIn(sessions: SessionActivity[], kind?: string): ActivityItem[] {
  return sessions
    .flatMap(({ activity }) => activity)
    .flatMap((family) => (!kind || family.kind === kind ? family.items : []));
}

/** “Flat”, or 12 sessions. */
export function nameSessions(ids: string[]): string {
  const session = ids.length === 1 && findSession(ids[0] ?? null);
  return session ? t('archive.one', { title: titleOf(session) }) : t('archive.many', { count: ids.length });
}

/** Tries at once. Only the core's refusal opens the dialog, so the list is always the stored truth. */
export function archiveSessions(sessionIds: string[]): void {
  if (sessionIds.length > 0) orReport(attempt(sessionIds));
}

export function confirmArchive(question: ArchiveQuestion): Promise<void> {
  return attempt(question.sessionIds, question);
}

async function attempt(sessionIds: string[], asked?: ArchiveQuestion): Promise<void> {
  const shown = asked && itemsIn(asked.sessions).map(({ id }) => id);
  const before = asked?.done ?? { archivedIds: [], stoppedCount: 0 };
  const after = ({ archived, stopped }: Omit<StopFailure, 'sessions'>): ArchiveQuestion['done'] => ({
    archivedIds: [...before.archivedIds, ...archived.map(({ id }) => id)],
    stoppedCount: before.stoppedCount + itemsIn(stopped, 'schedule').length,
  });
  try {
    const done = after(await call('workspace.archive', { sessionIds, stop: shown }));
    if (asked) closeDialog();
    announceArchived(done, done.archivedIds);
  } catch (error) {
    if (hasCode(error, 'workspace/session-active')) {
      const { sessions } = error.details as ArchiveRefusal;
      const newIds = shown ? itemsIn(sessions).flatMap(({ id }) => (shown.includes(id) ? [] : id)) : [];
      openDialog({ kind: 'archive', sessionIds, sessions, newIds, failures: [], done: before });
    } else if (hasCode(error, 'workspace/stop-failed')) {
      const outcome = error.details as StopFailure;
      const done = after(outcome);
      const left = sessionIds.filter((id) => !done.archivedIds.includes(id));
      useSessions.setState({ chosenIds: new Set() });
      openDialog({
        kind: 'archive',
        sessionIds: left,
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

/** `undoneIds` also has those whose failed attempt stopped something. */
export function announceArchived({ archivedIds, stoppedCount }: ArchiveQuestion['done'], undoneIds: string[]): void {
  const { selectedId } = useSessions.getState();
  const wasOpen = selectedId !== null && archivedIds.includes(selectedId);
  useSessions.setState({ chosenIds: new Set(), ...(wasOpen && { selectedId: null }) });
  const what = nameSessions(archivedIds);
  showToast({
    topic: archivedIds[0],
    text: stoppedCount > 0 ? t('archive.doneStopping', { what, count: stoppedCount }) : t('archive.done', { what }),
    action: {
      label: t('common.undo'),
      undoes: true,
      run: () => orReport(restore(undoneIds, true, wasOpen ? selectedId : null)),
    },
  });
}

/** Asks first if there are stopped reminders to offer back. */
export function offerRestore(sessionIds: string[]): void {
  const offer = async (): Promise<void> => {
    const lists = await Promise.all(sessionIds.map((sessionId) => call('reminder.listStopped', { sessionId })));
    const stopped = [...new Map(lists.flat().map((reminder) => [reminder.id, reminder])).values()];
    if (stopped.length > 0) openDialog({ kind: 'restore', sessionIds, stopped });
    else await restore(sessionIds, false, null);
  };
  if (sessionIds.length > 0) orReport(offer());
}

export function restoreSessions(sessionIds: string[], withReminders: boolean): void {
  orReport(restore(sessionIds, withReminders, null));
}

async function restore(sessionIds: string[], withStopped: boolean, reopenId: string | null): Promise<void> {
  const { broughtBack } = await call('workspace.restore', { sessionIds, withStopped });
  const openId = reopenId ?? useSessions.getState().selectedId;
  useSessions.setState({ chosenIds: new Set() });
  if (openId !== null && sessionIds.includes(openId)) selectSession(openId);
  const what = nameSessions(sessionIds);
  const needsTime = (item: ActivityItem): boolean =>
    (item as ScheduleItem).rule !== null && (item as ScheduleItem).nextAt === null;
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
}
