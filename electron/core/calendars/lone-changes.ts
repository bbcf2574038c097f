// An invitation may move or cancel one date of a series that only an earlier file had.
import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { withLead } from '../../../shared/schedule/calendar/adjustments.ts';
import { instantOfWall } from '../../../shared/schedule/calendar/wall-time.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { exceptionIn } from '../../../shared/schedule/parse-rrule.ts';
import type { ValidReminder } from '../../../shared/schedule/reminder.ts';
import { isSingle, type Rule } from '../../../shared/schedule/rule.ts';
import type { CalendarDraft } from './drafts.ts';
import type { Revision } from './revisions.ts';
import { instantOf, isDay, occurrenceNamed, wallOf } from './stamps.ts';

function withoutDate(
  reminder: ValidReminder,
  rule: Rule,
  change: Revision,
  whole: Revision | undefined,
  deviceZone: string,
): Rule {
  if (!change.replaces) return rule;
  const zone = reminder.zone ?? deviceZone;
  const date = whole?.series ? occurrenceNamed(change.replaces, whole.series.start, zone) : change.replaces;
  const from = instantOf(date, zone);
  const to = isDay(date) ? instantOfWall(wallOf(date) + DAY, zone) : from + 1;

  if (rule.kind === 'once' || rule.kind === 'dates') {
    // A list holds the times of the rings, and its key says how long before each date they are.
    const [, days, seconds] = /\n(-?\d+)d(-?\d+)s$/.exec(reminder.calendarKey ?? '') ?? [];
    if (!days) return rule;
    const first = withLead(from, { days: Number(days), seconds: Number(seconds) }, zone);
    const end = change.endsSeries ? Infinity : first + to - from;
    const at = [rule.at].flat().filter((ring) => Date.parse(ring) < first || Date.parse(ring) >= end);
    return at.length === [rule.at].flat().length ? rule : { kind: 'dates', at };
  }
  if (isSingle(rule)) return rule;
  const { lead: _, ...unled } = rule;
  const next = occurrencesOf(unled, zone).after(from - 1);
  if (next === undefined) return rule;
  const { count: __, ...uncounted } = rule;
  if (change.endsSeries) return { ...uncounted, until: toIso(from - SECOND) };
  return next < to
    ? { ...rule, except: [...(rule.except ?? []), exceptionIn(date.moment, date.zone, reminder.zone)] }
    : rule;
}

/** A stored reminder of the series, without the dates that these changes replace. */
export function seriesDraft(
  reminder: ValidReminder,
  changes: Revision[],
  whole: Revision | undefined,
  deviceZone: string,
): CalendarDraft {
  const { calendarKey: key = '', title, text, action, zone, status } = reminder;
  const rule = changes.reduce((left, change) => withoutDate(reminder, left, change, whole, deviceZone), reminder.rule);
  return {
    key,
    content: { title, text, action, rule, zone },
    status,
    updatesOnly: true,
    standsIn: false,
    shortened: false,
  };
}
