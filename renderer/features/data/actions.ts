import type { ArgsOf } from '../../../shared/api/calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import type { BackupCopies, CopiesLeft, WrittenExport } from '../../../shared/transfer.ts';
import { call } from '../../api.ts';
import { locale, titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { record } from '../../stores/undo.ts';

function sayWhere(written: WrittenExport | null): void {
  if (!written) return;
  const { path, masked, pictures } = written;
  const parts = [
    t('data.written', { path }),
    pictures && t('data.picturesBeside'),
    masked && t('data.masked', { count: masked }),
  ];
  showToast({ text: parts.filter(Boolean).join(' · ') });
}

export function exportSession(session: SessionSummary, format: 'log' | 'markdown'): void {
  orReport(call('shell.pickAndExport', { sessionId: session.id, title: titleOf(session), format }).then(sayWhere));
}

export function exportOriginal({ id: sessionId }: SessionSummary): void {
  orReport(call('shell.pickAndExportOriginal', { sessionId }).then(sayWhere));
}

export function backUp(): Promise<void> {
  return call('shell.pickAndBackUp', {}).then(sayWhere);
}

export async function askToRestore(from: ArgsOf<'shell.planRestore'>['from']): Promise<void> {
  const plan = await call('shell.planRestore', { from });
  if (plan) openDialog({ kind: 'restore-backup', plan });
}

function aboutCopies({ inDailyBackupsUntil: until, inSavedBackups }: BackupCopies): string[] {
  const date = until && new Date(until).toLocaleDateString(locale, { dateStyle: 'long' });
  return [
    ...(date ? [t('data.inDailyBackups', { date })] : []),
    ...inSavedBackups.map((path) => t('data.inSavedBackup', { path })),
  ];
}

function sayNotErased({ notErasedFrom }: CopiesLeft): void {
  for (const path of notErasedFrom) showToast({ text: t('data.notErasedFrom', { path }), error: true });
}

/** A message, and the results of its calls, which are shown as part of it. */
export function askToErase(names: ArgsOf<'session.eraseMessage'>[]): void {
  const run = async (): Promise<void> => {
    for (const name of names) sayNotErased(await call('session.eraseMessage', name));
    record({ text: t('message.erased') });
  };
  const ask = (copies: BackupCopies): void =>
    openDialog({
      kind: 'confirm',
      title: t('message.eraseQuestion'),
      text: [
        t(names.length > 1 ? 'message.eraseWarningResults' : 'message.eraseWarning'),
        t('message.eraseLeaves'),
        ...aboutCopies(copies),
      ].join(' '),
      action: t('message.eraseAction'),
      run,
    });
  orReport(call('backup.copiesOf', { sessionIds: names.slice(0, 1).map(({ sessionId }) => sessionId) }).then(ask));
}

export function askToDelete(sessions: SessionSummary[]): void {
  const [first] = sessions;
  if (!first) return;
  const sessionIds = sessions.map(({ id }) => id);
  const run = async (): Promise<void> => {
    sayNotErased(await call('workspace.delete', { sessionIds }));
    record({ text: t('data.deleteAction') });
  };
  const ask = (copies: BackupCopies): void =>
    openDialog({
      kind: 'confirm',
      title: t('data.deleteQuestion', { count: sessions.length, title: titleOf(first) }),
      text: [
        t(sessions.some(({ source }) => source) ? 'data.deleteWarningAgent' : 'data.deleteWarning'),
        ...aboutCopies(copies),
      ].join(' '),
      action: t('data.deleteAction'),
      run,
    });
  orReport(call('backup.copiesOf', { sessionIds }).then(ask));
}
