// Putting off moves one occurrence, and never changes a repeat's rule.

import { toIso } from '../../../../shared/instants.ts';
import { LONGEST_REMINDER_TITLE } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { dayOf, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt, timeAt } from '../../../../shared/schedule/day-rules.ts';
import { isSessionSnooze, type ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { invalidRule, isAllDay, isSingle, type OnceRule, type Rule } from '../../../../shared/schedule/rule.ts';
import { instantInWords } from '../../../../shared/schedule/wording.ts';
import { excerpt } from '../../../../shared/text.ts';
import type { Transaction } from '../../base/queue.ts';
import { titleOf } from '../../workspace/session-rows.ts';
import type { ScheduleContext } from '../context.ts';
import { AWAY, armedAfter, nextUnsettled, recordMissed } from '../firing/arming.ts';
import { deliver } from '../firing/delivery.ts';
import { dropWarning, endSnoozes, erasePostponement, postponementsOf, snoozesOf } from '../firing/put-off.ts';
import { deleteReminder } from '../firing/removal.ts';
import { nagFromNow, saveReminder } from '../firing/saving.ts';
import { ringOf } from '../rows/rings.ts';
import { soonest, viewOf } from '../views/view.ts';
import { newReminder, requireValid, wrongStatus } from './reminder-access.ts';
import { retime } from './retime.ts';

/** A time that the user gave, and the instant at which it was read. */
export interface NewTime {
  rule: Rule;
  now: number;
}

function requireOneTime({ rule }: NewTime): OnceRule {
  if (rule.kind !== 'once') throw invalidRule(worded('reminders.snoozeOneTime'));
  return rule;
}

function requireAhead({ zones }: ScheduleContext, time: NewTime): OnceRule {
  const rule = requireOneTime(time);
  if (Date.parse(rule.at) > time.now) return rule;
  throw invalidRule(
    worded('times.pastNow', { text: rule.day ?? rule.at, date: instantInWords(time.now, zones.device().name) }),
  );
}

function childOf({ id, sessionId, title, text }: ValidReminder, rule: OnceRule) {
  return { sessionId, title, text, action: 'notify', rule, zone: null, snoozeOf: id } as const;
}

/** What has rung rings again later. Snoozing again moves the same row, which is what this gives. */
export function snooze(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  time: NewTime,
): ValidReminder {
  const { rings, history } = context;
  const { id } = reminder;
  context.sessions.requireArmable(reminder.sessionId);
  const rung = history.lastRung(id);
  const ring = rings.find(id) ?? (rung && ringOf(reminder, rung));
  if (!ring) throw wrongStatus(reminder, 'reminders.notBeenDue');
  const rule = requireAhead(context, time);

  endSnoozes(context, transaction, reminder);
  const [earlier] = snoozesOf(context, reminder);
  for (const calledOff of earlier ? history.skippedAfter(earlier.id, time.now) : [])
    history.remove(calledOff.reminderId, calledOff.scheduledAt);
  const renewed = earlier && {
    ...earlier,
    ...childOf(reminder, rule),
    createdAt: toIso(time.now),
    revision: earlier.revision + 1,
  };
  const moved = renewed && armedAfter(context, renewed, time.now);
  const saved = saveReminder(
    context,
    transaction,
    moved?.nextAt ? moved : newReminder(context, childOf(reminder, rule), time.now),
  );

  rings.save(transaction, { ...ring, state: 'snoozed' });
  if (ring.kind !== 'warning') {
    history.setDone(id, ring.scheduledAt, null);
    history.changeSnoozes(id, ring.scheduledAt, (snoozes) => [...snoozes, { until: rule.at }]);
  }
  saveReminder(context, transaction, reminder);
  return saved;
}

/** Takes a session out of the list until a stored one-off brings it back. Snoozing it again replaces that, and keeps its note unless another is given. */
export function snoozeSession(
  context: ScheduleContext,
  transaction: Transaction,
  { sessionId, note }: { sessionId: string; note: string | undefined },
  time: NewTime,
): ValidReminder {
  const title = excerpt(titleOf(context.sessions.requireArmable(sessionId)), LONGEST_REMINDER_TITLE);
  const rule = requireAhead(context, time);
  const earlier = context.rows.list({ sessionId }).filter(isSessionSnooze) as ValidReminder[];
  for (const replaced of earlier) deleteReminder(context, transaction, replaced);
  const essentials = {
    sessionId,
    title,
    text: note ?? earlier[0]?.text ?? '',
    rule,
    zone: null,
    wakesSession: true,
  } as const;
  return saveReminder(context, transaction, newReminder(context, essentials, time.now));
}

export function addPostponement(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  rule: OnceRule,
  from: number,
): void {
  const essentials = { ...childOf(reminder, rule), postponedFrom: toIso(from) };
  saveReminder(context, transaction, newReminder(context, essentials, context.clock.now()));
}

/** Moving to another day keeps the hour, if there is one. That hour may have passed, if the day is today. */
function keepingHour(
  { zones }: ScheduleContext,
  rule: OnceRule,
  from: { at: number; allDay: boolean } | undefined,
): OnceRule {
  if (!rule.day || !from || from.allDay) return rule;
  const zone = zones.device().name;
  return { kind: 'once', at: toIso(instantAt(dayOf(parseWall(rule.day)), timeAt(from.at, zone), zone)) };
}

function postponeSingle(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  time: NewTime,
): ValidReminder {
  const { rule: own, revision } = reminder;
  const rule = own.kind === 'after-done' ? { ...own, at: requireOneTime(time).at } : time.rule;
  return retime(context, transaction, reminder, { ...reminder, rule, revision: revision + 1 }, time.now);
}

function postponeOccurrence(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  from: number,
  time: NewTime,
): ValidReminder {
  const { history, zones } = context;
  const { id } = reminder;
  const rule = requireOneTime(time);
  const to = Date.parse(rule.at);
  const earlier = postponementsOf(context, reminder).find(({ nextAt }) => nextAt === toIso(from));
  const isOwn = reminder.nextAt !== null && nextUnsettled(context, reminder, from) === from;
  if ((!earlier && !isOwn) || to === from) return reminder;

  if (earlier) erasePostponement(context, transaction, earlier);
  const original = earlier && !isOwn ? Date.parse(earlier.postponedFrom) : from;
  const reason = worded('reminders.postponedTo', { date: instantInWords(to, zones.of(reminder)) });
  if (isOwn) {
    recordMissed(context, reminder, Math.min(from - 1, time.now), AWAY);
    history.record({ reminderId: id, scheduledAt: from, recordedAt: time.now, outcome: 'skipped', reason });
    dropWarning(context, transaction, reminder, from);
  } else history.amend(id, original, 'skipped', reason);

  if (to <= time.now) {
    const extra = worded('reminders.postponedFrom', { date: instantInWords(original, zones.of(reminder)) });
    deliver(context, transaction, reminder, {
      scheduledAt: history.freeInstant(id, to),
      extra,
      allDay: true,
      silent: true,
    });
  } else if (to === original && !history.find(id, original)?.byHand) history.remove(id, original);
  else addPostponement(context, transaction, reminder, rule, original);

  return saveReminder(context, transaction, armedAfter(context, reminder, time.now));
}

/** Putting a warning off to after its occurrence means putting off the occurrence. */
function warnedTimePassedBy(
  { rings, zones }: ScheduleContext,
  { id }: ValidReminder,
  to: OnceRule,
): number | undefined {
  const ring = rings.unfinished(id);
  if (ring?.kind !== 'warning') return undefined;
  const zone = zones.device().name;
  const isPast = to.day
    ? dayOf(parseWall(to.day)) > dayAt(ring.scheduledAt, zone)
    : Date.parse(to.at) > ring.scheduledAt;
  return isPast ? ring.scheduledAt : undefined;
}

/** Moves what the row shows, or with `at`, that coming occurrence. */
export function postpone(
  context: ScheduleContext,
  transaction: Transaction,
  reminder: ValidReminder,
  time: NewTime,
  at?: number,
): ValidReminder {
  context.sessions.requireArmable(reminder.sessionId);
  const view = viewOf(context, reminder);
  const shownAt = view.at === null ? undefined : Date.parse(view.at);
  const isSingleOne = isSingle(reminder.rule);
  if (view.state === 'done' || (!isSingleOne && (view.state === 'ended' || view.state === 'paused')))
    throw wrongStatus(reminder, 'reminders.nothingToPostpone');
  if (time.rule.kind === 'someday' && isSingleOne) return postponeSingle(context, transaction, reminder, time);

  const given = requireOneTime(time);
  const isOnRow = (at ?? shownAt) === shownAt;
  const from = (isOnRow ? warnedTimePassedBy(context, reminder, given) : undefined) ?? at ?? shownAt;
  const isShown = from === shownAt;
  const allDay = isShown ? view.allDay : isAllDay(reminder.rule);
  const kept = keepingHour(context, given, from === undefined ? undefined : { at: from, allDay });
  const hasPassed = Date.parse(kept.at) <= time.now;
  const ring = isShown ? context.rings.unfinished(reminder.id) : undefined;
  if (ring && !hasPassed) {
    // The next occurrence takes its place, so that is as far as it can go.
    const next = soonest([reminder, ...postponementsOf(context, reminder)])?.nextAt;
    const isPastNext = next && next < kept.at && Date.parse(next) > time.now;
    snooze(context, transaction, reminder, { ...time, rule: isPastNext ? { kind: 'once', at: next } : kept });
    return requireValid(context, reminder.id);
  }
  if (ring) {
    endSnoozes(context, transaction, reminder);
    context.rings.save(transaction, { ...ring, state: 'due', dueAt: Date.parse(kept.at), allDay: kept.day ? 1 : 0 });
    return saveReminder(context, transaction, nagFromNow(context, reminder));
  }
  const newTime = { ...time, rule: hasPassed ? given : kept };
  if (!isSingleOne) return postponeOccurrence(context, transaction, reminder, from as number, newTime);
  if (view.state === 'upcoming' && isShown && kept.at === view.at && isAllDay(kept) === allDay) return reminder;
  return isShown || reminder.nextAt === toIso(from as number)
    ? postponeSingle(context, transaction, reminder, newTime)
    : reminder;
}
