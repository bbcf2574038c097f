import { Ellipsis, Plus } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useReminders } from '../../stores/reminders.ts';
import { findSession, listsIn, useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { inTurn, record } from '../../stores/undo.ts';
import { showContextMenu } from '../../ui/ActionMenu.tsx';
import { IconButton } from '../../ui/Button.tsx';
import { nameSessions } from '../archive/actions.ts';
import { allows, moveToSession, remindersOf } from '../reminders/actions.ts';
import { isInUpperHalf, useRowDrop } from '../reminders/dragging.ts';
import { sessionActions } from '../sessions/actions.ts';
import { goToPage, goToSession } from '../sessions/go-to-page.ts';
import { SessionIcon } from '../sessions/SessionIcon.tsx';
import { SidebarEntry } from './SidebarEntry.tsx';

const DRAGGED_LIST = 'application/x-dogear-list';
/** A script can make thousands, and drawing them all would slow every act. The others are in All sessions. */
const MOST_SHOWN = 200;

/** Puts a list where `lists[to]` is now, or at the end. */
async function putList(lists: SessionSummary[], sessionId: string, to: number): Promise<void> {
  const from = lists.findIndex(({ id }) => id === sessionId);
  if (from < 0 || to < 0 || to > lists.length || to === from || to === from + 1) return;
  const put = (above: number, below: number) => (): Promise<unknown> =>
    call('session.place', { sessionId, above: lists[above]?.id, below: lists[below]?.id });
  const redo = put(to - 1, to);
  await inTurn(redo());
  record({
    text: t('reminders.reordered', { what: nameSessions([sessionId]) }),
    undo: put(from - 1, from + 1),
    redo,
    isCurrent: () => findSession(sessionId) !== undefined,
  });
}

function ListEntry({ lists, index }: { lists: SessionSummary[]; index: number }): ReactNode {
  const list = lists[index] as SessionSummary;
  const { id } = list;
  const isCurrent = useSessions(({ selectedId }) => selectedId === id);
  const complete = useSessions((state) => state.complete);
  const count = useReminders(({ openIn }) => openIn.get(id));
  const [side, setSide] = useState<'above' | 'below'>();
  const rowDrop = useRowDrop(
    (row) => allows(row, 'move') && row.reminder.sessionId !== id,
    (rows) => orReport(moveToSession(remindersOf(rows, 'move'), list)),
  );
  const onDrag = (event: DragEvent): void => {
    const isDrop = event.type === 'drop';
    if (!event.dataTransfer.types.includes(DRAGGED_LIST))
      return void (isDrop ? rowDrop.onDrop : rowDrop.onDragOver)(event);
    event.preventDefault();
    const isAbove = isInUpperHalf(event);
    setSide(isDrop ? undefined : isAbove ? 'above' : 'below');
    if (isDrop) orReport(putList(lists, event.dataTransfer.getData(DRAGGED_LIST), index + Number(!isAbove)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const to = { ArrowUp: index - 1, ArrowDown: index + 2 }[event.key];
    if (to === undefined || !event.altKey) return;
    event.preventDefault();
    orReport(putList(lists, id, to));
  };
  return (
    <SidebarEntry
      icon={<SessionIcon session={list} />}
      label={titleOf(list)}
      aside={complete && count}
      isCurrent={isCurrent}
      onOpen={() => goToSession(id)}
      data-session={id}
      data-over={rowDrop['data-over']}
      data-drop={side}
      draggable
      onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_LIST, id)}
      onDragOver={onDrag}
      onDrop={onDrag}
      onDragLeave={() => {
        rowDrop.onDragLeave();
        setSide(undefined);
      }}
      onKeyDown={onKeyDown}
      onContextMenu={() => showContextMenu(sessionActions([list]))}
    />
  );
}

export function SidebarLists(): ReactNode {
  const byId = useSessions((state) => state.byId);
  const snoozedIds = useReminders((state) => state.snoozedIds);
  const lists = useMemo(
    () => listsIn(byId).filter(({ id, isInbox }) => !isInbox && !snoozedIds.has(id)),
    [byId, snoozedIds],
  );
  return (
    <section className="nav-group" aria-label={t('lists.heading')}>
      <div className="row nav-heading">
        <h2 className="grow section-heading">{t('lists.heading')}</h2>
        <IconButton icon={Plus} label={t('lists.new')} onPress={() => openDialog({ kind: 'session-title' })} />
      </div>
      {lists.slice(0, MOST_SHOWN).map(({ id }, index) => (
        <ListEntry key={id} lists={lists} index={index} />
      ))}
      {lists.length > MOST_SHOWN && (
        <SidebarEntry
          icon={<Ellipsis />}
          label={t('lists.others')}
          aside={lists.length - MOST_SHOWN}
          isCurrent={false}
          onOpen={() => goToPage('sessions')}
        />
      )}
    </section>
  );
}
