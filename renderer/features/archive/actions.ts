import { t } from 'i18next';
import { hasCode } from '../../../shared/errors.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import type {
  ActivityFamily,
  ActivityItem,
  ArchiveRefusal,
  SessionActivity,
  StopFailure,
} from '../../../shared/workspace.ts';
import { call } from '../../api.ts';
import { type ArchiveQuestion, closeDialog, openDialog } from '../../stores/dialogs.ts';
import { selectedSession, selectSession } from '../../stores/sessions.ts';
import { orReport, showToast, type Toast } from '../../stores/toasts.ts';

function familiesIn(sessions: SessionActivity[]): ActivityFamily[] {
  return sessions.flatMap(({ activity }) => activity);
}

function idsIn(families: ActivityFamily[]): string[] {
  return families.flatMap(({ items }) => items.map(({ id }) => id));
}

function remindersIn(sessions: SessionActivity[]): ActivityItem[] {
  return familiesIn(sessions).flatMap(({ kind, items }) => (kind === 'schedule' ? items : []));
}

/** Tries at once. Only the core's refusal opens the dialog, so the list is always the stored truth. */
export function archiveSession(sessionId: string): void {
  orReport(attempt(sessionId));
}

export function confirmArchive(question: ArchiveQuestion): Promise<void> {
  return attempt(question.sessionId, question);
}

async function attempt(sessionId: string, asked?: ArchiveQuestion): Promise<void> {
  const shown = asked && idsIn(asked.activity);
  const stoppedCount = asked?.stoppedCount ?? 0;
  const question = { kind: 'archive', sessionId, newIds: [] as string[], failure: null, stoppedCount } as const;
  try {
    const { archived, stopped } = await call('workspace.archive', { sessionIds: [sessionId], stop: shown });
    if (asked) closeDialog();
    announceArchived(archived[0] as SessionSummary, stoppedCount + remindersIn(stopped).length);
  } catch (error) {
    if (hasCode(error, 'workspace/session-active')) {
      const activity = familiesIn((error.details as ArchiveRefusal).sessions);
      openDialog({ ...question, activity, newIds: shown ? idsIn(activity).filter((id) => !shown.includes(id)) : [] });
    } else if (asked && hasCode(error, 'workspace/stop-failed')) {
      const { sessions, stopped } = error.details as StopFailure;
      openDialog({
        ...question,
        activity: familiesIn(sessions),
        failure: sessions[0]?.message ?? error.message,
        stoppedCount: stoppedCount + idsIn(familiesIn(stopped)).length,
      });
    } else {
      throw error;
    }
  }
}

function announceArchived(session: SessionSummary, count: number): void {
  const wasOpen = selectedSession()?.id === session.id;
  if (wasOpen) selectSession(null);
  const title = displayTitle(session);
  showToast({
    topic: session.id,
    text: count > 0 ? t('archive.doneStopping', { title, count }) : t('archive.done', { title }),
    action: { label: t('common.undo'), run: () => orReport(restore(session.id, true, wasOpen)) },
  });
}

export function restoreSession(sessionId: string, withReminders: boolean): void {
  orReport(restore(sessionId, withReminders, false));
}

async function restore(sessionId: string, withStopped: boolean, reopen: boolean): Promise<void> {
  const { restored, broughtBack } = await call('workspace.restore', { sessionIds: [sessionId], withStopped });
  if (reopen || selectedSession()?.id === sessionId) selectSession(sessionId);
  const title = displayTitle(restored[0] as SessionSummary);
  const back = remindersIn(broughtBack) as ScheduleItem[];
  const overdue = back.filter(({ nextAt, rule }) => rule && nextAt === null).length;
  const left = withStopped ? 0 : (await call('reminder.listStopped', { sessionId })).length;

  let toast: Pick<Toast, 'text' | 'action'> = { text: t('archive.restored', { title }) };
  if (overdue > 0) {
    const action = { label: t('reminders.reschedule'), run: () => selectSession(sessionId) };
    toast = { text: t('archive.restoredOverdue', { title, count: overdue }), action };
  } else if (back.length > 0) {
    toast = { text: t('archive.restoredWith', { title, count: back.length }) };
  } else if (left > 0) {
    const action = { label: t('reminders.bringBack'), run: () => restoreSession(sessionId, true) };
    toast = { text: t('archive.restoredWithout', { title, count: left }), action };
  }
  showToast({ ...toast, topic: sessionId });
}
