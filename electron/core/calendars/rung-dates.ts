// A series may have rung for a date before a later file changes that date. It should then be due once, or not at all.
import { DAY } from '../../../shared/instants.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import type { CalendarDraft } from './drafts.ts';
import type { Entry } from './entry.ts';
import { instantOf, isDay } from './stamps.ts';

/** The changed date that a key belongs to, or '' for the series. */
export function dateInKey(key = ''): string {
  return key.split('\n')[1] ?? '';
}

/** `drafts` and `stored` are those of the entry. */
export function allowingForRungDates(
  entry: Entry,
  drafts: CalendarDraft[],
  stored: Reminder[],
  { now, zone }: Present,
): CalendarDraft[] {
  const series = stored.filter(({ calendarKey }) => dateInKey(calendarKey) === '');
  const isPartlyRead = 'only' in entry.decides && entry.decides.only.length === 0;
  if (series.length === 0 || isPartlyRead) return drafts;

  const isUpToDate = series.every(({ nextAt }) => nextAt === null || Date.parse(nextAt) > now);
  const allowed = drafts.map((draft) => {
    const { rule } = draft.content;
    const hasRung = draft.dueToday && isUpToDate && rule.kind === 'once' && rule.day === dateInKey(draft.key);
    return hasRung ? { ...draft, dueToday: false, updatesOnly: true } : draft;
  });

  const byDate = Map.groupBy(allowed, ({ key }) => dateInKey(key));
  const stillDue = entry.changes.flatMap(({ replaces }) =>
    replaces && byDate.get(replaces.moment)?.every(({ updatesOnly }) => updatesOnly)
      ? instantOf(replaces, zone) + (isDay(replaces) ? DAY : 0)
      : [],
  );
  const answersAfter = stillDue.reduce((latest, at) => Math.max(latest, at), 0);
  return allowed.map((draft) => ({ ...draft, answersAfter }));
}
