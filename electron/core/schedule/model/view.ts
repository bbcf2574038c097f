// The one place that says what state a reminder is in, which time it shows, and what can be done to it.

import { asMessage } from '../../../../shared/errors.ts';
import { toIso, toIsoOrNull } from '../../../../shared/instants.ts';
import { worded, wordingIn } from '../../../../shared/locales/wording.ts';
import { remembered } from '../../../../shared/schedule/calendar/remembered.ts';
import { type Delivery, type HistoryEntry, type Reminder, WARNING } from '../../../../shared/schedule/reminder.ts';
import { hasNoTime, isAllDay, isSingle } from '../../../../shared/schedule/rule.ts';
import type { ReminderState, ReminderView, RowAct } from '../../../../shared/schedule/view.ts';
import { instantInWords } from '../../../../shared/schedule/wording.ts';
import { maskSecretsIn } from '../../base/secrets.ts';
import {
  awaitsAnswer,
  byRingTime,
  dueIn,
  isComing,
  isRunning,
  lastDone,
  newOccurrence,
  type Occurrence,
  type Ring,
  type Stored,
} from './occurrence.ts';

type Shown = Omit<ReminderView, 'reminder' | 'order' | 'acts' | 'warning'>;

/** The words and the session are the reminder's own, as they now are. */
export function deliveryOf(reminder: Reminder, occurrence: Occurrence): Delivery {
  const { ring, scheduledAt, ringsAt, recordedAt } = occurrence;
  const { result, problem, again } = ring ?? {};
  // A result is blanked when the session that gave it is deleted.
  const sessionId = reminder.inNewSession && ring && result !== '' ? ring.sessionId : reminder.sessionId;
  const delivery: Delivery = {
    reminderId: reminder.id,
    occurrenceId: occurrence.id,
    sessionId,
    messageSeq: ring?.sessionId === sessionId ? ring.messageSeq : null,
    title: reminder.title,
    text: maskSecretsIn(result) ?? reminder.text,
    scheduledAt: toIso(scheduledAt),
    ringsAt: toIso(ringsAt),
    deliveredAt: toIso(ring?.at ?? recordedAt),
    missed: ring?.missed ?? 0,
    problem: null,
  };
  // Not spread in above, which would be a fifth of the time that a long list takes.
  if (problem) Object.assign(delivery, maskSecretsIn({ problem: problem.message, ...wordingIn(problem.wording) }));
  if (reminder.quote && result === undefined) delivery.quote = maskSecretsIn(reminder.quote);
  if (again) delivery.again = again;
  if (occurrence.cause && !occurrence.run) {
    const { isFault: _, ...cause } = occurrence.cause;
    delivery.cause = cause;
  }
  if (occurrence.isDeadline) delivery.isDeadline = true;
  return delivery;
}

function warningOf(reminder: Reminder): Delivery | undefined {
  const { sessionId, warning } = reminder;
  if (warning?.state !== 'due') return undefined;
  const { of, ringsAt, rangAt, messageSeq, again } = warning;
  const ring: Ring = { at: Date.parse(rangAt), sessionId, messageSeq, missed: 0, ...(again && { again: 'snooze' }) };
  const delivery = deliveryOf(reminder, { ...newOccurrence(Date.parse(of), false, WARNING), ring });
  return { ...delivery, text: '', ringsAt, warnsOf: of };
}

/** All of it that is due, with the one that its row shows first. */
export function deliveriesOf(stored: Stored): Delivery[] {
  const { reminder } = stored;
  const warning = warningOf(reminder);
  if (reminder.damaged) return [];
  const deliveries = dueIn(stored).map((due) => deliveryOf(reminder, due));
  if (warning) deliveries.push(warning);
  return deliveries;
}

function showing(reminder: Reminder, occurrence: Occurrence, state: ReminderState): Shown {
  const { id, scheduledAt, ringsAt, allDay, ring, joined } = occurrence;
  const shown: Shown = { state, at: toIso(ringsAt), allDay, occurrenceId: id };
  if (awaitsAnswer(occurrence)) shown.delivery = deliveryOf(reminder, occurrence);
  if (ring?.result !== undefined) shown.isResult = true;
  if (!ring && ringsAt !== scheduledAt) shown.postponed = true;
  if (joined) shown.joined = joined;
  return shown;
}

function nextOf({ reminder, occurrences }: Stored, nextAt: string, now: number): Shown {
  const ringsAt = Date.parse(nextAt);
  const moved = occurrences.findLast((one) => isComing(one) && one.ringsAt === ringsAt);
  // With no timer running, a time can have come without ringing.
  const state = ringsAt <= now ? 'due' : moved?.ring ? 'snoozed' : 'upcoming';
  if (moved) return showing(reminder, moved, state);
  return { state, at: nextAt, allDay: isAllDay(reminder.rule), occurrenceId: nextAt };
}

function shownOf(stored: Stored, now: number): Shown {
  const { reminder, occurrences } = stored;
  const { rule, status, nextAt } = reminder;
  const [due] = reminder.damaged ? [] : dueIn(stored);
  if (due) return showing(reminder, due, 'due');
  if (nextAt !== null) return nextOf(stored, nextAt, now);
  const noTime = { at: null, allDay: false };
  if (status === 'paused' || reminder.damaged) return { state: 'paused', ...noTime };
  if (occurrences.some(isRunning)) return { state: 'running', ...noTime };
  if (reminder.waiting) return { state: 'waiting', ...noTime };
  if (status === 'active' && rule.kind === 'someday') return { state: 'someday', ...noTime };
  // Its time has passed with no ring: it was missed, or its run had nothing to say.
  if (status === 'active' && rule.kind === 'after-done') return { state: 'due', at: rule.at, allDay: isAllDay(rule) };

  const changedAt = ({ doneAt = 0, recordedAt }: Occurrence): number => Math.max(doneAt, recordedAt);
  const last = occurrences
    .toSorted((left, right) => changedAt(left) - changedAt(right) || byRingTime(left, right))
    .at(-1);
  const { id, doneAt } = (hasNoTime(rule) ? lastDone(stored) : last) ?? {};
  return id && doneAt !== undefined
    ? { state: 'done', at: toIso(doneAt), allDay: false, occurrenceId: id }
    : { state: 'ended', ...noTime };
}

/** Rows with the same acts share one list, which is then sent to the window once. */
const actLists = new Map<string, RowAct[]>();

function actsOn(
  { damaged, rule, status, action, needsNewTime, awaitsReview }: Reminder,
  state: ReminderState,
): RowAct[] {
  const hasTime = state === 'due' || state === 'snoozed' || state === 'upcoming';
  const isPaused = status === 'paused';
  const allowed: Record<Exclude<RowAct, 'dismiss'>, unknown> = {
    done: hasTime || state === 'someday' || state === 'waiting' || (isPaused && isSingle(rule)),
    reopen: state === 'done',
    skip: hasTime && (state !== 'upcoming' || rule.kind !== 'once'),
    postpone: isPaused
      ? needsNewTime && !awaitsReview
      : hasTime || (isSingle(rule) && (state === 'someday' || state === 'ended')),
    pause: status === 'active' && state !== 'someday' && state !== 'running',
    resume: isPaused && !needsNewTime && !awaitsReview,
    runNow: action === 'ask' && !awaitsReview && state !== 'running',
    edit: true,
    move: true,
    history: true,
    delete: true,
  };
  const acts = damaged
    ? ['delete' as const]
    : (Object.keys(allowed) as (keyof typeof allowed)[]).filter((act) => allowed[act]);
  return remembered(actLists, acts.join(), () => acts);
}

export function viewOf(stored: Stored, now: number): ReminderView {
  const { reminder } = stored;
  const shown = shownOf(stored, now);
  const warning = warningOf(reminder);
  // Those at one time are in their lists' order, and those with no time come last.
  const orderAt = (at: string | null): string => `${at ?? '~'} ${reminder.place} ${reminder.id}`;
  const view: ReminderView = { reminder, ...shown, order: orderAt(shown.at), acts: actsOn(reminder, shown.state) };
  if (warning) view.warning = warning;
  const { nextAt } = reminder;
  if (shown.state === 'due' && nextAt !== null && nextAt !== shown.at) {
    const { occurrenceId = nextAt, allDay } = nextOf(stored, nextAt, now);
    view.next = { occurrenceId, at: nextAt, allDay, order: orderAt(nextAt) };
  }
  return view;
}

export function historyEntryOf(reminderId: string, occurrence: Occurrence): HistoryEntry {
  const { id, state, outcome = 'skipped', count, secondRing, run, recordedAt } = occurrence;
  const { message = null, wording } =
    occurrence.reason ?? (secondRing === 'done' ? asMessage(worded('reminders.hadRungBefore')) : {});
  const entry: HistoryEntry = {
    id,
    reminderId,
    scheduledAt: toIso(occurrence.scheduledAt),
    ringsAt: toIso(occurrence.ringsAt),
    state,
    outcome: state === 'skipped' ? state : outcome,
    deliveredAt: outcome === 'delivered' ? toIso(recordedAt) : null,
    count,
    lastAt: toIso(occurrence.lastAt),
    recordedAt: toIso(recordedAt),
    late: outcome === 'delivered' && occurrence.late === true,
    reason: message,
    ...wordingIn(wording),
    doneAt: toIsoOrNull(occurrence.doneAt),
    snoozes: occurrence.snoozes ?? [],
  };
  if (!run) return entry;
  const { quiet, inputTokens, outputTokens, problem, sessionId, messageSeq } = run;
  return { ...entry, run: { state: run.state, quiet, inputTokens, outputTokens, problem, sessionId, messageSeq } };
}

/** Latest first. */
export function overruledIn({ id, overruled = [] }: Reminder, zone: string): HistoryEntry[] {
  const entries = overruled.map(({ at, field, value: given }, index): HistoryEntry => {
    const value = field === 'time' && given.includes('T') ? instantInWords(Date.parse(given), zone) : given || '–';
    const reason = asMessage(worded(`sync.overruled.${field}`, { value }));
    const record = newOccurrence(Date.parse(at), false, `overruled-${index}`);
    return { ...historyEntryOf(id, { ...record, state: 'skipped', reason }), isOverruled: true };
  });
  return entries.reverse();
}
