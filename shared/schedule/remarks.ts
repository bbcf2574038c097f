import { SECOND } from '../instants.ts';
import type { Language } from '../locales/language.ts';
import { inLanguage, worded } from '../locales/wording.ts';
import { type Delivery, isLate } from './reminder.ts';
import { durationInWords } from './wording.ts';

/** What a delivery has to own up to: "2 hours 12 minutes late", "3 earlier times were missed". */
export function remarksOn(
  {
    ringsAt,
    deliveredAt,
    missed,
    problem,
    wording,
    again,
    warnsOf,
    isDeadline,
    cause,
  }: Pick<
    Delivery,
    'cause' | 'isDeadline' | 'ringsAt' | 'deliveredAt' | 'missed' | 'problem' | 'wording' | 'again' | 'warnsOf'
  >,
  language: Language = 'en',
): string[] {
  const due = Date.parse(ringsAt);
  const delivered = Date.parse(deliveredAt);
  const wholeMinutes = Math.floor((delivered - due) / SECOND / 60) * 60;
  const minutesUntil = (instant: string): number => Math.round((Date.parse(instant) - delivered) / SECOND / 60) * 60;
  return [
    cause !== undefined && (cause.wording ?? cause.message),
    warnsOf !== undefined && worded('reminders.comingIn', { duration: durationInWords(minutesUntil(warnsOf), 2) }),
    isDeadline === true && worded('reminders.deadlineCame'),
    !again &&
      warnsOf === undefined &&
      isLate(due, delivered) &&
      worded('reminders.late', { duration: durationInWords(wholeMinutes, 2) }),
    missed > 0 &&
      worded(missed === 1 ? 'reminders.earlierTimeMissed' : 'reminders.earlierTimesWere', {
        n: missed.toLocaleString('en'),
      }),
    problem !== null && (wording ?? problem),
  ]
    .filter((remark) => remark !== false)
    .map((remark) => inLanguage(remark, language));
}
