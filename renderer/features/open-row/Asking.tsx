// Whom a reminder is for when it is due: the user, a model, or its session's agent.
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { locale } from '../../i18n.ts';
import { useAnsweringAgent, useHasModel, useModels } from '../../stores/models.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import type { MenuAction } from '../../ui/ActionMenu.tsx';
import { edit } from '../reminders/actions.ts';

function useAgentName({ sessionId, wakesAgent }: Reminder): string | undefined {
  const agent = useAnsweringAgent(sessionId) ?? (wakesAgent ? findSession(sessionId)?.source?.kind : undefined);
  return agent && SOURCE_NAMES[agent];
}

/** With no model and no agent, only one is on offer. */
export function useActions(reminder: Reminder): { current: string; offered: MenuAction[] } {
  const { action, wakesAgent = false } = reminder;
  const name = useAgentName(reminder);
  const hasModel = useHasModel();
  const asksModel = action === 'ask' && !wakesAgent;
  const choices = [
    {
      isOffered: true,
      isChosen: action === 'notify',
      label: t('form.notify'),
      change: { ask: false, wakesAgent: false },
    },
    {
      isOffered: name !== undefined || wakesAgent,
      isChosen: wakesAgent,
      label: name ? t('agents.ask', { name }) : t('agents.wakes'),
      change: { ask: true, wakesAgent: true },
    },
    {
      isOffered: hasModel || asksModel,
      isChosen: asksModel,
      label: t('form.ask'),
      change: { ask: true, wakesAgent: false },
    },
  ].filter(({ isOffered }) => isOffered);
  return {
    current: choices.find(({ isChosen }) => isChosen)?.label ?? '',
    offered: choices.map(({ label, change }) => ({ label, run: () => orReport(edit(reminder, change)) })),
  };
}

/** Says which tools the run will have, since a prompt such as "today's news" is useless without the right one. */
export function PromptHint({ reminder }: { reminder: Reminder }): ReactNode {
  const servers = useModels((state) => state.toolServers);
  const hasModel = useHasModel();
  const agentName = useAgentName(reminder);
  const name = reminder.wakesAgent ? agentName : undefined;
  const tools = name
    ? `${t('agents.promptHint', { name })} ${t('agents.putsBack', { name })}`
    : servers.length > 0
      ? t('form.tools', { names: new Intl.ListFormat(locale).format(servers.map((server) => server.name)) })
      : t('form.noTools');
  return (
    <p className="muted small">{name || hasModel ? `${tools} ${t('form.askHint')}` : t('form.askWithoutModel')}</p>
  );
}
