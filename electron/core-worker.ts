// The worker thread that hosts the core for the app. It is the only writer, and keeps SQL off the window's thread.
import { setTimeout as sleep } from 'node:timers/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../shared/api/rpc.ts';
import { hasCode, toFailure } from '../shared/errors.ts';
import { tryToOwn, waitToOwn } from './core/owner/ownership.ts';
import { stageRestore } from './core/store/restore.ts';
import { workerHost } from './worker-host.ts';
import type { FromWorker, ToWorker } from './worker-link.ts';

const TRY_AGAIN_AFTER = 3000;

const port = parentPort as MessagePort;
const send = (message: FromWorker): void => port.postMessage(message);
const { dataDir } = workerData as { dataDir: string };
const closing = new AbortController();

const owning = waitToOwn(
  dataDir,
  'app',
  (holder) => send({ type: 'notice', notice: { type: 'shell.waiting', holder } }),
  closing.signal,
  workerHost(port),
);
const started = owning.then(
  ({ core }) => {
    core.api.subscribe((notice) => send({ type: 'notice', notice }));
    core.startTimers();
  },
  // Every call is answered with the fault, and the window offers recovery.
  async (error: unknown) => {
    if (closing.signal.aborted) return;
    send({ type: 'notice', notice: { type: 'problem', failure: toFailure(error) } });
    if (hasCode(error, 'store/unwritable')) await waitUntilMended().catch(() => {});
  },
);

/** A lock or a full disk may pass by itself. */
async function waitUntilMended(): Promise<void> {
  for (let mended = false; !mended; ) {
    await sleep(TRY_AGAIN_AFTER, undefined, { signal: closing.signal });
    await using trial = await tryToOwn(dataDir, 'command').catch(() => undefined);
    mended = trial !== undefined;
  }
  send({ type: 'mended' });
}

port.on('message', async (message: ToWorker) => {
  if (message.type === 'errand-done') return;
  if (message.type === 'stage-restore') {
    send({ type: 'reply', id: message.id, reply: await toReply(async () => stageRestore(dataDir, message.source)) });
    return;
  }
  if (message.type === 'call') {
    const reply = await toReply(async () => (await owning).core.api.call(message.name, message.args));
    send({ type: 'reply', id: message.id, reply });
    return;
  }
  if (message.type === 'close') closing.abort();
  const ownership = await owning.catch(() => undefined);
  if (message.type === 'wake') {
    ownership?.core.schedule.runtime.redrive();
    ownership?.core.agent.dispatcher.drive();
    return;
  }
  await started;
  await ownership?.[Symbol.asyncDispose]();
  port.close();
});
