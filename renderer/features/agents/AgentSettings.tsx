import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { commandLine, type ListedAgent } from '../../../shared/agent/outside-agents.ts';
import type { ResultOf } from '../../../shared/api/calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { translate } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useModels } from '../../stores/models.ts';
import { useReminders } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { announce } from '../../stores/undo.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button, IconButton, onFirstClick } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';

async function remove({ kind }: ListedAgent): Promise<void> {
  await call('agents.remove', { kind });

  const count = [...useReminders.getState().byId.values()].filter(
    (one) => one.wakesAgent && one.status === 'active' && findSession(one.sessionId)?.source?.kind === kind,
  ).length;
  const name = SOURCE_NAMES[kind];
  const text = count > 0 ? t('agents.removedWithReminders', { name, count }) : t('common.removed', { name });
  announce(
    {
      text,
      undo: () => call('agents.undoRemove', { kind }),
      redo: () => call('agents.remove', { kind }),
      isCurrent: () => useModels.getState().agents.every((other) => other.kind !== kind),
    },
    kind,
  );
}

function AgentRow({ agent }: { agent: ListedAgent }): ReactNode {
  const { kind, command, preset, unconfirmed } = agent;
  const name = SOURCE_NAMES[kind];
  const [check, setCheck] = useState<ResultOf<'agents.test'> | 'testing'>();
  const test = (): void => {
    if (check === 'testing') return;
    setCheck('testing');
    orReport(
      call('agents.test', { kind }).then(setCheck, (error: unknown) => {
        setCheck(undefined);
        throw error;
      }),
    );
  };
  return (
    <li>
      <div className="row">
        <div className="grow">
          <p className="card-title one-line">{name}</p>
          <p className="muted small one-line" title={commandLine(command)}>
            {commandLine(command)}
          </p>
        </div>
        {unconfirmed ? (
          <Button look="chip" onClick={onFirstClick(() => orReport(call('shell.setAgent', { kind, command })))}>
            {t('agents.confirm')}
          </Button>
        ) : (
          <Button look="chip" aria-label={t('agents.testNamed', { name })} onPress={test}>
            {t('agents.test')}
          </Button>
        )}
        <IconButton
          icon={Pencil}
          label={t('common.editNamed', { name })}
          onPress={() => openDialog({ kind: 'agent', editing: agent })}
        />
        <IconButton
          icon={Trash2}
          label={t('common.removeNamed', { name })}
          onClick={onFirstClick(() => orReport(remove(agent)))}
        />
      </div>
      {unconfirmed && <p className="needs-time small">{t('agents.fromBackup')}</p>}
      {!preset && <p className="muted small">{t('agents.ownCommand')}</p>}
      {check === 'testing' && <output className="small">{t('agents.testing', { name })}</output>}
      {typeof check === 'object' &&
        (check.failure ? (
          <Alert error>{translate(check.failure.message, check.failure)}</Alert>
        ) : (
          <output className="small">
            {t(check.signedIn ? 'agents.works' : 'agents.worksUnsure', { name: check.name ?? name })}
          </output>
        ))}
    </li>
  );
}

export function AgentSettings(): ReactNode {
  const agents = useModels((state) => state.agents);
  return (
    <Section title={t('agents.heading')} hint={t('agents.hint')}>
      {agents.length > 0 && (
        <ul className="plain-list boxed-list">
          {agents.map((agent) => (
            <AgentRow key={`${agent.kind} ${agent.command}`} agent={agent} />
          ))}
        </ul>
      )}
      <Button onPress={() => openDialog({ kind: 'agent' })}>{t('agents.setUpAction')}</Button>
    </Section>
  );
}
