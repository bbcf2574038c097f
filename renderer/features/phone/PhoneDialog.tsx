import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { USUAL_PHONE_SERVER } from '../../../shared/phone.ts';
import { call } from '../../api.ts';
import { locale } from '../../i18n.ts';
import { useSettings } from '../../stores/settings.ts';
import { Field } from '../../ui/Field.tsx';
import { KeyringWarning } from '../../ui/KeyringWarning.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { askWhetherTestArrived } from './test-question.ts';

export function PhoneDialog(): ReactNode {
  const [{ address, hasToken }] = useState(useSettings.getState().phone);
  const present = address && new URL(address).origin;
  const [server, setServer] = useState(present ?? USUAL_PHONE_SERVER);
  const [token, setToken] = useState('');
  const connect = async (): Promise<void> => {
    const phone = await call('phone.connect', { address: server, token: token || undefined, locale });
    useSettings.setState({ phone });
    askWhetherTestArrived(phone.address);
  };
  return (
    <FormModal title={t('phone.connectTitle')} action={t('phone.connect')} onSubmit={connect}>
      <Field autoFocus label={t('phone.server')} hint={t('phone.serverHint')} value={server} onChange={setServer} />
      <Field
        type="password"
        label={t('phone.token')}
        placeholder={t(hasToken && server === present ? 'phone.tokenKept' : 'phone.tokenOptional')}
        value={token}
        onChange={setToken}
      />
      {token !== '' && <KeyringWarning />}
      <p>{t('phone.whoReads')}</p>
    </FormModal>
  );
}
