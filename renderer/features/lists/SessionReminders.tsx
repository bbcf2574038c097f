import './lists.css';
import { type ReactNode, useEffect, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { focusSoon } from '../../ui/focus.ts';
import { ADD_LINE, type ListItem } from '../reminder-list/list-items.tsx';
import { BY_LIST } from '../reminder-list/ordering.ts';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { AddLine } from '../typing/AddLine.tsx';
import { useTyping } from '../typing/start-typing.ts';
import type { SessionRows } from './use-session-rows.tsx';

/** A conversation's reminders, above it. They take no room while there are none. */
export function SessionReminders({ session, rows }: { session: SessionSummary; rows: SessionRows }): ReactNode {
  const { open, finished, stopped, fold } = rows;
  const isAsked = useTyping(({ request }) => request !== null);
  const [isAdding, setIsAdding] = useState(false);
  useEffect(() => {
    if (isAsked) setIsAdding(true);
  }, [isAsked]);
  const leave = (): void => {
    setIsAdding(false);
    focusSoon('.composer textarea');
  };
  const line = (
    <AddLine
      sessionId={session.id}
      placeholder={t('form.addExample')}
      showsHere={({ sessionId }) => sessionId === session.id}
      onLeave={leave}
    />
  );
  const items: ListItem[] = [
    ...open,
    ...(isAdding && !session.archived ? [{ key: ADD_LINE, content: line }] : []),
    ...stopped,
    ...(fold ? [{ key: 'fold', content: <div className="session-reminders-fold">{fold}</div> }] : []),
    ...finished,
  ];
  return (
    items.length > 0 && (
      <section className="session-reminders" aria-label={t('reminders.heading')}>
        <ReminderList label={t('reminders.ofSession')} items={items} ordering={BY_LIST} hidesLists />
      </section>
    )
  );
}
