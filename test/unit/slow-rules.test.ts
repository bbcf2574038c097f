import { RRuleTemporal } from 'rrule-temporal';
import { describe, expect, test, vi } from 'vitest';
import { withinBudget } from '../../shared/schedule/calendar/budget.ts';
import { parseRule } from '../../shared/schedule/parse-rule.ts';
import { calendar, event, imported, NOW } from '../support/calendars.ts';
import { failureOf, testCore } from '../support/test-core.ts';

// From March 2027, the 600th month is February 2077, whose second Tuesday is the 9th.
const LONG = 'RRULE:FREQ=MONTHLY;BYDAY=2TU;BYHOUR=9;BYMINUTE=0;COUNT=600';
const LAST = { count: 600, until: '2077-02-09T09:00:00' };

test.each([
  [LONG, false],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30', false],
  ['FREQ=WEEKLY;BYDAY=MO;BYSETPOS=2', false],
  ['0 9 1 * * for 10000 times', false],
  ['every 3 months on the 7th, 99 times', false],
  ['every day at 9, 10 times', true],
  ['the last working day of every month', true],
  ['every year on 29 February', true],
  ['RRULE:FREQ=WEEKLY;BYDAY=MO,TH;BYHOUR=9', true],
  ['0 9 13 * 5', true],
])('whether %j is read within the budget: %s', (words, isQuick) => {
  const context = { now: Date.parse('2031-05-01T07:00Z'), zone: 'Europe/Berlin', locale: 'en' };
  expect(withinBudget(() => parseRule(words, context)) !== undefined).toBe(isQuick);
});

test('an archive does not wait for a rule that is being worked out, and that reminder is then refused', async () => {
  const app = testCore('2027-04-01T07:00:00Z');
  const sessionId = await app.session();
  const adding = failureOf(app.remind(sessionId, 'Club', LONG));
  await app.archive(sessionId);
  expect([(await adding).code, await app.reminders({ all: true })]).toEqual(['workspace/session-archived', []]);
});

describe('the writer’s thread does not walk a long count', () => {
  const WAYS = {
    adding: (app, sessionId) => app.remind(sessionId, 'Club', LONG),
    'a phrase': (app, sessionId) => app.remind(sessionId, 'Club', 'every month on the second tuesday at 9, 600 times'),
    'a sentence': (app) =>
      app.call('capture.add', { text: 'Club every month on the second tuesday at 9am, 600 times' }),
    'the preview': (app) => app.call('reminder.preview', { when: LONG }),
    editing: async (app, sessionId) => {
      const { id, revision } = await app.remind(sessionId, 'Club');
      return app.act('edit', { id, revision, when: LONG });
    },
    'a calendar': async (app) => (await imported(calendar(event('DTSTART:20270309T090000', LONG)), app)).reminders[0],
  };

  test.each(Object.keys(WAYS))('%s', async (way) => {
    // Answers are remembered for each start, so each way has a day of its own.
    const app = testCore(`2027-03-0${Object.keys(WAYS).indexOf(way) + 1}T07:00:00Z`);
    const asked = vi.spyOn(RRuleTemporal.prototype, 'next');
    expect((await WAYS[way](app, await app.session())).rule).toMatchObject(LAST);
    expect(asked.mock.calls.length).toBeLessThan(30);
  });
});

test('a rule that is refused in the other thread gives its own error, and the next is still read', async () => {
  const app = testCore(NOW);
  const sessionId = await app.session();
  const [never, sound] = [
    failureOf(app.remind(sessionId, 'Never', 'RRULE:FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30')),
    app.remind(sessionId, 'Club', LONG),
  ];
  expect(await never).toMatchObject({ code: 'schedule/invalid-rule', wording: { key: 'times.neverFires' } });
  expect(await sound).toMatchObject({ rule: LAST, nextAt: '2027-03-09T08:00:00.000Z' });
});

test('an edit is counted in the reminder’s own zone', async () => {
  const app = testCore(NOW);
  const { id, revision } = await app.remind(await app.session(), 'Club', 'every day at 9', { zone: 'Asia/Tokyo' });
  expect(await app.act('edit', { id, revision, when: LONG })).toMatchObject({
    zone: 'Asia/Tokyo',
    nextAt: '2027-03-09T00:00:00.000Z',
    rule: LAST,
  });
});

test('closing waits for a rule that is still being worked out', async () => {
  const app = testCore(NOW);
  const adding = app.remind(await app.session(), 'Club', LONG);
  await app.restart();
  expect(await app.reminders()).toMatchObject([{ id: (await adding).id }]);
});
