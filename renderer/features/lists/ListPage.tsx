import { DeletedElsewhere, SyncMark, SyncTrouble } from '../sync/SyncMark.tsx';
import './lists.css';
import { Ellipsis, Inbox, List } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { titleOf } from '../../i18n.ts';
import { findInbox, findSession, useSessions } from '../../stores/sessions.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Page } from '../../ui/Page.tsx';
import { ArchivedBar } from '../archive/ArchivedBar.tsx';
import { archiveSessions } from '../archive/actions.ts';
import { ADD_LINE, hint, type ListItem } from '../reminder-list/list-items.tsx';
import { BY_LIST } from '../reminder-list/ordering.ts';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { sessionActions } from '../sessions/actions.ts';
import { useMarkRead } from '../sessions/use-mark-read.ts';
import { AddLine } from '../typing/AddLine.tsx';
import { ListNotes } from './ListNotes.tsx';
import { useSessionRows } from './use-session-rows.tsx';

/** With no session, it is the Inbox before anything has gone into that. */
export function ListPage({ session }: { session?: SessionSummary | undefined }): ReactNode {
  const { open, finished, doneCount, stopped, stoppedCount, fold } = useSessionRows(session);
  const complete = useSessions((state) => state.complete);
  const isInbox = !session || (session.isInbox === true && !session.archived);
  const title = session ? titleOf(session) : t('lists.inbox');
  useMarkRead(session, true);
  const madeId = useSessions(({ byId }) => (session ? undefined : findInbox(byId)?.id));
  useEffect(() => {
    if (madeId) useSessions.setState({ page: null, selectedId: madeId });
  }, [madeId]);

  const line = (
    <AddLine
      sessionId={isInbox ? undefined : session?.id}
      placeholder={open.length === 0 ? t('form.addExample') : undefined}
      showsHere={({ sessionId }) => (session ? sessionId === session.id : findSession(sessionId)?.isInbox === true)}
    />
  );
  const isAllDone = session && !isInbox && !session.archived && open.length === 0 && doneCount > 0;
  const footer = session && (
    <div className="row wrap list-footer">
      {fold}
      <Button look="link" onPress={() => useSessions.setState({ showsHistory: true })}>
        {t('lists.history')}
      </Button>
      {isAllDone && (
        <Button look="chip" onPress={() => archiveSessions([session.id])}>
          {t('lists.archiveFinished')}
        </Button>
      )}
      <DeletedElsewhere sessionId={session.id} />
    </div>
  );
  const items: ListItem[] = [
    ...open,
    ...(session?.archived ? [] : [{ key: ADD_LINE, content: line }]),
    ...stopped,
    ...(footer ? [{ key: 'footer', content: footer }] : []),
    ...finished,
    ...(complete && isInbox && open.length + finished.length === 0
      ? [hint(t('lists.inboxEmpty'), t('lists.inboxHint'))]
      : []),
  ];
  const total = open.length + doneCount;
  return (
    <Page
      icon={isInbox ? Inbox : List}
      title={title}
      aside={complete && !isInbox && !session?.archived && total > 0 && t('lists.progress', { done: doneCount, total })}
      tools={
        session && (
          <>
            <SyncMark sessionId={session.id} />
            <ActionMenu actions={() => sessionActions([session])}>
              <IconButton icon={Ellipsis} label={t('lists.more')} />
            </ActionMenu>
          </>
        )
      }
    >
      {session && <SyncTrouble sessionId={session.id} />}
      {session && (!isInbox || session.preview !== '') && <ListNotes session={session} />}
      <ReminderList label={title} items={items} ordering={BY_LIST} hidesLists startsIn="line" />
      {session?.archived && (
        <div className="page-column list-archived">
          <ArchivedBar sessionId={session.id} stoppedCount={stoppedCount} />
        </div>
      )}
    </Page>
  );
}
