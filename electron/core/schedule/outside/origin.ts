// The door for reminders from outside: text that someone else wrote, and may hand over again and again.

import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import type { Arrival } from '../../../../shared/transfer.ts';
import type { Transaction } from '../../base/queue.ts';
import type { Step } from '../commands/undo.ts';
import type { AtOrigin } from '../model/origin.ts';
import type { TakenRow } from './taken-rows.ts';

export interface Draft extends AtOrigin {
  /** The same at every import, and unique within its origin's kind. */
  key: string;
  /** Shared by the drafts that people see as one thing, such as an event's alarms. By default, the key. */
  entry?: string;
  /** What its origin wrote. While that is the same, nothing is updated, though words such as "tomorrow" now read otherwise. */
  stamp?: string;
  /** Counts only for a new reminder, since flagging one here is no edit. */
  flagged?: boolean;
  /** The list that it names. `key` tells apart two of one name. */
  list?: { name: string; key?: string } | undefined;
  /** The id of the reminder here that it may be an export of. */
  exportOf?: string;
}

/**
 * `called-off` ends, and is no longer due either. `missing` is only reported. `withdrawn` is removed, but may come
 * again, since the list could be an older copy.
 */
type Fate = 'ended' | 'called-off' | 'deleted' | 'withdrawn' | 'missing';

/** Says what has become of earlier imports that are not among the drafts. */
export interface Inventory {
  /** Keys that the origin still has. */
  keys?: string[];
  /** Those of which it says so itself. */
  over?: { key: string; fate: Fate }[];
  /** Asked of every other one of its kind. */
  fateOf?(absent: Reminder, cameIn: 'this-list' | 'another-list' | 'no-list'): Fate | undefined;
}

/** A reminder that an import has made, and the record by which it would be known again. */
export type Added = [id: string, kind: string, key: string];

/** What one import has done, so that it can be taken back. */
export interface ImportRecord {
  added: Added[];
  changes: Step[];
  /** As they were before. */
  restamped: (TakenRow & { kind: string })[];
  /** Set for a preview, which stores nothing and lists here what it would make. `sessionFor` then gives a list's name. */
  arrivals?: Arrival[];
}

export interface Origin {
  kind: string;
  record?: ImportRecord;
  /** The file or calendar that the drafts came in. */
  list?: string | undefined;
  /** Where a new reminder goes. Without it, none is made. */
  sessionFor?(draft: Draft): string;
  inventory?: Inventory;
  /** The user has agreed to arm, unread, those that ask the model. */
  reviewed?: boolean;
  /** The user wants those too that they deleted here. */
  again?: boolean;
}

/** Why a reminder no longer follows its origin. */
export type LeftAlone = 'deleted-here' | 'archived-here' | 'edited-here' | 'reviewed-here';

export interface ImportOutcome<Given extends Draft = Draft> {
  result: 'added' | 'unchanged' | 'updated' | 'ended' | 'removed' | 'missing' | LeftAlone;
  /** None for what the inventory lacks. */
  draft?: Given;
  /** As it now stands. None if it is no longer here. */
  reminder?: Reminder;
  /** It was updated, and has rung and is not done. */
  isDue?: boolean;
}

/** Brings the stored reminders into step with the drafts, in the caller's transaction. What the user has done here wins. */
export type ImportReminders = <Given extends Draft>(
  transaction: Transaction,
  origin: Origin,
  drafts: Given[],
) => ImportOutcome<Given>[];
