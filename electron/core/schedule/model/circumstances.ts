import type { Present } from '../../../../shared/schedule/day-rules.ts';
import type { ActiveHours, Reminder } from '../../../../shared/schedule/reminder.ts';

/** The time, and the settings by which times are worked out. */
export interface Circumstances {
  now: number;
  deviceZone: string;
  /** Seconds after midnight at which a day with no hour rings. */
  usualTime: number;
  quietHours: ActiveHours | null;
}

export function presentFor({ zone }: Pick<Reminder, 'zone'>, { now, deviceZone, usualTime }: Circumstances): Present {
  return { now, zone: zone ?? deviceZone, usualTime };
}

/** The usage limit at which a session's latest turn ended. */
export interface Limit {
  at: number;
  resetsAt: number | undefined;
}

/** What a decision about a reminder that waits needs to know of its session. */
export interface SessionFacts {
  /** Whether Dogear would hear of a turn there. */
  isWatched: boolean;
  isInbox: boolean;
  /** `open` while a turn is under way, and `other` when the latest ended at no limit. */
  latestTurn: Limit | 'open' | 'other';
  /** When the user last typed there, if that was since the reminder was set. */
  typedAt?: number | undefined;
  /** Changes when a backup is restored. */
  restoreMark: string;
}
