// An invitation may move or cancel one date of a series that only an earlier file had.
import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { withLead } from '../../../shared/schedule/calendar/adjustments.ts';
import { instantOfWall } from '../../../shared/schedule/calendar/wall-time.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { exceptionIn } from '../../../shared/schedule/parse-rrule.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { isSingle, type Rule } from '../../../shared/schedule/rule.ts';
import type { CalendarDraft } from './drafts.ts';
import { minus, NO_LENGTH } from './durations.ts';
import type { Entry } from './entry.ts';
import type { Revision } from './revisions.ts';
import { dateInKey } from './rung-dates.ts';
import type { Series } from './series.ts';
import { atWall, instantOf, isDay, occurrenceNamed, type Stamp, wallOf } from './stamps.ts';

/** `date` is the occurrence as `series`, which the reminder was made of, has it. */
function withoutDate(
  reminder: Reminder,
  date: Stamp,
  andLater: boolean,
  series: Series | undefined,
  zone: string,
): Rule {
  const { rule } = reminder;
  const from = instantOf(date, zone);
  const to = isDay(date) ? instantOfWall(wallOf(date) + DAY, zone) : from + 1;

  if (rule.kind === 'once' || rule.kind === 'dates') {
    // A list holds the times of the rings, and its key says how long before each date they are.
    const [, days, seconds] = /\n(-?\d+)d(-?\d+)s$/.exec(reminder.calendarKey ?? '') ?? [];
    if (!days) return rule;
    const first = withLead(
      from,
      minus({ days: Number(days), seconds: Number(seconds) }, series?.delay ?? NO_LENGTH),
      zone,
    );
    const end = andLater ? Infinity : first + to - from;
    const at = [rule.at].flat().filter((ring) => Date.parse(ring) < first || Date.parse(ring) >= end);
    return at.length === [rule.at].flat().length ? rule : { kind: 'dates', at };
  }
  if (isSingle(rule)) return rule;
  const { lead: _, ...unled } = rule;
  const next = occurrencesOf(unled, zone).after(from - 1);
  if (next === undefined) return rule;
  const { count: __, ...uncounted } = rule;
  if (andLater) return { ...uncounted, until: toIso(from - SECOND) };
  return next < to
    ? { ...rule, except: [...(rule.except ?? []), exceptionIn(date.moment, date.zone, reminder.zone)] }
    : rule;
}

function changedRule(
  reminder: Reminder,
  { replaces: begins, series }: Revision,
  changes: Revision[],
  deviceZone: string,
): Rule {
  const zone = reminder.zone ?? deviceZone;
  return changes.reduce((rule, { replaces, endsSeries = false }) => {
    if (!replaces || (begins && instantOf(replaces, zone) <= instantOf(begins, zone))) return rule;
    const named = series ? occurrenceNamed(replaces, series.start, zone) : replaces;
    const date = series?.wallShift && !isDay(named) ? atWall(named, wallOf(named) + series.wallShift) : named;
    return withoutDate({ ...reminder, rule }, date, endsSeries, series, zone);
  }, reminder.rule);
}

/** The entry's stored reminders that the file does not repeat, without the dates that its changes replace. */
export function standingDrafts({ changes, standing }: Entry, stored: Reminder[], deviceZone: string): CalendarDraft[] {
  if (changes.length === 0) return [];
  return stored.flatMap((reminder) => {
    const { calendarKey: key = '', title, text, action, zone, status } = reminder;
    const source = standing.find(({ replaces }) => (replaces?.moment ?? '') === dateInKey(key));
    if (!source) return [];
    const content = { title, text, action, zone, rule: changedRule(reminder, source, changes, deviceZone) };
    return { key, content, status, updatesOnly: true, shortened: false };
  });
}
