import { join } from 'node:path';
import { type Transferable, Worker } from 'node:worker_threads';
import { app } from 'electron';
import type { Notice, NoticeListener } from '../../shared/api/notices.ts';
import { type Api, fromReply, type Reply, toReply, type UntypedCaller } from '../../shared/api/rpc.ts';
import { failureOf, wordsOf } from '../../shared/errors.ts';
import { pick } from '../../shared/json.ts';
import { type Words, worded } from '../../shared/locales/wording.ts';
import type { BackupFile, RestorePlan } from '../../shared/transfer.ts';
import type { RestoreOptions, RestoreSource } from '../core/backup/restore.ts';
import { NoticeBoard } from '../core/base/notice-board.ts';
import { THREAD_LIMITS } from '../core/base/thread-limits.ts';
import { faultOf } from '../core/diagnostics/fault.ts';
import { diagnosticLog } from '../core/diagnostics/log-file.ts';
import type { FromWorker, HostRequest, ToWorker } from '../worker-link.ts';
import { answerHostRequest } from './host-requests.ts';

import { restartBudget } from './restarts.ts';

interface Thread {
  worker: Worker;
  exited: Promise<void>;
  closing: boolean;
}

/** The main thread's end of the core's worker. A worker that dies is replaced, since all that matters is in the store. */
export class CoreHost implements Api {
  /** What the core last said that it is waiting for, until the wait is over. A page that loads later needs it too. */
  waitingNotice: Notice | undefined;
  readonly #script: string;
  readonly #dataDir: string;
  readonly #onFatal: (message: Words) => void;
  readonly #notices = new NoticeBoard();
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #thread: Thread;
  #reopening: Promise<void> | undefined;
  readonly #mayRestart = restartBudget();
  #lastId = 0;

  constructor(script: string, dataDir: string, onFatal: (message: Words) => void) {
    this.#script = script;
    this.#dataDir = dataDir;
    this.#onFatal = onFatal;
    this.#thread = this.#start();
  }

  readonly call: UntypedCaller = (name, args) => this.#ask((id) => ({ type: 'call', id, name, args }));

  /** The worker checks it against the call's definition, since loading those here would slow the start. */
  readonly callForPage: UntypedCaller = (name, args) => this.#ask((id) => ({ type: 'page-call', id, name, args }));

  subscribe(listener: NoticeListener): () => void {
    return this.#notices.subscribe(listener);
  }

  /** The machine has slept, so the timer must look at the clock again. */
  wake(): void {
    this.#send({ type: 'wake' });
  }

  stageRestore(source: RestoreSource, options: RestoreOptions): Promise<RestorePlan> {
    return this.#ask((id) => ({ type: 'stage-restore', id, source, options })) as Promise<RestorePlan>;
  }

  /** The present store is always moved to `set-aside/` first. */
  async restore(source: RestoreSource, bringBack: string[]): Promise<void> {
    const { madeAt, wordings } = await this.stageRestore(source, { bringBack });
    const failure = failureOf('backup/unusable', worded('verbatim', { text: wordings }));
    await this.reopen([
      { type: 'shell.restored', madeAt },
      ...(wordings.length > 0 ? [{ type: 'problem', failure } as const] : []),
    ]);
  }

  latestBackup(checked: boolean): Promise<BackupFile | null> {
    return this.#ask((id) => ({ type: 'find-backup', id, checked })) as Promise<BackupFile | null>;
  }

  /** `news` is for the page, once it has loaded again. */
  reopen(news: Notice[] = []): Promise<void> {
    this.#reopening ??= this.close().then(() => {
      this.#reopening = undefined;
      this.#thread = this.#start();
      this.#notices.publish({ type: 'shell.reopened', news });
    });
    return this.#reopening;
  }

  close(): Promise<void> {
    this.#thread.closing = true;
    this.#send({ type: 'close' });
    return this.#thread.exited;
  }

  #start(): Thread {
    const worker = new Worker(this.#script, {
      workerData: { dataDir: this.#dataDir },
      env: { ...process.env, NODE_COMPILE_CACHE: join(app.getPath('userData'), 'compiled') },
      resourceLimits: THREAD_LIMITS,
    });
    const requests = new Map<number, AbortController>();
    let cause: Words = worded('sessions.endedItself');
    worker.on('message', (message: FromWorker) => {
      if (message.type === 'owning') this.waitingNotice = undefined;
      if (message.type === 'notice' && message.notice.type === 'shell.waiting') this.waitingNotice = message.notice;
      if (message.type === 'notice') this.#notices.publish(message.notice);
      else if (message.type === 'mended') void (thread.closing || this.reopen());
      else if (message.type === 'host-request')
        void this.#answerHostRequest(worker, requests, message.id, message.request);
      else if (message.type === 'host-request-cancelled') requests.get(message.id)?.abort();
      else if (message.type === 'reply') this.#waiting.get(message.id)?.(message.reply);
    });
    worker.on('error', (error) => {
      cause = wordsOf(error);
      diagnosticLog(this.#dataDir)({ event: 'crashed', part: 'core', ...faultOf(error) });
    });
    const exited = new Promise<void>((resolve) =>
      worker.on('exit', () => {
        for (const answer of this.#waiting.values())
          answer({ error: failureOf('owner/lost', worded('sessions.dogearRestartedBefore')) });
        for (const request of requests.values()) request.abort();
        resolve();
        if (!thread.closing) this.#replace(cause);
      }),
    );
    const thread = { worker, exited, closing: false };
    return thread;
  }

  #replace(cause: Words): void {
    if (!this.#mayRestart()) {
      this.#onFatal(worded('sessions.everythingSavedSafe', { cause }));
      return;
    }
    this.#thread = this.#start();
    const message = worded('sessions.dogearRanInto', { cause });
    this.#notices.publish({
      type: 'shell.reopened',
      news: [{ type: 'problem', failure: failureOf('internal', message) }],
    });
  }

  async #ask(message: (id: number) => ToWorker): Promise<unknown> {
    if (this.#reopening) await this.#reopening;
    const id = ++this.#lastId;
    const reply = await new Promise<Reply>((resolve) => {
      this.#waiting.set(id, resolve);
      this.#send(message(id));
    });
    this.#waiting.delete(id);
    return fromReply(reply);
  }

  /** Once a response has begun, the worker ends it by cancelling its stream. */
  async #answerHostRequest(
    worker: Worker,
    requests: Map<number, AbortController>,
    id: number,
    request: HostRequest,
  ): Promise<void> {
    const stop = new AbortController();
    requests.set(id, stop);
    const reply = await toReply(() => answerHostRequest(request, stop));
    requests.delete(id);
    const body = pick(reply, 'result', 'body') as Transferable | null | undefined;
    worker.postMessage({ type: 'host-reply', id, reply } satisfies ToWorker, body ? [body] : []);
  }

  #send(message: ToWorker): void {
    this.#thread.worker.postMessage(message);
  }
}
