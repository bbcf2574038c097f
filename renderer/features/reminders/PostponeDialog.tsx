import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { WARNING } from '../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../shared/schedule/rule.ts';
import { closeDialog, type ListedReminder } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { nameReminders, postpone, presetsFor } from './actions.ts';
import { TypedTimePreview } from './RulePreviewBox.tsx';

export function PostponeDialog({ rows }: { rows: ListedReminder[] }): ReactNode {
  const [when, setWhen] = useState('');
  const mayPassOthers = rows.some(
    ({ reminder, isResult, occurrenceId }) => !isSingle(reminder.rule) && !isResult && occurrenceId !== WARNING,
  );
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
        hint={t(mayPassOthers ? 'postpone.hintForRepeat' : 'postpone.hint')}
        value={when}
        onChange={setWhen}
      />
      <TypedTimePreview when={when} dayAlone />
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
