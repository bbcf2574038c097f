import { describe, expect, test } from 'vitest';
import { alarm, calendar, event, imported, importedInTurn, NOW } from '../support/calendars.ts';

const at = (day, hour = 14) => `202703${day}T${hour}0000Z`;
const single = (sequence, day, ...lines) => event(`SEQUENCE:${sequence}`, `DTSTART:${at(day)}`, ...lines);
const RULE = 'RRULE:FREQ=WEEKLY;COUNT=3';
const series = (sequence, ...lines) => single(sequence, '05', RULE, ...lines);
const change = (sequence, hour, ...lines) =>
  event(`SEQUENCE:${sequence}`, `RECURRENCE-ID:${at(12)}`, `DTSTART:${at(12, hour)}`, ...lines);
const cancel = (sequence, ...lines) => calendar('METHOD:CANCEL', event(`SEQUENCE:${sequence}`, ...lines));
const invite = (...blocks) => calendar('METHOD:REQUEST', ...blocks);
const FROM_12TH = `RECURRENCE-ID;RANGE=THISANDFUTURE:${at(12)}`;
const ONE_MOVED = '03-05T14:00 03-12T16:00 03-19T14:00';

describe('the newest revision counts, in one file or several, in either order', () => {
  describe.each([
    ['a moved event', [calendar(single(9, '05')), calendar(single(10, '06'))], '03-06T14:00'],
    ['a changed alarm', [calendar(single(0, '05', alarm(':-PT1H'))), calendar(single(1, '05'))], '03-05T14:00'],
    [
      'the same SEQUENCE, written later',
      [calendar(single(1, '05', 'DTSTAMP:20270101T000000Z')), calendar(single(1, '06', 'DTSTAMP:20270102T000000Z'))],
      '03-06T14:00',
    ],
    ['a cancelled event', [invite(single(0, '05')), cancel(1)], ''],
    ['an event that is on again', [cancel(1), invite(single(2, '06'))], '03-06T14:00'],
    [
      'an event with the status cancelled',
      [calendar(single(0, '05')), calendar(single(1, '05', 'STATUS:CANCELLED'))],
      '',
    ],
    ['a changed date', [calendar(series(0)), invite(change(1, 16))], ONE_MOVED],
    ['a date changed twice', [calendar(series(0), change(1, 15)), calendar(series(0), change(2, 16))], ONE_MOVED],
    [
      'a date changed twice and named in two zones',
      [
        calendar(
          series(0),
          event('SEQUENCE:1', 'RECURRENCE-ID;TZID=Europe/Berlin:20270312T150000', `DTSTART:${at(13)}`),
        ),
        invite(change(2, 16)),
      ],
      ONE_MOVED,
    ],
    ['a cancelled date', [invite(series(0)), cancel(1, `RECURRENCE-ID:${at(12)}`)], '03-05T14:00 03-19T14:00'],
    [
      'a cancelled date among listed ones',
      [invite(single(0, '05', `RDATE:${at(12)}`, alarm(':-PT1H'))), cancel(1, `RECURRENCE-ID:${at(12)}`)],
      '03-05T13:00',
    ],
    [
      'a cancelled whole day',
      [invite(event('DTSTART;VALUE=DATE:20270305', RULE)), cancel(1, 'RECURRENCE-ID;VALUE=DATE:20270312')],
      '03-05T08:00 03-19T08:00',
    ],
    [
      'a changed date that is then cancelled',
      [calendar(series(0), change(1, 16)), cancel(2, `RECURRENCE-ID:${at(12)}`)],
      '03-05T14:00 03-19T14:00',
    ],
    ['a cancelled series with a changed date', [calendar(series(0), change(1, 16)), cancel(2)], ''],
    ['all later dates cancelled', [invite(series(0)), cancel(1, FROM_12TH)], '03-05T14:00'],
  ])('%s', (_what, [older, newer], rings) => {
    test.each([
      ['older first', [older, newer]],
      ['newer first', [newer, older]],
      ['the older again', [older, newer, older]],
      ['the newer again', [older, newer, newer]],
      ['joined', [older + newer]],
      ['joined, newer first', [newer + older]],
    ])('%s', async (_order, files) => {
      expect((await importedInTurn(files)).rings).toBe(rings);
    });
  });
});

test('an older file is reported as such, also after a restart', async () => {
  const { app } = await importedInTurn([calendar(single(2, '06'))]);
  await app.restart(NOW);
  const { report, times } = await imported(calendar(single(1, '05')), app);
  expect(times).toBe('03-06T14:00');
  expect(report).toMatchObject({
    changed: [],
    missing: [],
    skipped: [{ reason: expect.stringContaining('newer version') }],
  });
});

test('a revision that cannot be read does not keep out a sound one', async () => {
  const files = [calendar(event('SEQUENCE:5', 'DTSTART:soon')), calendar(single(1, '05'))];
  expect((await importedInTurn(files)).rings).toBe('03-05T14:00');
});

test.each([
  ['a newer series', series(2)],
  ['a later export', series(0, 'DTSTAMP:20270102T000000Z')],
])('%s that lacks a changed date moves it back', async (_what, later) => {
  const files = [calendar(series(0), change(1, 16, 'DTSTAMP:20270101T000000Z')), calendar(later)];
  expect((await importedInTurn(files)).rings).toBe('03-05T14:00 03-12T14:00 03-19T14:00');
});

test("a changed date is one date, whatever it has copied of its series'", async () => {
  const copy = change(0, 16, RULE, `RDATE:${at(30)}`, `EXDATE:${at(12, 16)}`);
  expect((await importedInTurn([calendar(series(0), copy)])).rings).toBe(ONE_MOVED);
});

test('a cancellation leaves a series that the user has edited', async () => {
  const { app, reminders } = await importedInTurn([calendar(series(0))]);
  await app.act('edit', { id: reminders[0].id, revision: 0, title: 'Mine' });
  const { report, times } = await imported(cancel(1, `RECURRENCE-ID:${at(12)}`), app);
  expect([times, report.changed[0].reason]).toEqual([
    '03-05T14:00 03-12T14:00 03-19T14:00',
    expect.stringContaining('edited'),
  ]);
});

test('what is kept of revisions holds no words', async () => {
  const { app } = await importedInTurn([calendar(series(0), change(1, 16))]);
  const rows = app.core.db.prepare('SELECT * FROM calendar_revisions').all();
  expect(rows).toHaveLength(1);
  expect(JSON.stringify(rows)).not.toMatch(/Dentist|u1/);
});

describe('a change to this and all later dates', () => {
  const york = (name, time) => `${name};TZID=America/New_York:202703${time}00`;
  const from = (time, to, ...lines) =>
    event('SEQUENCE:1', york('RECURRENCE-ID;RANGE=THISANDFUTURE', time), york('DTSTART', to), ...lines);
  const weekly = (...lines) => event(york('DTSTART', '05T0900'), 'RRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=4', ...lines);

  describe.each([
    ['moves their time', weekly(), [from('12T0900', '12T1100')], '03-05T14:00 03-12T16:00 03-19T15:00 03-26T15:00'],
    ['moves their day', weekly(), [from('12T0900', '15T0800')], '03-05T14:00 03-15T12:00 03-22T12:00 03-29T12:00'],
    [
      'keeps a date left out, and has its own alarm',
      weekly(york('EXDATE', '19T0900')),
      [from('12T0900', '12T1100', alarm(':-PT10M'))],
      '03-05T14:00 03-12T15:50 03-26T14:50',
    ],
    [
      'with a copy of the rule ends with the series',
      weekly(),
      [from('19T0900', '19T1100', 'RRULE:FREQ=WEEKLY;BYDAY=FR;COUNT=4')],
      '03-05T14:00 03-12T14:00 03-19T15:00 03-26T15:00',
    ],
    [
      'with a new rule follows that',
      weekly(),
      [from('12T0900', '12T1100', 'RRULE:FREQ=DAILY;COUNT=2')],
      '03-05T14:00 03-12T16:00 03-13T16:00',
    ],
    [
      'gives way to a later one, and to a single changed date',
      weekly(),
      [
        from('05T0900', '05T1000'),
        from('26T0900', '26T1200'),
        event('SEQUENCE:1', york('RECURRENCE-ID', '12T0900'), `DTSTART:${at(13)}`),
      ],
      '03-05T15:00 03-13T14:00 03-19T14:00 03-26T16:00',
    ],
    [
      'moves whole days',
      event('DTSTART;VALUE=DATE:20270305', RULE),
      [event('SEQUENCE:1', 'RECURRENCE-ID;RANGE=THISANDFUTURE;VALUE=DATE:20270312', 'DTSTART;VALUE=DATE:20270313')],
      '03-05T08:00 03-13T08:00 03-20T08:00',
    ],
  ])('%s', (_what, whole, changes, rings) => {
    test.each([
      ['in one file', [calendar(whole, ...changes)]],
      ['in a later file, imported twice', [calendar(whole), invite(...changes), invite(...changes)]],
      ['in a file each', [calendar(whole), ...changes.map((each) => invite(each))]],
      ['when the first file comes again', [calendar(whole), invite(...changes), calendar(whole)]],
    ])('%s', async (_how, files) => {
      expect((await importedInTurn(files)).rings).toBe(rings);
    });
  });
});
