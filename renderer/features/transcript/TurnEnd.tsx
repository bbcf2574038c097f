import { t } from 'i18next';
import { Check, CircleAlert, CircleStop } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TurnOutcome } from '../../../shared/session/transcript.ts';

const KINDS = ['completed', 'max-tokens', 'blocked', 'interrupted', 'error'] as const;
const CAUSES = ['user', 'parent', 'hook', 'disposed', 'legacy'] as const;

function inWords({ kind, cause }: TurnOutcome): string {
  if (kind === 'aborted') {
    const known = CAUSES.find((candidate) => candidate === cause);
    return t(known ? `turn.stoppedBy.${known}` : 'turn.stopped');
  }
  const known = KINDS.find((candidate) => candidate === kind);
  return known ? t(`turn.${known}`) : t('turn.other', { kind });
}

export function TurnEnd({ outcome }: { outcome: TurnOutcome }): ReactNode {
  const Icon = outcome.kind === 'completed' ? Check : outcome.kind === 'error' ? CircleAlert : CircleStop;
  return (
    <p className="row small turn-end" data-failed={outcome.kind === 'error' || undefined}>
      <Icon />
      <span className="user-text">
        {inWords(outcome)}
        {outcome.detail && `: ${outcome.detail}`}
      </span>
    </p>
  );
}
