import { type ReactNode, useState } from 'react';
import { hasCode } from '../../../shared/errors.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { call } from '../../api.ts';
import { say } from '../../i18n.ts';
import { askAgain } from '../../queries.ts';
import { useSettings } from '../../stores/settings.ts';
import { Field } from '../../ui/Field.tsx';
import { KeyringWarning } from '../../ui/KeyringWarning.tsx';
import { FormModal } from '../../ui/Modal.tsx';

export function SyncDialog(): ReactNode {
  const [before] = useState(useSettings.getState().sync);
  const [url, setUrl] = useState(before.url ?? '');
  const [user, setUser] = useState(before.user ?? '');
  const [password, setPassword] = useState('');
  // Each origin that has been refused the password, and whether the user has ticked it since.
  const [origins, setOrigins] = useState<Record<string, boolean>>({});
  const connect = async (): Promise<void> => {
    try {
      const trusted = Object.keys(origins).filter((origin) => origins[origin]);
      await call('sync.connect', { url, user, password: password || undefined, trusted });
      void askAgain('sync.serverLists');
    } catch (error) {
      if (hasCode(error, 'sync/untrusted'))
        setOrigins({ ...origins, [(error.details as { origin: string }).origin]: false });
      throw error;
    }
  };
  return (
    <FormModal title={t('sync.connectTitle')} action={t('sync.connect')} onSubmit={connect}>
      <p className="muted">{say(worded('sync.services'))}</p>
      <Field
        autoFocus
        label={t('sync.address')}
        placeholder="https://cloud.example.com"
        value={url}
        onChange={setUrl}
      />
      <Field label={t('sync.user')} value={user} onChange={setUser} />
      <Field type="password" label={t('sync.password')} value={password} onChange={setPassword} />
      {password !== '' && <KeyringWarning />}
      {Object.entries(origins).map(([origin, isTrusted]) => (
        <label key={origin} className="row">
          <input
            type="checkbox"
            checked={isTrusted}
            onChange={({ target }) => setOrigins({ ...origins, [origin]: target.checked })}
          />
          {t('sync.trust', { origin })}
        </label>
      ))}
    </FormModal>
  );
}
