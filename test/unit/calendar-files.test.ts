import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ICAL from 'ical.js';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../shared/instants.ts';
import { alarm, block, calendar, event, imported, NOW, timesOf, todo } from '../support/calendars.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const CUSTOM_ZONE = block(
  'VTIMEZONE',
  'TZID:Customized Time Zone',
  block(
    'STANDARD',
    'DTSTART:16010101T020000',
    'TZOFFSETFROM:-0400',
    'TZOFFSETTO:-0500',
    'RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11',
  ),
  block(
    'DAYLIGHT',
    'DTSTART:16010101T020000',
    'TZOFFSETFROM:-0500',
    'TZOFFSETTO:-0400',
    'RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3',
  ),
);
const WEEKLY = ['DTSTART;TZID=America/New_York:20270305T090000', 'RRULE:FREQ=WEEKLY'];

test.each([
  ['a time in UTC', [event('DTSTART:20270305T140000Z')], '03-05T14:00'],
  ['a floating time', [event('DTSTART:20270305T140000')], '03-05T13:00'],
  ['a zone with no definition', [event(WEEKLY)], '03-05T14:00 03-12T14:00 03-19T13:00'],
  ["Outlook's zone name", [event('DTSTART;TZID="Tokyo Standard Time":20270305T090000')], '03-05T00:00'],
  ['a zone behind a path', [event('DTSTART;TZID=/example.org/2005_1/Asia/Tokyo:20270305T090000')], '03-05T00:00'],
  [
    'a zone known only by its offsets',
    [CUSTOM_ZONE, event('DTSTART;TZID=Customized Time Zone:20270312T090000', 'RRULE:FREQ=WEEKLY;COUNT=2')],
    '03-12T14:00 03-19T13:00',
  ],
  ['a whole day', [event('DTSTART;VALUE=DATE:20270305')], '03-05T08:00'],
  ['a whole day that does not say so', [event('DTSTART:20270305')], '03-05T08:00'],
  [
    'whole days with an exception and an end',
    [event('DTSTART;VALUE=DATE:20270305', 'RRULE:FREQ=DAILY;UNTIL=20270307T000000Z', 'EXDATE;VALUE=DATE:20270306')],
    '03-05T08:00 03-07T08:00',
  ],
  [
    'a birthday from long ago',
    [event('DTSTART;VALUE=DATE:19500704', 'RRULE:FREQ=YEARLY;UNTIL=20271231')],
    '07-04T07:00',
  ],
  [
    'exceptions in its zone and in UTC',
    [event(WEEKLY, 'EXDATE;TZID=America/New_York:20270305T090000,20270319T090000', 'EXDATE:20270326T130000Z')],
    '03-12T14:00 04-02T13:00 04-09T13:00',
  ],
  [
    'a count, which includes past and left-out times',
    [event('DTSTART:20270228T120000Z', 'RRULE:FREQ=DAILY;COUNT=3', 'EXDATE:20270301T120000Z')],
    '03-02T12:00',
  ],
  [
    'added dates',
    [event('DTSTART:20270305T140000Z', 'RDATE:20270309T100000Z,20270307T100000Z')],
    '03-05T14:00 03-07T10:00 03-09T10:00',
  ],
  [
    'one occurrence moved and one cancelled',
    [
      event(WEEKLY[0], 'RRULE:FREQ=WEEKLY;COUNT=3'),
      event('RECURRENCE-ID;TZID=America/New_York:20270312T090000', 'DTSTART:20270313T180000Z'),
      event('RECURRENCE-ID:20270319T130000Z', 'DTSTART:20270319T130000Z', 'STATUS:CANCELLED'),
    ],
    '03-05T14:00 03-13T18:00',
  ],
  ['two alarms', [event('DTSTART:20270305T140000Z', alarm(':-PT15M'), alarm(':-P1D'))], '03-04T14:00 03-05T13:45'],
  [
    'an alarm from its end',
    [event('DTSTART:20270305T140000Z', 'DURATION:PT1H', alarm(';RELATED=END:-PT5M'))],
    '03-05T14:55',
  ],
  [
    'an alarm at a set time',
    [event('DTSTART:20270305T140000Z', alarm(';VALUE=DATE-TIME:20270302T060000Z'))],
    '03-02T06:00',
  ],
  ['an alarm that has passed', [event('DTSTART:20270305T140000Z', alarm(':-P2W'))], '03-05T14:00'],
  ['an alarm that means none', [event('DTSTART:20270305T140000Z', alarm(':-PT1H', 'NONE'))], '03-05T14:00'],
  ['an alarm the evening before a whole day', [event('DTSTART;VALUE=DATE:20270305', alarm(':-PT7H'))], '03-04T16:00'],
  [
    'an alarm days before each time, across a clock change',
    [event('DTSTART;TZID=America/New_York:20270308T090000', 'RRULE:FREQ=WEEKLY', alarm(':-P2D'))],
    '03-06T14:00 03-13T14:00 03-20T13:00',
  ],
  ['a to-do with a due time', [todo('DTSTART:20270302T080000Z', 'DUE:20270305T140000Z')], '03-05T14:00'],
  [
    'a to-do with a due day and an alarm',
    [todo('DUE;VALUE=DATE:20270305', alarm(';RELATED=END:PT10H'))],
    '03-05T09:00',
  ],
  ...['20270307T230000Z', '20270308T050000Z', '20270308T235959Z', '20270309T045959Z'].map((until) => [
    `whole days until ${until}`,
    [event('DTSTART;VALUE=DATE:20270307', `RRULE:FREQ=DAILY;UNTIL=${until}`)],
    '03-07T08:00 03-08T08:00',
  ]),
  [
    'a repeat and an alarm set to its first time',
    [todo(WEEKLY, alarm(';VALUE=DATE-TIME:20270305T140000Z'))],
    '03-05T14:00 03-12T14:00 03-19T13:00',
  ],
  [
    'a moved occurrence that is named by its midnight',
    [
      event(WEEKLY[0], 'RRULE:FREQ=WEEKLY;COUNT=2'),
      event('RECURRENCE-ID;TZID=America/New_York:20270312T000000', 'DTSTART:20270313T180000Z'),
    ],
    '03-05T14:00 03-13T18:00',
  ],
  [
    "Outlook's mark for a whole day",
    [event('DTSTART;TZID=Tokyo Standard Time:20270305T000000', 'X-MICROSOFT-CDO-ALLDAYEVENT:TRUE')],
    '03-05T08:00',
  ],
  ['a start day and a due time', [todo('DTSTART;VALUE=DATE:20270301', 'DUE:20270303T160000Z')], '03-03T16:00'],
  ['a start time and a due day', [todo('DTSTART:20270301T100000', 'DUE;VALUE=DATE:20270303')], '03-03T08:00'],
  ['a start and a length to do it in', [todo('DTSTART:20270302T100000Z', 'DURATION:PT2H')], '03-02T12:00'],
  [
    'spaces after its lines',
    [event('DTSTART:20270308T100000Z ', 'RRULE:FREQ=WEEKLY;COUNT=1;BYDAY=MO ')],
    '03-08T10:00',
  ],
  ['an offset for a zone', [event('DTSTART;TZID=GMT+0800:20270305T090000')], '03-05T01:00'],
  [
    "Outlook's label for a zone",
    [event('DTSTART;TZID="(UTC-05:00) Eastern Time (US & Canada)":20270705T090000')],
    '07-05T13:00',
  ],
  ['cities for a zone', [event('DTSTART;TZID="(UTC+01:00) Amsterdam, Berlin, Bern":20270705T090000')], '07-05T07:00'],
])('an entry with %s', async (_what, blocks, expected) => {
  expect((await imported(calendar(...blocks))).times).toBe(expected);
});

test("a moved occurrence with no title has its series' title and alarm", async () => {
  const moved = block('VEVENT', 'UID:u1', 'RECURRENCE-ID:20270305T140000Z', 'DTSTART:20270306T140000Z');
  const { reminders } = await imported(calendar(event(WEEKLY, alarm(':-PT15M')), moved));
  expect(reminders[0]).toMatchObject({
    title: 'Dentist',
    nextAt: '2027-03-06T14:00:00.000Z',
    warnAt: '2027-03-06T13:45:00.000Z',
  });
});

test('a change to all later dates of an unknown series is reported', async () => {
  const moved = event('RECURRENCE-ID;RANGE=THISANDFUTURE:20270305T140000Z', 'DTSTART:20270305T160000Z');
  const { report } = await imported(calendar(moved));
  expect(report.changed).toEqual([
    { wording: { key: 'calendars.changeMeantAll' }, title: 'Dentist', reason: expect.stringContaining('later dates') },
  ]);
});

test('an event is one row at its own time, and rings once for each of its alarms, before and after that time', async () => {
  const alarms = [alarm(':-P1D'), alarm(':-PT15M'), alarm(':PT0S'), alarm(';RELATED=END:-PT5M')];
  const { app, reminders, report } = await imported(
    calendar(event('DTSTART:20270305T140000Z', 'DURATION:PT1H', 'LOCATION:Room 2', ...alarms)),
  );
  expect(report.imported).toHaveLength(1);
  expect(reminders).toMatchObject([{ nextAt: '2027-03-05T14:00:00.000Z', text: 'Room 2', isEvent: true }]);
  await app.pass(5 * 24 * HOUR);
  const rings = app
    .heard('reminder.delivered')
    .map(({ delivery }) => [delivery.deliveredAt.slice(5, 16), Boolean(delivery.warnsOf)]);
  expect(rings).toEqual([
    ['03-04T14:00', true],
    ['03-05T13:45', true],
    ['03-05T14:00', false],
    ['03-05T14:55', false],
  ]);
  expect(await app.call('agenda.today')).toMatchObject([{ state: 'due', at: '2027-03-05T14:00:00.000Z' }]);
  expect(await app.reminders()).toEqual([]);
});

test('an alarm after an event’s start does not ring once the event is done', async () => {
  const { app, reminders } = await imported(calendar(event('DTSTART:20270301T080000Z', alarm(':PT30M'))));
  await app.pass(HOUR);
  await app.act('done', { id: reminders[0].id });
  await app.pass(HOUR);
  expect(app.heard('reminder.delivered')).toHaveLength(1);
});

test('a zone that is known only by its offsets is taken for the best known of those that match', async () => {
  const { reminders } = await imported(
    calendar(CUSTOM_ZONE, event('DTSTART;TZID=Customized Time Zone:20270305T090000')),
  );
  expect(reminders).toMatchObject([{ zone: 'America/New_York' }]);
});

describe('importing a calendar again', () => {
  const FRIDAY = 'DTSTART:20270305T140000Z';
  const MOVED = event('DTSTART:20270304T100000Z');
  const CANCELLED = event(FRIDAY, 'STATUS:CANCELLED');
  const ONE_MOVED = event('RECURRENCE-ID:20270305T140000Z', 'DTSTART:20270306T140000Z');
  async function again(app, ...blocks) {
    const { report } = await imported(calendar(...blocks), app);
    const next = (await app.reminders()).map(({ warnAt, nextAt }) => (warnAt ?? nextAt).slice(5, 16)).join(' ');
    return { next, changed: report.changed.map(({ reason }) => reason).join(' ') };
  }

  test.each([
    ['a moved event', [event(FRIDAY)], [MOVED], '03-04T10:00', /updated/],
    ['a cancelled event', [event(FRIDAY)], [CANCELLED], '', /ended/],
    ['an event moved into the past', [event(FRIDAY)], [event('DTSTART:20270201T100000Z')], '', /ended/],
    ['a new alarm', [event(FRIDAY)], [event(FRIDAY, alarm(':-PT1H'))], '03-05T13:00', /updated/],
    ['a moved occurrence', [event(WEEKLY)], [event(WEEKLY), ONE_MOVED], '03-06T14:00 03-12T14:00', /updated/],
    ['an occurrence moved back', [event(WEEKLY), ONE_MOVED], [event(WEEKLY)], '03-05T14:00', /updated.*ended/],
    ['an occurrence without its series', [event(WEEKLY)], [ONE_MOVED], '03-06T14:00 03-12T14:00', /updated/],
    ['an entry that cannot be read', [event(FRIDAY)], [event('DTSTART:20270230T090000Z')], '03-05T14:00', /^$/],
    ['nothing new', [event(WEEKLY, alarm(':-PT1H'))], [event(WEEKLY, alarm(':-PT1H'))], '03-05T13:00', /^$/],
  ])('with %s', async (_what, before, after, next, changed) => {
    const { app } = await imported(calendar(...before));
    expect(await again(app, ...after)).toEqual({ next, changed: expect.stringMatching(changed) });
  });

  test('a cancelled event stays ended if the clock goes back, and comes back if it is reinstated', async () => {
    const { app } = await imported(calendar(event(FRIDAY)));
    await again(app, CANCELLED);
    await app.restart('2027-02-20T07:00:00Z');
    expect(await app.reminders()).toEqual([]);
    expect((await again(app, event(FRIDAY))).next).toBe('03-05T14:00');
  });

  test.each([[MOVED], [CANCELLED]])('an edited reminder is left, and reported (%#)', async (entry) => {
    const { app, reminders } = await imported(calendar(event(FRIDAY)));
    await app.act('edit', { id: reminders[0].id, revision: 0, title: 'Mine' });
    expect(await again(app, entry)).toEqual({ next: '03-05T14:00', changed: expect.stringContaining('edited') });
  });

  test('a paused reminder takes the new time and stays paused', async () => {
    const { app, reminders } = await imported(calendar(event(FRIDAY)));
    await app.act('pause', { id: reminders[0].id });
    expect(await imported(calendar(MOVED), app)).toMatchObject({
      times: '03-04T10:00',
      reminders: [{ status: 'paused' }],
    });
  });

  test('between an alarm and its event adds nothing', async () => {
    const content = calendar(event('DTSTART:20270301T080000Z', alarm(':-PT30M')));
    const { app } = await imported(content);
    await app.runUntil('2027-03-01T07:45:00Z');
    expect((await imported(content, app)).report).toMatchObject({
      imported: [],
      changed: [],
      skipped: [{ reason: 'It is already here.' }],
    });
  });
});

describe('a file as people save it', () => {
  const clean = calendar(
    block('VEVENT', 'SUMMARY:牙医\\, café', 'DESCRIPTION:One\\nTwo\\; three', 'DTSTART:20270305T140000Z'),
  );
  const bytes = Buffer.from(clean);
  const inside = bytes.indexOf('牙') + 1;
  test.each([
    ['LF', clean.replaceAll('\r\n', '\n')],
    ['CR', clean.replaceAll('\r\n', '\r')],
    ['a byte-order mark and blank lines', `\uFEFF${clean.replaceAll('\r\n', '\r\n\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    ['no final line break', clean.trimEnd()],
    ['names in lower case', clean.replace(/^[A-Z]+:(V[A-Z]+)?/gm, (name) => name.toLowerCase())],
    [
      'a line folded inside a character',
      Buffer.concat([bytes.subarray(0, inside), Buffer.from('\r\n\t'), bytes.subarray(inside)]),
    ],
  ])('with %s reads like a clean one', async (_how, content) => {
    expect((await imported(content)).reminders).toMatchObject([
      { title: '牙医, café', text: 'One\nTwo; three', nextAt: '2027-03-05T14:00:00.000Z' },
    ]);
  });

  test.each([
    ['is in Latin-1', Buffer.from(clean, 'latin1'), 'not UTF-8'],
    ['is no calendar', 'Subject,Start Date\n', 'BEGIN:VCALENDAR'],
    ['has no entries', calendar(), 'no event'],
    ['is too large', Buffer.alloc(21 * 2 ** 20), '20 MiB'],
  ])('that %s is refused with the cause, and changes nothing', async (_how, content, cause) => {
    const app = testCore(NOW);
    const failure = await failureOf(imported(content, app));
    expect(failure).toMatchObject({ code: 'calendar/unreadable', message: expect.stringContaining(cause) });
    expect(await app.call('session.list')).toEqual([]);
  });
});

test('the report says what was skipped and why, and a faulty entry costs no other', async () => {
  const named = (title, ...lines) => block('VEVENT', `SUMMARY:${title}`, ...lines);
  const ahead = 'DTSTART:20270305T140000Z';
  const content = calendar(
    'X-WR-CALNAME:Family',
    named('Past', 'DTSTART:20200101T090000Z'),
    named('Zone', 'DTSTART;TZID=Atlantis:20270305T090000'),
    named('Date', 'DTSTART:20270230T090000Z'),
    named('Rule', ahead, 'RRULE:FREQ=DAILY;BYHOUR=99'),
    named('Garbled', ahead, 'this is not a property'),
    ['BEGIN:VEVENT', 'SUMMARY:Cut', ahead],
    named('Sound', ahead),
    block('VEVENT', 'SUMMARY:Undated'),
    block('VTODO', 'SUMMARY:Finished', 'DUE:20270305T140000Z', 'STATUS:COMPLETED'),
    block('VJOURNAL', 'SUMMARY:Diary'),
  );
  const { app, report } = await imported(content);
  expect(report.imported).toMatchObject([{ title: 'Garbled' }, { title: 'Sound' }]);
  expect(report.changed).toMatchObject([
    { title: 'Garbled', reason: expect.stringContaining('this is not a property') },
  ]);
  expect(report.skipped.map(({ title, reason }) => `${title}: ${reason}`)).toEqual(
    [
      /Past.*past/,
      /Zone.*Atlantis/,
      /Date.*20270230/,
      /Rule.*99/,
      /Cut.*cut off/,
      /Undated.*no date/,
      /Finished.*done/,
      /Diary.*neither/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(await app.call('session.list')).toMatchObject([{ id: report.sessionId, title: 'Family' }]);

  const again = await imported(content, app);
  expect([again.reminders.length, again.report.skipped.at(-1).reason]).toEqual([2, 'It is already here.']);
});

describe('export', () => {
  async function exported(when, more = {}, title = 'Standup') {
    const app = testCore(NOW);
    const original = await app.remind(await app.session(), title, when, more);
    const path = join(tempDir(), 'out.ics');
    const report = await app.call('calendar.export', { path });
    return { app, original, report, text: readFileSync(path, 'utf8') };
  }

  test.each([
    ['tomorrow 9am', 0],
    ['every 90 minutes', 0],
    ['daily 02:30 America/New_York', 0],
    ['daily 02:30 from March 28', 0],
    ['every other Monday at 9am and 5pm Asia/Tokyo, 7 times', 0],
    ['monthly on the 30th', 0],
    ['monthly on the 31st until 2027-12-31', 0],
    ['last weekday of every month UTC', 0],
    ['every feb 29', 0],
    ['*/20 9-11 * 3,4 1-5', 0],
    ['0 9 L * *', 0],
    ['0 9 * * FRI#2', 0],
    ['DTSTART:20270101T090000 RRULE:FREQ=DAILY;INTERVAL=3 EXDATE:20270305', 0],
    ['0 9 13 * 5', 1],
    ['daily at 9:15 and 17:40', 1],
  ])('"%s" comes back with the same times', async (when, listed) => {
    const { original, report, text } = await exported(when);
    const { reminders } = await imported(text);
    expect(
      reminders
        .flatMap((reminder) => timesOf(reminder, 40))
        .sort()
        .slice(0, 40),
    ).toEqual(timesOf(original, 40));
    expect(report.changed).toHaveLength(listed);
  });

  test("another reader gets the same times from the file's own zone definition", async () => {
    const { original, text } = await exported('every Friday 16:00 Europe/Paris');
    const series = new ICAL.Event(ICAL.Component.fromString(text).getFirstSubcomponent('vevent')).iterator();
    expect(Array.from({ length: 60 }, () => series.next().toUnixTime() * 1000)).toEqual(timesOf(original, 60));
  });

  test('text stays text, lines stay short, and the reminder is known again at home', async () => {
    const details = { text: `a,b;c\\d\nEND:VEVENT\r\nBEGIN:VEVENT\n${'长🙂'.repeat(90)}`, lateLimit: '30m' };
    const { app, text } = await exported('daily', details, 'A; B, "C" \\n');
    expect(Math.max(...text.split('\r\n').map((line) => Buffer.byteLength(line)))).toBeLessThanOrEqual(75);
    expect((await imported(text)).reminders).toMatchObject([
      { title: 'A; B, "C" \\n', text: details.text.replace('\r', ''), lateLimitSeconds: 1800, zone: null },
    ]);
    expect((await imported(text, app)).report.skipped).toMatchObject([{ reason: 'It is already here.' }]);
  });

  test.each([
    ['tomorrow 9am', null],
    ['tomorrow 9am America/New_York', 'America/New_York'],
    ['tomorrow 9am UTC', 'UTC'],
    ['every 90 minutes', null],
  ])('"%s" comes back in its zone, though it is written in UTC', async (when, zone) => {
    const { original, text } = await exported(when);
    expect((await imported(text)).reminders).toMatchObject([{ zone, nextAt: original.nextAt }]);
  });

  test('one that has rung and is not done is written as a to-do, and one that is done is left out', async () => {
    const { app, original } = await exported('daily');
    const [, paid] = [await app.remind(original.sessionId, 'Tax'), await app.remind(original.sessionId, 'Paid')];
    await app.pass(2 * HOUR);
    await app.act('done', { id: paid.id });
    const path = join(tempDir(), 'out.ics');
    expect(await app.call('calendar.export', { path })).toMatchObject({ exported: 2, skipped: [] });
    const text = readFileSync(path, 'utf8');
    expect(text).toMatch(/BEGIN:VTODO(?:(?!END:).)*DUE:20270301T080000Z(?:(?!END:).)*SUMMARY:Tax/s);
    expect(text).not.toContain('Paid');
    expect((await app.call('calendar.import', { path })).imported).toEqual([]);
  });

  test('whole days that repeat have no hour, follow the usual one, and are written as days again', async () => {
    const birthday = calendar(event('DTSTART;VALUE=DATE:19500704', 'RRULE:FREQ=YEARLY'));
    const { app, reminders } = await imported(birthday);
    const view = () => app.call('reminder.view', { id: reminders[0].id });
    expect(await view()).toMatchObject({ allDay: true, at: '2027-07-04T07:00:00.000Z' });

    await app.call('settings.set', { usualHour: '07:30' });
    await app.pass(30_000);
    expect(await view()).toMatchObject({ allDay: true, at: '2027-07-04T05:30:00.000Z' });
    expect((await imported(birthday, app)).report.skipped).toMatchObject([{ reason: 'It is already here.' }]);
    const path = join(tempDir(), 'out.ics');
    await app.call('calendar.export', { path });
    expect(readFileSync(path, 'utf8')).toContain('DTSTART;VALUE=DATE:20270704\r\n');

    const { id, revision } = (await view()).reminder;
    await app.act('edit', { id, revision, parts: { time: '18:00' } });
    expect(await view()).toMatchObject({ allDay: false, at: '2027-07-04T16:00:00.000Z' });
  });

  test("an alarm's lead and a pause survive the round trip", async () => {
    const first = await imported(calendar(event(WEEKLY, alarm(':-P1DT30M'))));
    await first.app.act('pause', { id: first.reminders[0].id });
    const path = join(tempDir(), 'out.ics');
    await first.app.call('calendar.export', { path });
    expect(await imported(readFileSync(path))).toMatchObject({
      reminders: [{ status: 'paused', alarms: [{ days: 1, seconds: 1800 }] }],
    });
  });
});
