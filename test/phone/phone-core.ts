import { setImmediate } from 'node:timers/promises';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { testCore } from '../support/test-core.ts';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** "02 09:00 Pill", in Berlin's winter time. */
const line = ({ time, title }) =>
  `${new Date(time * SECOND + HOUR).toISOString().slice(8, 16).replace('T', ' ')} ${title}`;

/** A core at 08:00 on Monday 1 February in Berlin, with a session and a connected phone. */
export async function phoneCore(app = testCore()) {
  const sessionId = await app.session();
  await app.call('phone.connect', { address: STAND_IN, locale: 'en-GB' });
  const iso = (later) => new Date(app.clock.now() + later).toISOString();
  return Object.assign(app, {
    sessionId,
    add: (title, when, more) => app.remind(sessionId, title, when, more),
    status: () => app.call('phone.status'),
    /** Lets a change reach the server. */
    sync: () => app.pass(SECOND),
    held: () => app.ntfy.scheduled.map(line),
    rung: () => app.ntfy.rung.map(line),
    actOn: (id, type, more) =>
      app.call('reminder.act', { targets: [{ id }], acts: [{ type, ...more }], undoKey: 'undo' }),
    async shutDown() {
      await app.sync();
      await app.core.close();
    },
    whileOff: (milliseconds) => app.clock.jumpTo(iso(milliseconds)),
    /** Quicker than passing every half minute. */
    async hop(times, milliseconds) {
      for (let count = 0; count < times; count++) {
        app.whileOff(milliseconds - SECOND);
        app.core.wake();
        await app.sync();
      }
    },
    async startUp() {
      await app.restart();
      await app.sync();
      await setImmediate();
    },
  });
}
