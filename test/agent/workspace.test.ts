import { describe, expect, test } from 'vitest';
import { HOUR } from '../../shared/instants.ts';
import { WINDOW_CATALOGUE } from '../../shared/locales/window/index.ts';

import { isSessionSnooze } from '../../shared/schedule/reminder.ts';
import { agentCore } from '../support/agent-core.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { importing } from '../support/sources.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const idsShownBy = ({ details }) =>
  details.sessions.flatMap(({ activity }) => activity.flatMap(({ items }) => items.map(({ id }) => id)));

test('of 120 sessions, four are asked about at once, one fails, 119 are archived, and one undo reverses it', async () => {
  const { app, model, id: running } = await agentCore();
  const sessionIds = [running];
  while (sessionIds.length < 120) sessionIds.push(await app.session(`Session ${sessionIds.length}`));
  const armed = sessionIds.slice(10, 13);
  for (const id of armed) await app.remind(id, 'Chase');
  const reminders = await app.reminders();
  await app.send('Think');
  await model.request(1);
  const mend = app.failWrites('UPDATE ON sessions', "old.title = 'Session 50'");

  const refusal = await failureOf(app.call('workspace.archive', { sessionIds }));
  expect(refusal.details.sessions.map(({ sessionId }) => sessionId)).toEqual([running, ...armed]);
  app.notices.length = 0;
  const { message, details } = await failureOf(
    app.call('workspace.archive', { sessionIds, stop: idsShownBy(refusal) }),
  );
  expect(message).toBe('"Session 50" was not archived: disk says no');
  expect(details.archived).toHaveLength(119);
  const told = app.heard('sessions.changed').flatMap(({ sessions }) => sessions.filter(({ archived }) => archived));
  expect(new Set(told.map(({ id }) => id)).size).toBe(119);
  await app.idle();
  expect(await app.endings()).toEqual(['aborted']);

  mend();
  await app.call('workspace.restore', { sessionIds, withStopped: true });
  expect(await app.call('session.list', { archived: true })).toEqual([]);
  expect(await app.reminders()).toEqual(reminders);
});

describe('a parent', () => {
  async function family() {
    const app = testCore();
    const log = (id, extra) => jsonl(header(id, extra), numbered(wholeTurn(1)));
    await importing(app, {
      'parent.jsonl': log('parent'),
      'child.jsonl': log('child', { parentSession: 'parent', delegationDepth: 1 }),
      'grandchild.jsonl': log('grandchild', { parentSession: 'child', delegationDepth: 2 }),
      'fork.jsonl': log('fork', { parentSession: 'parent' }),
    });
    for (const id of ['grandchild', 'fork']) await app.remind(id, `In ${id}`);
    return app;
  }

  test('names and stops the work of the sessions that it delegated, not of its forks, and undo brings that back', async () => {
    const app = await family();
    const reminders = await app.reminders();
    const refusal = await failureOf(app.archive('parent'));
    expect(refusal.details.sessions).toMatchObject([{ sessionId: 'grandchild' }]);
    await app.archive('parent', idsShownBy(refusal));
    expect(await app.reminders()).toMatchObject([{ title: 'In fork' }]);
    expect(await app.call('reminder.listStopped', { sessionId: 'parent' })).toMatchObject([{ title: 'In grandchild' }]);
    await app.restore('parent');
    expect(await app.reminders()).toEqual(reminders);
  });

  test('keeps its delegated sessions unarmed and searched as archived, and takes them along when it is deleted', async () => {
    const app = await family();
    await app.archive('parent', true);
    const [elsewhere] = await app.reminders();
    for (const arm of [
      () => app.remind('grandchild', 'Again'),
      () => app.act('move', { id: elsewhere.id, sessionId: 'child' }),
      () => app.call('session.snooze', { sessionId: 'child', when: 'in 1 hour' }),
      () => app.restore('grandchild'),
    ]) {
      expect((await failureOf(arm())).code).toBe('workspace/session-archived');
    }
    expect((await app.call('search.run', { query: 'answer', archived: true, wait: true })).results).toHaveLength(3);

    await app.archive('grandchild');
    const { deleted } = await app.call('workspace.delete', { sessionIds: ['parent', 'grandchild'] });
    expect(deleted).toEqual(['parent', 'child', 'grandchild']);
    expect(await app.call('session.list')).toMatchObject([{ id: 'fork' }]);
    expect((await app.call('search.run', { query: 'answer', wait: true })).results).toMatchObject([
      { sessionId: 'fork' },
    ]);
    expect(await app.reminders({ all: true })).toEqual([elsewhere]);
  });

  test('stays open if a delegated session’s reminder cannot be deleted', async () => {
    const app = await family();
    app.failWrites('DELETE ON reminders');
    expect((await failureOf(app.archive('parent', true))).code).toBe('workspace/stop-failed');
    expect(await app.isArchived('parent')).toBe(false);
  });
});

describe('snoozing a session', () => {
  test('it returns unread at its time, over a restart, with the note, a notification and no model call', async () => {
    const { app, model, id: sessionId } = await agentCore('2027-03-01T10:00:00Z');
    const snooze = await app.call('session.snooze', {
      sessionId,
      when: '2027-03-08 09:00',
      note: 'waiting for signed form',
    });
    expect(snooze.nextAt).toBe('2027-03-08T08:00:00.000Z');
    await app.restart('2027-03-08T07:59:59Z');
    expect((await app.reminders()).some(isSessionSnooze)).toBe(true);
    expect((await app.show()).unread).toBe(false);

    await app.pass(1000);
    expect(await app.reminders()).toEqual([]);
    expect(await app.show()).toMatchObject({
      unread: true,
      messages: [{ text: expect.stringContaining('waiting for signed form') }],
    });
    expect(await app.call('due.list', { unannounced: true })).toMatchObject([{ text: 'waiting for signed form' }]);
    expect(model.requests).toEqual([]);
  });

  test('a second snooze replaces the first, archiving names it, and a repeating time is refused', async () => {
    const app = testCore();
    const sessionId = await app.session();
    for (const when of ['in 1 hour', 'in 3 hours']) await app.call('session.snooze', { sessionId, when });
    await app.pass(2 * HOUR);
    expect(await app.texts(sessionId)).toEqual([]);
    expect(idsShownBy(await failureOf(app.archive(sessionId)))).toHaveLength(1);
    expect((await failureOf(app.call('session.snooze', { sessionId, when: 'every day' }))).code).toBe(
      'schedule/invalid-rule',
    );
  });
});

test('each quick choice means the same time in both languages', async () => {
  const app = testCore('2027-02-03T07:00:00Z');
  const quick = Object.entries(WINDOW_CATALOGUE).filter(([key]) => key.startsWith('snooze.quick.'));
  const timesIn = (language) =>
    Promise.all(quick.map(async ([, words]) => (await app.call('reminder.preview', { when: words[language] })).next));
  expect(quick).toHaveLength(4);
  expect(await timesIn('zh')).toEqual(await timesIn('en'));
  expect(await app.call('capture.add', { text: WINDOW_CATALOGUE['capture.example'].zh })).toMatchObject({
    nextAt: '2027-02-04T09:00:00.000Z',
  });
});
