import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { claudeSession } from '../support/agent-files.ts';
import { wholeTurn } from '../support/logs.ts';
import { importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const search = async (app, query, more = {}) => (await app.call('search.run', { query, wait: true, ...more })).results;
const marked = ({ snippet, marks }) => marks.map(([from, to]) => snippet.slice(from, to));

async function withNotes(...texts) {
  const app = testCore();
  const sessionId = await app.session('Notes');
  for (const text of texts) await app.call('session.addNote', { sessionId, text });
  return { app, sessionId };
}

test('a Chinese word of two characters, or one, is found in the archive, which stays as it is', async () => {
  const { app, sessionId } = await withNotes('周五之前把合同发给律师', '同意合并');
  await app.archive(sessionId);
  const results = await search(app, '合同');
  expect(results).toMatchObject([{ sessionId, archived: true, kind: 'message', snippet: '周五之前把合同发给律师' }]);
  expect(marked(results[0])).toEqual(['合同']);
  expect(await search(app, '合')).toHaveLength(2);
  expect(await search(app, '合同', { archived: false })).toEqual([]);
  expect(await app.isArchived(sessionId)).toBe(true);
});

test('case, accents, width and script make no difference, and the last word may be unfinished', async () => {
  const cases = {
    cafe: 'Café',
    ZURICH: 'Zürich',
    strasse: 'Straße',
    istanbul: 'İstanbul',
    привет: 'ПРИВЕТ',
    οδος: 'Οδός',
    ｗｉｆｉ: 'WiFi',
    東京: '東京',
    회의: '회의록',
    مرحبا: 'مرحبا',
    '🎂': '🎂',
    negoti: 'negotiation',
  };
  const { app } = await withNotes(...Object.values(cases).map((word) => `See ${word} soon`));
  for (const [query, word] of Object.entries(cases))
    expect((await search(app, query)).flatMap(marked), query).toEqual([word]);
});

test('whatever is typed is text, never query syntax', async () => {
  const { app } = await withNotes('cats NOT dogs', 'cats', 'use a "quoted" foo_bar-baz (x)');
  expect(await search(app, 'cats NOT dogs')).toMatchObject([{ snippet: 'cats NOT dogs' }]);
  for (const query of ['"quoted', 'foo_bar-baz', '(x', '^use', 'quot*'])
    expect(await search(app, query), query).toHaveLength(1);
  for (const query of [
    '"',
    '*',
    ' ',
    'cats OR use',
    'text:cats',
    'NEAR(cats dogs)',
    "'; DROP TABLE words",
    '\0',
    '\ud800',
  ]) {
    expect(await search(app, query), query).toEqual([]);
  }
});

test('titles come first, then reminders, then messages, and each follows its changes', async () => {
  const { app, sessionId } = await withNotes('the lease ends');
  const other = await app.session('Lease');
  const { id, revision } = await app.remind(sessionId, 'Ring Sam', 'in 1 hour', { text: 'about the lease' });
  expect((await search(app, 'lease')).map(({ kind }) => kind)).toEqual(['title', 'reminder', 'message']);

  await app.call('session.rename', { sessionId: other, title: 'Mortgage' });
  await app.act('edit', { id, revision, text: 'about the mortgage' });
  expect((await search(app, 'lease')).map(({ kind }) => kind)).toEqual(['message']);
  await app.archive(sessionId, true);
  expect(await search(app, 'ring mortgage')).toMatchObject([{ kind: 'reminder', archived: true }]);
});

test('a result says where its message is, and shows the words around the match', async () => {
  const { app, sessionId } = await withNotes('first', `${'filler '.repeat(500)}needle ${'more '.repeat(500)}`);
  const [result] = await search(app, 'needle');
  expect(result.snippet).toMatch(/^…filler .*needle more.*…$/);
  expect(marked(result)).toEqual(['needle']);
  expect(app.core.logs.readFrom(sessionId, result.seq).events).toHaveLength(1);
});

test('an imported log is searched by its messages, and one session cannot fill the list', async () => {
  const app = testCore();
  await importing(app, { 'a.jsonl': logOf(Array.from({ length: 80 }, (_, index) => wholeTurn(index + 1)).flat()) });
  expect((await search(app, 'answer')).map(({ snippet }) => snippet)).toEqual(['Answer 80', 'Answer 79', 'Answer 78']);
  expect(await search(app, 'word3')).toEqual([]);
});

test('a write goes through while the index is locked', async () => {
  const { app, sessionId } = await withNotes('before');
  await search(app, 'before');
  const index = new Sqlite(join(app.dataDir, 'search.db'));
  index.exec('BEGIN EXCLUSIVE');
  await app.call('session.addNote', { sessionId, text: 'during' });
  index.close();
  expect(await search(app, 'during')).toHaveLength(1);
});

test('a damaged index is built again by itself, and a sound one when asked', async () => {
  const { app } = await withNotes('still here');
  await search(app, 'here');
  await app.restart();
  writeFileSync(join(app.dataDir, 'search.db'), 'not a database '.repeat(1000));
  expect(await search(app, 'here')).toHaveLength(1);

  await app.restart();
  const index = new Sqlite(join(app.dataDir, 'search.db'));
  index.exec('DELETE FROM places').close();
  expect(await search(app, 'here')).toEqual([]);
  await app.call('search.rebuild');
  expect(await search(app, 'here')).toHaveLength(1);
});

test('what is deleted for good leaves no word in the index', async () => {
  const { app, sessionId } = await withNotes('xylophone');
  await search(app, 'xylophone');
  await app.restart();
  expect(readFileSync(join(app.dataDir, 'search.db')).includes('xylophone')).toBe(true);
  await app.archive(sessionId);
  await app.call('workspace.delete', { sessionIds: [sessionId] });
  await app.restart();
  expect(readFileSync(join(app.dataDir, 'search.db')).includes('xylophone')).toBe(false);
});

test('results have their date, source and project, can be narrowed by them, and give all of a session’s on request', async () => {
  const app = testCore();
  const home = tempDir();
  const session = claudeSession(home, { now: () => Date.parse('2026-03-01T10:00:00Z') });
  session.append(session.titled('Shop'), ...[1, 2, 3, 4, 5].map((n) => session.turn(`Invoice ${n}`, 'Sent')));
  session.append(session.prompt('Go'), session.calls('c1', 'Bash', { command: 'cat\nkumquat.txt' }));
  await app.call('import.run', { paths: [home] });
  const own = await app.session();
  await app.call('session.addNote', { sessionId: own, text: 'An invoice' });
  const search = async (more) => (await app.call('search.run', { query: 'invoice', wait: true, ...more })).results;

  const theirs = { source: 'claude-code', project: '/code/shop', at: '2026-03-01T10:00:00.000Z' };
  expect(await search()).toMatchObject([{ sessionId: own, source: null }, theirs, theirs, { ...theirs, more: true }]);
  expect(await search({ sessionId: session.id })).toHaveLength(5);
  for (const narrowed of [{ source: 'claude-code' }, { project: 'shop' }])
    expect(await search(narrowed)).toHaveLength(3);
  for (const narrowed of [{ source: 'own' }, { from: '2027-01-01T00:00:00Z' }])
    expect(await search(narrowed)).toMatchObject([{ sessionId: own }]);
  await app.call('session.setProject', { sessionIds: [own], project: 'Taxes' });
  expect(await search({ project: 'Taxes' })).toMatchObject([{ sessionId: own }]);
  expect(await search({ query: 'kumquat' })).toMatchObject([{ snippet: 'cat kumquat.txt' }]);
});
