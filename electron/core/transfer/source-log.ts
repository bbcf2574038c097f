import { pick } from '../../../shared/json.ts';
import { titleIn } from '../../../shared/session/content.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';
import { InboxFold } from '../../../shared/session/inbox.ts';
import { LogFileReader } from '../persistence/backends/jsonl/log-file-reader.ts';
import { WholeReading } from '../persistence/log-reading.ts';
import { previewOf } from '../workspace/conversations.ts';

const BATCH_EVENTS = 2048;
const BATCH_BYTES = 1024 * 1024;

export interface Batch {
  firstSeq: number;
  stored: SessionEvent[];
  projected: SessionEvent[];
  /** Comes only once the whole log has passed the checks of `inspect`. */
  last: boolean;
}

/** A log file read for import, a batch at a time, so that its size does not matter. */
export class SourceLog implements Disposable {
  readonly header: SessionHeader;
  readonly path: string;
  /** Complete after the last batch. */
  readonly facts: { title: string | null; preview: string; updatedAt: number };
  readonly inbox: InboxFold;
  readonly #reader: LogFileReader;
  readonly #armedInDsh = new Map<unknown, unknown>();

  constructor(path: string) {
    this.#reader = new LogFileReader(path);
    this.path = path;
    this.header = this.#reader.header;
    this.inbox = new InboxFold(this.header);
    this.facts = { title: null, preview: '', updatedAt: this.header.createdAt };
  }

  get warnings(): string[] {
    const { tornTail } = this.#reader.ending;
    const reminders = 'Reminders that dsh set in this session were not imported. Add again those you still want.';
    return [...(tornTail ? [tornTail] : []), ...(this.#armedInDsh.size > 0 ? [reminders] : [])];
  }

  *batches(): Generator<Batch> {
    const reading = new WholeReading(this.header);
    let batch: Batch = { firstSeq: 0, stored: [], projected: [], last: false };
    let batchStart = 0;
    for (const stored of this.#reader.events()) {
      const event = reading.accept(stored);
      this.#note(event);
      batch.stored.push(stored);
      batch.projected.push(event);
      if (batch.stored.length < BATCH_EVENTS && this.#reader.textBytesRead - batchStart < BATCH_BYTES) continue;
      yield batch;
      batch = { firstSeq: event.seq + 1, stored: [], projected: [], last: false };
      batchStart = this.#reader.textBytesRead;
    }
    reading.finish();
    yield { ...batch, last: true };
  }

  [Symbol.dispose](): void {
    this.#reader[Symbol.dispose]();
  }

  #note(event: SessionEvent): void {
    this.inbox.observe(event);
    this.facts.title = titleIn(event) ?? this.facts.title;
    this.facts.preview ||= previewOf(event);
    this.facts.updatedAt = Math.max(this.facts.updatedAt, event.time);
    if (event.type === 'schedule/change' && event.seq >= (this.header.seedLength ?? 0)) this.#noteReminder(event.data);
  }

  #noteReminder(change: unknown): void {
    const [operation, id] = [pick(change, 'operation'), pick(change, 'id')];
    if (operation === 'create') this.#armedInDsh.set(pick(change, 'schedule', 'id'), pick(change, 'schedule', 'kind'));
    else if (operation === 'delete' || this.#armedInDsh.get(id) !== 'every') this.#armedInDsh.delete(id);
  }
}
