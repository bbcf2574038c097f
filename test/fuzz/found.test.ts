// What longer runs have found, kept here since the usual run is too short to meet all of it again.
import { expect, test } from 'vitest';
import { appended, event, header, jsonl, numbered, said, turnStart } from '../support/logs.ts';
import { importing, logOf } from '../support/sources.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const newer = (drafts) => jsonl(header('s1', { version: 4, isSeeded: false }), numbered(drafts));

test.for([
  ['a time that is an object', logOf([{ ...turnStart(1), time: { toString: 1, valueOf: 1 } }]), 'log/corrupt'],
  ['a turn number that is an object', logOf([turnStart({ toString: 1, valueOf: 1 })]), 'log/corrupt'],
  ['millions of blank lines', logOf([said('u')]) + '\n'.repeat(2_000_000), 'log/corrupt'],
  ['a newer message with no type', newer([appended(null, {})]), 'log/corrupt'],
  ['a number that would be stored as null', logOf([event('step/start', 'N')]).replace('"N"', '1e999'), 'log/too-large'],
  ['an id too long for any call to name', logOf([said('u')], 'x'.repeat(5000)), 'log/too-large'],
])('a log with %s is refused by name, and not imported', async ([, log, code]) => {
  const app = testCore();
  expect((await importing(app, { 'a.jsonl': log })).failed).toMatchObject([{ code }]);
  expect(await app.call('session.list')).toEqual([]);
});

test('a log that queues more prompts at once than a call can take as arguments opens', async () => {
  const app = testCore();
  const inserted = Array(200_000).fill({ id: 'same' });
  await importing(app, {
    'a.jsonl': logOf([said('u'), event('agent/inbox/spliced', { target: 'next-turn', start: 0, inserted })]),
  });
  expect((await app.call('session.show', { sessionId: 's1' })).inboxProblem).toContain('impossible change');
});

test('a Chinese length said over and over is refused, and does not hang', async () => {
  const refusal = await failureOf(testCore().call('reminder.preview', { when: `每${'半年'.repeat(60)}年` }));
  expect(refusal.code).toBe('schedule/invalid-rule');
});

test('an RRULE whose search runs off the calendar never fires', async () => {
  const when = 'DTSTART:20270328T150100 RRULE:FREQ=MINUTELY;INTERVAL=9999990;BYMINUTE=0,30';
  expect((await failureOf(testCore().call('reminder.preview', { when }))).message).toContain('never fires');
});
