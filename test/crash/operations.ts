import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { OriginalRows } from '../../electron/core/originals/original-rows.ts';
import { Sender } from '../../electron/core/outbox/sender.ts';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { putBack } from '../../electron/core/sources/original-files.ts';
import { actOn } from '../support/acts.ts';
import { claudeSession, uuid } from '../support/agent-files.ts';
import { plainClient } from '../support/caldav-stand-in.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { SHARED, share } from './surroundings.ts';

export const FOLLOWED_TURNS = 700;

async function follow(app, { home }) {
  await app.call('source.follow', { path: home });
  app.core.sources.following.start();
  await app.core.sources.following.catchUp();
}

const textsIn = async (app, number) => (await show(app, uuid(number))).messages.map(({ text }) => text);

/** In the data folder, so that each life has a log of its own. */
function waitedFor(app) {
  const folder = dirname(app.core.db.name);
  const home = join(folder, 'home');
  return { home, session: claudeSession(home, { id: uuid(9), cwd: folder, now: app.now }) };
}

/** Gives the reminders that waited, once all have rung that can. */
async function waitsAreOver(app) {
  await app.start();
  await app.core.sources.following.readNow(['claude-code']);
  for (let tries = 0; tries < 1000; tries++) {
    await app.sleep(0).then(() => app.finishTurns());
    const waits = (await app.read('reminder.list', { all: true })).filter(({ title }) => title === 'Waits');
    if (!waits.some(({ waiting, allowed, nextAt }) => nextAt || (waiting && allowed))) return waits;
    await sleep(10);
  }
  throw new Error('A reminder is still waiting');
}

const armedIn = async (app, sessionId) => (await app.read('reminder.list', { sessionId })).map(({ id }) => id).sort();
const show = (app, sessionId) => app.read('session.show', { sessionId });
const stopAndArchive = (app, { flat, three }) => app.call('workspace.archive', { sessionIds: [flat], stop: three });
const undo = (app, sessionId) => app.call('workspace.restore', { sessionIds: [sessionId], withStopped: true });

async function openWithAllOrArchivedWithNone(app, sessionId, ids) {
  const { archived } = await show(app, sessionId);
  assert.deepEqual(await armedIn(app, sessionId), archived ? [] : ids);
  await undo(app, sessionId);
  assert.deepEqual(await armedIn(app, sessionId), ids);
  return archived ? 'archived' : 'open';
}

function importing(file, sessionId, lengthBefore) {
  const run = (app, given) => app.call('import.run', { paths: [given[file].path] });
  return {
    run,
    leastCommits: 3,
    outcomes: ['as before', 'whole'],
    async outcome(app, given) {
      const listed = (await app.read('session.list')).some(({ id }) => id === sessionId);
      const stored = new SqliteBackend(app.core.db).read(sessionId)?.events;
      assert.equal(stored !== undefined, listed, 'A log is left that no session has');
      assert.deepEqual(app.core.logs.staged.unfinishedIds(), []);
      if (stored?.length === lengthBefore(given)) return 'as before';
      assert.ok(isDeepStrictEqual(stored, given[file].events()), 'The log is neither as before nor whole');
      return 'whole';
    },
  };
}

/**
 * `run` is what the child does to a copy of the prepared folder. `outcome` looks at the restarted core, and says
 * which of `outcomes` it finds; between them, the kills must bring about every one.
 */
export const OPERATIONS = {
  'the first start': {
    startsEmpty: true,
    run: (app) => app.call('session.create', { title: 'First' }),
    outcomes: ['0 sessions', '1 sessions'],
    outcome: async (app) => `${(await app.read('session.list')).length} sessions`,
  },

  creating: {
    async run(app) {
      const { id: sessionId } = await app.call('session.create', { title: 'New' });
      await app.call('session.addNote', { sessionId, text: 'A note' });
      await app.call('reminder.add', { sessionId, title: 'New', when: 'every 5 minutes' });
    },
    outcomes: ['nothing', '0 notes, 0 reminders', '1 notes, 0 reminders', '1 notes, 1 reminders'],
    async outcome(app) {
      const id = (await app.read('session.list')).find(({ title }) => title === 'New')?.id;
      if (!id) return 'nothing';
      return `${(await show(app, id)).messages.length} notes, ${(await armedIn(app, id)).length} reminders`;
    },
  },

  delivering: {
    async run(app) {
      await app.sleep(35);
      // The app's own sender, with a desktop that shows them as one summary.
      const desktop = { name: 'local', gathers: { milliseconds: 0, mostApart: 1 }, send: async () => 'shown' };
      using sender = new Sender(desktop, app.call, { setTimer: () => () => {} }, (error) => app.problems.push(error));
      await sender.flush();
    },
    outcomes: ['notifications owed', 'notifications shown'],
    async outcome(app, { flat, three }) {
      assert.equal((await show(app, flat)).messages.length, 3);
      const owed = (await app.read('due.list', { unannounced: true })).map(({ reminderId }) => reminderId);
      if (owed.length === 0) return 'notifications shown';
      assert.deepEqual(owed.filter((id) => three.includes(id)).sort(), three);
      return 'notifications owed';
    },
  },

  'reminders that wait for an agent and for a command': {
    async run(app) {
      const { home, session } = waitedFor(app);
      session.append(session.prompt('Build'));
      await app.call('source.follow', { path: home });
      await app.core.sources.following.readNow(['claude-code']);
      await app.call('reminder.add', { sessionId: session.id, title: 'Waits', when: 'when finished' });
      const { id } = await app.call('reminder.add', {
        sessionId: session.id,
        title: 'Waits',
        when: 'when `true` passes',
      });
      await app.sleep(1);
      session.append(session.says('Built'));
      // One after the other: at once they may ring in one commit or in two, and kills are aimed by counting commits.
      await waitsAreOver(app);
      await app.call('reminder.allowCommand', { id, revision: 0 });
      await waitsAreOver(app);
    },
    outcomes: ['0 rang', '1 rang', '2 rang'],
    async outcome(app) {
      const { session } = waitedFor(app);
      const waits = await waitsAreOver(app);
      const hasStopped = existsSync(session.path) && readFileSync(session.path, 'utf8').includes('Built');
      const rung = waits.filter(({ waiting }) => !waiting);
      assert.equal(
        rung.some(({ rule }) => rule.for === 'agent'),
        hasStopped,
      );
      if (waits.length > 0)
        assert.equal((await textsIn(app, 9)).filter((text) => text.startsWith('Waits')).length, rung.length);
      return `${rung.length} rang`;
    },
  },

  snoozing: {
    async run(app, { arrived, chat }) {
      await actOn(app.call, 'snooze', { id: arrived, when: '10 minutes' });
      await app.call('session.snooze', { sessionId: chat, when: '20 minutes' });
    },
    outcomes: ['due', 'snoozed', 'snoozed, with its session'],
    async outcome(app, { arrived }) {
      const reminders = await app.read('reminder.list');
      const snoozed = (await app.read('reminder.view', { id: arrived })).state === 'snoozed';
      const due = (await app.read('due.list')).some(({ reminderId }) => reminderId === arrived);
      assert.notEqual(snoozed, due, 'A reminder is either due or snoozed');
      if (due) return 'due';
      return reminders.some(({ wakesSession }) => wakesSession) ? 'snoozed, with its session' : 'snoozed';
    },
  },

  'stop-and-archive with three reminders': {
    run: stopAndArchive,
    atEveryWrite: true,
    outcomes: ['open', 'archived'],
    outcome: (app, { flat, three }) => openWithAllOrArchivedWithNone(app, flat, three),
  },

  undo: {
    run: (app, { away }) => undo(app, away),
    outcomes: ['archived', 'open'],
    outcome: (app, { away, stopped }) => openWithAllOrArchivedWithNone(app, away, stopped),
  },

  'a model turn with a tool call': {
    run: (app, { chat }) => app.call('session.send', { sessionId: chat, text: 'Use a tool', wait: true }),
    leastCommits: 6,
    outcomes: ['not sent', 'interrupted', 'completed'],
    async outcome(app, { chat }) {
      const made = (await armedIn(app, chat)).length;
      const { events } = app.core.logs.inspect(chat);
      const count = (type) => events.filter((event) => event.type === type && !event.data.error).length;
      assert.ok(count('tool/result') <= made && made <= count('tool/call'), 'The tool ran unrecorded, or twice');
      const { turns } = await show(app, chat);
      const { result } = await app.call('session.send', { sessionId: chat, text: 'Go on', wait: true });
      assert.equal(result.reasonKind, 'completed');
      return turns[0]?.reasonKind ?? 'not sent';
    },
  },

  'a reminder that asks the model': {
    async run(app, { chat }) {
      await app.call('reminder.add', { sessionId: chat, title: 'Look', when: 'in 1 minute', ask: true });
      await app.sleep(1);
      await app.finishTurns();
    },
    outcomes: ['not added', 'done'],
    async outcome(app, { chat }) {
      const [reminder] = await app.read('reminder.list', { sessionId: chat, all: true });
      if (!reminder) return 'not added';
      await app.sleep(1);
      await app.finishTurns();
      // What a kill cut off is kept as well, and marked so.
      const { events } = app.core.logs.inspect(chat);
      const replies = events.filter(({ type, data }) => type === 'assistant/message' && !data.interrupted);
      assert.equal(replies.length, 1);
      return (await app.read('reminder.history', { id: reminder.id })).map(({ run }) => run.state).join();
    },
  },

  'following, which keeps originals and reads a rewound log again': {
    run: follow,
    leastCommits: 4,
    outcomes: ['as before', 'read on'],
    async outcome(app, given) {
      const turns = Array.from({ length: FOLLOWED_TURNS }, (_, turn) => [`Turn ${turn}`, `About Turn ${turn}`]);
      const before = [['One', 'About One', 'Rewound', 'About Rewound', 'Mine'], undefined];
      const after = [['One', 'About One', 'Mine', 'Two', 'About Two'], turns.flat()];
      const textsOf = (number) =>
        show(app, uuid(number)).then(
          ({ messages }) => messages.map(({ text }) => text),
          () => undefined,
        );
      const found = [await textsOf(1), await textsOf(2)];
      const whole = found.filter((texts, index) => !isDeepStrictEqual(texts, before[index]));
      for (const texts of whole) assert.deepEqual(texts, after[found.indexOf(texts)]);
      await follow(app, given);
      assert.deepEqual([await textsOf(1), await textsOf(2)], after);
      assert.equal((await show(app, uuid(1))).branches.length, 1);
      assert.deepEqual((await app.read('store.examine')).problems, []);
      return whole.length === 0 ? 'as before' : 'read on';
    },
  },

  'erasing a message, and reading its session again': {
    async run(app) {
      const [{ id: messageId }] = (await show(app, uuid(3))).messages;
      await app.call('session.eraseMessage', { sessionId: uuid(3), messageId });
    },
    leastCommits: 3,
    outcomes: ['Secret', '[erased]'],
    async outcome(app) {
      const [first, ...rest] = await textsIn(app, 3);
      assert.deepEqual(rest, ['Heard', 'Mine']);
      const { paths } = await app.read('session.exportOriginal', {
        sessionId: uuid(3),
        path: join(dirname(app.core.db.name), 'out'),
      });
      assert.equal(readFileSync(paths[0], 'utf8').includes('Secret'), first === 'Secret');
      return first;
    },
  },

  'putting back': {
    async run(app, { home }) {
      // Each life has an agent's folder of its own, beside its store.
      const { db } = app.core;
      const originals = new OriginalRows(db);
      const moved = JSON.stringify(originals.find(uuid(3)).manifest).replaceAll(home, dirname(db.name));
      db.transaction(() => {
        originals.save(uuid(3), JSON.parse(moved));
        db.prepare('UPDATE imports SET source_path = replace(source_path, ?, ?)').run(home, dirname(db.name));
      })();
      // In this thread, which is the one that can be killed at a chosen point.
      await putBack({ storePath: db.name, sessions: [{ id: uuid(3), kind: 'claude-code', sourceId: uuid(3) }] }).next();
    },
    leastCommits: 3,
    outcomes: ['0 files', '1 files', '2 files'],
    async outcome(app, { goneFiles }) {
      const folder = dirname(app.core.db.name);
      const there = () => Object.keys(goneFiles).filter((name) => existsSync(folder + name));
      const found = there();
      assert.deepEqual(found, Object.keys(goneFiles).slice(0, found.length), 'The log came before its side file');
      if (found.length === 1) await app.read('source.putBack', { sessionId: uuid(3) });
      assert.equal(there().length, found.length && 2);
      for (const name of there()) assert.equal(readFileSync(folder + name, 'utf8'), goneFiles[name]);
      return `${found.length} files`;
    },
  },

  'handing over, withdrawing, sending late and hearing Done from the phone': {
    startsEmpty: true,
    async run(app) {
      const [kept, away] = [await app.call('session.create', {}), await app.call('session.create', {})];
      await app.call('reminder.add', { sessionId: kept.id, title: 'Kept', when: 'in 9 minutes' });
      await app.call('reminder.add', { sessionId: away.id, title: 'Stopped', when: 'in 9 minutes' });
      await app.call('phone.connect', { address: STAND_IN });
      await app.call('workspace.archive', { sessionIds: [away.id], stop: true });
      await app.call('reminder.add', { sessionId: kept.id, title: 'Late', when: 'in 1 minute' });
      await app.sleep(2);
      await app.core.phone.catchUp();
      await app.ntfy.press(app.ntfy.rung[0], 'Done');
      await app.core.phone.catchUp();
    },
    leastCommits: 16,
    outcomes: ['off', 'Kept,Stopped', 'Kept', 'Kept,Late', 'Kept,Late done'],
    async outcome(app) {
      if (!(await app.read('phone.status')).address) return 'off';
      for (const minutes of [1, 1, 10, 1]) {
        await app.sleep(minutes);
        await app.core.phone.catchUp();
      }
      const titles = (await app.read('reminder.list', { all: true })).map(({ title }) => title).sort();
      assert.deepEqual(app.ntfy.rung.map(({ title }) => title).sort(), titles);
      const wasPressed = app.ntfy.all.some(({ message }) => message.startsWith('done '));
      assert.equal((await app.read('agenda.logbook')).length, Number(wasPressed));
      return titles.join() + (wasPressed ? ' done' : '');
    },
  },

  'syncing a new to-do, a repeat and a tick from a phone': {
    startsEmpty: true,
    async run(app) {
      const sessionId = await share(app);
      await app.call('reminder.add', { sessionId, title: 'every day at 9:00', when: 'every day at 9:00' });
      await app.read('sync.now');
      const phone = plainClient(app.caldav, SHARED);
      phone.add('milk', 'SUMMARY:Milk');
      phone.set('every day at 9:00', 'STATUS:COMPLETED');
      await app.read('sync.now');
    },
    leastCommits: 10,
    outcomes: ['0 open, 0 done', '1 open, 0 done', '2 open, 1 done'],
    outcome: async (app) =>
      `${(await app.read('reminder.list')).length} open, ${(await app.read('agenda.logbook')).length} done`,
  },

  'an import': importing('large', 'large', () => undefined),
  'importing a log that has grown': { ...importing('grown', 'old', ({ oldLength }) => oldLength), leastCommits: 2 },
};
