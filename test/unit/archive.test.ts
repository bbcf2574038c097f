import { describe, expect, test, vi } from 'vitest';
import { ScheduleRuntime } from '../../electron/core/schedule/timer/runtime.ts';
import { DAY, HOUR, MINUTE } from '../../shared/instants.ts';
import { failureOf, testCore } from '../support/test-core.ts';

async function withReminders(...titles) {
  const app = testCore();
  const session = await app.session();
  const reminders = [];
  for (const [index, title] of titles.entries())
    reminders.push(await app.remind(session, title, `in ${index + 1} hours`));
  return { app, session, reminders, ids: reminders.map(({ id }) => id) };
}
const activityIn = (error) => error.details.sessions[0].activity;
const labelsIn = (error) => activityIn(error).flatMap(({ items }) => items.map(({ label }) => label));
const titlesLeft = async (app) => (await app.reminders()).map(({ title }) => title);

describe('admission', () => {
  test('a session with nothing armed is archived at once', async () => {
    const { app, session } = await withReminders();
    expect(await app.archive(session)).toMatchObject({ archived: [{ id: session, archived: true }], stopped: [] });
  });

  test('a session not opened since launch refuses, naming each reminder with its rule and next time', async () => {
    const { app, session } = await withReminders();
    const standup = await app.remind(session, 'Standup', 'every 2 hours');
    const lease = await app.remind(session, 'Renew lease', '2027-03-01T09:00');
    await app.restart();

    const refusal = await failureOf(app.archive(session));
    expect(refusal.code).toBe('workspace/session-active');
    expect(activityIn(refusal)).toMatchObject([
      {
        kind: 'schedule',
        items: [
          { id: standup.id, label: 'Standup', nextAt: '2027-02-01T09:00:00.000Z', rule: standup.rule },
          { id: lease.id, label: 'Renew lease', nextAt: '2027-03-01T08:00:00.000Z', rule: lease.rule },
        ],
      },
    ]);
    expect(await app.reminders()).toEqual([standup, lease]);
    expect(await app.isArchived(session)).toBe(false);
  });

  test("ended, paused and other sessions' rows are neither named nor deleted", async () => {
    const { app, session } = await withReminders('Will be paused');
    await app.archive(session, true);
    await app.pass(2 * HOUR);
    await app.restore(session);
    await app.remind(session, 'Ended', 'in 1 minute');
    await app.pass(MINUTE);
    await app.remind(await app.session('Other'), 'Elsewhere');
    await app.remind(session, 'Armed');

    expect(labelsIn(await failureOf(app.archive(session)))).toEqual(['Armed']);
    await app.archive(session, true);
    const left = (await app.reminders({ all: true })).map(({ title, status }) => `${title}: ${status}`);
    expect(left.sort()).toEqual(['Elsewhere: active', 'Ended: ended', 'Will be paused: paused']);
  });

  test("another provider's entries survive, after the schedule's, and it is stopped in the same transaction", async () => {
    const { app, session } = await withReminders('Standup');
    const job = { kind: 'job', items: [{ id: 'j1', label: 'Build' }] };
    const order = [];
    app.core.workspace.workspaceEvents.on('workspace/session-activity', (_id, next) => [job, ...next()]);
    app.core.workspace.workspaceEvents.on('workspace/session-stop', ({ transaction }) => {
      order.push(['stop', app.core.db.inTransaction]);
      transaction.afterCommit(() => order.push(['cancel live work', app.core.db.inTransaction]));
    });

    expect(activityIn(await failureOf(app.archive(session)))).toMatchObject([{ kind: 'schedule' }, job]);
    await app.archive(session, true);
    expect(order).toEqual([
      ['stop', true],
      ['cancel live work', false],
    ]);
  });

  test('with no rows there is no schedule family', async () => {
    const { app, session } = await withReminders();
    expect(app.core.workspace.workspaceEvents.activity(session)).toEqual([]);
  });

  test('the schedule makes one indexed read, the agent two, the sources and syncing one each, and none loads a log', async () => {
    const { app, session } = await withReminders('A', 'B');
    await app.restart();
    const statement = Object.getPrototypeOf(app.core.db.prepare('SELECT 1'));
    const spies = ['all', 'get', 'iterate', 'run'].map((method) => vi.spyOn(statement, method));
    expect(app.core.workspace.workspaceEvents.activity(session)[0].items).toHaveLength(2);
    const executed = spies.flatMap((spy) => spy.mock.contexts.map(({ source }) => source));

    expect(executed.map((sql) => app.core.db.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(session)[0].detail)).toEqual([
      expect.stringMatching(/SEARCH inboxes USING INDEX/),
      expect.stringMatching(/SEARCH reminders USING INDEX reminders_by_session/),
      expect.stringMatching(/SEARCH sessions USING INDEX/),
      expect.stringMatching(/SEARCH retries USING INDEX/),
      expect.stringMatching(/SEARCH synced_lists USING INDEX/),
    ]);

    await app.archive(session, true);
    expect(spies.flatMap((spy) => spy.mock.contexts).filter(({ source }) => /\blog(s|_blocks)\b/.test(source))).toEqual(
      [],
    );
  });

  test('disposing the effect withdraws its listeners together', async () => {
    const { app, session } = await withReminders('Stopped');
    await app.archive(session, true);
    const other = await app.session('Other');
    await app.remind(other, 'Armed');
    app.core.admission[Symbol.dispose]();

    expect(app.core.workspace.workspaceEvents.activity(other)).toEqual([]);
    await app.core.queue.change((transaction) =>
      app.core.workspace.workspaceEvents.stop({ sessionId: other, round: 1, transaction }),
    );
    await app.restore(session);
    expect(await titlesLeft(app)).toEqual(['Armed']);

    app.core.schedule.archiveAdmission();
    expect(labelsIn(await failureOf(app.archive(other)))).toEqual(['Armed']);
  });

  test('of several sessions, one refusal or unknown id leaves them all open', async () => {
    const { app, session } = await withReminders('Armed');
    const idle = await app.session('Idle');
    const refusal = await failureOf(app.call('workspace.archive', { sessionIds: [idle, session] }));
    expect(refusal.details.sessions.map(({ sessionId }) => sessionId)).toEqual([session]);
    const unknown = await failureOf(app.call('workspace.archive', { sessionIds: [idle, 'nobody'] }));
    expect(unknown).toMatchObject({ code: 'session/not-found', message: expect.stringContaining('nobody') });
    expect(await app.call('session.list', { archived: true })).toEqual([]);
  });
});

describe('stop and archive', () => {
  test('an item that the dialog did not show refuses again, with the whole new list', async () => {
    const { app, session, ids } = await withReminders('Shown');
    const added = await app.remind(session, 'Added since', 'in 2 hours');
    expect(labelsIn(await failureOf(app.archive(session, ids)))).toEqual(['Shown', 'Added since']);
    expect(await titlesLeft(app)).toEqual(['Shown', 'Added since']);
    await app.archive(session, [...ids, added.id, 'one that has gone since']);
    expect(await titlesLeft(app)).toEqual([]);
  });

  test('a stop waits for a create in flight, and removes its row', async () => {
    const { app, session } = await withReminders();
    const gate = Promise.withResolvers();
    const run = app.core.queue.run.bind(app.core.queue);
    vi.spyOn(app.core.queue, 'run').mockImplementationOnce((task) =>
      run((transact) => gate.promise.then(() => task(transact))),
    );
    const creating = app.remind(session, 'In flight');
    const stopping = app.archive(session, true);
    await new Promise(setImmediate);
    expect(await app.isArchived(session)).toBe(false);

    gate.resolve();
    expect((await stopping).stopped[0].activity[0].items).toMatchObject([{ id: (await creating).id }]);
    expect(await app.reminders({ all: true })).toEqual([]);
  });

  test('a create queued behind the archive is refused', async () => {
    const { app, session } = await withReminders();
    const stopping = app.archive(session, true);
    expect((await failureOf(app.remind(session, 'Too late'))).code).toBe('workspace/session-archived');
    await stopping;
  });

  test('the whole archive takes one slot, so it cannot deadlock', async () => {
    const { app, session } = await withReminders('A', 'B', 'C');
    const slots = vi.spyOn(app.core.queue, 'run');
    await app.archive(session, true);
    expect(slots).toHaveBeenCalledOnce();
  });

  test('a listener that enqueues fails at once instead of hanging the queue', async () => {
    const { app, session } = await withReminders('A');
    app.core.workspace.workspaceEvents.on('workspace/session-stop', () => void app.core.queue.change(() => {}));
    expect((await failureOf(app.archive(session, true))).message).toContain('from inside it');
    expect(await app.session('The queue still moves')).toBeDefined();
  });

  test('one notice and one re-drive, however many rows', async () => {
    const { app, session, ids } = await withReminders('A', 'B', 'C');
    const redrive = vi.spyOn(ScheduleRuntime.prototype, 'redrive');
    app.notices.length = 0;
    await app.archive(session, true);
    expect(app.heard('reminders.changed')).toEqual([{ type: 'reminders.changed', views: [], removed: ids }]);
    expect(redrive).toHaveBeenCalledOnce();
  });

  test('when the second of three deletes fails, the others land and are heard of before the error', async () => {
    const { app, session, ids } = await withReminders('First', 'Second', 'Third');
    app.failWrites('DELETE ON reminders', `old.title = 'Second'`);
    const order = [];
    app.core.api.subscribe((notice) => notice.type === 'reminders.changed' && order.push(notice.removed));

    const failure = await failureOf(app.archive(session, ids));
    order.push('error');
    expect(order).toEqual([[ids[0], ids[2]], 'error']);
    expect(failure).toMatchObject({ code: 'workspace/stop-failed', cause: { message: 'disk says no' } });
    expect(labelsIn(failure)).toEqual(['Second']);
    expect(failure.details.stopped[0].activity[0].items.map(({ id }) => id)).toEqual([ids[0], ids[2]]);
    expect(await titlesLeft(app)).toEqual(['Second']);
    expect(await app.isArchived(session)).toBe(false);

    await app.restore(session);
    expect(await titlesLeft(app)).toEqual(['First', 'Second', 'Third']);
  });

  test('of several failures, in rows and in providers, the caller gets the first', async () => {
    const { app, session } = await withReminders('First', 'Second');
    app.core.db.exec(
      `CREATE TEMP TRIGGER refuse_all BEFORE DELETE ON reminders BEGIN SELECT RAISE(ABORT, old.title); END`,
    );
    const later = vi.fn(() => {
      throw new Error('Another provider');
    });
    app.core.workspace.workspaceEvents.on('workspace/session-stop', later);
    expect((await failureOf(app.archive(session, true))).cause.message).toBe('First');
    expect(later).toHaveBeenCalledOnce();
  });

  test('when SQLite abandons the transaction, nothing lands and nobody is told otherwise', async () => {
    const { app, session } = await withReminders('First', 'Second', 'Third');
    app.failWrites('DELETE ON reminders', `old.title = 'Second'`, 'ROLLBACK');
    app.notices.length = 0;
    expect((await failureOf(app.archive(session, true))).message).toBe('disk says no');
    expect(await titlesLeft(app)).toEqual(['First', 'Second', 'Third']);
    expect(app.notices).toEqual([]);
  });

  test('when the session cannot be written to, the deletes are rolled back with it', async () => {
    const { app, session } = await withReminders('A', 'B');
    app.failWrites('UPDATE ON sessions');
    await failureOf(app.archive(session, true));
    expect(await titlesLeft(app)).toEqual(['A', 'B']);
  });

  test('a damaged row is named, stopped and brought back like any other', async () => {
    const { app, session } = await withReminders('Rent');
    app.core.db.exec(`UPDATE reminders SET definition = '{'`);
    expect(activityIn(await failureOf(app.archive(session)))[0].items).toMatchObject([{ label: 'Rent', rule: null }]);
    await app.archive(session, true);
    await app.restore(session);
    expect(await app.reminders()).toMatchObject([{ title: 'Rent', damaged: true }]);
  });
});

describe('undo', () => {
  test('brings back the same ids, history and next times, and the session to its place', async () => {
    const { app, session } = await withReminders();
    const { id } = await app.remind(session, 'Standup', 'every hour');
    await app.remind(session, 'Renew lease', 'in 30 days');
    await app.pass(HOUR + MINUTE);
    await app.session('Newer');
    const snapshot = () => Promise.all([app.reminders(), app.history(id), app.call('session.list')]);
    const before = await snapshot();
    expect(before[1]).toHaveLength(1);

    await app.archive(session, true);
    await app.restart();
    await app.pass(MINUTE);
    await app.restore(session);
    expect(await snapshot()).toEqual(before);
  });

  test('what was overdue when it was stopped is recorded as missed at once, and not again by the undo', async () => {
    const { app, session } = await withReminders();
    const { id } = await app.remind(session, 'Hourly', 'every hour');
    app.clock.jumpTo('2027-02-01T09:30:00Z');
    await app.archive(session, true);
    const history = await app.history(id);
    expect(history).toMatchObject([{ outcome: 'missed', count: 2 }]);
    await app.restore(session);
    expect(await app.history(id)).toEqual(history);
  });

  test('covers the failed attempts of the latest archive', async () => {
    const { app, session, reminders } = await withReminders('First', 'Second');
    const mend = app.failWrites('DELETE ON reminders', `old.title = 'Second'`);
    await failureOf(app.archive(session, true));
    mend();
    await app.archive(session, true);
    await app.restore(session);
    expect(await app.reminders()).toEqual(reminders);
  });

  test('leaves out earlier archives and what the user deleted; a plain restore arms nothing', async () => {
    const { app, session } = await withReminders('Earlier archive');
    await app.archive(session, true);
    await app.restore(session, false);
    expect(await titlesLeft(app)).toEqual([]);

    await app.act('delete', { id: (await app.remind(session, 'Deleted')).id });
    await app.remind(session, 'Latest archive');
    await app.archive(session, true);
    await app.archive(session);
    await app.restore(session);
    await app.restore(session);
    expect(await titlesLeft(app)).toEqual(['Latest archive']);
  });

  test('days later, nothing fires, and a one-shot whose time has passed is offered for rescheduling', async () => {
    const app = testCore('2027-03-01T10:00:00Z');
    const session = await app.session();
    const earlier = await app.remind(session, 'Earlier', '2027-03-05T15:00');
    const later = await app.remind(session, 'Later', '2027-03-20T09:00');
    const repeating = await app.remind(session, 'Repeating', 'every 24 hours');
    await app.archive(session, true);
    await app.restart('2027-03-10T11:00:00Z');
    await app.restore(session);
    await app.pass(HOUR);

    expect(await app.texts(session)).toEqual([]);
    expect(await app.reminder(later.id)).toMatchObject({ status: 'active', nextAt: '2027-03-20T08:00:00.000Z' });
    expect(await app.reminder(repeating.id)).toMatchObject({ status: 'active', nextAt: '2027-03-11T10:00:00.000Z' });
    expect(await app.reminder(earlier.id)).toMatchObject({ status: 'paused', nextAt: null, needsNewTime: true });

    await app.act('edit', { id: earlier.id, revision: 0, when: 'in 5 minutes' });
    await app.pass(5 * MINUTE);
    expect(await app.texts(session)).toEqual(['Earlier']);
  });
});

describe('the further guards', () => {
  test('nothing can be added to, or armed in, an archived session', async () => {
    const { app, session, ids } = await withReminders('Deleted');
    await app.act('delete', { id: ids[0] });
    const ended = await app.remind(session, 'Ended', 'in 1 minute');
    await app.pass(MINUTE);
    await app.archive(session);
    for (const [name, args] of [
      ['reminder.add', { sessionId: session, title: 'New', when: 'in 1 hour' }],
      ['reminder.act', { targets: [{ id: ids[0] }], acts: [{ type: 'bringBack' }] }],
      ['reminder.act', { targets: [{ id: ended.id }], acts: [{ type: 'edit', when: 'in 1 hour' }] }],
      ['reminder.act', { targets: [{ id: ended.id }], acts: [{ type: 'postpone', when: 'in 1 hour' }] }],
      ['session.addNote', { sessionId: session, text: 'Note' }],
    ]) {
      expect((await failureOf(app.call(name, args))).code).toBe('workspace/session-archived');
    }
    expect(await app.reminders()).toEqual([]);
  });

  test('a row that is somehow armed in an archived session is never due', async () => {
    const { app, session, reminders } = await withReminders('Stray');
    app.core.db.exec('UPDATE sessions SET archived_at = 1');
    await app.pass(DAY / 12);
    expect(await app.texts(session)).toEqual([]);
    expect(await app.reminders()).toEqual(reminders);
    expect(app.heard('problem')).toEqual([]);
  });
});
