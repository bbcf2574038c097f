import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { createJimp } from '@jimp/core';
import png from '@jimp/js-png';
import { expect, test } from 'vitest';
import { LARGEST_SENT_IMAGE_BYTES } from '../../shared/limits.ts';
import { agentCore } from '../support/agent-core.ts';
import { reply, said, text } from '../support/logs.ts';
import { saying } from '../support/model-server.ts';
import { AGENT_CORPUS, hasCorpus } from '../support/paths.ts';
import { importing, logOf } from '../support/sources.ts';
import { testCore } from '../support/test-core.ts';

const MARKDOWN =
  'Give **notice by** `31 March`, see [the lease](https://example.com/notice). Un*believ*able: a\\*b &amp; c.';

async function withMarkdown() {
  const app = testCore();
  await importing(app, { 'a.jsonl': logOf([said('u', 'Typed **as is**'), reply('a', text(MARKDOWN))]) });
  return app;
}

test.each([
  ['give notice by 31 March, see the lease', [[1, 1]]],
  ['notice', [[1, 1]]],
  ['unbelievable: a*b & c', [[1, 1]]],
  ['example.com', []],
  ['**', [[0, 2]]],
  ['typed as', []],
])('Find looks in what is on screen, for %j', async (words, matches) => {
  expect(await (await withMarkdown()).call('session.find', { sessionId: 's1', words })).toEqual(matches);
});

test('a quote of a reply has its words and none of its marks, and one of a prompt is as it was typed', async () => {
  const app = await withMarkdown();
  const quoteOf = async (messageId) =>
    (await app.call('reminder.add', { sessionId: 's1', messageId, when: 'in 1 hour' })).quote.text;
  expect(await quoteOf('a')).toBe('Give notice by 31 March, see the lease. Unbelievable: a*b & c.');
  expect(await quoteOf('u')).toBe('Typed **as is**');
});

test.runIf(hasCorpus).each([
  ['claude-code/v2.1-denial-and-interrupt', 'denied'],
  ['codex/v0.172-resumed-over-acp', 'stopped'],
  ['gemini-cli/v0.72-resumed-over-acp', 'denied'],
  ['opencode/v1.19-resumed-over-acp', 'denied'],
])('the call that was refused in %s is marked, and those that ran are not', async (name, refusal) => {
  const app = testCore();
  const [{ id: sessionId }] = (await app.call('import.run', { paths: [join(AGENT_CORPUS, name, 'home')] })).imported;
  const results = (await app.call('session.transcriptFrom', { sessionId, from: 0 })).items.filter(
    ({ kind }) => kind === 'tool-result',
  );
  expect(results.map((result) => result.refusal)).toEqual(expect.arrayContaining([undefined, refusal]));
});

test('a large picture in a note reaches the model as a smaller copy, and one that cannot be made smaller is told of', async () => {
  const { app, model, id: sessionId } = await agentCore();
  model.otherwise = saying('Seen');
  const noise = { width: 1200, height: 1000, data: randomBytes(4 * 1200 * 1000) };
  const large = await createJimp({ formats: [png] })
    .fromBitmap(noise)
    .getBuffer('image/png');
  expect(large.length).toBeGreaterThan(LARGEST_SENT_IMAGE_BYTES);
  const attach = (name, bytes) =>
    app.call('session.addNote', { sessionId, text: '', attachments: [{ name, base64: bytes.toString('base64') }] });
  await attach('large.png', large);
  await app.ask('What is it?');
  expect([
    JSON.stringify(model.requests[0].body).includes('data:image/jpeg;base64,/9j/'),
    app.heard('problem'),
  ]).toEqual([true, []]);
  await attach('large.gif', Buffer.concat([Buffer.from('GIF89a'), large]));
  await app.ask('And this?');
  expect(app.heard('problem')).toMatchObject([{ failure: { message: expect.stringContaining('only its name') } }]);
});

test('a session’s snooze keeps its note when only its time is changed', async () => {
  const app = testCore();
  const sessionId = await app.session();
  await app.call('session.snooze', { sessionId, when: 'in 1 hour', note: 'Ask about the deposit' });
  expect((await app.call('session.snooze', { sessionId, when: 'in 2 hours' })).text).toBe('Ask about the deposit');
  expect((await app.call('session.snooze', { sessionId, when: 'in 3 hours', note: '' })).text).toBe('');
});
