import { describe, expect, test } from 'vitest';
import { alarm, block, calendar, event, importedInTurn, todo } from '../support/calendars.ts';

const FRIDAY = 'DTSTART:20270305T140000Z';
const read = (...blocks) => importedInTurn([calendar(...blocks)]);
const alarmWith = (trigger, ...lines) => block('VALARM', 'ACTION:DISPLAY', `TRIGGER${trigger}`, ...lines);
const part = (name, start, from, to, ...lines) =>
  block(name, `DTSTART:${start}`, `TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`, ...lines);

describe('a repeat rule', () => {
  test.each([
    'FREQ=WEEKLY; COUNT=2; BYDAY=FR, MO;',
    'freq=weekly;count=2;byday=fr,mo',
    'FREQ=WEEKLY;;COUNT=2;BYDAY=FR,MO,;BYMONTH=',
    'FREQ=WEEKLY\\;COUNT=2\\;BYDAY=FR\\,MO',
    'X-NAME=1;FREQ=WEEKLY;COUNT=2;COUNT=2;BYDAY=FR,MO;RSCALE=GREGORIAN',
    'FREQ=WEEKLY;BYDAY=FR,MO;COUNT=2;UNTIL=20280101T000000Z',
    'FREQ=WEEKLY;BYDAY=FR,MO;COUNT=9;UNTIL=20270308T140000Z',
    'FREQ=WEEKLY;BYDAY=FR,MO;COUNT=0;UNTIL=2027-03-08T14:00Z',
    'FREQ=WEEKLY;COUNT=2;BYDAY=FR,MO\r\nRRULE:BYDAY=MO,FR;INTERVAL=1;COUNT=2;FREQ=WEEKLY',
  ])('written as %j is read', async (rule) => {
    expect(await read(event(FRIDAY, `RRULE:${rule}`))).toMatchObject({ rings: '03-05T14:00 03-08T14:00', remarks: '' });
  });

  test.each([
    ['RRULE:FREQ=DAILY\r\nRRULE:FREQ=WEEKLY', /more than one/],
    ['RRULE:FREQ=DAILY;COUNT=2;COUNT=3', /COUNT=3/],
    ['RRULE:FREQ=YEARLY;RSCALE=CHINESE', /RSCALE/],
    ['RRULE every day', /EVERYDAY/],
  ])('written as %j is refused, since its meaning is not plain', async (rule, reason) => {
    expect(await read(event(FRIDAY, rule))).toMatchObject({ rings: '', remarks: expect.stringMatching(reason) });
  });

  test.each([
    ['in another zone', [FRIDAY, 'RDATE;TZID=Asia/Tokyo:20270306T230000'], '03-05T14:00 03-06T14:00'],
    ['as a period', [FRIDAY, 'RDATE;VALUE=PERIOD:20270305T140000Z/PT1H'], '03-05T14:00 03-06T14:00'],
    ['as a day', [FRIDAY, 'RDATE;VALUE=DATE:20270306,20270309'], '03-05T14:00 03-06T14:00 03-09T14:00'],
    ['of whole days', ['DTSTART;VALUE=DATE:20270305', 'RDATE;VALUE=DATE:20270306'], '03-05T08:00 03-06T08:00'],
    ['that is also left out', [FRIDAY, 'RDATE:20270306T140000Z', 'EXDATE:20270306T140000Z'], '03-05T14:00'],
  ])('and an added date %s do not ring twice', async (_how, lines, rings) => {
    expect((await read(event(lines, 'RRULE:FREQ=DAILY;COUNT=2'))).rings).toBe(rings);
  });
});

describe('zones', () => {
  // No real zone changes its clocks on these days.
  const ISLAND = block(
    'VTIMEZONE',
    'TZID:Island\\, outer',
    part('STANDARD', '16010101T030000', '+0320', '+0220', 'RRULE:FREQ=YEARLY;BYMONTH=9;BYDAY=1WE'),
    part('DAYLIGHT', '16010101T020000', '+0220', '+0320', 'RRULE:FREQ=YEARLY; BYMONTH=3; BYDAY=2WE;'),
  );
  const island = (name, time) => `${name};TZID="Island, outer":${time}`;
  const weekly = (end, ...lines) => event(island('DTSTART', '20270305T100000'), `RRULE:FREQ=WEEKLY;${end}`, ...lines);

  test.each([
    ['a date in summer', [event(island('DTSTART', '20270705T100000'))], '07-05T06:40'],
    ['a time that its clocks skip', [event(island('DTSTART', '20270310T023000'))], '03-10T00:10'],
    ['a series', [weekly('COUNT=3')], '03-05T07:40 03-12T06:40 03-19T06:40'],
    ['an end in UTC', [weekly('UNTIL=20270312T064000Z')], '03-05T07:40 03-12T06:40'],
    ['a date left out', [weekly('COUNT=3', 'EXDATE:20270312T064000Z')], '03-05T07:40 03-19T06:40'],
    ['an alarm days before', [weekly('COUNT=2', alarm(':-P3D'))], '03-02T07:40 03-09T07:40'],
    [
      'a changed date',
      [weekly('COUNT=2'), event(island('RECURRENCE-ID', '20270312T100000'), island('DTSTART', '20270312T120000'))],
      '03-05T07:40 03-12T08:40',
    ],
  ])("that only the file's own rules describe: %s", async (_what, blocks, rings) => {
    expect(await read(ISLAND, ...blocks)).toMatchObject({ rings, remarks: '' });
  });

  test.each([
    ['moves one date', 'RECURRENCE-ID', '03-05T07:40 03-12T08:40 03-19T06:40'],
    ['moves all later dates', 'RECURRENCE-ID;RANGE=THISANDFUTURE', '03-05T07:40 03-12T08:40 03-19T08:40'],
  ])('a later file %s of a series in such a zone', async (_what, name, rings) => {
    const change = event('SEQUENCE:1', island(name, '20270312T100000'), island('DTSTART', '20270312T120000'));
    const files = [calendar(ISLAND, weekly('COUNT=3')), calendar('METHOD:REQUEST', ISLAND, change)];
    expect(await importedInTurn(files)).toMatchObject({
      rings,
      remarks: expect.not.stringMatching(/cannot|could not/),
    });
  });

  test('an endless series in such a zone is listed, and the report says how far', async () => {
    const { reminders, remarks } = await read(ISLAND, weekly('INTERVAL=1'));
    expect(reminders[0].rule.at).toHaveLength(1000);
    expect(remarks).toContain('up to 2046-04-27');
  });

  test.each([
    ['a fixed offset', 'Ship', [part('STANDARD', '19700101T000000', '-0220', '-0220')], '07-05T12:20'],
    ['an offset that begins later', 'Ship', [part('STANDARD', '20300101T000000', '+0220', '+0300')], '07-05T07:40'],
    [
      'listed changes, under a name that means something else',
      'GMT',
      [
        part('STANDARD', '20261025T020000', '+0100', '+0000'),
        part('DAYLIGHT', '20260329T010000', '+0000', '+0100', 'RDATE:20270328T010000'),
      ],
      '07-05T09:00',
    ],
    ['no readable offset', 'Ship', [part('STANDARD', '19700101T000000', 'x', 'y')], ''],
  ])('defined by %s', async (_how, name, parts, rings) => {
    const zone = block('VTIMEZONE', `TZID:${name}`, 'a stray line', ...parts);
    expect((await read(zone, event(`DTSTART;TZID=${name}:20270705T100000`))).rings).toBe(rings);
  });

  test('an offset with a colon and no quotes is read', async () => {
    expect((await read(event('DTSTART;TZID=GMT+05:30:20270305T100000'))).rings).toBe('03-05T04:30');
  });

  test.each([
    [
      'a series with no zone',
      ['DTSTART:20270305T090000', 'RRULE:FREQ=WEEKLY;COUNT=3', 'EXDATE:20270312T090000'],
      '03-05T14:00 03-19T13:00',
    ],
    ['a time in UTC', [FRIDAY], '03-05T14:00'],
    ['a time with a zone', ['DTSTART;TZID=Asia/Tokyo:20270305T090000'], '03-05T00:00'],
    ['a whole day', ['DTSTART;VALUE=DATE:20270305'], '03-05T08:00'],
  ])("the calendar's own zone and %s", async (_what, lines, rings) => {
    expect((await read(event(lines), 'X-WR-TIMEZONE:America/New_York')).rings).toBe(rings);
  });

  test("joined calendars each keep their own, and an unknown one gives way to the device's", async () => {
    const inZone = (zone) =>
      calendar(`X-WR-TIMEZONE:${zone}`, block('VEVENT', `UID:${zone}`, 'DTSTART:20270305T090000'));
    expect(await importedInTurn([`${inZone('Asia/Tokyo')}\uFEFF${inZone('Atlantis')}`])).toMatchObject({
      rings: '03-05T00:00 03-05T08:00',
      remarks: expect.stringContaining('Atlantis'),
    });
  });
});

describe('an alarm', () => {
  const TWICE = 'RRULE:FREQ=WEEKLY;COUNT=2';
  const REPEAT = ['REPEAT:1', 'DURATION:PT10M'];
  const berlin = (name, time) => `${name};TZID=Europe/Berlin:${time}`;
  test.each([
    [
      'repeats on each date',
      [FRIDAY, TWICE, alarmWith(':-PT30M', REPEAT)],
      '03-05T13:30 03-05T13:40 03-12T13:30 03-12T13:40',
    ],
    [
      'repeats from a set time',
      [FRIDAY, alarmWith(';VALUE=DATE-TIME:20270304T100000Z', REPEAT)],
      '03-04T10:00 03-04T10:10',
    ],
    ['repeats onto another', [FRIDAY, alarmWith(':-PT30M', REPEAT), alarm(':-PT20M')], '03-05T13:30 03-05T13:40'],
    ['is written twice, in days and in hours', [FRIDAY, alarm(':-P1D'), alarm(':-PT24H')], '03-04T14:00'],
    ['has begun to repeat', ['DTSTART:20270301T072500Z', alarmWith(':-PT30M', REPEAT)], '03-01T07:05'],
    [
      'was dismissed before its repeat',
      ['DTSTART:20270301T072500Z', alarmWith(':-PT30M', REPEAT, 'ACKNOWLEDGED:20270301T065600Z')],
      '03-01T07:25',
    ],
    ['was dismissed', [FRIDAY, alarmWith(':-P1D', 'ACKNOWLEDGED:20270304T140000Z'), alarm(':-PT5M')], '03-05T13:55'],
    ['was dismissed at the start', [FRIDAY, alarmWith(':PT0S', 'ACKNOWLEDGED:20270305T140100Z')], ''],
    [
      'was dismissed before it was moved',
      [FRIDAY, alarmWith(':-PT5M', 'ACKNOWLEDGED:20270201T140000Z')],
      '03-05T13:55',
    ],
    [
      'was dismissed for one date',
      [FRIDAY, TWICE, alarmWith(':-PT5M', 'ACKNOWLEDGED:20270305T135600Z')],
      '03-12T13:55',
    ],
    ['was dismissed in Thunderbird', [FRIDAY, TWICE, 'X-MOZ-LASTACK:20270305T135600Z', alarm(':-PT5M')], '03-12T13:55'],
    ['counts from the end of a whole day', ['DTSTART;VALUE=DATE:20270305', alarm(';RELATED=END:-PT1H')], '03-05T22:00'],
    [
      'counts from each end of a whole day',
      ['DTSTART;VALUE=DATE:20270305', alarm(':-PT1H'), alarm(';RELATED=END:-PT1H')],
      '03-04T22:00 03-05T22:00',
    ],
    [
      'counts from the end of whole days, one of them short',
      ['DTSTART;VALUE=DATE:20270321', 'DTEND;VALUE=DATE:20270322', TWICE, alarm(';RELATED=END:-PT1H')],
      '03-21T22:00 03-28T21:00',
    ],
    [
      'counts days from an end after a clock change',
      [berlin('DTSTART', '20270327T100000'), berlin('DTEND', '20270330T100000'), alarm(';RELATED=END:-P1D')],
      '03-29T08:00',
    ],
    [
      'counts from a length in days across a clock change',
      [berlin('DTSTART', '20270327T100000'), 'DURATION:P2D', alarm(';RELATED=END:-PT1H')],
      '03-29T07:00',
    ],
    ['is set in a zone', [FRIDAY, alarm(';VALUE=DATE-TIME;TZID=Asia/Tokyo:20270305T090000')], '03-05T00:00'],
  ])('that %s', async (_what, lines, rings) => {
    expect((await read(event(...lines))).rings).toBe(rings);
  });

  test('that repeats on a single date is one reminder, and an endless repeat is cut with a word', async () => {
    const { reminders, remarks } = await read(event(FRIDAY, alarmWith(':PT0S', 'REPEAT:999999', 'DURATION:PT1M')));
    expect(reminders.map(({ alarms }) => alarms.length)).toEqual([50]);
    expect(remarks).toContain('only 50 times');
  });
});

describe('a fault costs only itself', () => {
  test.each([
    ['X-MAP=70.5', /^$/],
    ['SEQUENCE:first', /^$/],
    ['GEO:north', /^$/],
    ['END:VALARM', /^$/],
    ['BEGIN:VFOO', /^$/],
    [FRIDAY, /^$/],
    ['ATTENDEE;CN="Ann:mailto:ann@example.org', /left out.*Ann/],
    ['DTEND:soon', /left out.*DTEND:soon/],
    ['DURATION:1 hour', /left out.*1 hour/],
    ['EXDATE:20270230T140000Z', /left out.*20270230/],
    ['RDATE;TZID=Atlantis:20270306T140000', /left out.*Atlantis/],
    [alarm(':soon'), /alarm.*left out.*soon/],
    [alarm(':-P99999999999W'), /alarm.*left out/],
    [block('VALARM', 'ACTION:DISPLAY'), /alarm.*left out/],
    [alarmWith(':-PT5M', 'REPEAT:3'), /only once/],
    [['BEGIN:VALARM', 'TRIGGER:-PT5M'], /^$/],
  ])('%j', async (fault, remarks) => {
    expect(await read(event(fault, FRIDAY, alarm(':-PT5M')))).toMatchObject({
      rings: '03-05T13:55',
      remarks: expect.stringMatching(remarks),
    });
  });

  test('one bad date in a list', async () => {
    const series = event(FRIDAY, 'RRULE:FREQ=DAILY;COUNT=3', 'EXDATE:never,20270306T140000Z,');
    expect((await read(series)).rings).toBe('03-05T14:00 03-07T14:00');
  });

  test('a changed date that names no occurrence', async () => {
    const change = event('RECURRENCE-ID:next', 'SEQUENCE:4', 'DTSTART:20270309T140000Z');
    expect(await read(event(FRIDAY), change)).toMatchObject({
      rings: '03-05T14:00',
      remarks: expect.stringContaining('next'),
    });
  });

  test("a to-do's start, when it says when it is due", async () => {
    expect((await read(todo('DTSTART:0', 'DUE:20270305T140000Z'))).rings).toBe('03-05T14:00');
  });

  test("an alarm's own UID and title are not its entry's", async () => {
    const mail = alarmWith(':PT0S', 'UID:alarm', 'SUMMARY:Mail');
    const { reminders } = await read(block('VEVENT', mail, 'UID:u1', 'SUMMARY:Dentist', FRIDAY));
    expect(reminders).toMatchObject([{ title: 'Dentist', calendarKey: 'u1\n\n0d0s' }]);
  });

  test.each([
    [event('DTSTART:99991231T235959', alarm(':P5000W'))],
    [event('DTSTART:99991231T235959', 'DURATION:P9D', alarm(';RELATED=END:-P1D'))],
  ])('dates that run off the calendar are given as the reason in plain words (%#)', async (entry) => {
    expect(await read(entry)).toMatchObject({ reminders: [], remarks: 'Its dates cannot be worked out.' });
  });

  test('a to-do whose dates run off the calendar arrives with no time, and marked', async () => {
    const { reminders } = await read(todo('DTSTART;VALUE=DATE:99991231', 'DURATION:P9D'));
    expect(reminders).toMatchObject([{ nextAt: null, toCheck: '99991231' }]);
  });
});

describe('spaces before BEGIN', () => {
  const clean = calendar(event(FRIDAY, 'DESCRIPTION:Bring the\r\n  card', alarm(':-PT5M')));
  test.each([
    ['at the start of the file', `  \t${clean}`],
    ['after a byte-order mark and a blank line', `\uFEFF \r\n ${clean}`],
    ['on each such line', clean.replace(/^(BEGIN|END)/gm, ' $1')],
    ['and before every other line', clean.replace(/^(?=.)/gm, '    ')],
  ])('%s', async (_where, content) => {
    expect(await importedInTurn([content])).toMatchObject({
      rings: '03-05T13:55',
      remarks: '',
      reminders: [{ title: 'Dentist', text: expect.stringMatching(/Bring the card$/) }],
    });
  });

  test('do not split a long line that was folded just there', async () => {
    const { reminders } = await read(event(`DESCRIPTION:${'x'.repeat(62)}`, ' END:VEVENT', FRIDAY));
    expect(reminders[0].text).toMatch(/xEND:VEVENT$/);
  });
});
