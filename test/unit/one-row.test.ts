import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { decide } from '../../electron/core/schedule/model/decide.ts';
import { changeReminder } from '../../shared/api/reminder-tools.ts';
import { HOUR } from '../../shared/instants.ts';
import { occurrenceRow } from '../../shared/schedule/view.ts';
import { idleSessions } from '../../shared/session/idle.ts';
import { actsOn } from '../support/acts.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const short = (instant) => instant?.replace(/^2027-|:00\.000Z$/g, '');

/** Monday 1 February 2027, 08:00 in Berlin. */
async function withReminder(when, more = {}) {
  const app = testCore();
  const session = await app.session();
  const { id } = await app.remind(session, 'Pill', when, more);
  const act = actsOn(app, id);
  return {
    app,
    session,
    id,
    act,
    next: async (change) => (await act('preview', change)).next.map(short),
    past: async () =>
      (await app.history(id)).map(({ state, scheduledAt, count }) => `${state} ${short(scheduledAt)} ×${count}`),
  };
}

test('deciding changes nothing that it is given', async () => {
  const { app, id } = await withReminder('every day 9am');
  const reminder = Object.freeze(await app.reminder(id));
  const known = {
    now: Date.parse('2027-02-03T09:00Z'),
    deviceZone: 'Europe/Berlin',
    usualTime: 0,
    quietHours: null,
    answerer: null,
  };
  const { occurrences, posts } = decide({ reminder, occurrences: Object.freeze([]) }, { type: 'deliver' }, known);
  expect([occurrences.map(({ state, count }) => [state, count]), posts.length]).toEqual([
    [
      ['missed', 2],
      ['due', 1],
    ],
    1,
  ]);
  expect(await app.history(id)).toEqual([]);
});

test('with one of three reminders postponed and one snoozed, archiving names three', async () => {
  const { app, session, act } = await withReminder('every Friday 9am');
  const snoozed = await app.remind(session, 'Tea', 'in 1 hour');
  await app.remind(session, 'Rent', 'monthly on the 15th');
  await act('postpone', { when: 'Saturday' });
  await app.pass(HOUR);
  await app.act('snooze', { id: snoozed.id, when: '1h' });
  const [{ items }] = (await failureOf(app.archive(session))).details.sessions[0].activity;
  expect(items.map(({ label, nextAt }) => `${label} ${short(nextAt)}`)).toEqual([
    'Tea 02-01T09:00',
    'Pill 02-06T08:00',
    'Rent 02-15T08:00',
  ]);
});

describe('through the tools', () => {
  test('a snoozed daily reminder is listed once, and pausing it pauses it', async () => {
    const { app, id, act } = await withReminder('every day 9am');
    await app.pass(HOUR);
    await act('snooze', { when: '30m' });
    expect(await app.reminders()).toMatchObject([{ id, nextAt: '2027-02-01T08:30:00.000Z' }]);
    expect(await changeReminder(app.call, 'agent', { id, paused: true })).toMatchObject({ status: 'paused' });
    expect([await app.reminders(), await app.call('due.list')]).toEqual([[], []]);
  });

  test('a change is made whole, or not at all', async () => {
    const { app, id } = await withReminder('in 1 hour');
    expect(await changeReminder(app.call, 'agent', { id, title: 'Drops', done: false })).toMatchObject({
      title: 'Drops',
    });
    await app.pass(HOUR);
    expect((await failureOf(changeReminder(app.call, 'agent', { id, title: 'Lost', paused: true }))).code).toBe(
      'schedule/wrong-status',
    );
    expect((await app.reminder(id)).title).toBe('Drops');
  });
});

test('archiving during a one-off’s run names it, and undo offers it again without running it', async () => {
  const { app, model, id: session } = await agentCore();
  const { id } = await app.remind(session, 'Deploy', 'in 1 hour', { ask: true });
  model.script.push((reply) => reply.say('Working'));
  await app.pass(HOUR);
  await eventually(() => expect(model.requests).toHaveLength(1));
  expect((await app.call('reminder.view', { id })).state).toBe('running');
  expect((await failureOf(app.archive(session))).details.sessions[0].activity[0]).toMatchObject({
    kind: 'schedule',
    items: [{ id }],
  });
  await app.archive(session, true);
  await app.idle();
  await app.restore(session);
  await app.pass(HOUR);
  expect([await app.reminder(id), model.requests.length]).toMatchObject([{ status: 'paused', needsNewTime: true }, 1]);
});

describe('typed words change only the parts that they name', () => {
  test.each([
    ['12 June', 'every year', 'Every year on the 12th of June at 09:00', '06-12T07:00'],
    ['20 March 15:00', 'every 6 months', 'Every 6 months on the 20th at 15:00', '03-20T14:00'],
    ['20 March 15:00', 'every week', 'Every Saturday at 15:00', '03-20T14:00'],
    ['every day 20:00', 'every Thursday', 'Every Thursday at 20:00', '02-04T19:00'],
    ['every day at 9am and 6pm', 'every weekday', 'Every weekday at 09:00 and 18:00', '02-01T08:00'],
    ['every Tuesday and Friday 7am', 'every 2 weeks', 'Every 2 weeks on Tuesday and Friday at 07:00', '02-02T06:00'],
    ['every year on 12 June 8am', 'every day', 'Every day at 08:00', '02-02T07:00'],
    ['every day 9am until 1 March', 'every Friday', 'Every Friday at 09:00, until 1 March 2027', '02-05T08:00'],
    ['every day 9am until 1 March', 'every Friday forever', 'Every Friday at 09:00', '02-05T08:00'],
    ['every day 9am until 1 March', 'forever', 'Every day at 09:00', '02-01T08:00'],
    ['every day 9am', 'until Feb 10', 'Every day at 09:00, until 10 February 2027', '02-01T08:00'],
    ['every Friday 9am until 1 March', '10 times', 'Every Friday at 09:00, 10 times', '02-05T08:00'],
    ['every Friday 9am', 'starting March 1', 'Every Friday at 09:00', '03-05T08:00'],
    ['every Friday 7am', '9am and 9pm', 'Every Friday at 09:00 and 21:00', '02-05T08:00'],
    ['monthly on the 15th', '18:00', 'Every month on the 15th at 18:00', '02-15T17:00'],
    ['Friday 15:00', 'Wednesday', 'Once, on Wednesday, 3 February 2027 at 15:00:00', '02-03T14:00'],
    ['Friday 15:00', '18:00', 'Once, on Friday, 5 February 2027 at 18:00:00', '02-05T17:00'],
    ['Friday 15:00', '3 days after done', '3 days after done at 15:00', '02-05T14:00'],
    ['3 days after done at 18:00', '5 days after done', '5 days after done at 18:00', '02-06T17:00'],
    ['every day 20:00', '每周四', 'Every Thursday at 20:00', '02-04T19:00'],
  ])('"%s", then "%s"', async (first, when, description, next) => {
    const { act } = await withReminder(first);
    expect(short((await act('edit', { when })).nextAt)).toBe(next);
    expect((await act('preview')).description).toBe(description);
  });

  test('a day that was chosen before the words is kept', async () => {
    const preview = await testCore().call('reminder.preview', { when: 'every year', before: { date: '2027-06-12' } });
    expect(preview.next.map((at) => at.slice(0, 10))).toEqual(['2027-06-12', '2028-06-12', '2029-06-12']);
  });

  test.each(['dentist 20 March 15:00 every 6 months', 'dentist every 6 months 20 March 15:00'])(
    'the sentence "%s"',
    async (text) => {
      expect(await testCore().call('capture.add', { text })).toMatchObject({
        title: 'dentist',
        nextAt: '2027-03-20T14:00:00.000Z',
        rule: { every: 6 },
      });
    },
  );

  test('a new number of days after done counts from the same Done', async () => {
    const { app, act } = await withReminder('3 days after done');
    await app.restart('2027-02-05T12:00Z');
    await act('done');
    await app.restart('2027-02-06T12:00Z');
    expect(short((await act('edit', { parts: { every: 7 } })).nextAt)).toBe('02-12T08:00');
  });
});

describe('a postponement survives', () => {
  test.each([
    ['a last day', ({ act }) => act('edit', { parts: { until: '2027-06-01' } })],
    ['a pause', ({ act }) => act('pause').then(() => act('resume'))],
    ['a move', async ({ app, act }) => act('move', { sessionId: await app.session('Other') })],
    ['deleting and undoing', ({ act }) => act('delete').then(() => act('bringBack'))],
    ['more days in the rule', ({ act }) => act('edit', { when: 'every Friday and Monday' })],
  ])('%s', async (_, change) => {
    const made = await withReminder('every Friday 9am');
    await made.act('postpone', { when: 'Saturday 11:00' });
    await change(made);
    expect(await made.next()).toContain('02-06T10:00');
    expect(await made.next()).not.toContain('02-05T08:00');
  });

  test('a flight, as does a skip', async () => {
    const { app, act, next } = await withReminder('every Friday 9am');
    await act('postpone', { when: 'Saturday' });
    await act('skip', { occurrenceId: '2027-02-12T08:00:00.000Z' });
    app.clock.deviceZone = 'Asia/Tokyo';
    await app.pass(60_000);
    expect(await next()).toEqual(['02-06T00:00', '02-19T00:00', '02-26T00:00']);
  });
});

describe('moved onto or past a later occurrence', () => {
  test('"Move to today" makes one row, and ticking it leaves nothing to ring', async () => {
    const { app, act, past } = await withReminder('every day 8pm');
    await app.restart('2027-02-02T09:00Z');
    expect(await act('postpone', { when: 'today' })).toMatchObject({ at: '2027-02-02T19:00:00.000Z', joined: 1 });
    await act('done');
    app.notices.length = 0;
    await app.restart('2027-02-02T20:00Z');
    expect([await app.call('agenda.today'), app.heard('reminder.delivered')]).toEqual([[], []]);
    expect(await past()).toEqual(['done 02-02T19:00 ×1', 'skipped 02-01T19:00 ×1']);
  });

  test('it rings once, at the time that was asked for, and moving it back gives the others back', async () => {
    const { act, next, past } = await withReminder('every day 9am');
    expect(await act('postpone', { when: 'Thursday 15:00' })).toMatchObject({ joined: 3 });
    expect(await next()).toEqual(['02-04T14:00', '02-05T08:00', '02-06T08:00']);
    expect(await past()).toEqual(['skipped 02-02T08:00 ×2', 'skipped 02-01T08:00 ×1']);
    await act('postpone', { when: 'today 15:00' });
    expect([await next(), await past()]).toEqual([['02-01T14:00', '02-02T08:00', '02-03T08:00'], []]);
  });

  test('those in between stay skipped, however often it is run by hand meanwhile', async () => {
    const { app, act, next } = await withReminder('every day 9am', { nag: '1h' });
    await act('postpone', { when: '2027-02-10 15:00' });
    await app.restart('2027-02-03T12:00Z');
    for (const _ of [1, 2, 3, 4]) await act('runNow').then(() => app.pass(HOUR));
    expect((await next())[0]).toBe('02-10T14:00');
  });

  test('a year of minutes is one record', async () => {
    const { act, past } = await withReminder('every minute');
    await act('postpone', { when: '2028-02-01 08:00' });
    expect(await past()).toEqual(['skipped 02-01T07:02 ×525598', 'skipped 02-01T07:01 ×1']);
  });
});

test('a postponed one that is done stays on the day that it was moved to, in the month and in a calendar file', async () => {
  const { app, id, act } = await withReminder('every Friday 9am');
  await act('postpone', { when: 'Saturday', occurrenceId: '2027-02-12T08:00:00.000Z' });
  const path = join(tempDir(), 'out.ics');
  await app.call('calendar.export', { path });
  expect(readFileSync(path, 'utf8').match(/^(DTSTART|EXDATE).*/gm)).toEqual([
    'DTSTART:20270205T090000',
    'EXDATE:20270212T090000',
    'DTSTART:20270206T080000Z',
  ]);
  await act('done', { occurrenceId: '2027-02-12T08:00:00.000Z' });
  expect(await app.call('agenda.times', { from: '2027-02-01', days: 14 })).toEqual([
    {
      id,
      times: [Date.parse('2027-02-05T08:00Z')],
      done: [{ id: '2027-02-12T08:00:00.000Z', time: Date.parse('2027-02-06T08:00Z') }],
    },
  ]);
});

describe('exported and imported elsewhere', () => {
  async function carry(from, to) {
    const path = join(tempDir(), 'out.ics');
    await from.call('calendar.export', { path });
    return to.call('calendar.import', { path });
  }

  test.each(['today 9am', '1 day after done starting today'])('"%s" arrives overdue, and only once', async (when) => {
    const { app } = await withReminder(when);
    const other = testCore();
    for (const one of [app, other]) await one.restart('2027-02-03T12:00Z');
    expect((await carry(app, other)).skipped).toEqual([]);
    await carry(app, other);
    expect(await other.call('agenda.today')).toMatchObject([
      { title: 'Pill', state: 'due', at: '2027-02-01T08:00:00.000Z' },
    ]);
    expect(other.heard('reminder.delivered')).toEqual([]);
  });

  test('a postponement that was moved back rings only at its own time', async () => {
    const { app, act } = await withReminder('every Friday 9am');
    const other = testCore();
    await act('postpone', { when: 'Saturday' });
    await carry(app, other);
    await act('postpone', { when: 'Friday' });
    await carry(app, other);
    expect((await other.call('reminder.list', {})).map(({ nextAt }) => short(nextAt))).toEqual(['02-05T08:00']);
  });
});

test('putting off a warning a second time still leaves the reminder where it is', async () => {
  const { app, act, next } = await withReminder('Friday 9am', { warn: '2d' });
  await app.restart('2027-02-03T09:00Z');
  await act('postpone', { when: '1h' });
  await act('postpone', { when: '3h' });
  expect(await next()).toEqual(['02-05T08:00']);
});

test('one that was moved onto the next rings once on that day, also after a flight west', async () => {
  const { app, act } = await withReminder('every day 9am');
  await act('postpone', { when: 'tomorrow' });
  app.clock.deviceZone = 'America/New_York';
  await app.restart('2027-02-02T10:00Z');
  await app.pass(10 * HOUR);
  expect(app.heard('reminder.delivered')).toHaveLength(1);
});

test('what is overdue can be skipped, which logs nothing as done and leaves the next time', async () => {
  const { app, id, act } = await withReminder('every day 9am');
  await app.restart('2027-02-01T12:00Z');
  expect(short((await act('skip')).nextAt)).toBe('02-02T08:00');
  expect(await app.history(id)).toMatchObject([
    { outcome: 'skipped', doneAt: null, deliveredAt: '2027-02-01T12:00:00.000Z' },
  ]);
  expect([await app.call('due.list'), await app.call('agenda.logbook')]).toEqual([[], []]);
});

describe('the Logbook', () => {
  test('keeps a Done after a thousand later entries, and when its reminder is deleted', async () => {
    const { app, act } = await withReminder('every minute');
    await app.pass(60_000);
    await act('done');
    await app.pass(1010 * 60_000);
    await act('delete');
    expect(await app.call('agenda.logbook')).toMatchObject([
      { title: 'Pill', scheduledAt: '2027-02-01T07:01:00.000Z' },
    ]);
  });

  test('unticking an earlier occurrence makes it due, beside the one that is', async () => {
    const { app, act } = await withReminder('every day 9am');
    await app.pass(HOUR);
    await act('done');
    await app.restart('2027-02-02T09:00Z');
    const [{ occurrenceId }] = await app.call('agenda.logbook');
    await act('reopen', { occurrenceId });
    for (const at of ['2027-02-01T08:00:00.000Z', '2027-02-02T08:00:00.000Z']) {
      expect(await app.call('agenda.today')).toMatchObject([{ state: 'due', at }]);
      await act('done');
    }
    expect(await app.call('agenda.today')).toEqual([]);
  });

  test('none of its rows, and no day of the month, can delete a repeat', async () => {
    const view = await (await withReminder('every day 9am')).act('view');
    for (const [id, state] of [
      [view.occurrenceId, 'upcoming'],
      ['later', 'upcoming'],
      ['earlier', 'done'],
    ])
      expect(occurrenceRow(view, id, state, view.at).acts).not.toContain('delete');
  });
});

test('a session’s snooze has the title that its session has now', async () => {
  const app = testCore();
  const sessionId = await app.session('Flat');
  await app.call('session.snooze', { sessionId, when: 'in 1 hour' });
  await app.call('session.rename', { sessionId, title: 'House' });
  expect(await app.reminders()).toMatchObject([{ title: 'House' }]);
  await app.pass(HOUR);
  expect(await app.call('due.list')).toMatchObject([{ title: 'House' }]);
});

test('a to-do cannot nag or warn, and a reminder that becomes one stops', async () => {
  const { app, session, act } = await withReminder('tomorrow', { nag: '10m' });
  expect((await failureOf(app.remind(session, 'Milk', 'someday', { nag: '10m' }))).message).toContain('cannot nag');
  expect(await act('edit', { when: 'someday' })).not.toHaveProperty('nagSeconds');
  expect((await failureOf(act('edit', { warn: '1d' }))).message).toContain('Give it a time');
});

test('an import or tidying leaves a session with something due that is not done', async () => {
  const { app, session, act } = await withReminder('in 1 hour');
  await app.pass(HOUR);
  const sessions = new Map([[session, { id: session, updatedAt: '2000-01-01T00:00:00.000Z', agentSchedules: [] }]]);
  const idle = async () => idleSessions(sessions, await app.reminders({ all: true }), [], 30).length;
  expect(await idle()).toBe(0);
  expect(
    await app.core.queue.change((transaction) => app.core.workspace.archive.archiveIfIdle(transaction, session)),
  ).toBe(false);
  await act('done');
  expect(await idle()).toBe(1);
});
