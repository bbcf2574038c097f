import { z } from 'zod';
import {
  LONGEST_REMINDER_TEXT,
  LONGEST_REMINDER_TITLE,
  LONGEST_TIME_PHRASE,
  MOST_LINES,
  MOST_REMINDERS_AT_ONCE,
  MOST_STEPS,
} from '../limits.ts';
import { worded } from '../locales/wording.ts';
import {
  type AgendaDay,
  type Delivery,
  type HistoryEntry,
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
  neighbours,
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

/** Changes to single parts of the rule. A null date is no time, and a null time the whole day. */
const parts = z.strictObject({
  date: z.iso.date().nullable().optional(),
  time: clockTime.nullable().optional(),
  repeat: z.enum(REPEATS).optional(),
  every: z.int().min(1).max(999).optional(),
  until: z.iso.date().nullable().optional(),
});

/** `before` applies before `when` is read, so words keep what they do not name of it. `parts` applies after. */
const timeParts = { before: parts.optional(), parts: parts.optional() };

/** The caller's own name for an act, which `reminder.undo` takes. */
const undoKey = z.string().max(100);
const days = { from: z.iso.date(), days: z.int().min(1).max(62) };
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
  /** For "when it passes". It does not run until `reminder.allowCommand`. */
  command: reminderText.optional(),
  every: duration.optional(),
  giveUp: duration.optional(),
  unlessResumed: z.boolean().optional(),
  /** A day, as a date or in words. Null is none. */
  deadline: when.nullable().optional(),
  ...timeParts,
  ...runLimits,
};

const act = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['skip', 'dismiss', 'pause', 'resume', 'runNow', 'delete', 'bringBack']) }),
  /** With `next`, the coming occurrence, ahead of its time. */
  z.strictObject({ type: z.literal('done'), next: z.boolean().optional() }),
  /** With `ifDone`, a reminder that has no Done is left alone, and not refused. */
  z.strictObject({ type: z.literal('reopen'), ifDone: z.boolean().optional() }),
  /** A snooze is only for what has rung. A day alone keeps the hour, unless `dropsHour` is set. */
  z.strictObject({
    type: z.literal('postpone'),
    when,
    isSnooze: z.boolean().optional(),
    dropsHour: z.boolean().optional(),
    ...reading,
  }),
  z.strictObject({ type: z.literal('flag'), flagged: z.boolean() }),
  /** The time that an import has guessed is right. */
  z.strictObject({ type: z.literal('confirmTime') }),
  /** For what an agent has proposed. Approving is refused unless it is still the `revision` that the user saw. */
  z.strictObject({ type: z.enum(['approve', 'decline']), revision: position.optional() }),
  /** Puts the targets, in their order, between two rows of their list or of Today. */
  z.strictObject({ type: z.literal('place'), among: z.enum(['list', 'today']), ...neighbours }),
  z.strictObject({ type: z.literal('move'), sessionId: id }),
  /** Refused if `revision` is not the stored one. A null `zone` follows the device; a null `lateLimit` is none. */
  z.strictObject({
    type: z.literal('edit'),
    revision: position.optional(),
    when: when.optional(),
    title: reminderTitle.optional(),
    text: reminderText.optional(),
    /** The text that `text` was made from, so that a change that came in between is not overwritten. */
    textWas: reminderText.optional(),
    zone: zone.nullable().optional(),
    ...reminderOptions,
  }),
]);
export type Act = z.output<typeof act>;

/** Words that are part of one of these stay in the title. */
const notTime = z.array(z.string().max(LONGEST_TIME_PHRASE)).max(20).optional();
const sentence = reminderText.trim().min(1, refusal(worded('times.sayWhenExample')));
/** With no session, and no list named after "#", a line goes to the Inbox. `day` is its day unless it names another. */
const lineOptions = {
  sessionId: id.optional(),
  day: z.iso.date().optional(),
  locale: locale.optional(),
  zone: zone.optional(),
  ask: z.boolean().optional(),
  by,
  /** The message of that session that it is about, unless the line names a list. */
  messageId: id.optional(),
  messageSeq: position.optional(),
};

export const scheduleCalls = {
  /** Enough to draw the list and Today, and to know whether to open there. The rest follows in pages, by id. */
  'workspace.firstScreen': takes({}, { page: true }).gives<{
    sessions: SessionSummary[];
    views: ReminderView[];
    today: ReminderView[];
  }>(),
  'reminder.views': takes(page, { page: true }).gives<ReminderView[]>(),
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
      ...timeParts,
      zone: zone.optional(),
      ...reading,
      activeHours: runLimits.activeHours,
    },
    { page: true },
  ).gives<RulePreview>(),
  /** With no session, it goes to the Inbox. */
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
      flagged: z.boolean().optional(),
      /** From an agent, asking is only proposed. */
      by,
      ...reminderOptions,
    },
    { page: true },
  ).gives<Reminder>(),

  /** Soonest first. With `inListOrder`, those of a list are in its own order. */
  'reminder.list': takes({
    sessionId: id.optional(),
    all: z.boolean().optional(),
    inListOrder: z.boolean().optional(),
  }).gives<Reminder[]>(),
  /** Those that are paused until the user has looked at them, and the wakes and commands that wait for their word. */
  'reminder.toReview': takes({}).gives<Reminder[]>(),
  'reminder.upcoming': takes({ most: z.int().min(1).max(1000) }).gives<Reminder[]>(),
  /** What the latest archive stopped; with `earlier`, what the archives before it did. */
  'reminder.listStopped': takes({ sessionId: id, earlier: z.boolean().optional() }, { page: true }).gives<Reminder[]>(),
  /** Does `acts`, in order, to each target. They are stored together or not at all. */
  'reminder.act': takes(
    {
      targets: z
        .array(z.strictObject({ id, occurrenceId: z.string().max(100).optional() }))
        .min(1)
        .max(MOST_REMINDERS_AT_ONCE),
      acts: z.array(act).max(10),
      by,
      /** The session of the agent that acts. It may finish a reminder that woke it. */
      from: id.optional(),
      undoKey: undoKey.optional(),
    },
    { page: true, long: true },
  ).gives<ActResult>(),
  /** The command that waits for the user's word, and where it would run. */
  'reminder.commandToAllow': takes({ id }).gives<{ command: string; folder: string; revision: number } | null>(),
  /** Refused unless it is still the `revision` that the user saw. */
  'reminder.allowCommand': takes({ id, revision: position }).gives<Reminder>(),
  /** Takes back what the act changed, and keeps what has happened since. A second call does the act again. */
  'reminder.undo': takes({ undoKey }, { page: true, long: true }).gives<ActResult>(),
  'reminder.history': takes(
    {
      id,
      before: instant.optional(),
      limit: z.int().min(1).optional(),
    },
    { page: true },
  ).gives<HistoryEntry[]>(),
  /** Finds the time and the list in a line, and refuses nothing. */
  'capture.split': takes({ text: sentence, locale: locale.optional(), notTime }, { page: true }).gives<
    Sentence & { sessionId?: string }
  >(),
  /** With `someday`, a sentence with no time is a to-do, and is not refused. `title` is that of a chosen reading. */
  'capture.add': takes(
    { text: sentence, title: sentence.optional(), someday: z.boolean().optional(), notTime, ...lineOptions },
    { page: true },
  ).gives<Reminder>(),
  /** One for each line. An unclear line refuses them all, or with `keepsUnclear` becomes a to-do with all of its words. */
  'capture.addLines': takes(
    { text: z.string().max(MOST_LINES * 1000), keepsUnclear: z.boolean().optional(), ...lineOptions },
    { page: true, long: true },
  ).gives<{ added: Reminder[]; unclear: string[] }>(),
  'agenda.days': takes(days).gives<AgendaDay[]>(),
  /** With `ids`, only those reminders, so that one change does not cost the whole month. */
  'agenda.times': takes({ ...days, ids: z.array(id).max(MOST_REMINDERS_AT_ONCE).optional() }, { page: true }).gives<
    ReminderTimes[]
  >(),
  'agenda.today': takes({}).gives<TodayEntry[]>(),
  /** Newest first. `days` counts today as the first. */
  'agenda.logbook': takes(
    {
      days: z.int().min(1).max(100_000).optional(),
      from: z.iso.datetime().optional(),
      to: z.iso.datetime().optional(),
      limit: z.int().min(1).optional(),
    },
    { page: true },
  ).gives<LogbookEntry[]>(),
  /** With `unannounced`, only those whose desktop notification is still owed. */
  'due.list': takes({ unannounced: z.boolean().optional() }).gives<Delivery[]>(),
};
