import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { MINUTE } from '../../shared/instants.ts';
import { agentCore, expectWellFormed } from '../support/agent-core.ts';
import {
  appended,
  crashedTurn,
  event,
  header,
  jsonl,
  numbered,
  resultMessage,
  said,
  turnEnd,
  userMessage,
  wholeTurn,
} from '../support/logs.ts';
import { saying } from '../support/model-server.ts';
import { folderWith, importing, logOf } from '../support/sources.ts';
import { testCore } from '../support/test-core.ts';

const again = (app, drafts, more = {}) => importing(app, { 'a.jsonl': logOf(drafts) }, more);
const GROWN = { imported: [], grown: [{ id: 's1' }], unchanged: [], failed: [] };
const UNCHANGED = { imported: [], grown: [], unchanged: [{ id: 's1' }], failed: [] };
const stored = (app) => new SqliteBackend(app.core.db).read('s1').events;
const title = (text) => event('session/title', { title: text, messageSeqs: [], source: { kind: 'fallback' } });

async function delivered(drafts) {
  const app = testCore();
  await again(app, drafts);
  await app.remind('s1', 'Tea', 'in 1 minute');
  await app.pass(MINUTE);
  return app;
}

test('a log that dsh was still writing gains just its new events, and an older copy of it changes nothing', async () => {
  const app = testCore();
  const drafts = [...wholeTurn(1), ...wholeTurn(2), title('Later')];
  await again(app, drafts.slice(0, 15));
  expect(await again(app, drafts)).toMatchObject(GROWN);
  expect(stored(app)).toEqual(numbered(drafts));
  expect(await again(app, drafts.slice(0, 4))).toMatchObject(UNCHANGED);
  expect(await app.call('session.list')).toMatchObject([{ title: 'Later' }]);
});

test('a rename and a delivery do not stand in its way, twice over, and the rename outlives an automatic title', async () => {
  const app = await delivered(wholeTurn(1));
  await app.call('session.rename', { sessionId: 's1', title: 'Mine' });
  const before = stored(app);
  const drafts = [...wholeTurn(1), ...wholeTurn(2), title('Automatic')];
  expect(await again(app, drafts)).toMatchObject(GROWN);
  expect(await again(app, drafts)).toMatchObject(UNCHANGED);
  expect(await again(app, [...drafts, ...wholeTurn(3)])).toMatchObject(GROWN);

  expect(stored(app).slice(0, before.length)).toEqual(before);
  expect(await app.texts('s1')).toEqual([
    'Question 1',
    'Answer 1',
    'Tea',
    'Question 2',
    'Answer 2',
    'Question 3',
    'Answer 3',
  ]);
  expect(await app.call('session.list')).toMatchObject([{ title: 'Mine' }]);
  expectWellFormed(stored(app));
});

test('the rest of an old log is stored in the shapes that it came in, after a note too, and is known again', async () => {
  const app = testCore();
  const old = (turn) => [
    event('turn/start', { turn, trigger: { kind: 'message' } }),
    appended('user/message', { content: [{ type: 'text', text: `Old ${turn}` }], source: { kind: 'user' } }),
    event('turn/end', { turn, reason: { kind: 'aborted' } }),
  ];
  await again(app, old(1));
  await app.call('session.addNote', { sessionId: 's1', text: 'Mine' });
  for (const turns of [
    [1, 2],
    [1, 2, 3],
  ]) {
    expect(await again(app, turns.flatMap(old))).toMatchObject(GROWN);
    expect(await again(app, turns.flatMap(old))).toMatchObject(UNCHANGED);
  }
  expect(
    stored(app)
      .slice(-6)
      .map(({ data }) => data),
  ).toEqual([2, 3].flatMap(old).map(({ data }) => data));
  expect(await app.texts('s1')).toEqual(['Old 1', 'Mine', 'Old 2', 'Old 3']);
});

test('a turn that Dogear closed as crashed goes on as the next, and a summary of it still applies', async () => {
  const app = await delivered(crashedTurn());
  const result = (callId) =>
    appended('tool/result', { turn: 1, step: 1, message: resultMessage(`r${callId}`, `Real ${callId}`, callId) });
  const summary = event('user/message', userMessage('sum'), {
    surfaceOp: { op: 'replace', start: 2, end: 5 },
    sourceEventSeqs: [2, 4, 5],
  });
  const ending = [
    event('step/end', { turn: 1, step: 1 }),
    event('turn/end', { turn: 1, reason: { kind: 'completed' } }),
  ];
  const drafts = [...crashedTurn(), result('c1'), result('c2'), ...ending, summary, ...wholeTurn(2)];
  expect(await again(app, drafts)).toMatchObject(GROWN);
  expect(await again(app, drafts)).toMatchObject(UNCHANGED);
  const { turns, messages } = await app.call('session.show', { sessionId: 's1' });
  expect(turns.map(({ turn, reasonKind }) => `${turn} ${reasonKind}`)).toEqual([
    '1 interrupted',
    '2 completed',
    '3 completed',
  ]);
  expect(messages.slice(-5).map(({ text }) => text)).toEqual(['Tea', 'Real c1', 'Real c2', 'Question 2', 'Answer 2']);
});

test('when dsh has closed the same crash itself, its closers are not added again', async () => {
  const app = await delivered(crashedTurn());
  const closers = stored(app)
    .slice(4, 8)
    .map(({ seq: _, ...closer }) => JSON.parse(JSON.stringify(closer).replace('cut off', 'ended')));
  expect(await again(app, [...crashedTurn(), ...closers, ...wholeTurn(2)])).toMatchObject(GROWN);
  expect((await app.call('session.show', { sessionId: 's1' })).turns.map(({ reasonKind }) => reasonKind)).toEqual([
    'interrupted',
    'completed',
  ]);
  expectWellFormed(stored(app));
});

test('a log that dsh has upgraded is recognised by its messages', async () => {
  const app = testCore();
  await again(app, wholeTurn(1));
  const upgraded = (drafts) => ({
    'session.v3.jsonl': jsonl(
      header('s1', { version: 3, isSeeded: false }),
      numbered(drafts.filter(({ type }) => type !== 'assistant/chunk')),
    ),
  });
  expect(await importing(app, upgraded(wholeTurn(1)))).toMatchObject(UNCHANGED);
  expect(await importing(app, upgraded([...wholeTurn(1), ...wholeTurn(2)]))).toMatchObject(GROWN);
  expect(await again(app, wholeTurn(1))).toMatchObject(UNCHANGED);
  expect(await app.texts('s1')).toEqual(['Question 1', 'Answer 1', 'Question 2', 'Answer 2']);
  expectWellFormed(stored(app));
});

test.each([
  ['have both gone on', [said('a'), said('b')]],
  ['differs', [said('b')]],
])('a log that has diverged (%s) is never merged, and can be kept as a second session, once', async (cause, drafts) => {
  const { app, model } = await agentCore();
  await again(app, [said('a')]);
  model.otherwise = saying('Yes');
  await app.ask('Mine', 's1');
  expect((await again(app, drafts)).failed).toMatchObject([
    { code: 'import/diverged', sessionId: 's1', message: expect.stringContaining(cause) },
  ]);
  const [{ id }] = (await again(app, drafts, { keepBoth: ['s1'] })).imported;
  expect([await app.texts('s1'), (await app.texts(id)).at(-1)]).toEqual([['a', 'Mine', 'Yes'], 'b']);
  expect(await again(app, drafts, { keepBoth: true })).toMatchObject({ imported: [], unchanged: [{ id }] });
});

test('a note and a scheduled run do not stand in its way, and the session goes on afterwards', async () => {
  const { app, model } = await agentCore();
  model.otherwise = saying('Ran');
  await again(app, wholeTurn(1));
  await app.call('session.addNote', { sessionId: 's1', text: 'Note' });
  await app.remind('s1', 'Check', 'in 1 minute', { ask: true });
  await app.pass(MINUTE);
  await app.idle('s1');
  expect(await again(app, [...wholeTurn(1), ...wholeTurn(2)])).toMatchObject(GROWN);
  expect(await again(app, [...wholeTurn(1), ...wholeTurn(2)])).toMatchObject(UNCHANGED);
  expect(await app.ask('And now?', 's1')).toMatchObject({ turn: 4, reasonKind: 'completed' });
  expect(JSON.stringify(model.requests.at(-1).body.messages)).toMatch(/Question 1.*Note.*Ran.*Question 2.*And now/);
  expectWellFormed(stored(app));
});

test('a prompt typed here diverges only once one is typed there too', async () => {
  const { app, model } = await agentCore();
  model.otherwise = saying('Yes');
  await again(app, wholeTurn(1));
  await app.ask('Mine', 's1');
  const renamed = [...wholeTurn(1), title('Later')];
  expect(await again(app, renamed)).toMatchObject(GROWN);
  expect((await again(app, [...renamed, ...wholeTurn(2)])).failed).toMatchObject([{ code: 'import/diverged' }]);
});

test('a pending prompt that was withdrawn here does not upset the source’s later changes to its list', async () => {
  const app = testCore();
  const splice = (start, removedCount, ...inserted) =>
    event('agent/inbox/spliced', { target: 'next-turn', start, removedCount, inserted });
  const drafts = [said('a'), splice(0, 0, userMessage('p1'), userMessage('p2'))];
  await again(app, drafts);
  await app.call('session.withdraw', { sessionId: 's1', messageId: 'p1' });
  expect(await again(app, [...drafts, splice(1, 1), splice(1, 0, userMessage('p3'))])).toMatchObject(GROWN);
  const { inbox, inboxProblem } = await app.call('session.show', { sessionId: 's1' });
  expect([inbox['next-turn'].map(({ text }) => text), inboxProblem]).toEqual([['p3'], undefined]);
});

test('nothing is added while a turn is running there', async () => {
  const { app, model } = await agentCore();
  await again(app, wholeTurn(1));
  const answer = Promise.withResolvers();
  model.otherwise = async (...args) => saying(await answer.promise)(...args);
  await app.remind('s1', 'Check', 'in 1 minute', { ask: true });
  await app.pass(MINUTE);
  await expect.poll(() => model.requests.length).toBe(1);
  const grown = [...wholeTurn(1), ...wholeTurn(2)];
  expect((await again(app, grown)).failed).toMatchObject([{ message: expect.stringContaining('import it again') }]);
  answer.resolve('Ran');
  await app.idle('s1');
  expect(await again(app, grown)).toMatchObject(GROWN);
  expectWellFormed(stored(app));
});

test('a session that was deleted for good comes back only when its own file is named', async () => {
  const app = testCore();
  const folder = folderWith({ 'a.jsonl': logOf(wholeTurn(1)) });
  await app.call('import.run', { paths: [folder] });
  await app.archive('s1');
  await app.call('workspace.delete', { sessionIds: ['s1'] });
  expect(await app.call('import.run', { paths: [folder] })).toMatchObject({
    imported: [],
    failed: [],
    deleted: [{ id: 's1' }],
  });
  expect((await app.call('import.run', { paths: [join(folder, 'a.jsonl')] })).imported).toHaveLength(1);
  expect(await app.call('import.run', { paths: [folder] })).toMatchObject({ ...UNCHANGED, deleted: [] });
});

test('a reminder that lands while the new part is being read is kept, and so is all of the new part', async () => {
  const app = testCore();
  await again(app, wholeTurn(1));
  await app.remind('s1', 'Tea', 'in 1 minute');
  const drafts = Array.from({ length: 200 }, (_, index) => wholeTurn(index + 1, 200 * Math.min(index, 1) || 5)).flat();
  const running = again(app, drafts);
  while (app.core.db.prepare('SELECT count(*) FROM log_blocks').pluck().get() < 3) await new Promise(setImmediate);
  expect(await app.texts('s1')).toHaveLength(2);
  await app.pass(MINUTE);
  expect(await running).toMatchObject(GROWN);
  const texts = await app.texts('s1');
  expect([texts.length, texts[2], texts.at(-1)]).toEqual([401, 'Tea', 'Answer 200']);
});

const queued = (id) => event('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted: [userMessage(id)] });
const REFUSED = { kind: 'error', error: { code: 'AUTH', message: 'HTTP 401' } };
const meanwhile = {
  'a rename': (app, sessionId) => app.call('session.rename', { sessionId, title: 'Mine' }),
  'a delivery': async (app, sessionId) => app.act('runNow', { id: (await app.remind(sessionId, 'Tea')).id }),
};

test.each(Object.keys(meanwhile))(
  'wherever a log is cut, with %s between, each event comes once',
  async (name) => {
    const app = testCore();
    const drafts = [
      ...wholeTurn(1, 1).slice(0, -1),
      turnEnd(1, { kind: 'interrupted' }),
      queued('first'),
      ...wholeTurn(2, 2).slice(0, -1),
      queued('second'),
      turnEnd(2, REFUSED),
    ];
    const own = ({ type, data }) => /^(turn|step|session)\//.test(type) || data.source?.kind === 'plugin';
    const content = (events) => events.flatMap((one) => (own(one) ? [] : one.type));
    for (let cut = 1; cut < drafts.length; cut++) {
      for (const more of [1, 2, 3]) {
        const id = `cut-${cut}-${more}`;
        const upTo = (length) => importing(app, { 'a.jsonl': logOf(drafts.slice(0, length), id) });
        const unchanged = { ...UNCHANGED, unchanged: [{ id }] };
        await upTo(cut);
        for (const length of [cut + more, drafts.length]) {
          await meanwhile[name](app, id);
          expect((await upTo(length)).failed, id).toEqual([]);
          const before = app.core.logs.extent(id).length;
          for (const same of [length, length - 1, length]) expect(await upTo(same), id).toMatchObject(unchanged);
          expect(app.core.logs.extent(id).length, id).toBe(before);
        }
        const { events } = app.core.logs.inspect(id);
        expect(content(events), id).toEqual(content(drafts));
        expect(events.findLast(({ type }) => type === 'turn/end').data.reason, id).toEqual(REFUSED);
        expect((await app.call('session.show', { sessionId: id })).inbox['next-turn'], id).toHaveLength(2);
        expectWellFormed(events);
        await app.call('session.addNote', { sessionId: id, text: 'Mine' });
        expect(await upTo(drafts.length), id).toMatchObject(unchanged);
      }
    }
  },
  60_000,
);

test('closers that were left out count as known once dsh has upgraded the log', async () => {
  const cut = wholeTurn(1, 0).slice(0, -2);
  const drafts = [...wholeTurn(1, 0).slice(0, -1), turnEnd(1, { kind: 'interrupted' }), queued('first')];
  const app = await delivered(cut);
  expect(await again(app, drafts.slice(0, -1))).toMatchObject(UNCHANGED);
  expect(await again(app, drafts)).toMatchObject(GROWN);
  const upgraded = jsonl(header('s1', { version: 3, isSeeded: false }), numbered(drafts));
  expect(await importing(app, { 'session.v3.jsonl': upgraded })).toMatchObject(UNCHANGED);
});

test.each([
  ['its first block', 'UPDATE log_blocks SET checksum = checksum + 1 WHERE first_seq = 0'],
  ['a later note', 'UPDATE log_blocks SET checksum = checksum + 1 WHERE first_seq > 0'],
  ['its header', 'UPDATE logs SET checksum = checksum + 1'],
])('a session that is damaged in %s can be imported again as a second one', async (_, damage) => {
  const app = testCore();
  await again(app, wholeTurn(1));
  await app.call('session.addNote', { sessionId: 's1', text: 'Mine' });
  app.core.db.exec(damage);
  expect((await again(app, wholeTurn(1))).failed).toMatchObject([
    { code: 'import/diverged', sessionId: 's1', message: expect.stringContaining('its copy in Dogear is damaged') },
  ]);
  const [{ id }] = (await again(app, wholeTurn(1), { keepBoth: true })).imported;
  expect(await app.texts(id)).toEqual(['Question 1', 'Answer 1']);
  expect(await again(app, wholeTurn(1))).toMatchObject({ failed: [], unchanged: [{ id }] });
});

test('a source that is itself damaged is named as such, and not its copy', async () => {
  const app = testCore();
  await again(app, wholeTurn(1));
  const broken = logOf(wholeTurn(1)).replace('{"seq":2', '{oops');
  expect((await importing(app, { 'a.jsonl': broken })).failed).toMatchObject([{ code: 'log/corrupt' }]);
});
