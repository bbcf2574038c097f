import type { HasWording } from './locales/wording.ts';
import type { ActivityItem } from './workspace.ts';

/** A day, as "2027-03-05", or an instant to the second, as "2027-03-05T08:00:00Z". A to-do on a server has no finer time. */
export type Moment = string;

export type SyncFault = { message: string } & HasWording;

/** Why syncing a list has stopped to ask. */
export type Question = { about: 'list-gone' | 'restored' } | { about: 'items-gone'; count: number };

export interface SyncedList {
  sessionId: string;
  title: string;
  /** When it was last in step with the server. */
  syncedAt: string | null;
  fault: SyncFault | null;
  question: Question | null;
  /** The latest reminders that another device has deleted. They can be brought back. */
  deleted: { id: string; title: string }[];
}

export interface SyncStatus {
  connected: boolean;
  url: string | null;
  user: string | null;
  lists: SyncedList[];
}

export const SYNC_OFF: SyncStatus = { connected: false, url: null, user: null, lists: [] };

/** An item of the activity kind `sync`: the server's copy of a list, or a reminder of it that will still ring elsewhere. */
export interface SyncItem extends ActivityItem {
  isList?: true;
  nextAt?: string;
}

/** A change made here that gave way to one from another device. */
export interface Overruled {
  at: string;
  field: 'title' | 'text' | 'time' | 'deadline' | 'flagged' | 'rule';
  value: string;
}

export const MOST_SYNCED_ITEMS = 10_000;
export const LARGEST_SYNCED_ITEM_BYTES = 256 * 1024;

export function isDay(moment: Moment): boolean {
  return !moment.includes('T');
}
