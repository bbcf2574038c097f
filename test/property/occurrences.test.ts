import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../shared/instants.ts';
import { resolveMoment } from '../../shared/schedule/calendar/wall-time.ts';
import { firstOccurrences, occurrencesOf, withCount } from '../../shared/schedule/occurrences.ts';
import { SEEDED } from '../support/seeded.ts';

// The walk below shares nothing with the product: it visits every day, and knows zones only through Intl.

const CLOCK_CHANGES = [
  ['America/New_York', '2027-03-14T07:00Z', '2027-11-07T06:00Z'],
  ['Europe/Berlin', '2027-03-28T01:00Z', '2027-10-31T01:00Z'],
  ['America/Santiago', '2027-09-05T04:00Z', '2027-04-04T03:00Z'],
  ['America/Havana', '2027-03-14T05:00Z', '2027-11-07T05:00Z'],
  ['America/Nuuk', '2027-03-28T01:00Z', '2027-10-31T01:00Z'],
  ['Australia/Lord_Howe', '2027-10-02T15:30Z', '2027-04-03T15:00Z'],
  ['Pacific/Chatham', '2027-09-25T14:00Z', '2027-04-03T14:00Z'],
  ['Antarctica/Troll', '2027-03-28T01:00Z', '2027-10-31T01:00Z'],
  ['Africa/Casablanca', '2024-03-10T02:00Z', '2024-04-14T02:00Z'],
  ['Pacific/Apia', '2011-12-30T10:00Z'],
  ['Asia/Kathmandu', '2028-02-29T00:00Z'],
  ['UTC', '2027-12-31T23:00Z'],
].flatMap(([zone, ...instants]) => instants.map((instant) => ({ zone, around: Date.parse(instant) })));
const REACH_DAYS = 70;
const CODES = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

const formats = new Map();
const offsets = new Map();
function offsetAt(instant, zone) {
  const key = `${zone} ${Math.floor(instant / (15 * MINUTE))}`;
  if (!formats.has(zone))
    formats.set(zone, new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' }));
  if (!offsets.has(key)) {
    const [, sign, hours = 0, minutes = 0] = /GMT(?:([+-])(\d\d):(\d\d))?/.exec(formats.get(zone).format(instant));
    offsets.set(key, (sign === '-' ? -1 : 1) * (hours * HOUR + minutes * MINUTE));
  }
  return offsets.get(key);
}

function instantsShowing(wall, zone, everyPass) {
  const [before, after] = [offsetAt(wall - DAY, zone), offsetAt(wall + DAY, zone)];
  const showing = [wall - before, wall - after].filter((instant) => instant + offsetAt(instant, zone) === wall);
  return everyPass ? showing : [showing[0] ?? wall - before];
}

function facts(day) {
  const date = new Date(day * DAY);
  const [year, month, monthDay] = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
  const length = new Date(Date.UTC(year, month, 0)).getUTCDate();
  const weekday = ((date.getUTCDay() + 6) % 7) + 1;
  return { day, year, month, monthDay, length, weekday, week: (day - weekday + 4) / 7, months: year * 12 + month };
}
const isNth = (d, nth) => (nth === -1 ? d.monthDay + 7 > d.length : Math.ceil(d.monthDay / 7) === nth);

const some = (min, max, most = 3) =>
  fc.uniqueArray(fc.integer({ min, max }), { minLength: 1, maxLength: most }).map((list) => list.sort((a, b) => a - b));
const hours = fc
  .uniqueArray(fc.constantFrom(0, 1, 2, 3, 9, 23), { minLength: 1, maxLength: 3 })
  .map((list) => list.sort((a, b) => a - b));
const minutes = fc.constantFrom([0], [30], [15, 45], [0, 30]);
const timesOf = (hourList, minuteList) =>
  hourList.flatMap((hour) => minuteList.map((minute) => hour * 3600 + minute * 60));
const every = fc.integer({ min: 1, max: 3 });
const nth = fc.constantFrom(1, 2, 5, -1);
const ALL_HOURS = Array.from({ length: 24 }, (_, hour) => hour);

// Each kind gives the rule's own fields, and for the walk, its times on a day `d` given the first day `s`.
const calendar = fc
  .tuple(
    every,
    hours,
    minutes,
    some(1, 7),
    nth,
    fc.uniqueArray(fc.constantFrom(1, 14, 28, 29, 30, 31, -1), { minLength: 1, maxLength: 3 }),
    some(1, 12, 6),
    fc.nat(4),
  )
  .map(([n, hourList, minuteList, weekdays, position, monthDays, months, which]) => {
    const times = timesOf(hourList, minuteList);
    const onMonthDay = (d) => monthDays.some((day) => d.monthDay === (day === -1 ? d.length : Math.min(day, d.length)));
    const [fields, matches] = [
      [{ unit: 'day' }, (d, s) => (d.day - s.day) % n === 0],
      [{ unit: 'week', weekdays }, (d, s) => (d.week - s.week) % n === 0 && weekdays.includes(d.weekday)],
      [{ unit: 'month', monthDays }, (d, s) => (d.months - s.months) % n === 0 && onMonthDay(d)],
      [
        { unit: 'month', weekdays: [weekdays[0]], nth: position },
        (d, s) => (d.months - s.months) % n === 0 && d.weekday === weekdays[0] && isNth(d, position),
      ],
      [
        { unit: 'year', months, monthDays },
        (d, s) => (d.year - s.year) % n === 0 && months.includes(d.month) && onMonthDay(d),
      ],
    ][which];
    return { rule: { kind: 'calendar', every: n, times, ...fields }, timesOn: (d, s) => (matches(d, s) ? times : []) };
  });

const cron = fc
  .tuple(
    minutes,
    fc.option(hours, { freq: 3 }),
    some(1, 31, 9),
    some(1, 7),
    nth,
    fc.option(some(1, 12, 8), { freq: 2 }),
    fc.nat(5),
  )
  .map(([minuteList, hourList, monthDays, weekdays, position, months, which]) => {
    const [onDate, onWeekday] = [(d) => monthDays.includes(d.monthDay), (d) => weekdays.includes(d.weekday)];
    const [monthDay, weekday, matches] = [
      ['*', '*', () => true],
      [monthDays, '*', onDate],
      ['*', weekdays, onWeekday],
      [monthDays, weekdays, (d) => onDate(d) || onWeekday(d)],
      ['L', '*', (d) => d.monthDay === d.length],
      [
        '*',
        weekdays[0] + (position === -1 ? 'L' : `#${position}`),
        (d) => d.weekday === weekdays[0] && isNth(d, position),
      ],
    ][which];
    return {
      rule: { kind: 'cron', expression: `${minuteList} ${hourList ?? '*'} ${monthDay} ${months ?? '*'} ${weekday}` },
      timesOn: (d) =>
        matches(d) && (months ?? [d.month]).includes(d.month) ? timesOf(hourList ?? ALL_HOURS, minuteList) : [],
      everyPass: hourList === null,
    };
  });

const rrule = fc
  .tuple(every, hours, minutes, some(1, 7), fc.nat(4))
  .map(([n, hourList, minuteList, weekdays, which]) => {
    const times = timesOf(hourList, minuteList);
    const at = `BYHOUR=${hourList};BYMINUTE=${minuteList}`;
    const days = `BYDAY=${weekdays.map((day) => CODES[day - 1])}`;
    const lastOfThem = (d) =>
      Array.from({ length: d.length - d.monthDay }, (_, ahead) => facts(d.day + ahead + 1)).every(
        (later) => !weekdays.includes(later.weekday),
      );
    const fiveHourly = (d, s) =>
      timesOf(
        ALL_HOURS.filter((hour) => ((d.day - s.day) * 24 + hour) % 5 === 0),
        [0],
      );
    const [text, timesOn] = [
      [`FREQ=DAILY;INTERVAL=${n};${at}`, (d, s) => (d.day - s.day) % n === 0 && times],
      [
        `FREQ=WEEKLY;INTERVAL=${n};${days};${at}`,
        (d, s) => (d.week - s.week) % n === 0 && weekdays.includes(d.weekday) && times,
      ],
      [`FREQ=MONTHLY;BYMONTHDAY=14,31;${at}`, (d) => [14, 31].includes(d.monthDay) && times],
      [
        `FREQ=MONTHLY;${days};${at};BYSETPOS=-1`,
        (d) => weekdays.includes(d.weekday) && lastOfThem(d) && times.slice(-1),
      ],
      [`FREQ=HOURLY;INTERVAL=5;${days}`, (d, s) => weekdays.includes(d.weekday) && fiveHourly(d, s)],
    ][which];
    return { rule: { kind: 'rrule', rrule: text }, timesOn: (d, s) => timesOn(d, s) || [] };
  });

const nearby = fc.oneof(
  fc.integer({ min: -12, max: 12 }).map((quarters) => quarters * 15 * MINUTE),
  fc.integer({ min: -2 * DAY, max: 2 * DAY }),
  fc.integer({ min: -60 * DAY, max: 60 * DAY }),
);

test.each([
  ['calendar rules', calendar],
  ['cron', cron],
  ['RRULE', rrule],
])(
  '%s: next, previous and count agree with a walk over every day, across zones and clock changes',
  async (_name, kind) => {
    let compared = 0;
    const startsAgo = fc.oneof(fc.integer({ min: -5, max: 60 }), fc.integer({ min: 0, max: 4000 }));
    await fc.assert(
      fc.property(
        kind,
        fc.constantFrom(...CLOCK_CHANGES),
        startsAgo,
        nearby,
        nearby,
        (drawn, { zone, around }, ago, first, second) => {
          const centre = Math.floor(around / DAY);
          const start = facts(centre - ago);
          const walked = new Set();
          for (let day = Math.max(start.day, centre - REACH_DAYS); day <= centre + REACH_DAYS; day++) {
            for (const time of drawn.timesOn(facts(day), start)) {
              for (const instant of instantsShowing(day * DAY + time * 1000, zone, drawn.everyPass))
                walked.add(instant);
            }
          }
          const all = [...walked].sort((a, b) => a - b);
          const startText = new Date(start.day * DAY).toISOString().slice(0, drawn.rule.kind === 'rrule' ? 19 : 10);
          const occurrences = occurrencesOf({ ...drawn.rule, start: startText }, zone);
          const [from, to] = [around + Math.min(first, second), around + Math.max(first, second)];
          const inReach = (instant) => (Math.abs(instant - around) < (REACH_DAYS - 3) * DAY ? instant : undefined);

          for (const instant of [from, to]) {
            expect(inReach(occurrences.after(instant))).toBe(inReach(all.find((other) => other > instant)));
            expect(inReach(occurrences.upTo(instant))).toBe(inReach(all.findLast((other) => other <= instant)));
          }
          expect(occurrences.countBetween(from, to)).toBe(all.filter((other) => other >= from && other < to).length);
          if (all.length > 0) compared++;
        },
      ),
      SEEDED(700),
    );
    expect(compared).toBeGreaterThan(400);
  },
);

test('a count ends where stepping from each occurrence to the next does', () => {
  const counts = fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 400, max: 900 }));
  fc.assert(
    fc.property(fc.oneof(calendar, cron, rrule), fc.constantFrom(...CLOCK_CHANGES), counts, (drawn, place, count) => {
      const { zone, around } = place;
      const start = new Date(Math.floor(around / DAY - 9) * DAY).toISOString();
      const rule = { ...drawn.rule, start: start.slice(0, drawn.rule.kind === 'rrule' ? 19 : 10) };
      const last = firstOccurrences(occurrencesOf(rule, zone), around - DAY, count).at(-1);
      const { until } = withCount(rule, count, around - DAY, zone);
      expect(until && resolveMoment(until, zone)).toBe(last);
    }),
    SEEDED(60),
  );
});
