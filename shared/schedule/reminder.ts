import { MINUTE } from '../instants.ts';
import type { HasWording, HasWordings } from '../locales/wording.ts';
import type { Quote } from '../quote.ts';
import type { ActivityItem } from '../workspace.ts';
import type { Rule } from './rule.ts';

/** The session for reminders that were given none. */
export const CAPTURE_SESSION_TITLE = 'Quick reminders';

export type ReminderStatus = 'active' | 'paused' | 'ended';

/** Who is acting, when it is not the user: a client of `dogear mcp`, or the session's own model. */
export type Actor = 'mcp' | 'model';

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

interface ReminderIdentity {
  id: string;
  sessionId: string;
  title: string;
  status: ReminderStatus;
}

export interface ValidReminder extends ReminderIdentity {
  damaged: false;
  nextAt: string | null;
  text: string;
  action: 'notify' | 'ask';
  /** It asks the agent that its session came from, unless a model has been picked for that session. */
  wakesAgent?: boolean;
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
  /** Nothing of it is sent to the phone. */
  offPhone?: boolean;
  /** When its nag and its warning ring next, if they do. They are worked out at each save. */
  nagAt?: string;
  warnAt?: string;
  /** No warning is owed for this time or earlier. */
  warnedUpTo?: string;
  rule: Rule;
  /** An IANA zone, or null to follow the device. */
  zone: string | null;
  /** Its time passed while it was not armed, so it waits for a new one. */
  needsNewTime: boolean;
  /** When, and in which zone, its next time was worked out. */
  armedAt: string;
  armedIn: string;
  /** For a snooze or a postponement: the reminder that it belongs to. */
  snoozeOf?: string;
  /** For a postponement: the occurrence that it stands in for. */
  postponedFrom?: string;
  /** For one that is about a message. */
  messageId?: string;
  quote?: Quote;
  /** For one that came from a calendar file: which entry and alarm, so that importing again adds nothing. */
  calendarKey?: string;
  /** Its session is snoozed, and out of the list, until it fires. */
  wakesSession?: true;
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

/** A row that fails its checksum. It is shown and kept, and never fires. */
export interface DamagedReminder extends ReminderIdentity {
  damaged: true;
  nextAt: null;
}

export type Reminder = ValidReminder | DamagedReminder;

/** An item of the activity kind `schedule`. A damaged reminder has no rule to show. */
export interface ScheduleItem extends ActivityItem {
  nextAt: string | null;
  rule: Rule | null;
  zone: string | null;
  wakesSession?: true;
  snoozeOf?: string;
  nagAt?: string;
}

export interface Snooze {
  until: string;
  rangAt?: string;
}

export interface Occurrence extends HasWording {
  reminderId: string;
  /** For a run of missed occurrences, the first of them. */
  scheduledAt: string;
  outcome: 'delivered' | 'missed' | 'skipped' | 'failed';
  count: number;
  /** The last of a run; otherwise the same as `scheduledAt`. */
  lastAt: string;
  recordedAt: string;
  late: boolean;
  reason: string | null;
  doneAt: string | null;
  snoozes: Snooze[];
  run?: Run;
}

export interface Delivery extends HasWording {
  reminderId: string;
  sessionId: string;
  /** Where the message is in its session. Null if the session could not take it. */
  messageSeq: number | null;
  /** What did not happen as asked, if anything. */
  problem: string | null;
  title: string;
  text: string;
  scheduledAt: string;
  deliveredAt: string;
  missed: number;
  /** It has rung before, so `deliveredAt` is not late. */
  again?: 'snooze' | 'nag';
  quote?: Quote;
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

export function isLate(scheduledAt: number, deliveredAt: number): boolean {
  return deliveredAt - scheduledAt >= MINUTE;
}

export function isSessionSnooze(reminder: Reminder): boolean {
  return !reminder.damaged && reminder.wakesSession === true && reminder.status === 'active';
}
