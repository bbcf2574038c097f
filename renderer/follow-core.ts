import type { Notice } from '../shared/api/notices.ts';
import { prepareTranslator } from '../shared/locales/translator.ts';
import { t } from '../shared/locales/window/index.ts';
import type { Delivery } from '../shared/schedule/reminder.ts';
import type { SessionSummary } from '../shared/session/summary.ts';
import type { DeviceZone } from '../shared/settings.ts';
import { call } from './api.ts';
import { runCommand } from './features/commands/commands.ts';
import { useImporting } from './features/import/actions.ts';
import { hearOfSources } from './features/sources/actions.ts';
import { followLanguage, translate } from './i18n.ts';
import { askAgain, queries } from './queries.ts';
import { openDialog, useDialogs } from './stores/dialogs.ts';
import { loadDrafts } from './stores/drafts.ts';
import { loadFirstScreen, loadRestOfWorkspace } from './stores/loading.ts';
import { loadModels, useModels } from './stores/models.ts';
import { selectSession, showCard, showQuoted } from './stores/navigation.ts';
import { applyReminderChanges, useReminders } from './stores/reminders.ts';
import { applySessionChanges, forgetSessions, selectedSession, useSessions } from './stores/sessions.ts';
import { loadOtherDevices, loadSettings, loadShellStatus, useSettings } from './stores/settings.ts';
import { orReport, showToast } from './stores/toasts.ts';
import { catchUpTranscript, showReplySoFar } from './stores/transcript.ts';
import { dismissSpentOffers } from './stores/undo.ts';
import { applyWorkChange, loadWork } from './stores/work.ts';
import { onceDrawn } from './ui/once-drawn.ts';
import { momentInWords } from './ui/time-words.ts';

function pointTo(sessionId: string, text: string, run: () => void = () => selectSession(sessionId)): void {
  if (sessionId === selectedSession()?.id) return;
  showToast({ topic: 'arrival', text, action: { label: t('common.open'), run } });
}

function announce({ sessionId, messageSeq, reminderId, scheduledAt, title }: Delivery): void {
  if (useSessions.getState().page === 'today') return;
  pointTo(sessionId, t('reminders.arrived', { title }), () =>
    showCard(sessionId, messageSeq, { id: reminderId, scheduledAt }),
  );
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

/** New activity may mean a new note, that its agent's file is back, or that it was archived or restored. */
function askAgainAbout(open: SessionSummary | undefined): void {
  if (!open) return;
  for (const name of ['session.notes', 'session.wayBack', 'reminder.listStopped'])
    void askAgain(name, { sessionId: open.id });
}

/** A search that is under way goes on, or an import would keep it from ever ending. */
function searchAgain(): void {
  void queries.invalidateQueries({ queryKey: ['search.run'] }, { cancelRefetch: false });
}

function hear(notice: Notice): void {
  const countBefore = useReminders.getState().byId.size;
  switch (notice.type) {
    case 'sessions.changed':
      applySessionChanges(notice.sessions);
      askAgainAbout(notice.sessions.find(({ id }) => id === useSessions.getState().selectedId));
      searchAgain();
      break;
    case 'sessions.deleted':
      forgetSessions(notice.sessionIds);
      void askAgain('search.run');
      void askAgain('agenda.logbook');
      dismissSpentOffers();

      break;
    case 'import.progress':
      useImporting.setState({ progress: notice.progress });
      break;
    case 'sources.changed':
      hearOfSources(notice);
      void askAgain('source.list');
      break;
    case 'log.appended':
      catchUpTranscript(notice.sessionId, notice.rewrittenFrom);
      if (notice.rewrittenFrom !== undefined) void askAgain('session.wayBack', { sessionId: notice.sessionId });
      break;
    case 'reminders.changed':
      applyReminderChanges(notice);
      for (const name of ['agenda.logbook', 'reminder.history']) void askAgain(name);
      if (notice.removed.length > 0 || useReminders.getState().byId.size !== countBefore)
        void askAgain('reminder.listStopped');
      searchAgain();
      break;
    case 'reminder.delivered':
      announce(notice.delivery);
      break;
    case 'needs.changed':
      void askAgain('needs.list');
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
    case 'sync.changed':
      useSettings.setState({ sync: notice.status });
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
  // The agent may have deleted its copy meanwhile.
  window.addEventListener('focus', () => void askAgain('session.wayBack'));
  window.addEventListener(
    'focus',
    () => useSettings.getState().sync.lists.length > 0 && orReport(call('sync.now', {})),
  );
  const firstScreen = loadFirstScreen(() => !wasSent);
  orReport(loadSettings().then(takeZone));
  orReport(loadModels().then(loadWork));
  orReport(loadDrafts());
  const drawn = firstScreen.then(onceDrawn);
  orReport(
    drawn.then(() =>
      Promise.all([loadRestOfWorkspace().then(workspaceLoaded.resolve), loadShellStatus(), loadOtherDevices()]),
    ),
  );
  prepareTranslator();
  await firstScreen.catch(() => {});
}
