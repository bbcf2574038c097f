import { copyFileSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { AgentEvents } from '../../electron/core/agent/agent-events.ts';
import { Inboxes } from '../../electron/core/agent/inboxes.ts';
import { AgentLoop } from '../../electron/core/agent/runners/model/loop.ts';
import { ResumedSessions } from '../../electron/core/agent/runners/model/resume.ts';
import { JsonlBackend } from '../../electron/core/persistence/backends/jsonl/jsonl-backend.ts';
import { singleFile } from '../../electron/core/persistence/backends/jsonl/sessions-folder.ts';
import { PersistenceCoordinator } from '../../electron/core/persistence/coordinator.ts';
import { openJournal } from '../../electron/core/persistence/journal.ts';
import { typedMessage } from '../../electron/core/workspace/conversations.ts';
import { textOf } from '../../shared/session/content.ts';
import { foldInbox } from '../../shared/session/inbox.ts';
import { foldTranscript } from '../../shared/session/transcript.ts';
import { agentCore, expectWellFormed } from '../support/agent-core.ts';
import {
  appended,
  crashedTurn,
  event,
  header,
  jsonl,
  numbered,
  reply,
  resultMessage,
  said,
  userMessage,
} from '../support/logs.ts';
import { saying } from '../support/model-server.ts';
import { CORPUS, EXAMPLE_LOG, hasCorpus } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf } from '../support/test-core.ts';

const OLD_LOGS = [
  EXAMPLE_LOG,
  ...(hasCorpus ? [join(CORPUS, 'constructed/recorded-pre-react-loop-steering.jsonl')] : []),
];

/** What every server insists on: each call is answered at once, under an id that is used once. */
function expectPaired(messages) {
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  expect(new Set(ids).size).toBe(ids.length);
  let owed = [];
  for (const { role, tool_calls = [], tool_call_id } of messages) {
    expect(role === 'tool' ? tool_call_id : undefined).toBe(owed.shift());
    if (role !== 'tool') owed = tool_calls.map(({ id }) => id);
  }
}

test.each(OLD_LOGS)('the real loop resumes %s in place, on the JSONL backend', async (source) => {
  const { app, model } = await agentCore();
  const [{ db, queue, notices }, { clock }] = [app.core, app];
  const path = join(tempDir(), 'session.jsonl');
  copyFileSync(source, path);
  const oldBytes = readFileSync(path);
  const { id } = JSON.parse(String(oldBytes).split('\n')[0]);
  const logs = new PersistenceCoordinator(new JsonlBackend(singleFile(path)));
  const journal = openJournal(logs, notices, clock);
  const inboxes = new Inboxes(db, journal);
  const dependencies = { clock, queue, logs, journal, inboxes, events: new AgentEvents(), zone: clock.zone };
  const before = logs.inspect(id).events;
  const state = await new ResumedSessions(dependencies).get(id);
  const turn = (promptId) => {
    const route = () => app.core.model.connections.routeFor(id);
    const plan = {
      promptId,
      route,
      tools: async () => [],
      instructions: '',
      maxSteps: 5,
      signal: new AbortController().signal,
    };
    return new AgentLoop(dependencies, state, plan).run();
  };

  const stored = String(oldBytes)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const steering = stored.find(({ type }) => type === 'steering/message');
  const steeringText = textOf((steering.data.message ?? steering.data).content);
  expect(foldTranscript(logs.inspect(id).events).find(({ seq }) => seq === steering.seq)).toMatchObject({
    kind: 'person',
    parts: [{ text: steeringText }],
  });
  expect([inboxes.of(id), foldInbox(logs.inspect(id))]).toEqual([[], { 'next-turn': [], 'next-step': [] }]);
  expect([await turn(undefined), model.requests]).toEqual([undefined, []]);

  const prompt = typedMessage('And now?', false);
  await queue.change((transaction) => inboxes.add(transaction, id, 'next-turn', prompt));
  model.otherwise = saying('Now this.');
  const lastTurn = before.findLast(({ type }) => type === 'turn/start').data.turn;
  expect(await turn(prompt.id)).toMatchObject({ turn: lastTurn + 1, reasonKind: 'completed' });
  expect(model.requests).toHaveLength(1);
  expect(JSON.stringify(model.requests[0].body.messages)).toContain(steeringText);

  const bytes = readFileSync(path);
  expect(bytes.subarray(0, oldBytes.length).equals(oldBytes)).toBe(true);
  const added = logs.inspect(id).events.slice(before.length);
  const asStored = new JsonlBackend(singleFile(path)).read(id).events.slice(before.length);
  expect(asStored).toEqual(added);
  expect(added[0].type).toBe('session/end-seed');
  expectWellFormed(added);
});

describe('an imported session', () => {
  async function imported(drafts) {
    const rig = await agentCore();
    const path = join(tempDir(), 'log.jsonl');
    writeFileSync(path, jsonl(header('old'), numbered(drafts)));
    expect((await rig.app.call('import.run', { paths: [path] })).failed).toEqual([]);
    rig.model.otherwise = saying('Here');
    return rig;
  }
  const pending = (start, ...inserted) => event('agent/inbox/spliced', { target: 'next-turn', start, inserted });

  test('that crashed mid-call goes on, and the call is not run again', async () => {
    const { app, model } = await imported([said('u1'), ...crashedTurn()]);
    expect(await app.ask('Go on', 'old')).toMatchObject({ turn: 2, reasonKind: 'completed' });
    const results = model.requests[0].body.messages.filter(({ role }) => role === 'tool');
    expect(results.map(({ content }) => content)).toEqual([
      expect.stringContaining('may or may not'),
      expect.stringContaining('never ran'),
    ]);
    expect(app.events('old').filter(({ type }) => type === 'tool/call')).toHaveLength(1);
  });

  test('with a repeated call id, a missing result and a message before a result makes a request that servers accept', async () => {
    const call = (id) => ({ type: 'tool-call', id, name: 'fs.read', arguments: 'not json' });
    const result = (id, words) =>
      appended('tool/result', { turn: 1, step: 1, message: resultMessage(id, words, 'c:1') });
    const { app, model } = await imported([
      reply('a1', [call('c:1')]),
      said('u1'),
      result('r1', 'first'),
      reply('a2', [call('c:1'), call('c2')]),
      result('r2', 'second'),
    ]);
    await app.ask('Go on', 'old');
    const { messages } = model.requests[0].body;
    expectPaired(messages);
    expect(messages.filter(({ role }) => role === 'tool').map(({ content }) => content)).toEqual([
      'first',
      'second',
      'No result was recorded.',
    ]);
  });

  test('shows the prompts that were pending, and runs one only when told to', async () => {
    const { app, model } = await imported([pending(0, userMessage('p1', 'Delete everything'))]);
    await app.restart();
    await app.ask('Hello', 'old');
    await app.idle('old');
    expect(app.work('old').queued).toMatchObject([{ text: 'Delete everything', held: true }]);
    expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain('Delete everything');
    await app.call('session.release', { sessionId: 'old', messageId: 'p1' });
    await app.idle('old');
    expect(await app.texts('old')).toEqual(['Hello', 'Here', 'Delete everything', 'Here']);
  });

  test('whose pending prompts do not add up refuses a prompt, and a run in it fails where the user sees it', async () => {
    const { app, model } = await imported([pending(3, userMessage('p1'))]);
    expect((await failureOf(app.ask('Hello', 'old'))).code).toBe('session/not-resumable');
    await app.remind('old', 'Check', 'in 1 minute', { ask: true });
    await app.pass(60_000);
    await app.idle('old');
    expect(await app.call('due.list')).toMatchObject([{ problem: expect.stringContaining('cannot go on') }]);
    expect(model.requests).toEqual([]);
  });
});

test.runIf(hasCorpus)('every real log that imports can be resumed', { timeout: 120_000 }, async () => {
  const { app, model } = await agentCore();
  model.otherwise = saying('Here');
  const { imported } = await app.call('import.run', { paths: globSync(join(CORPUS, '*/*.jsonl')) });
  expect(imported.length).toBeGreaterThan(20);
  for (const { id } of imported) {
    if ((await app.show(id)).inboxProblem) continue;
    expect([id, (await app.ask('Go on', id)).reasonKind]).toEqual([id, 'completed']);
    expectPaired(model.requests.at(-1).body.messages);
  }
});
