import { stateInWords } from '../../../shared/session/activity.ts';
import { ActivityBar } from '../activity/ActivityBar.tsx';
import { WaitOffer } from '../activity/WaitOffer.tsx';
import './conversation.css';
import { Archive, ArrowLeft, BellPlus, Ellipsis, TableOfContents } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { say, titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { useTranscript } from '../../stores/transcript.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ArchivedBar } from '../archive/ArchivedBar.tsx';
import { archiveSessions } from '../archive/actions.ts';
import { Composer } from '../composer/Composer.tsx';
import { FindBar } from '../find/FindBar.tsx';
import { SessionReminders } from '../lists/SessionReminders.tsx';
import { useSessionRows } from '../lists/use-session-rows.tsx';
import { sessionActions } from '../sessions/actions.ts';
import { useMarkRead } from '../sessions/use-mark-read.ts';
import { EarlierTextsButton, SourceGone, useWayBack, WayBackButton } from '../sources/WayBack.tsx';
import { Transcript } from '../transcript/Transcript.tsx';
import { newReminder } from '../typing/new-reminder.ts';

const LONG_FROM_ITEMS = 12;

/** A session as a conversation. For a list, these are its notes and history. */
export function SessionPane({ session }: { session: SessionSummary }): ReactNode {
  const rows = useSessionRows(session);
  const isList = session.layout === 'list';
  const way = useWayBack(session);
  const isLong = useTranscript(({ from, hasLater, items }) => from > 0 || hasLater || items.length > LONG_FROM_ITEMS);
  const { source, activity, project, branch } = session;
  const agent =
    activity?.state === 'working' ? say(stateInWords(activity, source?.kind)) : source && SOURCE_NAMES[source.kind];
  const origin = [agent, project, branch].filter(Boolean).join(' · ');
  useMarkRead(
    session,
    useTranscript((state) => state.atEnd),
  );
  return (
    <div className="session-pane">
      <header className="row page-bar">
        {isList && (
          <Button
            look="quiet"
            icon={ArrowLeft}
            onPress={() => useSessions.setState({ showsHistory: false, revealing: null })}
          >
            {t('lists.back')}
          </Button>
        )}
        <div className="grow">
          <h1 className="one-line" tabIndex={-1}>
            {titleOf(session)}
          </h1>
          {origin && <p className="muted small one-line">{origin}</p>}
        </div>
        {session.activity?.state === 'working' && <WaitOffer session={session} />}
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
          <IconButton icon={BellPlus} label={t('reminders.add')} onPress={() => newReminder(session.id)} />
        )}
        {!session.archived && (
          <Button look="quiet" icon={Archive} onPress={() => archiveSessions([session.id])}>
            {t('archive.action')}
          </Button>
        )}
        <ActionMenu actions={sessionActions([session]).filter(({ id }) => id !== 'archive')}>
          <IconButton icon={Ellipsis} label={t('sessions.more')} />
        </ActionMenu>
      </header>
      <ActivityBar session={session} />
      {!isList && <SessionReminders session={session} rows={rows} />}
      <FindBar sessionId={session.id} />
      <Transcript session={session} />
      <div className="session-foot">
        <SourceGone session={session} way={way} />
        {session.archived ? (
          <ArchivedBar sessionId={session.id} stoppedCount={rows.stoppedCount} />
        ) : (
          <Composer sessionId={session.id} />
        )}
      </div>
    </div>
  );
}
