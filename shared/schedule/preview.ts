import { DAY, HOUR, SECOND, toIso } from '../instants.ts';
import { inEnglish, type Wording, worded } from '../locales/wording.ts';
import { withinHours } from './active-hours.ts';
import { type ClockChange, clockChanges, dayOf, formatDay } from './calendar/wall-time.ts';
import { dayAt } from './day-rules.ts';
import { timeOfDay } from './names.ts';
import { firstOccurrences, occurrencesOf } from './occurrences.ts';
import type { ParsedRule } from './parse-rule.ts';
import type { ActiveHours, RulePreview } from './reminder.ts';
import { DEFAULT_TIME, isDueAtOnce } from './rule.ts';
import { partsOf } from './rule-parts.ts';
import { dayInWords, describeInstant, describeRule, durationInWords } from './wording.ts';

function clockTime(wall: number): string {
  return timeOfDay(Math.floor((wall % DAY) / SECOND));
}

function effectOf({ at, before, after }: ClockChange, { rule }: ParsedRule, next: number[]): Wording {
  const size = Math.abs(after - before);
  const keepsPace = rule.kind === 'interval' || (rule.kind === 'cron' && rule.expression.split(' ')[1] === '*');
  if (keepsPace) return worded('times.keepsPaceThrough');
  if (after > before && next.some((instant) => instant >= at && instant < at + size))
    return worded('times.skippedHour', { time: clockTime(at + before), time2: clockTime(at + after) });
  if (after < before && next.some((instant) => instant >= at - size && instant < at))
    return worded('times.repeatedHour', { time: clockTime(at + after), time2: clockTime(at + before) });
  return worded('times.timesShownAllow');
}

function describeChange(change: ClockChange, parsed: ParsedRule, next: number[]): Wording {
  const { at, before, after } = change;
  return worded(after > before ? 'times.clocksGoForward' : 'times.clocksGoBack', {
    duration: durationInWords(Math.abs(after - before) / SECOND),
    date: dayInWords(formatDay(dayOf(at + before))),
    cause: effectOf(change, parsed, next),
  });
}

export interface PreviewOptions {
  count: number;
  hours?: ActiveHours | null | undefined;
  usualTime?: number | undefined;
  /** For a stored reminder: its times that will not ring, and those that it was put off to. */
  isSettled?(instant: number): boolean;
  putOffTo?: number[];
}

/** What the form and `dogear when` show before anything is saved. */
export function previewRule(parsed: ParsedRule, now: number, usualZone: string, options: PreviewOptions): RulePreview {
  const { count, hours, usualTime = DEFAULT_TIME, isSettled, putOffTo = [] } = options;
  const { rule } = parsed;
  const zone = parsed.zone ?? usualZone;
  const all = occurrencesOf(rule, zone);
  const occurrences = hours ? withinHours(all, hours, zone) : all;
  const settled: number[] = [];
  const after = (instant: number): number | undefined => {
    let found = occurrences.after(instant);
    for (; found !== undefined && isSettled?.(found); found = occurrences.after(found)) settled.push(found);
    return found;
  };
  const own = isDueAtOnce(rule, now) ? [now] : firstOccurrences({ ...occurrences, after }, now, count);
  const next = [...new Set([...own, ...putOffTo])].sort((left, right) => left - right).slice(0, count);
  const [first = now] = next;
  const last = next.at(-1) ?? now;
  // Changes between times that are months apart surprise nobody.
  const near = (change: ClockChange): boolean => next.some((instant) => Math.abs(instant - change.at) <= 35 * DAY);
  const changes = [...clockChanges(Math.max(now, first - 7 * DAY), Math.min(last, first + 800 * DAY) + HOUR, zone)];
  const wordings = [
    ...parsed.notes,
    ...(parsed.unlessResumed ? [worded('waits.skippedIfResumed')] : []),
    ...settled.slice(0, 1).map((at) => worded('times.staysSettled', { date: dayInWords(formatDay(dayAt(at, zone))) })),
    ...changes
      .filter(near)
      .slice(0, 2)
      .map((change) => describeChange(change, parsed, next)),
  ];
  return {
    description:
      rule.kind === 'once'
        ? `Once, on ${describeInstant(Date.parse(rule.at), zone).replace(/ \(.*\)$/, '')}`
        : describeRule(rule, zone),
    rule,
    zone,
    parts: partsOf(rule, { now, zone, usualTime }),
    next: next.map(toIso),
    notes: wordings.map((wording) => inEnglish(wording)),
    wordings,
  };
}
