import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { changeReminder } from '../../../shared/api/reminder-tools.ts';
import { SEEDED } from '../../support/seeded.ts';
import { tempDir } from '../../support/temp.ts';
import { testCore } from '../../support/test-core.ts';
import {
  ACTS,
  at,
  becomeDue,
  clock,
  coming,
  DAY,
  dateOf,
  dayOf,
  HORIZON,
  HOUR,
  KINDS,
  keepWarning,
  MINUTE,
  nagAfter,
  newHour,
  newModel,
  pass,
  repeats,
  retime,
  ruleFor,
  shown,
} from './model.ts';

const iso = (instant) => new Date(instant).toISOString();
const byTime = (left, right) => left - right;
const minutes = fc.constantFrom(9 * 60, 15 * 60, 18 * 60 + 30);
const kind = fc.constantFrom(...KINDS);
const step = fc.record({
  name: fc.constantFrom(
    ...[
      'edit',
      'typeDays',
      'typeHour',
      'lastDay',
      'skip',
      'done',
      'done',
      'dismiss',
      'postpone',
      'postpone',
      'postpone',
    ],
    ...[
      'runNow',
      'move',
      'pause',
      'resume',
      'resume',
      'delete',
      'archive',
      'export',
      'restart',
      'pass',
      'pass',
      'pass',
      'pass',
    ],
  ),
  which: fc.nat(1),
  kind,
  minutes,
  days: fc.nat(3),
  wait: fc.constantFrom(7 * MINUTE, 3 * HOUR + MINUTE, DAY + MINUTE),
  how: fc.constantFrom('keep', 'undo', 'byTool'),
});

/** All that a person can see of one reminder. */
async function seen(app, id) {
  const { reminder, ...view } = await app.call('reminder.view', { id });
  const { armedAt: _, nagAt: __, nagFrom: ___, ...stored } = reminder;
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
    listed: (await app.reminders()).filter((row) => row.id === id).length,
  };
}

function expectPhoneToAgree(app, id, model) {
  const [now, until] = [app.clock.now(), app.clock.now() + 2 * DAY];
  const named = (rings) => rings.map((ring) => `${iso(ring.at)} ${ring.kind}`).sort();
  const planned = app.core.schedule.forPhone.ringingsOf(id, until).filter((ring) => ring.at > now);
  const rings = pass(structuredClone(model), now, until);
  const isNag = (ring) => ring.kind === 'nag';
  expect(named(planned.filter((ring) => !isNag(ring)))).toEqual(named(rings.filter((ring) => !isNag(ring))));
  expect(named(rings)).toEqual(expect.arrayContaining(named(planned.filter(isNag))));
}

async function expectAgreement(app, id, model) {
  const now = app.clock.now();
  keepWarning(model, now);
  const [actual, expected, ahead] = [await seen(app, id), shown(model, now), coming(model, now)];
  expect(actual).toMatchObject({ state: expected.state, stored: { sessionId: model.sessionId } });
  if (expected.at) expect(actual.at).toBe(iso(expected.at));
  expect(actual.warning?.warnsOf).toBe(model.warning && iso(model.warning));
  if (!model.paused && repeats(model))
    expect(actual.next.filter((time) => Date.parse(time) < HORIZON)).toEqual(ahead.slice(0, 3).map(iso));

  const days = [...Map.groupBy([...ahead, ...(model.due ? [model.due] : [])].sort(byTime), dayOf).values()];
  expect(actual.month?.times.map(iso) ?? []).toEqual(days.map(([first]) => iso(first)));
  expect(actual.month?.counts ?? days.map(() => 1)).toEqual(days.map(({ length }) => length));

  const isToday = expected.state === 'due' || (expected.at !== undefined && dayOf(expected.at) === dayOf(now));
  const warning = model.warning ? [{ warnsOf: iso(model.warning) }] : [];
  expect(actual.today).toMatchObject(isToday ? [{ state: expected.state, at: iso(expected.at) }] : warning);
  expect(actual.due).toHaveLength(model.due || model.warning ? 1 : 0);
  expect(actual.logbook).toHaveLength(model.dones);
  expect(actual.history.filter(({ doneAt }) => doneAt)).toHaveLength(model.dones);
  // Whatever can still ring refuses an archive, and is named once.
  if (ahead.length > 0 || (model.nags && model.due && !model.paused)) expect(actual.listed).toBe(1);
  expectPhoneToAgree(app, id, model);
}

/** The file is read by a calendar library. It holds each occurrence once, at the time at which it rings. */
async function expectExportToAgree(app, models) {
  const [now, path] = [app.clock.now(), join(tempDir(), 'out.ics')];
  const end = Math.min(HORIZON, now + 14 * DAY);
  const text = await app.call('calendar.export', { path }).then(
    () => readFileSync(path, 'utf8'),
    () => 'BEGIN:VCALENDAR\r\nEND:VCALENDAR',
  );
  const entries = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents();
  const instantOf = (time) => Date.parse(time.toString().replace(/(?<!Z)$/, '+01:00'));
  for (const [id, model] of [...models].filter(([, { paused }]) => !paused)) {
    const times = [];
    for (const entry of entries.filter((one) => one.getFirstPropertyValue('uid')?.startsWith(id))) {
      if (entry.name === 'vtodo')
        times.push(...entry.getAllProperties('due').map((due) => instantOf(due.getFirstValue())));
      const expansion = entry.name === 'vevent' ? new ICAL.Event(entry).iterator() : undefined;
      for (let time = expansion?.next(); time && instantOf(time) < end; time = expansion.next())
        times.push(instantOf(time));
    }
    const expected = [...(model.due ? [model.due] : []), ...coming(model, now).filter((time) => time < end)];
    expect(times.sort(byTime).map(iso)).toEqual(expected.sort(byTime).map(iso));
  }
}

/** Does one act as the window would, or as a tool does, if the row allows it. Says whether there is something to undo. */
async function act({ app, sessions }, id, model, given, undoKey) {
  const now = app.clock.now();
  const { state } = shown(model, now);
  const { occurrenceId, at: time, acts } = await app.call('reminder.view', { id });
  const perform = async (what, asTool) => {
    if (asTool && given.how === 'byTool') return void (await changeReminder(app.call, 'agent', { id, ...asTool }));
    return (await app.call('reminder.act', { targets: [{ id, occurrenceId }], acts: [what], undoKey })).changed > 0;
  };
  const edit = async (change) => {
    const { next } = await app.call('reminder.preview', { id, ...change });
    const changed = await perform({ type: 'edit', ...change }, change);
    if (!model.paused) expect((await app.call('reminder.preview', { id })).next).toEqual(next);
    return changed;
  };
  // Beyond the horizon, the model knows no times.
  if (repeats(model) && !model.paused && coming(model, now).length === 0) return false;

  switch (given.name) {
    case 'edit':
    case 'typeDays': {
      const keepsHour = given.name === 'typeDays';
      const { rule, words } = ruleFor(given.kind, (keepsHour && model.rule.minutes) || given.minutes, now);
      if (model.paused || model.putOff || (keepsHour && !(repeats(model) && repeats({ rule })))) return false;
      if (rule.kind === 'afterDone' && model.rule.kind !== 'someday' && !repeats(model)) return false;
      if (model.rule.kind === 'afterDone' && repeats({ rule }) && Object.keys(model.settled).length > 0) return false;
      const when = keepsHour ? words.split(' at ')[0] : words;
      const changed = await edit({ when: repeats({ rule }) ? `${when} starting ${dateOf(rule.from)}` : when });
      retime(model, rule, now);
      return changed;
    }
    case 'typeHour': {
      if (
        !repeats(model) ||
        model.paused ||
        at(dayOf(now), given.minutes) <= now !== at(dayOf(now), model.rule.minutes) <= now
      )
        return false;
      const changed = await edit({ when: `at ${clock(given.minutes)}` });
      newHour(model, given.minutes, now);
      return changed;
    }
    case 'lastDay':
      if (!repeats(model) || model.paused) return false;
      model.warnedUpTo = now;
      return edit({ parts: { until: '2028-01-01' } });
    case 'postpone': {
      const to = at(dayOf(now) + given.days, given.minutes);
      const isBesideAnother = model.putOff && (model.due || model.putOff.to !== Date.parse(time));
      const isExtraOfSingle =
        model.due && !repeats(model) && (model.rule.kind === 'someday' || coming(model, now).length > 0);
      if (!acts.includes('postpone') || to <= now || to === Date.parse(time) || isBesideAnother || isExtraOfSingle)
        return false;
      ACTS.postpone(model, now, to);
      return perform({ type: 'postpone', when: `${dateOf(dayOf(to))} ${clock(given.minutes)}` });
    }
    case 'move':
      model.sessionId = sessions.find((other) => other !== model.sessionId);
      return perform({ type: 'move', sessionId: model.sessionId }, { sessionId: model.sessionId });
    case 'dismiss':
      model.warning = undefined;
      return perform({ type: 'dismiss' });
    case 'delete':
      await perform({ type: 'delete' });
      expect(await app.reminder(id)).toBeUndefined();
      return true;
    default: {
      if (!acts.includes(given.name) || (given.name === 'pause' && !repeats(model))) return false;
      // A tool names no occurrence, so its Done is for what has rung.
      const asTool = { done: state === 'due' && { done: true }, pause: { paused: true }, resume: { paused: false } };
      ACTS[given.name](model, now);
      return perform({ type: given.name }, asTool[given.name]);
    }
  }
}

async function letTimePass(app, models, wait) {
  const now = app.clock.now();
  app.notices.length = 0;
  const expected = [...models].map(([id, model]) => [
    id,
    [...new Set(pass(model, now, now + wait).map((ring) => ring.at))],
  ]);
  // Straight to each expected ring, and to just before it, so that an early ring shows as well as a missing one.
  for (const time of [...new Set(expected.flatMap(([, times]) => times)), now + wait].sort(byTime)) {
    app.clock.jumpTo(iso(Math.max(app.clock.now(), time - MINUTE)));
    await app.runUntil(iso(time));
  }
  const rang = app.heard('reminder.delivered').map(({ delivery }) => delivery);
  for (const [id, times] of expected)
    expect(rang.filter(({ reminderId }) => reminderId === id).map(({ deliveredAt }) => deliveredAt)).toEqual(
      times.map(iso),
    );
}

async function run(world, models, given, undoKey) {
  const { app } = world;
  const id = [...models.keys()][given.which];
  const [model, now] = [models.get(id), app.clock.now()];
  if (given.name === 'restart') return app.restart();
  if (given.name === 'pass') return letTimePass(app, models, given.wait);
  if (given.name === 'export') return expectExportToAgree(app, models);

  const before = await seen(app, id);
  if (given.name === 'runNow') {
    if (model.putOff || !(repeats(model) || shown(model, now).state === 'upcoming')) return;
    await app.act('runNow', { id });
    becomeDue(model, now);
    return;
  }
  if (given.name === 'archive') {
    await app.archive(model.sessionId, true);
    expect(await app.reminders({ sessionId: model.sessionId })).toEqual([]);
    expect((await app.call('agenda.today')).filter(({ sessionId }) => sessionId === model.sessionId)).toEqual([]);
    await app.restore(model.sessionId);
    expect(await seen(app, id)).toEqual(before);
    for (const other of models.values()) if (other.sessionId === model.sessionId) other.nagAt = nagAfter(now);
    return;
  }
  const kept = structuredClone(model);
  if (!(await act(world, id, model, given, undoKey)) || !(given.how === 'undo' || given.name === 'delete')) return;
  if (given.name === 'delete') kept.nagAt = nagAfter(now);
  else await expectAgreement(app, id, model);
  await app.call('reminder.undo', { undoKey });
  models.set(id, kept);
  expect(await seen(app, id)).toEqual(before);
}

test('after any acts, the preview, Today, the month, the phone and the export agree with what rings, and undo gives back the state before', async () => {
  const start = fc.array(fc.record({ kind, minutes, nags: fc.boolean(), warns: fc.boolean() }), {
    minLength: 2,
    maxLength: 2,
  });
  await fc.assert(
    fc.asyncProperty(start, fc.array(step, { minLength: 1, maxLength: 30, size: 'max' }), async (first, steps) => {
      const app = testCore('2027-02-11T07:03:00Z');
      const world = { app, sessions: [await app.session('One'), await app.session('Two')] };
      const models = new Map();
      for (const given of first) {
        const { rule, words } = ruleFor(given.kind, given.minutes, app.clock.now());
        const model = newModel(rule, world.sessions[0], app.clock.now(), given);
        const extras = { nag: model.nags ? '4h' : null, warn: model.warns ? '5h' : null };
        models.set((await app.remind(world.sessions[0], words, words, extras)).id, model);
      }
      for (const [index, given] of steps.entries()) {
        await run(world, models, given, `act ${index}`);
        for (const [id, model] of models) await expectAgreement(app, id, model);
      }
      await expectExportToAgree(app, models);
      expect(app.heard('problem')).toEqual([]);
      await app.core.close();
    }),
    SEEDED(60),
  );
}, 600_000);
