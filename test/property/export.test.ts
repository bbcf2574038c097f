import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  crashedTurn,
  delta,
  event,
  header,
  jsonl,
  numbered,
  reply,
  said,
  text,
  turnEnd,
  turnStart,
} from '../support/logs.ts';
import { SEEDED } from '../support/seeded.ts';
import { folderWith } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const words = fc.string({ unit: 'binary', maxLength: 30 });
const source = { kind: 'user' };
const piece = fc.oneof(
  words.map((value) => (turn) => [said(`u${turn}`, value)]),
  words.map((value) => () => [event('user/message', { content: text(value), source }, { surfaceOp: 'append' })]),
  words.map((value) => (turn) => [
    event('steering/message', { turn, content: text(value), source }, { surfaceOp: 'append' }),
  ]),
  fc
    .array(words)
    .map((deltas) => (turn) => [
      turnStart(turn),
      ...deltas.map((value) => delta(value, turn)),
      reply(`a${turn}`, text(deltas.join('')), turn),
      turnEnd(turn, { kind: 'disposed' }),
    ]),
  fc.jsonValue().map((data) => () => [event('x/own', data, { ignorable: true })]),
  fc.constant(() => [event('compact/start', {})]),
);

test('export then import gives the same view, in either encoding', async () => {
  const [from, to, folder] = [testCore(), testCore(), tempDir()];
  let runs = 0;
  const property = fc.asyncProperty(
    fc.array(piece),
    fc.boolean(),
    fc.constantFrom('', '.zstd'),
    async (pieces, crashed, ending) => {
      const id = `s/${++runs}`;
      const drafts = [...pieces.flatMap((make, index) => make(index + 1)), ...(crashed ? crashedTurn() : [])];
      await from.call('import.run', {
        paths: [folderWith({ 'a.jsonl': jsonl(header(id, { cwd: 'C:\\笔记' }), numbered(drafts)) })],
      });
      const path = join(folder, `${runs}.jsonl${ending}`);
      await from.call('session.export', { sessionId: id, path });
      await to.call('import.run', { paths: [path] });
      expect(to.core.logs.inspect(id)).toEqual(from.core.logs.inspect(id));
      expect((await from.call('import.run', { paths: [path] })).unchanged).toMatchObject([{ id }]);
    },
  );
  await fc.assert(property, SEEDED(20));
}, 120_000);
