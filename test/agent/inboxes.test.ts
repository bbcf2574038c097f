import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Inboxes } from '../../electron/core/agent/inboxes.ts';
import { openJournal } from '../../electron/core/persistence/journal.ts';
import { storePath } from '../../electron/core/store/open-store.ts';
import { foldInbox } from '../../shared/session/inbox.ts';
import { ROOT } from '../support/paths.ts';
import { testCore } from '../support/test-core.ts';

const SOURCES = {
  prompt: { kind: 'user' },
  note: { kind: 'user', note: true },
  run: { kind: 'plugin', plugin: 'schedule', reminder: { asks: true } },
};

const messageOf = (id, kind) => ({ id, role: 'user', content: [{ type: 'text', text: id }], source: SOURCES[kind] });
const idsOf = (entries) => entries.map(({ message }) => message.id);

/** The dispatcher does not hear of these, so the messages stay as the test leaves them. */
function inboxesOf({ core: { db, logs, notices }, clock }) {
  return new Inboxes(db, openJournal(logs, notices, clock));
}

async function withSession() {
  const app = testCore();
  const { id } = await app.call('session.create');
  const inboxes = inboxesOf(app);
  const add = (messageId, kind, target = 'next-turn') =>
    app.core.queue.change((transaction) => inboxes.add(transaction, id, target, messageOf(messageId, kind)));
  return { app, id, inboxes, add };
}

test('whatever joins and leaves, the rows are what the log has pending', async () => {
  const { app, id, inboxes, add } = await withSession();
  const adding = fc.record({
    kind: fc.constantFrom(...Object.keys(SOURCES)),
    target: fc.constantFrom('next-turn', 'next-step'),
  });
  const removing = fc.record({ leaves: fc.array(fc.boolean()) });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.oneof(adding, adding, removing)), async (steps) => {
      for (const { kind, target, leaves } of steps) {
        const leaving = inboxes.of(id).filter((_, index) => leaves?.[index]);
        if (leaves) await app.core.queue.change((transaction) => inboxes.cancel(transaction, id, leaving));
        else await add(crypto.randomUUID(), kind, target);
      }
      const stored = (target) => inboxes.of(id).flatMap((entry) => (entry.target === target ? entry.message : []));
      expect(foldInbox(app.core.logs.inspect(id))).toEqual({
        'next-turn': stored('next-turn'),
        'next-step': stored('next-step'),
      });
    }),
    { numRuns: 30 },
  );
});

test('the front of a queue has its first run, all that is no run, and the run that is asked for', async () => {
  const { id, inboxes, add } = await withSession();
  for (const name of ['run 1', 'run 2', 'prompt 1', 'run 3', 'note 1']) await add(name, name.split(' ')[0]);
  expect(idsOf(inboxes.front(id))).toEqual(['run 1', 'prompt 1', 'note 1']);
  expect(idsOf(inboxes.front(id, 'run 3'))).toEqual(['run 1', 'prompt 1', 'run 3', 'note 1']);
  expect([inboxes.find(id, 'run 2').kind, inboxes.find(id, 'run 4')]).toEqual(['run', undefined]);
});

test('a damaged message costs no other, and comes back from the log held, since a stop may have missed it', async () => {
  const { app, id, inboxes, add } = await withSession();
  for (const name of ['first', 'second', 'third']) await add(name, 'run');
  app.core.db.exec(`UPDATE inboxes SET message = '{"id' WHERE message_id = 'first'`);
  expect(idsOf(inboxes.front(id))).toEqual(['second']);

  await app.core.queue.change((transaction) => inboxes.claim(transaction, id, inboxes.front(id)));
  await app.core.queue.change((transaction) => inboxes.follow(transaction, id, foldInbox(app.core.logs.inspect(id))));
  expect(inboxes.of(id)).toMatchObject([
    { message: { id: 'first' }, held: true },
    { message: { id: 'third' }, held: false },
  ]);
});

test('the queues that 0.1.0 stored keep their order, and a damaged one does not stop the upgrade', async () => {
  const app = testCore();
  await app.core.close();
  copyFileSync(storePath(join(ROOT, 'test/fixtures/data-folders/0.1.0')), storePath(app.dataDir));
  const waiting = Array.from({ length: 12 }, (_, index) => ({
    target: index % 3 ? 'next-turn' : 'next-step',
    message: messageOf(`“${12 - index}” \ud83d\0`.slice(0, index ? 4 : 9), 'prompt'),
    kind: 'prompt',
    held: true,
  }));
  const old = new Sqlite(storePath(app.dataDir));
  const insert = old.prepare('INSERT INTO inboxes VALUES (?, ?)');
  for (const row of Object.entries({ z: JSON.stringify(waiting), torn: '[{"tar', odd: '["text", {}]' }))
    insert.run(row);
  old.close();

  await app.restart();
  const inboxes = inboxesOf(app);
  expect(inboxes.sessions()).toEqual(['pictured', 'z']);
  expect(inboxes.of('z')).toMatchObject(waiting);
});
