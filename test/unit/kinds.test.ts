import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/instants.ts';
import { rowInToday } from '../../shared/schedule/view.ts';
import { actsOn } from '../support/acts.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

/** Monday 1 February 2027, 08:00 in Berlin, unless another time is given. */
async function withReminder(when, more = {}, start = undefined) {
  const app = testCore(start);
  const session = await app.session();
  const { id } = await app.remind(session, 'Pill', when, more);
  const jump = async (instant) => {
    app.clock.jumpTo(instant);
    app.core.schedule.wake();
    await app.pass(0);
  };
  return {
    app,
    session,
    id,
    jump,
    view: () => app.call('reminder.view', { id }),
    act: actsOn(app, id),
    rings: () => app.heard('reminder.delivered').map(({ delivery }) => delivery.deliveredAt.slice(5, 16)),
    named: async () =>
      (await failureOf(app.archive(session))).details.sessions[0].activity[0].items.map((item) => item.id),
  };
}

describe('no time', () => {
  test('never rings, is named by archiving, and is done and reopened', async () => {
    const { app, id, session, view, act, rings, named, jump } = await withReminder('someday');
    await jump('2027-06-01T07:00Z');
    expect(await view()).toMatchObject({ state: 'someday', reminder: { status: 'active', nextAt: null } });
    expect(await named()).toEqual([id]);
    await app.archive(session, true);
    await app.restore(session);
    await act('done');
    expect(await view()).toMatchObject({ state: 'done', at: '2027-06-01T07:00:00.000Z' });
    await jump('2027-05-01T07:00Z');
    expect((await view()).state).toBe('done');
    await act('reopen');
    expect([(await view()).state, await app.call('agenda.logbook'), rings()]).toEqual(['someday', [], []]);
  });

  test('a sentence with no time is refused unless a to-do is asked for', async () => {
    const app = testCore();
    expect((await failureOf(app.call('capture.add', { text: 'buy milk' }))).code).toBe('schedule/invalid-rule');
    expect(await app.call('capture.add', { text: 'buy milk', someday: true })).toMatchObject({
      title: 'buy milk',
      nextAt: null,
    });
    expect((await app.call('capture.add', { text: 'buy milk at 5pm', someday: true })).nextAt).toBe(
      '2027-02-01T16:00:00.000Z',
    );
  });
});

describe('a day', () => {
  test('is shown without an hour, and follows the usual hour', async () => {
    const { app, view, session } = await withReminder('tomorrow');
    const timed = await app.remind(session, 'Timed', 'tomorrow 9am');
    expect(await view()).toMatchObject({ at: '2027-02-02T08:00:00.000Z', allDay: true });
    await app.call('settings.set', { usualHour: '07:30' });
    expect((await view()).at).toBe('2027-02-02T06:30:00.000Z');
    expect((await app.reminder(timed.id)).nextAt).toBe('2027-02-02T08:00:00.000Z');
    expect((await app.remind(session, 'New', 'Friday')).nextAt).toBe('2027-02-05T06:30:00.000Z');
  });

  test('made later that day, it is simply due', async () => {
    const { app, id, view, rings } = await withReminder('today', {}, '2027-02-01T14:00Z');
    await app.pass(MINUTE);
    expect(await view()).toMatchObject({ state: 'due', allDay: true });
    expect([rings(), await app.call('outbox.list', { channel: 'local' })]).toEqual([[], []]);
    expect(await app.history(id)).toMatchObject([{ outcome: 'delivered', late: false }]);
  });

  test('a later usual hour does not ring today again, or bring back a skipped day', async () => {
    const { app, act, rings, jump } = await withReminder('every day');
    await jump('2027-02-01T08:00Z');
    await act('done');
    await act('skip');
    await app.call('settings.set', { usualHour: '11:00' });
    for (const day of [1, 2, 3]) await jump(`2027-02-0${day}T10:00Z`);
    expect(rings()).toEqual(['02-01T08:00', '02-03T10:00']);
  });
});

describe('after done', () => {
  test.each([
    ['3 days after done', '3 days after done', '02-04T08:00'],
    ['every 2 weeks after completion at 6pm', '14 days after done at 18:00', '02-15T17:00'],
    ['4 hours after done', '4 hours after done', '02-01T11:00'],
    ['1 month after done, starting tomorrow', '1 month after done', '02-02T08:00'],
    ['完成后三天', '3 days after done', '02-04T08:00'],
  ])('"%s" is read', async (when, description, first) => {
    expect(await testCore().call('reminder.preview', { when })).toMatchObject({
      description,
      next: [`2027-${first}:00.000Z`],
    });
  });

  test('waits, active, until it is done, and counts from then', async () => {
    const { id, view, act, rings, named, jump } = await withReminder('3 days after done');
    await jump('2027-02-04T08:00Z');
    await jump('2027-02-10T12:00Z');
    expect([(await view()).state, await named(), rings()]).toEqual(['due', [id], ['02-04T08:00']]);
    expect((await act('done')).nextAt).toBe('2027-02-13T08:00:00.000Z');
    await act('reopen');
    expect(await view()).toMatchObject({ state: 'due', at: '2027-02-04T08:00:00.000Z', reminder: { nextAt: null } });
    await act('done');
    await jump('2027-02-11T12:00Z');
    expect((await act('done')).nextAt).toBe('2027-02-14T08:00:00.000Z');
    await act('done');
    expect((await act('reopen')).nextAt).toBe('2027-02-13T08:00:00.000Z');
  });
});

describe('nagging', () => {
  test('rings until done, as one occurrence and one message, and across a restart', async () => {
    const { app, id, session, act, rings, named } = await withReminder('in 1 hour', { nag: '10m' });
    await app.pass(HOUR + 15 * MINUTE);
    expect(await named()).toEqual([id]);
    await app.restart();
    await app.pass(10 * MINUTE);
    expect((await act('done')).status).toBe('ended');
    await app.pass(HOUR);
    expect(rings()).toEqual(['02-01T08:00', '02-01T08:10', '02-01T08:20']);
    expect([await app.texts(session), (await app.history(id)).length]).toEqual([['Pill'], 1]);
    expect((await app.archive(session)).stopped).toEqual([]);
  });

  test('a snooze and the quiet hours hold it back', async () => {
    const { app, act, rings, jump } = await withReminder('21:15', { nag: '20m' }, '2027-02-01T20:00Z');
    await app.pass(20 * MINUTE);
    await act('snooze', { when: '21:39' });
    await app.pass(HOUR);
    await jump('2027-02-02T05:59Z');
    await app.pass(2 * MINUTE);
    expect(rings()).toEqual(['02-01T20:15', '02-01T20:39', '02-01T20:59', '02-02T06:00']);
  });

  test('archiving stops it, and bringing it back starts the wait afresh', async () => {
    const { app, session, rings, jump } = await withReminder('in 1 hour', { nag: '10m' });
    await app.pass(HOUR);
    await app.archive(session, true);
    await jump('2027-02-01T12:00Z');
    await app.restore(session);
    await app.pass(15 * MINUTE);
    expect(rings()).toEqual(['02-01T08:00', '02-01T12:10']);
  });
});

describe('warned', () => {
  test('rings ahead of each occurrence, and Done on the warning leaves the day itself', async () => {
    const { app, id, act, view, rings, jump } = await withReminder('every year on 30 March', { warn: '7d' });
    await jump('2027-03-23T08:00Z');
    expect(await view()).toMatchObject({ state: 'upcoming', warning: { warnsOf: '2027-03-30T07:00:00.000Z' } });
    expect(rowInToday(await view(), 0).acts).toEqual(['dismiss', 'postpone', 'edit', 'move', 'history']);
    await act('done');
    expect([(await view()).state, await app.history(id)]).toEqual(['upcoming', []]);
    await jump('2027-03-30T07:00Z');
    await jump('2028-03-23T08:00Z');
    expect(rings()).toEqual(['03-23T08:00', '03-30T07:00', '03-23T08:00']);
  });

  test.each([
    ['tomorrow', ['02-02T08:00', '02-03T08:00', '02-05T08:00']],
    ['Saturday', ['02-02T08:00', '02-05T08:00']],
  ])('putting the warning of Friday off to %s leaves Friday where it is', async (when, times) => {
    const { act, jump, rings } = await withReminder('Friday 9am', { warn: '3d' });
    await jump('2027-02-02T08:00Z');
    expect(await act('postpone', { when })).toMatchObject({ state: 'upcoming', at: '2027-02-05T08:00:00.000Z' });
    for (const day of [3, 5, 6]) await jump(`2027-02-0${day}T08:00Z`);
    expect(rings()).toEqual(times);
  });

  test('one that is skipped, or has come already, gives no warning', async () => {
    const { act, rings, jump } = await withReminder('every Friday 9am', { warn: '1d' });
    await act('skip');
    await jump('2027-02-04T08:00Z');
    await jump('2027-02-12T08:00Z');
    expect(rings()).toEqual(['02-12T08:00']);
  });
});

test.each([
  [{ nag: '10s' }, /once a minute/],
  [{ warn: '400d' }, /366 days/],
  [{ nag: 'often' }, /often/],
])('%j is refused with its reason', async (more, message) => {
  const app = testCore();
  expect((await failureOf(app.remind(await app.session(), 'Pill', 'tomorrow', more))).message).toMatch(message);
});

test('a calendar file carries every kind, and reads back the same', async () => {
  const { app, session } = await withReminder('someday');
  await app.remind(session, 'Day', 'Friday');
  await app.remind(session, 'Plants', '3 days after done at 6pm');
  await app.remind(session, 'Nag', 'every day 8pm', { nag: '10m' });
  await app.remind(session, 'Birthday', 'every year on 5 March', { warn: '7d' });
  const path = join(tempDir(), 'kinds.ics');
  await app.call('calendar.export', { path });
  const text = readFileSync(path, 'utf8');
  for (const line of [
    'BEGIN:VTODO',
    'DTSTART;VALUE=DATE:20270205',
    'DURATION:PT600S',
    `TRIGGER:-PT${(7 * DAY - 9 * HOUR) / 1000}S`,
  ])
    expect(text).toContain(line);

  const other = testCore();
  await other.call('calendar.import', { path });
  const facts = async (core) =>
    (await core.reminders())
      .map(({ title, nextAt, nagSeconds, warnSeconds, warnAt, rule }) => [
        title,
        nextAt,
        nagSeconds,
        warnSeconds,
        warnAt,
        rule.day,
        rule.days,
      ])
      .sort();
  expect(await facts(other)).toEqual(await facts(app));

  writeFileSync(path, text.replace('STATUS:NEEDS-ACTION', 'STATUS:COMPLETED'));
  await other.call('calendar.import', { path });
  expect((await other.reminders()).map(({ title }) => title)).not.toContain('Pill');
});
