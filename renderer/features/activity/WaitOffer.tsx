import { type ReactNode, useCallback, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { openDialog } from '../../stores/dialogs.ts';
import type { TimedView } from '../../stores/reminders.ts';
import { orReport } from '../../stores/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { inWords } from '../reminders/actions.ts';
import { useOpenRows } from '../reminders/open-rows.ts';
import { continueThen, tellWhenItStops } from './wait-actions.ts';

/** For a session that works or is at its limit: the one click that sets a reminder for it, or word that it is set. */
export function WaitOffer({ session }: { session: SessionSummary }): ReactNode {
  const { id, activity, archived } = session;
  const isLimited = activity?.state === 'limited';
  const [isBusy, setBusy] = useState(false);
  const [set] = useOpenRows(
    useCallback(
      ({ reminder: { sessionId, rule, action, nextAt, waiting } }: TimedView) =>
        sessionId === id &&
        (isLimited
          ? action === 'ask' && nextAt !== null && (rule.kind === 'wait' || rule.kind === 'once')
          : waiting !== undefined && rule.kind === 'wait' && rule.for === 'agent'),
      [id, isLimited],
    ),
  );
  if (archived || !(isLimited || activity?.state === 'working')) return null;
  // Its own row says that the user will be told.
  if (set)
    return (
      isLimited && <span className="row-time">{t('waits.continues', { time: inWords(set.reminder.nextAt) })}</span>
    );
  const press = ({ target }: { target: Element }): void => {
    if (isLimited && activity.resetsAt === null) return void openDialog({ kind: 'continue', session, anchor: target });
    if (isBusy) return;
    setBusy(true);
    orReport((isLimited ? continueThen(session) : tellWhenItStops(session)).finally(() => setBusy(false)));
  };
  return (
    <Button look="chip" onPress={press}>
      {t(isLimited ? 'waits.continueThen' : 'waits.tellMe')}
    </Button>
  );
}
