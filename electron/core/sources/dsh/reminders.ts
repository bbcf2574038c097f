import { z } from 'zod';
import { DAY, toIso } from '../../../../shared/instants.ts';
import { LONGEST_REMINDER_TITLE } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { parseCron } from '../../../../shared/schedule/parse-cron.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { DEFAULT_TIME, invalidRule, type Rule, SHORTEST_INTERVAL_SECONDS } from '../../../../shared/schedule/rule.ts';
import { requireZone } from '../../../../shared/schedule/zones.ts';
import { firstCharacters } from '../../../../shared/text.ts';
import { type Draft, readApart } from '../../schedule/index.ts';

const instant = z.iso.datetime().transform((text) => toIso(Date.parse(text)));
const common = { id: z.string(), title: z.string().optional(), prompt: z.string().trim().min(1), scheduledAt: instant };
const byTheClock = { ...common, time: z.iso.time(), timeZone: z.string() };
const recordSchema = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.enum(['at', 'after']) }),
  z.object({ ...common, kind: z.literal('every'), everySeconds: z.int().min(SHORTEST_INTERVAL_SECONDS).max(1e11) }),
  z.object({ ...byTheClock, kind: z.literal('daily') }),
  z.object({ ...byTheClock, kind: z.literal('weekly'), weekdays: z.array(z.int().min(1).max(7)).min(1) }),
  z.object({ ...common, kind: z.literal('cron'), expression: z.string().max(1000), timeZone: z.string() }),
  z.object({ ...common, kind: z.literal('rrule'), rrule: z.string().max(10_000) }),
]);
const receipt = z.object({ scheduledAt: instant, deliveredAt: instant });
const taskSchema = z.object({
  record: recordSchema,
  target: z.object({ kind: z.string() }).optional().catch(undefined),
  status: z.enum(['active', 'paused', 'inactive', 'ended']).default('active'),
  lastDelivery: receipt.optional().catch(undefined),
  deliveryHistory: z
    .object({ records: z.array(receipt) })
    .optional()
    .catch(undefined),
});

function ruleOf(record: Exclude<z.output<typeof recordSchema>, { kind: 'rrule' }>, now: number): Rule {
  // Early enough for today in any zone.
  const start = toIso(now - DAY).slice(0, 10);
  if (record.kind === 'every') return { kind: 'interval', start: record.scheduledAt, seconds: record.everySeconds };
  if (record.kind === 'cron') return parseCron(record.expression.toLowerCase().trim(), start);
  if (!('time' in record)) return { kind: 'once', at: record.scheduledAt };
  const daily = {
    kind: 'calendar',
    every: 1,
    start,
    times: [Math.floor(Date.parse(`1970-01-01T${record.time}Z`) / 1000)],
  } as const;
  const times = [...daily.times];
  return record.kind === 'daily'
    ? { ...daily, times, unit: 'day' }
    : { ...daily, times, unit: 'week', weekdays: [...new Set(record.weekdays)].sort() };
}

type Task = z.output<typeof taskSchema>;

async function timingOf({ record }: Task, now: number, deviceZone: string): Promise<Pick<Reminder, 'rule' | 'zone'>> {
  if (record.kind !== 'rrule')
    return { zone: 'timeZone' in record ? requireZone(record.timeZone) : null, rule: ruleOf(record, now) };
  // Its DTSTART names the zone. Without one, the series starts at the time that dsh has as next.
  const present = { now: Date.parse(record.scheduledAt), zone: deviceZone, usualTime: DEFAULT_TIME };
  const { rule, zone = null } = await readApart('rrule', record.rrule, present);
  return { rule, zone };
}

/** Every reminder of dsh's asks the model, so it arrives paused: dsh may still be firing it. */
export async function draftOf(key: string, dshTask: unknown, now: number, deviceZone: string): Promise<Draft> {
  const parsed = taskSchema.safeParse(dshTask);
  if (!parsed.success)
    throw invalidRule(worded('logs.notValid', { field: parsed.error.issues[0]?.path.join('.') ?? '' }));
  const { record, target, status, lastDelivery, deliveryHistory } = parsed.data;
  const words = (record.title?.trim() || record.prompt).replace(/\s+/g, ' ');
  const title = firstCharacters(words, LONGEST_REMINDER_TITLE).trim();
  const receipts = deliveryHistory?.records ?? (lastDelivery ? [lastDelivery] : []);
  return {
    key,
    content: {
      title,
      text: record.prompt,
      action: 'ask',
      inNewSession: target?.kind === 'new' || undefined,
      ...(await timingOf(parsed.data, now, deviceZone)),
    },
    status: status === 'inactive' ? 'ended' : status,
    history: receipts.map((delivery) => ({ ...delivery, reason: worded('reminders.inDsh') })),
  };
}
