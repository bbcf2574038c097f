import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SEEDED } from '../../support/seeded.ts';
import { testCore } from '../../support/test-core.ts';
import {
  ACTS,
  at,
  clock,
  coming,
  DAY,
  dateOf,
  dayOf,
  HORIZON,
  HOUR,
  KINDS,
  MINUTE,
  newHour,
  newModel,
  pass,
  repeats,
  retime,
  ruleFor,
  shown,
} from './model.ts';

const iso = (instant) => new Date(instant).toISOString();

const minutes = fc.constantFrom(9 * 60, 15 * 60, 18 * 60 + 30);
const kind = fc.constantFrom(...KINDS);
const step = fc.record({
  name: fc.constantFrom(
    ...['edit', 'editTime', 'skip', 'done', 'done', 'postpone', 'postpone', 'runNow', 'move', 'pause', 'resume'],
    ...['delete', 'archive', 'restart', 'pass', 'pass', 'pass'],
  ),
  which: fc.nat(1),
  kind,
  minutes,
  days: fc.nat(3),
  wait: fc.constantFrom(7 * MINUTE, 3 * HOUR + MINUTE, DAY + MINUTE),
  undo: fc.boolean(),
});

/** All that a person can see of one reminder. */
async function seen(app, id) {
  const { reminder, ...view } = await app.call('reminder.view', { id });
  const { armedAt: _, ...stored } = reminder;
  const of = (rows) => rows.filter(({ reminderId }) => reminderId === id);
  return {
    ...view,
    stored,
    next: (await app.call('reminder.preview', { id })).next,
    month: (await app.call('agenda.times', { from: '2027-02-01', days: 54 })).find((times) => times.id === id),
    today: of(await app.call('agenda.today')),
    logbook: of(await app.call('agenda.logbook')),
    due: of(await app.call('due.list')),
    history: await app.history(id),
    active: (await app.reminders()).filter((row) => row.id === id || row.snoozeOf === id).map(({ nextAt }) => nextAt),
  };
}

async function expectAgreement(app, id, model) {
  const now = app.clock.now();
  const [actual, expected, ahead] = [await seen(app, id), shown(model, now), coming(model, now)];
  expect(actual).toMatchObject({ state: expected.state, stored: { sessionId: model.sessionId } });
  if (expected.at) expect(actual.at).toBe(iso(expected.at));
  if (!model.paused && (repeats(model) || !model.ring?.until))
    expect(actual.next.filter((time) => Date.parse(time) < HORIZON)).toEqual(ahead.slice(0, 3).map(iso));

  const inMonth = [...new Set([...ahead, ...(['due', 'snoozed'].includes(expected.state) ? [expected.at] : [])])];
  const days = [
    ...Map.groupBy(
      inMonth.sort((left, right) => left - right),
      dayOf,
    ).values(),
  ];
  expect(actual.month?.times.map(iso) ?? []).toEqual(days.map(([first]) => iso(first)));
  expect(actual.month?.counts ?? days.map(() => 1)).toEqual(days.map(({ length }) => length));

  const isToday = expected.state === 'due' || (expected.at !== undefined && dayOf(expected.at) === dayOf(now));
  expect(actual.today).toMatchObject(isToday ? [{ state: expected.state, at: iso(expected.at) }] : []);
  expect(actual.due).toHaveLength(model.ring && !model.ring.until ? 1 : 0);
  expect(actual.logbook).toHaveLength(model.dones);
  expect(actual.history.filter(({ doneAt }) => doneAt)).toHaveLength(model.dones);
  // Whatever can still ring refuses an archive.
  if (ahead.length > 0 || model.ring?.until) expect(actual.active).not.toEqual([]);
}

/** Does one act as the window would, if the window offers it. Says whether it did. */
async function act({ app, sessions }, id, model, given, undoKey) {
  const now = app.clock.now();
  const { state } = shown(model, now);
  const { reminder, at: time, allDay } = await app.call('reminder.view', { id });
  const perform = (what) => app.call('reminder.act', { targets: [{ id, at: time ?? undefined }], act: what, undoKey });
  const edit = async (change) => {
    const { next } = await app.call('reminder.preview', { id, ...change });
    await app.call('reminder.update', { id, revision: reminder.revision, undoKey, ...change });
    if (!model.paused) expect((await app.call('reminder.preview', { id })).next).toEqual(next);
  };
  const isOpen = ['due', 'snoozed', 'upcoming', 'someday'].includes(state) && (model.ring || !model.paused);
  const hasTime = coming(model, now).length > 0;
  switch (given.name) {
    case 'edit': {
      if (model.paused) return false;
      const { rule, words } = ruleFor(given.kind, given.minutes, now);
      await edit({ when: words });
      retime(model, rule, now);
      return true;
    }
    case 'editTime':
      if (!repeats(model)) return false;
      await edit({ parts: { time: clock(given.minutes) } });
      newHour(model, given.minutes, now);
      return true;
    case 'postpone': {
      const to = at(dayOf(now) + given.days, given.minutes);
      if (
        !isOpen ||
        model.paused ||
        to <= now ||
        (repeats(model) && !model.ring && (!hasTime || to === Date.parse(time)))
      )
        return false;
      const { changed } = await perform({ type: 'postpone', when: `${dateOf(dayOf(to))} ${clock(given.minutes)}` });
      const isThereAlready = state === 'upcoming' && !allDay && to === Date.parse(time);
      if (isThereAlready) expect(changed).toBe(0);
      else ACTS.postpone(model, now, to);
      return !isThereAlready;
    }
    case 'move':
      model.sessionId = sessions.find((other) => other !== model.sessionId);
      await perform({ type: 'move', sessionId: model.sessionId });
      return true;
    case 'delete':
      await perform({ type: 'delete' });
      expect((await app.reminders({ all: true })).filter((row) => row.id === id || row.snoozeOf === id)).toEqual([]);
      return true;
    default: {
      const offered = {
        done: isOpen && (model.ring || hasTime || !repeats(model)),
        skip: state === 'upcoming' && hasTime && model.rule.kind !== 'once',
        pause: repeats(model) && !model.paused,
        resume: model.paused,
      };
      if (!offered[given.name]) return false;
      const { changed } = await perform({ type: given.name });
      ACTS[given.name](model, now);
      return changed > 0;
    }
  }
}

async function run(world, models, given, undoKey) {
  const { app } = world;
  const id = [...models.keys()][given.which];
  const [model, now] = [models.get(id), app.clock.now()];
  if (given.name === 'restart') return app.restart();
  if (given.name === 'pass') {
    app.notices.length = 0;
    const expected = [...models].map(([one, its]) => [one, pass(its, now, now + given.wait)]);
    // Straight to each expected ring, and to just before it, so that an early ring shows as well as a missing one.
    for (const time of [...new Set(expected.flatMap(([, times]) => times)), now + given.wait].sort(
      (left, right) => left - right,
    )) {
      app.clock.jumpTo(iso(Math.max(app.clock.now(), time - MINUTE)));
      await app.runUntil(iso(time));
    }
    const rang = app.heard('reminder.delivered').map(({ delivery }) => delivery);
    for (const [one, times] of expected)
      expect(rang.filter(({ reminderId }) => reminderId === one).map(({ deliveredAt }) => deliveredAt)).toEqual(
        times.map(iso),
      );
    return;
  }
  const before = await seen(app, id);
  if (given.name === 'runNow') {
    if (before.history.some(({ scheduledAt }) => scheduledAt === iso(now)) || shown(model, now).state === 'done')
      return;
    await app.call('reminder.runNow', { id });
    model.ring = { at: now };
    return;
  }
  if (given.name === 'archive') {
    await app.archive(model.sessionId, true);
    expect(await app.reminders({ sessionId: model.sessionId })).toEqual([]);
    expect((await app.call('agenda.today')).filter(({ sessionId }) => sessionId === model.sessionId)).toEqual([]);
    await app.restore(model.sessionId);
    expect(await seen(app, id)).toEqual(before);
    return;
  }
  const kept = structuredClone(model);
  if (!(await act(world, id, model, given, undoKey)) || !(given.undo || given.name === 'delete')) return;
  if (given.name !== 'delete') await expectAgreement(app, id, model);
  await app.call('reminder.undo', { undoKey });
  models.set(id, kept);
  expect(await seen(app, id)).toEqual(before);
}

test('after any acts, the preview, Today, the month and the history agree with what fires, and undo gives back the state before', async () => {
  const start = fc.array(fc.record({ kind, minutes }), { minLength: 2, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(start, fc.array(step, { minLength: 1, maxLength: 30, size: 'max' }), async (first, steps) => {
      const app = testCore('2027-02-11T07:03:00Z');
      const world = { app, sessions: [await app.session('One'), await app.session('Two')] };
      const models = new Map();
      for (const given of first) {
        const { rule, words } = ruleFor(given.kind, given.minutes, app.clock.now());
        models.set((await app.remind(world.sessions[0], words, words)).id, newModel(rule, world.sessions[0]));
      }
      for (const [index, given] of steps.entries()) {
        await run(world, models, given, `act ${index}`);
        for (const [id, model] of models) await expectAgreement(app, id, model);
      }
      expect(app.heard('problem')).toEqual([]);
      await app.core.close();
    }),
    SEEDED(60),
  );
}, 600_000);
