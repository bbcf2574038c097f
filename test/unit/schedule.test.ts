import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Cron } from 'croner';
import { RRuleTemporal } from 'rrule-temporal';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { systemZone } from '../../electron/core/base/system-zone.ts';
import { ReminderRows } from '../../electron/core/schedule/store/reminder-rows.ts';
import { HOUR, MINUTE, SECOND } from '../../shared/instants.ts';
import { remarksOn } from '../../shared/schedule/remarks.ts';
import { actsOn } from '../support/acts.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

async function withReminder(start, when, more = {}, zone = 'Europe/Berlin') {
  const app = testCore(start, zone);
  const session = await app.session();
  const { id } = await app.remind(session, 'Standup', when, more);
  const short = (instant) => instant?.replace(/^2027-|:00\.000Z$/g, '');
  return {
    app,
    session,
    id,
    act: actsOn(app, id),
    next: async () => short((await app.reminder(id)).nextAt),
    past: async () =>
      (await app.history(id)).map((entry) => `${entry.outcome} ${short(entry.scheduledAt)} ×${entry.count}`),
  };
}

describe('missed occurrences', () => {
  test('closed for days: one late delivery that says so, and the rest recorded', async () => {
    const { app, next, past } = await withReminder('2027-02-01T07:00Z', 'daily 09:00');
    await app.restart('2027-02-04T10:12Z');
    expect(await past()).toEqual(['delivered 02-04T08:00 ×1', 'missed 02-01T08:00 ×3']);
    expect(await next()).toBe('02-05T08:00');
    expect((await app.call('due.list')).map((item) => remarksOn(item))).toEqual([
      ['2 hours 12 minutes late', '3 earlier times were missed'],
    ]);
  });

  test.each([
    ['2027-02-04T10:12Z', ['missed 02-01T08:00 ×4'], 0],
    ['2027-02-04T08:20Z', ['delivered 02-04T08:00 ×1', 'missed 02-01T08:00 ×3'], 1],
  ])('with a 30-minute limit, opened at %s', async (opened, history, messages) => {
    const { app, session, next, past } = await withReminder('2027-02-01T07:00Z', 'daily 09:00', { lateLimit: '30m' });
    await app.restart(opened);
    expect([await past(), await next()]).toEqual([history, '02-05T08:00']);
    expect(await app.texts(session)).toHaveLength(messages);
  });

  test('nothing is invented when nothing was due', async () => {
    const { app, next, past } = await withReminder('2027-02-02T00:59Z', '0 19 * * 1', {}, 'America/Chicago');
    await app.pass(MINUTE);
    await app.restart('2027-02-05T06:15Z');
    expect([await past(), await next()]).toEqual([['delivered 02-02T01:00 ×1'], '02-09T01:00']);
  });

  test.each([
    ['* * * * *', 3653 * 1440 - 1],
    ['every minute', 3653 * 1440 - 1],
    ['daily 02:30', 3652],
    ['every weekday 9am', 2609],
    ['RRULE:FREQ=MINUTELY;BYHOUR=9;BYDAY=MO', 522 * 60 - 1],
  ])('ten years of "%s" are counted exactly, without being walked', async (when, missed) => {
    const { app, id } = await withReminder('2027-02-01T07:00Z', when);
    const lookups = [vi.spyOn(RRuleTemporal.prototype, 'next'), vi.spyOn(Cron.prototype, 'nextRun')];
    await app.restart('2037-02-01T07:00Z');
    expect(await app.history(id)).toMatchObject([{ outcome: 'delivered' }, { outcome: 'missed', count: missed }]);
    expect(lookups.flatMap((spy) => spy.mock.calls).length).toBeLessThan(150);
  });
});

describe('clock changes', () => {
  test('a run in the missing hour is found by an app opened just after it', async () => {
    const { app, next, past } = await withReminder('2027-03-13T12:00Z', 'daily 02:30', {}, 'America/New_York');
    await app.restart('2027-03-14T07:45Z');
    expect([await past(), await next()]).toEqual([['delivered 03-14T07:30 ×1'], '03-15T06:30']);
  });

  test('a restart in the repeated hour repeats nothing', async () => {
    const { app, next, past } = await withReminder('2027-11-07T05:29Z', 'daily 01:30', {}, 'America/New_York');
    await app.pass(MINUTE);
    await app.restart('2027-11-07T06:10Z');
    await app.pass(HOUR);
    expect([await past(), await next()]).toEqual([['delivered 11-07T05:30 ×1'], '11-08T06:30']);
  });

  test('daily is not 24 hours', async () => {
    const { app, session } = await withReminder('2027-03-27T07:59Z', 'daily 09:00');
    await app.remind(session, 'Interval', 'every 24 hours from 09:00');
    await app.pass(MINUTE);
    expect((await app.reminders()).map(({ nextAt }) => nextAt)).toEqual([
      '2027-03-28T07:00:00.000Z',
      '2027-03-28T08:00:00.000Z',
    ]);
  });

  test('a clock set back repeats nothing', async () => {
    const { app, session, next } = await withReminder('2027-02-01T07:30Z', '0 * * * *');
    await app.remind(session, 'Once', 'in 1 hour');
    await app.runUntil('2027-02-01T09:30Z');
    app.clock.jumpTo('2027-02-01T07:45Z');
    await app.runUntil('2027-02-01T09:59Z');
    expect([await app.texts(session), await next()]).toEqual([['Standup', 'Once', 'Standup'], '02-01T10:00']);
  });

  test('a clock set back delivers what is then overdue and, right again, counts nothing twice', async () => {
    const { app, past } = await withReminder('2027-02-01T07:30Z', '0 * * * *');
    app.clock.jumpTo('2027-02-01T10:30Z');
    await app.pass(MINUTE);
    app.clock.jumpTo('2027-02-01T08:30Z');
    await app.pass(MINUTE);
    app.clock.jumpTo('2027-02-01T10:35Z');
    await app.pass(MINUTE);
    expect(await past()).toEqual(['delivered 02-01T10:00 ×1', 'missed 02-01T09:00 ×1', 'delivered 02-01T08:00 ×1']);
  });

  test.each([
    ['resuming', (app, id) => app.act('resume', { id })],
    ['editing', (app, id) => app.act('edit', { id, revision: 0, when: '0 * * * *' })],
  ])('%s before the timer has noticed a clock set back counts nothing twice', async (change, make) => {
    const { app, past } = await withReminder('2027-02-01T07:30Z', '0 * * * *');
    const [{ id }] = await app.reminders();
    await app.restart('2027-02-01T10:30Z');
    if (change === 'resuming') await app.act('pause', { id });
    app.clock.jumpTo('2027-02-01T07:45Z');
    expect((await make(app, id)).nextAt).toBe('2027-02-01T08:00:00.000Z');
    await app.runUntil('2027-02-01T10:45Z');
    expect(await past()).toEqual(['10', '09', '08'].map((hour) => `delivered 02-01T${hour}:00 ×1`));
  });

  test('a clock that was wrongly far ahead parks nothing', async () => {
    const { app, session, next, past } = await withReminder('2027-02-01T07:00Z', 'daily 09:00');
    const bounded = await app.remind(session, 'Bounded', 'daily 10:00 for 3 times');
    const limited = await app.remind(session, 'Limited', 'tomorrow noon', { lateLimit: '1h' });
    await app.restart('2031-06-01T12:00Z');
    await app.restart('2027-02-01T07:10Z');

    expect(await next()).toBe('02-01T08:00');
    for (const { id, nextAt } of [bounded, limited])
      expect(await app.reminder(id)).toMatchObject({ status: 'active', nextAt });
    await app.pass(HOUR);
    expect(await past()).toEqual(['delivered 2031-06-01T07:00 ×1', 'delivered 02-01T08:00 ×1']);
  });
});

describe('zones', () => {
  afterEach(() => vi.unstubAllEnvs());

  test('on travel, a fixed rule stays and one that follows the device moves', async () => {
    const { app, session, next } = await withReminder('2027-06-10T11:59Z', 'daily 09:00', {}, 'Europe/London');
    const fixed = await app.remind(session, 'Fixed', 'daily 09:00', { zone: 'Europe/London' });
    await app.pass(MINUTE);
    app.clock.deviceZone = 'Asia/Tokyo';
    await app.pass(30 * SECOND);
    expect([await next(), (await app.reminder(fixed.id)).nextAt]).toEqual(['06-11T00:00', '2027-06-11T08:00:00.000Z']);
    expect(app.heard('zone.changed').at(-1).zone).toEqual({ name: 'Asia/Tokyo', source: 'system' });
  });

  test.each([
    [
      'west, the day that has fired does not fire again',
      'Asia/Tokyo',
      '2027-06-10T23:59Z',
      'Europe/London',
      1,
      '06-12T08:00',
    ],
    [
      'east, the day that is overtaken is not lost',
      'America/Los_Angeles',
      '2027-06-10T23:59Z',
      'Asia/Tokyo',
      1,
      '06-12T00:00',
    ],
  ])('flying %s', async (_way, from, start, to, deliveries, expected) => {
    const { app, session, next } = await withReminder(start, 'daily 09:00', {}, from);
    await app.pass(HOUR);
    app.clock.deviceZone = to;
    await app.pass(MINUTE);
    expect([(await app.texts(session)).length, await next()]).toEqual([deliveries, expected]);
  });

  test('stored times are worked out again when the zone data changes', async () => {
    const { app, id, next } = await withReminder('2027-02-01T07:00Z', 'daily 09:00', { zone: 'Europe/Berlin' });
    await app.pass(0);
    const [rows, settings] = [new ReminderRows(app.core.db, () => undefined), app.core.settings];
    rows.save({ ...rows.find(id), nextAt: '2027-02-01T09:00:00.000Z' });
    settings.set('timesWorkedOutWith', { zone: 'Europe/Berlin', source: 'system', data: '1999a' });
    await app.restart();
    expect(await next()).toBe('02-01T08:00');
  });

  test('an unknown device zone is asked for, and stored reminders go on in the last known one', async () => {
    const { app, session, next } = await withReminder('2027-02-01T07:00Z', 'daily 09:00');
    await app.pass(0);
    app.clock.deviceZone = 'Etc/Unknown';
    await app.pass(MINUTE);
    expect(app.heard('zone.changed').at(-1).zone).toEqual({ name: 'Europe/Berlin', source: 'guess' });
    expect(await next()).toBe('02-01T08:00');
    expect((await failureOf(app.remind(session, 'New', 'tomorrow 9am'))).message).toContain('time zone is not known');

    await app.call('settings.set', { zoneIfUnknown: 'Europe/London' });
    expect(await next()).toBe('02-01T09:00');
  });

  test.skipIf(process.platform === 'win32')("the system's zone is read anew each time", () => {
    const folder = tempDir();
    const link = join(folder, 'localtime');
    mkdirSync(join(folder, 'zoneinfo'));
    vi.stubEnv('TZ', `:${link}`);
    for (const zone of ['Europe/London', 'America/Argentina/Salta']) {
      rmSync(link, { force: true });
      symlinkSync(join(folder, 'zoneinfo', zone), link);
      expect(systemZone()).toBe(zone);
    }
  });
});

describe('managing', () => {
  test('a stale edit is refused, and a delivery does not make an edit stale', async () => {
    const { app, act, id } = await withReminder('2027-02-01T07:59Z', 'daily 09:00');
    await app.pass(MINUTE);
    await act('edit', { revision: 0, title: 'First' });
    expect((await failureOf(act('edit', { revision: 0, title: 'Second' }))).code).toBe('schedule/stale');
    expect(await app.reminder(id)).toMatchObject({ title: 'First', nextAt: '2027-02-02T08:00:00.000Z' });
  });

  test('an edit changes the rule, the zone or the limit, and leaves a paused reminder paused', async () => {
    const { act, next } = await withReminder('2027-02-01T07:00Z', 'daily 09:00');
    await act('edit', { revision: 0, zone: 'Europe/London' });
    expect(await next()).toBe('02-01T09:00');
    await act('pause');
    expect(await act('edit', { revision: 1, when: 'fridays 16:00', lateLimit: '2 hours' })).toMatchObject({
      status: 'paused',
      lateLimitSeconds: 7200,
    });
    await act('resume');
    expect(await next()).toBe('02-05T16:00');
  });

  test('resuming is not catching up', async () => {
    const { app, act, next, past } = await withReminder('2027-02-01T07:00Z', 'daily 23:00');
    await act('pause');
    await app.restart('2027-02-04T18:26Z');
    await act('resume');
    await app.pass(MINUTE);
    expect([await past(), await next()]).toEqual([[], '02-04T22:00']);
  });

  test.each([
    ['pausing', ({ act }) => act('pause')],
    ['a new time', ({ act }) => act('edit', { revision: 0, when: 'tomorrow' })],
    ['deleting and undoing', ({ act }) => act('delete').then(() => act('bringBack'))],
    ['archiving and undoing', ({ app, session }) => app.archive(session, true).then(() => app.restore(session))],
  ])('%s accounts for what was already owed', async (_change, change) => {
    const made = await withReminder('2027-02-01T07:00Z', 'every hour');
    made.app.clock.jumpTo('2027-02-01T12:30Z');
    await change(made);
    expect(await made.past()).toEqual(['missed 02-01T08:00 ×5']);
  });

  test('a skipped time stays skipped through a pause, a restart and a second skip', async () => {
    const { app, session, act, next, past } = await withReminder('2027-02-01T07:00Z', 'daily 09:00');
    await act('skip');
    await act('pause');
    await act('resume');
    await act('skip');
    await app.restart('2027-02-02T12:00Z');
    expect([await past(), await next()]).toEqual([['skipped 02-02T08:00 ×1', 'skipped 02-01T08:00 ×1'], '02-03T08:00']);
    expect(await app.texts(session)).toEqual([]);
  });

  test('running now delivers and keeps the times; an overdue one is delivered just once', async () => {
    const { app, session, act, next } = await withReminder('2027-02-01T07:00Z', 'daily 09:00');
    await act('runNow');
    await act('runNow');
    expect([(await app.texts(session)).length, await next()]).toEqual([2, '02-01T08:00']);
    app.clock.jumpTo('2027-02-01T08:30Z');
    await act('runNow');
    await app.pass(MINUTE);
    expect([(await app.texts(session)).length, await next()]).toEqual([3, '02-02T08:00']);
  });

  test('a count ends the rule after its last time', async () => {
    const { app, session, id } = await withReminder('2027-02-01T07:00Z', 'every 10 minutes, 3 times');
    await app.pass(HOUR);
    expect([(await app.texts(session)).length, (await app.reminder(id)).status]).toEqual([3, 'ended']);
  });

  test('a moved reminder lands in its new session, and none moves or resumes into an archived one', async () => {
    const { app, session, act } = await withReminder('2027-02-01T07:59Z', 'daily 09:00');
    const other = await app.session('Other');
    await act('move', { sessionId: other });
    await app.archive(session);
    await app.pass(MINUTE);
    expect(await app.texts(other)).toEqual(['Standup']);

    expect((await failureOf(act('move', { sessionId: session }))).code).toBe('workspace/session-archived');
    await act('pause');
    await app.archive(other);
    for (const name of ['resume', 'runNow'])
      expect((await failureOf(act(name))).code).toBe('workspace/session-archived');
  });

  test('history comes in pages, and keeps the latest thousand entries', async () => {
    const { app, act } = await withReminder('2027-02-01T07:00Z', 'every minute');
    await app.pass(1005 * MINUTE);
    const all = await act('history');
    expect([all.length, all.at(-1).scheduledAt]).toEqual([1000, '2027-02-01T07:06:00.000Z']);
    expect(await act('history', { before: all[19].scheduledAt, limit: 20 })).toEqual(all.slice(20, 40));
  });

  test('one that is meant for a model is still shown, and says why nothing ran', async () => {
    const { app, session, id } = await withReminder('2027-02-01T07:00Z', 'in 1 minute', { ask: true });
    await app.pass(MINUTE);
    expect(await app.texts(session)).toEqual(['Standup']);
    expect(await app.history(id)).toMatchObject([
      { outcome: 'delivered', reason: expect.stringContaining('No model') },
    ]);
  });

  test('restored days later, a daily rule is next at its own hour', async () => {
    const { app, session, next, past } = await withReminder('2027-03-01T10:00Z', 'daily 09:00');
    await app.archive(session, true);
    await app.restart('2027-03-10T11:00Z');
    await app.restore(session);
    expect([await past(), await next()]).toEqual([[], '03-11T08:00']);
  });
});

describe('what has arrived', () => {
  async function arrived() {
    const made = await withReminder('2027-02-04T07:59Z', 'daily 09:00');
    await made.app.runUntil('2027-02-04T08:02Z');
    return made;
  }

  test('stays due, with its notification owed, across a restart until each is dealt with', async () => {
    const { app, act, id, next } = await arrived();
    await app.restart();
    const owed = await app.call('due.list', { unannounced: true });
    expect(owed).toMatchObject([{ reminderId: id, messageSeq: 1 }]);
    await app.call('outbox.sent', {
      ids: (await app.call('outbox.list', { channel: 'local' })).map((one) => one.id),
      receipt: null,
    });
    expect([await app.call('due.list', { unannounced: true }), await app.call('due.list')]).toEqual([[], owed]);

    await act('done');
    expect([await app.call('due.list'), await next()]).toEqual([[], '02-05T08:00']);
    expect(await app.call('session.list')).toMatchObject([{ unread: false }]);
  });

  test('a snooze survives a restart, returns once, leaves the rule alone, and is named by the archive dialog', async () => {
    const { app, session, act, next } = await arrived();
    await act('snooze', { when: '1 hour' });
    const snooze = await act('snooze', { when: '10 minutes' });
    expect(await app.call('due.list')).toEqual([]);
    const refusal = await failureOf(app.archive(session));
    expect(refusal.details.sessions[0].activity[0].items).toMatchObject([
      { id: snooze.id, label: 'Standup', nextAt: '2027-02-04T08:12:00.000Z' },
    ]);

    await app.restart();
    app.notices.length = 0;
    await app.pass(2 * HOUR);
    expect(app.heard('reminder.delivered')).toMatchObject([{ delivery: { deliveredAt: '2027-02-04T08:12:00.000Z' } }]);
    expect(await next()).toBe('02-05T08:00');
  });

  test('marking done calls off the snooze, and ends a one-off that has not fired', async () => {
    const { app, session, act } = await arrived();
    await act('snooze', { when: '10m' });
    await act('done');
    const early = await app.remind(session, 'Early', 'in 5 minutes');
    await app.act('done', { id: early.id });
    await app.pass(HOUR);
    expect(await app.texts(session)).toEqual(['Standup']);
    expect(await app.history(early.id)).toMatchObject([{ outcome: 'skipped', reason: 'Marked done' }]);
  });

  test('what has not arrived cannot be snoozed, and a snooze cannot repeat', async () => {
    const { app, act } = await withReminder('2027-02-04T07:59Z', 'daily 09:00');
    expect((await failureOf(act('snooze', { when: '10m' }))).code).toBe('schedule/wrong-status');
    await app.pass(MINUTE);
    expect((await failureOf(act('snooze', { when: 'every hour' }))).code).toBe('schedule/invalid-rule');
  });
});

test("the agenda gives each day of the device's zone its reminders, a frequent one once", async () => {
  const { app, session, id, act } = await withReminder('2027-03-26T12:00Z', 'daily 00:30');
  const hourly = await app.remind(session, 'Hourly', '0 * * * * until 2027-03-28');
  await act('skip');
  expect(await app.call('agenda.days', { from: '2027-03-27', days: 3 })).toEqual([
    { date: '2027-03-27', total: 1, entries: [{ reminderId: hourly.id, at: '2027-03-26T23:00:00.000Z', times: 24 }] },
    {
      date: '2027-03-28',
      total: 2,
      entries: [
        { reminderId: hourly.id, at: '2027-03-27T23:00:00.000Z', times: 23 },
        { reminderId: id, at: '2027-03-27T23:30:00.000Z', times: 1 },
      ],
    },
    { date: '2027-03-29', total: 1, entries: [{ reminderId: id, at: '2027-03-28T22:30:00.000Z', times: 1 }] },
  ]);
});

test('quick capture keeps its reminders in one session, and starts another if that is archived', async () => {
  const app = testCore();
  const capture = (text) => app.call('capture.add', { text });
  expect((await failureOf(capture('tomorrow 10am'))).message).toContain('title is blank');
  const first = await capture('call the bank tomorrow 10am');
  expect(first).toMatchObject({ title: 'call the bank', nextAt: '2027-02-02T09:00:00.000Z' });
  expect((await capture('tea in 5 minutes')).sessionId).toBe(first.sessionId);
  await app.archive(first.sessionId, true);
  await capture('stretch in 2 hours');
  expect(await app.call('session.list', { archived: false })).toMatchObject([
    { title: 'Inbox', layout: 'list', isInbox: true },
  ]);
});
