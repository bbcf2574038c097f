// A new time of day keeps the days: also those that were skipped, done ahead or put off.
import { toIso } from '../../../../shared/instants.ts';
import { dayAt, instantAt, secondsOfDay } from '../../../../shared/schedule/day-rules.ts';
import type { ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../../shared/schedule/rule.ts';
import type { PartsChange } from '../../../../shared/schedule/rule-parts.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { armedAfter, occurrencesFor } from '../firing/arming.ts';
import { isPostponement } from '../firing/put-off.ts';
import { saveReminder } from '../firing/saving.ts';

export interface CarriedOver {
  /** Times that are settled ahead, and what each becomes. */
  settled: Map<number, number>;
  /** What stays put off, by its row's id, and until when. */
  putOff: Map<string, number>;
  /** A one-off that is due has only been given a repeat, which does not answer it. */
  staysDue?: boolean;
}

export const NOTHING_CARRIED: CarriedOver = { settled: new Map(), putOff: new Map() };

/** A snooze that ends today is no plan for another day, so it ends, as with any new time. */
export function carriedOver(
  context: ScheduleContext,
  stored: ValidReminder,
  edited: ValidReminder,
  { when, parts: { time, ...others } = {} }: { when?: string | undefined; parts?: PartsChange | undefined },
): CarriedOver {
  const keepsItsTime = when === undefined && time === undefined && others.date === undefined;
  if (keepsItsTime && isSingle(stored.rule) && !isSingle(edited.rule))
    return { ...NOTHING_CARRIED, staysDue: context.rings.find(stored.id)?.state === 'due' };
  const isHourAlone = when === undefined && time !== undefined && Object.keys(others).length === 0;
  if (!isHourAlone || isSingle(stored.rule)) return NOTHING_CARRIED;
  const { now, zone, usualTime } = context.zones.present(edited);
  const atNewHour = (instant: number): number =>
    instantAt(dayAt(instant, zone), time ? secondsOfDay(time) : usualTime, zone);
  const occurrences = occurrencesFor(context, edited);
  const isOwn = (instant: number): boolean => occurrences.after(instant - 1) === instant;

  const settled = new Map<number, number>();
  for (const { scheduledAt, byHand } of context.history.skippedAfter(stored.id, now)) {
    const moved = atNewHour(scheduledAt);
    const isFree = !context.history.has(stored.id, moved) && ![...settled.values()].includes(moved);
    if (!byHand && !isOwn(scheduledAt) && isOwn(moved) && isFree) settled.set(scheduledAt, moved);
  }
  const putOff = new Map<string, number>();
  for (const child of context.rows.childrenOf(stored)) {
    const at = child.nextAt === null ? undefined : Date.parse(child.nextAt);
    if (at === undefined || (!isPostponement(child) && dayAt(at, zone) <= dayAt(now, zone))) continue;
    putOff.set(child.id, atNewHour(at) > now ? atNewHour(at) : at);
  }
  return { settled, putOff };
}

export function carryOver(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  { settled, putOff }: CarriedOver,
): void {
  const { history, rows, clock } = context;
  for (const [from, to] of settled) history.move(reminder.id, from, to);
  for (const child of rows.childrenOf(reminder)) {
    const at = putOff.get(child.id);
    if (at === undefined) continue;
    const original = settled.get(Date.parse(child.postponedFrom ?? ''));
    const moved = {
      ...child,
      rule: { kind: 'once', at: toIso(at) },
      ...(original && { postponedFrom: toIso(original) }),
    } as const;
    saveReminder(context, transaction, armedAfter(context, moved, Math.min(clock.now(), at - 1)));
  }
}
