// Rules that name a day, or count from Done, and so have their instants worked out later.
import { DAY, SECOND, toIso } from '../instants.ts';
import {
  dayOf,
  dayOfDate,
  formatDay,
  formatWall,
  instantOfWall,
  inZone,
  parseWall,
  wallAt,
} from './calendar/wall-time.ts';
import { type AfterDoneRule, isAllDay, type OnceRule, type Repeats, type Rule } from './rule.ts';

export interface Present {
  now: number;
  zone: string;
  /** Seconds after midnight at which a day with no hour rings. */
  usualTime: number;
}

export function dayAt(instant: number, zone: string): number {
  return dayOf(wallAt(instant, zone));
}

/** Seconds after midnight. */
export function timeAt(instant: number, zone: string): number {
  const wall = wallAt(instant, zone);
  return Math.floor((wall - dayOf(wall) * DAY) / SECOND);
}

export function instantAt(day: number, time: number, zone: string): number {
  return instantOfWall(day * DAY + time * SECOND, zone);
}

/** "09:30" as seconds after midnight. */
export function secondsOfDay(clockTime: string): number {
  const [hour = 0, minute = 0] = clockTime.split(':').map(Number);
  return hour * 3600 + minute * 60;
}

/** Today, once its usual hour has passed, is now. */
export function onDay(day: number, { now, zone, usualTime }: Present): OnceRule {
  const at = instantAt(day, usualTime, zone);
  return { kind: 'once', at: toIso(day === dayAt(now, zone) ? Math.max(at, now) : at), day: formatDay(day) };
}

export function countedFrom(wait: Omit<AfterDoneRule, 'kind' | 'at'>, doneAt: number, present: Present): string {
  const { months, days, seconds, time = present.usualTime } = wait;
  const later = inZone(doneAt, present.zone).add({ months, days });
  if (seconds > 0) return toIso(later.epochMilliseconds + seconds * SECOND);
  return toIso(instantAt(dayOfDate(later.toPlainDate()), time, present.zone));
}

/** Another length of wait, counted from the same Done. */
export function withWait(
  rule: AfterDoneRule,
  wait: Omit<AfterDoneRule, 'kind' | 'at'>,
  present: Present,
): AfterDoneRule {
  const { months, days, seconds, at, previousAt } = rule;
  const doneAt = inZone(Date.parse(at) - seconds * SECOND, present.zone).subtract({ months, days }).epochMilliseconds;
  return { ...wait, kind: 'after-done', at: countedFrom(wait, doneAt, present), ...(previousAt && { previousAt }) };
}

/** Keeps its last day and the days that it leaves out, which are stored with the old times. */
export function keepingItsDays<Kind extends Repeats>(rule: Kind, zone: string): Kind {
  const dayIn = (moment: string): number =>
    moment.endsWith('Z') ? dayAt(Date.parse(moment), zone) : dayOf(parseWall(moment));
  return {
    ...rule,
    ...(rule.until && { until: formatWall((dayIn(rule.until) + 1) * DAY - SECOND) }),
    ...(rule.except && { except: rule.except.map((moment) => formatDay(dayIn(moment))) }),
  };
}

/** After a change of the usual hour or of the zone. A time is not moved into the past, or out of it. */
export function atUsualTime(rule: Rule, { now, zone, usualTime }: Present): Rule {
  if (rule.kind === 'calendar')
    return rule.allDay && rule.times[0] !== usualTime ? { ...keepingItsDays(rule, zone), times: [usualTime] } : rule;
  if (rule.kind === 'rrule' && rule.allDay) {
    const start = formatWall(dayOf(parseWall(rule.start)) * DAY + usualTime * SECOND);
    return start === rule.start ? rule : { ...keepingItsDays(rule, zone), start };
  }
  if (rule.kind !== 'once' && rule.kind !== 'after-done') return rule;
  const before = Date.parse(rule.at);
  if (!isAllDay(rule) || before <= now) return rule;
  const day = rule.kind === 'once' && rule.day ? dayOf(parseWall(rule.day)) : dayAt(before, zone);
  const at = instantAt(day, usualTime, zone);
  return at > now && at !== before ? { ...rule, at: toIso(at) } : rule;
}
