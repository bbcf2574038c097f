import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { byRecency, displayTitle } from '../../../shared/session/summary.ts';
import { call } from '../../api.ts';
import { useSessions } from '../../stores/sessions.ts';
import { showToast } from '../../stores/toasts.ts';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';

const MOST_OFFERED = 50;

export function MoveDialog({ reminder: { id, title, sessionId } }: { reminder: Reminder }): ReactNode {
  const sessions = useSessions((state) => state.byId);
  const [filter, setFilter] = useState('');
  const [chosenId, setChosenId] = useState<unknown>();
  const offered = [...sessions.values()]
    .filter((session) => !session.archived && session.id !== sessionId)
    .filter((session) => displayTitle(session).toLowerCase().includes(filter.trim().toLowerCase()))
    .sort(byRecency)
    .slice(0, MOST_OFFERED);
  const target = offered.find((session) => session.id === chosenId) ?? offered[0];

  const move = async (): Promise<void> => {
    if (!target) throw new Error(t('reminders.moveNowhere'));
    await call('reminder.move', { id, sessionId: target.id });
    showToast({ topic: id, text: t('reminders.moved', { title, session: displayTitle(target) }) });
  };
  return (
    <FormModal title={t('reminders.moveHeading', { title })} action={t('reminders.moveAction')} onSubmit={move}>
      <Field autoFocus label={t('reminders.moveFilter')} value={filter} onChange={setFilter} />
      {target ? (
        <ListBox
          className="session-choices"
          aria-label={t('reminders.moveTo')}
          items={offered}
          selectionMode="single"
          selectionBehavior="replace"
          escapeKeyBehavior="none"
          selectedKeys={[target.id]}
          onSelectionChange={(keys) => setChosenId([...keys][0])}
        >
          {(session) => <ListBoxItem className="menu-item one-line">{displayTitle(session)}</ListBoxItem>}
        </ListBox>
      ) : (
        <p className="muted">{t('reminders.moveNowhere')}</p>
      )}
    </FormModal>
  );
}
