import { type ReactNode, useState } from 'react';
import { type Connection, isSameServer, PRESET_NAMES, PRESETS, type PresetName } from '../../../shared/agent/models.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { explain } from '../../i18n.ts';
import { useSessions } from '../../stores/sessions.ts';
import { showToast } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Field, SelectField } from '../../ui/Field.tsx';
import { KeyringWarning } from '../../ui/KeyringWarning.tsx';
import { FormModal } from '../../ui/Modal.tsx';
import { newSession } from '../sessions/new-session.ts';

export function ConnectionDialog({ editing }: { editing?: Connection }): ReactNode {
  const [preset, setPreset] = useState<PresetName>(editing?.preset ?? 'deepseek');
  const [url, setUrl] = useState(editing?.url ?? PRESETS[preset].url);
  const [key, setKey] = useState('');
  const [model, setModel] = useState(editing?.model ?? '');
  const [models, setModels] = useState(editing?.models ?? []);
  const [context, setContext] = useState(String(editing?.contextWindow ?? ''));
  const [outcome, setOutcome] = useState<{ text: string; failed?: boolean; busy?: boolean }>();
  const [keyDropped, setKeyDropped] = useState(false);
  const hasKey = editing?.hasKey === true && !editing.keyMissing;
  const keepsKey = hasKey && !keyDropped && isSameServer(editing.url, url.trim());
  const server = { id: editing?.id, preset, url: url.trim(), key: key === '' && keepsKey ? undefined : key };

  const changeUrl = (typed: string): void => {
    setUrl(typed);
    // The list was another server's.
    setModels([]);
  };

  const choosePreset = (name: PresetName): void => {
    setPreset(name);
    setUrl(PRESETS[name].url);
    // A key typed for one provider must not go to the next.
    setKey('');
    setModel('');
    setModels([]);
    setContext('');
    setOutcome(undefined);
  };
  const attempt = (work: () => Promise<string>): void => {
    if (outcome?.busy) return;
    setOutcome({ text: t('models.asking'), busy: true });
    work().then(
      (text) => setOutcome({ text }),
      (error: unknown) => setOutcome({ text: explain(error), failed: true }),
    );
  };
  const list = async (): Promise<string> => {
    const offered = await call('models.offered', server);
    setModels(offered);
    const isLeftOver = (name: string): boolean =>
      name === editing?.model && server.url !== editing.url && !offered.some(({ id }) => id === name);
    setModel((typed) => (typed && !isLeftOver(typed) ? typed : (offered[0]?.id ?? typed)));
    return t('models.listed', { count: offered.length });
  };
  const test = async (): Promise<string> => {
    await call('models.test', { ...server, model });
    return t('models.works', { model });
  };
  const assumed = models.find(({ id }) => id === model)?.contextWindow ?? PRESETS[preset].contextWindow;
  const keyPrompt = keepsKey ? 'keyKept' : PRESETS[preset].where === 'hosted' ? 'keyNeeded' : 'keyOptional';
  return (
    <FormModal
      title={t(editing ? 'models.edit' : 'models.connect')}
      action={t('common.save')}
      onSubmit={async () => {
        setOutcome(undefined);
        await call('models.save', { ...server, model, models, contextWindow: context ? Number(context) : null });
        if (editing) return;
        showToast({ topic: 'connected', text: t('models.connected', { model }) });
        // From the welcome, the next thing to do is to ask it something.
        const { page, selectedId } = useSessions.getState();
        if (page === null && selectedId === null) newSession();
      }}
    >
      <div className="field-row">
        <SelectField
          label={t('models.service')}
          value={preset}
          options={PRESET_NAMES.map((name) => [
            name,
            name === 'compatible' ? t('models.compatible') : PRESETS[name].name,
          ])}
          onChange={choosePreset}
        />
        <Field label={t('models.address')} placeholder="https://example.com/v1" value={url} onChange={changeUrl} />
      </div>
      {preset === 'llamacpp' && <p className="muted small">{t('models.llamacppPort')}</p>}
      <Field
        autoFocus
        type="password"
        label={t('models.key')}
        placeholder={t(`models.${keyPrompt}`)}
        value={key}
        onChange={setKey}
      />
      {key !== '' && <KeyringWarning />}
      {key === '' && keepsKey && (
        <div>
          <Button look="chip" onPress={() => setKeyDropped(true)}>
            {t('models.dropKey')}
          </Button>
        </div>
      )}
      {key === '' && editing?.keyMissing && <Alert>{t('models.keyMissing')}</Alert>}
      {key === '' && hasKey && !keepsKey && <p className="muted small">{t('models.keyDropped')}</p>}
      <div className="field-row">
        {models.some(({ id }) => id === model) ? (
          <SelectField
            label={t('models.model')}
            value={model}
            options={[...models.map(({ id }) => [id, id] as const), ['', t('models.otherModel')]]}
            onChange={setModel}
          />
        ) : (
          <Field label={t('models.model')} value={model} onChange={setModel} />
        )}
        <Field
          type="number"
          label={t('models.context')}
          placeholder={String(assumed)}
          value={context}
          onChange={setContext}
        />
      </div>
      {PRESETS[preset].where === 'local' && <p className="muted small">{t('models.contextHint')}</p>}
      <div className="row">
        <Button onPress={() => attempt(list)}>{t('models.list')}</Button>
        <Button onPress={() => attempt(test)}>{t('models.test')}</Button>
        <output className="muted grow">{!outcome?.failed && outcome?.text}</output>
      </div>
      {outcome?.failed && <Alert error>{outcome.text}</Alert>}
    </FormModal>
  );
}
