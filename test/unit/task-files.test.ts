import { createWriteStream, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { writeFile } from '../support/agent-files.ts';
import { calendar, todo } from '../support/calendars.ts';
import { CORPUS, hasCorpus } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

// A Tuesday, at 10:30 in Berlin.
const NOW = '2027-02-09T09:30:00Z';
const TODOIST = `TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,AUTHOR,DATE,DATE_LANG,TIMEZONE,DEADLINE,DEADLINE_LANG
task,Tax form,"Two lines,
of notes",1,1,Me,2027-01-15,en,Europe/Berlin,2027-03-31,en
note,Ask about §35a,,,,Me,2026-01-01T10:00:00Z,,,,
task,Find receipts,,4,2,Me,,en,Europe/Berlin,,
task,Milk,,4,1,Me,,en,Europe/Berlin,,
task,Milk,,4,1,Me,,en,Europe/Berlin,,
task,Bins,,4,1,Me,every friday at 4pm,en,Europe/Berlin,,
task,Descale,,4,1,Me,every! 2 weeks,en,Europe/Berlin,,
task,Tyres,,4,1,Me,14 Jan,en,Europe/Berlin,,
task,Rauchmelder prüfen,,4,1,Me,jährlich,de,Europe/Berlin,,
`;

function world() {
  const app = testCore(NOW);
  const folder = tempDir();
  const run = (path, more) => app.call('import.run', { paths: [path], ...more });
  const bring = (name, content, more) => {
    writeFile(join(folder, name), content);
    return run(join(folder, name), more);
  };
  /** Every list with its rows in order, as the user would tell them. */
  const lists = async () => {
    const overdue = new Map((await app.call('agenda.today')).map(({ reminderId, at }) => [reminderId, at]));
    const found = {};
    for (const { id, title } of await app.call('session.list')) {
      const rows = await app.reminders({ sessionId: id, all: true, inListOrder: true });
      if (rows.length === 0 && title === 'Inbox') continue;
      found[title] = rows.map(({ id, title, text, nextAt, deadline, flagged, toCheck }) => {
        const row = { title, text, nextAt, deadline, flagged, toCheck, today: overdue.get(id) };
        return Object.fromEntries(Object.entries(row).filter(([, value]) => value));
      });
    }
    return found;
  };
  return { app, folder, run, bring, lists };
}

async function listsFrom(name, content) {
  const { bring, lists } = world();
  expect((await bring(name, content)).failed).toEqual([]);
  return lists();
}

describe('Todoist', () => {
  test('order, notes, repeats, deadlines, the flag and subtasks come along, and nothing rings for the past', async () => {
    const { app, bring, lists } = world();
    await bring('Home.csv', TODOIST);
    await app.pass(60_000);
    expect(await lists()).toEqual({
      Home: [
        {
          title: 'Tax form',
          text: 'Two lines,\nof notes\n\nAsk about §35a\n\n- [ ] Find receipts',
          flagged: true,
          deadline: '2027-03-31',

          today: '2027-01-15T08:00:00.000Z',
        },
        { title: 'Milk' },
        { title: 'Milk' },
        { title: 'Bins', nextAt: '2027-02-12T15:00:00.000Z' },
        { title: 'Descale', nextAt: '2027-02-23T08:00:00.000Z' },
        { title: 'Tyres', toCheck: '14 Jan', today: '2027-01-14T08:00:00.000Z' },
        { title: 'Rauchmelder prüfen', text: 'When: jährlich', toCheck: 'jährlich' },
      ],
    });
    expect(await app.call('due.list', { unannounced: true })).toEqual([]);
    await app.restart('2027-03-31T07:00:00Z');
    expect(await app.call('due.list', { unannounced: true })).toContainEqual(
      expect.objectContaining({ title: 'Tax form' }),
    );
  });

  test.each(
    Object.entries({
      semicolons: (text) => text.replace(/"[^"]*"|,/g, (part) => (part === ',' ? ';' : part)),
      decimals: (text) => text.replace(/,([14]),([12]),/g, ',$1.0,$2.0,'),
      'no type': (text) => text.replaceAll('\ntask,', '\n,'),
      'another case': (text) => text.replace(/.*/, (header) => header.toLowerCase()),
      'empty rows and a title': (text) => `My tasks,,,\n,,,\n${text.replaceAll('\ntask', '\n,,,\n\ntask')}`,
      'a mark and Windows lines': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
      'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    }),
  )('a file saved again with %s reads the same', async (_name, saved) => {
    expect(await listsFrom('Home.csv', saved(TODOIST))).toEqual(await listsFrom('Home.csv', TODOIST));
  });

  test('a backup gives a list for each project, and what it shares with a single export is not doubled', async () => {
    const { folder, run, bring, lists } = world();
    await bring('Home.csv', TODOIST);
    const zip = new ZipFile();
    zip.addBuffer(Buffer.from(TODOIST), 'Home [220].csv');
    zip.addBuffer(Buffer.from('TYPE,CONTENT,PRIORITY,DATE\ntask,Insurance,4,every year\n'), '汽车 [221].csv');
    zip.end();
    await pipeline(zip.outputStream, createWriteStream(join(folder, 'backup.zip')));
    expect((await run(join(folder, 'backup.zip'))).tasks.imported).toMatchObject([{ title: 'Insurance' }]);
    const { Home, 汽车 } = await lists();
    expect(Home).toHaveLength(7);
    expect(汽车).toMatchObject([{ toCheck: 'every year' }]);
  });
});

test('times come as their apps mean them', async () => {
  const rows = ['Tea,every day at 4', 'Vitamins,every day', 'Trip,15-Mar-27'].map((row) => `task,${row},4\n`);
  expect((await listsFrom('A.csv', `TYPE,CONTENT,DATE,PRIORITY\n${rows.join('')}`)).A).toMatchObject([
    { nextAt: '2027-02-09T15:00:00.000Z' },
    { today: '2027-02-09T09:30:00.000Z', nextAt: '2027-02-10T08:00:00.000Z' },
    { nextAt: '2027-03-15T08:00:00.000Z' },
  ]);
  const putOff = 'List Name,Title,Status,Due Date,Repeat\nB,Gym,0,2027-02-10T09:00:00+0000,FREQ=WEEKLY;BYDAY=MO';
  expect((await listsFrom('b.csv', putOff)).B).toMatchObject([{ nextAt: '2027-02-10T09:00:00.000Z' }]);
  expect((await listsFrom('C.ics', calendar(todo('DUE:soon')))).C).toMatchObject([
    { text: 'When: soon', toCheck: 'soon' },
  ]);
});

test('a Markdown list has headings for lists, and times in its lines', async () => {
  const text = '- Loose end\n\n# Trip\n\n- [ ] Pack tomorrow at 7pm\n  - [x] Socks\n- [x] Book\n1. Read chapter 3\n';
  expect(await listsFrom('Plans.md', text)).toEqual({
    Plans: [{ title: 'Loose end' }],
    Trip: [{ title: 'Pack', text: '- [x] Socks', nextAt: '2027-02-10T18:00:00.000Z' }, { title: 'Read chapter 3' }],
  });
});

describe.skipIf(!hasCorpus)('real exports', () => {
  const sample = (name) => readFileSync(join(CORPUS, '../tasks', name));

  test('Google Tasks', async () => {
    expect(await listsFrom('Tasks.json', sample('google-tasks/Tasks.json'))).toEqual({
      'My Tasks': [{ title: 'Fenders', text: '- [ ] Two blue ones', today: '2026-03-20T08:00:00.000Z' }],
      Boat: [{ title: 'Antifoul before launch', text: 'Sam has the tin.', today: '2026-04-15T07:00:00.000Z' }],
    });
  });

  test('TickTick', async () => {
    const { Projects, Recurring } = await listsFrom('a.csv', sample('ticktick/7.2-subtasks-repeats.csv'));
    expect(Projects).toMatchObject([{ title: 'Ship v2', flagged: true, today: '2026-09-01T17:00:00.000Z' }]);
    expect(Projects[0].text).toContain('- [ ] Write launch doc\n- [x] Notify legal');
    expect(Recurring.map(({ nextAt }) => nextAt.slice(0, 10))).toEqual(['2027-02-13', '2027-02-10']);
    const { tasks } = await world().bring('b.csv', sample('ticktick/7.1-backup.csv'));
    expect([tasks.imported.length, tasks.skipped.length]).toEqual([1, 29]);
  });

  test('a calendar’s to-dos', async () => {
    expect(await listsFrom('a.ics', sample('overdue-and-subtask.ics'))).toEqual({
      Home: [
        { title: 'Send the tax form', flagged: true, today: '2026-12-01T08:00:00.000Z' },
        { title: 'Shopping', text: '- [ ] Milk' },
      ],
    });
  });
});

test('TickTick’s whole day is that of its own zone, and its reminder is a warning', async () => {
  const { app, bring } = world();
  const header = 'Folder Name,List Name,Title,Due Date,Reminder,Status,Timezone,Is All Day,taskId';
  const rows =
    ',A,Day,2027-03-09T11:00:00+0000,,0,Pacific/Auckland,true,1\n,A,Hour,2027-03-09T11:00:00+0000,-PT30M,0.0,UTC,false,2';
  await bring('a.csv', `${header}\n${rows}`);
  expect(await app.reminders({ inListOrder: true })).toMatchObject([
    { title: 'Hour', alarms: [{ days: 0, seconds: 1800 }] },
    { title: 'Day', rule: { day: '2027-03-10' } },
  ]);
});

describe.each([
  ['Home.csv', TODOIST],
  ['Home.ics', calendar(todo('DUE:20270101T100000Z', 'SEQUENCE:3'))],
])('an import of %s', (name, content) => {
  test('is shown first, doubles nothing, and is undone after a restart so that it can come afresh', async () => {
    const { app, bring, lists } = world();
    const { preview } = await bring(name, content, { previews: true });
    expect(await lists()).toEqual({});
    await bring(name, content);
    const first = await lists();
    expect(preview.arrivals.map(({ title }) => title)).toEqual(first.Home.map(({ title }) => title));
    await bring(name, content);
    expect(await lists()).toEqual(first);

    await app.restart();
    expect(await app.call('import.undo')).toEqual({ removed: first.Home.length, kept: 0 });
    expect(await lists()).toEqual({});
    await expect(app.call('import.undo')).rejects.toMatchObject({ code: 'import/nothing-found' });
    await bring(name, content);
    expect(await lists()).toEqual(first);
  });
});

test('what the user has deleted stays away, and undoing keeps what they have edited', async () => {
  const { app, bring, lists } = world();
  const { tasks, undoKey } = await bring('Home.csv', TODOIST);
  const act = (index, one) => app.call('reminder.act', { targets: [{ id: tasks.imported[index].id }], acts: [one] });
  await act(0, { type: 'delete' });
  await act(1, { type: 'edit', title: 'Oat milk' });
  expect((await bring('Home.csv', TODOIST)).tasks.imported).toEqual([]);
  expect(await app.call('import.undo', { undoKey })).toMatchObject({ kept: 1 });
  expect(await lists()).toEqual({ Home: [{ title: 'Oat milk' }] });
});

test('lists, order, flags, deadlines and what is overdue come back from a calendar file', async () => {
  const { app, folder, bring, lists } = world();
  await bring('Home.csv', TODOIST);
  await bring('Shop.txt', 'Zucchini\nApples tomorrow\nMango\n');
  await app.call('calendar.export', { path: join(folder, 'all.ics') });
  expect(await listsFrom('all.ics', readFileSync(join(folder, 'all.ics')))).toEqual(await lists());
});

test('a file that is too large, too long or not UTF-8 is refused with its cause, and nothing is stored', async () => {
  const { folder, run, bring, lists } = world();
  const cause = async (report) => (await report).failed[0].message;
  expect(await cause(bring('long.txt', 'task\n'.repeat(10_001)))).toContain('10,000');
  expect(await cause(bring('old.csv', Buffer.from(TODOIST, 'latin1')))).toContain('UTF-8');
  writeFile(join(folder, 'large.csv'), TODOIST.repeat(200));
  truncateSync(join(folder, 'large.csv'), 21 * 2 ** 20);
  expect(await cause(run(join(folder, 'large.csv')))).toContain('20 M');
  expect(await lists()).toEqual({});
});
