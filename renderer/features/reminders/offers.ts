// The readings of an unclear line, each with the words that its button shows.
import { t } from '../../../shared/locales/window/index.ts';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import type { Reading } from '../../../shared/schedule/sentence/readings.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { language } from '../../i18n.ts';
import { dateInWords, dayInWords, momentInWords } from '../../ui/time-words.ts';

export interface Offer extends Reading {
  label: string;
}

function timeInWords({ rule, zone, next: [next] }: RulePreview): string {
  if (rule.kind !== 'once' || !next) return describeRule(rule, zone, language);
  return (isAllDay(rule) ? dayInWords : momentInWords)(Date.parse(next), Date.now(), zone);
}

/** `preview` says what a reading would come to where it is typed. One that it refuses is not offered. */
export async function offersOf(
  readings: Reading[] | undefined,
  preview: (reading: Reading) => Promise<RulePreview>,
): Promise<Offer[]> {
  const offers = await Promise.allSettled(
    (readings ?? []).map(async (reading) => {
      const { when, deadline } = reading;
      const words = [
        when && timeInWords(await preview(reading)),
        deadline && t('reminders.deadlineOn', { day: dateInWords(deadline, { dateStyle: 'medium' }) }),
      ];
      return { ...reading, label: words.filter(Boolean).join(' · ') || t('form.giveBack') };
    }),
  );
  return offers.flatMap((offer) => (offer.status === 'fulfilled' ? [offer.value] : []));
}
