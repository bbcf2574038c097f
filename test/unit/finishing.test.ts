import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../shared/instants.ts';
import { actsOn } from '../support/acts.ts';
import { agentCore } from '../support/agent-core.ts';
import { saying } from '../support/model-server.ts';
import { failureOf, testCore } from '../support/test-core.ts';

/** Monday 1 February 2027, 08:00 in Berlin, unless another time is given. */
async function withReminder(when, start = undefined) {
  const app = testCore(start);
  const session = await app.session();
  const { id } = await app.remind(session, 'Pill', when);
  const act = actsOn(app, id);
  const edit = async (change) => act('edit', { revision: (await app.reminder(id)).revision, ...change });
  return { app, session, id, act, edit, view: () => act('view') };
}

test('postponing a one-off to where it is changes nothing', async () => {
  const { app, id } = await withReminder('tomorrow 3pm');
  const act = { type: 'postpone', when: 'tomorrow' };
  expect(await app.call('reminder.act', { targets: [{ id }], acts: [act], undoKey: 'same' })).toMatchObject({
    changed: 0,
  });
});

test.each([
  [90, 'The most is 62'],
  [0, 'The least is 1'],
])('an agenda of %i days is refused with the limit', async (days, limit) => {
  await expect(testCore().call('agenda.days', { from: '2027-02-01', days })).rejects.toThrow(limit);
});

test('Today has those of one minute in the order in which they were made', async () => {
  const { app, session } = await withReminder('3pm');
  const later = ['B', 'A', 'D', 'C', 'F', 'E'];
  for (const title of later) await app.pass(MINUTE).then(() => app.remind(session, title, '3pm'));
  expect((await app.call('agenda.today')).map(({ title }) => title)).toEqual(['Pill', ...later]);
});

describe('an edit changes only what was touched', () => {
  test('a one-off that is overdue stays so when it is given a repeat, until it is done', async () => {
    const { app, act, edit, view } = await withReminder('10:00');
    await app.restart('2027-02-04T07:00:00Z');
    await edit({ parts: { repeat: 'monthly' } });
    expect(await view()).toMatchObject({ state: 'due', at: '2027-02-01T09:00:00.000Z' });
    await act('done');
    expect(await view()).toMatchObject({ state: 'upcoming', at: '2027-03-01T09:00:00.000Z' });
    expect(await app.call('agenda.logbook')).toMatchObject([{ scheduledAt: '2027-02-01T09:00:00.000Z' }]);
  });

  test.each([
    ['monthly on the 15th', { time: '18:00' }, 'Every month on the 15th at 18:00', '02-15T17:00'],
    ['Friday 15:00', { date: '2027-02-10' }, 'Once, on Wednesday, 10 February 2027 at 15:00:00', '02-10T14:00'],
    ['Tuesday 3pm', { repeat: 'weekly' }, 'Every Tuesday at 15:00', '02-02T14:00'],
    ['every Monday 9:30', { date: '2027-02-04' }, 'Every Thursday at 09:30', '02-04T08:30'],
    ['every weekday 9:30', { date: '2027-02-10' }, 'Every weekday at 09:30', '02-10T08:30'],
    ['every day at 9am and 6pm', { time: '10:00' }, 'Every day at 10:00 and 18:00', '02-01T09:00'],
    ['every other Tuesday 9am', { time: '20:00' }, 'Every 2 weeks on Tuesday at 20:00', '02-02T19:00'],
    ['the last Friday of every month 9am', { time: '17:00' }, 'Every month on the last Friday at 17:00', '02-26T16:00'],
    ['every day 9am, 3 times', { time: '22:00' }, 'Every day at 22:00, 3 times', '02-01T21:00'],
    ['0 9 * * 1-5', { time: '10:15' }, 'At 10:15, Monday through Friday', '02-01T09:15'],
    ['RRULE:FREQ=WEEKLY;BYDAY=WE;BYHOUR=9', { time: '10:15' }, 'Every week on Wednesday at 10:15', '02-03T09:15'],
    ['3 days after done', { time: '18:00' }, '3 days after done at 18:00', '02-04T17:00'],
    ['every Friday 9am', { every: 2 }, 'Every 2 weeks on Friday at 09:00', '02-05T08:00'],
    ['every Friday 9am', { repeat: 'never' }, 'Once, on Friday, 5 February 2027 at 09:00:00', '02-05T08:00'],
    ['every Friday 9am', { until: '2027-02-12' }, 'Every Friday at 09:00, until 12 February 2027', '02-05T08:00'],
  ])('"%s" with %j', async (when, parts, description, next) => {
    const { act, edit } = await withReminder(when);
    expect((await act('preview', { parts })).description).toBe(description);
    expect((await edit({ parts })).nextAt).toBe(`2027-${next}:00.000Z`);
    expect((await act('preview')).description).toBe(description);
  });

  test.each([
    [{ repeat: 'daily', every: 3 }, 'Every 3 days at 07:30'],
    [{ repeat: 'weekdays' }, 'Every weekday at 07:30'],
    [{ repeat: 'weekly' }, 'Every Tuesday at 07:30'],
    [{ repeat: 'monthly', every: 2 }, 'Every 2 months on the 9th at 07:30'],
    [{ repeat: 'yearly', every: 2 }, 'Every 2 years on the 9th of March at 07:30'],
  ])('the controls alone make %j', async (repeat, words) => {
    const parts = { date: '2027-03-09', time: '07:30', until: '2030-01-01', ...repeat };
    const { description, next } = await testCore().call('reminder.preview', { parts });
    expect([description, next[0]]).toEqual([`${words}, until 1 January 2030`, '2027-03-09T06:30:00.000Z']);
  });

  test('an hour that has passed today is tomorrow’s, unless today was asked for', async () => {
    const app = testCore('2027-02-01T19:00Z');
    expect((await app.call('reminder.preview', { parts: { time: '08:00' } })).next).toEqual([
      '2027-02-02T07:00:00.000Z',
    ]);
    const refused = await failureOf(app.call('reminder.preview', { parts: { time: '08:00', date: '2027-02-01' } }));
    expect(refused.message).toMatch(/past/);
  });

  test('a new hour keeps the days that were skipped, done ahead or put off', async () => {
    const { act, edit } = await withReminder('every Tuesday 9am');
    await act('done', { next: true });
    await act('skip');
    await act('postpone', { when: '2027-02-18' });
    const next = ['02-18', '02-23', '03-02'].map((day) => `2027-${day}T17:00:00.000Z`);
    expect((await act('preview', { parts: { time: '18:00' } })).next).toEqual(next);
    await edit({ parts: { time: '18:00' } });
    expect((await act('preview')).next).toEqual(next);
  });

  test.each(['every Monday 9am', '3 days after done at 9am, starting today', '9am'])(
    'a new hour keeps "%s" on the day that it was put off to when it was due',
    async (when) => {
      const { app, act, edit, view } = await withReminder(when);
      await app.pass(2 * HOUR);
      await act('postpone', { when: 'tomorrow' });
      expect((await act('preview', { parts: { time: '18:00' } })).next[0]).toBe('2027-02-02T17:00:00.000Z');
      await edit({ parts: { time: '18:00' } });
      expect((await view()).at).toBe('2027-02-02T17:00:00.000Z');
    },
  );

  test('a skipped Monday stays skipped in the preview and the month, which say so', async () => {
    const { app, act, edit } = await withReminder('every Monday 9am');
    await act('skip');
    expect(await act('preview', { when: 'every day 9am' })).toMatchObject({
      next: ['2027-02-02T08:00:00.000Z', expect.anything(), expect.anything()],
      notes: [expect.stringContaining('1 February 2027 is left out')],
    });
    await edit({ when: 'every day 9am' });
    expect((await app.call('agenda.days', { from: '2027-02-01', days: 2 })).map(({ total }) => total)).toEqual([0, 1]);
  });

  test.each([
    ['call Bo 6pm', { time: '18:00' }],
    ['call Bo Friday', { date: '2027-02-05' }],
    ['call Bo Friday 6pm', { date: '2027-02-05', time: '18:00' }],
    ['下午6点 打电话', { time: '18:00' }],
    ['call Bo every day', undefined],
  ])('the line "%s" says %j', async (text, said) => {
    expect((await testCore().call('capture.split', { text })).said).toEqual(said);
  });
});

describe('done', () => {
  test('is recorded with its time, and a second Done does not cost a repeat its next', async () => {
    const { app, id, act } = await withReminder('every day 9am');
    await app.pass(HOUR + 5 * MINUTE);
    await act('done');
    expect((await act('done')).nextAt).toBe('2027-02-02T08:00:00.000Z');
    expect(await app.history(id)).toMatchObject([{ outcome: 'delivered', doneAt: '2027-02-01T08:05:00.000Z' }]);
    expect((await act('done', { next: true })).nextAt).toBe('2027-02-03T08:00:00.000Z');
    expect((await act('reopen')).nextAt).toBe('2027-02-02T08:00:00.000Z');
    await act('reopen');
    expect(await app.call('agenda.today')).toMatchObject([{ reminderId: id, state: 'due' }]);
    expect((await failureOf(act('reopen'))).code).toBe('schedule/wrong-status');
  });

  test('stays on record when a clock that was set back makes it ring again', async () => {
    const { app, act } = await withReminder('every Monday 9am');
    await app.restart('2027-02-03T07:00Z');
    await act('done');
    await app.restart('2027-02-01T07:30Z');
    await app.restart('2027-02-03T08:00Z');
    expect(await app.call('agenda.logbook')).toMatchObject([{ doneAt: '2027-02-03T07:00:00.000Z' }]);
  });

  test('a double click settles one occurrence', async () => {
    const { app, id, view } = await withReminder('every day 9am');
    const click = { targets: [{ id, occurrenceId: (await view()).occurrenceId }], acts: [{ type: 'done' }] };
    const results = await Promise.all([app.call('reminder.act', click), app.call('reminder.act', click)]);
    expect(results.map(({ changed }) => changed)).toEqual([1, 0]);
  });

  test('on Run now leaves a future one-off alone, and a one-off that was done can have its time again', async () => {
    const { act, edit, view } = await withReminder('Friday 15:00');
    await act('runNow');
    await act('done');
    expect(await view()).toMatchObject({ state: 'upcoming', at: '2027-02-05T14:00:00.000Z' });
    await act('done');
    expect((await edit({ when: 'Friday 15:00' })).nextAt).toBe('2027-02-05T14:00:00.000Z');
  });

  test('taken back after its time has passed, it is due', async () => {
    const { app, act, view } = await withReminder('in 1 hour');
    await act('done');
    await app.pass(2 * HOUR);
    await act('reopen');
    expect(await view()).toMatchObject({ state: 'due', at: '2027-02-01T08:00:00.000Z' });
  });
});

describe('a snooze belongs to its reminder', () => {
  async function snoozed() {
    const made = await withReminder('every day 9am');
    await made.app.pass(HOUR);
    const snooze = await made.act('snooze', { when: '30m' });
    made.app.notices.length = 0;
    return { ...made, snooze };
  }

  test.each([
    ['deleted', ({ act }) => act('delete')],
    ['paused', ({ act }) => act('pause')],
    ['skipped', ({ act }) => act('skip')],
    ['done', ({ act }) => act('done')],
  ])('and ends when that is %s', async (_, end) => {
    const made = await snoozed();
    await end(made);
    await made.app.pass(HOUR);
    expect([made.app.heard('reminder.delivered'), await made.app.call('due.list')]).toEqual([[], []]);
  });

  test('it rings as that reminder, with its present title and session, and is in its history', async () => {
    const { app, id, act, edit } = await snoozed();
    const other = await app.session('Other');
    await edit({ title: 'Vitamin' });
    await act('move', { sessionId: other });
    await app.pass(HOUR);
    expect(await app.call('due.list')).toMatchObject([{ reminderId: id, title: 'Vitamin', sessionId: other }]);
    expect(await app.texts(other)).toEqual(['Vitamin']);
    const time = '2027-02-01T08:30:00.000Z';
    expect(await app.history(id)).toMatchObject([{ snoozes: [{ until: time, rangAt: time }] }]);
    expect(await app.call('reminder.views', { after: '', limit: 10 })).toHaveLength(1);
  });

  test('one that archiving stopped leaves its reminder due, not lost', async () => {
    const { app, session, act, view } = await withReminder('in 1 hour');
    await app.pass(HOUR);
    await act('snooze', { when: '30m' });
    await app.archive(session, true);
    await app.pass(HOUR);
    await app.restore(session);
    expect([(await view()).state, await app.reminders()]).toEqual(['due', []]);
    expect(await app.call('due.list')).toHaveLength(1);
  });

  test('a model’s result is shown again, and nothing runs', async () => {
    const { app, model, id: session } = await agentCore();
    const { id } = await app.remind(session, 'News', 'in 1 hour', { ask: true });
    model.script.push(saying('All quiet.'));
    await app.pass(HOUR);
    await app.idle();
    await app.act('snooze', { id, when: '10m' });
    await app.pass(10 * MINUTE);
    await app.idle();
    expect(await app.call('due.list')).toMatchObject([{ reminderId: id, text: 'All quiet.' }]);
    expect(model.requests).toHaveLength(1);
  });
});

describe('postponing', () => {
  test.each([
    ['tomorrow', '02-02T14:00'],
    ['this evening', '02-01T18:00'],
    ['next week monday', '02-08T14:00'],
    ['1 hour', '02-01T08:00'],
  ])('15:00 to "%s"', async (when, at) => {
    const { act } = await withReminder('15:00');
    expect((await act('postpone', { when })).at).toBe(`2027-${at}:00.000Z`);
  });

  test('a later occurrence of a repeat moves alone, and is named by archiving', async () => {
    const { app, id, session, act } = await withReminder('every Friday 9am');
    const { rule } = await app.reminder(id);
    await app.call('reminder.act', {
      targets: [{ id, occurrenceId: '2027-02-12T08:00:00.000Z' }],
      acts: [{ type: 'postpone', when: '2027-02-14' }],
    });
    expect(await act('preview')).toMatchObject({
      rule,
      next: ['05', '14', '19'].map((day) => `2027-02-${day}T08:00:00.000Z`),
    });
    expect((await failureOf(app.archive(session))).details.sessions[0].activity[0].items).toMatchObject([{ id }]);
  });

  test('what is overdue moves to today, and stays due if its hour has passed', async () => {
    const { app, act } = await withReminder('9am');
    await app.restart('2027-02-03T12:00Z');
    expect(await act('postpone', { when: 'today' })).toMatchObject({ state: 'due', at: '2027-02-03T08:00:00.000Z' });
  });
});

describe('acts on many', () => {
  test('one that cannot change holds up no other, and one undo takes all back', async () => {
    const app = testCore();
    const session = await app.session();
    const ids = [];
    for (let count = 0; count < 450; count++) ids.push((await app.remind(session, `Task ${count}`, 'today 7:00pm')).id);
    const targets = ['gone', ...ids].map((id) => ({ id }));
    expect(await app.call('reminder.act', { targets, acts: [{ type: 'done' }], undoKey: 'all' })).toMatchObject({
      changed: 450,
      failure: { code: 'schedule/not-found' },
    });
    expect(await app.call('agenda.today')).toEqual([]);
    await app.call('reminder.undo', { undoKey: 'all' });
    expect(await app.call('agenda.today')).toHaveLength(450);
    await app.call('reminder.undo', { undoKey: 'all' });
    expect(await app.call('agenda.today')).toEqual([]);
    expect((await failureOf(app.call('reminder.undo', { undoKey: 'other' }))).code).toBe('schedule/stale');
  });

  test('undoing a move keeps a delivery and an edit that came after it', async () => {
    const { app, id, session, edit, view } = await withReminder('every day 9am');
    await app.call('reminder.act', {
      targets: [{ id }],
      acts: [{ type: 'move', sessionId: await app.session('Other') }],
      undoKey: 'move',
    });
    await edit({ title: 'Vitamin' });
    await app.pass(2 * HOUR);
    await app.call('reminder.undo', { undoKey: 'move' });
    expect(await view()).toMatchObject({
      state: 'due',
      reminder: { sessionId: session, title: 'Vitamin', nextAt: '2027-02-02T08:00:00.000Z' },
    });
  });
});

test('what an earlier archive stopped stays on offer', async () => {
  const { app, id, session, view } = await withReminder('every day 9am');
  await app.archive(session, true);
  await app.restore(session, false);
  await app.archive(session);
  await app.restore(session);
  expect(await app.call('reminder.listStopped', { sessionId: session, earlier: true })).toMatchObject([{ id }]);
  await app.call('reminder.act', { targets: [{ id }], acts: [{ type: 'bringBack' }] });
  expect((await view()).state).toBe('upcoming');
});
