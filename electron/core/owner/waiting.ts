import { setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '../../../shared/api/rpc.ts';
import type { OwnerRole } from '../../../shared/owner.ts';
import { type Host, plainHost } from '../base/host.ts';
import { NoticeBoard } from '../base/notice-board.ts';
import { faultOf } from '../diagnostics/fault.ts';
import { diagnosticLog } from '../diagnostics/log-file.ts';
import { watchProcess } from '../diagnostics/watch-process.ts';
import { modelMark, readAddress } from './address.ts';
import { connectToOwner } from './api-client.ts';
import { makeDataDir } from './data-folder.ts';
import { type CommandRunner, HAND_OVER } from './frames.ts';
import { type Ownership, tryToOwn } from './ownership.ts';

const LOOK_AGAIN_AFTER = 50;

interface Waiting {
  signal: AbortSignal;
  host?: Host;
  runCommand?: CommandRunner;
  onWait(holder: OwnerRole): void;
  /** A command that holds the folder fires reminders meanwhile, and its deliveries have to be shown. Undefined when it ends. */
  onStandIn(api: Api | undefined): void;
}

/** Resolves when the command stops serving, or dies. */
async function whileCommandFires(dataDir: string, { host = plainHost, signal, onStandIn }: Waiting): Promise<void> {
  const notices = new NoticeBoard();
  // The app keeps its own connections. A run that finds none when the app takes over says so then.
  const request = host.keyring
    ? { hasModel: true }
    : { hasModel: Boolean(host.env.DOGEAR_MODEL_URL), model: modelMark(host.env) };
  const token = readAddress(dataDir)?.token;
  using command = await connectToOwner(dataDir, (notice) => notices.publish(notice), request);
  if (command?.role !== 'command') return;
  onStandIn({ call: command.call, subscribe: (listener) => notices.subscribe(listener) });
  try {
    while (command.isOpen() && readAddress(dataDir)?.token === token)
      await sleep(LOOK_AGAIN_AFTER, undefined, { signal });
  } finally {
    onStandIn(undefined);
  }
}

/** Waits for the data folder, telling `onWait` who has it. The app asks `serve` to step aside. */
export async function waitToOwn(dataDir: string, role: 'app' | 'serve', waiting: Waiting): Promise<Ownership> {
  const { host, signal, onWait } = waiting;
  const record = diagnosticLog(dataDir);
  // The app's process is watched from its main thread.
  if (role === 'serve') {
    makeDataDir(dataDir);
    watchProcess(role, record);
  }
  let announced: OwnerRole | undefined;
  for (;;) {
    const ownership = await tryToOwn(dataDir, role, host, waiting.runCommand).catch((error: unknown) => {
      record({ event: 'not-opened', ...faultOf(error) });
      throw error;
    });
    if (ownership) return ownership;

    let holderRole: OwnerRole | undefined;
    {
      using holder = await connectToOwner(dataDir);
      holderRole = holder?.role;
      if (role === 'app' && holder?.role === 'serve') await holder.call(HAND_OVER, {}).catch(() => {});
    }
    if (holderRole && holderRole !== announced) onWait(holderRole);
    announced = holderRole ?? announced;
    if (holderRole === 'command') await whileCommandFires(dataDir, waiting);
    await sleep(role === 'app' || holderRole === 'command' ? LOOK_AGAIN_AFTER : 1000, undefined, { signal });
  }
}
