import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { latestBackup, stageRestore } from '../../electron/core/backup/restore.ts';
import { listBackups } from '../../electron/core/store/backup-list.ts';
import { DAY, HOUR, MINUTE } from '../../shared/instants.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { commandIn } from '../support/command.ts';
import { filesWith } from '../support/following.ts';
import { header, jsonl, numbered, said } from '../support/logs.ts';
import { failing, saying } from '../support/model-server.ts';
import { folderWith } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

async function backUp(app) {
  return (await app.call('backup.write', { path: join(tempDir(), 'saved.db') })).path;
}
async function restore(app, path, options) {
  const plan = stageRestore(app.dataDir, { path }, options);
  await app.restart();
  return plan;
}
async function deleteForGood(app, sessionId) {
  await app.archive(sessionId, true);
  return app.call('workspace.delete', { sessionIds: [sessionId] });
}
const titles = async (app) => (await app.call('session.list')).map(({ title, preview }) => title ?? preview).sort();

async function dailyBackup(app) {
  const made = listBackups(app.dataDir)[0]?.madeAt;
  app.core.backup.start();
  await app.pass(MINUTE);
  await eventually(() => expect(listBackups(app.dataDir)[0]?.madeAt).not.toBe(made));
  await app.core.backup.stop();
}
const subagent = (id, parentSession) => ({
  [`${id}.jsonl`]: jsonl(
    header(id, parentSession && { parentSession, delegationDepth: 1 }),
    numbered([said('m', `${id} words`)]),
  ),
});

describe('restoring repeats no job', () => {
  test('a one-off that has run since the backup waits, over restarts, and runs once if the user says so', async () => {
    const { app, model, id } = await agentCore();
    model.otherwise = saying('Deployed');
    const job = await app.remind(id, 'Deploy to production', 'in 1 hour', { ask: true });
    const later = await app.remind(id, 'Check it', 'in 3 hours', { ask: true });
    await app.remind(id, 'Tea', 'in 1 hour');
    const path = await backUp(app);
    await app.pass(HOUR);
    await app.idle();
    await app.pass(HOUR);
    for (const _ of [1, 2]) {
      await restore(app, path);
      await app.restart();
      await app.idle();
    }
    expect(model.requests).toHaveLength(1);
    expect(await app.reminder(job.id)).toMatchObject({ status: 'paused', awaitsReview: true, heldByRestore: true });
    expect(await app.history(job.id)).toMatchObject([
      { outcome: 'missed', reason: expect.stringContaining('may have run') },
    ]);
    expect(await app.call('due.list')).toMatchObject([{ title: 'Tea' }]);
    expect(await app.reminders()).toMatchObject([{ id: later.id }]);
    expect((await failureOf(app.act('resume', { id: job.id, by: 'agent' }))).code).toBe('api/forbidden');

    expect(await app.act('runNow', { id: job.id })).not.toHaveProperty('awaitsReview');
    await app.idle();
    expect([model.requests.length, (await app.reminder(job.id)).status]).toEqual([2, 'ended']);
  });

  test.each([
    ['its own time', () => {}],
    ['a time that it was put off to', (app, id) => app.act('postpone', { id, when: 'in 30 minutes' })],
  ])('a repeat that has passed %s waits too, and then goes on from its next time', async (_, prepare) => {
    const { app, model, id } = await agentCore();
    model.otherwise = saying('Deployed');
    const job = await app.remind(id, 'Deploy', 'every day at 9:00', { ask: true });
    await prepare(app, job.id);
    stageRestore(app.dataDir, { path: await backUp(app) });
    await app.restart(prepare.length ? '2027-02-01T07:45:00Z' : '2027-02-01T08:15:00Z');
    expect(await app.reminder(job.id)).toMatchObject({ awaitsReview: true });
    await app.pass(HOUR);
    expect(await app.act('resume', { id: job.id })).toMatchObject({ nextAt: '2027-02-02T08:00:00.000Z' });
    await app.idle();
    expect(model.requests).toEqual([]);
  });

  test.each([
    ['under way', []],
    ['waiting for another try', [failing(503)]],
  ])('a run that was %s at the backup, and the prompts behind it, are not sent again', async (_, script) => {
    const { app, model, id } = await agentCore();
    model.script.push(...script);
    await app.remind(id, 'Deploy', 'in 1 minute', { ask: true });
    await app.remind(id, 'Announce it', 'in 2 minutes', { ask: true, ...(script.length && { when: 'in 1 minute' }) });
    await app.pass(MINUTE);
    await model.request(1);
    if (script.length) await eventually(() => expect(app.work().retry).not.toBeNull());
    else await app.pass(MINUTE).then(() => app.send('And tell me'));
    await restore(app, await backUp(app));
    const sent = model.requests.length;
    await app.pass(HOUR);
    await app.idle();
    expect([sent, model.requests.length, app.work().retry]).toEqual([1, 1, null]);
    expect(app.work().queued.map(({ held }) => held)).toEqual(script.length ? [true] : [true, true]);
    expect((await app.call('due.list')).map(({ problem }) => problem)).toEqual(
      Array(2).fill(expect.stringContaining('may have run')),
    );
  });
});

describe('what a restore does to sessions', () => {
  async function afterChanges() {
    const app = testCore();
    const [kept, secret] = [await app.session('Kept'), await app.session('zyzzyva')];
    await app.remind(secret, 'zyzzyva reminder');
    await app.call('import.run', { paths: [folderWith({ ...subagent('parent'), ...subagent('child', 'parent') })] });
    await app.call('draft.save', { name: kept, sessionId: kept, text: 'Sent since' });
    const path = await backUp(app);
    await app.call('draft.save', { name: kept, sessionId: kept, text: 'Still typing' });
    for (const id of [secret, 'parent']) await deleteForGood(app, id);
    return { app, path, kept, secret, made: await app.session('Made since') };
  }

  test('a dry run names those that would go and those deleted since, and changes nothing', async () => {
    const { app, path, secret, made } = await afterChanges();
    expect(await restore(app, path, { dryRun: true })).toMatchObject({
      takenAway: [{ id: made, title: 'Made since' }],
      deletedSince: [{ id: secret, title: 'zyzzyva' }, { id: 'parent' }],
    });
    expect(await titles(app)).toEqual(['Kept', 'Made since']);
  });

  test('what was deleted for good stays deleted, however often, and the draft is the latest one', async () => {
    const { app, path, kept } = await afterChanges();
    for (const _ of [1, 2]) expect((await restore(app, path)).deletedSince).toHaveLength(2);
    expect([await titles(app), await app.reminders({ all: true })]).toEqual([['Kept'], []]);
    expect(filesWith(app.dataDir, 'zyzzyva')).toEqual([]);
    expect(await app.call('draft.list')).toEqual([[kept, 'Still typing']]);
    expect((await app.call('import.run', { paths: [folderWith(subagent('parent'))] })).imported).toEqual([]);
  });

  test('one that is chosen comes back with its subagents, and is not asked about again', async () => {
    const { app, path, secret } = await afterChanges();
    await restore(app, path, { bringBack: ['parent'] });
    expect((await restore(app, path)).deletedSince).toMatchObject([{ id: secret }]);
    expect(await titles(app)).toEqual(['Kept', 'child words', 'parent words']);
  });

  test('the command names them first, and takes the choice by title', async () => {
    const { app, path } = await afterChanges();
    await app.core.close();
    const dogear = commandIn(app.dataDir);
    expect((await dogear.json('backup', 'restore', '--bring-back', 'Kept')).value.error.code).toBe('session/not-found');
    const { stderr, stdout } = await dogear.run('backup', 'restore', '--bring-back', 'zyzzyva');
    expect(stderr).toMatch(
      /takes away 1 session:\n.*Made since\n.*left out.*\n.*parent words\n.*coming back:\n.*zyzzyva/,
    );
    expect(stdout).toContain(`Restored ${path}`);
    expect(await dogear.ok('reminder', 'list')).toMatchObject([{ title: 'zyzzyva reminder' }]);
  });
});

test('the latest backup may be one that was saved to a file, while that is there, and is never removed as a daily one', async () => {
  const app = testCore();
  await app.session();
  await dailyBackup(app);
  const { path } = await app.call('backup.write', { path: join(tempDir(), 'daily-copy.db') });
  expect(stageRestore(app.dataDir, 'latest', { dryRun: true }).restored).toBe(path);
  for (let day = 0; day < 8; day++) {
    app.clock.jumpTo(new Date(app.clock.now() + DAY).toISOString());
    await dailyBackup(app);
  }
  expect(
    listBackups(app.dataDir)
      .map((backup) => backup.path)
      .indexOf(path),
  ).toBe(7);
  rmSync(await backUp(app));
  expect(latestBackup(app.dataDir, false).path).toContain('daily-2027-02-09');
});

describe('deleting for good', () => {
  test('leaves no word in a draft, a store that was set aside or a copy from before an upgrade, and names what it could not change', async () => {
    const app = testCore();
    const [sessionId] = [await app.session('zyzzyva'), await app.session('Another')];
    await app.remind(sessionId, 'zyzzyva reminder', 'in 1 minute');
    await app.pass(MINUTE);
    await app.call('draft.save', { name: sessionId, sessionId, text: 'zyzzyva draft' });
    const path = await backUp(app);
    await restore(app, path);
    const damaged = join(app.dataDir, 'set-aside/damaged/dogear.db');
    for (const folder of ['backups', 'set-aside/damaged']) mkdirSync(join(app.dataDir, folder));
    writeFileSync(damaged, 'No database');
    copyFileSync(path, join(app.dataDir, 'backups/before-schema-8.db'));
    expect(await deleteForGood(app, sessionId)).toEqual({
      deleted: [sessionId],
      inDailyBackupsUntil: null,
      inSavedBackups: [path],
      notErasedFrom: [damaged],
    });
    expect(filesWith(app.dataDir, 'zyzzyva')).toEqual([]);
    await restore(app, join(app.dataDir, 'set-aside', readdirSync(join(app.dataDir, 'set-aside'))[0], 'dogear.db'));
    expect(await titles(app)).toEqual(['Another']);
  });

  test('says until which day the daily backups hold a copy, and on that day they no longer do', async () => {
    const app = testCore();
    const [sessionId] = [await app.session('zyzzyva'), await app.session('Another')];
    await dailyBackup(app);
    const { inDailyBackupsUntil } = await deleteForGood(app, sessionId);
    expect(inDailyBackupsUntil).toContain('2027-02-08');
    for (let day = 2; day <= 8; day++) {
      expect(filesWith(app.dataDir, 'zyzzyva')).toContainEqual(expect.stringMatching(/^backups.shared/));
      expect(filesWith(app.dataDir, 'zyzzyva').filter((path) => !path.startsWith('backups'))).toEqual([]);
      app.clock.jumpTo(`2027-02-0${day}T07:00:00Z`);
      await dailyBackup(app);
    }
    expect(filesWith(app.dataDir, 'zyzzyva')).toEqual([]);
  });
});

describe('subagents that arrive later', () => {
  const late = {
    ...subagent('a-grandchild', 'child'),
    ...subagent('child', 'parent'),
    ...subagent('z-grandchild', 'child'),
  };
  async function withParent() {
    const app = testCore();
    await app.call('import.run', { paths: [folderWith({ ...subagent('parent'), ...subagent('early', 'parent') })] });
    return app;
  }

  test('stay out if their parent was deleted for good, in whatever order they come', async () => {
    const app = await withParent();
    await deleteForGood(app, 'parent');
    for (const _ of [1, 2]) {
      const { imported, deleted } = await app.call('import.run', { paths: [folderWith(late)] });
      expect([imported, deleted.length, await titles(app)]).toEqual([[], 3, []]);
    }
  });

  test('are in the project that their parent was moved to, as the earlier ones are', async () => {
    const app = await withParent();
    const projects = async () => (await app.call('session.list')).map(({ project }) => project);
    await app.call('session.setProject', { sessionIds: ['parent'], project: 'Shop' });
    await app.call('import.run', { paths: [folderWith(late)] });
    expect(await projects()).toEqual(Array(5).fill('Shop'));
    await app.call('session.setProject', { sessionIds: ['parent'], project: null });
    expect(await projects()).toEqual(Array(5).fill(null));
  });
});

test('a restore leaves no word of a deleted session in the unused parts of the store', async () => {
  const app = testCore();
  const ids = [];
  for (const number of [1, 2, 3, 4, 5, 6]) {
    ids.push(await app.session(`S${number}`));
    await app.call('session.addNote', {
      sessionId: ids.at(-1),
      text: `capybara${number} ${[...Array(120).keys()].join(' ')}`,
    });
  }
  const backup = await backUp(app);
  await deleteForGood(app, ids[1]);
  await restore(app, backup);
  await deleteForGood(app, ids[2]);
  expect(['capybara2', 'capybara3'].flatMap((word) => filesWith(app.dataDir, word))).toEqual([]);
  expect(filesWith(app.dataDir, 'capybara4')).toContain('dogear.db');
});

test('a job that was deleted, paused or stopped after the backup comes back waiting for review', async () => {
  const { app, model, id } = await agentCore();
  const away = await app.session('Away');
  const add = (sessionId, title) => app.remind(sessionId, title, 'in 1 hour', { ask: true });
  const [deleted, paused] = [await add(id, 'Deleted'), await add(id, 'Paused'), await add(away, 'Stopped')];
  await app.remind(id, 'Untouched', 'in 9 days', { ask: true });
  const backup = await backUp(app);
  await app.act('delete', { id: deleted.id });
  await app.act('pause', { id: paused.id });
  await app.archive(away, true);
  await restore(app, backup);
  await app.pass(2 * HOUR);
  const held = (await app.reminders({ all: true })).flatMap(({ title, heldByRestore }) => (heldByRestore ? title : []));
  expect([held.sort(), model.requests]).toEqual([['Deleted', 'Paused', 'Stopped'], []]);
});
