import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../shared/instants.ts';
import { agentCore } from '../support/agent-core.ts';
import { saying } from '../support/model-server.ts';
import { folderWith } from '../support/sources.ts';
import { testCore } from '../support/test-core.ts';

const NOW = '2027-02-01T10:00:00Z';
const RANG_TWICE = 'It had rung before, when the clock showed a later time';

async function withReminder(when, more = {}) {
  const app = testCore(NOW, 'UTC');
  const session = await app.session();
  const { id } = await app.remind(session, 'Pill', when, more);
  return {
    app,
    id,
    rings: async () => (await app.texts(session)).length,
    next: async () => (await app.reminder(id)).nextAt,
  };
}

const whileRunning = async (app, instant) => {
  app.clock.jumpTo(instant);
  await app.pass(30_000);
};

describe.each([
  ['while Dogear runs', whileRunning],
  ['between starts', (app, instant) => app.restart(instant)],
])('a clock that is set %s', (_, setClock) => {
  test.each([
    ['a year', 'every year on March 3', '2028-02-01T10:00Z', '2027-03-03T09:00:00.000Z'],
    ['a day', 'every day 9am', '2027-02-02T10:00Z', '2027-02-02T09:00:00.000Z'],
    ['a week', 'February 4 9am', '2027-02-08T10:00Z', '2027-02-04T09:00:00.000Z'],
  ])(
    '%s ahead, then right: "%s" rings at its true time, noted on the same occurrence',
    async (_, when, ahead, trueTime) => {
      const { app, id, rings, next } = await withReminder(when);
      await setClock(app, ahead);
      await setClock(app, '2027-02-01T10:05Z');
      expect([await rings(), await next()]).toEqual([1, trueTime]);

      await setClock(app, new Date(Date.parse(trueTime) - MINUTE).toISOString());
      await app.pass(2 * MINUTE);
      await app.restart();
      expect(await rings()).toBe(2);
      expect(await app.history(id)).toMatchObject([
        { scheduledAt: trueTime, outcome: 'delivered', count: 1, late: false, reason: RANG_TWICE },
      ]);
    },
  );

  test('a day ahead for most of a day: the morning still rings', async () => {
    const { app, next } = await withReminder('every day 9am');
    await setClock(app, '2027-02-02T10:00Z');
    await app.pass(20 * HOUR);
    await setClock(app, '2027-02-02T06:01Z');
    expect(await next()).toBe('2027-02-02T09:00:00.000Z');
  });

  test('back by twelve hours repeats nothing', async () => {
    const { app, rings } = await withReminder('every day 11pm');
    await app.runUntil('2027-02-01T23:00Z');
    await setClock(app, '2027-02-01T11:00Z');
    await app.runUntil('2027-02-02T01:00Z');
    expect(await rings()).toBe(1);
  });

  test.each(['2020-01-01T00:00Z', '2026-11-01T00:00Z', '1970-01-02T00:00Z'])(
    'to %s, then right, delivers no birthday from before its import',
    async (behind) => {
      const app = testCore(NOW, 'UTC');
      const birthday = (day) =>
        `BEGIN:VEVENT\nUID:${day}\nSUMMARY:Born\nDTSTART;VALUE=DATE:${day}\nRRULE:FREQ=YEARLY\nEND:VEVENT\n`;
      const folder = folderWith({
        'a.ics': `BEGIN:VCALENDAR\n${birthday(19801224)}${birthday(19900115)}END:VCALENDAR\n`,
      });
      const { imported } = await app.call('calendar.import', { path: join(folder, 'a.ics') });
      const times = async () => (await app.reminders()).map(({ nextAt }) => nextAt);
      const before = await times();
      await app.act('pause', { id: imported[0].id });
      await setClock(app, behind);
      await app.act('resume', { id: imported[0].id });
      await setClock(app, '2027-02-01T11:00Z');
      expect([app.heard('reminder.delivered'), await times()]).toEqual([[], before]);
    },
  );

  test('years behind, then right, rings nothing a second time', async () => {
    const { app, rings } = await withReminder('in 1 minute');
    await app.pass(HOUR);
    await setClock(app, '2020-01-01T00:00Z');
    await setClock(app, '2027-02-01T12:00Z');
    expect(await rings()).toBe(1);
  });
});

test('what rang early and is then slept through is counted once', async () => {
  const { app, id } = await withReminder('every day 9am');
  for (const instant of ['2027-02-02T10:00Z', NOW, '2027-02-05T10:00Z']) await app.restart(instant);
  expect(
    (await app.history(id)).map(({ scheduledAt, outcome, count }) => [scheduledAt.slice(5, 10), outcome, count]),
  ).toEqual([
    ['02-05', 'delivered', 1],
    ['02-03', 'missed', 2],
    ['02-02', 'delivered', 1],
  ]);
});

test('a time that the user skipped stays skipped, and one that is to ring again can be skipped', async () => {
  const { app, id, next } = await withReminder('every day 9am');
  await app.restart('2027-02-02T10:00Z');
  await app.act('skip', { id, occurrenceId: '2027-02-03T09:00:00.000Z' });
  await app.restart(NOW);
  await app.act('done', { id });
  await app.act('skip', { id });
  expect(await next()).toBe('2027-02-04T09:00:00.000Z');
});

test('one made under a clock that was ahead can be given a true time', async () => {
  const { app, id } = await withReminder('tomorrow 9am');
  await app.restart('2026-02-01T10:00Z');
  const { nextAt } = await app.act('edit', { id, revision: 0, when: 'tomorrow 9am' });
  expect(nextAt).toBe('2026-02-02T09:00:00.000Z');
});

test('a run that a wrong clock started is run again at its true time', async () => {
  const { app, model, id: sessionId } = await agentCore(NOW, 'UTC');
  model.otherwise = saying('Green');
  const { id } = await app.remind(sessionId, 'Build', 'tomorrow 9am', { ask: true });
  for (const instant of ['2027-02-03T10:00Z', NOW, '2027-02-02T09:00Z']) {
    await app.restart(instant);
    await app.idle();
  }
  expect(model.requests).toHaveLength(2);
  expect(await app.history(id)).toMatchObject([{ reason: RANG_TWICE, run: { state: 'done' } }]);
});
