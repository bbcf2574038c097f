import { MINUTE, toIso } from '../instants.ts';
import type { HasWording, HasWordings } from '../locales/wording.ts';
import type { Quote } from '../quote.ts';
import type { Overruled } from '../sync.ts';
import type { ActivityItem } from '../workspace.ts';
import type { Lead, Rule } from './rule.ts';

export type ReminderStatus = 'active' | 'paused' | 'ended';

/** Who is acting, when it is not the user: an agent, by `dogear mcp` or from its shell, or the session's own model. */
export type Actor = 'agent' | 'model';

/** "08:00" until before "22:00". They may span midnight. */
export interface ActiveHours {
  from: string;
  until: string;
}

/** The model's work on one occurrence. */
export interface Run {
  state: 'waiting' | 'running' | 'done' | 'failed';
  /** It had nothing to report. */
  quiet: boolean;
  inputTokens: number;
  outputTokens: number;
  problem: string | null;
  /** Where the turn that it started is. */
  sessionId: string;
  messageSeq: number;
}

/** A warning that has rung, and has not been dismissed. */
export interface Warning {
  /** When the occurrence that it warns of rings. */
  of: string;
  state: 'due' | 'snoozed';
  /** When it was to ring, or will again. */
  ringsAt: string;
  rangAt: string;
  messageSeq: number | null;
  again?: true;
}

/**
 * A calendar's alarm: at one instant, or so long before each occurrence. One that comes after it has negative seconds,
 * and rings again what is still due. It is silent up to `dismissedUpTo`.
 */
export type Alarm = (Lead & { dismissedUpTo?: string }) | { at: string };

/** One run of the command that a reminder waits for. */
export interface Check {
  at: string;
  /** Null if it was ended before it had finished. */
  status: number | null;
  /** The last line of its output. */
  said: string;
}

export interface Reminder {
  id: string;
  sessionId: string;
  title: string;
  /** Active while anything of it can still ring or is running. */
  status: ReminderStatus;
  /** Its row fails its checksum. Only the fields above are its own, and it can only be deleted. */
  damaged: boolean;
  /** When an occurrence rings next, be it snoozed, postponed or at the rule's own time. */
  nextAt: string | null;
  /** Since when something of it has been due, if anything is. */
  dueAt?: string;
  text: string;
  action: 'notify' | 'ask';
  /** It asks the agent that its session came from, unless a model has been picked for that session. */
  wakesAgent?: boolean;
  /** An agent has proposed that it ask. Until the user approves that, it only notifies. */
  proposed?: 'wake' | undefined;
  /** Each of its runs takes place in a new session, so that none sees the runs before it. */
  inNewSession?: true;
  /** An occurrence that would be later than this is recorded as missed. */
  lateLimitSeconds: number | null;
  /** Occurrences outside these hours of its zone are left out. */
  activeHours?: ActiveHours | null;
  /** For one that asks the model: at most this many runs a day, and steps in a run. */
  dailyCap?: number | null;
  maxSteps?: number | null;
  /** Rings again this often until it is done or snoozed. */
  nagSeconds?: number | null;
  /** Also rings this long before each occurrence. */
  warnSeconds?: number | null;
  /** For one that came from a calendar. */
  alarms?: Alarm[] | undefined;
  /** The day by which it must be done, such as "2027-03-31". Putting it off never moves that. */
  deadline: string | null;
  /** When the deadline rings, if it is still to. */
  deadlineAt?: string;
  flagged: boolean;
  /** Its place in its list, and among Today's rows that have no hour if that is another. Places sort as plain text. */
  place: string;
  placeInToday?: string;
  /** Nothing of it is sent to the phone. */
  offPhone?: boolean;
  /** When its nag and its warning ring next, if they do. */
  nagAt?: string;
  warnAt?: string;
  /** The ring from which its nags are counted. */
  nagFrom?: string;
  /** No warning is owed for this time or earlier. */
  warnedUpTo?: string;
  warning?: Warning;
  /** While what its rule waits for has not happened. */
  waiting?: { since: string; givesUpAt: string; lastCheck?: Check };
  /** The command that the user has let run, and where. Any other needs their word again. */
  allowed?: { command: string; sessionId: string; restoreMark: string } | undefined;
  /** A time of it is skipped if the user has typed in its session before. Typing counts after `quietSince`. */
  unlessResumed?: boolean;
  quietSince?: string;
  rule: Rule;
  /** An IANA zone, or null to follow the device. */
  zone: string | null;
  /** Its time passed while it was not armed, so it waits for a new one. */
  needsNewTime: boolean;
  /** The rule owes nothing up to this instant. */
  armedAt: string;
  /** The zone in which the rule last rang, or was given. */
  armedIn: string;
  /** The rule counts no more: a to-do that is done, or a reminder that was ended where it came from. */
  ruleEnded?: true;
  /** For one that is about a message. */
  messageId?: string;
  quote?: Quote;
  /** For one that came from a calendar file: which entry and alarm, so that importing again adds nothing. */
  calendarKey?: string;
  /** The words of a task file whose time had to be guessed, or could not be read. They stay until the user has looked. */
  toCheck?: string | undefined;
  /** The latest changes that gave way to another device's. */
  overruled?: Overruled[];
  /** Its calendar has it as an event, so it is over once its time has passed. */
  isEvent?: true;
  /** Its session is snoozed, and out of the list, until it fires. */
  wakesSession?: true;
  /** A session's snooze has its session's title, until it is given another. */
  titleEdited?: true;
  /** It came from outside, and is paused until the user has looked at it. */
  awaitsReview?: true;
  /** On a removed one: it went when the reply that had set it became an earlier version. */
  wentWithReply?: true;
  /** It awaits review because a time of it has passed since the backup that was restored, and may have run then. */
  heldByRestore?: true;
  /** It came from outside, and the user has never armed it. Also set on one that was off where it came from. */
  neverReviewed?: true;
  createdAt: string;
  /** Goes up with each edit, so that an edit of an older version can be refused. */
  revision: number;
}

/** An item of the activity kind `schedule`. A damaged reminder has no rule to show. */
export interface ScheduleItem extends ActivityItem {
  nextAt: string | null;
  rule: Rule | null;
  zone: string | null;
  wakesSession?: true;
  nagAt?: string;
  needsNewTime?: true;
}

export interface Snooze {
  until: string;
  rangAt?: string;
}

/** `missed` also stands for one that rang, and was not done before the next took its place. */
export type OccurrenceState = 'ahead' | 'due' | 'done' | 'skipped' | 'missed' | 'failed';
export type Outcome = 'delivered' | 'missed' | 'skipped' | 'failed';

/** In the place of an occurrence's id, this names the reminder's warning. */
export const WARNING = 'warning';

/** What became of an occurrence, or of several in a row. */
export interface HistoryEntry extends HasWording {
  id: string;
  reminderId: string;
  /** The time that the rule gave. For several, that of the first. */
  scheduledAt: string;
  /** The time to which it was put off, or else the same. */
  ringsAt: string;
  state: OccurrenceState;
  /** That of its delivery, unless the user skipped it afterwards. */
  outcome: Outcome;
  /** Null if it was never delivered. */
  deliveredAt: string | null;
  count: number;
  /** The last of a run; otherwise the same as `scheduledAt`. */
  lastAt: string;
  recordedAt: string;
  late: boolean;
  reason: string | null;
  doneAt: string | null;
  snoozes: Snooze[];
  run?: Run;
  /** It is no occurrence, but a change that gave way to another device's. `reason` has it. */
  isOverruled?: true;
}

export interface Delivery extends HasWording {
  reminderId: string;
  occurrenceId: string;
  sessionId: string;
  /** Where the message is in its session. Null if the session could not take it. */
  messageSeq: number | null;
  /** What did not happen as asked, if anything. */
  problem: string | null;
  title: string;
  text: string;
  scheduledAt: string;
  /** Another time than `scheduledAt` if it was put off. */
  ringsAt: string;
  deliveredAt: string;
  missed: number;
  /** It has rung before, so `deliveredAt` is not late. */
  again?: 'snooze' | 'nag';
  quote?: Quote;
  /** For one that waited: what happened, and the end of its command's output. */
  cause?: { message: string; output?: string } & HasWording;
  /** It rang because its deadline had come. */
  isDeadline?: true;
  /** This ring is the warning of the occurrence at that time. */
  warnsOf?: string;
}

export interface AgendaDay {
  /** "2027-02-15", in the device's zone. */
  date: string;
  /** The first reminders of the day, each with its first time and how often it fires that day. */
  entries: { reminderId: string; at: string; times: number }[];
  total: number;
}

export const REPEATS = ['never', 'daily', 'weekdays', 'weekly', 'monthly', 'yearly', 'after-done'] as const;

/** What the form's controls show of a rule. */
export interface RuleParts {
  /** Of its next time. Null if it has none. */
  date: string | null;
  /** Null for a day with no hour. */
  time: string | null;
  repeat: (typeof REPEATS)[number] | 'other';
  every: number;
  /** Its last day. */
  until: string | null;
  /** The parts that only words can change. */
  locked: ('date' | 'time')[];
}

export interface RulePreview extends HasWordings {
  parts: RuleParts;
  description: string;
  rule: Rule;
  zone: string;
  next: string[];
  /** Clock changes among those times, and how anything ambiguous was read. */
  notes: string[];
}

/** For one of which no more is known than this. It has no time, so nothing that reads it makes it ring. */
export function bareReminder({
  id,
  sessionId,
  title,
  status,
}: Pick<Reminder, 'id' | 'sessionId' | 'title' | 'status'>): Reminder {
  const never = toIso(0);
  return {
    id,
    sessionId,
    title,
    status,
    damaged: false,
    nextAt: null,
    text: '',
    action: 'notify',
    lateLimitSeconds: null,
    deadline: null,
    flagged: false,
    place: '',
    rule: { kind: 'someday' },
    zone: null,
    needsNewTime: false,
    armedAt: never,
    armedIn: 'UTC',
    createdAt: never,
    revision: 0,
  };
}

export function isLate(scheduledAt: number, deliveredAt: number): boolean {
  return deliveredAt - scheduledAt >= MINUTE;
}

/** Its command, if the user has yet to let that run in the session where it now is. */
export function commandToAllow({ rule, waiting, allowed, sessionId }: Reminder): string | undefined {
  if (rule.kind !== 'wait' || !waiting) return undefined;
  return allowed?.command === rule.command && allowed?.sessionId === sessionId ? undefined : rule.command;
}

/** A proposal whose time has passed asks for nothing more: it has rung as a plain reminder. */
export function isProposed(reminder: Reminder): boolean {
  return reminder.status === 'active' && (reminder.proposed !== undefined || commandToAllow(reminder) !== undefined);
}

export function needsReview(reminder: Reminder): boolean {
  return reminder.awaitsReview === true || isProposed(reminder);
}

export function isSessionSnooze(reminder: Reminder): boolean {
  return reminder.wakesSession === true && reminder.nextAt !== null;
}

export function isLateAlarm(alarm: Alarm): alarm is Extract<Alarm, Lead> {
  return 'days' in alarm && alarm.days === 0 && alarm.seconds < 0;
}

export function hasWarnings({ warnSeconds, alarms }: Pick<Reminder, 'warnSeconds' | 'alarms'>): boolean {
  return Boolean(warnSeconds || alarms?.some((alarm) => !isLateAlarm(alarm)));
}

/** A list's own order. */
export function byPlace(left: { id: string; place?: string }, right: { id: string; place?: string }): number {
  return (left.place === right.place ? left.id < right.id : (left.place ?? '') < (right.place ?? '')) ? -1 : 1;
}
