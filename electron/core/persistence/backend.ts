import type { Words } from '../../../shared/locales/wording.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';

/** What a log holds, decoded but not projected. */
export interface StoredLog {
  header: SessionHeader;
  events: SessionEvent[];
  /** Says what was left out at the end, if anything was. */
  tornTail?: string;
}

export interface LogExtent {
  header: SessionHeader;
  length: number;
  /** The number of the `turn/start` that no `turn/end` follows. */
  openTurnAt: number | null;
}

export interface LogListing {
  headers: SessionHeader[];
  failures: { place: string; message: string }[];
}

/** Consecutive events, in a backend's own form. */
export interface EncodedEvents {
  firstSeq: number;
}

/** Room past a log's end, where no reader sees events until `reveal`, and an append drops them. */
export interface StagingArea {
  encode(id: string, events: SessionEvent[]): EncodedEvents[];
  stage(id: string, encoded: EncodedEvents[]): void;
  reveal(id: string, length: number, openTurnAt: number | null): void;
  /** Only for a transcript that is read again: drops the events from `length` on, and takes the header if one is given. */
  cut(id: string, length: number, header?: SessionHeader): void;
  idsWithStaged(): string[];
  unstage(id: string): void;
}

/**
 * Storage for logs. A backend decodes and encodes; it knows nothing of old shapes or of repair.
 * Calls are synchronous so that an append can be part of its caller's SQLite transaction.
 */
export interface LogBackend {
  /** Where the log is, for messages. */
  placeOf(id: string): Words;
  list(): LogListing;
  extent(id: string): LogExtent | undefined;
  read(id: string): StoredLog | undefined;
  /** Only on a backend that can seek: the events in `[from, to)`, without reading the rest. `orMore` adds any that it had to decode anyway. */
  readRange?(id: string, from: number, to: number, orMore?: boolean): StoredLog | undefined;
  /** Only on a backend that can seek: some of the events, and among them all the revisions. */
  readRevisions?(id: string): SessionEvent[];
  /** Stores the header and the first events together. */
  create(header: SessionHeader, events: SessionEvent[]): void;
  /** Cuts any torn tail, then durably adds all of the events (there may be none) or none of them. */
  append(id: string, events: SessionEvent[]): void;
  /** These two only in Dogear's own store. */
  discard?(id: string): void;
  readonly staging?: StagingArea;
}

export function openTurnAfter(events: SessionEvent[], before: number | null): number | null {
  const boundary = events.findLast(({ type }) => type === 'turn/start' || type === 'turn/end');
  if (!boundary) return before;
  return boundary.type === 'turn/start' ? boundary.seq : null;
}

export function extentOf({ header, events }: StoredLog): LogExtent {
  return { header, length: events.length, openTurnAt: openTurnAfter(events, null) };
}
