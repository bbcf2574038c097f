import { once } from 'node:events';
import { type Transferable, Worker } from 'node:worker_threads';
import type { NoticeListener } from '../../shared/api/notices.ts';
import { type Api, fromReply, type Reply, toReply, type UntypedCaller } from '../../shared/api/rpc.ts';
import { messageOf } from '../../shared/errors.ts';
import { pick } from '../../shared/json.ts';
import type { Vault } from '../core/host.ts';
import { NoticeBoard } from '../core/notice-board.ts';
import type { Errand, FromWorker, ToWorker } from '../worker-link.ts';
import { runErrand } from './errands.ts';
import { keyFile } from './key-file.ts';

/** The main thread's end of the core's worker. */
export class CoreHost implements Api {
  readonly #worker: Worker;
  readonly #exited: Promise<unknown>;
  readonly #notices = new NoticeBoard();
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  readonly #errands = new Map<number, AbortController>();
  readonly #vault: Vault;
  #lastId = 0;

  constructor(script: string, dataDir: string, onFatal: (message: string) => void) {
    this.#vault = keyFile(dataDir);
    this.#worker = new Worker(script, { workerData: { dataDir } });
    this.#exited = once(this.#worker, 'exit').catch((error: unknown) =>
      onFatal(`${messageOf(error)}\nEverything saved is safe. Start Dogear again.`),
    );
    this.#worker.on('message', (message: FromWorker) => {
      if (message.type === 'notice') this.#notices.publish(message.notice);
      else if (message.type === 'failed') onFatal(message.failure.message);
      else if (message.type === 'errand') void this.#runErrand(message.id, message.errand);
      else if (message.type === 'errand-off') this.#errands.get(message.id)?.abort();
      else this.#waiting.get(message.id)?.(message.reply);
    });
  }

  readonly call: UntypedCaller = async (name, args) => {
    const id = ++this.#lastId;
    const reply = await new Promise<Reply>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#send({ type: 'call', id, name, args });
    });
    this.#waiting.delete(id);
    return fromReply(reply);
  };

  subscribe(listener: NoticeListener): () => void {
    return this.#notices.subscribe(listener);
  }

  /** The machine has slept, so the timer must look at the clock again. */
  wake(): void {
    this.#send({ type: 'wake' });
  }

  async close(): Promise<void> {
    this.#send({ type: 'close' });
    await this.#exited;
  }

  /** Once a response has begun, the worker ends it by cancelling its stream. */
  async #runErrand(id: number, errand: Errand): Promise<void> {
    const stop = new AbortController();
    this.#errands.set(id, stop);
    const reply = await toReply(() => runErrand(errand, this.#vault, stop));
    this.#errands.delete(id);
    const body = pick(reply, 'result', 'body') as Transferable | null | undefined;
    this.#send({ type: 'errand-done', id, reply }, body ? [body] : []);
  }

  #send(message: ToWorker, transferred: Transferable[] = []): void {
    this.#worker.postMessage(message, transferred);
  }
}
