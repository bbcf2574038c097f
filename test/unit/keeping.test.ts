import { randomBytes } from 'node:crypto';
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { describe, expect, test } from 'vitest';
import { latestBackup, stageRestore } from '../../electron/core/backup/restore.ts';
import { listBackups } from '../../electron/core/store/backup-list.ts';
import { DAY, HOUR, MINUTE } from '../../shared/instants.ts';
import { asFileName } from '../../shared/text.ts';
import { eventually } from '../support/agent-core.ts';
import { PNG } from '../support/agent-files.ts';
import { appended, refusalOf, reply, said, text, userMessage } from '../support/logs.ts';
import { importing, logOf } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

describe('export', () => {
  test('in Markdown, what a person typed stays text, and a reply loads nothing and leaves nothing open', async () => {
    const app = testCore();
    const typed = '# not a heading\n<b>x</b> ![i](y) *z* `c`\n1. one\n---';
    await importing(app, {
      'a.jsonl': logOf([
        said('u', typed),
        reply('a', text('**Yes** `<i>` <img src=x> ![p](q)\n```js\na < b')),
        said('v', 'After'),
      ]),
    });
    const path = join(tempDir(), 'out.md');
    await app.call('session.export', { sessionId: 's1', path });
    const markdown = readFileSync(path, 'utf8');
    const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, markdown));
    expect(html).toContain(`<p>${renderToStaticMarkup(typed).replaceAll('\n', '<br/>\n')}</p>`);
    expect(markdown).toContain('`<i>` \\<img src=x> [p](q)');
    expect(html).toMatch(/<strong>Yes.*<pre>.*a &lt; b.*<p>After<\/p>$/s);
  });

  test('code in a prompt stays code, with its indents, fenced or not', async () => {
    const fenced = 'def f(x):\n\tif x:\n        return "<b>" * 2';
    const bare = 'if (a) {\n  b();\n\n  c();\n}';
    const markdown = await exported(
      said('u', `Why?\r\n\`\`\`python\n${fenced}\n\`\`\`\nAnd *this*:\n\n${bare}\n\n~~~\nleft open`),
    );
    expect(markdown).toContain(
      `Why?\n\n\`\`\`python\n${fenced}\n\`\`\`\n\nAnd \\*this\\*:\n\n\`\`\`\n${bare}\n\`\`\`\n\n\`\`\`\nleft open\n\`\`\``,
    );
  });

  test('pictures are written beside the Markdown, which shows them', async () => {
    const app = testCore();
    const sessionId = await app.session();
    await app.call('session.addNote', {
      sessionId,
      text: 'Look',
      attachments: [{ name: 'dot.png', base64: PNG.toString('base64') }],
    });
    const folder = tempDir();
    const path = join(folder, 'My (trip).md');
    for (const _ of [1, 2])
      expect(await app.call('session.export', { sessionId, path })).toEqual({
        path,
        masked: 0,
        pictures: join(folder, 'My (trip)_files'),
      });
    const [, address] = /<img src="(.*?)" alt="dot.png"/.exec(asHtml(readFileSync(path, 'utf8')));
    expect(readFileSync(join(folder, decodeURIComponent(address)))).toEqual(PNG);
  });

  async function exported(...events) {
    const app = testCore();
    await importing(app, { 'a.jsonl': logOf(events) });
    const path = join(tempDir(), 'out.md');
    await app.call('session.export', { sessionId: 's1', path });
    return readFileSync(path, 'utf8');
  }
  const asHtml = (markdown, options = {}) =>
    renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [[remarkGfm, options]] }, markdown));

  test.each([
    '1. Declare it:\n   ```rust\n   let v: Vec<String> = vec![];\n   ```\n2. Done',
    '> ~~~html\n> <b>![a](b)</b>\n> ~~~',
    'Indented:\n\n    Vec<String>\n\nand ``a `<b>` c`` inline',
    '3~5 days, 10~20 euros, ~~not this~~',
    '| Flat | Price |\n| - | - |\n| A | $149,000 or $5 |\n\n- [x] done',
    'A Vec<String> in prose, [a link][1] and https://example.com/a_b$c\n\n[1]: https://example.com/',
  ])('a reply reads in any viewer as it does in the window: %j', async (markdown) => {
    expect(asHtml(await exported(reply('a', text(markdown))))).toContain(asHtml(markdown, { singleTilde: false }));
  });

  test('a reminder from dsh is exported as its card, without the instructions around it', async () => {
    const wrapper = '[SCHEDULE REMINDER]\nPresent this to the user.\nreminder_prompt_json: "Water the ferns"';
    const source = { kind: 'plugin', plugin: 'schedule' };
    const markdown = await exported(appended('user/message', { ...userMessage('r', wrapper), source }));
    expect(markdown).toMatch(/## Reminder.*\n\nWater the ferns\n\n$/);
  });

  test('a place that cannot be written, or that holds the store, is named and left alone', async () => {
    const app = testCore();
    const sessionId = await app.session();
    for (const [path, cause] of [
      ['/no/such/folder/a.md', 'no such file'],
      [app.core.db.name, 'its own data'],
      [tempDir(), 'not an ordinary file'],
    ]) {
      expect((await failureOf(app.call('session.export', { sessionId, path }))).message).toContain(cause);
    }
  });

  test.each([
    ['../../.ssh/config', 'ssh config'],
    ['CON', 'Session CON'],
    ['a\u202etxt.exe\0', 'a txt.exe'],
    ['...', 'Session'],
    ['合同: 周五?', '合同 周五'],
  ])('the title %j is saved as %j', (title, name) => expect(asFileName(title)).toBe(name));
});

describe('backups', () => {
  test('five rules, restored in another zone, keep their rules, zones, history and archive state', async () => {
    const app = testCore();
    const [open, away] = [await app.session('Open'), await app.session('Away')];
    const rules = [
      ['in 1 minute'],
      ['every 2 hours'],
      ['every day 9am', 'Europe/London'],
      ['0 9 * * 1', 'America/Chicago'],
      ['every day 8pm'],
    ];
    for (const [when, zone] of rules) await app.remind(open, when, when, { zone });
    await app.remind(away, 'Stopped');
    await app.archive(away, true);
    await app.pass(3 * HOUR);
    const path = join(tempDir(), '备份 1.db');
    await app.call('backup.write', { path });
    const facts = async (core) => {
      const reminders = (await core.reminders({ all: true })).sort((left, right) => left.id.localeCompare(right.id));
      const described = await Promise.all(
        reminders.map(async ({ id, rule, zone, status }) => [rule, zone, status, await core.history(id)]),
      );
      return [described, await core.call('session.list'), await core.call('reminder.listStopped', { sessionId: away })];
    };

    const moved = testCore('2027-02-01T10:00:00Z', 'Asia/Tokyo');
    await moved.session('Was here');
    stageRestore(moved.dataDir, { path });
    await moved.restart();
    expect(await facts(moved)).toEqual(await facts(app));
    expect((await moved.reminders()).find(({ title }) => title === 'every day 8pm').nextAt).toBe(
      '2027-02-01T11:00:00.000Z',
    );
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o077).toBe(0);

    const [aside] = readdirSync(join(moved.dataDir, 'set-aside'));
    stageRestore(moved.dataDir, { path: join(moved.dataDir, 'set-aside', aside, 'dogear.db') });
    await moved.restart();
    expect(await moved.call('session.list')).toMatchObject([{ title: 'Was here' }]);
  });

  test('a backup that is cut off, or is none, is refused and changes nothing', async () => {
    const app = testCore();
    await app.session();
    const path = join(tempDir(), 'a.db');
    await app.call('backup.write', { path });
    for (const bytes of [readFileSync(path).subarray(0, 30_000), 'Dear diary', '']) {
      writeFileSync(path, bytes);
      expect(refusalOf(() => stageRestore(app.dataDir, { path })).code).toBe('backup/unusable');
    }
    await app.restart();
    expect([(await app.call('session.list')).length, existsSync(join(app.dataDir, 'set-aside'))]).toEqual([1, false]);
  });

  test('one is made each day, and seven are kept', async () => {
    const app = testCore();
    await app.session();
    const folder = join(app.dataDir, 'backups');
    for (let day = 1; day <= 9; day++) {
      await app.restart(new Date(Date.UTC(2027, 1, 1) + day * DAY).toISOString());
      app.core.startTimers();
      await app.pass(MINUTE);
      await eventually(() =>
        expect(readdirSync(folder)).toContain(`daily-2027-02-${String(day + 1).padStart(2, '0')}.db`),
      );
    }
    await app.restart();
    expect(readdirSync(folder)).toEqual([
      ...[4, 5, 6, 7, 8, 9, 10].map((day) => `daily-2027-02-${String(day).padStart(2, '0')}.db`),
      'shared',
    ]);
  });

  async function backedUpOn(app, day, ending = '.db') {
    await app.restart(`2027-03-0${day}T07:00:00Z`);
    app.core.startTimers();
    await app.pass(MINUTE);
    await app.core.backup.stop();
    const path = join(app.dataDir, 'backups', `daily-2027-03-0${day}${ending}`);
    expect(existsSync(path)).toBe(true);
    return path;
  }

  test('a damaged session stops no backup, is told of, and never pushes the last clean one out', async () => {
    const app = testCore();
    await app.session('Sound');
    await app.session('Marred');
    const clean = await backedUpOn(app, 1);
    app.core.db.exec(`UPDATE log_blocks SET body = CAST(replace(body, 'Marred', 'Marrex') AS BLOB)`);
    let latest = clean;
    for (let day = 2; day <= 9; day++) latest = await backedUpOn(app, day, '-with-damage.db');
    expect([existsSync(clean), listBackups(app.dataDir).length]).toEqual([true, 8]);
    expect(app.heard('problem').map(({ failure }) => failure.message)).toEqual(
      Array(8).fill(expect.stringMatching(/holds damage.*Marred/)),
    );

    for (const source of ['latest', { path: latest }]) {
      expect(stageRestore(app.dataDir, source)).toEqual({
        wordings: [expect.objectContaining({ key: 'files.olderWasClean' })],
        madeAt: '2027-03-09T07:01:00.000Z',
        takenAway: [],
        deletedSince: [],
        restored: latest,
        warnings: [expect.stringMatching(/holds damage.*Marred.*The older .*daily-2027-03-01\.db/)],
      });
    }
    expect((await app.call('backup.write', { path: join(tempDir(), 'a.db') })).warning).toContain('Marred');
  }, 60_000);

  const daysListed = (app) => listBackups(app.dataDir).map(({ path }) => Number(/(\d\d)\.db$/.exec(path)[1]));

  test.each([
    ['stamped', () => {}],
    ['of version 0.1.0', (db) => db.exec('DROP TABLE backup_stamp')],
  ])('backups that are %s keep their order when a copy of the folder reverses their file times', async (_, age) => {
    const app = testCore();
    await app.session();
    for (let day = 1; day <= 7; day++) {
      const path = await backedUpOn(app, day);
      const db = new Sqlite(path);
      age(db);
      db.close();
      utimesSync(path, 2e9 - day, 2e9 - day);
    }
    expect(latestBackup(app.dataDir, true).madeAt).toMatch(/^2027-03-07/);
    await backedUpOn(app, 8);
    expect(daysListed(app)).toEqual([8, 7, 6, 5, 4, 3, 2]);
  });

  test('a backup made while the clock was ahead does not stay the newest', async () => {
    const app = testCore();
    await app.session();
    for (const day of [1, 9, 2]) await backedUpOn(app, day);
    expect(daysListed(app)).toEqual([2, 9, 1]);
  });

  test('the latest backup is the newest that can be used, and those passed over are named', async () => {
    const app = testCore();
    await app.session();
    const [older, newer] = [await backedUpOn(app, 1), await backedUpOn(app, 2)];
    truncateSync(newer, 3000);
    expect(latestBackup(app.dataDir, true).madeAt).toBe('2027-03-01T07:01:00.000Z');
    expect(stageRestore(app.dataDir, 'latest')).toEqual({
      wordings: [expect.objectContaining({ key: 'files.olderRestored' })],
      madeAt: '2027-03-01T07:01:00.000Z',
      takenAway: [],
      deletedSince: [],
      restored: older,
      warnings: [expect.stringContaining(`${newer} cannot be restored`)],
    });
    truncateSync(older, 3000);
    const { message } = refusalOf(() => stageRestore(app.dataDir, 'latest'));
    for (const path of [older, newer]) expect(message).toContain(`${path} cannot be restored`);
  });

  test.each([
    ['latest', 1],
    ['nothing', 0],
  ])('a store that is missing beside its backups is damage, until %s is restored', async (source, sessions) => {
    const app = testCore();
    await app.session();
    await backedUpOn(app, 1);
    const store = app.core.db.name;
    await app.core.close();
    rmSync(store);
    expect(await failureOf(app.restart())).toMatchObject({
      code: 'store/damaged',
      message: expect.stringContaining('is missing'),
    });
    expect(existsSync(store)).toBe(false);
    stageRestore(app.dataDir, source);
    await app.restart();
    expect(await app.call('session.list')).toHaveLength(sessions);
  });
});

test('of 50 sessions and 20 reminders one of each is damaged: the doctor names them, and the rest work', async () => {
  const app = testCore();
  const sessions = [];
  for (let index = 0; index < 50; index++) sessions.push(await app.session(`Session ${index}`));
  for (let index = 0; index < 20; index++) await app.remind(sessions[index], `Reminder ${index}`, 'in 10 seconds');
  expect((await app.call('store.examine')).problems).toEqual([]);
  app.core.db.exec(`UPDATE log_blocks SET body = CAST(replace(body, 'Session 42', 'Session 4x') AS BLOB);
    UPDATE reminders SET definition = 'x' WHERE title = 'Reminder 7'`);
  await app.restart();
  await app.pass(10_000);
  expect(await app.call('store.examine')).toMatchObject({
    sessions: 50,
    reminders: 20,
    problems: [
      { id: sessions[42], message: expect.stringMatching(/Session 42.*checksum/) },
      { message: expect.stringContaining('Reminder 7') },
    ],
  });
  const shown = await Promise.allSettled(sessions.map((sessionId) => app.call('session.show', { sessionId })));
  expect([shown.filter(({ value }) => value).length, (await app.call('due.list')).length]).toEqual([49, 19]);
});

test('a full disk is named, loses nothing acknowledged, and work goes on once there is room', async () => {
  const app = testCore();
  const sessionId = await app.session();
  await app.remind(sessionId, 'Tea', 'in 10 seconds', { text: 'x'.repeat(9000) });
  app.core.db.exec('PRAGMA incremental_vacuum');
  app.core.db.pragma('max_page_count = 1');
  const failure = await failureOf(
    app.call('session.addNote', {
      sessionId,
      text: crypto.getRandomValues(new Uint8Array(40_000)).reduce((all, byte) => all + byte.toString(16), ''),
    }),
  );
  expect(failure).toMatchObject({
    code: 'store/unwritable',
    message: expect.stringMatching(/disk is full.*Nothing saved earlier is lost/),
  });
  await app.pass(20_000);
  expect([app.heard('problem').length, await app.texts(sessionId)]).toEqual([1, []]);
  app.core.db.pragma('max_page_count = 1000000');
  await app.pass(5000);
  expect(await app.texts(sessionId)).toHaveLength(1);
});

test('deleting for good takes only an archived session, and leaves none of its words in the store', async () => {
  const app = testCore();
  const [sessionId, other] = [await app.session('Zanzibar'), await app.session('Other')];
  await app.call('session.addNote', { sessionId, text: 'Zanzibar note' });
  await app.remind(sessionId, 'Zanzibar reminder', 'every minute');
  await app.pass(MINUTE);
  expect((await failureOf(app.call('workspace.delete', { sessionIds: [sessionId] }))).code).toBe(
    'workspace/session-open',
  );
  await app.archive(sessionId, true);
  await app.call('workspace.delete', { sessionIds: [sessionId] });
  await app.restart();
  expect((await app.call('session.list')).map(({ id }) => id)).toEqual([other]);
  expect(app.core.db.prepare('SELECT count(*) FROM occurrences').pluck().get()).toBe(0);
  expect(readFileSync(app.core.db.name).includes('Zanzibar')).toBe(false);
});

describe('while Dogear runs on, deleting for good', () => {
  const filesWith = (app, word) =>
    readdirSync(app.dataDir).filter(
      (name) => name.includes('.db') && readFileSync(join(app.dataDir, name)).includes(word),
    );
  const sizeOf = (app) => ['', '-wal'].reduce((sum, ending) => sum + statSync(app.core.db.name + ending).size, 0);
  async function withSecret(app) {
    const sessionId = await app.session('zyzzyva title');
    await app.call('session.addNote', { sessionId, text: 'zyzzyva note' });
    await app.remind(sessionId, 'zyzzyva reminder');
    await app.session('Another');
    await app.call('search.run', { query: 'zyzzyva', wait: true });
    expect(filesWith(app, 'zyzzyva')).toEqual(expect.arrayContaining(['dogear.db-wal', 'search.db-wal']));
    return sessionId;
  }
  async function deleteForGood(app, sessionId) {
    await app.archive(sessionId, true);
    await app.call('workspace.delete', { sessionIds: [sessionId] });
  }

  test.each([
    ['a new store', 'INCREMENTAL'],
    ['a store of version 0.1.0', 'NONE'],
  ])('leaves no word in any file of %s, and gives the space back', async (_, mode) => {
    const app = testCore();
    app.core.db.exec(`PRAGMA auto_vacuum = ${mode}; VACUUM`);
    const whenEmpty =
      app.core.db.pragma('page_count', { simple: true }) * app.core.db.pragma('page_size', { simple: true });
    const sessionId = await withSecret(app);
    for (let count = 0; count < 150; count++)
      await app.call('session.addNote', { sessionId, text: randomBytes(70_000).toString('base64') });
    expect(sizeOf(app)).toBeGreaterThan(10e6);
    await deleteForGood(app, sessionId);
    expect(filesWith(app, 'zyzzyva')).toEqual([]);
    expect(sizeOf(app)).toBeLessThan(whenEmpty + 16e3);
    expect((await app.call('search.run', { query: 'another', wait: true })).results).toHaveLength(1);
  });

  test('empties the journal as soon as a reader has let go of it', async () => {
    const app = testCore();
    const sessionId = await withSecret(app);
    const reader = new Sqlite(app.core.db.name, { readonly: true });
    reader.exec('BEGIN; SELECT * FROM sessions');
    await deleteForGood(app, sessionId);
    expect(filesWith(app, 'zyzzyva')).toContain('dogear.db-wal');
    reader.close();
    await app.pass(5000);
    expect(filesWith(app, 'zyzzyva')).toEqual([]);
  });
});
