// Typed words change only the parts of a rule that they name. This is what the others are taken from.

import { DAY, SECOND, toIso } from '../instants.ts';
import { dayOf, parseWall } from './calendar/wall-time.ts';
import { dayAt, instantAt, type Present, secondsOfDay } from './day-rules.ts';
import { timeOfDay } from './names.ts';
import { isAllDay, type Repeats, type Rule } from './rule.ts';
import { partsOf, withParts } from './rule-parts.ts';

export interface Kept {
  rule: Rule;
  /** Of its next time, or of its last. */
  day: number;
  /** Seconds after midnight. None for a day with no hour, or a rule with no hour of its own. */
  times: number[];
  /** Its last day, if that is still ahead. */
  until: string | undefined;
}

export function keptOf(rule: Rule, present: Present): Kept | undefined {
  const { date, time, locked, until } = partsOf(rule, present);
  if (date === null) return undefined;
  const keepsPace =
    (rule.kind === 'interval' && (rule.seconds * SECOND) % DAY !== 0) ||
    (rule.kind === 'after-done' && rule.seconds > 0);
  const hasHour = time !== null && !keepsPace && !locked.includes('time');
  const hasLastDay =
    until !== null && !('count' in rule) && dayOf(parseWall(until)) >= dayAt(present.now, present.zone);
  return {
    rule,
    day: dayOf(parseWall(date)),
    times: !hasHour ? [] : rule.kind === 'calendar' ? rule.times : [secondsOfDay(time)],
    until: hasLastDay ? (rule as Repeats).until : undefined,
  };
}

/** One time, of which the words gave only the day or only the hour. Undefined if there is nothing to keep. */
export function withKeptParts(
  { day, time, allDay }: { day?: number | undefined; time?: number | undefined; allDay?: boolean },
  kept: Kept,
  present: Present,
): Rule | undefined {
  const [hour] = kept.times;
  if (allDay && hour !== undefined) {
    const at = instantAt(day as number, hour, present.zone);
    return at > present.now ? { kind: 'once', at: toIso(at) } : undefined;
  }
  const isHourAlone = day === undefined && time !== undefined && time % 60 === 0;
  if (!isHourAlone || (hour === undefined && !isAllDay(kept.rule))) return undefined;
  return withParts(kept.rule, { time: timeOfDay(time % (DAY / SECOND)).slice(0, 5) }, present);
}
