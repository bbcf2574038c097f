import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/instants.ts';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { answerAsClaude } from '../support/claude-server.ts';
import { saying } from '../support/model-server.ts';
import { MCP_COMMAND } from '../support/paths.ts';

describe('Claude’s thinking, which is bound to all that came before it', () => {
  async function withClaude(contextWindow = null) {
    const { app, model, id } = await agentCore();
    const claude = answerAsClaude(model);
    await app.call('models.save', {
      preset: 'anthropic',
      url: model.url,
      model: 'claude-opus-5-5',
      key: 'k',
      contextWindow,
    });
    const ask = async (text = 'More') => expect(await app.ask(text)).toMatchObject({ reasonKind: 'completed' });
    const thinkingSent = () =>
      model.requests.at(-1).body.messages.flatMap(({ content }) => content.filter(({ type }) => type === 'thinking'))
        .length;
    return { app, id, claude, ask, thinkingSent };
  }

  test('is all still sent after a nudge to go on, a change of zone and a restart', async () => {
    const { app, id, claude, ask, thinkingSent } = await withClaude();
    claude.nextReplies.push({ stop: 'max_tokens' });
    await app.ask('Begin');
    await app.call('session.retry', { sessionId: id, wait: true });
    app.clock.deviceZone = 'Asia/Tokyo';
    await ask();
    await app.restart('2027-03-01T00:00Z');
    await ask();
    expect([claude.refusals, thinkingSent()]).toEqual([0, 3]);
  });

  test('is left out from before a change of tools, and sent again from there on', async () => {
    const { app, claude, ask, thinkingSent } = await withClaude();
    await ask();
    const { id } = await app.call('tools.add', { name: 'Weather', target: MCP_COMMAND });
    await ask();
    await ask();
    expect(thinkingSent()).toBe(1);
    await app.call('tools.remove', { id });
    await ask();
    await ask();
    expect(claude.refusals).toBe(0);
  });

  test('is left out of the tail that a summary keeps', async () => {
    const { app, claude, ask, thinkingSent } = await withClaude(8000);
    while (!app.events().some(({ type }) => type === 'compaction/end')) await ask('Words '.repeat(200));
    await ask();
    expect([claude.refusals, thinkingSent()]).toEqual([0, 1]);
  });

  test('costs one more request when the server refuses it all the same, and none after that', async () => {
    const { app, claude, ask, thinkingSent } = await withClaude();
    await ask();
    claude.salt = 'changed';
    await ask();
    await app.restart();
    await ask();
    expect([claude.refusals, thinkingSent()]).toEqual([1, 1]);
    expectWellFormed(app.events());
  });
});

describe('a server that sends only keep-alive comments', () => {
  async function pingFor(minutes) {
    const { app, model } = await agentCore();
    let received = 0;
    app.core.host.fetch = async (...request) => {
      const response = await fetch(...request);
      const counting = new TransformStream({ transform: (bytes, onward) => onward.enqueue(bytes) ?? received++ });
      return new Response(response.body.pipeThrough(counting), response);
    };
    await app.send('Think hard');
    const exchange = await model.request(1);
    for (let minute = 0; minute < minutes; minute++) {
      exchange.raw(': keep-alive\n\n');
      await eventually(() => expect(received).toBeGreaterThan(minute));
      await app.pass(MINUTE);
    }
    return { app, model, exchange };
  }

  test('is waited for', async () => {
    const { app, model, exchange } = await pingFor(10);
    exchange.say('42').end();
    await app.idle();
    expect([await app.endings(), model.requests.length]).toEqual([['completed'], 1]);
  });

  test('is given up on after half an hour', async () => {
    const { app } = await pingFor(30);
    await eventually(() => expect(app.work().retry.reason).toMatch(/no reply for 30 minutes/));
  });
});

describe('a check every 15 minutes, with a server that reports no usage', () => {
  async function checking(reply, runs) {
    const { app, model, id } = await agentCore();
    model.otherwise = saying('Noted');
    await app.ask('The build is called Heron');
    let count = 0;
    model.otherwise = (exchange) => exchange.say(reply(++count)).end('stop', null);
    await app.remind(id, 'Check the build', 'every 15 minutes', { ask: true });
    for (let run = 1; run <= runs; run++) {
      app.clock.jumpTo(new Date(app.clock.now() + 15 * MINUTE).toISOString());
      await app.pass(30_000);
      await app.idle();
      if (run === 100) await app.restart();
    }
    return { app, requests: model.requests.map(({ body }) => body) };
  }

  test('leaves out old quiet runs, rarely, and keeps all that was said', async () => {
    const runs = (2 * DAY) / (15 * MINUTE);
    const { app, requests } = await checking((count) => (count === 5 ? 'It went red' : 'NOTHING_TO_REPORT'), runs);
    const texts = requests.map(({ messages }) => JSON.stringify(messages).slice(0, -1));
    expect(Math.max(...texts.map(({ length }) => length))).toBeLessThan(20_000);
    expect(texts.filter((text, index) => index > 0 && !text.startsWith(texts[index - 1]))).toHaveLength(4);
    expect(texts.at(-1)).toMatch(/Heron.*Noted.*It went red/);
    expect((await app.show()).messages).toHaveLength(2 + 2 * (requests.length - 1));
  });

  test('counts all that is sent, so that no request passes the context', async () => {
    const { app, model, id } = await agentCore(undefined, undefined, { DOGEAR_MODEL_CONTEXT: '8000' });
    model.otherwise = (exchange) => exchange.say('Red').end('stop', null);
    const reminder = await app.remind(id, 'CI', 'every 15 minutes', { ask: true });
    for (let run = 0; run < 130; run++) {
      await app.act('runNow', { id: reminder.id });
      await app.idle();
    }
    expect(app.events().some(({ type }) => type === 'compaction/end')).toBe(true);
    expect(Math.max(...model.requests.map(({ body }) => JSON.stringify(body).length))).toBeLessThan(8000 * 3 * 0.8);
  });
});
