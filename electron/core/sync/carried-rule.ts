// A repeat's rule rides along in a property of Dogear's own, for another Dogear.
import { z } from 'zod';
import { clockTime } from '../../../shared/api/arguments.ts';
import { toIso } from '../../../shared/instants.ts';
import { parsedJson } from '../../../shared/json.ts';
import { parseWall } from '../../../shared/schedule/calendar/wall-time.ts';
import { atUsualTime, type Present } from '../../../shared/schedule/day-rules.ts';
import { buildRecurrence } from '../../../shared/schedule/parse-rrule.ts';
import type { Reminder } from '../../../shared/schedule/reminder.ts';
import { DEFAULT_TIME, isAllDay, LARGEST_COUNT, type Rule, repeats } from '../../../shared/schedule/rule.ts';
import { knownZone } from '../../../shared/schedule/zones.ts';
import type { Moment } from '../../../shared/sync.ts';
import { type Repeat, spanOf } from '../schedule/index.ts';

const between = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
const several = <Item extends z.ZodType>(item: Item, most: number): z.ZodArray<Item> => z.array(item).min(1).max(most);
const moment = z.union([z.iso.date(), z.iso.datetime({ local: true })]);
const allDay = z.literal(true).optional();
const bounds = {
  until: moment.optional(),
  count: between(1, LARGEST_COUNT).optional(),
  except: z.array(moment).max(LARGEST_COUNT).optional(),
  lead: z.object({ days: between(-4000, 4000), seconds: between(-4e8, 4e8) }).optional(),
};

/** It has no kind that waits, so a server can never set a command. */
const carried = z.object({
  rule: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('interval'), start: z.iso.datetime(), seconds: between(60, 4e9), ...bounds }),
    z.object({
      kind: z.literal('calendar'),
      unit: z.enum(['day', 'week', 'month', 'year']),
      every: between(1, 100_000),
      start: moment,
      times: several(between(0, 86_399), 1440).refine((times) =>
        times.every((at, n) => at >= (times[n - 1] ?? -60) + 60),
      ),
      allDay,
      weekdays: several(between(1, 7), 7).optional(),
      nth: between(-5, 5).optional(),
      monthDays: several(between(-31, 31), 62).optional(),
      months: several(between(1, 12), 12).optional(),
      ...bounds,
    }),
    z.object({
      kind: z.literal('cron'),
      expression: z
        .string()
        .max(500)
        .regex(/^\S+( \S+){4}$/),
      start: moment,
      ...bounds,
    }),
    z.object({ kind: z.literal('rrule'), rrule: z.string().max(1000), start: moment, allDay, ...bounds }),
    z.object({ kind: z.literal('dates'), at: several(z.iso.datetime(), LARGEST_COUNT) }),
    z.object({
      kind: z.literal('after-done'),
      months: between(0, 12_000),
      days: between(0, 400_000),
      seconds: between(0, 4e9),
      time: between(0, 86_399).optional(),
    }),
  ]),
  zone: z.string().max(100).nullable(),
  /** The writer's zone. Every device rings at the same instant, as the phone does. */
  follows: z.string().max(100).optional(),
  activeHours: z.object({ from: clockTime, until: clockTime }).optional(),
});

/** Null for a reminder that does not repeat. It leaves out what is each computer's own: its usual hour, and the latest Done. */
export function writeRule({ rule, zone, activeHours }: Reminder, present: Present, withZone: boolean): string | null {
  if (!repeats(rule)) return null;
  const plain =
    rule.kind === 'after-done'
      ? { ...rule, at: undefined, previousAt: undefined }
      : atUsualTime(rule, { ...present, zone: zone ?? present.zone, usualTime: DEFAULT_TIME });
  const follows = withZone && zone === null && !isAllDay(rule) ? present.zone : undefined;
  const sorted = Object.fromEntries(Object.entries(plain).sort(([left], [right]) => (left < right ? -1 : 1)));
  // Some servers cut a text at a comma, whether or not it is escaped.
  return Buffer.from(JSON.stringify({ rule: sorted, zone, follows, activeHours: activeHours ?? undefined })).toString(
    'base64url',
  );
}

/** Throws for anything but a rule that Dogear itself could have made. */
export function readRule(text: string, key: Moment, present: Present): Repeat {
  const { rule, activeHours = null, ...zones } = carried.parse(parsedJson(Buffer.from(text, 'base64url').toString()));
  const zone = knownZone(zones.zone ?? (zones.follows === present.zone ? undefined : zones.follows)) ?? null;
  if (rule.kind === 'rrule') buildRecurrence(rule.rrule, parseWall(rule.start), zone ?? present.zone);
  if (rule.kind === 'dates') rule.at = rule.at.map((at) => toIso(Date.parse(at))).sort();
  if (rule.kind !== 'after-done') return { rule: rule as Rule, zone, activeHours };
  if (rule.months + rule.days === 0 && rule.seconds < 60) throw new RangeError('Too frequent');
  const [start] = spanOf(key, zone ?? present.zone);
  const at = toIso(key.includes('T') ? start : start + present.usualTime * 1000);
  return { rule: { ...rule, at } as Rule, zone, activeHours };
}
