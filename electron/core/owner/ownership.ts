import type { UntypedCaller } from '../../../shared/api/rpc.ts';
import type { OwnerRole } from '../../../shared/owner.ts';

import { systemCode } from '../base/file-errors.ts';
import { type Host, plainHost } from '../base/host.ts';
import { type Core, openCore } from '../core.ts';
import type { Recorder } from '../diagnostics/entries.ts';
import { diagnosticLog } from '../diagnostics/log-file.ts';
import { watchCore } from '../diagnostics/watch-core.ts';
import { openStoreEvenIfFull } from '../store/open-store.ts';
import { modelMark, readAddress } from './address.ts';
import { serveApi } from './api-server.ts';
import { type CommandRunner, type FiringRequest, HAND_OVER } from './frames.ts';
import { tryLock } from './lock.ts';

export interface Ownership extends AsyncDisposable {
  core: Core;
  /** Settles when the app asks for the data folder. */
  handOverRequested: Promise<void>;
}

/** Opens the core for an owner that stays, and so keeps the diagnostic log. */
function openWatched(dataDir: string, role: OwnerRole, host: Host, record: Recorder): Core {
  // An owner that closes takes its address with it.
  const abandoned = readAddress(dataDir);
  if (abandoned) record({ event: 'found-abandoned', by: abandoned.role });
  const core = openCore(dataDir, host);
  const sqlite = core.db.prepare('SELECT sqlite_version()').pluck().get() as string;
  record({ event: 'opened', role, sqlite, schema: core.db.pragma('user_version', { simple: true }) as number });
  const close = (): Promise<void> => core.close().then(() => record({ event: 'closed', role }));
  return { ...core, api: watchCore(core.api, record), close };
}

/** Locks the data folder and opens the core, unless someone else has it. With a role, it serves the api too. */
export async function tryToOwn(
  dataDir: string,
  role?: OwnerRole,
  host: Host = plainHost,
  runCommand?: CommandRunner,
): Promise<Ownership | undefined> {
  const lock = tryLock(dataDir);
  if (!lock) return undefined;
  await using setUp = new AsyncDisposableStack();
  setUp.use(lock);
  const stays = role === 'app' || role === 'serve';
  const core = stays
    ? openWatched(dataDir, role, host, diagnosticLog(dataDir))
    : openCore(dataDir, host, openStoreEvenIfFull);
  setUp.defer(core.close);
  await core.recover();
  const handOver = Promise.withResolvers<void>();
  if (role) {
    const call: UntypedCaller = async (name, args) =>
      name === HAND_OVER ? (handOver.resolve() ?? null) : core.api.call(name, args);
    const fireFor = ({ hasModel, model }: FiringRequest): Disposable =>
      core.fireFor({ hasModel, sameModel: model === modelMark(host.env) });
    const server = await serveApi(dataDir, role, { ...core.api, call }, stays ? { runCommand } : { fireFor }).catch(
      (error: unknown) => {
        // With no room for its address, a command works alone, and others wait for it.
        if (stays || !['ENOSPC', 'EDQUOT', 'EFBIG'].includes(systemCode(error))) throw error;
      },
    );
    setUp.defer(async () => {
      // A command whose own work is done goes on serving until other commands' calls have ended.
      if (role === 'command') await server?.idle();
      await Promise.all([server?.close(), core.stopWork()]);
    });
  }
  const resources = setUp.move();
  return { core, handOverRequested: handOver.promise, [Symbol.asyncDispose]: () => resources.disposeAsync() };
}
