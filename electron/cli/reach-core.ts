import { setTimeout as sleep } from 'node:timers/promises';
import type { Traits } from '../../shared/api/call.ts';
import type { NoticeListener } from '../../shared/api/notices.ts';
import type { UntypedCaller } from '../../shared/api/rpc.ts';
import { hasCode, messageOf } from '../../shared/errors.ts';
import { systemZone } from '../core/base/system-zone.ts';
import { modelMark } from '../core/owner/address.ts';
import { connectToOwner } from '../core/owner/api-client.ts';
import { likeness } from './ask-owner.ts';
import { CommandError } from './command-error.ts';
import { warn } from './output.ts';

const PATIENCE = 30_000;

/** Loaded late: a command that finds the app running needs no definitions, and starts sooner without them. */
async function traitsOfCall(name: string): Promise<Traits> {
  const [{ traitsOf }, { coreCalls }] = await Promise.all([
    import('../../shared/api/call.ts'),
    import('../../shared/api/core-calls.ts'),
  ]);
  return traitsOf(coreCalls, name);
}

/** The owner reads typed times and rings by its own clock, so a command in another zone must show times by that too. */
function keepToZone(zone: string | undefined): void {
  if (!zone || zone === systemZone()) return;
  const before = likeness();
  process.env.TZ = zone;
  if (likeness() !== before) warn(`Times are in ${zone}, the zone of the Dogear that is running.`);
}

/** Who would fire a reminder now. A command may own the folder, but its timer is off. */
export async function timerOwner(dataDir: string): Promise<'app' | 'serve' | null> {
  using owner = await connectToOwner(dataDir);
  return owner && owner.role !== 'command' ? owner.role : null;
}

export const NOTHING_WOULD_FIRE = 'Reminders fire while the app or "dogear serve" is running; neither is.';

/** Makes each call through the data folder's owner or, if there is none, owns the folder for that call. */
export function reachCore(dataDir: string, listener?: NoticeListener): UntypedCaller {
  return async (name, args) => {
    let waited = false;
    for (let deadline = performance.now() + PATIENCE; performance.now() < deadline; ) {
      try {
        using owner = await connectToOwner(dataDir, listener);
        // The conversation must not go to a server that only the other command was told of.
        if (
          owner?.role === 'command' &&
          owner.model !== modelMark(process.env) &&
          (await traitsOfCall(name)).usesModel
        ) {
          if (!waited) warn('Waiting for another command, which uses a different model, to end.');
          waited = true;
          deadline = performance.now() + PATIENCE;
        } else if (owner) {
          keepToZone(owner.zone);
          return await owner.call(name, args);
        }
      } catch (error) {
        if (!hasCode(error, 'owner/closing')) throw error;
      }
      const ownership = await (await import('../core/owner/ownership.ts')).tryToOwn(
        dataDir,
        (await traitsOfCall(name)).long ? 'command' : undefined,
      );
      if (ownership) {
        try {
          if (listener) ownership.core.api.subscribe(listener);
          return await ownership.core.api.call(name, args);
        } finally {
          // Not awaited: closing waits for other commands that this one is still serving.
          Promise.resolve(ownership[Symbol.asyncDispose]()).catch((error: unknown) => warn(messageOf(error)));
        }
      }
      // A random pause, so that two commands that collided do not collide again.
      await sleep(10 + Math.random() * 40);
    }
    throw new CommandError('owner/busy', `Another Dogear has ${dataDir} and is not answering. Nothing was changed.`);
  };
}

/** Says so if reminders would not fire as things stand. */
export async function firingWarning(dataDir: string): Promise<string | undefined> {
  return (await timerOwner(dataDir)) ? undefined : NOTHING_WOULD_FIRE;
}
