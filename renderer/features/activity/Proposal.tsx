import { commandToAllow } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { titleOf } from '../../i18n.ts';
import './activity.css';
import type { ReactNode } from 'react';
import { agentKindOf } from '../../../shared/agent/outside-agents.ts';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { useModels } from '../../stores/models.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { act } from '../reminders/actions.ts';
import { RuleAndTime } from '../reminders/RuleAndTime.tsx';

/** A wake or a command that waits for the user's word, shown whole. It is plain text, so that no markup can hide a part of it. */
export function Proposal({ reminder }: { reminder: Reminder }): ReactNode {
  const { id, sessionId, title, text, rule, zone, nextAt, revision, status } = reminder;
  const session = useSessions(({ byId }) => byId.get(sessionId));
  const kind = session && agentKindOf(session);
  const isSetUp = useModels(({ agents }) => agents.some((agent) => agent.kind === kind));
  const hasPassed = status === 'ended';
  const hasCommand = commandToAllow(reminder) !== undefined;
  const answer = (acts: Act[], said: 'approved' | 'declined'): Promise<void> =>
    act([{ id }], acts, (what) => t(`needs.${said}`, { what }));
  const approve = async (): Promise<void> => {
    const mayGoOn = !hasCommand || (await call('shell.allowCommand', { id }));
    if (mayGoOn && reminder.proposed)
      await answer([{ type: 'approve', revision }, ...(hasPassed ? [{ type: 'runNow' } as const] : [])], 'approved');
  };
  const allows = reminder.proposed ? 'waits.allowAndWake' : 'waits.allow';
  const asks = kind ? t('needs.proposal', { name: SOURCE_NAMES[kind] }) : t('needs.proposalForModel');
  return (
    <section className="proposal grow" aria-label={title}>
      <p className="row">
        <span className="one-line" dir="auto">
          {session && titleOf(session)}
        </span>
        <span className="one-line muted small">{reminder.proposed ? asks : t('waits.proposal')}</span>
      </p>

      <p className="user-text card-title">{title}</p>
      {text && <p className="user-text">{text}</p>}
      <RuleAndTime rule={rule} zone={zone} nextAt={nextAt} />

      {reminder.proposed && kind && !isSetUp && (
        <p className="muted small">{t('needs.notSetUp', { name: SOURCE_NAMES[kind] })}</p>
      )}
      <div className="row">
        <Button look="primary" onClick={onFirstClick(() => orReport(approve()))}>
          {t(hasCommand ? allows : hasPassed ? 'needs.approveAndRun' : 'needs.approve')}
        </Button>
        <Button onClick={onFirstClick(() => orReport(answer([{ type: 'decline' }], 'declined')))}>
          {t(hasCommand ? 'waits.decline' : 'needs.decline')}
        </Button>
      </div>
    </section>
  );
}
