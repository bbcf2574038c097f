import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { findSession } from '../../stores/sessions.ts';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { RuleAndTime } from '../reminders/RuleAndTime.tsx';
import { nameSessions, restoreSessions } from './actions.ts';

export function RestoreDialog({ sessionIds, stopped }: { sessionIds: string[]; stopped: Reminder[] }): ReactNode {
  const restore = (withReminders: boolean): void => {
    closeDialog();
    restoreSessions(sessionIds, withReminders);
  };
  const isArchived = sessionIds.some((id) => findSession(id)?.archived);
  const buttons = (
    <>
      <Button onPress={closeDialog}>{t('common.cancel')}</Button>
      {isArchived && <Button onPress={() => restore(false)}>{t('archive.restoreWithout')}</Button>}
      <Button autoFocus look="primary" onPress={() => restore(true)}>
        {t(isArchived ? 'archive.restoreWith' : 'archive.bringBack', { count: stopped.length })}
      </Button>
    </>
  );
  return (
    <Modal
      title={t(isArchived ? 'archive.restoreQuestion' : 'archive.bringBackQuestion', {
        what: nameSessions(sessionIds),
      })}
      buttons={buttons}
    >
      <p>{t('archive.restoreHint')}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard */}
      <ul className="plain-list boxed-list restorable" tabIndex={0}>
        {stopped.map((reminder) => (
          <li key={reminder.id}>
            <p className="user-text card-title">{reminder.wakesSession ? t('archive.snooze') : reminder.title}</p>
            <RuleAndTime {...(reminder.damaged ? { rule: null, zone: null, nextAt: null } : reminder)} />
            {reminder.needsNewTime && <p className="needs-time small">{t('reminders.needsNewTime')}</p>}
          </li>
        ))}
      </ul>
    </Modal>
  );
}
