// What another device has done to a reminder. None of it rings: a time that has passed on arrival is simply overdue.

import { SECOND, toIso } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { dayOf, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { atUsualTime, instantAt } from '../../../../shared/schedule/day-rules.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { followsWallClock, isAllDay, isSingle, type OnceRule, repeats } from '../../../../shared/schedule/rule.ts';
import { isDay, type Moment, type Overruled } from '../../../../shared/sync.ts';
import {
  addExtra,
  ahead,
  arm,
  type Change,
  forget,
  giveUp,
  giveUpOwn,
  keep,
  leaveUndone,
  missOwed,
  presentOf,
  releaseTime,
  takeOutOfStretch,
  warnFromNow,
} from './change.ts';
import { deliver, makeDue } from './deliver.ts';
import { finish, firstComing, reopen, settle } from './done.ts';
import { edit, retime } from './edit.ts';
import { ruleTimes } from './look-ahead.ts';
import { moveTo, noteSnooze } from './move.ts';
import { byRingTime, isOwn, newOccurrence, type Occurrence } from './occurrence.ts';
import { endAtOrigin } from './origin.ts';
import { isOpen, momentOf, occurrenceOf, spanOf } from './standing.ts';
import { pause, resume } from './switches.ts';

const ELSEWHERE = worded('sync.changedElsewhere');
const KEPT_OVERRULED = 20;

export type Repeat = Pick<Reminder, 'rule' | 'zone' | 'activeHours'>;

/** With no `key`, it is about the reminder's only occurrence, or its current one. */
export type SyncNews =
  | { kind: 'words'; fields: Partial<Pick<Reminder, 'title' | 'text' | 'deadline'>> }
  /** With `isMoved`, the new rule starts where the current occurrence was moved to, so that one is no longer due. */
  | { kind: 'repeat'; repeat: Repeat; isMoved?: boolean }
  | { kind: 'one-off'; time: Moment | null }
  | { kind: 'time'; key: Moment | null; time: Moment | null }
  | { kind: 'state'; key: Moment | null; state: 'open' | 'done' | 'skipped'; at: number }
  /** This occurrence is open. Earlier ones are settled, as far back as `after`. */
  | { kind: 'current'; key: Moment; after: Moment | undefined }
  /** The repeat ended with this occurrence. */
  | { kind: 'last'; key: Moment }
  | { kind: 'paused'; paused: boolean }
  | { kind: 'overruled'; changes: Omit<Overruled, 'at'>[] };

function onceAt(change: Change, time: Moment): OnceRule {
  const { usualTime, zone } = presentOf(change);
  return isDay(time)
    ? { kind: 'once', at: toIso(instantAt(dayOf(parseWall(time)), usualTime, zone)), day: time }
    : { kind: 'once', at: toIso(Date.parse(time)) };
}

function giveRule(change: Change, fields: Partial<Reminder> & Pick<Reminder, 'rule'>, isMoved = false): void {
  const { reminder, now } = change;
  const { rule } = fields;
  const answers = isMoved || isSingle(reminder.rule) || isSingle(rule);
  missOwed(change, ELSEWHERE);
  retime(change, { ...fields, ...(repeats(rule) && { deadline: null }) }, () => answers);
  reminder.revision++;
  delete reminder.toCheck;
  if (reminder.status === 'paused' && !reminder.needsNewTime) return;
  arm(change);
  if (rule.kind !== 'once' && rule.kind !== 'after-done') return;
  releaseTime(change, rule.at);
  const at = Date.parse(rule.at);
  if (at > now) return;
  // A row shows the occurrence with the latest time, so one from before an earlier ring is filed under the present.
  const isOutOfTurn = rule.kind === 'once' && change.occurrences.some(({ scheduledAt }) => scheduledAt > at);
  const overdue = isOutOfTurn ? addExtra(change, ELSEWHERE) : newOccurrence(at, false);
  deliver(change, Object.assign(overdue, { ringsAt: at, allDay: isAllDay(rule) }), { silent: true });
}

function makeOneOff(change: Change, time: Moment | null): void {
  if (time === null) edit(change, { rule: { kind: 'someday' }, activeHours: null });
  else giveRule(change, { rule: onceAt(change, time), activeHours: null });
}

function find(change: Change, key: Moment | null): Occurrence | undefined {
  if (key === null || !repeats(change.reminder.rule))
    return (
      change.occurrences.filter((one) => isOpen(one) && !one.isDeadline).sort(byRingTime)[0] ?? firstComing(change)
    );
  const found = occurrenceOf(change, change, key);
  return found && found.count > 1 ? takeOutOfStretch(change, found, spanOf(key, presentOf(change).zone)[0]) : found;
}

function putOff(change: Change, key: Moment | null, time: Moment | null): void {
  const { reminder, now } = change;
  const occurrence = find(change, key);
  const at = time === null ? undefined : Date.parse(onceAt(change, time).at);
  const isAlready = occurrence
    ? time === momentOf(occurrence.ringsAt, occurrence.allDay, presentOf(change).zone)
    : time === null && reminder.rule.kind === 'someday';
  if (isAlready) return;
  if (!repeats(reminder.rule) && !(occurrence?.ring && at && at > now)) return void makeOneOff(change, time);
  if (!occurrence || !isOpen(occurrence) || at === undefined) return;
  const allDay = isDay(time as Moment);
  if (at <= now && occurrence.ring) return void makeDue(change, Object.assign(occurrence, { ringsAt: at, allDay }));
  if (occurrence.ring) noteSnooze(occurrence, at);
  const moved = moveTo(change, occurrence, { at, allDay });
  if (at <= now) deliver(change, moved, { silent: true });
  warnFromNow(change);
}

/** For a tick that was made before the rule got another hour: the one time that its day now has, if that is still to come. */
function sameDay(change: Change, key: Moment | null): Occurrence | undefined {
  const { rule } = change.reminder;
  if (key === null || !followsWallClock(rule)) return undefined;
  const { zone } = presentOf(change);
  const [from, to] = spanOf(momentOf(spanOf(key, zone)[0], true, zone), zone);
  const times = ruleTimes(change.reminder, change);
  if (times.countBetween(from, to) !== 1) return undefined;
  const found = find(change, momentOf(times.after(from - 1) as number, isAllDay(rule), zone));
  return found && (found.ringsAt > change.now || found.doneAt !== undefined) ? found : undefined;
}

function markDone(change: Change, key: Moment | null, at: number): void {
  const { reminder, occurrences } = change;
  if (reminder.status === 'paused' && reminder.rule.kind === 'once' && !occurrences.some(isOpen)) {
    const before = Date.parse(reminder.rule.at);
    releaseTime(change, reminder.rule.at);
    keep(change, newOccurrence(before, isAllDay(reminder.rule)));
  }
  if (reminder.status === 'paused' && !repeats(reminder.rule)) arm(change);
  const occurrence = find(change, key) ?? sameDay(change, key);
  if (occurrence?.doneAt !== undefined) return;
  if (occurrence) return void settle(change, occurrence, 'done', at);
  if (occurrences.some(({ doneAt = 0 }) => Math.abs(doneAt - at) < SECOND)) return;
  if (reminder.rule.kind === 'someday' && !reminder.ruleEnded) {
    const before = new Set(occurrences);
    finish(change, undefined, false);
    for (const one of change.occurrences) if (!before.has(one)) one.doneAt = at;
    return;
  }
  // Its time is no longer the reminder's, or it was called off here. A tick counts all the same.
  if (reminder.rule.kind === 'after-done' && reminder.rule.previousAt && key && isDoneAhead(change, key)) return;
  const extra = addExtra(change, ELSEWHERE);
  giveUp(change, extra, 'skipped', ELSEWHERE);
  Object.assign(extra, { state: 'done', doneAt: at });
}

function isDoneAhead({ reminder: { rule }, ...change }: Change, key: Moment): boolean {
  const [from, to] = spanOf(key, change.deviceZone);
  const previousAt = rule.kind === 'after-done' ? Date.parse(rule.previousAt ?? '') : Number.NaN;
  return from <= previousAt && previousAt < to;
}

function markOpen(change: Change, key: Moment | null): void {
  const { reminder, now } = change;
  const isRepeat = repeats(reminder.rule);
  const occurrence = isRepeat && key ? find(change, key) : undefined;
  if (!occurrence) return void reopen(change, undefined);
  if (occurrence.doneAt !== undefined) reopen(change, occurrence.id);
  else if (occurrence.state !== 'skipped') return;
  else if (occurrence.ringsAt <= now) makeDue(change, occurrence);
  else forget(change, occurrence);
}

function markSkipped(change: Change, key: Moment | null): void {
  const occurrence = find(change, key);
  if (occurrence && isOpen(occurrence)) settle(change, occurrence, 'skipped');
  else if (change.reminder.rule.kind === 'someday') endAtOrigin(change, true);
}

function makeCurrent(change: Change, key: Moment, after: Moment | undefined): void {
  const { reminder, now } = change;
  const { zone } = presentOf(change);
  const occurrence = find(change, key);
  if (reminder.rule.kind === 'after-done') {
    if (!occurrence) giveRule(change, { rule: { ...reminder.rule, at: onceAt(change, key).at } });
    return;
  }
  if (!occurrence || reminder.status === 'paused') return;
  const { scheduledAt } = occurrence;
  const from = after === undefined ? -Infinity : spanOf(after, zone)[1] - 1;
  const isOwed = ahead(change).ownAfter(scheduledAt - 1) === scheduledAt;
  const isLatest = !change.occurrences.some((one) => isOwn(one) && one.ring && one.scheduledAt > scheduledAt);
  const isUnanswered = !change.occurrences.includes(occurrence) || occurrence.state === 'missed';
  giveUpOwn(change, from, scheduledAt - 1, 'skipped', ELSEWHERE);
  // One that has only just come is the timer's to ring.
  if (scheduledAt <= now && isLatest && isUnanswered && !isOwed) {
    if (occurrence.ring) makeDue(change, occurrence);
    else deliver(change, occurrence, { silent: true });
  }
}

function endWith(change: Change, key: Moment): void {
  const last = find(change, key);
  const rule = last ? { ...onceAt(change, key), at: toIso(last.scheduledAt) } : onceAt(change, key);
  for (const one of change.occurrences.filter(isOpen)) one.ring ? leaveUndone(one) : forget(change, one);
  Object.assign(change.reminder, { rule, activeHours: null });
  // Its Done is then the latest thing that has happened to it, so its row shows it as done.
  if (last?.doneAt !== undefined) last.recordedAt = Math.max(last.recordedAt, change.now);
  arm(change);
}

export function takeSyncNews(change: Change, news: SyncNews): void {
  const { reminder, now } = change;
  switch (news.kind) {
    case 'words':
      return void edit(change, { ...news.fields, ...(repeats(reminder.rule) && { deadline: null }) });
    case 'repeat':
      return void giveRule(
        change,
        {
          activeHours: null,
          ...news.repeat,
          rule: atUsualTime(news.repeat.rule, { ...presentOf(change), zone: news.repeat.zone ?? change.deviceZone }),
        },
        news.isMoved,
      );
    case 'one-off':
      return void makeOneOff(change, news.time);
    case 'time':
      return void putOff(change, news.key, news.time);
    case 'state':
      if (news.state === 'done') return void markDone(change, news.key, Math.min(news.at, now));
      return void (news.state === 'open' ? markOpen : markSkipped)(change, news.key);
    case 'current':
      return void makeCurrent(change, news.key, news.after);
    case 'last':
      return void endWith(change, news.key);
    case 'paused':
      if (reminder.status !== 'ended') (news.paused ? pause : resume)(change);
      return;
    case 'overruled': {
      const added = news.changes.map((one) => ({ ...one, at: toIso(now) }));
      reminder.overruled = [...(reminder.overruled ?? []), ...added].slice(-KEPT_OVERRULED);
    }
  }
}
