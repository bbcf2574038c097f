import { hash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { checksumOf } from '../../electron/core/base/checksum.ts';
import { backupPaths } from '../../electron/core/store/backup-names.ts';
import { storePath } from '../../electron/core/store/open-store.ts';
import { version } from '../../package.json' with { type: 'json' };
import { DAY, HOUR } from '../../shared/instants.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { claudeSession } from '../support/agent-files.ts';
import { plainClient } from '../support/caldav-stand-in.ts';
import { calendar, event as calendarEvent } from '../support/calendars.ts';
import { appended, event, text, userMessage } from '../support/logs.ts';
import { calling, failing, saying } from '../support/model-server.ts';
import { EXAMPLE_ID, EXAMPLE_LOG, ROOT } from '../support/paths.ts';
import { inOneRowEach } from '../support/released.ts';
import { folderWith, logOf } from '../support/sources.ts';
import { standIn } from '../support/syncing.ts';
import { testCore } from '../support/test-core.ts';
import { everythingIn } from '../support/whole-store.ts';

// A folder here is never changed or written again: each stands for what users of that release have on disk.
const FOLDERS = join(ROOT, 'test/fixtures/data-folders');
const WRITTEN_AT = '2027-02-04T10:00:00Z';
const BLOCKS = 'SELECT log_key, first_seq, hex(body) FROM log_blocks ORDER BY 1, 2';

test.each(readdirSync(FOLDERS))('a data folder of release %s opens whole, and goes on working', async (release) => {
  const app = testCore(WRITTEN_AT);
  await app.core.close();
  copyFileSync(storePath(join(FOLDERS, release)), storePath(app.dataDir));
  const untouched = new Sqlite(storePath(app.dataDir));
  const blocks = untouched.prepare(BLOCKS).all();
  untouched.close();
  await app.restart();

  const expected = inOneRowEach(JSON.parse(readFileSync(join(FOLDERS, release, 'expected.json'), 'utf8')));
  expect(await everythingIn(app)).toMatchObject(expected);
  expect(app.core.db.prepare(BLOCKS).all()).toEqual(blocks);
  expect((await app.call('store.examine')).problems).toEqual([]);
  // Nothing showed notifications when it was written.
  expect(await app.call('due.list', { unannounced: true })).toMatchObject(expected['due.list']);

  const archived = expected.sessions.find((session) => session.archived);
  await app.restore(archived.id);
  expect(await app.reminders({ sessionId: archived.id })).toMatchObject([{ id: archived.stopped[0].id }]);
  expect((await app.call('import.run', { paths: [EXAMPLE_LOG] })).unchanged).toHaveLength(1);
  const daily = expected.reminders.find(({ title }) => title === 'every day 9am');
  app.clock.jumpTo(daily.nextAt);
  await app.pass(30_000);
  expect((await app.history(daily.id))[0]).toMatchObject({ scheduledAt: daily.nextAt, outcome: 'delivered' });
  expect((await app.call('search.run', { query: '合同', wait: true })).results).toHaveLength(1);
});

test('what 0.1.0 stored is right in Today, the Logbook and the list', async () => {
  const app = testCore(WRITTEN_AT);
  await app.core.close();
  copyFileSync(storePath(join(FOLDERS, '0.1.0')), storePath(app.dataDir));
  await app.restart();
  const expected = JSON.parse(readFileSync(join(FOLDERS, '0.1.0/expected.json'), 'utf8'));
  const titlesOf = (state) =>
    app.call('agenda.today').then((rows) => rows.flatMap((row) => (row.state === state ? row.title : [])).sort());
  expect(await titlesOf('due')).toEqual(expected['due.list'].map(({ title }) => title).sort());
  expect(await titlesOf('snoozed')).toEqual(['in 1 hour']);
  expect(await app.call('agenda.logbook')).toEqual([]);
  const daily = expected.reminders.find(({ title }) => title === 'every day 9am');
  expect((await app.history(daily.id))[1].wording).toEqual({ key: 'reminders.away' });
  expect((await app.call('session.list')).flatMap(({ source }) => source ?? [])).toEqual(
    expect.arrayContaining([EXAMPLE_ID, 'pictured'].map((id) => ({ kind: 'dsh', id }))),
  );
});

test('a snooze that 0.1.0 stored becomes its reminder’s', async () => {
  const app = testCore(WRITTEN_AT);
  await app.core.close();
  copyFileSync(storePath(join(FOLDERS, '0.1.0')), storePath(app.dataDir));
  await app.restart();
  const { id, nextAt } = (await app.reminders()).find(({ title }) => title === 'in 1 hour');
  expect(await app.call('reminder.view', { id })).toMatchObject({ state: 'snoozed', at: nextAt });
  await app.restart(nextAt);
  expect(await app.call('reminder.view', { id })).toMatchObject({ state: 'due', at: nextAt });
  await app.act('done', { id });
  expect(await app.call('agenda.logbook')).toMatchObject([{ reminderId: id, doneAt: nextAt }]);
});

// In that store, "Deleted" and "removed" were deleted, "Home" was archived, and "armed" was turned on and paused again.
test('what 0.1.0 imported is known as imported, with what the user did to it', async () => {
  const folder = join(ROOT, 'test/fixtures/imported-by-0.1.0');
  const app = testCore(WRITTEN_AT);
  await app.core.close();
  copyFileSync(storePath(folder), storePath(app.dataDir));
  await app.restart();
  const before = await app.reminders({ all: true });
  expect(
    before
      .filter(({ neverReviewed }) => neverReviewed)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['homeless', 'paused', 'waiting']);
  expect(await app.call('reminder.listStopped', { sessionId: 'away' })).toMatchObject([
    { title: 'stopped', neverReviewed: true },
  ]);

  const partial = join(app.dataDir, 'partial.ics');
  writeFileSync(
    partial,
    readFileSync(join(folder, 'work.ics'), 'utf8').replace(/BEGIN:VEVENT\s+UID:Dropped.*?END:VEVENT\s+/s, ''),
  );
  expect(await app.call('calendar.import', { path: partial })).toMatchObject({
    imported: [],
    missing: [{ title: 'Dropped' }],
  });
  expect((await app.call('calendar.import', { path: join(folder, 'home.ics') })).imported).toEqual([]);
  expect(await app.call('import.run', { paths: [join(folder, 'dsh')] })).toMatchObject({
    unchanged: [{}, {}],
    reminders: 0,
  });
  expect(await app.reminders({ all: true })).toEqual(before);
  expect((await app.call('store.examine')).problems).toEqual([]);
});

test('a restored backup of an older release is not backed up again as the latest', async () => {
  const app = testCore(WRITTEN_AT);
  const old = join(app.dataDir, 'old.db');
  copyFileSync(storePath(join(FOLDERS, '0.1.0')), old);
  stageRestore(app.dataDir, { path: old });
  await app.restart();
  expect((await app.call('session.list')).length).toBeGreaterThan(0);
  expect(backupPaths(app.dataDir)).toEqual([]);
});

test.runIf(process.env.DOGEAR_FREEZE)('this release writes a data folder with something of every kind', async () => {
  const { app, model, id } = await agentCore('2027-02-01T07:00:00Z');
  const png = Buffer.from('\x89PNG, as far as a signature goes', 'latin1');
  const digest = hash('sha256', png);
  const image = { type: 'image', attachment: { attachmentId: `sha256:${digest}`, mediaType: 'image/png' } };
  const schedule = {
    id: 'schedule-1',
    kind: 'every',
    prompt: 'Check',
    everySeconds: 3600,
    scheduledAt: '2026-08-21T09:00:00.000Z',
  };
  const home = folderWith({
    'sessions/_no-cwd/pictured/session.jsonl': logOf(
      [
        appended('user/message', { ...userMessage('u'), content: [...text('A picture'), image] }),
        event('schedule/change', { version: 1, operation: 'create', schedule }),
        event('agent/inbox/spliced', {
          target: 'next-turn',
          start: 0,
          inserted: [userMessage('pending', 'Never sent')],
        }),
      ],
      'pictured',
    ),
    [`attachments/v1/objects/${digest.slice(0, 2)}/${digest}`]: png,
    'example.jsonl': readFileSync(EXAMPLE_LOG),
  });
  await app.call('import.run', { paths: [join(home, 'sessions'), join(home, 'example.jsonl')] });
  await app.call('session.addNote', {
    sessionId: EXAMPLE_ID,
    text: `周五之前把合同发给律师 ${'Long enough to be compressed. '.repeat(80)}`,
  });
  await app.call('session.setPinned', { sessionIds: [EXAMPLE_ID], pinned: true });
  model.script.push(calling('schedule_create', { when: 'in 30 days', title: 'By the model' }), (reply) =>
    reply.think('Set.').say('It ').say('is ').say('set.').end(),
  );
  await app.ask('Remind me in a month');

  const rules = [
    'every day 9am',
    'in 1 hour',
    'every 36 hours',
    'every other Monday 9am',
    'the last Friday of every month at 18:00',
    '0 9 13 * 5',
    'RRULE:FREQ=YEARLY;BYMONTH=3;COUNT=3',
  ];
  const reminders = [];
  for (const when of rules) reminders.push(await app.remind(EXAMPLE_ID, when, when));
  await app.remind(EXAMPLE_ID, 'In Tokyo', 'every day 8pm', { zone: 'Asia/Tokyo', lateLimit: '30m', text: 'Details' });
  await app.remind(id, 'A run', 'in 1 hour', { ask: true, dailyCap: 2, maxSteps: 3 });
  await app.act('pause', { id: reminders[3].id });
  await app.act('delete', { id: (await app.remind(id, 'Deleted')).id });
  const putAway = await app.session('Put away');
  await app.remind(putAway, 'Stopped', 'every Sunday 10am');
  await app.archive(putAway, true);
  await app.call('session.snooze', { sessionId: 'pictured', when: 'in 60 days', note: 'Later' });

  const agentSession = claudeSession(join(home, 'agent'), { cwd: '/projects/shop', now: app.clock.now });
  agentSession.append(agentSession.titled('Checkout'), agentSession.turn('Start the build'));
  await app.call('import.run', { paths: [agentSession.path] });
  const [, reply] = (await app.show(agentSession.id)).messages;
  await app.call('session.eraseMessage', { sessionId: agentSession.id, messageId: reply.id });
  await app.call('draft.save', { name: id, sessionId: id, text: 'Not sent yet' });
  await app.call('agents.set', { kind: 'claude-code', command: ['claude-agent-acp'] });
  await app.remind(agentSession.id, 'Wake it', 'in 40 days', { ask: true });
  const { messageId } = await app.call('session.addNote', { sessionId: id, text: 'A first draft' });
  await app.call('note.edit', { sessionId: id, messageId, text: 'A second draft' });
  await app.remind(id, 'About a note', 'someday', { messageId });
  await app.remind(id, 'A day', 'in 9 days', { parts: { time: null }, warn: '7d', offPhone: true });
  await app.remind(id, 'Nagging', 'in 2 days', { nag: '1h' });
  const afterDone = await app.remind(id, 'After done', '2 days after done');
  const postponed = await app.remind(id, 'Postponed', 'every Friday 9am');
  await app.act('postpone', { id: postponed.id, when: 'Saturday 10am' });
  writeFileSync(join(home, 'work.ics'), calendar(calendarEvent('DTSTART:20270401T090000Z', 'RRULE:FREQ=WEEKLY')));
  await app.call('calendar.import', { path: join(home, 'work.ics') });

  writeFileSync(join(home, 'Garden.md'), '- Prune the roses\n- Order seeds tomorrow\n');
  await app.call('import.run', { paths: [join(home, 'Garden.md')] });
  await app.remind(agentSession.id, 'When it passes', 'when it passes', { command: 'false', by: 'agent' });
  await app.remind(agentSession.id, 'Unless resumed', 'in 20 days', { unlessResumed: true });
  const chat = await app.session('A second chat');
  model.script.push(saying('Hello.'));
  await app.ask('Hello', chat);
  await app.pass(1000);
  await app.remind(chat, 'When it stops', 'when finished');
  const server = await standIn();
  server.makeList('Shopping');
  plainClient(server, 'Shopping').add('milk', 'SUMMARY:From the phone', 'CATEGORIES:dairy');
  await app.call('sync.connect', { url: server.url, user: 'me', password: 'secret' });
  const [{ sessionId: listId }] = (await app.call('sync.add', { name: 'Shopping' })).lists;
  const flagged = await app.remind(listId, 'Flagged', 'someday', { flagged: true, deadline: '31 March' });
  const placed = await app.remind(listId, 'Put in order', 'every Tuesday 6pm');
  await app.act('place', { id: placed.id, among: 'list', below: flagged.id });
  await app.call('sync.now');

  model.script.push(saying('Nothing new.'));
  app.clock.jumpTo(new Date(Date.parse(WRITTEN_AT) - 30_000).toISOString());
  await app.pass(30_000);
  await app.idle();
  await app.act('snooze', { id: reminders[1].id, when: '3 hours' });
  await app.act('done', { id: afterDone.id });
  model.script.push(failing(429, 'Slow down', { 'retry-after': String((DAY - HOUR / 2) / 1000) }));
  await app.send('This waits for a retry');
  await eventually(() => expect(app.work().retry).not.toBeNull());
  await app.idle();
  const { id: connectionId } = await app.call('models.save', {
    preset: 'compatible',
    url: 'http://model.invalid/v1',
    model: 'small',
  });
  await app.call('session.setModel', { sessionId: EXAMPLE_ID, choice: { connectionId, model: 'small' } });
  await app.call('settings.set', { language: 'zh', grouping: 'project' });
  app.core.db.prepare("UPDATE imports SET source_path = replace(source_path, ?, '/logs')").run(home);
  app.core.db.prepare("UPDATE source_files SET path = replace(path, ?, '/logs')").run(home);
  app.core.db.function('checksum_of', { varargs: true }, checksumOf);
  app.core.db.prepare("UPDATE originals SET manifest = replace(manifest, ?, '/logs')").run(home);
  app.core.db.exec('UPDATE originals SET checksum = checksum_of(session_id, manifest)');
  app.core.db.exec('VACUUM');
  await app.core.close();

  const reopened = testCore(WRITTEN_AT);
  await reopened.core.close();
  mkdirSync(join(FOLDERS, version));
  for (const folder of [reopened.dataDir, join(FOLDERS, version)])
    copyFileSync(storePath(app.dataDir), storePath(folder));
  await reopened.restart();
  writeFileSync(join(FOLDERS, version, 'expected.json'), JSON.stringify(await everythingIn(reopened), null, 2));
});
