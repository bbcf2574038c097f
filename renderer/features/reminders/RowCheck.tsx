import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { WARNING } from '../../../shared/schedule/reminder.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { onFirstClick } from '../../ui/Button.tsx';
import { allows, toggleDone } from './actions.ts';

/** A row's checkbox. A warning has a cross in its place. In a closed row the list has the keys, so it is no tab stop. */
export function RowCheck({ row, isTabStop = false }: { row: ListedReminder; isTabStop?: boolean }): ReactNode {
  const { title } = row.reminder;
  const isDone = row.state === 'done';
  const common = { tabIndex: isTabStop ? 0 : -1, onClick: onFirstClick(() => orReport(toggleDone([row]))) };
  if (row.occurrenceId === WARNING) {
    return (
      <button
        {...common}
        type="button"
        className="dismiss"
        aria-label={t('reminders.dismissNamed', { title })}
        title={t('reminders.dismiss')}
      >
        <X />
      </button>
    );
  }
  return (
    <input
      {...common}
      type="checkbox"
      aria-label={t('reminders.doneNamed', { title })}
      checked={isDone}
      disabled={!allows(row, isDone ? 'reopen' : 'done')}
      readOnly
    />
  );
}
