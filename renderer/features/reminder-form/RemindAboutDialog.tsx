import { type ReactNode, useRef, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { titleFrom } from '../../../shared/quote.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import { type AboutMessage, openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { sayAdded, soonPresets } from '../reminders/actions.ts';
import { QuoteText } from '../reminders/QuoteLink.tsx';
import { TypedTimePreview } from '../reminders/RulePreviewBox.tsx';
import { useLoginOffer } from '../settings/LoginOffer.tsx';

export function RemindAboutDialog({ about }: { about: AboutMessage }): ReactNode {
  const [title, setTitle] = useState(() => titleFrom(about.quote));
  const [when, setWhen] = useState('');
  const picked = useRef<string>(undefined);
  const login = useLoginOffer(true);
  const save = async (): Promise<void> => {
    const time = picked.current ?? when;
    picked.current = undefined;
    const added = await call('reminder.add', { ...about, title, when: time, ...reading });
    sayAdded(added);
    if (added.nextAt) orReport(login.answer());
  };
  const more = (): void =>
    openDialog({
      kind: 'reminder',
      sessionId: about.sessionId,
      typed: `${title} ${when}`.trim(),
      about: { ...about, title },
    });
  return (
    <FormModal title={t('message.remind')} action={t('reminders.add')} onSubmit={save}>
      <QuoteText text={about.quote} />
      <Field label={t('sessions.title')} value={title} onChange={setTitle} />
      <Field autoFocus label={t('message.when')} placeholder={t('postpone.example')} value={when} onChange={setWhen} />
      <TypedTimePreview when={when} />
      <div className="row wrap chips">
        {soonPresets().map(({ label, when: preset }) => (
          <Button
            key={preset}
            look="chip"
            onPress={({ target }) => {
              picked.current = preset;
              target.closest('form')?.requestSubmit();
            }}
          >
            {label}
          </Button>
        ))}
        <Button look="chip" onPress={more}>
          {t('message.moreOptions')}
        </Button>
      </div>
      {login.checkbox}
    </FormModal>
  );
}
