import { type ReactNode, useState } from 'react';
import { ListBox, ListBoxItem, type TextFieldProps } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { t } from '../../../shared/locales/window/index.ts';
import { fold } from '../../../shared/search.ts';
import { withDelegators } from '../../../shared/session/delegation.ts';
import { byRecency } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import type { Dialog } from '../../stores/dialogs.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { act, nameReminders } from './actions.ts';

const MOST_OFFERED = 50;

export function MoveDialog({ reminders, returnTo }: Extract<Dialog, { kind: 'reminder-move' }>): ReactNode {
  const { title, sessionId } = reminders[0] as (typeof reminders)[0];
  const isOnlySource = reminders.every((reminder) => reminder.sessionId === sessionId);
  const sessions = useSessions((state) => state.byId);
  const [filter, setFilter] = useState('');
  const [chosenId, setChosenId] = useState<unknown>();
  const leaving = new Set(returnTo?.sessionIds);
  const offered = [...sessions.values()]
    .filter(
      (session) =>
        !(isOnlySource && session.id === sessionId) &&
        !session.archived &&
        !withDelegators(session.id, findSession).some((above) => leaving.has(above.id)),
    )
    .filter((session) => fold(titleOf(session)).includes(fold(filter.trim())))
    .sort(byRecency)
    .slice(0, MOST_OFFERED);
  const target = offered.find((session) => session.id === chosenId) ?? offered[0];

  const onKeyDown: TextFieldProps['onKeyDown'] = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !target) return event.continuePropagation();
    event.preventDefault();
    const index = Math.max(0, Math.min(offered.indexOf(target) + step, offered.length - 1));
    setChosenId(offered[index]?.id);
    document.querySelectorAll('.session-choices [role="option"]')[index]?.scrollIntoView({ block: 'nearest' });
  };

  const newTitle = filter.trim() || title;
  const move = async (): Promise<void> => {
    const session = target ?? (await call('session.create', { title: newTitle }));
    await act(
      reminders.map(({ id, title: own }) => ({ id, title: own })),
      { type: 'move', sessionId: session.id },
      (moved) => t('reminders.moved', { what: moved, session: titleOf(session) }),
    );
  };
  const what = nameReminders(reminders.length, title);
  return (
    <FormModal title={t('reminders.moveHeading', { what })} action={t('reminders.moveAction')} onSubmit={move}>
      <Field autoFocus label={t('reminders.moveFilter')} value={filter} onChange={setFilter} onKeyDown={onKeyDown} />
      {target ? (
        <ListBox
          className="session-choices"
          aria-label={t('reminders.moveTo')}
          items={offered}
          selectionMode="single"
          selectionBehavior="replace"
          escapeKeyBehavior="none"
          selectedKeys={[target.id]}
          disallowEmptySelection
          onAction={(id) => {
            // The form must submit with this one chosen, and not with what was chosen at the last drawing.
            flushSync(() => setChosenId(id));
            document.querySelector<HTMLFormElement>('.modal form')?.requestSubmit();
          }}
          onSelectionChange={(keys) => setChosenId([...keys][0])}
        >
          {(session) => <ListBoxItem className="menu-item one-line">{titleOf(session)}</ListBoxItem>}
        </ListBox>
      ) : (
        <p className="muted">{t('reminders.moveToNew', { title: newTitle })}</p>
      )}
    </FormModal>
  );
}
