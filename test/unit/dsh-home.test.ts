import { createHash } from 'node:crypto';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { DshStore } from '../../electron/core/persistence/backends/dsh-sqlite/dsh-store.ts';
import { findDshHome } from '../../electron/core/sources/discovery.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { appended, event, header, jsonl, numbered, said, turnStart, userMessage, wholeTurn } from '../support/logs.ts';
import { saying } from '../support/model-server.ts';
import { ROOT } from '../support/paths.ts';
import { folderWith, importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const log = (id, drafts = [said('a')]) => ({ [`sessions/_no-cwd/${id}/session.jsonl`]: logOf(drafts, id) });
const storage = (name, rest) => ({
  [`storages/${name}.json`]: `\ufeff${JSON.stringify({ unit: { name, version: 2 }, ...rest })}`,
});
const record = (id, more) => ({
  id,
  title: id,
  prompt: `Do ${id}`,
  kind: 'at',
  scheduledAt: '2027-03-01T08:00:00.000Z',
  ...more,
});
const tasks = (...list) =>
  storage('schedule', { tables: { tasks: Object.fromEntries(list.map((task) => [task.record.id, task])) } });
const change = (data) => event('schedule/change', { version: 1, ...data });

test('pins, archive marks and reminders come with the logs; nothing is armed until asked, and nothing comes twice', async () => {
  const app = testCore();
  const prompt = `Look ${'长'.repeat(200)}`;
  const files = {
    ...log('open', [change({ operation: 'create', schedule: record('logged', { title: undefined, prompt }) })]),
    ...log('away'),
    ...storage('workspace', { global: { archivedSessionIds: ['away'], pinnedSessionIds: ['open'] } }),
    ...tasks(
      {
        sessionId: 'open',
        record: record('weekly', { kind: 'weekly', time: '09:00:00.000', timeZone: 'Asia/Shanghai', weekdays: [3] }),
      },
      { sessionId: 'open', record: record('past', { scheduledAt: '2026-01-01T00:00:00.000Z' }) },
      { target: { kind: 'session', sessionId: 'open' }, status: 'paused', record: record('off') },
      { target: { kind: 'new' }, record: record('fresh') },
      { sessionId: 'away', record: record('stopped') },
    ),
  };
  expect(await importing(app, files)).toMatchObject({ reminders: 6, failed: [] });
  expect(await app.reminders()).toEqual([]);
  expect(await app.call('session.show', { sessionId: 'open' })).toMatchObject({
    archived: false,
    pinnedAt: expect.any(String),
  });
  expect([await app.isArchived('away'), await app.call('reminder.listStopped', { sessionId: 'away' })]).toMatchObject([
    true,
    [{ title: 'stopped' }],
  ]);

  expect(await importing(app, files, { arm: true })).toMatchObject({ reminders: 0 });
  expect(
    (await app.reminders({ sessionId: 'open', all: true }))
      .map(({ title, action, nextAt }) => [title, action, nextAt])
      .sort(),
  ).toEqual([
    [prompt.slice(0, 120), 'ask', '2027-03-01T08:00:00.000Z'],
    ['off', 'ask', null],
    ['past', 'ask', null],
    ['weekly', 'ask', '2027-02-03T01:00:00.000Z'],
  ]);
  await app.act('delete', { id: (await app.reminders())[0].id });
  expect((await importing(app, files)).reminders).toBe(0);
  await app.restore('away');
  expect(await app.reminders({ sessionId: 'away' })).toMatchObject([{ title: 'stopped' }]);
});

test('a bad task, or a side file that is not JSON, is named and costs nothing else', async () => {
  const bad = { sessionId: 's', record: record('bad', { kind: 'daily', time: '09:00:00.000', timeZone: 'Mars/Base' }) };
  const report = await importing(testCore(), {
    ...log('s'),
    ...tasks(bad, { sessionId: 's', record: record('good') }),
    'storages/workspace.json': '{',
  });
  expect(report).toMatchObject({ imported: [{ id: 's' }], reminders: 1 });
  expect(report.failed.map(({ message }) => message)).toEqual([
    expect.stringMatching(/workspace.json .*not JSON/),
    expect.stringMatching(/"bad".*Mars/),
  ]);
});

test('an image comes along if its file is there, and an id that is a path reads nothing', async () => {
  const app = testCore();
  const png = readFileSync(join(ROOT, 'electron/shell/assets/icon.png'));
  const hash = createHash('sha256').update(png).digest('hex');
  const ids = [`sha256:${hash}`, `sha256:${'0'.repeat(64)}`, 'sha256:../../../secret.png'];
  const content = ids.map((attachmentId) => ({
    type: 'image',
    attachment: { attachmentId, mediaType: 'text/html', name: '../x' },
  }));
  const home = folderWith({
    ...log('s', [appended('user/message', { ...userMessage('u'), content })]),
    [`attachments/v1/objects/${hash.slice(0, 2)}/${hash}`]: png,
    'secret.png': png,
  });
  await app.call('import.run', { paths: [join(home, 'sessions/_no-cwd/s')] });
  expect(await Promise.all(ids.map((id) => app.call('session.image', { sessionId: 's', id })))).toEqual([
    `data:image/png;base64,${png.toString('base64')}`,
    null,
    null,
  ]);
});

test('the home is found by DSH_HOME', () => {
  const home = folderWith(log('s'));
  expect(findDshHome(tempDir(), { DSH_HOME: ` ${home} ` })).toBe(home);
  expect(findDshHome(tempDir(), { DSH_HOME: join(home, 'other') })).toBeNull();
});

const newer = (version, drafts, more = {}) => ({
  [`session.v${version}.jsonl`]: jsonl(header('s1', { version, isSeeded: false, ...more }), numbered(drafts)),
});

test('a newer log’s abandoned turn is closed, its references follow, and unknown types are kept', async () => {
  const app = testCore();
  const summary = event('user/message', userMessage('sum'), {
    surfaceOp: { op: 'replace', startSeq: 1, endSeq: 3 },
    sourceEventSeqs: [1, 3],
  });
  const odd = [event('job/registered', {}), appended('future/message', {})];
  const report = await importing(app, newer(3, [turnStart(1), said('a'), turnStart(2), said('b'), summary, ...odd]));
  expect(report.imported[0].warnings).toEqual([expect.stringContaining('future/message')]);
  expect(app.core.logs.inspect('s1').events.slice(2, 8)).toMatchObject([
    { type: 'turn/end', data: { turn: 1, reason: { kind: 'interrupted' } } },
    { type: 'turn/start' },
    { data: { id: 'b' } },
    { surfaceOp: { start: 1, end: 4 }, sourceEventSeqs: [1, 4] },
    { type: 'job/registered', ignorable: true },
    { type: 'future/message', ignorable: true },
  ]);
});

test.each([
  ['a seeded header with no marker', newer(2, wholeTurn(1), { isSeeded: true }), /nothing marks/],
  ['a marker under an unseeded header', newer(2, [event('session/end-seed', { inherited: true })]), /has none/],
  ['a name and a header that disagree', newer(2, [], { version: 3 }), /name says version 2/],
])('%s is damage', async (_, files, cause) => {
  expect((await importing(testCore(), files)).failed).toMatchObject([
    { code: 'log/corrupt', message: expect.stringMatching(cause) },
  ]);
});

test('a summary may span one that replaced only a developer message, and takes no other message with it', async () => {
  const summary = (id, ...seqs) =>
    event('user/message', userMessage(id), {
      surfaceOp: { op: 'replace', startSeq: seqs[0], endSeq: seqs.at(-1) },
      sourceEventSeqs: seqs,
    });
  const start = [appended('developer/message', {}), said('a'), said('b'), summary('of-developer', 0)];
  const lastOf = async (...drafts) => {
    const app = testCore();
    expect((await importing(app, newer(4, [...start, ...drafts]))).failed).toEqual([]);
    return app.core.logs.inspect('s1').events.at(-1);
  };
  expect((await lastOf(summary('all', 3, 1, 2))).surfaceOp).toMatchObject({ start: 1, end: 3 });
  expect((await lastOf(summary('part', 3, 1))).surfaceOp).toMatchObject({ start: 1, end: 1 });
  expect(await lastOf(summary('part', 3, 1), said('c'), summary('all', 4, 2, 5))).toMatchObject({
    surfaceOp: { start: 4, end: 5 },
    sourceEventSeqs: [4, 2, 5, 3],
  });
});

const states = async (app) =>
  (await app.reminders({ all: true })).map(({ title, status, nextAt }) => [title, status, nextAt]).sort();
const task = (id, more, outer) => ({ sessionId: 's', record: record(id, more), ...outer });

test('until it is reviewed, a reminder follows schedule.json, so arming wakes none that dsh has dropped', async () => {
  const app = testCore();
  const fresh = (id) => ({ target: { kind: 'new' }, record: record(id) });
  const first = ['deleted', 'ended', 'paused', 'moved', 'reviewed', 'edited'].map((id) => task(id));
  const home = folderWith({ ...log('s'), ...tasks(...first, fresh('fresh'), fresh('fresh, deleted')) });
  await app.call('import.run', { paths: [home] });
  const idOf = async (name) => (await app.reminders({ all: true })).find(({ title }) => title === name).id;
  await app.act('resume', { id: await idOf('reviewed') });
  await app.act('edit', { id: await idOf('edited'), revision: 0, title: 'edited here' });

  const later = tasks(
    task('ended', {}, { status: 'inactive' }),
    task('paused', {}, { status: 'paused' }),
    task('moved', { title: 'moved on', scheduledAt: '2027-04-01T08:00:00.000Z' }),
    task('edited'),
    fresh('fresh'),
  );
  writeFileSync(join(home, 'storages/schedule.json'), later['storages/schedule.json']);
  expect(await app.call('import.run', { paths: [home], arm: true })).toMatchObject({ reminders: 0, failed: [] });
  expect(await states(app)).toEqual([
    ['edited here', 'active', '2027-03-01T08:00:00.000Z'],
    ['ended', 'ended', null],
    ['fresh', 'active', '2027-03-01T08:00:00.000Z'],
    ['moved on', 'active', '2027-04-01T08:00:00.000Z'],
    ['paused', 'paused', null],
    ['reviewed', 'active', '2027-03-01T08:00:00.000Z'],
  ]);
});

test('only a schedule.json that can be read says that a reminder is gone, and a later one brings it back', async () => {
  const app = testCore();
  const whole = { ...log('s'), ...tasks(task('listed')) };
  await importing(app, whole);
  await importing(app, log('s'));
  await importing(app, { ...log('s'), 'storages/schedule.json': '{' });
  await importing(app, { ...log('other'), ...tasks() });
  expect(await states(app)).toEqual([['listed', 'paused', null]]);
  await importing(app, { ...log('s'), ...tasks() });
  expect(await states(app)).toEqual([]);
  expect((await importing(app, whole)).reminders).toBe(1);
});

test('a reminder that its log has since deleted or fired is not armed, even by an older copy of the log', async () => {
  const app = testCore();
  const created = ['deleted', 'fired', 'live'].map((id) => change({ operation: 'create', schedule: record(id) }));
  const over = [change({ operation: 'delete', id: 'deleted' }), change({ operation: 'dispatch', id: 'fired' })];
  await importing(app, log('s', created));
  await importing(app, { ...log('s', [...created, ...over]), ...tasks() });
  await importing(app, log('s', created), { arm: true });
  expect(await states(app)).toEqual([
    ['fired', 'ended', null],
    ['live', 'active', '2027-03-01T08:00:00.000Z'],
  ]);
});

test('a link to a SQLite file that dsh has open brings what is still in its journal', () => {
  const [path, link] = [join(tempDir(), 'sessions.db'), join(tempDir(), 'link.db')];
  const open = new Sqlite(path);
  onTestFinished(() => open.close());
  open.exec(`PRAGMA application_id = ${0x44534850}; PRAGMA user_version = 17; CREATE TABLE sessions (id TEXT);
    PRAGMA journal_mode = WAL; INSERT INTO sessions VALUES ('recent')`);
  symlinkSync(path, link);
  using store = new DshStore(link);
  expect(store.ids()).toEqual(['recent']);
});

test.each([
  [
    'DTSTART;TZID=Asia/Shanghai:20990101T090000\nRRULE:FREQ=WEEKLY;BYDAY=MO',
    'Asia/Shanghai',
    '2099-01-05T01:00:00.000Z',
  ],
  [
    'DTSTART;TZID=America/New_York:20260105T083000\nRRULE:FREQ=MONTHLY;BYDAY=-1FR',
    'America/New_York',
    '2027-02-26T13:30:00.000Z',
  ],
  ['DTSTART:20270201T063000Z\r\nRRULE:FREQ=HOURLY;INTERVAL=2;COUNT=5', 'UTC', '2027-02-01T08:30:00.000Z'],
])('dsh’s rrule %j keeps its zone and its times', async (rrule, zone, nextAt) => {
  const app = testCore();
  const report = await importing(app, { ...log('s'), ...tasks(task('r', { kind: 'rrule', rrule })) }, { arm: true });
  expect(report).toMatchObject({ reminders: 1, failed: [] });
  expect(await app.reminders()).toMatchObject([{ zone, nextAt, action: 'ask' }]);
});

test('an rrule that cannot be read is named, and costs no other reminder', async () => {
  const app = testCore();
  const report = await importing(app, {
    ...log('s'),
    ...tasks(task('bad', { kind: 'rrule', rrule: 'RRULE:FREQ=OFTEN' }), task('good')),
  });
  expect(report).toMatchObject({ reminders: 1, failed: [{ message: expect.stringMatching(/"bad".*FREQ=OFTEN/) }] });
});

test('a task that starts a new session each time does so here, and no run sees the one before', async () => {
  const { app, model } = await agentCore();
  model.otherwise = saying('All quiet on the front');
  const daily = record('Digest', { kind: 'daily', time: '09:00:00.000', timeZone: 'UTC' });
  await importing(app, { ...log('s'), ...tasks({ target: { kind: 'new' }, record: daily }) }, { arm: true });
  const [reminder] = await app.reminders();
  for (const day of ['01', '02']) {
    await app.runUntil(`2027-02-${day}T09:00:00Z`);
    await eventually(async () => expect((await app.history(reminder.id))[0].run.state).toBe('done'));
  }
  const places = (await app.history(reminder.id)).map(({ run }) => run.sessionId);
  expect(new Set([reminder.sessionId, ...places]).size).toBe(3);
  expect(JSON.stringify(model.requests[1].body)).not.toContain('All quiet');
  expect(await app.call('due.list')).toMatchObject([{ sessionId: places[0], text: 'All quiet on the front' }]);
});

test('where dsh has its newer store, the import, the log and the session say that the logs have stopped growing', async () => {
  const app = testCore();
  const home = folderWith({
    ...log('s'),
    ...storage('workspace', {}),
    'sessions/.segments/sessions.sqlite': 'SQLite format 3\0',
  });
  const stopped = expect.stringContaining('have stopped growing');
  expect(await app.call('import.run', { paths: [home] })).toMatchObject({
    imported: [{ id: 's' }],
    failed: [{ message: stopped }],
  });
  const one = await app.call('import.run', { paths: [join(home, 'sessions/_no-cwd/s/session.jsonl')] });
  expect(one.unchanged).toMatchObject([{ warnings: [stopped] }]);
  expect((await app.call('session.wayBack', { sessionId: 's' })).stale.key).toBe('sources.dshNewerStore');
});
