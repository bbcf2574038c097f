import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { NoticeListener } from '../../shared/api/notices.ts';
import { type Api, fromReply, type Reply, type UntypedCaller } from '../../shared/api/rpc.ts';
import { messageOf } from '../../shared/errors.ts';
import { NoticeBoard } from '../core/notice-board.ts';
import type { FromWorker, ToWorker } from '../core-worker.ts';

/** The main thread's end of the core's worker. */
export class CoreHost implements Api {
  readonly #worker: Worker;
  readonly #exited: Promise<unknown>;
  readonly #notices = new NoticeBoard();
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #lastId = 0;

  constructor(script: string, dataDir: string, onFatal: (message: string) => void) {
    this.#worker = new Worker(script, { workerData: { dataDir } });
    this.#exited = once(this.#worker, 'exit').catch((error: unknown) =>
      onFatal(`${messageOf(error)}\nEverything saved is safe. Start Dogear again.`),
    );
    this.#worker.on('message', (message: FromWorker) => {
      if (message.type === 'notice') this.#notices.publish(message.notice);
      else if (message.type === 'failed') onFatal(message.failure.message);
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

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }
}
