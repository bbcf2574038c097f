import { DogearError } from '../../../shared/errors.ts';
import { isInt } from '../../../shared/json.ts';
import { verbatim, type Words, worded } from '../../../shared/locales/wording.ts';
import {
  type EventDraft,
  numberDrafts,
  type SessionEvent,
  type SessionHeader,
  type SessionView,
} from '../../../shared/session/events.ts';
import { type Revision, Revisions, revisionIn } from '../../../shared/session/revisions.ts';
import { checkNewEvents, checkNewHeader } from './append-checks.ts';
import type { LogBackend, LogExtent, LogListing, StoredLog } from './backend.ts';
import { crashClosers } from './crash-repair.ts';
import { needsEarlierIdentity } from './legacy-projection.ts';
import { type LiveSession, type LoadedLog, LogCursor, lengthOf } from './log-cursor.ts';
import { projectEvents } from './log-reading.ts';
import { firstDifference, sameHeader } from './prefix-comparison.ts';
import { readingAt } from './refusal.ts';
import { StagedWrites } from './staged-writes.ts';
import { Surface } from './surface.ts';

const PAGE_EVENTS = 4096;

export interface LogView extends SessionView {
  tornTail?: string | undefined;
}

/**
 * The one way to read and write session logs: old shapes are projected on the way out, and only
 * today's get in. It caches nothing about stored logs, so a rolled-back transaction cannot mislead it.
 */
export class PersistenceCoordinator {
  readonly #backend: LogBackend;
  readonly #unwritten = new Map<string, SessionHeader>();
  /** The sessions that have a turn under way in Dogear. Those that were adopted have their live log. */
  readonly #running = new Map<string, LiveSession | undefined>();

  /** Whether the log's open turn is running in the agent that it is followed from. */
  readonly isOpenInSource: (id: string) => boolean;

  constructor(backend: LogBackend, isOpenInSource: (id: string) => boolean = () => false) {
    this.#backend = backend;
    this.isOpenInSource = isOpenInSource;
  }

  get staged(): StagedWrites {
    return new StagedWrites(this.#backend, (id) => this.isRunning(id));
  }

  list(): LogListing {
    return this.#backend.list();
  }

  /** Nothing is stored until the first event, which may be given here. */
  create(header: SessionHeader, events: SessionEvent[] = []): void {
    checkNewHeader(header);
    if (this.#unwritten.has(header.id) || this.#storedExtent(header.id)) {
      throw new DogearError('log/conflict', worded('sessions.sessionAlreadyExists', { id: header.id }));
    }
    if (events.length === 0) this.#unwritten.set(header.id, header);
    else this.#materialize(header, events);
  }

  append(id: string, events: SessionEvent[]): void {
    const unwritten = this.#unwritten.get(id);
    if (unwritten) {
      if (events.length > 0) this.#materialize(unwritten, events);
      return;
    }
    const { header, length } = this.extent(id);
    checkNewEvents(header, length, events, () => this.#surfaceOf(id));
    if (events.length > 0) this.#backend.append(id, events);
  }

  /** Numbers the drafts and appends them, after closing a turn that a crash left open. */
  appendNext(id: string, drafts: EventDraft[], time: number): SessionEvent[] {
    const { length } = this.extent(id);
    const closers = this.pendingClosers(id);
    const events = numberDrafts(drafts, length + closers.length, time);
    this.append(id, [...closers, ...events]);
    return events;
  }

  discard(id: string): void {
    this.#requireAtRest(id);
    this.#backend.discard?.(id);
  }

  /** The whole checked view, crash closers included. Writes nothing. */
  inspect(id: string): LogView {
    const cursor = this.#cursor(id);
    const events = [...cursor.pages(), this.hasLiveTurn(id) ? [] : cursor.closers()].flat();
    return { header: cursor.header, events, ...(cursor.tornTail && { tornTail: cursor.tornTail }) };
  }

  /** The events of `inspect`, for a log of any size. */
  *inspectInPages(id: string, isRunning: boolean = this.hasLiveTurn(id)): Generator<SessionEvent[]> {
    const cursor = this.#cursor(id);
    yield* cursor.pages();
    if (!isRunning) yield cursor.closers();
  }

  /** For resuming: the view of `inspect`, in pages, with a way to make the repair permanent. */
  load(id: string): LoadedLog {
    this.#requireAtRest(id);
    const cursor = this.#cursor(id);
    const repair = (): void => {
      this.#requireAtRest(id);
      const closers = cursor.closers();
      checkNewEvents(cursor.header, this.extent(id).length, closers);
      if (closers.length > 0 || cursor.tornTail) this.#backend.append(id, closers);
    };
    return Object.assign(cursor, { repair });
  }

  /** The projected stored events from `from` on (and before `to`), with no closers. */
  readFrom(id: string, from: number, to: number = Number.MAX_SAFE_INTEGER): LogView {
    if (!isInt(from, 0)) {
      throw new DogearError(
        'api/invalid-arguments',
        verbatim(`Reading must start at a whole number from 0 up, not ${from}.`),
      );
    }
    return this.#reading(id, () => {
      const suffix = this.#backend.readRange?.(id, from, to);
      const standsAlone = suffix && !suffix.events.some((event) => needsEarlierIdentity(event, from));
      const stored = standsAlone ? suffix : this.#read(id);
      const events = projectEvents(stored.header, stored.events);
      return { ...stored, events: standsAlone ? events : events.slice(from, to) };
    });
  }

  /** `readFrom` to the end, in pieces where the backend can seek, so that a log's size does not matter. */
  *pages(id: string, from: number): Generator<SessionEvent[]> {
    for (let next = from; ; ) {
      const { events } = this.readFrom(id, next, this.#backend.readRange && next + PAGE_EVENTS);
      if (events.length === 0) return;
      yield events;
      next += events.length;
    }
  }

  *eventsFrom(id: string, from: number): Generator<SessionEvent> {
    for (const page of this.pages(id, from)) yield* page;
  }

  isRunning(id: string): boolean {
    return this.#running.has(id);
  }

  /** Whether its open turn is running, here or in its source, and so is no crash. */
  hasLiveTurn(id: string): boolean {
    return this.isRunning(id) || this.isOpenInSource(id);
  }

  /** In their order, without reading the rest where the backend can seek. */
  allRevisions(id: string): Revision[] {
    const events = this.#reading(id, () => this.#backend.readRevisions?.(id)) ?? this.#read(id).events;
    return events.flatMap((event) => revisionIn(event) ?? []);
  }

  revisions(id: string): Revisions {
    return new Revisions(this.allRevisions(id));
  }

  extent(id: string): LogExtent {
    const header = this.#unwritten.get(id);
    return header ? { header, length: 0, openTurnAt: null } : (this.#storedExtent(id) ?? this.#notFound(id));
  }

  /** The closers that `inspect` would add, from reading the open turn alone. */
  pendingClosers(id: string): SessionEvent[] {
    const openTurnAt = this.isRunning(id) ? null : this.extent(id).openTurnAt;
    if (openTurnAt === null || this.isOpenInSource(id)) return [];
    return this.#reading(id, () => crashClosers(this.readFrom(id, openTurnAt).events));
  }

  /**
   * Attaches a live session. What is stored must, as projected, be a prefix of it; the rest is appended.
   * It is marked as running until this is disposed.
   */
  adopt(live: LiveSession): Disposable {
    const { id } = live.header;
    this.#requireAtRest(id);
    if (!this.#unwritten.has(id) && !this.#storedExtent(id)) this.create(live.header, [...live.events]);
    this.#requirePrefixOf(live);
    const { length } = this.extent(id);
    this.append(
      id,
      live.events.filter(({ seq }) => seq >= length),
    );
    return this.markRunning(id, live);
  }

  /** Until this is disposed, the log's open turn is no crash and gets no closers, and imports leave the log alone. */
  markRunning(id: string, live?: LiveSession): Disposable {
    this.#requireAtRest(id);
    this.#running.set(id, live);
    const mark = new DisposableStack();
    mark.defer(() => this.#running.delete(id));
    return mark;
  }

  #requirePrefixOf(live: LiveSession): void {
    const { id } = live.header;
    const comparison = firstDifference(this.eventsFrom(id, live.events[0]?.seq ?? 0), live.events.values());
    let step = comparison.next();
    while (!step.done) step = comparison.next();
    if (step.value || !sameHeader(this.extent(id).header, live.header)) {
      const place = this.#backend.placeOf(id);
      const wording = step.value
        ? worded('sessions.differsAtEvent', { place, n: step.value.seq })
        : worded('sessions.differsInHeader', { place });
      throw new DogearError('log/conflict', wording);
    }
  }

  /** A running session has its surface at hand, so only what was stored since it last looked is read. */
  #surfaceOf(id: string): Surface {
    const live = this.#running.get(id);
    const surface = new Surface(live?.surface);
    this.#reading(id, () => {
      for (const event of this.eventsFrom(id, live?.surface ? lengthOf(live) : 0)) surface.apply(event);
    });
    return surface;
  }

  #requireAtRest(id: string): void {
    if (this.isRunning(id)) throw new DogearError('log/conflict', worded('sessions.sessionRunning', { id }));
  }

  #materialize(header: SessionHeader, events: SessionEvent[]): void {
    checkNewEvents(header, 0, events);
    this.#backend.create(header, events);
    this.#unwritten.delete(header.id);
  }

  #cursor(id: string): LogCursor {
    const place = (): Words => this.#backend.placeOf(id);
    if (this.#backend.readRange) {
      const readPage = (from: number): StoredLog =>
        this.#reading(id, () => this.#backend.readRange?.(id, from, from + PAGE_EVENTS, true)) ?? this.#read(id);
      return new LogCursor(this.extent(id).header, readPage, place);
    }
    // A backend that cannot seek gives one page, and is read again only if the log has grown.
    let whole = this.#read(id);
    const readRest = (from: number): StoredLog => {
      if (from >= whole.events.length && this.extent(id).length > from) whole = this.#read(id);
      return { ...whole, events: whole.events.slice(from) };
    };
    return new LogCursor(whole.header, readRest, place);
  }

  #read(id: string): StoredLog {
    const header = this.#unwritten.get(id);
    return header ? { header, events: [] } : (this.#reading(id, () => this.#backend.read(id)) ?? this.#notFound(id));
  }

  #storedExtent(id: string): LogExtent | undefined {
    return this.#reading(id, () => this.#backend.extent(id));
  }

  #reading<T>(id: string, read: () => T): T {
    return readingAt(() => this.#backend.placeOf(id), read);
  }

  #notFound(id: string): never {
    throw new DogearError('session/not-found', worded('sessions.notFound', { place: this.#backend.placeOf(id) }));
  }
}
