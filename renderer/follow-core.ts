import type { Notice } from '../shared/api/notices.ts';
import { t } from '../shared/locales/window/index.ts';
import type { Delivery } from '../shared/schedule/reminder.ts';
import type { DeviceZone } from '../shared/settings.ts';
import { call } from './api.ts';
import { runCommand } from './features/commands/commands.ts';
import { useImporting } from './features/import/actions.ts';
import { hearOfSources } from './features/sources/actions.ts';
import { askWayBackAgain } from './features/sources/WayBack.tsx';
import { followLanguage, translate } from './i18n.ts';
import { openDialog, useDialogs } from './stores/dialogs.ts';
import { loadDrafts } from './stores/drafts.ts';
import { loadFirstScreen, loadRestOfWorkspace } from './stores/loading.ts';
import { loadModels, useModels } from './stores/models.ts';
import { selectSession, showCard, showQuoted } from './stores/navigation.ts';
import { applyReminderChanges, useReminders } from './stores/reminders.ts';
import { applySessionChanges, forgetSessions, selectedSession, useSessions } from './stores/sessions.ts';
import { loadPhoneStatus, loadSettings, loadShellStatus, useSettings } from './stores/settings.ts';
import { orReport, showToast } from './stores/toasts.ts';
import { catchUpTranscript, showReplySoFar } from './stores/transcript.ts';
import { dismissSpentOffers } from './stores/undo.ts';
import { applyWorkChange, loadWork } from './stores/work.ts';
import { onceDrawn } from './ui/once-drawn.ts';
import { momentInWords } from './ui/time-words.ts';

function pointTo(sessionId: string, seq: number | null, text: string): void {
  if (sessionId === selectedSession()?.id) return;
  showToast({ topic: 'arrival', text, action: { label: t('common.open'), run: () => selectSession(sessionId, seq) } });
}

function announce({ sessionId, messageSeq, title }: Delivery): void {
  if (useSessions.getState().page !== 'today') pointTo(sessionId, messageSeq, t('reminders.arrived', { title }));
}

function sayRestored(madeAt: string | null, zone: string): void {
  const time = madeAt && momentInWords(Date.parse(madeAt), Date.now(), zone);
  const action = {
    label: t('about.open.dataFolder'),
    run: () => orReport(call('shell.openPlace', { place: 'dataFolder' })),
  };
  showToast({ text: time ? t('data.restored', { time }) : t('data.startedEmpty'), action });
}

const workspaceLoaded = Promise.withResolvers<void>();

async function offerReview(): Promise<void> {
  await workspaceLoaded.promise;
  const reminders = [...useReminders.getState().byId.values()];
  if (reminders.some((reminder) => reminder.heldByRestore)) openDialog({ kind: 'review' });
}

function takeZone(zone: DeviceZone): void {
  useSettings.setState({ zone });
  if (zone.source === 'guess' && !useDialogs.getState().dialog) openDialog({ kind: 'zone' });
}

function hear(notice: Notice): void {
  switch (notice.type) {
    case 'sessions.changed':
      applySessionChanges(notice.sessions);
      break;
    case 'sessions.deleted':
      forgetSessions(notice.sessionIds);
      dismissSpentOffers();

      break;
    case 'import.progress':
      useImporting.setState({ progress: notice.progress });
      break;
    case 'sources.changed':
      hearOfSources(notice);
      break;
    case 'log.appended':
      catchUpTranscript(notice.sessionId, notice.rewrittenFrom);
      if (notice.rewrittenFrom !== undefined && notice.sessionId === selectedSession()?.id) askWayBackAgain();
      break;
    case 'reminders.changed':
      applyReminderChanges(notice);
      break;
    case 'reminder.delivered':
      announce(notice.delivery);
      break;
    case 'work.changed':
      applyWorkChange(notice.work);
      break;
    case 'reply.grew':
      showReplySoFar(notice.reply);
      break;
    case 'approval.asked':
      if (useSessions.getState().page !== 'today')
        pointTo(
          notice.approval.sessionId,
          null,
          t(notice.approval.folder ? 'agents.approvalToast' : 'work.approvalToast', { ...notice.approval }),
        );
      break;
    case 'models.changed':
      useModels.setState({ connections: notice.connections });
      break;
    case 'tools.changed':
      useModels.setState({ toolServers: notice.servers });
      break;
    case 'agents.changed':
      useModels.setState({ agents: notice.agents });
      break;
    case 'phone.changed':
      useSettings.setState({ phone: notice.status });
      break;
    case 'zone.changed':
      takeZone(notice.zone);
      break;
    case 'settings.changed':
      useSettings.setState({ settings: notice.settings });
      followLanguage(notice.settings.language);
      break;
    case 'shell.status':
      useSettings.setState({ status: notice.status });
      break;
    case 'shell.reveal':
      if (!notice.quote || !showQuoted(notice.quote)) showCard(notice.sessionId, notice.messageSeq, notice.card);
      break;
    case 'problem':
      showToast({ text: translate(notice.failure.message, notice.failure), error: true });
      break;
    case 'shell.restored':
      orReport(loadSettings().then(({ name }) => sayRestored(notice.madeAt, name)));
      orReport(offerReview());
      break;
    case 'shell.waiting':
      useSessions.setState({ waitingFor: notice.holder });
      break;
    case 'shell.command':
      runCommand(notice.command);
      break;
  }
}

/** Fills the caches, and keeps them in step with the core from then on. Resolves when there is something to draw. */
export async function followCore(): Promise<void> {
  // A window that was opened for a notification or a command goes where that says.
  let wasSent = false;
  window.dogear.subscribe((notice) => {
    wasSent ||= notice.type === 'shell.reveal' || notice.type === 'shell.command';
    hear(notice);
  });
  orReport(loadSettings().then(takeZone));
  orReport(loadModels().then(loadWork));
  orReport(loadDrafts());
  const firstScreen = loadFirstScreen(() => !wasSent);
  const drawn = firstScreen.then(onceDrawn);
  orReport(
    drawn.then(() =>
      Promise.all([loadRestOfWorkspace().then(workspaceLoaded.resolve), loadShellStatus(), loadPhoneStatus()]),
    ),
  );
  await firstScreen.catch(() => {});
}
