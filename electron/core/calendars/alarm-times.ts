// An entry's alarms, counted from the time of its one reminder.

import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { withLead } from '../../../shared/schedule/calendar/adjustments.ts';
import { instantOfWall } from '../../../shared/schedule/calendar/wall-time.ts';
import type { Alarm as StoredAlarm } from '../../../shared/schedule/reminder.ts';
import { invalidRule } from '../../../shared/schedule/rule.ts';
import type { Alarm } from './alarms.ts';
import type { Lead } from './durations.ts';
import type { Series } from './series.ts';
import type { Span } from './span.ts';
import { atWall, instantOf, isDay, type Setting, type Stamp, wallLike, wallOf } from './stamps.ts';

const MOST_ALARMS = 60;
const END_OF_CALENDAR = Date.UTC(10_000, 0);
const FARTHEST_YEARS = 10;
const FARTHEST = FARTHEST_YEARS * 366 * DAY;

/** Calendar days are counted on the clock of the series. */
export function before(stamp: Stamp, lead: Lead, { start, zone }: Series): number {
  if (!start.defined || lead.days === 0) return withLead(instantOf(stamp, zone), lead, zone);
  return instantOf(atWall(start, wallLike(stamp, start, zone) - lead.days * DAY), zone) - lead.seconds * SECOND;
}

/** For an alarm at a set time. Dismissing it also stops its repeats. */
export function ringsOfFixed({ trigger, rings, acknowledged }: Alarm, now: number): number[] {
  if (!('at' in trigger)) return [];
  return rings.map((seconds) => trigger.at + seconds * SECOND).filter((at) => at <= now || trigger.at > acknowledged);
}

/** One at the entry's own time is left out, since the reminder rings then anyway. */
export function countedFromOwnTime(alarms: Alarm[], span: Span, series: Series, setting: Setting): StoredAlarm[] {
  const { zone } = series;
  const own = isDay(span.due)
    ? instantOfWall(wallOf(span.due) + setting.usualTime * SECOND, zone)
    : instantOf(span.due, zone);
  const isSeries = series.recurrence !== undefined || series.dates.length > 1;
  const leadOf = (at: number, days: number): Lead => ({
    days,
    seconds: (withLead(own, { days, seconds: 0 }, zone) - at) / SECOND,
  });

  const counted = alarms.flatMap((alarm): StoredAlarm[] => {
    const { trigger, rings, acknowledged } = alarm;
    if ('at' in trigger)
      return ringsOfFixed(alarm, setting.now).flatMap((at): StoredAlarm[] =>
        at === own ? [] : isSeries || at < own ? [{ at: toIso(at) }] : [leadOf(at, 0)],
      );
    const first = before(trigger.fromEnd ? span.end : span.start, trigger.lead, series);
    const days = Math.max(0, trigger.lead.days);
    return rings.flatMap((later): StoredAlarm[] | StoredAlarm => {
      const at = first + later * SECOND;
      if (at >= END_OF_CALENDAR) throw invalidRule(worded('calendars.datesUnreadable'));
      // A reminder cannot count days on a clock that only the file defines, so each date gets an instant.
      if (series.start.defined && !series.recurrence && days > 0 && at < own)
        return series.dates.map((date) => ({
          at: toIso(before(date, trigger.lead, series) + at - before(span.start, trigger.lead, series)),
        }));
      const dismissedUpTo = acknowledged + later * SECOND;
      const dismissed = dismissedUpTo > setting.now && { dismissedUpTo: toIso(dismissedUpTo) };
      if (!(Math.abs(at - own) <= FARTHEST)) setting.note(worded('calendars.alarmTooFar', { n: FARTHEST_YEARS }));
      else if (at !== own) return { ...leadOf(at, at < own ? days : 0), ...dismissed };
      return [];
    });
  });
  const distinct = [...new Map(counted.map((alarm) => [JSON.stringify(alarm), alarm])).values()];
  const most = Math.max(MOST_ALARMS, series.start.defined ? 2 * series.dates.length : 0);
  if (distinct.length > most) setting.note(worded('calendars.alarmsCut', { n: most }));
  return distinct.slice(0, most);
}
