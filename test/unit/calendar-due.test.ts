import { describe, expect, test } from 'vitest';
import { HOUR } from '../../shared/instants.ts';
import { alarm, block, calendar, event, imported, todo } from '../support/calendars.ts';
import { testCore } from '../support/test-core.ts';

describe('a whole day that is imported on that day, after the usual hour', () => {
  const AFTERNOON = '2027-03-01T14:00:00Z';
  const TODAY = 'DTSTART;VALUE=DATE:20270301';
  const statesIn = async (app) => (await app.call('agenda.today', {})).map(({ state, allDay }) => [state, allDay]);

  test.each([
    ['an event', event(TODAY)],
    ['a to-do', todo('DUE;VALUE=DATE:20270301')],
    ['one whose alarm has passed', event(TODAY, alarm(':-PT7H'))],
    ['one with an alarm at that hour', event(TODAY, alarm(':PT9H'))],
    ['a birthday', event('DTSTART;VALUE=DATE:19900301', 'RRULE:FREQ=YEARLY')],
    ['the last of a series', event('DTSTART;VALUE=DATE:20270222', 'RRULE:FREQ=WEEKLY;COUNT=2')],
  ])('is due, once, and stays done: %s', async (_what, entry) => {
    const { app, report, reminders } = await imported(calendar(entry), testCore(AFTERNOON));
    expect(report).toMatchObject({ imported: [{ title: 'Dentist' }], skipped: [] });
    expect(await statesIn(app)).toEqual([['due', true]]);
    await app.act('done', { id: reminders[0].id });
    await app.pass(HOUR);
    expect((await imported(calendar(entry), app)).report).toMatchObject({ imported: [], changed: [] });
    expect(await statesIn(app)).toEqual([]);
    expect(await app.call('reminder.history', { id: reminders[0].id })).toHaveLength(1);
  });

  test('leaves the next day of a repeat as it is, when it is done', async () => {
    const { app, reminders } = await imported(calendar(event(TODAY, 'RRULE:FREQ=WEEKLY')), testCore(AFTERNOON));
    await app.act('done', { id: reminders[0].id });
    expect(await app.reminders()).toMatchObject([{ nextAt: '2027-03-08T08:00:00.000Z' }]);
  });

  test('is due if it was moved there', async () => {
    const { app } = await imported(calendar(event('DTSTART;VALUE=DATE:20270305')), testCore(AFTERNOON));
    await imported(calendar(event(TODAY, 'SEQUENCE:1')), app);
    expect(await statesIn(app)).toEqual([['due', true]]);
  });

  test.each([
    ['at its hour', event(TODAY)],
    ['by its alarm', event(TODAY, alarm(':PT10H'))],
    ['by an alarm at its hour', event(TODAY, alarm(':PT9H'))],
    ['as a repeat', event(TODAY, 'RRULE:FREQ=WEEKLY')],
  ])('does not ring again if it has rung %s', async (_how, entry) => {
    const { app } = await imported(calendar(entry));
    await app.pass(7 * HOUR);
    const { reminders } = await imported(calendar(entry), app);
    expect(reminders).toHaveLength(1);
    expect(await app.call('reminder.history', { id: reminders[0].id })).toHaveLength(1);
  });

  test.each([
    ['yesterday’s', event('DTSTART;VALUE=DATE:20270228')],
    ['one that was dismissed', event(TODAY, 'X-MOZ-LASTACK:20270301T100000Z', alarm(':-PT7H'))],
  ])('is not confused with %s', async (_what, entry) => {
    expect((await imported(calendar(entry), testCore(AFTERNOON))).reminders).toEqual([]);
  });
});

describe.each([
  ['a whole day', 'DTSTART;VALUE=DATE:20270301', 'DTSTART;VALUE=DATE:20270305'],
  ['an hour', 'DTSTART:20270301T100000Z', 'DTSTART:20270305T100000Z'],
])('an entry for %s that has rung and is not done', (_what, start, later) => {
  async function rowAfter(entry, meanwhile = () => {}) {
    const { app, reminders } = await imported(calendar(event(start)));
    const { id } = reminders[0];
    await app.pass(7 * HOUR);
    await meanwhile(app, id);
    const { report } = await imported(calendar(entry), app);
    const { reminder, state, at } = await app.call('reminder.view', { id });
    expect((await imported(calendar(entry), app)).report.changed.length).toBe(reminder.revision > 0 ? 1 : 0);
    const armed = (await app.reminders()).length;
    return {
      state,
      title: reminder.title,
      day: at?.slice(5, 10),
      armed,
      reported: report.changed.length,
      reason: report.changed[0]?.reason,
    };
  }
  const cancelled = event(start, 'SEQUENCE:1', 'STATUS:CANCELLED');

  test.each([
    ['the same', event(start), { state: 'due', reported: 0 }],
    ['cancelled', cancelled, { state: 'ended', reported: 1 }],
    ['completed', event(start, 'SEQUENCE:1', 'STATUS:COMPLETED'), { state: 'ended', reported: 1 }],
    ['moved', event(later, 'SEQUENCE:1'), { state: 'upcoming', day: '03-05', reported: 1 }],
    [
      'reworded',
      block('VEVENT', 'UID:u1', 'SUMMARY:Doctor', start),
      { state: 'due', title: 'Doctor', reason: expect.not.stringContaining('ended') },
    ],
  ])('follows a file in which it is %s', async (_how, entry, row) => {
    expect(await rowAfter(entry)).toMatchObject(row);
  });

  test('loses its snooze when it is cancelled', async () => {
    const snooze = (app, id) => app.act('snooze', { id, when: 'in 1 hour' });
    expect(await rowAfter(cancelled, snooze)).toMatchObject({ state: 'ended', armed: 0 });
  });

  test('stays due if it was edited here', async () => {
    const rename = (app, id) => app.act('edit', { id, revision: 0, title: 'Mine' });
    expect(await rowAfter(cancelled, rename)).toMatchObject({ state: 'due', title: 'Mine', reported: 1 });
  });
});

describe.each([
  ['whole days', (day) => `;VALUE=DATE:202703${day}`, []],
  ['an hour', (day) => `:202703${day}T100000Z`, []],
  ['an hour with an alarm', (day) => `;TZID=Europe/Berlin:202703${day}T110000`, alarm(':-PT30M')],
])('a series of %s that has rung today', (_what, on, alarms) => {
  const series = (...lines) => event(`DTSTART${on('01')}`, 'RRULE:FREQ=WEEKLY', alarms, ...lines);
  const changed = (date, start, ...lines) =>
    event(`RECURRENCE-ID${on(date)}`, `DTSTART${on(start)}`, 'SEQUENCE:1', alarms, ...lines);
  async function dueAfter(blocks, isDone = false) {
    const { app, reminders } = await imported(calendar(series()));
    await app.pass(7 * HOUR);
    if (isDone) await app.act('done', { id: reminders[0].id });
    for (let times = 0; times < 2; times++) await imported(calendar(...blocks), app);
    return (await app.call('agenda.today', {})).length;
  }

  test.each([
    ['cancels that date', [series(), changed('01', '01', 'STATUS:CANCELLED')], 0],
    ['cancels it in an invitation', [changed('01', '01', 'STATUS:CANCELLED')], 0],
    ['leaves it out', [series('SEQUENCE:1', `EXDATE${on('01')}`)], 0],
    ['moves it', [series(), changed('01', '03')], 0],
    ['only gives it a place', [series(), changed('01', '01', 'LOCATION:Upstairs')], 1],
    ['cancels the next one', [series(), changed('08', '08', 'STATUS:CANCELLED')], 1],
  ])('is due as a file has it that %s', async (_how, blocks, due) => {
    expect(await dueAfter(blocks)).toBe(due);
  });

  test('stays done when that date gets a place', async () => {
    expect(await dueAfter([series(), changed('01', '01', 'LOCATION:Upstairs')], true)).toBe(0);
  });
});

test('an open to-do that is moved into the past is due from then, and an event is over', async () => {
  const rowAfter = async (entry, property) => {
    const { app, reminders } = await imported(calendar(entry(`${property}:20270305T100000Z`)));
    for (let times = 0; times < 2; times++) await imported(calendar(entry(`${property}:20270228T100000Z`)), app);
    const { id } = reminders[0];
    return { ...(await app.call('reminder.view', { id })), rings: (await app.history(id)).length };
  };
  expect(await rowAfter(todo, 'DUE')).toMatchObject({ state: 'due', at: '2027-02-28T10:00:00.000Z', rings: 1 });
  expect(await rowAfter(event, 'DTSTART')).toMatchObject({ state: 'ended', rings: 0 });
});
