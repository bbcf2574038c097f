import { setTimeout as sleep } from 'node:timers/promises';
import type { UntypedCaller } from '../../shared/api/rpc.ts';
import { DogearError, hasCode } from '../../shared/errors.ts';
import { connectToOwner } from '../core/owner/api-client.ts';

const PATIENCE = 30_000;
/** While one of these runs, other commands are served by it instead of waiting. */
const LONG_CALLS = new Set(['import.run', 'calendar.import', 'session.send', 'session.retry', 'session.settle']);

/** Makes each call through the data folder's owner or, if there is none, owns the folder for that call. */
export function reachCore(dataDir: string): UntypedCaller {
  return async (name, args) => {
    for (const deadline = performance.now() + PATIENCE; performance.now() < deadline; ) {
      try {
        using owner = await connectToOwner(dataDir);
        if (owner) return await owner.call(name, args);
      } catch (error) {
        if (!hasCode(error, 'owner/closing')) throw error;
      }
      const { tryToOwn } = await import('../core/owner/ownership.ts');
      await using ownership = await tryToOwn(dataDir, LONG_CALLS.has(name) ? 'command' : undefined);
      if (ownership) return await ownership.core.api.call(name, args);
      // Uneven, so that two commands that collided do not collide again.
      await sleep(10 + Math.random() * 40);
    }
    throw new DogearError('owner/busy', `Another Dogear has ${dataDir} and is not answering. Nothing was changed.`);
  };
}
