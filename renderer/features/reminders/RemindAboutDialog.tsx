import { type ReactNode, useRef, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { titleFrom } from '../../../shared/quote.ts';
import { call } from '../../api.ts';
import { reading } from '../../i18n.ts';
import type { AboutMessage } from '../../stores/dialogs.ts';
import { showReminder } from '../../stores/navigation.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { useLoginOffer } from '../login/LoginOffer.tsx';
import { sayAdded, soonPresets } from './actions.ts';
import { QuoteText } from './QuoteLink.tsx';
import { TypedTimePreview } from './TypedTimePreview.tsx';

export function RemindAboutDialog({ about }: { about: AboutMessage }): ReactNode {
  const [title, setTitle] = useState(() => titleFrom(about.quote));
  const [when, setWhen] = useState('');
  const picked = useRef<string>(undefined);
  const opensIt = useRef(false);
  const login = useLoginOffer(true);
  const save = async (): Promise<void> => {
    const time = picked.current ?? when;
    const opens = opensIt.current;
    picked.current = undefined;
    opensIt.current = false;
    const added = await call('reminder.add', { ...about, title, when: time, ...reading });
    sayAdded([added]);
    if (opens) showReminder(added.id);
    if (added.nextAt) orReport(login.answer());
  };
  /** Adds it as it stands, and opens its row, which has every option. */
  const more = ({ target }: { target: Element }): void => {
    opensIt.current = true;
    picked.current = when.trim() || 'someday';
    target.closest('form')?.requestSubmit();
  };
  return (
    <FormModal title={t('message.remind')} action={t('reminders.add')} onSubmit={save}>
      <QuoteText text={about.quote} />
      <Field label={t('sessions.title')} value={title} onChange={setTitle} />
      <Field autoFocus label={t('message.when')} placeholder={t('when.example')} value={when} onChange={setWhen} />
      <TypedTimePreview when={when} onChoose={setWhen} />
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
