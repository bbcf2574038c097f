import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { ChangeQueue } from '../../../electron/core/base/queue.ts';
import { STAND_IN } from '../../support/ntfy-stand-in.ts';
import { SEEDED } from '../../support/seeded.ts';
import { tempDir } from '../../support/temp.ts';
import { failureOf } from '../../support/test-core.ts';
import { apply, deliver, emptyModel, observe } from './model.ts';
import { expectPhoneToFollow } from './phone.ts';
import { stepsWithJumps } from './steps.ts';
import { idsIn, minuteOf, SESSIONS, systemsIn } from './system.ts';

const forwards = stepsWithJumps(fc.integer({ min: 1, max: 15 }));
const timeout = 60_000 + SEEDED(0).numRuns * 500;

/** The model after the calls, in the order of their issue, with a delivery before the call at `wakesAt`. */
function replay(before, calls, answers, { wakesAt, spared }) {
  const model = structuredClone(before);
  const refusals = [...calls, { kind: 'deliver' }].map((call, index) => {
    if (wakesAt.includes(index)) deliver(model, index === spared.at ? spared.chooses : undefined);
    const { result, error } = answers[index] ?? {};
    if (call.kind === 'deliver') return undefined;
    if (error?.code === 'store/unwritable') return error.code;
    const undeletable = error?.code === 'workspace/stop-failed' ? idsIn(error.details.sessions) : undefined;
    return apply(model, call, { newId: result?.id, undeletable });
  });
  return { model, refusals: refusals.slice(0, -1) };
}

/** The timer takes its place in the queue when it gets there, and a failed write may put off one delivery or all. */
function* waysToDeliver(model, calls, faultUnexplained) {
  const wakes = calls.flatMap(({ kind }, index) => (kind === 'deliver' ? index : []));
  if (wakes.length === 0) return yield { wakesAt: [], spared: {} };
  const choices = [undefined];
  if (faultUnexplained)
    choices.push(
      () => true,
      ...model.reminders.map(
        ({ id }) =>
          (reminder) =>
            reminder.id === id,
      ),
    );
  for (let at = wakes[0]; at <= calls.length; at++) {
    for (const chooses of choices) {
      yield { wakesAt: [at], spared: { at, chooses } };
      if (wakes.length === 1) continue;
      for (let again = Math.max(at + 1, wakes[1]); again <= calls.length; again++)
        yield { wakesAt: [at, again], spared: { at, chooses } };
    }
  }
}

async function afterCalls(system, model, { together, fault }) {
  const calls = together.flatMap((command) => system.resolve(command) ?? []);
  const { answers, faulted } = await system.together(calls, fault);
  const actual = {
    refusals: answers.map(({ error }) => error && (error.code ?? error)),
    state: await system.observe(),
  };
  const failures = actual.refusals.filter((code) => code === 'store/unwritable' || code === 'workspace/stop-failed');
  assert.ok(failures.length <= Number(faulted), 'A call failed although none of its writes did');
  let expected = null;
  for (const way of waysToDeliver(model, calls, faulted && failures.length === 0)) {
    const { model: after, refusals } = replay(model, calls, answers, way);
    expected = { refusals, state: observe(after) };
    if (isDeepStrictEqual(actual, expected)) return after;
  }
  assert.deepEqual(actual, expected);
}

async function followsTheModel(open, steps, afterEach = undefined) {
  await using system = open();
  if (afterEach) await system.core.api.call('phone.connect', { address: STAND_IN });
  let model = emptyModel(SESSIONS);
  for (const step of steps) {
    if (step.together) model = await afterCalls(system, model, step);
    if (step.restart) await system.restart();
    if (step.jump) {
      system.jump(step.jump);
      model.now += step.jump;
    }
    if (step.wait) {
      await system.wait(step.wait);
      deliver(model);
      for (const end = model.now + step.wait; model.now < end; deliver(model)) model.now++;
    }
    if (!step.together) assert.deepEqual(await system.observe(), observe(model));
    await afterEach?.(system, model);
  }
}

test('any interleaving of calls, clock jumps, failed writes and restarts does what the model does', {
  timeout,
}, async () => {
  const open = await systemsIn(tempDir());
  await fc.assert(
    fc.asyncProperty(forwards, (steps) => followsTheModel(open, steps)),
    SEEDED(60),
  );
});

test('the phone’s server has what the model says will ring, whatever it does in between', { timeout }, async () => {
  const open = await systemsIn(tempDir());
  const fault = fc.constantFrom(null, null, null, null, 429, 500, 'offline', 'loses answers', 'restart');
  const faults = fc.array(fault, { minLength: 40, maxLength: 40 });
  let held = 0;
  const property = fc.asyncProperty(forwards, faults, (steps, [...left]) =>
    followsTheModel(open, steps, async (system, model) => {
      held += await expectPhoneToFollow(system, model, left.shift());
    }),
  );
  await fc.assert(property, SEEDED(25));
  expect(held).toBeGreaterThan(100);
});

test('a clock that also goes back repeats nothing, parks nothing and arms nothing archived', { timeout }, async () => {
  const open = await systemsIn(tempDir());
  const property = fc.asyncProperty(stepsWithJumps(fc.integer({ min: -15, max: 15 })), async (steps) => {
    await using system = open();
    for (const { together, fault, restart, jump, wait } of [...steps, { wait: 1 }]) {
      if (together) {
        const { answers } = await system.together(
          together.flatMap((command) => system.resolve(command) ?? []),
          fault,
        );
        for (const { error } of answers)
          if (error) expect(error.code, error.message).toMatch(/^(schedule|workspace|store)\//);
      }
      if (restart) await system.restart();
      if (jump) system.jump(jump);
      if (wait) await system.wait(wait);

      const { sessions, reminders } = await system.observe();
      const entries = [...(await system.histories()).values()].flat();
      const delivered = entries.filter(({ outcome }) => outcome === 'delivered');
      const asCard = ({ reminderId, scheduledAt }) => `${reminderId} ${minuteOf(scheduledAt)}`;
      assert.deepEqual(sessions.flatMap(({ cards }) => cards).sort(), delivered.map(asCard).sort());
      for (const [id, { status, next }] of Object.entries(reminders)) {
        if (status !== 'active') continue;
        const { sessionId, rule } = system.known.get(id);
        assert.ok(!sessions[system.sessionIds.indexOf(sessionId)].archived, 'Armed in an archived session');
        if (!wait) continue;
        const now = minuteOf(new Date(system.clock.now()).toISOString());
        let due = minuteOf(rule.at ?? rule.start);
        const settled = (at) => delivered.some((entry) => asCard(entry) === `${id} ${at}`);
        while (rule.seconds && (due <= now || settled(due))) due += rule.seconds / 60;
        assert.ok(next > now && next === due, `At ${now} it shows ${next}, and is due at ${due}`);
      }
    }
  });
  await fc.assert(property, SEEDED(30));
});

describe('the property finds a counterexample', () => {
  const REMOVALS = {
    'the queue': () => (core) => {
      for (const method of ['run', 'change']) core.queue[method] = (task) => new ChangeQueue(core.db)[method](task);
    },
    'the transaction': () => {
      const bare = (work) =>
        Object.assign((...args) => work(...args), { immediate: work, deferred: work, exclusive: work });
      vi.spyOn(Sqlite.prototype, 'transaction').mockImplementation(bare);
    },
    'the archived guard': () => (core) => {
      core.workspace.sessions.requireArmable = (id) => core.workspace.sessions.require(id);
    },
  };
  const alone = (kind) => ({ together: [{ kind, session: 0, minutes: 2, repeats: true }] });
  const UNEVENTFUL = [alone('create'), { wait: 3 }, alone('archive'), alone('confirm'), alone('undo'), { wait: 3 }];

  test.for(Object.keys(REMOVALS))('without %s', async (part) => {
    const open = await systemsIn(tempDir(), REMOVALS[part]());
    // Otherwise the removal might merely have broken the core.
    await followsTheModel(open, UNEVENTFUL);
    const property = fc.asyncProperty(forwards, (steps) => followsTheModel(open, steps));
    const search = fc.assert(property, { seed: SEEDED(0).seed, numRuns: 200, endOnFailure: true });
    expect((await failureOf(search)).cause).toBeInstanceOf(assert.AssertionError);
  });
});
