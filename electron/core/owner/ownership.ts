import { setTimeout as sleep } from 'node:timers/promises';
import type { UntypedCaller } from '../../../shared/api/rpc.ts';
import { type Core, openCore } from '../core.ts';
import { type Host, plainHost } from '../host.ts';
import type { OwnerRole } from './address.ts';
import { connectToOwner } from './api-client.ts';
import { serveApi } from './api-server.ts';
import { HAND_OVER } from './frames.ts';
import { tryLock } from './lock.ts';

export interface Ownership extends AsyncDisposable {
  core: Core;
  /** Settles when the app asks for the data folder. */
  handOverRequested: Promise<void>;
}

/** Locks the data folder and opens the core, unless someone else has it. With a role, it serves the api too. */
export async function tryToOwn(
  dataDir: string,
  role?: OwnerRole,
  host: Host = plainHost,
): Promise<Ownership | undefined> {
  const lock = tryLock(dataDir);
  if (!lock) return undefined;
  await using setUp = new AsyncDisposableStack();
  setUp.use(lock);
  const core = setUp.adopt(openCore(dataDir, host), (opened) => opened.close());
  // A folder that cannot be written to can still be read; the timer reports the fault if it is started.
  await core.schedule.keepTimesTrue().catch(() => {});
  await core.importer.tidy().catch(() => {});
  const handOver = Promise.withResolvers<void>();
  if (role) {
    const call: UntypedCaller = async (name, args) =>
      name === HAND_OVER ? (handOver.resolve() ?? null) : core.api.call(name, args);
    const server = await serveApi(dataDir, role, { ...core.api, call });
    setUp.defer(async () => {
      // A command is closing only because its own work is done. It goes on serving while a guest's is not.
      if (role === 'command') await server.idle();
      await Promise.all([server.close(), core.stopWork()]);
    });
  }
  const resources = setUp.move();
  return { core, handOverRequested: handOver.promise, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}

/** Waits for the data folder, telling `onWait` who has it. The app asks `serve` to step aside. */
export async function waitToOwn(
  dataDir: string,
  role: 'app' | 'serve',
  onWait: (holder: OwnerRole) => void,
  signal?: AbortSignal,
  host?: Host,
): Promise<Ownership> {
  let announced: OwnerRole | undefined;
  for (;;) {
    const ownership = await tryToOwn(dataDir, role, host);
    if (ownership) return ownership;
    {
      using holder = await connectToOwner(dataDir);
      if (holder && holder.role !== announced) onWait(holder.role);
      announced = holder?.role ?? announced;
      if (role === 'app' && holder?.role === 'serve') await holder.call(HAND_OVER, {}).catch(() => {});
    }
    await sleep(role === 'app' ? 50 : 1000, undefined, signal && { signal });
  }
}
