// The worker thread that hosts the core for the app. It is the only writer, and keeps SQL off the window's thread.
import { setTimeout as sleep } from 'node:timers/promises';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { requireOpenToPages } from '../shared/api/calls.ts';
import { coreCalls } from '../shared/api/core-calls.ts';
import { type Api, toReply, typed } from '../shared/api/rpc.ts';
import { hasCode, toFailure } from '../shared/errors.ts';
import { latestBackup, stageRestore } from './core/backup/restore.ts';
import { tryToOwn } from './core/owner/ownership.ts';
import { waitToOwn } from './core/owner/waiting.ts';
import { workerHost } from './worker-host.ts';
import type { FromWorker, ToWorker } from './worker-link.ts';

const TRY_AGAIN_AFTER = 3000;

const port = parentPort as MessagePort;
const send = (message: FromWorker): void => port.postMessage(message);
const { dataDir } = workerData as { dataDir: string };
const closing = new AbortController();

const host = workerHost(port);
/** What notifications need. A command that has the folder answers these, since it fires reminders for the app meanwhile. */
const NOTIFICATION_CALLS = ['outbox.list', 'outbox.sent', 'outbox.forget', 'reminder.act'];
let standIn: Api | undefined;

const owning = waitToOwn(dataDir, 'app', {
  host,
  signal: closing.signal,
  runCommand: async (command, link) => (await import('./cli/run.ts')).runForClient(command, link),
  onWait: (holder) => send({ type: 'notice', notice: { type: 'shell.waiting', holder } }),
  onStandIn: (api) => {
    standIn = api;
    api?.subscribe(
      (notice) => ['reminder.delivered', 'due.cleared'].includes(notice.type) && send({ type: 'notice', notice }),
    );
    void announceOwed(api);
  },
}).finally(() => send({ type: 'owning' }));

/** The command may have delivered something before the app was listening. */
async function announceOwed(api: Api | undefined): Promise<void> {
  const owed = api && (await typed(api.call)('due.list', { unannounced: true }).catch(() => []));
  for (const delivery of owed ?? []) send({ type: 'notice', notice: { type: 'reminder.delivered', delivery } });
}

async function call(name: string, args: unknown): Promise<unknown> {
  if (standIn && NOTIFICATION_CALLS.includes(name)) {
    try {
      return await standIn.call(name, args);
    } catch (error) {
      if (!hasCode(error, 'owner/closing')) throw error;
    }
  }
  return (await owning).core.api.call(name, args);
}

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
    await using trial = await tryToOwn(dataDir, 'app').catch(() => undefined);
    mended = trial !== undefined;
  }
  send({ type: 'mended' });
}

port.on('message', async (message: ToWorker) => {
  if (message.type === 'host-reply') return;
  if ('id' in message) {
    const answer = async (): Promise<unknown> => {
      if (message.type === 'find-backup') return latestBackup(dataDir, message.checked);
      if (message.type === 'stage-restore') return stageRestore(dataDir, message.source, message.options);
      if (message.type === 'page-call') requireOpenToPages(coreCalls, message.name);
      return call(message.name, message.args);
    };
    send({ type: 'reply', id: message.id, reply: await toReply(answer) });
    return;
  }
  if (message.type === 'close') closing.abort();
  const ownership = await owning.catch(() => undefined);
  if (message.type === 'wake') {
    ownership?.core.wake();
    return;
  }
  await started;
  await ownership?.[Symbol.asyncDispose]();
  port.close();
});
