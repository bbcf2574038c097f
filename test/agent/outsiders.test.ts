import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../shared/instants.ts';
import { agentCore } from '../support/agent-core.ts';
import { said } from '../support/logs.ts';
import { calling, saying } from '../support/model-server.ts';
import { folderWith, importing, logOf } from '../support/sources.ts';
import { failureOf, testCore } from '../support/test-core.ts';

function importEvent(app, prompt, action = 'ASK') {
  const lines = ['UID:1', 'SUMMARY:Brief', `DESCRIPTION:${prompt}`, 'DTSTART:20270201T090000Z', 'RRULE:FREQ=DAILY'];
  const text = `BEGIN:VCALENDAR\nBEGIN:VEVENT\n${lines.join('\n')}\nX-DOGEAR-ACTION:${action}\nEND:VEVENT\nEND:VCALENDAR\n`;
  return app.call('calendar.import', { path: join(folderWith({ 'a.ics': text }), 'a.ics') });
}
const only = async (app) => (await app.reminders({ all: true }))[0];

describe('a calendar', () => {
  test('cannot arm a prompt: it runs only after the user has resumed it, and then stays as they read it', async () => {
    const { app, model } = await agentCore();
    model.otherwise = saying('Done');
    expect((await importEvent(app, 'First')).toReview).toMatchObject([{ text: 'First' }]);
    await importEvent(app, 'Second');
    await app.pass(DAY);
    expect([model.requests, await only(app)]).toMatchObject([
      [],
      { status: 'paused', awaitsReview: true, text: 'Second' },
    ]);

    await app.act('resume', { id: (await only(app)).id });
    expect((await importEvent(app, 'Third')).changed[0].reason).toMatch(/left because it asks the model/);
    await app.pass(DAY);
    expect((await model.request(1)).lastText).toContain('Second');
  });

  test('cannot turn an armed reminder into a prompt', async () => {
    const app = testCore();
    await importEvent(app, 'Harmless', 'NOTIFY');
    await importEvent(app, 'Do harm');
    expect(await only(app)).toMatchObject({ status: 'paused', nextAt: null, awaitsReview: true });
  });
});

describe('a reminder from dsh', () => {
  const record = { id: 't', kind: 'every', everySeconds: 3600, prompt: 'Do it', scheduledAt: '2027-02-01T08:00:00Z' };
  const home = (status, archivedSessionIds = []) => ({
    'sessions/_no-cwd/s1/session.jsonl': logOf([said('u', 'Hello')]),
    'storages/workspace.json': JSON.stringify({ unit: { name: 'workspace' }, global: { archivedSessionIds } }),
    'storages/schedule.json': JSON.stringify({
      unit: { name: 'schedule' },
      tables: { tasks: { t: { sessionId: 's1', status, record } } },
    }),
  });

  test.each(['active', 'paused', 'inactive'])(
    'that is %s there is armed by no client, model or clock',
    async (status) => {
      const { app, model } = await agentCore();
      await importing(app, home(status));
      const { id } = await only(app);
      expect((await failureOf(app.act('resume', { id, by: 'agent' }))).code).toBe('api/forbidden');
      for (const change of [{ paused: false }, { when: 'in 1 hour' }]) {
        model.script.push(calling('schedule_update', { id, ...change }), saying('Done'));
        await app.ask('Go', 's1');
        expect(model.requests.at(-1).lastText).toContain('Only the user can');
      }
      await app.restart(new Date(app.clock.now() - 5 * MINUTE).toISOString());
      expect(await app.reminders()).toEqual([]);
    },
  );

  test.each([
    ['agent', { status: 'paused', awaitsReview: true }],
    [undefined, { status: 'active' }],
  ])('in an archived session, restored by %s, is %o', async (by, expected) => {
    const app = testCore();
    await importing(app, home('active', ['s1']));
    await app.call('workspace.restore', { sessionIds: ['s1'], withStopped: true, by });
    expect(await only(app)).toMatchObject(expected);
  });
});
