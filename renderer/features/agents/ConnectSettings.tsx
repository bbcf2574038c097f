import { type ReactNode, useState } from 'react';
import { CONNECTABLE, type Connectable } from '../../../shared/agent/connecting.ts';
import { AGENT_KINDS, type AgentKind } from '../../../shared/agent/outside-agents.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { Wording } from '../../../shared/locales/wording.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { explain, say } from '../../i18n.ts';
import { askAgain, useCall } from '../../queries.ts';
import { changeSettings, useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';

function TellOf({ kind }: { kind: AgentKind }): ReactNode {
  const quietAgents = useSettings(({ settings }) => settings.quietAgents);
  const others = quietAgents.filter((other) => other !== kind);
  return (
    <label className="row small">
      <input
        type="checkbox"
        aria-label={t('needs.tellOfNamed', { name: SOURCE_NAMES[kind] })}
        checked={!quietAgents.includes(kind)}
        onChange={({ target }) =>
          orReport(changeSettings({ quietAgents: target.checked ? others : [...others, kind] }))
        }
      />
      {t('needs.tellOf')}
    </label>
  );
}

function AgentRow({
  kind,
  isConnected,
  isFollowed,
}: {
  kind: AgentKind;
  isConnected: boolean;
  isFollowed: boolean;
}): ReactNode {
  const [outcome, setOutcome] = useState<{ isBusy?: true; notes?: Wording[] | undefined; error?: string }>({});
  const name = SOURCE_NAMES[kind];
  const change = (connectable: Connectable): void => {
    if (outcome.isBusy) return;
    setOutcome({ isBusy: true });
    call('shell.connectAgent', { kind: connectable, remove: isConnected })
      .then(
        (result) => setOutcome({ notes: result?.notes }),
        (error: unknown) => setOutcome({ error: explain(error) }),
      )
      .finally(() => askAgain('agents.connected'));
  };
  const connectable = CONNECTABLE.find((one) => one === kind);
  return (
    <li aria-busy={outcome.isBusy}>
      <div className="row wrap">
        <p className="grow">
          <span className="card-title">{name}</span>
          {isConnected && <span className="muted small"> · {t('connecting.connected')}</span>}
        </p>
        {isFollowed && <TellOf kind={kind} />}
        {connectable && (
          <Button
            look="chip"
            aria-label={t(isConnected ? 'connecting.removeNamed' : 'connecting.addNamed', { name })}
            onPress={() => change(connectable)}
          >
            {t(isConnected ? 'connecting.remove' : 'connecting.add')}
          </Button>
        )}
      </div>
      {outcome.error && <Alert error>{outcome.error}</Alert>}
      {outcome.notes && <output className="small user-text">{outcome.notes.map(say).join('\n')}</output>}
    </li>
  );
}

export function ConnectSettings(): ReactNode {
  const connected = useCall('agents.connected', {}) ?? [];
  const followed = (useCall('source.list', {}) ?? []).filter((folder) => folder.followed);
  const has = (some: { kind: string }[], kind: AgentKind): boolean => some.some((one) => one.kind === kind);
  const kinds = [...new Set([...CONNECTABLE, ...AGENT_KINDS.filter((kind) => has(followed, kind))])];
  return (
    <Section title={t('connecting.heading')} hint={t('connecting.hint')}>
      <ul className="plain-list boxed-list">
        {kinds.map((kind) => (
          <AgentRow key={kind} kind={kind} isConnected={has(connected, kind)} isFollowed={has(followed, kind)} />
        ))}
      </ul>
    </Section>
  );
}
