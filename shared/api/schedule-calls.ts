import { z } from 'zod';
import {
  LONGEST_REMINDER_TEXT,
  LONGEST_REMINDER_TITLE,
  LONGEST_TIME_PHRASE,
  MOST_REMINDERS_AT_ONCE,
  MOST_STEPS,
} from '../limits.ts';
import { worded } from '../locales/wording.ts';
import {
  type AgendaDay,
  type Delivery,
  type Occurrence,
  REPEATS,
  type Reminder,
  type RulePreview,
} from '../schedule/reminder.ts';
import type { Sentence } from '../schedule/sentence/read-sentence.ts';
import type { ActResult, LogbookEntry, ReminderTimes, ReminderView, TodayEntry } from '../schedule/view.ts';
import type { SessionSummary } from '../session/summary.ts';
import {
  by,
  clockTime,
  duration,
  hours,
  id,
  instant,
  locale,
  page,
  position,
  reading,
  text,
  title,
  when,
  zone,
} from './arguments.ts';
import { takes } from './call.ts';
import { refusal } from './refusal.ts';

const reminderTitle = title(LONGEST_REMINDER_TITLE);
const reminderText = text('text', LONGEST_REMINDER_TEXT);

/** What bounds the cost of a reminder that asks the model. Null is no bound, or the usual number of steps. */
const runLimits = {
  activeHours: hours.nullable().optional(),
  dailyCap: z
    .int()
    .min(1, refusal(worded('reminders.dailyCapMust')))
    .nullable()
    .optional(),
  maxSteps: z
    .int()
    .refine((steps) => steps >= 1 && steps <= MOST_STEPS, refusal(worded('reminders.stepRange', { n: MOST_STEPS })))
    .nullable()
    .optional(),
};

/** Changes to single parts of the rule. They apply after `when`. A null date is no time, and a null time the whole day. */
const parts = z.strictObject({
  date: z.iso.date().nullable().optional(),
  time: clockTime.nullable().optional(),
  repeat: z.enum(REPEATS).optional(),
  every: z.int().min(1).max(999).optional(),
  until: z.iso.date().nullable().optional(),
});

/** The caller's own name for an act, which `reminder.undo` takes. */
const undoKey = z.string().max(100);
const days = { from: z.iso.date(), days: z.int().min(1).max(62) };
const sentence = {
  text: when,
  locale: locale.optional(),
  zone: zone.optional(),
  /** A sentence with no time is a to-do, and is not refused. */
  someday: z.boolean().optional(),
};

const act = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['done', 'reopen', 'skip', 'pause', 'resume', 'delete', 'bringBack']) }),
  z.strictObject({ type: z.literal('postpone'), when, ...reading }),
  z.strictObject({ type: z.literal('move'), sessionId: id }),
]);

/** The same when adding a reminder and when changing one. */
const reminderOptions = {
  ...reading,
  ask: z.boolean().optional(),
  /** Whether it asks the agent that its session came from, and not a model. By default a new one does, if one is set up. */
  wakesAgent: z.boolean().optional(),
  lateLimit: duration.nullable().optional(),
  nag: duration.nullable().optional(),
  warn: duration.nullable().optional(),
  offPhone: z.boolean().optional(),
  parts: parts.optional(),
  ...runLimits,
};

export const scheduleCalls = {
  /** Enough to draw the list. The rest follows in pages, by id. */
  'workspace.firstScreen': takes({}, { page: true }).gives<{ sessions: SessionSummary[]; reminders: Reminder[] }>(),
  /** Enough to draw Today, and to know whether to open there. */
  'agenda.first': takes({}, { page: true }).gives<ReminderView[]>(),
  'reminder.page': takes(page).gives<Reminder[]>(),
  /** A page of stored rows, and the rows on screen for them. */
  'reminder.views': takes(page, { page: true }).gives<{ reminders: Reminder[]; views: ReminderView[] }>(),
  /** For a snooze, that of its reminder. */
  'reminder.view': takes({ id }).gives<ReminderView>(),
  /** Gives the one-off reminder that brings it back. Deleting that ends the snooze. */
  'session.snooze': takes(
    {
      sessionId: id,
      when,
      note: reminderText.optional(),
      ...reading,
    },
    { page: true },
  ).gives<Reminder>(),
  /** With `id`, it starts from that reminder's rule, and leaves out what was skipped or done ahead. */
  'reminder.preview': takes(
    {
      id: id.optional(),
      when: when.optional(),
      parts: parts.optional(),
      zone: zone.optional(),
      ...reading,
      activeHours: runLimits.activeHours,
    },
    { page: true },
  ).gives<RulePreview>(),
  /** With no session, it goes to the one for quick reminders. */
  'reminder.add': takes(
    {
      sessionId: id.optional(),
      when,
      /** It may be left out only with `messageId`, and is then suggested from the message. */
      title: reminderTitle.optional(),
      text: reminderText.optional(),
      zone: zone.optional(),
      /** The message of that session that it is about. It quotes `quote`, or else the start of the message. */
      messageId: id.optional(),
      messageSeq: position.optional(),
      quote: reminderText.optional(),
      ...reminderOptions,
    },
    { page: true },
  ).gives<Reminder>(),
  /** Refused unless `revision` is the stored one. A null `zone` follows the device; a null `lateLimit` is none. */
  'reminder.update': takes(
    {
      id,
      revision: position,
      undoKey: undoKey.optional(),
      by,
      when: when.optional(),
      title: reminderTitle.optional(),
      text: reminderText.optional(),
      zone: zone.nullable().optional(),
      ...reminderOptions,
    },
    { page: true },
  ).gives<Reminder>(),
  'reminder.get': takes({ id }).gives<Reminder>(),
  'reminder.list': takes({ sessionId: id.optional(), all: z.boolean().optional() }).gives<Reminder[]>(),
  'reminder.upcoming': takes({ most: z.int().min(1).max(1000) }).gives<Reminder[]>(),
  /** What the latest archive stopped; with `earlier`, what the archives before it did. */
  'reminder.listStopped': takes({ sessionId: id, earlier: z.boolean().optional() }, { page: true }).gives<Reminder[]>(),
  'reminder.pause': takes({ id }).gives<Reminder>(),
  'reminder.resume': takes({ id, by }, { page: true }).gives<Reminder>(),
  'reminder.skip': takes({ id }).gives<Reminder>(),
  'reminder.runNow': takes({ id }, { page: true }).gives<Reminder>(),
  /** Gives the one-off reminder that the snooze is stored as. */
  'reminder.snooze': takes({ id, when, locale: locale.optional() }).gives<Reminder>(),
  /** Settles what has rung, or a reminder that has only one time. With `next`, a repeat's coming occurrence. */
  'reminder.done': takes({ id, by, next: z.boolean().optional() }).gives<Reminder>(),
  'reminder.reopen': takes({ id, by }).gives<Reminder>(),
  'reminder.postpone': takes({ id, when, locale: locale.optional() }).gives<ReminderView>(),
  'reminder.move': takes({ id, sessionId: id, by }).gives<Reminder>(),
  /** One act on any number of reminders, each as it is shown. */
  'reminder.act': takes(
    {
      targets: z.array(z.strictObject({ id, at: instant.optional() })).max(MOST_REMINDERS_AT_ONCE),
      act,
      undoKey: undoKey.optional(),
    },
    { page: true, long: true },
  ).gives<ActResult>(),
  /** Takes back what the act changed, and keeps what has happened since. A second call does the act again. */
  'reminder.undo': takes({ undoKey }, { page: true, long: true }).gives<ActResult>(),
  'reminder.delete': takes({ id }, { page: true }).gives<Reminder>(),
  'reminder.undelete': takes({ id }, { page: true }).gives<Reminder>(),
  'reminder.history': takes(
    {
      id,
      before: instant.optional(),
      limit: z.int().min(1).optional(),
    },
    { page: true },
  ).gives<Occurrence[]>(),
  /** Finds the time in a line, and refuses nothing. Words that are part of one of `notTime` stay in the title. */
  'capture.split': takes(
    { text: when, locale: locale.optional(), notTime: z.array(z.string().max(LONGEST_TIME_PHRASE)).max(20).optional() },
    { page: true },
  ).gives<Sentence>(),
  'capture.preview': takes(sentence).gives<RulePreview & { title: string }>(),
  'capture.add': takes({ ...sentence, sessionId: id.optional() }).gives<Reminder>(),
  'agenda.days': takes(days).gives<AgendaDay[]>(),
  /** With `ids`, only those reminders, so that one change does not cost the whole month. */
  'agenda.times': takes({ ...days, ids: z.array(id).max(MOST_REMINDERS_AT_ONCE).optional() }, { page: true }).gives<
    ReminderTimes[]
  >(),
  'agenda.today': takes({}).gives<TodayEntry[]>(),
  /** Newest first. `days` counts today as the first. */
  'agenda.logbook': takes(
    { days: z.int().min(1).max(100_000).optional(), limit: z.int().min(1).optional() },
    { page: true },
  ).gives<LogbookEntry[]>(),
  /** With `unannounced`, only those whose desktop notification is still owed. */
  'due.list': takes({ unannounced: z.boolean().optional() }).gives<Delivery[]>(),
};
