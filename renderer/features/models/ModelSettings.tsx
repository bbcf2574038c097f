import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { connectionName, FROM_ENVIRONMENT, type ToolServer } from '../../../shared/agent/models.ts';
import { LONGEST_INSTRUCTIONS } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useModels } from '../../stores/models.ts';
import { changeSettings, useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Field } from '../../ui/Field.tsx';
import { KeyringWarning } from '../../ui/KeyringWarning.tsx';
import { Section } from '../../ui/Section.tsx';
import { removeWithUndo } from './actions.ts';

/** Saved as it is typed, since the window may be closed at any moment. */
function Instructions(): ReactNode {
  const [text, setText] = useState(useSettings.getState().settings.instructions);
  const change = (instructions: string): void => {
    setText(instructions);
    orReport(changeSettings({ instructions }));
  };
  return (
    <div className="instructions">
      <Field
        multiline
        label={t('models.instructions')}
        placeholder={t('models.instructionsExample')}
        hint={t('models.instructionsHint')}
        maxLength={LONGEST_INSTRUCTIONS}
        value={text}
        onChange={change}
      />
    </div>
  );
}

export function ModelSettings(): ReactNode {
  const connections = useModels((state) => state.connections);
  return (
    <Section title={t('models.heading')} hint={t('models.hint')}>
      {connections.length > 0 && (
        <ul className="plain-list boxed-list">
          {connections.map((connection, index) => {
            const { id, model } = connection;
            const name = connectionName(connection);
            return (
              <li key={id} className="row">
                <div className="grow">
                  <p className="one-line">
                    <span className="card-title">{model}</span>{' '}
                    {index === 0 && connections.length > 1 && <span className="tag">{t('models.usual')}</span>}
                  </p>
                  <p className="muted small one-line">
                    {id === FROM_ENVIRONMENT ? t('models.fromEnvironment', { name }) : name}
                  </p>
                  {connection.keyMissing && <p className="needs-time small">{t('models.keyMissing')}</p>}
                </div>
                {id !== FROM_ENVIRONMENT && (
                  <>
                    {index > 0 && (
                      <Button look="chip" onPress={() => orReport(call('models.makeUsual', { id }))}>
                        {t('models.makeUsual')}
                      </Button>
                    )}
                    <IconButton
                      icon={Pencil}
                      label={t('common.editNamed', { name })}
                      onPress={() => openDialog({ kind: 'connection', editing: connection })}
                    />
                    <IconButton
                      icon={Trash2}
                      label={t('common.removeNamed', { name })}
                      onClick={onFirstClick(() => orReport(removeWithUndo('models', id, name)))}
                    />
                  </>
                )}
              </li>
            );
          })}
        </ul>
      )}
      {connections.some(({ id, hasKey }) => hasKey && id !== FROM_ENVIRONMENT) && <KeyringWarning />}
      <Button onPress={() => openDialog({ kind: 'connection' })}>{t('models.connectAction')}</Button>
      <Instructions />
    </Section>
  );
}

function ToolServerRow({
  server: { id, name, target, alwaysAllowed, unconfirmed },
}: {
  server: ToolServer;
}): ReactNode {
  const [offered, setOffered] = useState<string>();
  const list = async (): Promise<void> => {
    const tools = await call('tools.offered', { id });
    setOffered(tools.map((tool) => tool.name).join(', ') || t('tools.none'));
  };
  return (
    <li>
      <div className="row">
        <div className="grow">
          <p className="card-title one-line">{name}</p>
          <p className="muted small one-line">{target}</p>
          {unconfirmed && <p className="needs-time small">{t('agents.fromBackup')}</p>}
        </div>
        <Button
          look="chip"
          onClick={onFirstClick(() => orReport(unconfirmed ? call('shell.confirmToolServer', { id }) : list()))}
        >
          {t(unconfirmed ? 'agents.confirm' : 'tools.list')}
        </Button>
        <IconButton
          icon={Trash2}
          label={t('common.removeNamed', { name })}
          onClick={onFirstClick(() => orReport(removeWithUndo('tools', id, name)))}
        />
      </div>
      {offered && <p className="small user-text">{offered}</p>}
      {alwaysAllowed.map((tool) => (
        <p key={tool} className="row small">
          <span className="one-line">{t('tools.alwaysAllowed', { tool })}</span>
          <Button look="chip" onPress={() => orReport(call('tools.askAgain', { id, tool }))}>
            {t('tools.askAgain')}
          </Button>
        </p>
      ))}
    </li>
  );
}

export function ToolSettings(): ReactNode {
  const servers = useModels((state) => state.toolServers);
  return (
    <Section title={t('tools.heading')} hint={t('tools.hint')}>
      {servers.length > 0 && (
        <ul className="plain-list boxed-list">
          {servers.map((server) => (
            <ToolServerRow key={server.id} server={server} />
          ))}
        </ul>
      )}
      <Button onPress={() => openDialog({ kind: 'tool-server' })}>{t('tools.addAction')}</Button>
    </Section>
  );
}
