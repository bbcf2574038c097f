import type { SessionWork } from '../../../../shared/agent/work.ts';
import type { Press, Ringing, SoonestRingings } from '../../../../shared/phone.ts';
import type { Need } from '../../../../shared/session/activity.ts';
import type { Host } from '../../base/host.ts';
import type { ChangeQueue, Transaction } from '../../base/queue.ts';
import type { SettingsStore } from '../../base/settings.ts';
import type { Outbox } from '../outbox.ts';
import type { Links } from './links.ts';
import type { MessageRows } from './message-rows.ts';

/** What the phone needs of the schedule. A reminder that is kept off the phone has no ringings. */
export interface RemindersPort {
  soonest(until: number, most: number): SoonestRingings;
  ringingsOf(reminderId: string, until: number): Ringing[];
  isOffPhone(reminderId: string): boolean;
  /** Also of one that was deleted or stopped. */
  titleOf(reminderId: string): string | undefined;
  takePress(transaction: Transaction, press: Press): void;
}

/** What the parts of the phone channel share. */
export interface PhoneContext {
  host: Host;
  queue: ChangeQueue;
  settings: SettingsStore;
  outbox: Outbox;
  reminders: RemindersPort;
  links: Links;
  rows: MessageRows;
  /** Of the sessions in which a call waits for the user. */
  waiting: Map<string, SessionWork>;
  /** The rows of Needs you that the user has been told of. */
  needs(): { need: Need; isNews: boolean }[];
  zone(): string;
}
