import { t } from 'i18next';
import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Reminder, SoundReminder } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { RuleAndTime } from './RuleAndTime.tsx';

async function deleteWithUndo({ id, title }: Reminder): Promise<void> {
  await call('reminder.delete', { id });
  const action = { label: t('common.undo'), run: () => orReport(call('reminder.undelete', { id })) };
  showToast({ text: t('reminders.deleted', { title }), action });
}

function edit(reminder: SoundReminder): void {
  openDialog({ kind: 'reminder', sessionId: reminder.sessionId, editing: reminder });
}

interface Props {
  reminder: Reminder;
  mode: 'editable' | 'read-only' | 'stopped';
}

export function ReminderRow({ reminder, mode }: Props): ReactNode {
  const { title } = reminder;
  const sound = reminder.damaged ? undefined : reminder;
  return (
    <li className="reminder-row" data-off={reminder.status === 'ended' || mode === 'stopped' || undefined}>
      <div className="grow">
        <p className="user-text card-title">{title}</p>
        {sound?.text && <p className="muted small one-line">{sound.text}</p>}
        <RuleAndTime
          rule={sound?.rule ?? null}
          zone={sound?.zone ?? null}
          nextAt={mode === 'stopped' ? null : reminder.nextAt}
        />
        {sound?.needsNewTime && (
          <div className="needs-time small">
            {t('reminders.needsNewTime')}
            {mode === 'editable' && (
              <Button look="chip" onPress={() => edit(sound)}>
                {t('reminders.reschedule')}
              </Button>
            )}
          </div>
        )}
      </div>
      {mode === 'editable' && (
        <div className="row-actions">
          {sound && (
            <IconButton icon={Pencil} label={t('reminders.editNamed', { title })} onPress={() => edit(sound)} />
          )}
          <IconButton
            icon={Trash2}
            label={t('reminders.deleteNamed', { title })}
            onPress={() => orReport(deleteWithUndo(reminder))}
          />
        </div>
      )}
    </li>
  );
}
