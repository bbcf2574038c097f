import { DAY, HOUR, SECOND, toIso } from '../instants.ts';
import { withinHours } from './active-hours.ts';
import { type ClockChange, clockChanges, dayOf, formatDay } from './calendar/wall-time.ts';
import { timeOfDay } from './names.ts';
import { firstOccurrences, occurrencesOf } from './occurrences.ts';
import type { ParsedRule } from './parse-rule.ts';
import type { ActiveHours, RulePreview } from './reminder.ts';
import { describeDate, describeDuration, describeInstant, describeRule } from './wording.ts';

function clockTime(wall: number): string {
  return timeOfDay(Math.floor((wall % DAY) / SECOND));
}

function describeChange({ at, before, after }: ClockChange, { rule }: ParsedRule, next: number[]): string {
  const size = Math.abs(after - before);
  const day = describeDate(formatDay(dayOf(at + before)));
  const change = `Clocks go ${after > before ? 'forward' : 'back'} ${describeDuration(size / SECOND)} on ${day}`;
  const keepsPace = rule.kind === 'interval' || (rule.kind === 'cron' && rule.expression.split(' ')[1] === '*');
  if (keepsPace) return `${change}. This keeps its pace through the change.`;
  if (after > before && next.some((instant) => instant >= at && instant < at + size)) {
    return `${change}. A time from ${clockTime(at + before)} to ${clockTime(at + after)} does not exist that day, and moves forward.`;
  }
  if (after < before && next.some((instant) => instant >= at - size && instant < at)) {
    return `${change}. A time from ${clockTime(at + after)} to ${clockTime(at + before)} occurs twice, and fires the first time.`;
  }
  return `${change}. The times shown allow for it.`;
}

/** What the time field and `dogear when` show before anything is saved. */
export function previewRule(
  parsed: ParsedRule,
  now: number,
  usualZone: string,
  count: number,
  hours?: ActiveHours | null,
): RulePreview {
  const { rule } = parsed;
  const zone = parsed.zone ?? usualZone;
  const all = occurrencesOf(rule, zone);
  const next = firstOccurrences(hours ? withinHours(all, hours, zone) : all, now, count);
  const [first = now] = next;
  const last = next.at(-1) ?? now;
  // Changes between times that are months apart surprise nobody.
  const near = (change: ClockChange): boolean => next.some((instant) => Math.abs(instant - change.at) <= 35 * DAY);
  const changes = [...clockChanges(Math.max(now, first - 7 * DAY), Math.min(last, first + 800 * DAY) + HOUR, zone)];
  return {
    description:
      rule.kind === 'once'
        ? `Once, on ${describeInstant(first, zone).replace(/ \(.*\)$/, '')}`
        : describeRule(rule, zone),
    rule,
    zone,
    next: next.map(toIso),
    notes: [
      ...parsed.notes,
      ...changes
        .filter(near)
        .slice(0, 2)
        .map((change) => describeChange(change, parsed, next)),
    ],
  };
}
