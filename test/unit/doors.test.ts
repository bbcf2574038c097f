import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { takes } from '../../shared/api/call.ts';
import { requireOpenToPages } from '../../shared/api/calls.ts';
import { coreCalls } from '../../shared/api/core-calls.ts';
import { wholeTurn } from '../support/logs.ts';
import { ROOT } from '../support/paths.ts';
import { importing, logOf } from '../support/sources.ts';
import { testCore } from '../support/test-core.ts';

test('only the schedule, and the store that defines them, name the schedule’s tables', () => {
  const sql = /\b(FROM|INTO|UPDATE|JOIN) (\w*reminders|occurrences|rings|runs)\b/;
  const folders = globSync('electron/**/*.ts', { cwd: ROOT })
    .filter((path) => sql.test(readFileSync(join(ROOT, path), 'utf8')))
    .map((path) => path.split(/[/\\]/)[2]);
  expect(new Set(folders)).toEqual(new Set(['schedule', 'store']));
});

test('a call is closed to pages unless it says otherwise, and none that would open a path of the page’s choosing says so', () => {
  const calls = { plain: takes({}).gives(), open: takes({}, { page: true }).gives() };
  expect(() => requireOpenToPages(calls, 'plain')).toThrow('may not');
  expect(() => requireOpenToPages(calls, 'open')).not.toThrow();
  const namesFiles = Object.entries(coreCalls).filter(([, { args }]) =>
    ['path', 'paths', 'target'].some((key) => key in args.shape),
  );
  expect(namesFiles.length).toBeGreaterThan(6);
  // These two only choose among the folders that the core has listed.
  expect(namesFiles.flatMap(([name, { page }]) => (page ? name : []))).toEqual([
    'source.followListed',
    'source.unfollow',
  ]);
});

test('a long session is shown from another thread', async () => {
  const app = testCore();
  await importing(app, {
    'a.jsonl': logOf(Array.from({ length: 30 }, (_, index) => wholeTurn(index + 1, 100)).flat()),
  });
  const read = vi.spyOn(SqliteBackend.prototype, 'readRange');
  expect(await app.texts('s1')).toHaveLength(60);
  expect(read).not.toHaveBeenCalled();
});

test('two callers that want the Inbox get the same one, and never an archived one', async () => {
  const app = testCore();
  const find = async () => (await app.call('session.inbox')).id;
  const [first, second] = await Promise.all([find(), find()]);
  expect(second).toBe(first);
  await app.archive(first);
  expect(await find()).not.toBe(first);
});
