import { type ReactNode, useEffect, useState } from 'react';
import { isHttp } from '../../../shared/agent/models.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { Field } from '../../ui/Field.tsx';
import { KeyringWarning } from '../../ui/KeyringWarning.tsx';
import { FormModal } from '../../ui/Modal.tsx';

export function ToolServerDialog(): ReactNode {
  const [name, setName] = useState('');
  const [target, setTarget] = useState('');
  const [secrets, setSecrets] = useState('');
  const http = isHttp(target.trim());
  const [attemptId] = useState(() => crypto.randomUUID());
  // However the dialog closes, a server that is still connecting is not added behind the user's back.
  useEffect(() => () => orReport(call('tools.cancelAdd', { attemptId })), [attemptId]);

  const add = async (): Promise<void> => {
    const server = await call('shell.addToolServer', { name, target, secrets, attemptId });
    if (!server) throw new Error(t('tools.notRun'));
  };

  return (
    <FormModal
      title={t('tools.add')}
      action={t('tools.connect')}
      onSubmit={add}
      whileCancellable={t('tools.connecting')}
    >
      <Field autoFocus label={t('tools.name')} value={name} onChange={setName} />
      <Field label={t('tools.target')} hint={t('tools.targetHint')} value={target} onChange={setTarget} />
      <Field
        multiline
        label={t(http ? 'tools.headers' : 'tools.environment')}
        placeholder={http ? 'Authorization: Bearer …' : 'API_KEY=…'}
        hint={t('tools.secretsHint')}
        value={secrets}
        onChange={setSecrets}
      />
      {secrets !== '' && <KeyringWarning />}
    </FormModal>
  );
}
