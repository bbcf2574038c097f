import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { resumeCommand, shellOf } from '../../electron/core/sources/way-back.ts';
import { DAY, MINUTE } from '../../shared/instants.ts';
import { agentCore, eventually, expectWellFormed } from '../support/agent-core.ts';
import { asLines, codexPath, codexRecords, openCodeStore, uuid, writeFile } from '../support/agent-files.ts';
import { withHome } from '../support/following.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

describe('choosing what to follow', () => {
  test('the agents are listed with their counts, and only one that is ticked is read', async () => {
    const { app, home, claude, catchUp } = withHome();
    for (const number of [1, 2]) claude({ id: uuid(number) }).append(claude({ id: uuid(number) }).turn('Hello'));
    writeFile(codexPath(home, uuid(3)), asLines(codexRecords(uuid(3), 'Hi')));
    expect(await app.call('source.list')).toEqual([
      { kind: 'claude-code', path: join(home, '.claude'), followed: false, sessions: 2 },
      { kind: 'codex', path: join(home, '.codex'), followed: false, sessions: 1 },
    ]);
    await catchUp();
    expect(await app.call('session.list')).toEqual([]);

    await app.call('source.followListed', { path: join(home, '.codex') }).then(catchUp);
    expect(await app.call('session.list')).toMatchObject([{ source: { kind: 'codex', id: uuid(3) }, unread: false }]);
    expect(await failureOf(app.call('source.followListed', { path: home }))).toMatchObject({ code: 'api/forbidden' });

    await app.call('source.unfollow', { path: join(home, '.codex') });
    writeFile(codexPath(home, uuid(4)), asLines(codexRecords(uuid(4), 'Hi')));
    await catchUp();
    expect(await app.call('session.list')).toHaveLength(1);
  });

  // Opening a pipe would wait for ever, or fail by name.
  test.skipIf(process.platform === 'win32')('no file but a session’s is opened', async () => {
    const { app, home, claude, follow } = withHome();
    claude().append(claude().turn('Hello'));
    writeFile(codexPath(home, uuid(3)), asLines(codexRecords(uuid(3), 'Hi')));
    const secrets = ['.claude/.credentials.json', '.claude/history.jsonl', '.codex/auth.json', '.codex/history.jsonl'];
    execFileSync('mkfifo', secrets, { cwd: home });
    await follow();
    expect((await app.call('source.list')).map(({ failed, sessions }) => [failed, sessions])).toEqual(
      Array(2).fill([undefined, 1]),
    );
    expect(await app.call('import.run', { paths: [home] })).toMatchObject({ failed: [], unchanged: { length: 2 } });
  });

  test('the newest arrive first, and the long idle can go straight into the archive', async () => {
    const { app, claude, follow } = withHome();
    for (const [number, days] of [40, 31, 29, 0].entries()) {
      const session = claude({ id: uuid(number), now: () => app.clock.now() - days * DAY });
      session.append(session.turn(`${days} days`));
      utimesSync(session.path, number + 1e9, number + 1e9);
    }
    await follow({ archiveIdle: true });
    const heard = app.heard('sessions.changed').flatMap(({ sessions }) => sessions.map(({ preview }) => preview));
    expect([...new Set(heard)]).toEqual(['0 days', '29 days', '31 days', '40 days']);
    expect((await app.call('session.list')).map(({ archived }) => archived)).toEqual([false, false, true, true]);
  });
});

describe('a followed file', () => {
  test('is read when it changes, with no listing asked for, and a half-written line waits', async () => {
    const { app, claude, follow, show } = withHome();
    const session = claude();
    session.append(session.turn('One'));
    await follow();
    const next = asLines(session.turn('Two 二'));
    const cut = Buffer.from(next).lastIndexOf('二') + 1;
    const shows = (texts) =>
      vi.waitFor(async () => {
        await app.pass(100);
        expect(await app.texts(session.id)).toEqual(texts);
      }, 10_000);
    appendFileSync(session.path, Buffer.from(next).subarray(0, cut));
    await shows(['One', 'About One', 'Two 二']);
    appendFileSync(session.path, Buffer.from(next).subarray(cut));
    await shows(['One', 'About One', 'Two 二', 'About Two 二']);
    expect(await show(session.id)).toMatchObject({ unread: true, runningInSource: false });
  });

  test('may be emptied and written again, moved and deleted, and nothing is doubled or lost', async () => {
    const { app, claude, follow, catchUp } = withHome();
    const session = claude();
    session.append(session.turn('One'), session.turn('Two'));
    await follow();
    const texts = await app.texts(session.id);
    const whole = readFileSync(session.path, 'utf8');
    for (const content of ['', whole.replaceAll('"2.1.0"', '"2.2.100"')]) {
      writeFileSync(session.path, content);
      await catchUp();
      expect(await app.texts(session.id)).toEqual(texts);
    }

    const moved = claude({ cwd: '/code/other' }).path;
    mkdirSync(join(moved, '..'));
    renameSync(session.path, moved);
    appendFileSync(moved, asLines(session.turn('Three')));
    await catchUp();
    expect(await app.call('session.wayBack', { sessionId: session.id })).toEqual({
      command: `cd '/code/shop' && claude --resume ${session.id}`,
      url: null,
      isGone: false,
    });

    rmSync(moved);
    await catchUp();
    expect(await app.texts(session.id)).toEqual([...texts, 'Three', 'About Three']);
    expect(await app.call('session.list')).toHaveLength(1);
    expect(await app.call('session.wayBack', { sessionId: session.id })).toMatchObject({ command: null, isGone: true });
  });

  test('may be compressed, and unpacked again to go on', async () => {
    const { app, home, follow, catchUp } = withHome();
    const path = writeFile(codexPath(home, uuid(1)), asLines(codexRecords(uuid(1), 'One')));
    await follow();
    writeFileSync(`${path}.zst`, zstdCompressSync(readFileSync(path)));
    rmSync(path);
    await catchUp();
    expect(await app.texts(uuid(1))).toEqual(['One', '', 'a.txt', 'Done']);
    expect(await app.call('session.wayBack', { sessionId: uuid(1) })).toMatchObject({ isGone: false });
    writeFileSync(path, asLines(codexRecords(uuid(1), 'One', 'Two')));
    await catchUp();
    expect(await app.texts(uuid(1))).toEqual(['One', '', 'a.txt', 'Done', 'Two', '', 'a.txt', 'Done']);
  });

  test('may be a database in use, whose rows change in place', async () => {
    const { app, home, follow, catchUp, show } = withHome();
    const { db, say } = openCodeStore(home, app.clock.now);
    onTestFinished(() => db.close());
    say('m1', 'user', 'Build it');
    say('m2', 'assistant', 'Buil', false);
    await follow();
    expect(await show('ses_1')).toMatchObject({
      runningInSource: true,
      messages: [{ text: 'Build it' }, { text: 'Buil' }],
    });
    await app.pass(1000);
    say('m2', 'assistant', 'Built');
    await catchUp();
    expect(await show('ses_1')).toMatchObject({ runningInSource: false, turns: [{ reasonKind: 'completed' }] });
    expect(await app.texts('ses_1')).toEqual(['Build it', 'Built']);

    db.prepare('UPDATE session SET revert = ?').run('{"messageID":"m1"}');
    await catchUp();
    expect(await app.texts('ses_1')).toEqual([]);
    expect((await show('ses_1')).branches).toMatchObject([{ takenBack: true, messages: { length: 2 } }]);
    // The next prompt deletes what was undone.
    await app.pass(1000);
    db.exec('DELETE FROM message; DELETE FROM part; UPDATE session SET revert = NULL');
    say('m3', 'user', 'Start again');
    await catchUp();
    expect(await show('ses_1')).toMatchObject({
      messages: [{ text: 'Start again' }],
      branches: [{ takenBack: true, afterMessageId: null, messages: [{ text: 'Build it' }, { text: 'Built' }] }],
    });
    expect(await app.call('session.earlierTexts', { sessionId: 'ses_1' })).toEqual([]);
    db.exec('DELETE FROM session');
    expect((await failureOf(app.call('source.putBack', { sessionId: 'ses_1' }))).message).toMatch(
      /^OpenCode cannot take/,
    );
    expect(await app.call('session.wayBack', { sessionId: 'ses_1' })).toMatchObject({ isGone: true });
  });

  test('may be a database that is idle, beside which nothing is left', async () => {
    const { app, home, follow } = withHome();
    const { db, say } = openCodeStore(home, app.clock.now);
    say('m1', 'user', 'Build it');
    db.exec('CREATE TABLE ballast AS SELECT zeroblob(70e6)').close();
    await follow();
    expect(await app.texts('ses_1')).toEqual(['Build it']);
    expect(readdirSync(dirname(db.name))).toEqual(['opencode.db']);
  });

  test('is found by a glance when it is new, in a folder that is new too', async () => {
    const { app, claude, follow } = withHome();
    claude().append(claude().turn('One'));
    await follow();
    const other = claude({ id: uuid(2), cwd: '/code/new' });
    for (const words of ['Two', 'Three']) {
      other.append(other.turn(words));
      await eventually(async () => {
        await app.pass(200);
        expect(await app.texts(other.id)).toContain(`About ${words}`);
      }, 20);
    }
  });

  test('of dsh grows too, around a note', async () => {
    const { app, home, follow, catchUp } = withHome();
    const write = (...turns) =>
      writeFile(
        join(home, '.dsh/sessions/_no-cwd/s1/session.jsonl'),
        jsonl(header(), numbered(turns.flatMap((n) => wholeTurn(n)))),
      );
    write(1);
    await follow();
    await app.call('session.addNote', { sessionId: 's1', text: 'Mine' });
    write(1, 2);
    await catchUp();
    expect(await app.texts('s1')).toEqual(['Question 1', 'Answer 1', 'Mine', 'Question 2', 'Answer 2']);
  });

  test('gives its title, but never over one that the user gave', async () => {
    const { app, claude, follow, catchUp, show } = withHome();
    const session = claude();
    session.append(session.turn('One'));
    await follow();
    session.append(session.titled('Theirs'));
    await catchUp();
    expect((await show(session.id)).title).toBe('Theirs');
    await app.call('session.rename', { sessionId: session.id, title: 'Mine' });
    session.append(session.titled('Theirs again'));
    await catchUp();
    expect((await show(session.id)).title).toBe('Mine');
  });
});

describe('a turn that is open in the source', () => {
  async function midTurn() {
    const parts = withHome();
    const session = parts.claude();
    session.append(session.prompt('Build'), session.calls('c1', 'Bash', { command: 'make' }));
    await parts.follow();
    return { ...parts, session };
  }

  test('is running; a delivery rings on time, and joins the log when the call has its result', async () => {
    const { app, session, show, catchUp, events } = await midTurn();
    await app.remind(session.id, 'Check', 'in 1 minute');
    await app.pass(MINUTE);
    expect(app.heard('reminder.delivered')).toHaveLength(1);
    await app.restart();
    expect(await show(session.id)).toMatchObject({ runningInSource: true, turns: [] });
    expect(await app.texts(session.id)).toEqual(['Build', '']);
    session.append(session.result('c1', 'ok'), session.says('Built'));
    await catchUp();
    expect(await app.texts(session.id)).toEqual(['Build', '', 'ok', 'Built', 'Check']);
    expectWellFormed(events(session.id));
  });

  test('is closed after 30 idle minutes, and a result that comes later is still kept', async () => {
    const { app, session, show, catchUp, events } = await midTurn();
    await app.pass(29 * MINUTE);
    expect((await show(session.id)).runningInSource).toBe(true);
    await app.pass(MINUTE);
    expect((await show(session.id)).runningInSource).toBe(false);
    session.append(session.result('c1', 'Took long'), session.says('Built'));
    await catchUp();
    expect((await app.texts(session.id)).slice(-2)).toEqual(['Took long', 'Built']);
    expect(events(session.id).filter(({ data }) => data.error)).toEqual([]);
    expect((await show(session.id)).turns).toEqual([{ turn: 1, reasonKind: 'completed' }]);
  });

  test('refuses an archive, and goes on after one that is confirmed', async () => {
    const { app, session } = await midTurn();
    await expect(app.archive(session.id)).rejects.toMatchObject({ code: 'workspace/session-active' });
    expect((await app.archive(session.id, true)).archived).toHaveLength(1);
  });
});

describe('the archive', () => {
  test('gives a session back for a typed prompt only, and arms nothing', async () => {
    const { app, claude, follow, catchUp } = withHome();
    const session = claude();
    session.append(session.turn('One'));
    await follow();
    await app.remind(session.id, 'Check');
    await app.archive(session.id, true);
    session.append(session.prompt('<task-notification>Done</task-notification>'), session.says('Noted'));
    await catchUp();
    expect(await app.isArchived(session.id)).toBe(true);
    session.append(session.turn('Two'));
    await catchUp();
    expect([await app.isArchived(session.id), await app.reminders()]).toEqual([false, []]);
  });

  test('takes what the source archives, unless it has a reminder', async () => {
    const { app, home, follow, catchUp } = withHome();
    const ids = [uuid(1), uuid(2)];
    for (const id of ids) writeFile(codexPath(home, id), asLines(codexRecords(id, 'One')));
    await follow();
    await app.remind(ids[1], 'Check');
    mkdirSync(join(home, '.codex/archived_sessions'));
    for (const id of ids) renameSync(codexPath(home, id), codexPath(home, id, 'archived_sessions'));
    await catchUp();
    expect([await app.isArchived(ids[0]), await app.isArchived(ids[1])]).toEqual([true, false]);
    expect(await app.reminders()).toHaveLength(1);
  });

  test('a session deleted for good comes back only when its own file is named', async () => {
    const { app, home, claude, follow, catchUp } = withHome();
    const session = claude();
    session.append(session.turn('One'));
    await follow();
    await app.archive(session.id);
    await app.call('workspace.delete', { sessionIds: [session.id] });
    session.append(session.turn('Two'));
    await catchUp();
    expect(await app.call('import.run', { paths: [home] })).toMatchObject({
      imported: [],
      deleted: [{ id: session.id }],
    });
    await app.call('import.run', { paths: [session.path] });
    expect(await app.texts(session.id)).toEqual(['One', 'About One', 'Two', 'About Two']);
  });
});

test('a followed session goes on with a model, and the source’s later turns follow Dogear’s', async () => {
  const { app, model } = await agentCore();
  const { claude, follow, catchUp, events } = withHome(() => app);
  const session = claude();
  session.append(session.prompt('Build'), session.calls('c1', 'Bash', { command: 'make' }));
  await follow();
  model.otherwise = (exchange) => exchange.say('From the model').end();
  expect(await app.ask('What ran?', session.id)).toMatchObject({ reasonKind: 'completed' });
  expect(JSON.stringify(model.requests[0].body)).toContain('make');
  session.append(session.turn('Two'));
  await catchUp();
  expect((await app.texts(session.id)).slice(-4)).toEqual(['What ran?', 'From the model', 'Two', 'About Two']);
  // The call stays unanswered in the log, since its agent may yet answer it. Only the request says that it has no result.
  expect(events(session.id).filter(({ type }) => type === 'tool/result')).toEqual([]);
  expect(JSON.stringify(model.requests[0].body)).toContain('No result was recorded.');
  const bounds = events(session.id).filter(({ type }) => type.startsWith('turn/'));
  expect(bounds.map(({ data }) => data.turn)).toEqual([1, 1, 2, 2, 3, 3]);
});

test('a file that grows with no word from the watch is still read within seconds', async () => {
  const { app, claude, follow } = withHome();
  const session = claude();
  session.append(session.turn('One'));
  // Through another name in another folder, which no watch on the followed folder hears of.
  const unwatched = join(tempDir(), 'same-file');
  linkSync(session.path, unwatched);
  await follow();
  await new Promise((resolve) => setTimeout(resolve, 100));
  appendFileSync(unwatched, asLines(session.turn('Two')));
  await eventually(async () => {
    await app.pass(200);
    expect(await app.texts(session.id)).toContain('About Two');
  }, 100);
});

describe('the command that resumes a session', () => {
  test('brings an archived Codex session back first', async () => {
    const { app, home, follow } = withHome();
    writeFile(codexPath(home, uuid(3), 'archived_sessions'), asLines(codexRecords(uuid(3), 'Hi')));
    await follow();
    expect((await app.call('session.wayBack', { sessionId: uuid(3) })).command).toBe(
      `cd '/code/api' && codex unarchive ${uuid(3)} && codex resume ${uuid(3)}`,
    );
  });
  test.skipIf(process.platform === 'win32')('reaches a folder of any name, and runs nothing else', () => {
    const folder = join(tempDir(), `it's "$(touch x)" \`y\` \\ ;`);
    mkdirSync(folder);
    expect(String(execFileSync('sh', ['-c', resumeCommand([['pwd']], { id: 'a1', cwd: folder }, 'posix')]))).toBe(
      `${folder}\n`,
    );
  });

  test('is quoted for the user’s shell, and refused for an id that could be syntax', () => {
    const shells = [
      ['linux', '/usr/bin/fish'],
      ['win32', undefined],
      ['darwin', '/bin/zsh'],
    ];
    expect(
      shells.map(([platform, SHELL]) =>
        resumeCommand([['pi']], { id: 'a1', cwd: "a'\\b" }, shellOf(platform, { SHELL })),
      ),
    ).toEqual(["cd 'a\\'\\\\b' && pi", "Set-Location -LiteralPath 'a''\\b'; if ($?) { pi }", "cd 'a'\\''\\b' && pi"]);
    for (const id of ['a; rm', '--yolo', '$(x)'])
      expect(resumeCommand([['pi', id]], { id, cwd: null }, 'posix')).toBeNull();
  });
});

test('a Gemini file reads the same with its keys sorted, or its name in capitals', async () => {
  const app = testCore();
  const messages = [
    { content: 'Ask', id: 'm1', timestamp: '2027-01-31T10:00:00Z', type: 'user' },
    { content: `Answer${' at length'.repeat(100)}`, id: 'm2', timestamp: '2027-01-31T10:00:01Z', type: 'gemini' },
  ];
  const path = writeFile(
    join(tempDir(), 'SESSION.JSON'),
    JSON.stringify({ messages, projectHash: 'ab', sessionId: uuid(7) }),
  );
  await app.call('import.run', { paths: [path] });
  expect(await app.texts(uuid(7))).toEqual(messages.map(({ content }) => content));
});
