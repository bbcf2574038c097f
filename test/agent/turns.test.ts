import { describe, expect, test } from 'vitest';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { calling, failing, saying } from '../support/model-server.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const NO_INBOX = { 'next-turn': [], 'next-step': [] };

describe('a turn', () => {
  test('writes the events of format 0 in order, and the prompt is stored before the request', async () => {
    const { app, model } = await agentCore();
    const asked = app.ask('Hello');
    const request = await model.request(1);
    expect(app.events().at(-1).type).toBe('request/header');
    expect(request.lastText).toMatch(/^Hello\n\n\[Sent .*08:00.*Europe\/Berlin/);
    request.think('Hm.').say('Hi ').say('there').end();

    expect(await asked).toEqual({
      turn: 1,
      reasonKind: 'completed',
      reply: 'Hi there',
      inputTokens: 100,
      outputTokens: 7,
    });
    const events = app.events();
    expect(events.map(({ type }) => type).filter((type) => type !== 'assistant/chunk')).toEqual([
      'session/title',
      'session/end-seed',
      'agent/inbox/spliced',
      'turn/start',
      'agent/inbox/spliced',
      'step/start',
      'user/message',
      'request/header',
      'assistant/message',
      'step/end',
      'turn/end',
    ]);
    const reply = events.find(({ type }) => type === 'assistant/message');
    expect(reply.data.message.content).toEqual([
      { type: 'reasoning', text: 'Hm.' },
      { type: 'text', text: 'Hi there' },
    ]);
    expect(reply.sourceEventSeqs).toEqual(
      events.filter(({ type }) => type === 'assistant/chunk').map(({ seq }) => seq),
    );
    expectWellFormed(events);
  });

  test('a thousand tokens take a handful of commits', async () => {
    const { app, model } = await agentCore();
    model.script.push((exchange) => {
      for (let word = 0; word < 1000; word++) exchange.say(`w${word} `);
      exchange.end();
    });
    await app.ask('Go');
    expect(app.events().filter(({ data }) => data.chunk?.type === 'text-delta')).toHaveLength(1000);
    expect(app.core.db.prepare('SELECT count(*) FROM log_blocks').pluck().get()).toBeLessThan(20);
  });

  test('the context comes from the log, notes included, also after a restart', async () => {
    const { app, model, id } = await agentCore();
    model.otherwise = saying('Noted');
    await app.ask('First');
    await app.call('session.addNote', { sessionId: id, text: 'Door code 4711' });
    await app.restart();
    await app.ask('Second');
    expect(model.requests[1].body.messages.slice(1).map(({ content }) => content)).toEqual([
      expect.stringContaining('First'),
      'Noted',
      expect.stringContaining('Door code 4711'),
      expect.stringContaining('Second'),
    ]);
    const headers = app.events().filter(({ type }) => type === 'request/header');
    expect(headers.map(({ data }) => data.reason)).toEqual(['initial', 'resume']);
  });

  test('with no model, sending stores a note', async () => {
    const app = testCore();
    const sessionId = await app.session();
    expect(await app.call('session.send', { sessionId, text: 'Milk', wait: true })).toMatchObject({ asked: false });
    expect(await app.texts(sessionId)).toEqual(['Milk']);
  });

  test('a new session is named after its first message, and a given title stays', async () => {
    const { app, model } = await agentCore();
    model.otherwise = saying('OK');
    const { id } = await app.call('session.create', {});
    await app.ask('Plan a trip to Ghent. It should be cheap.', id);
    await app.ask('Something else', id);
    await app.ask('Something else');
    expect([(await app.show(id)).title, (await app.show()).title]).toEqual(['Plan a trip to Ghent', 'Flat']);
  });

  test('a reply cut at the length limit ends the turn so, and its half-written call does not run', async () => {
    const { app, model } = await agentCore();
    const call = { index: 0, id: 'c', function: { name: 'schedule_list', arguments: '{' } };
    model.script.push((exchange) =>
      exchange
        .say('Let me')
        .raw(`data: ${JSON.stringify({ choices: [{ delta: { tool_calls: [call] } }] })}\n\n`)
        .end('length'),
    );
    expect(await app.ask('Go')).toMatchObject({ reasonKind: 'max-tokens', reply: 'Let me' });
    expect(app.events().map(({ type }) => type)).not.toContain('tool/call');
    expectWellFormed(app.events());
  });
});

describe('the inbox', () => {
  test('a prompt queues for the next turn, steering joins the next step, and either can be withdrawn', async () => {
    const { app, model, id } = await agentCore();
    await app.send('One');
    const first = await model.request(1);
    const dropped = await app.send('Dropped');
    await app.send('Two');
    await app.send('Shorter, please', { steer: true });
    expect(await app.call('session.withdraw', { sessionId: id, messageId: dropped.messageId })).toMatchObject({
      text: 'Dropped',
    });
    expect((await app.show()).inbox).toMatchObject({
      'next-turn': [{ text: 'Two' }],
      'next-step': [{ text: 'Shorter, please' }],
    });

    model.script.push(saying('Short'), saying('Deux'));
    first.say('Long').end();
    await app.idle();
    expect(await app.texts(id)).toEqual(['One', 'Long', 'Shorter, please', 'Short', 'Two', 'Deux']);
    expect(await app.show()).toMatchObject({ turns: [{ turn: 1 }, { turn: 2 }], inbox: NO_INBOX });
    expectWellFormed(app.events());
  });

  test('a queued prompt survives a restart, and then runs', async () => {
    const { app, model, id } = await agentCore();
    await app.send('One');
    (await model.request(1)).say('Half');
    await app.streamed();
    await app.send('Two');
    model.script.push(saying('Deux'));
    await app.restart();
    await app.idle();
    expect(await app.texts(id)).toEqual(['One', 'Half', 'Two', 'Deux']);
    expect(app.events().find(({ type }) => type === 'turn/end').data.reason).toEqual({
      kind: 'aborted',
      reason: { kind: 'disposed' },
    });
  });

  test('stop keeps the partial reply and a note written meanwhile, hangs up, and gives the queue back', async () => {
    const { app, model, id } = await agentCore();
    await app.send('One');
    const request = (await model.request(1)).say('Half');
    await app.streamed();
    await app.send('Two');
    await app.call('session.addNote', { sessionId: id, text: 'Milk' });
    expect(await app.call('session.stop', { sessionId: id })).toEqual({
      withdrawn: [{ text: 'Two', typed: 'Two', attachments: [] }],
    });
    await app.idle();
    await eventually(() => expect(request.closed).toBe(true));
    expect(await app.texts(id)).toEqual(['One', 'Half', 'Milk']);
    expect(app.events().find(({ type }) => type === 'assistant/message').data.interrupted).toBe(true);
    expect([model.requests.length, (await app.show()).inbox]).toEqual([1, NO_INBOX]);
    expectWellFormed(app.events());
  });

  test('a reminder due during a turn is shown on time, lands once after the result, and causes no request', async () => {
    const { app, model, id } = await agentCore();
    const other = await app.session('Other');
    await app.remind(id, 'Tea', 'in 10 seconds');
    await app.remind(id, 'Bins', 'in 20 seconds');
    await app.send('What is set?');
    const first = await model.request(1);
    await app.pass(10_000);
    expect(await app.call('due.list', { unannounced: true })).toMatchObject([{ title: 'Tea' }]);
    first.call('schedule_list', {});
    const second = await model.request(2);
    await app.pass(10_000);
    second.say('Bins').end();
    await app.idle();

    expect((await app.show()).messages.map(({ sourceKind }) => sourceKind)).toEqual([
      'user',
      'model',
      'tool',
      'plugin',
      'model',
      'plugin',
    ]);
    expect([model.requests.length, await app.texts(other)]).toEqual([2, []]);
    expectWellFormed(app.events());
  });
});

describe('failures', () => {
  test('401 fails at once, and the key that the server repeats reaches no log', async () => {
    const { app, model } = await agentCore(undefined, undefined, { DOGEAR_MODEL_KEY: 'sk-very-secret' });
    model.otherwise = failing(401, 'Incorrect API key provided: sk-very-secret');
    expect((await app.ask('Hi')).failure).toMatchObject({ code: 'AUTH', status: 401 });
    expect(model.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer sk-very-secret']);
    expect(JSON.stringify([app.events(), app.notices])).not.toContain('very-secret');
  });

  test('429 for an empty account is not tried again', async () => {
    const { app, model } = await agentCore();
    model.otherwise = failing(429, 'You exceeded your current quota', {}, { type: 'insufficient_quota' });
    expect([(await app.ask('Hi')).failure.code, model.requests.length]).toEqual(['QUOTA', 1]);
  });

  test.each([
    ['seconds', '30', 30_000],
    ['a date', 'Mon, 01 Feb 2027 07:00:45 GMT', 45_000],
  ])('Retry-After in %s is waited for', async (_, header, wait) => {
    const { app, model } = await agentCore();
    const start = app.clock.now();
    model.script.push(failing(429, 'Slow down', { 'retry-after': header }), saying('Now'));
    const asked = app.ask('Hi');
    expect(Date.parse(await app.passRetry()) - start).toBe(wait);
    expect(await asked).toMatchObject({ turn: 1, reply: 'Now' });
  });

  test.each([
    ['a dropped connection', (exchange) => exchange.say('Hal').response.socket.end()],
    ['a stream that just ends', (exchange) => exchange.say('Hal').response.end()],
    [
      'an error in the stream',
      (exchange) => exchange.say('Hal').response.end('data: {"error":{"message":"Overloaded"}}\n\n'),
    ],
    ['a line that is not JSON', (exchange) => exchange.say('Hal').response.end('data: {"choi\n\n')],
    ['a web page', ({ response }) => response.end('<html>Sign in to the Wi-Fi</html>')],
    ['an empty reply', (exchange) => exchange.end()],
  ])('%s is never taken for a reply', async (_, fault) => {
    const { app, model, id } = await agentCore();
    model.script.push(fault, saying('Whole'));
    const asked = app.ask('Hi');
    await app.passRetry();
    await asked;
    expect(await app.texts(id)).toEqual(['Hi', 'Whole']);
    expectWellFormed(app.events());
  });

  test('each request has its three attempts, and a fault that mentions the context shrinks nothing', async () => {
    const { app, model } = await agentCore();
    const fault = failing(500, 'Failed to allocate a cache for this context size');
    model.script.push(fault, calling('schedule_list', {}), fault, calling('schedule_list', {}), fault, saying('Done'));
    const asked = app.ask('Hi');
    for (let retries = 0; retries < 3; retries++) await app.passRetry();
    expect((await asked).reply).toBe('Done');
  });

  test('a prompt whose sender waits is withdrawn when Dogear closes, so that sending it again does not double it', async () => {
    const { app, model } = await agentCore();
    await app.send('One');
    await model.request(1);
    const asked = app.ask('Two');
    await eventually(() => expect(app.work().queued).toHaveLength(1));
    await app.restart();
    expect([await asked, app.work().queued]).toEqual([undefined, []]);
  });

  test('a stall is hung up on, and tried again', async () => {
    const { app, model } = await agentCore();
    const asked = app.ask('Hi');
    const stalled = (await model.request(1)).say('Hal');
    await app.streamed();
    model.script.push(saying('Whole'));
    await app.pass(120_000);
    await app.passRetry();
    expect((await asked).reply).toBe('Whole');
    expect(stalled.closed).toBe(true);
    expect(app.events().find(({ type }) => type === 'llm/retry').data.failure.code).toBe('TIMEOUT');
  });

  test.each([
    ['schedule_create', '{"when": "in 1 h', /not valid JSON/],
    ['schedule_create', '[1]', /one JSON object/],
    ['schedule_create', '{"when": 5}', /expected string/],
    ['bash', '{}', /no tool named "bash"/],
  ])('the call %s %s gets an error as its result, and the turn goes on', async (name, args, told) => {
    const { app, model } = await agentCore();
    model.script.push(calling(name, args), saying('Sorry'));
    expect((await app.ask('Hi')).reasonKind).toBe('completed');
    expect(model.requests[1].lastText).toMatch(told);
    expect(await app.reminders()).toEqual([]);
  });

  test('a store that cannot be read is reported once, and turns go on when it can', async () => {
    const { app, model } = await agentCore();
    app.core.db.exec('ALTER TABLE retries RENAME TO hidden');
    app.core.agent.wake();
    await app.pass(20_000);
    expect(app.heard('problem')).toHaveLength(1);
    app.core.db.exec('ALTER TABLE hidden RENAME TO retries');
    model.script.push(saying('Back'));
    expect((await app.ask('Hi')).reply).toBe('Back');
  });

  test('a turn that cannot be stored is reported, and the session works again afterwards', async () => {
    const { app, model } = await agentCore();
    const asked = failureOf(app.ask('One'));
    const request = await model.request(1);
    const mend = app.failWrites('INSERT ON log_blocks');
    request.say('Lost').end();
    expect((await asked).message).toMatch(/disk says no/);
    await app.idle();
    mend();
    model.script.push(saying('Deux'));
    await app.ask('Two');
    expect(await app.endings()).toEqual(['interrupted', 'completed']);
  });
});

describe('archiving', () => {
  test('names the reply and the queued prompt, keeps the partial reply, and no request follows', async () => {
    const { app, model, id } = await agentCore();
    await app.remind(id, 'Standup');
    await app.send('One');
    (await model.request(1)).say('Half');
    await app.streamed();
    await app.send('Two');

    const { activity } = (await failureOf(app.archive(id))).details.sessions[0];
    expect(activity).toMatchObject([
      { kind: 'schedule' },
      { kind: 'turn', items: [{ state: 'running' }, { state: 'queued', label: 'Two' }] },
    ]);
    await app.archive(
      id,
      activity.flatMap(({ items }) => items.map((item) => item.id)),
    );
    await app.idle();
    await app.restart();
    await app.restore(id);
    await app.pass(60_000);

    expect([await app.texts(id), model.requests.length]).toEqual([['One', 'Half'], 1]);
    expect(app.events().at(-1).data.reason).toEqual({ kind: 'aborted', reason: { kind: 'user' } });
    expect(app.events().findLast(({ type }) => type === 'agent/inbox/spliced').data.outcome).toBe('canceled');
  });

  test('an archive that does not commit leaves the turn running', async () => {
    const { app, model, id } = await agentCore();
    const asked = app.ask('One');
    const request = await model.request(1);
    const mend = app.failWrites('UPDATE ON sessions', 'TRUE', 'ROLLBACK');
    await failureOf(app.archive(id, true));
    mend();
    request.say('Whole').end();
    expect((await asked).reasonKind).toBe('completed');
  });

  test('the gate blocks the next step of a session that was archived behind the providers’ back', async () => {
    const { app, model, id } = await agentCore();
    const asked = app.ask('One');
    const request = await model.request(1);
    app.core.db.prepare('UPDATE sessions SET archived_at = 1 WHERE id = ?').run(id);
    request.call('schedule_list', {});
    expect([(await asked).reasonKind, model.requests.length]).toEqual(['blocked', 1]);
    expectWellFormed(app.events());
  });

  test('the gate blocks a delegated descendant before any request, and lets a fork be', async () => {
    const { app, model, id } = await agentCore();
    const [child, grandchild, fork] = [await app.session(), await app.session(), await app.session()];
    const link = app.core.db.prepare('UPDATE sessions SET parent_id = ?, delegated = ? WHERE id = ?');
    await app.archive(id);
    link.run(id, 1, child);
    link.run(child, 1, grandchild);
    link.run(id, 0, fork);
    model.otherwise = saying('Hi');
    expect([(await app.ask('Go', grandchild)).reasonKind, model.requests.length]).toEqual(['blocked', 0]);
    expect((await app.ask('Go', fork)).reasonKind).toBe('completed');
    expect((await failureOf(app.send('Go'))).code).toBe('workspace/session-archived');
  });
});

describe('a long session', () => {
  const long = (word) => `${word} ${'filler '.repeat(300)}`;
  const isSummary = ({ body }) => !body.tools;

  test('has its older turns summarised for the model, and stays whole for people', async () => {
    const { app, model, id } = await agentCore(undefined, undefined, { DOGEAR_MODEL_CONTEXT: '6000' });
    model.otherwise = (exchange) => exchange.say(isSummary(exchange) ? 'THE GIST' : 'OK').end();
    for (let turn = 1; turn <= 20; turn++) await app.ask(long(`Q${turn}.`));

    const last = JSON.stringify(model.requests.at(-1).body.messages);
    expect([last.includes('THE GIST'), last.includes('Q1.'), last.includes('Q20.')]).toEqual([true, false, true]);
    expect(Math.max(...model.requests.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(6000 * 3);
    expect(model.requests.filter(isSummary)[1].lastText).toContain('THE GIST');
    expect(await app.texts(id)).toHaveLength(40);
    const start = app.events().findIndex(({ type }) => type === 'compaction/start');
    expect(app.events().slice(start + 1, start + 4)).toMatchObject([
      { type: 'compaction/summary' },
      { type: 'user/message', surfaceOp: { op: 'replace' }, data: { source: { plugin: 'compact' } } },
      { type: 'compaction/end' },
    ]);
  });

  test('learns a smaller context from the server’s refusal, and gets over one message that can never fit', async () => {
    const { app, model } = await agentCore();
    model.otherwise = (exchange) =>
      JSON.stringify(exchange.body).length > 15_000
        ? exchange.fail(400, "This model's maximum context length is 4096 tokens")
        : exchange.say('OK').end();
    for (let turn = 1; turn <= 12; turn++) expect((await app.ask(long(`Q${turn}.`))).reasonKind).toBe('completed');
    expect((await app.ask('x '.repeat(20_000))).failure.code).toBe('CONTEXT_WINDOW_EXCEEDED');
    expect((await app.ask('Never mind')).reasonKind).toBe('completed');
  });
});
