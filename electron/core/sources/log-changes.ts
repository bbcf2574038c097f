import { jsonEqual } from '../../../shared/json.ts';
import { textOf } from '../../../shared/session/content.ts';
import { messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import type { Image } from '../base/images.ts';
import type { EncodedEvents } from '../persistence/backend.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { picturesIn, type Separated } from '../transcripts/own-events.ts';

const BATCH_BYTES = 1024 * 1024;
const BATCH_EVENTS = 2048;

/** Compares a log that is being written again with the stored one, and keeps it from where the two first differ. */
export class LogChanges {
  firstChanged: number | undefined;
  /** Where the first message is that the stored log lacks. */
  firstNew: number | undefined;
  readonly #logs: PersistenceCoordinator;
  readonly #id: string;
  readonly #stored: Iterator<SessionEvent> | undefined;
  readonly #knownIds: Set<string | undefined>;
  readonly #pictures = new Set<string>();
  #events: SessionEvent[] = [];
  #bytes = 0;
  #taken = { encoded: [] as EncodedEvents[], images: [] as Image[] };

  /** `stored` is the log from `start` on, if there is one. */
  constructor(logs: PersistenceCoordinator, id: string, start: number, stored: Separated | undefined) {
    this.#logs = logs;
    this.#id = id;
    this.#stored = stored && logs.eventsFrom(id, start);
    const own = stored?.additions.flatMap(({ events }) => events.map((event) => messageIn(event)?.id)) ?? [];
    this.#knownIds = new Set(stored?.messages.map((message): string | undefined => message.id).concat(own));
  }

  get isBatchFull(): boolean {
    return this.#taken.encoded.length > 0;
  }

  isNew(messageId: string): boolean {
    return !this.#knownIds.has(messageId);
  }

  add = (event: SessionEvent, images: Image[]): void => {
    const message = messageIn(event);
    if (message && this.#stored) for (const id of picturesIn(message)) this.#pictures.add(id);
    if (this.firstChanged === undefined && jsonEqual(this.#stored?.next().value, event)) return;
    this.firstChanged ??= event.seq;
    if (message && this.isNew(message.id)) this.firstNew ??= event.seq;
    this.#events.push(event);
    this.#taken.images.push(...images);
    this.#bytes += textOf(message?.content).length + images.reduce((sum, { bytes }) => sum + bytes.length, 0);
    if (this.#bytes > BATCH_BYTES || this.#events.length >= BATCH_EVENTS) this.#encode();
  };

  /** What has not been handed over yet. */
  take(): { encoded: EncodedEvents[]; images: Image[] } {
    this.#encode();
    const taken = this.#taken;
    this.#taken = { encoded: [], images: [] };
    return taken;
  }

  unusedPictures({ pictures }: Separated): string[] {
    return [...pictures.difference(this.#pictures)];
  }

  #encode(): void {
    this.#taken.encoded.push(...this.#logs.staged.encode(this.#id, this.#events));
    this.#events = [];
    this.#bytes = 0;
  }
}
