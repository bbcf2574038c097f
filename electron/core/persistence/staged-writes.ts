import { WordedError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';
import { checkNewHeader } from './append-checks.ts';
import type { EncodedEvents, LogBackend, LogExtent, StagingArea } from './backend.ts';

/** The log has changed, or is running, since the events for it were worked out. */
export class ConcurrentAppend extends WordedError {
  constructor() {
    super(worded('logs.inUse'));
  }
}

/**
 * How an import writes: events are stored out of sight, in many commits, and the last one shows them all.
 * They stay in the shapes that they came in, so whoever encodes them must have put them through a `WholeReading`.
 */
export class StagedWrites {
  readonly #backend: LogBackend;
  readonly #area: StagingArea;
  readonly #isRunning: (id: string) => boolean;

  constructor(backend: LogBackend, isRunning: (id: string) => boolean) {
    if (!backend.staging) throw new Error('This backend cannot stage events');
    this.#backend = backend;
    this.#area = backend.staging;
    this.#isRunning = isRunning;
  }

  /** Writes nothing, so it can be done in another thread. */
  encode(id: string, events: SessionEvent[]): EncodedEvents[] {
    return this.#area.encode(id, events);
  }

  /** Makes an empty log to stage into. */
  begin(header: SessionHeader): void {
    checkNewHeader(header);
    this.#backend.create(header, []);
  }

  /** `length` is what the log had when the reading began. */
  add(id: string, length: number, encoded: EncodedEvents[]): void {
    if (this.#isRunning(id) || this.#backend.extent(id)?.length !== length) throw new ConcurrentAppend();
    this.#area.stage(id, encoded);
  }

  /** Makes room for a new reading of another agent's transcript, in the transaction that reveals it. */
  cut(id: string, length: number, header?: SessionHeader): void {
    if (header) checkNewHeader(header);
    this.#area.cut(id, length, header);
  }

  reveal(id: string, { length, openTurnAt }: Omit<LogExtent, 'header'>): void {
    this.#area.reveal(id, length, openTurnAt);
  }

  unfinishedIds(): string[] {
    return this.#area.idsWithStaged();
  }

  drop(id: string): void {
    this.#area.unstage(id);
  }
}
