import { CircleAlert, CircleStop } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { TurnOutcome } from '../../../shared/session/transcript.ts';
import { translate } from '../../i18n.ts';
import { Button } from '../../ui/Button.tsx';

const KINDS = ['max-tokens', 'blocked', 'interrupted', 'forked', 'error'] as const;
const CAUSES = ['user', 'parent', 'hook', 'disposed', 'legacy'] as const;

function inWords({ kind, cause }: TurnOutcome): string {
  if (kind === 'aborted') {
    const known = CAUSES.find((candidate) => candidate === cause);
    return t(known ? `turn.stoppedBy.${known}` : 'turn.stopped');
  }
  const known = KINDS.find((candidate) => candidate === kind);
  return known ? t(`turn.${known}`) : t('turn.other', { kind });
}

interface Props {
  outcome: TurnOutcome;
  tokens: number;
  /** Given for the latest turn, when it could be taken up again. */
  onRetry?: () => void;
}

/** For a turn that did not end well. */
export function TurnEnd({ outcome, tokens, onRetry }: Props): ReactNode {
  const Icon = outcome.kind === 'error' ? CircleAlert : CircleStop;
  return (
    <p className="row small turn-end" data-failed={outcome.kind === 'error' || undefined}>
      <Icon />
      <span className="user-text">
        {inWords(outcome)}
        {outcome.detail && `: ${translate(outcome.detail, outcome)}`}
        {tokens > 0 && ` · ${t('turn.tokens', { count: tokens })}`}
      </span>
      {onRetry && outcome.kind !== 'blocked' && (
        <Button look="chip" onPress={onRetry}>
          {t(outcome.kind === 'error' ? 'turn.retry' : 'turn.goOn')}
        </Button>
      )}
    </p>
  );
}
