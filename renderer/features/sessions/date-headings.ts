import { DAY, toIso } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { dateIn, dateInWords, startOfDate } from '../../ui/time-words.ts';

/** The stretch of the list that an instant falls in, and the instant at which that stretch begins. */
export function dateHeading(at: string, today: string, zone: string): { heading: string; from: string } {
  const daysAgo = (days: number): string =>
    toIso(startOfDate(toIso(Date.parse(today) - days * DAY).slice(0, 10), zone));
  const recent = [
    { heading: t('common.today'), from: daysAgo(0) },
    { heading: t('common.yesterday'), from: daysAgo(1) },
    ...[7, 30].map((count) => ({ heading: t('sessions.lastDays', { count }), from: daysAgo(count) })),
  ];
  const month = `${dateIn(Date.parse(at), zone).slice(0, 7)}-01`;
  return (
    recent.find(({ from }) => at >= from) ?? {
      heading: dateInWords(month, { month: 'long', year: 'numeric' }),
      from: toIso(startOfDate(month, zone)),
    }
  );
}
