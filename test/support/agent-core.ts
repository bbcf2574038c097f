import { expect, onTestFinished, vi } from 'vitest';
import { startModelServer } from './model-server.ts';
import { testCore } from './test-core.ts';

export const eventually = (check, interval = 5) => vi.waitFor(check, { timeout: 10_000, interval });

/** The real core with a model server on loopback, and one session. */
export async function agentCore(start = undefined, zone = undefined, env = {}) {
  const model = await startModelServer();
  onTestFinished(model.stop);
  const app = testCore(start, zone, { ...model.env, ...env });
  const id = await app.session();
  Object.assign(app, {
    send: (text, more = {}) => app.call('session.send', { sessionId: id, text, ...more }),
    ask: async (text, sessionId = id) => (await app.send(text, { wait: true, sessionId })).result,
    show: (sessionId = id) => app.call('session.show', { sessionId }),
    endings: async (sessionId = id) => (await app.show(sessionId)).turns.map(({ reasonKind }) => reasonKind),
    events: (sessionId = id) => app.core.logs.inspect(sessionId).events,
    work: (sessionId = id) => app.core.agent.workIn(sessionId),
    idle: (sessionId = id) => app.core.agent.settled(sessionId),
    streamed: () =>
      eventually(async () => expect(await app.call('session.replySoFar', { sessionId: id })).not.toBeNull()),
    /** Waits until the attempt has failed, and lets the time pass until the next. */
    async passRetry(sessionId = id) {
      const { at } = await eventually(() => app.work(sessionId).retry ?? expect.fail('No retry is waiting'));
      await app.runUntil(at);
      await eventually(() => expect(app.work(sessionId).retry?.at).not.toBe(at));
      return at;
    },
  });
  return { app, model, id };
}

/** Checks what format 0 asks of a writer: turns and steps count up and nest, and results follow their calls. */
export function expectWellFormed(events) {
  let [turn, step, lastTurn, lastStep] = [null, null, undefined, 0];
  const calls = new Set();
  for (const { type, data, surfaceOp } of events) {
    if (type === 'turn/start') {
      expect([turn, data]).toEqual([null, { turn: lastTurn === undefined ? data.turn : lastTurn + 1 }]);
      [turn, lastTurn, lastStep] = [data.turn, data.turn, 0];
    } else if (type === 'step/start') {
      expect([step, data]).toEqual([null, { turn, step: ++lastStep }]);
      step = data.step;
    } else if (type === 'turn/end') {
      expect([step, data.turn]).toEqual([null, turn]);
      turn = null;
    } else if (/^(assistant|tool|step)\//.test(type)) {
      expect([data.turn, data.step]).toEqual([turn, step]);
      if (type === 'step/end') step = null;
    }
    if (type === 'assistant/message') for (const block of data.message.content) if (block.id) calls.add(block.id);
    if (type === 'tool/result') expect(calls.delete(data.message.source.callId)).toBe(true);
    if (type === 'step/end' || (type === 'user/message' && surfaceOp === 'append')) expect([...calls]).toEqual([]);
  }
  expect(turn).toBeNull();
}
