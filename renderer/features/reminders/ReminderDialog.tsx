import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { SoundReminder } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { RulePreviewBox } from './RulePreviewBox.tsx';

export function ReminderDialog({ sessionId, editing }: { sessionId: string; editing?: SoundReminder }): ReactNode {
  const [title, setTitle] = useState(editing?.title ?? '');
  const [when, setWhen] = useState('');
  const [text, setText] = useState(editing?.text ?? '');
  const keepsTime = editing !== undefined && !editing.needsNewTime;

  const save = (): Promise<unknown> => {
    if (!editing) return call('reminder.add', { sessionId, title, when, text });
    const { id, revision } = editing;
    return call('reminder.update', { id, revision, title, text, when: keepsTime && !when.trim() ? undefined : when });
  };
  return (
    <FormModal
      title={t(editing ? 'reminders.edit' : 'reminders.new')}
      action={t(editing ? 'common.save' : 'reminders.add')}
      onSubmit={save}
    >
      <Field
        autoFocus={!editing?.needsNewTime}
        label={t('reminders.title')}
        placeholder={t('reminders.titleExample')}
        value={title}
        onChange={setTitle}
      />
      <Field
        autoFocus={editing?.needsNewTime}
        label={t('reminders.when')}
        placeholder={t(keepsTime ? 'reminders.whenUnchanged' : 'reminders.whenExample')}
        value={when}
        onChange={setWhen}
      />
      <div className="row chips">
        {t('reminders.quick', { returnObjects: true }).map((phrase) => (
          <Button key={phrase} look="chip" onPress={() => setWhen(phrase)}>
            {phrase}
          </Button>
        ))}
      </div>
      <RulePreviewBox when={when} zone={editing?.zone ?? undefined} />
      <Field multiline label={t('reminders.text')} value={text} onChange={setText} />
    </FormModal>
  );
}
