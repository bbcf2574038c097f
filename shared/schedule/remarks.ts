import { SECOND } from '../instants.ts';
import type { Language } from '../locales/language.ts';
import { inLanguage } from '../locales/messages.ts';
import { type Delivery, isLate } from './reminder.ts';
import { describeDuration } from './wording.ts';

/** What a delivery has to own up to: "2 hours 12 minutes late", "3 earlier times were missed". */
export function remarksOn(
  { scheduledAt, deliveredAt, missed, problem }: Pick<Delivery, 'scheduledAt' | 'deliveredAt' | 'missed' | 'problem'>,
  language: Language = 'en',
): string[] {
  const [due, delivered] = [Date.parse(scheduledAt), Date.parse(deliveredAt)];
  const wholeMinutes = Math.floor((delivered - due) / SECOND / 60) * 60;
  return [
    isLate(due, delivered) && `${describeDuration(wholeMinutes, 2)} late`,
    missed > 0 && `${missed.toLocaleString('en')} earlier ${missed === 1 ? 'time was' : 'times were'} missed`,
    problem,
  ]
    .filter((remark) => typeof remark === 'string')
    .map((remark) => inLanguage(remark, language));
}
