// The worker thread that hosts the core for the app. It is the only writer, and keeps SQL off the window's thread.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../shared/api/rpc.ts';
import { toFailure } from '../shared/errors.ts';
import { waitToOwn } from './core/owner/ownership.ts';
import { stageRestore } from './core/store/restore.ts';
import { workerHost } from './worker-host.ts';
import type { FromWorker, ToWorker } from './worker-link.ts';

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
owning.then(
  ({ core }) => {
    core.api.subscribe((notice) => send({ type: 'notice', notice }));
    core.startTimers();
  },
  // Every call is answered with the fault, and the window offers recovery.
  (error: unknown) =>
    closing.signal.aborted || send({ type: 'notice', notice: { type: 'problem', failure: toFailure(error) } }),
);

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
  await ownership?.[Symbol.asyncDispose]();
  port.close();
});
