// A rule as the form's controls show it. Changing one part leaves the rest of the rule as it is.

import { DAY, SECOND, toIso } from '../instants.ts';
import { dateOf, dayOf, formatDay, formatWall, parseWall, resolveMoment } from './calendar/wall-time.ts';
import {
  countedFrom,
  dayAt,
  instantAt,
  keepingItsDays,
  onDay,
  type Present,
  secondsOfDay,
  timeAt,
  withWait,
} from './day-rules.ts';
import { timeOfDay, WORKING_DAYS } from './names.ts';
import { occurrencesOf } from './occurrences.ts';
import type { REPEATS, RuleParts } from './reminder.ts';
import { joinRrule, splitRrule } from './rrule-parts.ts';
import { type CalendarRule, type CalendarUnit, hasNoTime, isAllDay, isSingle, type Rule, repeats } from './rule.ts';
import { spelledOut } from './wording-parts.ts';

export type PartsChange = Partial<Pick<RuleParts, 'date' | 'time' | 'every' | 'until'>> & {
  repeat?: (typeof REPEATS)[number];
};

const REPEAT_OF_UNIT = { day: 'daily', week: 'weekly', month: 'monthly', year: 'yearly' } as const;
const UNIT_OF_REPEAT = { daily: 'day', weekly: 'week', weekdays: 'week', monthly: 'month', yearly: 'year' } as const;

/** The next time, or the last one of a rule that is over. */
function shownInstant(rule: Rule, { now, zone }: Present): number | undefined {
  const occurrences = occurrencesOf(rule, zone);
  return occurrences.after(now) ?? occurrences.upTo(now);
}

function repeatOf(rule: Rule): RuleParts['repeat'] {
  if (!repeats(rule)) return 'never';
  if (rule.kind === 'after-done') return rule.months + rule.seconds === 0 ? 'after-done' : 'other';
  if (rule.kind !== 'calendar') return 'other';
  const onWorkingDays = rule.unit === 'week' && rule.every === 1 && rule.weekdays?.join() === WORKING_DAYS.join();
  return onWorkingDays ? 'weekdays' : REPEAT_OF_UNIT[rule.unit];
}

/** Whether one date, or one time of day, says nothing about this rule. */
function lockedParts(rule: Rule): RuleParts['locked'] {
  if (rule.kind === 'dates' || (!isSingle(rule) && rule.lead)) return ['date', 'time'];
  if (rule.kind === 'cron') return /^\d+ \d+ /.test(rule.expression) ? [] : ['time'];
  if (rule.kind !== 'rrule') return [];
  const { withinDay, times } = spelledOut(rule);
  return withinDay || times.length > 1 ? ['time'] : [];
}

export function partsOf(rule: Rule, present: Present): RuleParts {
  const at = shownInstant(rule, present);
  const { zone } = present;
  const until = isSingle(rule) || rule.kind === 'dates' ? undefined : rule.until;
  const repeat = repeatOf(rule);
  return {
    date: at === undefined ? null : formatDay(dayAt(at, zone)),
    time: at === undefined || isAllDay(rule) ? null : timeOfDay(timeAt(at, zone)).slice(0, 5),
    repeat,
    every: rule.kind === 'calendar' ? rule.every : rule.kind === 'after-done' && repeat !== 'other' ? rule.days : 1,
    until: until ? formatDay(dayAt(resolveMoment(until, zone), zone)) : null,
    locked: lockedParts(rule),
  };
}

function once(day: number, time: number | undefined, present: Present): Rule {
  return time === undefined ? onDay(day, present) : { kind: 'once', at: toIso(instantAt(day, time, present.zone)) };
}

/** The days of a repeat that falls on `day`. */
function daysFrom(unit: CalendarUnit, day: number): Pick<CalendarRule, 'weekdays' | 'monthDays' | 'months'> {
  const date = dateOf(day);
  if (unit === 'day') return {};
  if (unit === 'week') return { weekdays: [date.dayOfWeek] };
  return { monthDays: [date.day], ...(unit === 'year' && { months: [date.month] }) };
}

function withTime(rule: Rule, given: number | undefined, present: Present): Rule {
  const { now, zone, usualTime } = present;
  const time = given ?? usualTime;
  const shown = shownInstant(rule, present);
  const day = dayAt(shown ?? now, zone);
  // A repeat goes on from the day shown, so that a later hour does not ring a second time today.
  const start = formatDay(day);
  switch (rule.kind) {
    case 'wait':
    case 'someday':
    case 'once': {
      if (given === undefined) return shown === undefined ? rule : onDay(Math.max(day, dayAt(now, zone)), present);
      const earliest = Math.max(day, dayAt(now, zone));
      return once(instantAt(earliest, time, zone) > now ? earliest : earliest + 1, time, present);
    }
    case 'after-done': {
      const { time: _, ...wait } = rule;
      const keepsHour = given !== undefined && rule.seconds === 0;
      // One that is due stays so, and has the new hour from its next time on.
      const at = Date.parse(rule.at) > now ? toIso(instantAt(day, time, zone)) : rule.at;
      return { ...wait, ...(keepsHour && { time }), at };
    }
    case 'interval':
      return { ...rule, start: toIso(instantAt(day, time, zone)) };
    case 'calendar': {
      const { allDay: _, ...timed } = rule.times.length > 1 ? rule : { ...keepingItsDays(rule, zone), start };
      if (given === undefined) return { ...timed, times: [time], allDay: true };
      // In the hour that the clocks skip, the time shown is none of the rule's own.
      const replaced = rule.times.findLast((own) => own <= timeAt(shown ?? now, zone)) ?? rule.times[0];
      const times = new Set([time, ...rule.times.filter((own) => own !== replaced)]);
      return { ...timed, times: [...times].sort((left, right) => left - right) };
    }
    case 'cron': {
      const fields = `${(time / 60) % 60} ${Math.floor(time / 3600)}`;
      return { ...keepingItsDays(rule, zone), start, expression: rule.expression.replace(/^\S+ \S+/, fields) };
    }
    case 'rrule': {
      const rrule = joinRrule({ ...splitRrule(rule.rrule), BYHOUR: '', BYMINUTE: '', BYSECOND: '' });
      const { allDay: _, ...timed } = keepingItsDays(rule, zone);
      return {
        ...timed,
        rrule,
        start: formatWall(day * DAY + time * SECOND),
        ...(given === undefined && { allDay: true }),
      };
    }
    case 'dates':
      return rule;
  }
}

/** A repeat with one day moves to this one. One with several keeps them, and starts here. */
function calendarOn(rule: CalendarRule, day: number): CalendarRule {
  const { weekdays = [], monthDays = [], months = [], nth } = rule;
  const started = { ...rule, start: formatDay(day) };
  const isItsOwn = occurrencesOf({ ...started, times: [0] }, 'UTC').after(day * DAY - 1) === day * DAY;
  if (isItsOwn || Math.max(weekdays.length, monthDays.length, months.length) > 1) return started;
  const date = dateOf(day);
  const month = months.length > 0 && { months: [date.month] };
  if (nth === undefined) return { ...started, ...daysFrom(rule.unit, day), ...month };
  return { ...started, ...month, weekdays: [date.dayOfWeek], nth: date.day > 28 ? -1 : Math.ceil(date.day / 7) };
}

function withDay(rule: Rule, day: number, time: number | undefined, present: Present): Rule {
  const at = toIso(instantAt(day, time ?? present.usualTime, present.zone));
  switch (rule.kind) {
    case 'wait':
    case 'someday':
    case 'once':
      return once(day, time, present);
    case 'after-done':
      return { ...rule, at };
    case 'interval':
      return { ...rule, start: at };
    case 'calendar':
      return calendarOn(rule, day);
    case 'cron':
      return { ...rule, start: formatDay(day) };
    case 'rrule':
      return { ...rule, start: formatDay(day) + rule.start.slice(10) };
    case 'dates':
      return rule;
  }
}

function withRepeat(
  rule: Rule,
  repeat: (typeof REPEATS)[number],
  { day, time }: { day: number; time: number | undefined },
  present: Present,
): Rule {
  if (repeat === 'never') return once(day, time, present);
  if (repeat === 'after-done') {
    const at = toIso(instantAt(day, time ?? present.usualTime, present.zone));
    return { kind: 'after-done', months: 0, days: 1, seconds: 0, ...(time !== undefined && { time }), at };
  }
  const unit = UNIT_OF_REPEAT[repeat];
  const until = isSingle(rule) || rule.kind === 'dates' ? undefined : rule.until;
  return {
    kind: 'calendar',
    unit,
    every: 1,
    start: formatDay(day),
    times: rule.kind === 'calendar' ? rule.times : [time ?? present.usualTime],
    ...(time === undefined && { allDay: true }),
    ...(repeat === 'weekdays' ? { weekdays: [...WORKING_DAYS] } : daysFrom(unit, day)),
    ...(until && { until }),
  };
}

/** For an "after done", `countsFrom` says what its next time is counted from, if that is not given. */
function withEvery(rule: Rule, every: number, countsFrom: 'now' | 'same-done' | undefined, present: Present): Rule {
  if (rule.kind === 'calendar')
    return { ...rule, every, start: formatDay(dayAt(shownInstant(rule, present) ?? present.now, present.zone)) };
  if (rule.kind !== 'after-done') return rule;
  const wait = { ...rule, days: every };
  if (countsFrom === 'same-done') return withWait(rule, wait, present);
  return countsFrom ? { ...wait, at: countedFrom(wait, present.now, present) } : wait;
}

function withUntil(rule: Rule, lastDay: string | null): Rule {
  if (isSingle(rule) || rule.kind === 'dates') return rule;
  const { until: _, count: __, ...endless } = rule;
  return lastDay === null ? endless : { ...endless, until: formatWall(parseWall(lastDay) + DAY - SECOND) };
}

export function withParts(base: Rule, change: PartsChange, present: Present): Rule {
  const before = partsOf(base, present);
  const isOpen = (part: 'date' | 'time'): boolean => change[part] !== undefined && !before.locked.includes(part);
  const repeat = change.repeat === before.repeat ? undefined : change.repeat;
  if (change.date === null && (repeat ?? before.repeat) === 'never') return { kind: 'someday' };

  let rule = base;
  if (isOpen('time')) rule = withTime(rule, change.time ? secondsOfDay(change.time) : undefined, present);
  const shown = shownInstant(rule, present);
  const clock = change.time === undefined ? partsOf(rule, present).time : change.time;
  const time = clock === null ? undefined : secondsOfDay(clock);
  const day = change.date ? dayOf(parseWall(change.date)) : dayAt(shown ?? present.now, present.zone);
  if (repeat) rule = withRepeat(rule, repeat, { day, time }, present);
  else if (change.date && isOpen('date')) rule = withDay(rule, day, time, present);

  const origin = hasNoTime(base) ? 'now' : base.kind === 'after-done' && !repeat ? 'same-done' : undefined;
  const every = change.every ?? (repeat === 'after-done' ? 1 : undefined);
  if (every !== undefined) rule = withEvery(rule, every, change.date ? undefined : origin, present);
  if (change.until !== undefined) return withUntil(rule, change.until);
  // A count stands for a last day, which other days would not reach in as many times.
  const { count, ...uncounted } = rule as CalendarRule;
  return count && (change.date || every !== undefined) ? uncounted : rule;
}
