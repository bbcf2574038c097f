import { Archive, BellPlus, Ellipsis, PanelRight, TableOfContents } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ArchivedBar } from '../archive/ArchivedBar.tsx';
import { archiveSessions, offerRestore } from '../archive/actions.ts';
import { useStoppedReminders } from '../archive/use-stopped-reminders.ts';
import { Composer } from '../composer/Composer.tsx';
import { FindBar } from '../find/FindBar.tsx';
import { ReminderPanel, useRowsOf } from '../reminders/ReminderPanel.tsx';
import { EarlierTextsButton, SourceGone, useWayBack, WayBackButton } from '../sources/WayBack.tsx';
import { Transcript } from '../transcript/Transcript.tsx';
import { sessionActions } from './actions.ts';

const LONG_FROM_ITEMS = 12;

/** A session stays unread while nobody is looking at the window, or at the end of the conversation. */
function useMarkReadWhenSeen(session: SessionSummary): void {
  const atEnd = useTranscript((state) => state.atEnd);
  // On each change of the session, since it can be read and unread again between two drawings.
  useEffect(() => {
    const { id, unread } = session;
    if (!unread || !atEnd) return;
    const markRead = (): void => orReport(call('session.markRead', { sessionId: id }));
    if (document.hasFocus()) markRead();
    window.addEventListener('focus', markRead);
    return () => window.removeEventListener('focus', markRead);
  }, [session, atEnd]);
}

export function SessionPane({ session }: { session: SessionSummary }): ReactNode {
  const [panelOpen, setPanelOpen] = useState(false);
  const stopped = useStoppedReminders(session);
  const rows = useRowsOf(session.id);
  const hasPanel = rows.length + stopped.latest.length + stopped.earlier.length > 0;
  const bringBack = useCallback(() => offerRestore([session.id]), [session.id]);
  const way = useWayBack(session);
  const isLong = useTranscript(({ from, hasLater, items }) => from > 0 || hasLater || items.length > LONG_FROM_ITEMS);
  const origin = [session.source && SOURCE_NAMES[session.source.kind], session.project].filter(Boolean).join(' · ');
  useMarkReadWhenSeen(session);
  return (
    <div className="session-pane" data-panel-open={panelOpen || undefined}>
      <header className="row page-bar">
        <div className="grow">
          <h1 className="one-line">{titleOf(session)}</h1>
          {origin && <p className="muted small one-line">{origin}</p>}
        </div>
        {isLong && (
          <IconButton
            icon={TableOfContents}
            label={t('find.outline')}
            onPress={() => openDialog({ kind: 'outline', sessionId: session.id })}
          />
        )}
        <EarlierTextsButton session={session} way={way} />
        <WayBackButton session={session} way={way} />
        {!session.archived && (
          <IconButton
            icon={BellPlus}
            label={t('reminders.add')}
            onPress={() => openDialog({ kind: 'reminder', sessionId: session.id })}
          />
        )}
        {!session.archived && (
          <Button look="quiet" icon={Archive} onPress={() => archiveSessions([session.id])}>
            {t('archive.action')}
          </Button>
        )}
        <ActionMenu actions={sessionActions([session]).filter(({ id }) => id !== 'archive')}>
          <IconButton icon={Ellipsis} label={t('sessions.more')} />
        </ActionMenu>
        {hasPanel && (
          <span className="panel-toggle">
            <IconButton
              icon={PanelRight}
              label={t('reminders.heading')}
              aria-expanded={panelOpen}
              onPress={() => setPanelOpen(!panelOpen)}
            />
          </span>
        )}
      </header>
      <FindBar sessionId={session.id} />
      <Transcript session={session} />
      <div className="session-foot">
        <SourceGone session={session} way={way} />
        {session.archived ? (
          <ArchivedBar sessionId={session.id} stoppedCount={stopped.latest.length} />
        ) : (
          <Composer sessionId={session.id} />
        )}
      </div>
      {hasPanel && <ReminderPanel session={session} rows={rows} stopped={stopped} onBringBack={bringBack} />}
    </div>
  );
}
