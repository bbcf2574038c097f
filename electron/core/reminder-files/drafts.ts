import { toIso } from '../../../shared/instants.ts';
import { LONGEST_REMINDER_TEXT } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { type Box, boxesOf } from '../../../shared/markdown.ts';
import { formatDay } from '../../../shared/schedule/calendar/wall-time.ts';
import { dayAt } from '../../../shared/schedule/day-rules.ts';
import type { Alarm } from '../../../shared/schedule/reminder.ts';
import { isAllDay, repeats } from '../../../shared/schedule/rule.ts';
import { fitTitle } from '../../../shared/schedule/sentence/items.ts';
import { readSentence } from '../../../shared/schedule/sentence/read-sentence.ts';
import { describeInstant } from '../../../shared/schedule/wording.ts';
import { knownZone } from '../../../shared/schedule/zones.ts';
import { excerpt } from '../../../shared/text.ts';
import type { CalendarDraft } from '../calendars/drafts.ts';
import type { Task, Time } from './task.ts';
import { leadOf, type Setting, type Timing, timingOf } from './timing.ts';

const MOST_ALARMS = 60;
const LONGEST_LEAD = 10 * 366 * 86_400;
const LONGEST_WORDS_TO_CHECK = 100;
const NO_TIME: Timing = { rule: { kind: 'someday' }, zone: null };

export interface TaskDraft extends CalendarDraft {
  /** What the report says of it, if it is added. */
  remarks: Wording[];
}

const zones = new Map<string | undefined, string | undefined>();

function zoneOf({ zone }: Task): string | undefined {
  if (!zones.has(zone)) zones.set(zone, knownZone(zone));
  return zones.get(zone);
}

function inWords(time: Time, { zone }: Setting): string {
  return 'words' in time
    ? time.words
    : [time.day ?? describeInstant(time.at, zone), time.rrule].filter(Boolean).join(', ');
}

/** A box never rings, so its time stays as words. */
function asBox(task: Task, setting: Setting): Box {
  const times = [task.time, task.deadline].flatMap((time) => (time ? inWords(time, setting) : []));
  const title = times.length > 0 ? `${task.title} (${times.join('; ')})` : task.title;
  return { ...task, title, subtasks: task.subtasks.map((subtask) => asBox(subtask, setting)) };
}

function hasOpenTime({ subtasks }: Task): boolean {
  return subtasks.some((subtask) => (!subtask.isDone && (subtask.time ?? subtask.deadline)) || hasOpenTime(subtask));
}

/** Takes the time out of a line of a list. If it is not plain, the line stays whole. */
function withSentenceRead(task: Task, setting: Setting): Task {
  if (!task.isSentence) return task;
  const { title, text = '', when, deadline, doubt, nag, warn } = readSentence(task.title, setting);
  if (!when && !deadline && !doubt) return task;
  const time = when ? { words: when } : undefined;
  if (doubt || nag || warn || !title || (time && !timingOf(time, undefined, setting)))
    return { ...task, unread: doubt ?? when };
  return {
    ...task,
    title,
    notes: [text, ...task.notes],
    time,
    deadline: deadline ? { at: 0, day: deadline } : undefined,
  };
}

/** Nothing for a task that says nothing at all. */
export function draftOf(given: Task, key: string, setting: Setting): TaskDraft | undefined {
  const task = withSentenceRead(given, setting);
  const zone = zoneOf(task);
  const unread = task.unread ? [task.unread] : [];
  const guessed: string[] = [];
  const read = (time: Time | undefined, isWanted: (timing: Timing) => boolean): Timing | undefined => {
    const found = time && timingOf(time, zone, setting);
    const timing = found && isWanted(found) ? found : undefined;
    if (time && !timing) unread.push(inWords(time, setting));
    if (timing?.guessed) guessed.push(timing.guessed);
    return timing;
  };
  const isOnce = ({ rule }: Timing): boolean => rule.kind === 'once';
  const alarmsAt = task.alarmsAt?.flatMap((time) => read(time, isOnce) ?? []) ?? [];
  const { rule, zone: ownZone, overdue, putOff, dueToday } = read(task.time, () => true) ?? alarmsAt.pop() ?? NO_TIME;
  const due = read(task.deadline, (timing) => isOnce(timing) && !repeats(rule))?.rule;
  const dayOf = (at: string): string => formatDay(dayAt(Date.parse(at), setting.zone));
  const leads =
    rule.kind === 'someday'
      ? []
      : (task.alarms ?? []).map((seconds) => seconds + (isAllDay(rule) ? setting.usualTime : 0));
  const alarms: Alarm[] = [
    ...[...new Set(leads)].filter((seconds) => seconds !== 0 && Math.abs(seconds) < LONGEST_LEAD).map(leadOf),
    ...alarmsAt.flatMap((one) => (one.rule.kind === 'once' ? { at: one.rule.at } : [])),
  ].slice(0, MOST_ALARMS);

  const notes = task.notes.filter(Boolean);
  const named = task.title
    .replace(/\[([^\]]{1,300})\]\((https?:[^)\s]+)\)/g, '$1 $2')
    .replace(/\s+/g, ' ')
    .trim();
  const { title, text: excess } = fitTitle(named || excerpt(notes[0] ?? task.subtasks[0]?.title ?? '', 80));
  if (!title) return undefined;
  const toCheck = [...unread, ...guessed].join('; ');
  // The mark goes once it has been looked at, and the words must not.
  const kept = [
    ...unread.filter((words) => !named.includes(words)),
    ...guessed.filter((words) => /FREQ=|RULE:/i.test(words)),
  ];
  const boxes = boxesOf(task.subtasks.map((subtask) => asBox(subtask, setting)));
  const text = [excess, ...kept.map((words) => `When: ${words}`), ...notes, boxes].filter(Boolean).join('\n\n');
  const hasPassed = rule.kind === 'once' && rule.at <= toIso(setting.now);
  return {
    key,
    stamp: JSON.stringify(given),
    list: { name: task.list },
    flagged: task.flagged === true,
    content: {
      title,
      text: text.slice(0, LONGEST_REMINDER_TEXT).toWellFormed(),
      action: 'notify',
      rule,
      zone: ownZone,
      deadline: due?.kind === 'once' ? (due.day ?? dayOf(due.at)) : null,
      alarms: alarms.length > 0 ? alarms : undefined,
      toCheck: excerpt(toCheck, LONGEST_WORDS_TO_CHECK) || undefined,
    },
    status: 'active',
    staysOpen: true,
    dueToday: dueToday ?? (hasPassed && rule.day === dayOf(toIso(setting.now))),
    putOff,
    overdue,
    shortened: text.length > LONGEST_REMINDER_TEXT,
    remarks: [
      ...(unread.length > 0 ? [worded('tasks.timeUnread')] : []),
      ...(guessed.length > 0 ? [worded('tasks.timeGuessed')] : []),
      ...(hasOpenTime(task) ? [worded('tasks.subtaskHasTime')] : []),
    ],
  };
}
