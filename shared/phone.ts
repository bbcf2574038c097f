import type { Failure } from './errors.ts';
import { MINUTE } from './instants.ts';

export const USUAL_PHONE_SERVER = 'https://ntfy.sh';
export const PHONE_SNOOZE = 10 * MINUTE;
/** How many of a frequent rule's times, or of a reminder's nags, are handed over at once. */
export const MOST_EXTRAS_AHEAD = 24;

/** One ring of a reminder, past or to come, for a channel that takes them ahead of time. */
export interface Ringing {
  reminderId: string;
  sessionId: string;
  kind: 'due' | 'result' | 'failure' | 'warning' | 'nag';
  at: number;
  /** The occurrence that it is about, by the time that its rule gave, and by the time on its row. */
  of: number;
  dueAt: number;
  /** With the reminder's id, it names this ring, and is the same before and after it has rung. */
  name: string;
  title: string;
  text: string;
  /** It has rung on this machine, and is not done. */
  hasRung: boolean;
  /** Its rule rings more than six times a day. */
  frequent: boolean;
  /** Its notification on the phone has buttons for Done and Snooze. */
  answerable: boolean;
}

export interface SoonestRingings {
  ringings: Ringing[];
  /** From then on there may be others: of any rule, and of one that is not frequent. */
  knownUntil: { all: number; ordinary: number };
}

/** A button that was pressed on the phone. */
export interface Press {
  reminderId: string;
  of: number;
  button: 'done' | 'snooze';
  at: number;
}

/** The title and the session are not known for a message that was only found on the server. */
export interface StrayMessage {
  title: string | null;
  sessionId: string | null;
  /** When its first message would ring. */
  at: string;
}

export interface PhoneStatus {
  /** The topic's address, or null while the channel is off. */
  address: string | null;
  /** Whether a reminder's text is sent too. */
  details: boolean;
  /** `online` buttons need Dogear to be running before a snooze rings again. */
  buttons: 'all' | 'online' | 'none';
  hasToken: boolean;
  /** All that rings up to then is with the server. Null if the very next ring is not. */
  coveredUntil: string | null;
  /** The same without the frequent rules, if that is later. */
  othersUntil: string | null;
  scheduled: number;
  /** Messages that wait for the server, or for room within its limits. Those of frequent rules are not counted. */
  waiting: number;
  /** One for each reminder with a message whose withdrawal the server has not confirmed. */
  mayStillRing: StrayMessage[];
  fault: Failure | null;
  /** The time of the latest message that the server may have lost before it rang. */
  lostAt: string | null;
}

export const PHONE_OFF: PhoneStatus = {
  address: null,
  details: false,
  buttons: 'none',
  hasToken: false,
  coveredUntil: null,
  othersUntil: null,
  scheduled: 0,
  waiting: 0,
  mayStillRing: [],
  fault: null,
  lostAt: null,
};
