import { t } from 'i18next';
import { Archive, Bell, Ellipsis, Pencil } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ArchivedBar } from '../archive/ArchivedBar.tsx';
import { archiveSession } from '../archive/actions.ts';
import { useStoppedReminders } from '../archive/use-stopped-reminders.ts';
import { Composer } from '../composer/Composer.tsx';
import { askToDelete, exportSession } from '../data/actions.ts';
import { ReminderPanel } from '../reminders/ReminderPanel.tsx';
import { Transcript } from '../transcript/Transcript.tsx';

/** A session stays unread while nobody is looking at the window, or at the end of the conversation. */
function useMarkReadWhenSeen({ id, unread }: SessionSummary): void {
  const atEnd = useTranscript((state) => state.atEnd);
  useEffect(() => {
    if (!unread || !atEnd) return;
    const markRead = (): void => orReport(call('session.markRead', { sessionId: id }));
    if (document.hasFocus()) markRead();
    window.addEventListener('focus', markRead);
    return () => window.removeEventListener('focus', markRead);
  }, [id, unread, atEnd]);
}

export function SessionPane({ session }: { session: SessionSummary }): ReactNode {
  const [panelOpen, setPanelOpen] = useState(false);
  const stopped = useStoppedReminders(session);
  useMarkReadWhenSeen(session);
  return (
    <div className="session-pane" data-panel-open={panelOpen || undefined}>
      <header className="row page-bar">
        <div className="grow">
          <h1 className="one-line">{displayTitle(session)}</h1>
          {session.cwd && <p className="muted small one-line">{session.cwd}</p>}
        </div>
        {!session.archived && (
          <>
            <IconButton
              icon={Pencil}
              label={t('sessions.rename')}
              onPress={() => openDialog({ kind: 'session-title', renaming: session })}
            />
            <Button look="quiet" icon={Archive} onPress={() => archiveSession(session.id)}>
              {t('archive.action')}
            </Button>
          </>
        )}
        <ActionMenu
          actions={[
            { label: t('data.exportMarkdown'), run: () => exportSession(session, 'markdown') },
            { label: t('data.exportLog'), run: () => exportSession(session, 'log') },
            ...(session.archived ? [{ label: t('data.delete'), run: () => askToDelete([session]) }] : []),
          ]}
        >
          <IconButton icon={Ellipsis} label={t('sessions.more')} />
        </ActionMenu>
        <span className="panel-toggle">
          <IconButton
            icon={Bell}
            label={t('reminders.heading')}
            aria-expanded={panelOpen}
            onPress={() => setPanelOpen(!panelOpen)}
          />
        </span>
      </header>
      <Transcript session={session} />
      <div className="session-foot">
        {session.archived ? (
          <ArchivedBar sessionId={session.id} stoppedCount={stopped.length} />
        ) : (
          <Composer sessionId={session.id} />
        )}
      </div>
      <ReminderPanel session={session} stopped={stopped} />
    </div>
  );
}
