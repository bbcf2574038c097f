import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { tryToOwn } from '../../electron/core/owner/ownership.ts';
import { CALDAV, CalDavStandIn } from '../support/caldav-stand-in.ts';
import { FakeClock } from '../support/fake-clock.ts';
import { NtfyStandIn } from '../support/ntfy-stand-in.ts';
import { WOKEN } from './surroundings.ts';

export const START = Date.parse('2027-02-01T07:00:00Z');
export const MINUTE = 60_000;

/** Takes a data folder as the app does. `tell` hears all that a user would: each call, its answer, each delivery. */
export async function own(dataDir, { now, env, home }, tell = () => {}) {
  const clock = new FakeClock(new Date(now).toISOString());
  mkdirSync(dataDir, { recursive: true });
  // Beside the store, so that a copy of the folder has a copy of the server.
  const ntfy = new NtfyStandIn(clock.now, join(dataDir, 'ntfy.json'));
  const caldav = new CalDavStandIn(join(dataDir, 'caldav'));
  const fetch = (url, init) => (String(url).startsWith(CALDAV) ? caldav.fetch : ntfy.fetchBeside)(url, init);
  const commandEnv = async () => ({
    HOME: home,
    AGENT_NOW: String(clock.now()),
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
  });
  const ownership = await tryToOwn(dataDir, undefined, {
    clock,
    fetch,
    env: { ...env, DOGEAR_SYNC_PASSWORD: 'secret' },
    home,
    commandEnv,
  });
  const { core } = ownership;
  const problems = [];
  core.api.subscribe((notice) => {
    if (notice.type === 'reminder.delivered') tell({ delivered: notice.delivery });
    if (notice.type === 'work.changed' && notice.work.sessionId === WOKEN) tell({ agentAtWork: notice.work.running });
    if (notice.type === 'problem') problems.push(notice.failure);
  });
  const wake = () => {
    core.schedule.wake();
    return clock.pass(0, async () => {
      await core.queue.drain();
      await setImmediate();
    });
  };
  return {
    core,
    problems,
    ntfy,
    caldav,
    home,
    now: clock.now,
    read: (name, args = {}) => core.api.call(name, args),
    async call(name, args) {
      tell({ asked: name, args, at: clock.now() });
      try {
        const result = await core.api.call(name, args);
        tell({ result });
        return result;
      } catch (error) {
        tell({ refused: error.code });
        throw error;
      }
    },
    /** Starts the timers, and delivers what is overdue. */
    start() {
      core.schedule.start();
      core.agent.start();
      return wake();
    },
    sleep(minutes) {
      const until = clock.now() + minutes * MINUTE;
      tell({ now: until });
      clock.jumpTo(new Date(until).toISOString());
      return wake();
    },
    async finishTurns() {
      for (let busy = true; busy; ) {
        const ids = (await core.api.call('session.list', {})).map(({ id }) => id);
        await Promise.all(ids.map(core.agent.settled));
        busy = ids.some((id) => core.agent.workIn(id).running);
      }
      await core.queue.drain();
    },
    [Symbol.asyncDispose]: () => ownership[Symbol.asyncDispose](),
  };
}
