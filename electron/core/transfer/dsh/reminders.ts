import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { DAY, toIso } from '../../../../shared/instants.ts';
import { LONGEST_REMINDER_TITLE } from '../../../../shared/limits.ts';
import { parseCron } from '../../../../shared/schedule/parse-cron.ts';
import type { SoundReminder } from '../../../../shared/schedule/reminder.ts';
import { invalidRule, type Rule, SHORTEST_INTERVAL_SECONDS } from '../../../../shared/schedule/rule.ts';
import { requireZone } from '../../../../shared/schedule/zones.ts';
import { firstCharacters } from '../../../../shared/text.ts';
import type { Transaction } from '../../queue.ts';
import type { ScheduleContext } from '../../schedule/context.ts';
import { newReminder, saveReminder } from '../../schedule/reminder-access.ts';

const instant = z.iso.datetime().transform((text) => toIso(Date.parse(text)));
const common = { id: z.string(), title: z.string().optional(), prompt: z.string().trim().min(1), scheduledAt: instant };
const byTheClock = { ...common, time: z.iso.time(), timeZone: z.string() };
const recordSchema = z.discriminatedUnion('kind', [
  z.object({ ...common, kind: z.enum(['at', 'after']) }),
  z.object({ ...common, kind: z.literal('every'), everySeconds: z.int().min(SHORTEST_INTERVAL_SECONDS).max(1e11) }),
  z.object({ ...byTheClock, kind: z.literal('daily') }),
  z.object({ ...byTheClock, kind: z.literal('weekly'), weekdays: z.array(z.int().min(1).max(7)).min(1) }),
  z.object({ ...common, kind: z.literal('cron'), expression: z.string().max(1000), timeZone: z.string() }),
]);
const receipt = z.object({ scheduledAt: instant, deliveredAt: instant });
const taskSchema = z.object({
  record: recordSchema,
  status: z.enum(['active', 'paused', 'inactive', 'ended']).default('active'),
  lastDelivery: receipt.optional().catch(undefined),
  deliveryHistory: z
    .object({ records: z.array(receipt) })
    .optional()
    .catch(undefined),
});

function ruleOf(record: z.output<typeof recordSchema>, now: number): Rule {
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

/** Makes reminders of dsh's. They arrive paused, since dsh may still be firing them. */
export class DshReminders {
  readonly #context: ScheduleContext;
  readonly #db: Database;

  constructor(db: Database, context: ScheduleContext) {
    this.#db = db;
    this.#context = context;
  }

  /** With no session, as for one that starts a new session in dsh, it gets one of its own. Gives the session, unless it was here already. */
  adopt(transaction: Transaction, sessionId: string | undefined, dshTask: unknown): string | undefined {
    const context = this.#context;
    const { sessions, conversations, history, rows, clock } = context;
    const parsed = taskSchema.safeParse(dshTask);
    if (!parsed.success) throw invalidRule(`its "${parsed.error.issues[0]?.path.join('.')}" is not valid`);
    const { record, status, lastDelivery, deliveryHistory } = parsed.data;
    const key = JSON.stringify([sessionId, record.id]);
    if (this.#db.prepare('SELECT 1 FROM imported_reminders WHERE key = ?').get(key)) return undefined;

    const now = clock.now();
    const title = firstCharacters(
      (record.title?.trim() || record.prompt).replace(/\s+/g, ' '),
      LONGEST_REMINDER_TITLE,
    ).trim();
    const session = sessions.require(sessionId ?? conversations.create(transaction, title).id);
    const zone = 'timeZone' in record ? requireZone(record.timeZone) : null;
    const rule = ruleOf(record, now);
    const armed = newReminder(
      context,
      { sessionId: session.id, title, text: record.prompt, action: 'ask', rule, zone },
      now,
    );
    this.#db.prepare('INSERT INTO imported_reminders VALUES (?, ?)').run(key, session.id);
    for (const { scheduledAt, deliveredAt } of deliveryHistory?.records ?? (lastDelivery ? [lastDelivery] : [])) {
      const occurrence = {
        reminderId: armed.id,
        scheduledAt: Date.parse(scheduledAt),
        recordedAt: Date.parse(deliveredAt),
      };
      if (!history.has(armed.id, occurrence.scheduledAt))
        history.record({ ...occurrence, outcome: 'delivered', reason: 'In dsh' });
    }

    const paused: SoundReminder = { ...armed, status: 'paused', nextAt: null, needsNewTime: armed.nextAt === null };
    if (status === 'active' && session.archivedAt !== null) {
      rows.save(armed.nextAt === null ? paused : armed);
      rows.remove(armed.id, now, session.archiveRound);
    } else if (status === 'inactive' || status === 'ended') {
      saveReminder(context, transaction, { ...armed, status: 'ended', nextAt: null });
    } else {
      saveReminder(context, transaction, { ...paused, ...(status === 'active' && { awaitsReview: true }) });
    }
    return session.id;
  }
}
