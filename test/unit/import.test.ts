import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { MINUTE } from '../../shared/instants.ts';
import { crashedTurn, event, header, jsonl, numbered, said, wholeTurn } from '../support/logs.ts';
import { EXAMPLE_ID, EXAMPLE_LOG, EXAMPLE_TITLE } from '../support/paths.ts';
import { folderWith, importing, logOf } from '../support/sources.ts';
import { testCore } from '../support/test-core.ts';

const manyTurns = () => Array.from({ length: 40 }, (_, index) => wholeTurn(index + 1, 200)).flat();

test('an old log is stored as it is, with its own title and dates, and notes follow it', async () => {
  const app = testCore();
  await app.call('import.run', { paths: [EXAMPLE_LOG] });
  expect(await app.call('session.list')).toMatchObject([
    {
      id: EXAMPLE_ID,
      title: EXAMPLE_TITLE,
      createdAt: '2026-07-27T09:00:00.000Z',
      updatedAt: expect.stringMatching(/^2026-07-27T09:02/),
    },
  ]);
  await app.call('session.addNote', { sessionId: EXAMPLE_ID, text: 'A note' });

  const source = readFileSync(EXAMPLE_LOG, 'utf8').trim().split('\n').slice(1).map(JSON.parse);
  expect(new SqliteBackend(app.core.db).read(EXAMPLE_ID).events.slice(0, -1)).toEqual(source);
  expect(await app.call('session.show', { sessionId: EXAMPLE_ID })).toMatchObject({
    title: EXAMPLE_TITLE,
    turns: [{ reasonKind: 'completed' }, { reasonKind: 'aborted' }],
    inbox: { 'next-turn': [], 'next-step': [] },
  });
});

test('importing again adds nothing, whatever Dogear has added since', async () => {
  const app = testCore();
  const files = { 'a.jsonl': logOf(crashedTurn()) };
  await importing(app, files);
  await app.remind('s1', 'Lands after the closers', 'in 1 minute');
  await app.pass(MINUTE);
  const before = app.core.logs.inspect('s1');
  expect(await importing(app, files)).toMatchObject({ imported: [], unchanged: [{ id: 's1' }], failed: [] });
  expect(app.core.logs.inspect('s1')).toEqual(before);
});

test('a bad, a misplaced and a newer log in a folder are named, and the rest are read', async () => {
  const report = await importing(testCore(), {
    '_no-cwd/good/session.jsonl': logOf([said('a')], 'good'),
    '_no-cwd/good copy/session.jsonl': logOf([said('a')], 'good'),
    '_no-cwd/bad/session.jsonl': 'junk\n',
    '_no-cwd/upgraded/session.jsonl': logOf([said('frozen')], 'upgraded'),
    '_no-cwd/upgraded/session.v5.jsonl': jsonl({ version: 5 }, []),
    'empty.jsonl': jsonl(header('empty'), []),
    'notes.txt': 'not a log',
  });
  expect(report.imported.map(({ id }) => id)).toEqual(['good', 'empty']);
  expect(report.failed.map(({ message }) => message)).toEqual([
    expect.stringMatching(/bad.session.jsonl is damaged/),
    expect.stringMatching(/good copy.session.jsonl .*misplaced/),
    expect.stringMatching(/session.v5.jsonl .*version 5/),
  ]);
});

test('a missing path, and a folder with nothing to import, say what was looked for', async () => {
  const { failed } = await testCore().call('import.run', { paths: ['/no/such.jsonl', folderWith({ 'a.txt': '' })] });
  expect(failed.map(({ message }) => message)).toEqual([
    expect.stringContaining('/no/such.jsonl cannot be opened: there is no such file'),
    expect.stringContaining('*.jsonl'),
  ]);
});

test('the report says when the end of a log was left out', async () => {
  const { imported } = await importing(testCore(), { 'a.jsonl': `${logOf([said('a')])}{"type":` });
  expect(imported[0].warnings).toEqual([expect.stringContaining('line 3')]);
});

test('a long log that fails at its very end leaves nothing behind', async () => {
  const app = testCore();
  const { failed } = await importing(app, { 'a.jsonl': logOf([...manyTurns(), event('new/thing', {})]) });
  expect(failed).toMatchObject([{ code: 'log/unsupported' }]);
  expect(app.core.db.prepare('SELECT count(*) FROM log_blocks').pluck().get()).toBe(0);
});

test('other changes go on during a long import, and the session is listed only when whole', async () => {
  const app = testCore();
  const running = importing(app, { 'a.jsonl': logOf(manyTurns()) });
  while (app.core.logs.list().headers.length === 0) await new Promise(setImmediate);
  const created = await app.session('Meanwhile');
  expect((await app.call('session.list')).map(({ id }) => id)).toEqual([created]);
  await running;
  expect(app.core.logs.inspect('s1').events).toEqual(numbered(manyTurns()));
});

test('the transcript comes in pages that add up to the whole, and never loads the whole log', async () => {
  const app = testCore();
  await importing(app, { 'a.jsonl': logOf(manyTurns()) });
  const wholeReads = vi.spyOn(SqliteBackend.prototype, 'read');
  const pages = [await app.call('session.transcriptBefore', { sessionId: 's1' })];
  while (pages[0].from > 0) {
    pages.unshift(await app.call('session.transcriptBefore', { sessionId: 's1', before: pages[0].from }));
  }
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.flatMap(({ items }) => items.map(({ kind }) => kind))).toEqual(
    Array(40).fill(['person', 'reply', 'turn-end']).flat(),
  );
  expect(wholeReads).not.toHaveBeenCalled();
});

test('of twelve logs one is malformed: eleven come, the second import adds none, and progress ends', async () => {
  const app = testCore();
  const files = Object.fromEntries(
    Array.from({ length: 11 }, (_, index) => [`我的 笔记/${index}.jsonl`, logOf([said('a')], `s${index}`)]),
  );
  files['bad.jsonl'] = '{"type":"session"\n';
  const [first, second] = [await importing(app, files), await importing(app, files)];
  expect([first.imported.length, second.imported.length, second.unchanged.length]).toEqual([11, 0, 11]);
  expect(first.failed).toMatchObject([
    { path: expect.stringContaining('bad.jsonl'), message: expect.stringContaining('not JSON') },
  ]);
  expect(app.heard('import.progress').at(-1).progress).toBeNull();
});

test('cancelling keeps the sessions that were whole, and nothing of the next', async () => {
  const app = testCore();
  const long = Array.from({ length: 300 }, (_, index) => wholeTurn(index + 1, 200)).flat();
  const running = importing(app, { 'a.jsonl': logOf([said('a')], 'whole'), 'b.jsonl': logOf(long, 'half') });
  while (app.core.logs.list().headers.length < 2) await new Promise(setImmediate);
  await app.call('import.cancel');
  expect(await running).toMatchObject({ cancelled: true, imported: [{ id: 'whole' }], failed: [] });
  expect(app.core.logs.list().headers.map(({ id }) => id)).toEqual(['whole']);
});

test('a write that fails costs that log alone, and it imports once the disk is mended', async () => {
  const app = testCore();
  const files = { 'a.jsonl': logOf(manyTurns(), 'big'), 'b.jsonl': logOf([said('a')], 'small') };
  const mend = app.failWrites('INSERT ON log_blocks', 'new.first_seq > 5000');
  expect(await importing(app, files)).toMatchObject({
    imported: [{ id: 'small' }],
    failed: [{ message: 'disk says no' }],
  });
  mend();
  expect((await importing(app, files)).imported).toMatchObject([{ id: 'big' }]);
  expect(app.core.logs.inspect('big').events).toEqual(numbered(manyTurns()));
});
