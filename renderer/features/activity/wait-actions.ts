import { LONGEST_REMINDER_TITLE } from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { excerpt } from '../../../shared/text.ts';
import { call } from '../../api.ts';
import { reading, titleOf } from '../../i18n.ts';
import { showToast } from '../../stores/toasts.ts';
import { inTurn } from '../../stores/undo.ts';
import { sayAdded } from '../reminders/actions.ts';

export async function tellWhenItStops(session: SessionSummary): Promise<void> {
  const title = excerpt(titleOf(session), LONGEST_REMINDER_TITLE);
  sayAdded([await inTurn(call('reminder.add', { sessionId: session.id, title, when: 'when finished' }))], true);
}

/** Wakes it once: at the reset, or at the time that the user has given. */
export async function continueThen(
  { id: sessionId, source }: SessionSummary,
  when = 'when the limit resets',
): Promise<void> {
  const asks = source ? { wakesAgent: true } : { ask: true };
  const title = t('waits.continuePrompt');
  const added: Reminder = await inTurn(call('reminder.add', { sessionId, title, when, ...asks, ...reading }));
  sayAdded([added]);
  // Codex shows its lock only to a second writer.
  const isHeld = await call('activity.isHeld', { sessionId });
  if (isHeld || source?.kind === 'codex')
    showToast({ topic: 'held', isLasting: isHeld, text: t(isHeld ? 'waits.held' : 'waits.mayBeHeld') });
}
