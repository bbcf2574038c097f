import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/instants.ts';
import { failureOf, testCore } from '../support/test-core.ts';

async function withSession(...start) {
  const app = testCore(...start);
  return { app, session: await app.session() };
}

describe('a delivery', () => {
  test('is one user message from the schedule with the exact title and text, on time and once', async () => {
    const { app, session } = await withSession();
    const { id } = await app.remind(session, '<b>Rent</b> 房租', 'in 90 seconds', { text: '  line 1\n**line 2**' });
    await app.pass(90 * SECOND - 1);
    expect(await app.texts(session)).toEqual([]);
    await app.pass(1);

    expect(app.core.logs.readFrom(session, 1).events).toMatchObject([
      {
        type: 'user/message',
        surfaceOp: 'append',
        data: {
          content: [{ type: 'text', text: '<b>Rent</b> 房租\n\n  line 1\n**line 2**' }],
          source: { kind: 'plugin', plugin: 'schedule' },
        },
      },
    ]);
    await app.restart('2027-03-01T00:00:00Z');
    expect(await app.history(id)).toMatchObject([
      { scheduledAt: '2027-02-01T07:01:30.000Z', outcome: 'delivered', count: 1, late: false },
    ]);
    expect(await app.reminder(id)).toMatchObject({ status: 'ended', nextAt: null });
    expect(await app.call('session.list')).toMatchObject([{ unread: true }]);
  });

  test.each(['INSERT ON occurrences', 'INSERT ON log_blocks', 'UPDATE ON reminders', 'UPDATE ON sessions'])(
    'is all or nothing when %s fails, and is tried again',
    async (write) => {
      const { app, session } = await withSession();
      const reminder = await app.remind(session, 'Rent', 'in 1 minute');
      const mend = app.failWrites(write);
      await app.pass(2 * MINUTE);
      expect([await app.texts(session), await app.history(reminder.id)]).toEqual([[], []]);
      expect(await app.reminders()).toEqual([reminder]);
      expect(app.heard('reminder.delivered')).toEqual([]);
      expect(app.heard('problem')).toHaveLength(1);

      mend();
      await app.pass(5 * SECOND);
      expect(await app.texts(session)).toEqual(['Rent']);
    },
  );

  test('that cannot be written holds up no other', async () => {
    const { app, session } = await withSession();
    await app.remind(session, 'Stuck', 'in 60 seconds');
    await app.remind(session, 'Fine', 'in 62 seconds');
    app.failWrites('UPDATE ON reminders', `old.title = 'Stuck'`);
    await app.pass(62 * SECOND);
    expect(await app.texts(session)).toEqual(['Fine']);
  });

  test('into a damaged log is recorded as failed, with the reason', async () => {
    const { app, session } = await withSession();
    const { id } = await app.remind(session, 'Rent', 'in 1 minute');
    app.core.db.exec('UPDATE logs SET checksum = 0');
    await app.pass(MINUTE);
    expect(await app.history(id)).toMatchObject([{ outcome: 'failed', reason: expect.stringContaining('checksum') }]);
    expect(await app.call('due.list', { unannounced: true })).toMatchObject([
      { title: 'Rent', messageSeq: null, problem: expect.stringContaining('checksum') },
    ]);
  });

  test('passes over a damaged row, which is shown as damaged and kept', async () => {
    const { app, session } = await withSession();
    await app.remind(session, 'Damaged', 'in 1 minute');
    await app.remind(session, 'Sound', 'in 2 minutes');
    app.core.db.exec(`UPDATE reminders SET definition = replace(definition, '07:01', '07:00') WHERE title = 'Damaged'`);
    await app.pass(HOUR);
    expect(await app.texts(session)).toEqual(['Sound']);
    expect(await app.reminders()).toMatchObject([{ title: 'Damaged', damaged: true }]);
  });

  test('of many at once misses none', async () => {
    const { app, session } = await withSession();
    for (let index = 0; index < 120; index++) await app.remind(session, `R${index}`, 'in 1 minute');
    await app.pass(MINUTE);
    expect(new Set(await app.texts(session)).size).toBe(120);
  });
});

describe('the timer', () => {
  test('moves up for an earlier reminder', async () => {
    const { app, session } = await withSession('2027-02-01T13:00:00Z');
    await app.remind(session, 'Later', '2027-02-01T15:00');
    await app.runUntil('2027-02-01T13:03:07Z');
    await app.remind(session, 'Sooner', '2027-02-01T14:05');
    await app.runUntil('2027-02-01T13:30:00Z');
    expect(app.heard('reminder.delivered')).toMatchObject([
      { delivery: { title: 'Sooner', deliveredAt: '2027-02-01T13:05:00.000Z' } },
    ]);
  });

  test('is one, never set beyond 30 s, and reaches 30 days ahead without firing early', async () => {
    const { app, session } = await withSession('2027-01-04T09:00:00Z');
    expect((await app.remind(session, 'Far', 'in 30 days')).nextAt).toBe('2027-02-03T09:00:00.000Z');
    await app.pass(0);
    expect([...app.clock.timers]).toMatchObject([{ delay: 30 * SECOND }]);
    await app.pass(30 * DAY - 1);
    expect(await app.texts(session)).toEqual([]);
    await app.pass(1);
    expect(await app.texts(session)).toEqual(['Far']);
  });

  test('notices sleep with no resume event: one delivery, the rest missed, and the pace kept', async () => {
    const { app, session } = await withSession('2027-02-01T09:45:00Z', 'UTC');
    const { id } = await app.remind(session, 'Stretch', 'every 15 minutes');
    await app.runUntil('2027-02-01T10:05:00Z');
    app.clock.jumpTo('2027-02-01T13:07:00Z');
    await app.pass(30 * SECOND);
    expect(await app.history(id)).toMatchObject([
      { scheduledAt: '2027-02-01T13:00:00.000Z', outcome: 'delivered', count: 1, late: true },
      { scheduledAt: '2027-02-01T10:15:00.000Z', outcome: 'missed', count: 11 },
      { scheduledAt: '2027-02-01T10:00:00.000Z', outcome: 'delivered', count: 1, late: false },
    ]);
    expect((await app.reminder(id)).nextAt).toBe('2027-02-01T13:15:00.000Z');
  });
});

test('an overdue reminder that is listed a hundred times is still owed, and is delivered once, late', async () => {
  const { app, session } = await withSession();
  const reminder = await app.remind(session, 'Rent');
  app.clock.jumpTo('2027-02-02T00:00:00Z');
  for (let times = 0; times < 100; times++) expect(await app.reminders()).toEqual([reminder]);
  await app.pass(HOUR);
  expect(await app.history(reminder.id)).toMatchObject([{ outcome: 'delivered', late: true }]);
});

test.each([
  [{ title: ' \u200b\n' }, 'api/invalid-arguments', 'title is blank'],
  [{ title: 'x'.repeat(121) }, 'api/invalid-arguments', '120 characters'],
  [{ when: '2027-01-31T09:00' }, 'schedule/invalid-rule', 'in the past. It is now Monday, 1 February 2027'],
  [{ when: '2027-02-30T09:00' }, 'schedule/invalid-rule', 'not a real date'],
  [{ when: 'tomorrow 9am banana' }, 'schedule/invalid-rule', '"banana"'],
  [{ when: 'every 59 seconds' }, 'schedule/invalid-rule', '60 seconds'],
  [{ when: 'in 99999999 weeks' }, 'schedule/invalid-rule', '9999'],
  [{ zone: 'Mars/Olympus' }, 'schedule/invalid-rule', 'Mars/Olympus'],
  [{ sessionId: 'nobody' }, 'session/not-found', 'nobody'],
  [{ colour: 'red' }, 'api/invalid-arguments', 'reminder.add'],
])('adding with %j is refused with the cause, and changes nothing', async (fault, code, cause) => {
  const { app, session } = await withSession();
  const failure = await failureOf(app.remind(session, 'Title', 'in 1 hour', fault));
  expect(failure).toMatchObject({ code, message: expect.stringContaining(cause) });
  expect(await app.reminders({ all: true })).toEqual([]);
});

test('a title is counted in characters as people see them', async () => {
  const { app, session } = await withSession();
  const title = '👩‍👩‍👧'.repeat(120);
  await app.remind(session, title);
  expect(await app.reminders()).toMatchObject([{ title, damaged: false }]);
});
