// Changes single lines of a to-do. All others stay as their app wrote them, which a parser's round trip would not ensure.
import ICAL from 'ical.js';
import { SECOND } from '../../../shared/instants.ts';
import { LONGEST_REMINDER_TEXT } from '../../../shared/limits.ts';
import { formatWall, parseWall } from '../../../shared/schedule/calendar/wall-time.ts';
import { instantAt, type Present } from '../../../shared/schedule/day-rules.ts';
import { isDay, type Moment } from '../../../shared/sync.ts';
import { escaped, lineOf, textOf } from '../calendars/components.ts';
import { instantOf, stampOf, stampsOf, wallLike } from '../calendars/stamps.ts';
import { unfold } from '../calendars/unfold.ts';
import { momentOf } from '../schedule/index.ts';
import { parseTodo } from './read-todo.ts';
import { cleanText, compact, type Field, type Fields, keyInUid } from './todo.ts';

export interface Wanted extends Fields {
  doneAt?: number | undefined;
  /** For another app's repeat: the occurrences that were done since, and how many are left if it counts them. */
  advance?: { ticked: Moment[]; left: number | undefined };
}

export const EMPTY_TODO =
  'BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Dogear//EN\nBEGIN:VTODO\nUID:new\nEND:VTODO\nEND:VCALENDAR';
const STATUSES = { open: 'NEEDS-ACTION', done: 'COMPLETED', skipped: 'CANCELLED' };

class Block {
  readonly begin: string;
  lines: string[] = [];
  blocks: Block[] = [];

  constructor(begin: string) {
    this.begin = begin;
  }

  get(name: string): string | undefined {
    return this.lines.find((line) => line.split(/[;:]/, 1)[0]?.toUpperCase() === name);
  }

  /** `rest` starts with its parameters or its colon. Without it, the property is removed. */
  set(name: string, rest?: string | false): void {
    this.lines = this.lines.filter((line) => line.split(/[;:]/, 1)[0]?.toUpperCase() !== name);
    if (rest) this.lines.push(`${name}${rest}`);
  }

  is(type: string): boolean {
    return this.begin.trim().toUpperCase() === `BEGIN:${type}`;
  }

  written(): string[] {
    return [this.begin, ...this.lines, ...this.blocks.flatMap((one) => one.written()), `END${this.begin.slice(5)}`];
  }
}

function calendarIn(body: string): Block {
  const root = new Block('');
  const open = [root];
  for (const line of unfold(body).split('\n').filter(Boolean)) {
    const inner = open.at(-1) ?? root;
    if (/^BEGIN:/i.test(line)) open.push(inner.blocks[inner.blocks.push(new Block(line)) - 1] as Block);
    else if (/^END:/i.test(line)) open.pop();
    else inner.lines.push(line);
  }
  return root.blocks[0] as Block;
}

function stamp(at: number): string {
  return compact(momentOf(at, false, 'UTC'));
}

type Parsed = ReturnType<typeof parseTodo>;

/** It keeps the zone that it had, since another app's repeat keeps its hour by that. */
function writeDue(todo: Block, due: Moment | null, { todo: was, setting }: Parsed): void {
  const oldLine = lineOf(was, 'DUE') ?? lineOf(was, 'DTSTART');
  const old = oldLine && stampOf(oldLine, setting);
  const [start] = stampsOf(was, 'DTSTART', setting);
  const keepsZone = due && old && !isDay(due) && !isDay(old.moment) && old.zone !== 'UTC' && todo.get('RRULE');
  const rest = (moment: Moment): string => {
    if (isDay(moment)) return `;VALUE=DATE:${compact(moment)}`;
    if (!keepsZone) return `:${compact(moment)}`;
    return `${oldLine.parameters}:${compact(formatWall(wallLike({ moment, zone: 'UTC' }, old, setting.deviceZone)))}`;
  };
  todo.set('DUE', due !== null && rest(due));
  todo.set('DURATION');
  if (!start || !old) return;
  // A start must be of the same kind as the due time, and no later.
  const lead = isDay(start.moment) === isDay(due ?? '') ? instantOf(old, 'UTC') - instantOf(start, 'UTC') : 0;
  const moved = due !== null && momentOf(Date.parse(due) - Math.max(0, lead), isDay(due), 'UTC');
  todo.set('DTSTART', moved && rest(moved));
}

/** iOS is silent on a due time alone. Alarms that the user has set for other times stay. */
function writeAlarm(todo: Block, { time, paused, ended }: Wanted, before: Moment | null, present: Present): void {
  const isForItsTime = (alarm: Block): boolean =>
    alarm.get('X-DOGEAR-ALARM') !== undefined ||
    (before !== null && alarm.get('TRIGGER')?.endsWith(`:${compact(before)}`) === true);
  todo.blocks = todo.blocks.filter((one) => !(one.is('VALARM') && isForItsTime(one)));
  const ringsAnyway = todo.blocks.some((one) => /RELATED=END:[+-]?PT?0[SMHD]$/i.test(one.get('TRIGGER') ?? ''));
  if (time === null || paused || ended || (ringsAnyway && !isDay(time))) return;
  const at = isDay(time)
    ? instantAt(parseWall(time) / (86_400 * SECOND), present.usualTime, present.zone)
    : Date.parse(time);
  const alarm = new Block('BEGIN:VALARM');
  alarm.lines = [
    'ACTION:DISPLAY',
    'DESCRIPTION:Reminder',
    `TRIGGER;VALUE=DATE-TIME:${stamp(at)}`,
    `X-DOGEAR-ALARM:${time}`,
  ];
  todo.blocks.push(alarm);
}

/** Writes the `changed` fields into the body. `before` is the time that it had. */
export function patchTodo(
  body: string,
  uid: string,
  wanted: Wanted,
  changed: Field[],
  before: Moment | null,
  present: Present,
): string {
  const parsed = parseTodo(body, present);
  const calendar = calendarIn(body);
  const todos = calendar.blocks.filter((one) => one.is('VTODO'));
  const todo = todos.find((one) => !one.get('RECURRENCE-ID')) ?? (todos[0] as Block);
  const has = (...fields: Field[]): boolean => fields.some((field) => changed.includes(field));
  const { title, text, time, deadline, flagged, state, paused, ended, advance } = wanted;

  if (textOf(parsed.todo, 'UID') !== uid) {
    calendar.blocks = calendar.blocks.filter((one) => one === todo || !one.is('VTODO'));
    for (const name of ['RRULE', 'RDATE', 'EXDATE', 'RECURRENCE-ID', 'SEQUENCE', 'X-DOGEAR-ADVANCED']) todo.set(name);
    if (!keyInUid(uid)) todo.set('X-DOGEAR-RULE');
    todo.set('UID', `:${uid}`);
    todo.set('CREATED', `:${stamp(present.now)}`);
  } else todo.set('SEQUENCE', `:${(Number.parseInt(textOf(parsed.todo, 'SEQUENCE'), 10) || 0) + 1}`);
  for (const name of ['DTSTAMP', 'LAST-MODIFIED']) todo.set(name, `:${stamp(present.now)}`);

  if (has('title')) todo.set('SUMMARY', `:${escaped(cleanText(title))}`);
  // What was too long to show here is not cut off by an edit.
  const whole = has('text') && cleanText(text) + textOf(parsed.todo, 'DESCRIPTION').slice(LONGEST_REMINDER_TEXT);
  if (has('text')) todo.set('DESCRIPTION', whole && `:${escaped(whole)}`);
  if (has('flagged')) todo.set('PRIORITY', flagged && ':1');
  if (has('order')) todo.set('X-APPLE-SORT-ORDER', `:${wanted.order}`);
  if (has('rule') && keyInUid(uid) && wanted.rule) todo.set('X-DOGEAR-RULE', `:${wanted.rule}`);
  if (has('paused', 'ended')) todo.set('X-DOGEAR-STATE', ended ? ':ENDED' : paused ? ':PAUSED' : ':ON');
  if (has('state', 'ended')) {
    const isDone = state === 'done';
    todo.set('STATUS', `:${STATUSES[ended && !isDone ? 'skipped' : state]}`);
    if (has('state')) todo.set('COMPLETED', isDone && `:${stamp(wanted.doneAt ?? present.now)}`);
    todo.set('PERCENT-COMPLETE', isDone && ':100');
  }
  // A phone shows one date. With no time, that is the deadline.
  if (has('deadline') || (has('time') && todo.get('X-DOGEAR-DEADLINE')))
    todo.set('X-DOGEAR-DEADLINE', `:${deadline ?? 'NONE'}${deadline && time === null ? '/DUE' : ''}`);
  if (has('time', 'key') || (has('deadline') && time === null)) writeDue(todo, time ?? deadline, parsed);
  if (has('time', 'key', 'paused', 'ended') || (has('deadline') && time === null))
    writeAlarm(todo, { ...wanted, time: time ?? deadline }, before, present);
  if (advance && has('time', 'key')) {
    todo.set('X-DOGEAR-ADVANCED', `:${[time, wanted.key, ...advance.ticked].join('/')}`);
    if (advance.left)
      todo.set(
        'RRULE',
        todo
          .get('RRULE')
          ?.slice('RRULE'.length)
          .replace(/COUNT=\d+/i, `COUNT=${advance.left}`),
      );
  }
  return `${calendar.written().map(ICAL.helpers.foldline).join('\r\n')}\r\n`;
}
