import { t } from '../../../shared/locales/window/index.ts';
import type { Layout, SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { snoozeOfSession } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { inTurn, record } from '../../stores/undo.ts';
import type { MenuAction } from '../../ui/ActionMenu.tsx';
import { archiveSessions, nameSessions, offerRestore } from '../archive/actions.ts';
import { askToDelete, exportOriginal, exportSession } from '../data/actions.ts';
import { act as actOnReminders } from '../reminders/actions.ts';
import { newReminder } from '../typing/new-reminder.ts';
import { copyForAgent } from './copy-for-agent.ts';

export type SessionAction = MenuAction & {
  id:
    | 'newReminder'
    | 'rename'
    | 'layout'
    | 'pin'
    | 'project'
    | 'snooze'
    | 'wake'
    | 'copyForAgent'
    | 'exportMarkdown'
    | 'exportLog'
    | 'exportOriginal'
    | 'archive'
    | 'delete';
};

async function setPinned(sessions: SessionSummary[], pinned: boolean): Promise<void> {
  const sessionIds = sessions.flatMap(({ id, pinnedAt }) => ((pinnedAt !== null) === pinned ? [] : id));
  const redo = (): Promise<unknown> => call('session.setPinned', { sessionIds, pinned });
  await inTurn(redo());
  record({
    text: t(pinned ? 'undo.pinned' : 'undo.unpinned', { what: nameSessions(sessionIds) }),
    undo: () => call('session.setPinned', { sessionIds, pinned: !pinned }),
    redo,
    isCurrent: () => sessionIds.every((id) => findSession(id)),
  });
}

async function setLayout(session: SessionSummary, layout: Layout): Promise<void> {
  const set = (to: Layout): Promise<unknown> => call('session.setLayout', { sessionId: session.id, layout: to });
  await inTurn(set(layout));
  useSessions.setState({ showsHistory: false });
  record({
    text: t(layout === 'list' ? 'lists.shownAsList' : 'lists.shownAsConversation', {
      what: nameSessions([session.id]),
    }),
    undo: () => set(session.layout),
    redo: () => set(layout),
    isCurrent: () => findSession(session.id) !== undefined,
  });
}

/** What can be done with these sessions, for menus, the palette and shortcuts alike. */
export function sessionActions(sessions: SessionSummary[]): SessionAction[] {
  const sessionIds = sessions.map(({ id }) => id);
  const open = sessions.some(({ archived }) => !archived);
  const one = sessions.length === 1 ? sessions[0] : undefined;
  const areLists = sessions.every(({ layout }) => layout === 'list');
  const pinned = sessions.every(({ pinnedAt }) => pinnedAt !== null);
  const snooze = one && snoozeOfSession(one.id);
  const actions: (SessionAction | false | undefined)[] = [
    one &&
      open && {
        id: 'newReminder',
        label: t('commands.newReminder'),
        run: () => newReminder(one.id),
      },
    one &&
      open &&
      !one.isInbox && {
        id: 'layout',
        label: t(areLists ? 'lists.showAsConversation' : 'lists.showAsList'),
        run: () => orReport(setLayout(one, areLists ? 'conversation' : 'list')),
      },
    one &&
      open &&
      !one.isInbox && {
        id: 'rename',
        label: t('commands.rename'),
        run: () => openDialog({ kind: 'session-title', renaming: one }),
      },
    open &&
      !areLists && {
        id: 'pin',
        label: t(pinned ? 'sessions.unpin' : 'sessions.pin'),
        run: () => orReport(setPinned(sessions, !pinned)),
      },
    !areLists && {
      id: 'project',
      label: t('sessions.moveToProject'),
      run: () => openDialog({ kind: 'project', sessions }),
    },
    one &&
      open &&
      !one.isInbox && {
        id: 'snooze',
        label: t('commands.snooze'),
        run: () => openDialog({ kind: 'snooze', session: one }),
      },
    snooze && {
      id: 'wake',
      label: t('snooze.wake'),
      run: () =>
        orReport(
          actOnReminders([{ id: snooze.id, title: snooze.title }], { type: 'delete' }, (what) =>
            t('undo.woke', { what }),
          ),
        ),
    },
    one && !areLists && { id: 'copyForAgent', label: t('handOver.action'), run: () => orReport(copyForAgent(one)) },
    one && { id: 'exportMarkdown', label: t('commands.exportMarkdown'), run: () => exportSession(one, 'markdown') },
    one?.source && one.source.kind !== 'dsh'
      ? { id: 'exportOriginal', label: t('sources.exportOriginal'), run: () => exportOriginal(one) }
      : one && !areLists && { id: 'exportLog', label: t('commands.exportLog'), run: () => exportSession(one, 'log') },
    {
      id: 'archive',
      label: t(open ? 'archive.action' : 'archive.restore'),
      run: () => (open ? archiveSessions : offerRestore)(sessionIds),
    },
    !open && { id: 'delete', label: t('data.delete'), run: () => askToDelete(sessions) },
  ];
  return sessions.length > 0 ? actions.filter((action) => !!action) : [];
}

export function act(id: SessionAction['id'], sessions: SessionSummary[]): void {
  sessionActions(sessions)
    .find((action) => action.id === id)
    ?.run();
}
