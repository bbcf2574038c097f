import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { isAllDay, type OnceRule } from '../../../shared/schedule/rule.ts';
import { closeDialog, type ListedReminder } from '../../stores/dialogs.ts';
import { useReminders } from '../../stores/reminders.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { dateIn } from '../../ui/time-words.ts';
import { inWords, nameReminders, postpone, presetsFor } from './actions.ts';
import { TypedTimePreview } from './RulePreviewBox.tsx';

/** What has rung gives way to its reminder's next occurrence, which may itself have been postponed. */
function latestFor([row, another]: ListedReminder[]): OnceRule | undefined {
  const hasRung = !another && !row?.isWarning && (row?.state === 'due' || row?.state === 'snoozed');
  if (!hasRung || row.reminder.damaged) return undefined;
  const { id, nextAt, rule } = row.reminder;
  const postponed = [...useReminders.getState().byId.values()].flatMap((other) =>
    !other.damaged && other.snoozeOf === id && other.postponedFrom ? other.nextAt : [],
  );
  const [at] = [nextAt, ...postponed].filter((time) => time !== null).sort();
  if (at === undefined) return undefined;
  const day = at === nextAt && isAllDay(rule) && dateIn(Date.parse(at), useSettings.getState().zone.name);
  return { kind: 'once', at, ...(day && { day }) };
}

export function PostponeDialog({ rows }: { rows: ListedReminder[] }): ReactNode {
  const [when, setWhen] = useState('');
  const [latest] = useState(() => latestFor(rows));
  const what = nameReminders(rows.length, rows[0]?.reminder.title);
  const pick = (preset: string): void => {
    closeDialog();
    orReport(postpone(rows, preset));
  };
  return (
    <FormModal
      title={t('postpone.heading', { what })}
      action={t('postpone.action')}
      onSubmit={() => postpone(rows, when)}
    >
      <Field
        autoFocus
        label={t('postpone.until')}
        placeholder={t('postpone.example')}
        hint={latest ? t('postpone.atTheLatest', { time: inWords(latest.at, isAllDay(latest)) }) : t('postpone.hint')}
        value={when}
        onChange={setWhen}
      />
      <TypedTimePreview when={when} dayAlone latest={latest} />
      <div className="row chips">
        {presetsFor(rows).map(({ label, when: preset }) => (
          <Button key={preset} look="chip" onPress={() => pick(preset)}>
            {label}
          </Button>
        ))}
      </div>
    </FormModal>
  );
}
