import { t } from '../../../shared/locales/window/index.ts';
import { type Check, commandToAllow, type Reminder } from '../../../shared/schedule/reminder.ts';
import { describeWait } from '../../../shared/schedule/waits.ts';
import { language } from '../../i18n.ts';
import { inWords } from './actions.ts';

function checkInWords({ at, status, said }: Check): string[] {
  const outcome = status === null ? t('waits.timedOut') : said || t('waits.status', { status });
  return [t('waits.lastRan', { time: inWords(at) }), outcome];
}

/** What a row says of its waiting. */
export function waitingInWords(reminder: Reminder): string[] {
  const { rule, waiting, status, nextAt, dueAt } = reminder;
  if (status === 'ended' || dueAt) return [];
  if (rule.kind !== 'wait') return reminder.unlessResumed && nextAt ? [t('waits.unlessResumed')] : [];
  return [
    describeWait(rule, language),
    ...(commandToAllow(reminder) ? [t('waits.notAllowed')] : waiting?.lastCheck ? checkInWords(waiting.lastCheck) : []),
  ];
}
