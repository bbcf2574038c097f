import { expect, test, vi } from 'vitest';
import * as blocks from '../../electron/core/persistence/backends/sqlite/blocks.ts';
import { PersistenceCoordinator } from '../../electron/core/persistence/coordinator.ts';
import { appended, header, numbered, refusalOf, replacing, said, text, USER, wholeTurn } from '../support/logs.ts';
import { sqlite } from './backends.ts';
import { oldResult } from './old-shapes.ts';

vi.mock('../../electron/core/persistence/backends/sqlite/blocks.ts', { spy: true });

function oneEventPerBlock(drafts) {
  const { db, open } = sqlite();
  const backend = open();
  backend.create(header(), []);
  for (const event of numbered(drafts)) backend.append('s1', [event]);
  const logs = new PersistenceCoordinator(backend);
  const blocksRead = (from) => {
    blocks.decodeBlock.mockClear();
    logs.readFrom('s1', from);
    return [...new Set(blocks.decodeBlock.mock.calls.map(([, block]) => block.firstSeq))].sort();
  };
  return { db, logs, blocksRead };
}

test('readFrom reads only the suffix, old shapes included', () => {
  const steering = appended('steering/message', { turn: 1, content: text('hi'), source: USER });
  const { blocksRead } = oneEventPerBlock([said('a'), said('b'), steering, oldResult('out')]);
  expect(blocksRead(2)).toEqual([2, 3]);
  expect(blocksRead(4)).toEqual([]);
});

test('readFrom reads the whole prefix only when a replacement needs an id from it', () => {
  const { blocksRead } = oneEventPerBlock([said('a'), oldResult('long'), oldResult('short', replacing(1)), said('b')]);
  expect(blocksRead(1)).toEqual([1, 2, 3]);
  expect(blocksRead(2)).toEqual([0, 1, 2, 3]);
  expect(blocksRead(3)).toEqual([3]);
});

test('stream chunks are stored packed', () => {
  const { db, open } = sqlite();
  new PersistenceCoordinator(open()).create(header(), numbered(wholeTurn(1, 20)));
  const [body] = db.prepare('SELECT body FROM log_blocks').pluck().all();
  expect(JSON.parse(body).map(({ type }) => type)).toContain('text-chunks');
  expect(body.toString()).not.toContain('assistant/chunk');
});

test.each([
  [
    'a changed letter',
    `UPDATE log_blocks SET body = CAST(replace(CAST(body AS TEXT), 'bbb', 'bcb') AS BLOB)`,
    'checksum',
  ],
  ['a lost block', 'DELETE FROM log_blocks WHERE first_seq = 1', 'event 1 is missing'],
  ['a lost last block', 'DELETE FROM log_blocks WHERE first_seq = 2', 'event 2 is missing'],
  ['a changed header', `UPDATE logs SET header = replace(header, '1000', '1001')`, 'header fails its checksum'],
])('%s is found and named', (_damage, sql, cause) => {
  const { db, logs } = oneEventPerBlock([said('aaa'), said('bbb'), said('ccc')]);
  db.exec(sql);
  expect(refusalOf(() => logs.inspect('s1'))).toMatchObject({
    code: 'log/corrupt',
    message: expect.stringMatching(new RegExp(`s1.*${cause}`)),
  });
});

test('an append that is rolled back leaves no trace in the coordinator', () => {
  const { db, logs } = oneEventPerBlock([said('a')]);
  const abandoned = db.transaction(() => {
    logs.appendNext('s1', [said('lost')], 1);
    throw new Error('rolled back');
  });
  expect(abandoned).toThrow('rolled back');
  logs.appendNext('s1', [said('b')], 2);
  expect(logs.inspect('s1').events.map(({ data }) => data.id)).toEqual(['a', 'b']);
});
