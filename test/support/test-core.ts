import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { openCore } from '../../electron/core/core.ts';
import { createStore, storePath } from '../../electron/core/store/open-store.ts';
import { actOn } from './acts.ts';
import { FakeClock } from './fake-clock.ts';
import { NtfyStandIn } from './ntfy-stand-in.ts';
import { tempDir } from './temp.ts';

let emptyStore = null;

/** Running the migrations would be most of a short test, so their result is copied. */
function newDataDir() {
  const dataDir = tempDir();
  const path = storePath(dataDir);
  if (emptyStore) writeFileSync(path, emptyStore, { mode: 0o600 });
  else {
    createStore(path);
    emptyStore = readFileSync(path);
  }
  return dataDir;
}

/** The real core on a real SQLite file, with a clock that the test moves. */
export function testCore(start = '2027-02-01T07:00:00Z', zone = 'Europe/Berlin', env = {}, dataDir = newDataDir()) {
  const clock = new FakeClock(start, zone);
  const notices = [];
  const ntfy = new NtfyStandIn(clock.now);
  const keyring = { seal: async (secret) => btoa(secret), unseal: async (sealed) => atob(sealed) };
  const commandEnv = async () => ({ PATH: process.env.PATH, ...env });
  const open = () => {
    const core = openCore(dataDir, { clock, fetch: ntfy.fetchBeside, env, home: env.HOME, keyring, commandEnv });
    core.api.subscribe((notice) => notices.push(notice));
    core.schedule.start();
    core.agent.start();
    core.phone.start();
    return core;
  };
  const settle = async () => {
    await app.core.queue.drain();
    await setImmediate();
  };
  const app = {
    dataDir,
    clock,
    notices,
    ntfy,
    storedKeys: () =>
      Object.values(JSON.parse(readFileSync(join(dataDir, 'keys.json'), 'utf8'))).map((sealed) => atob(sealed)),
    core: open(),
    call: (name, args = {}) => app.core.api.call(name, args),
    session: async (title = 'Flat') => (await app.call('session.create', { title })).id,
    remind: (sessionId, title, when = 'in 1 hour', more = {}) =>
      app.call('reminder.add', { sessionId, title, when, ...more }),
    act: (name, args) => actOn(app.call, name, args),
    archive: (sessionId, stop = undefined) => app.call('workspace.archive', { sessionIds: [sessionId], stop }),
    restore: (sessionId, withStopped = true) => app.call('workspace.restore', { sessionIds: [sessionId], withStopped }),
    reminders: (filter = {}) => app.call('reminder.list', filter),
    reminder: async (id) => (await app.reminders({ all: true })).find((reminder) => reminder.id === id),
    history: (id) => app.call('reminder.history', { id }),
    texts: async (sessionId) => (await app.call('session.show', { sessionId })).messages.map(({ text }) => text),
    isArchived: async (sessionId) => (await app.call('session.show', { sessionId })).archived,
    heard: (type) => notices.filter((notice) => notice.type === type),
    pass: (milliseconds) => clock.pass(milliseconds, settle),
    runUntil: (instant) => app.pass(Date.parse(instant) - clock.now()),
    /** Closes, and opens again at `instant`; what is overdue is then delivered. */
    async restart(instant = undefined) {
      await app.core.close();
      if (instant) clock.jumpTo(instant);
      app.core = open();
      await app.pass(0);
    },
    /** Makes SQLite itself refuse a write, until the returned function is called. */
    failWrites(operation, condition = 'TRUE', how = 'ABORT') {
      const name = `fault_${Math.random().toString(36).slice(2)}`;
      app.core.db.exec(
        `CREATE TEMP TRIGGER ${name} BEFORE ${operation} WHEN ${condition} BEGIN SELECT RAISE(${how}, 'disk says no'); END`,
      );
      return () => app.core.db.exec(`DROP TRIGGER ${name}`);
    },
  };
  onTestFinished(() => app.core.close());
  return app;
}

export const failureOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error('Expected a failure, but it succeeded')),
    (error) => error,
  );
