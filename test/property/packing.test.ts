import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBlock, encodeBlocks } from '../../electron/core/persistence/backends/sqlite/blocks.ts';

const fragment = fc.string({ unit: 'binary', maxLength: 8 });
const index = fc.constantFrom(0, 0, 0, 1);
const chunk = fc.oneof(
  { weight: 6, arbitrary: fc.record({ type: fc.constant('text-delta'), index, text: fragment }) },
  fc.record({ type: fc.constant('reasoning-delta'), index, text: fragment }),
  {
    weight: 6,
    arbitrary: fc.record(
      {
        type: fc.constant('tool-call-delta'),
        index,
        id: fc.constant('c'),
        name: fc.constant('n'),
        argumentsDelta: fragment,
      },
      { requiredKeys: ['type', 'index', 'id', 'argumentsDelta'] },
    ),
  },
  fc.record({ type: fc.constant('text-delta'), index, text: fragment, extra: fc.boolean() }),
  fc.record({ type: fc.constant('text-delta'), index, text: fc.constantFrom(null, 'x'.repeat(70_000)) }),
);
const runs = fc.array(fc.tuple(chunk, fc.array(fc.oneof(fc.nat(50), fc.maxSafeInteger()), { maxLength: 60 })));

test('any stream comes back from its blocks exactly as it went in', async () => {
  await fc.assert(
    fc.property(runs, (drawn) => {
      const events = drawn
        .flatMap(([sample, times]) => times.map((time) => ({ time, data: { turn: 1, step: 1, chunk: sample } })))
        .map((event, seq) => ({ type: 'assistant/chunk', seq: seq + 7, ...event }));
      const blocks = [...encodeBlocks('s', events)];
      expect(blocks.flatMap((block) => decodeBlock('s', block))).toEqual(events);
      expect(blocks.reduce((total, { count }) => total + count, 0)).toBe(events.length);
    }),
    { seed: 1, numRuns: 150 },
  );
});
