// Reads a to-do that anyone may have written. Only text and times come of it.
import { SECOND } from '../../../shared/instants.ts';
import { parseWall } from '../../../shared/schedule/calendar/wall-time.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { buildRecurrence } from '../../../shared/schedule/parse-rrule.ts';
import { joinRrule } from '../../../shared/schedule/rrule-parts.ts';
import type { Rule } from '../../../shared/schedule/rule.ts';
import { isDay, type Moment } from '../../../shared/sync.ts';
import { type Component, type Line, lineOf, parameterOf, parseCalendars, textOf } from '../calendars/components.ts';
import { instantOf, type Setting, type Stamp, stampOf, stampsOf, wallLike } from '../calendars/stamps.ts';
import { tidyRrule } from '../calendars/tidy-rrule.ts';
import { unfold } from '../calendars/unfold.ts';
import { zoneResolver } from '../calendars/zone-names.ts';
import { momentOf, type Repeat, spanOf } from '../schedule/index.ts';
import { readRule } from './carried-rule.ts';
import { cleanText, cleanTitle, keyInUid, type Todo } from './todo.ts';

/** Apple's Reminders sorts a to-do that has no order by the seconds from 2001 until it was made. */
export const ORDER_EPOCH = Date.UTC(2001, 0, 1);
const MOST_TICKED = 1000;

type MayBeMissing = 'deadline' | 'paused' | 'ended' | 'rule' | 'order';

/** Some apps drop the properties that they do not know. A missing one is undefined, and is no change. */
export interface Reading extends Omit<Todo, MayBeMissing>, Partial<Pick<Todo, MayBeMissing>> {
  orderByAge: number;
  doneAt: number | undefined;
  repeat: Repeat | undefined;
  /** A Dogear has moved it on, and `ticked` is all that was done. */
  isMarked: boolean;
  /** Its time was moved, and Dogear's alarm left behind. */
  hasStaleAlarm: boolean;
}

export function parseTodo(body: string, { now, zone, usualTime }: Present) {
  const components = parseCalendars(unfold(body).split('\n')).flatMap(({ children }) => children);
  const todos = components.filter(({ type }) => type === 'VTODO');
  const todo = todos.find((one) => !lineOf(one, 'RECURRENCE-ID')) ?? todos[0];
  if (!todo?.complete || !textOf(todo, 'UID')) throw new TypeError('No whole to-do');
  const zoneOf = zoneResolver(
    components.filter(({ type }) => type === 'VTIMEZONE'),
    now,
    zone,
  );
  const setting: Setting = { now, usualTime, deviceZone: zone, calendarTzid: '', zoneOf, note: () => {} };
  return { todo, changed: todos.filter((one) => one !== todo), setting };
}

function asMoment(stamp: Stamp, zone: string): Moment {
  return isDay(stamp.moment) ? stamp.moment : momentOf(instantOf(stamp, zone), false, zone);
}

function absoluteTrigger(alarm: Component): Line | undefined {
  const trigger = lineOf(alarm, 'TRIGGER');
  const isInstant = trigger && /^\d{8}T/.test(trigger.value) && parameterOf(trigger, 'VALUE') !== 'DURATION';
  // Apple gives an alarm for a place a made-up time.
  return isInstant && !lineOf(alarm, 'X-APPLE-PROXIMITY') ? trigger : undefined;
}

/** Another app's repeat. Its current occurrence is the first that is not ticked or left out. */
function advancing(todo: Component, changed: Component[], due: Stamp, setting: Setting): Partial<Reading> {
  const { deviceZone, usualTime } = setting;
  const written = asMoment(due, deviceZone);
  const [markedDue, markedKey, ...markedDone] = textOf(todo, 'X-DOGEAR-ADVANCED').split('/');
  const isMoment = (text: string): boolean => /^\d{4}-\d\d-\d\d(T[\d:]{8}Z)?$/.test(text) && Date.parse(text) > 0;
  const isMarked = markedDue === written && isMoment(markedKey ?? '');
  const anchor = isMarked ? (markedKey as string) : written;
  const zone = isDay(anchor) ? null : (due.zone ?? null);
  const wall = isDay(anchor)
    ? parseWall(anchor) + usualTime * SECOND
    : wallLike({ moment: anchor, zone: 'UTC' }, due, deviceZone);
  const { COUNT: _, ...parts } = tidyRrule(lineOf(todo, 'RRULE')?.value ?? '');
  const made = buildRecurrence(joinRrule(tidyRrule(lineOf(todo, 'RRULE')?.value ?? '')), wall, zone ?? deviceZone);
  const rule: Rule = made.kind === 'rrule' && isDay(anchor) ? { ...made, allDay: true } : made;
  const named = (one: Component, name: string): Moment[] =>
    stampsOf(one, name, setting).map((stamp) => asMoment(stamp, deviceZone));
  const ticked = [
    ...(isMarked ? markedDone.filter(isMoment) : []),
    ...changed.flatMap((one) => (/^COMPLETED$/i.test(textOf(one, 'STATUS')) ? named(one, 'RECURRENCE-ID') : [])),
  ].slice(-MOST_TICKED);
  const passed = new Set([...ticked, ...named(todo, 'EXDATE').slice(-MOST_TICKED)]);
  const times = occurrencesOf(rule, zone ?? deviceZone);
  let key: Moment | undefined = anchor;
  while (key && passed.has(key)) {
    const next = times.after(spanOf(key, deviceZone)[1] - 1);
    key = next === undefined ? undefined : momentOf(next, isDay(anchor), deviceZone);
  }
  if (!key) return { state: 'done', ticked };
  return {
    rule: joinRrule(parts),
    repeat: { rule, zone },
    key,
    time: key === anchor ? written : key,
    ticked,
    isMarked,
  };
}

/** A repeat that cannot be read leaves a to-do with its one time. */
function repeatIn(read: () => Partial<Reading>, { now, zone }: Present): Partial<Reading> {
  try {
    const found = read();
    if (found.repeat) occurrencesOf(found.repeat.rule, found.repeat.zone ?? zone).after(now);
    return found;
  } catch {
    return {};
  }
}

/** Throws if the body holds no to-do, or its time cannot be read. */
export function readTodo(body: string, present: Present): Reading {
  const { todo, changed, setting } = parseTodo(body, present);
  const { zone } = present;
  const own = (name: string): string | undefined => textOf(todo, `X-DOGEAR-${name}`) || undefined;
  const instant = (name: string): number | undefined =>
    stampsOf(todo, name, setting).map((one) => instantOf(one, zone))[0];
  const uid = textOf(todo, 'UID');
  const key = keyInUid(uid);
  const dueLine = lineOf(todo, 'DUE') ?? lineOf(todo, 'DTSTART') ?? todo.children.map(absoluteTrigger).find(Boolean);
  const due = dueLine && stampOf(dueLine, setting);
  const time = due ? asMoment(due, zone) : null;
  const status = textOf(todo, 'STATUS').toUpperCase();
  const isSettled = /^(CANCEL|COMPLETED)/.test(status);
  const ended = isSettled && own('STATE') === undefined ? undefined : isSettled && own('STATE') === 'ENDED';
  const isDone =
    status === 'COMPLETED' || (!status && lineOf(todo, 'COMPLETED') !== undefined && !lineOf(todo, 'RRULE'));
  const order = Number(textOf(todo, 'X-APPLE-SORT-ORDER') || Number.NaN);
  const [deadline = '', dueIsDeadline] = own('DEADLINE')?.split('/') ?? [];
  const alarm = todo.children.find((one) => lineOf(one, 'X-DOGEAR-ALARM'));
  const reading: Reading = {
    uid,
    key,
    title: cleanTitle(textOf(todo, 'SUMMARY')),
    text: cleanText(textOf(todo, 'DESCRIPTION')),
    time,
    flagged: /^[1-4]$/.test(textOf(todo, 'PRIORITY')),
    state: isDone ? 'done' : status.startsWith('CANCEL') && !ended ? 'skipped' : 'open',
    ...(own('STATE') && { paused: own('STATE') === 'PAUSED' }),
    ...(ended !== undefined && { ended: ended && key !== null }),
    ...(deadline && { deadline: new Date(deadline).toJSON()?.slice(0, 10) === deadline ? deadline : null }),
    ...(dueIsDeadline && (time === null || isDay(time)) && { time: null, deadline: time }),
    ...(Math.abs(order) < 2 ** 52 && { order: Math.round(order) }),
    ...(!key && { rule: null }),
    orderByAge: Math.round(((instant('CREATED') ?? ORDER_EPOCH) - ORDER_EPOCH) / SECOND),
    doneAt: instant('COMPLETED'),
    ticked: [],
    repeat: undefined,
    isMarked: false,
    hasStaleAlarm: alarm !== undefined && textOf(alarm, 'X-DOGEAR-ALARM') !== time,
  };
  const carried = own('RULE');
  if (key && carried)
    return { ...reading, ...repeatIn(() => ({ rule: carried, repeat: readRule(carried, key, present) }), present) };
  if (key || !due || !lineOf(todo, 'RRULE') || reading.state !== 'open') return reading;
  return { ...reading, ...repeatIn(() => advancing(todo, changed, due, setting), present) };
}

export function* readInThread({ body, present }: { body: string; present: Present }): Generator<Reading> {
  yield readTodo(body, present);
}
