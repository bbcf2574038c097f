import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { storePath } from '../../electron/core/store/open-store.ts';
import { DAY, HOUR } from '../../shared/instants.ts';
import { proposalFor } from '../../shared/schedule/catch-up.ts';
import { calendar, event, fileWith, todo } from '../support/calendars.ts';
import { ROOT } from '../support/paths.ts';
import { SEEDED } from '../support/seeded.ts';
import { failureOf, testCore } from '../support/test-core.ts';

/** Tuesday, 10:30 in Berlin. */
const TUESDAY = '2027-02-09T09:30:00Z';

async function withList(lines = '') {
  const app = testCore(TUESDAY);
  const { id } = await app.call('session.create', { title: 'Groceries', layout: 'list' });
  const { added = [] } = lines && (await app.call('capture.addLines', { sessionId: id, text: lines }));
  const titles = async (sessionId = id) =>
    (await app.reminders({ sessionId, inListOrder: true })).map(({ title }) => title);
  const say = (text, more) => app.call('capture.add', { text, someday: true, ...more });
  return { app, id, ids: added.map((one) => one.id), titles, say };
}
const layoutOf = async (app, sessionId) => (await app.call('session.show', { sessionId })).layout;

describe('a session opens as a list', () => {
  test('from its first reminder, unless something was said in it, it asks a model, or the user has chosen', async () => {
    const app = testCore();
    const [plain, noted, asking, chosen, snoozed] = await Promise.all(['a', 'b', 'c', 'd', 'e'].map(app.session));
    await app.call('session.addNote', { sessionId: noted, text: 'A thought' });
    await app.remind(asking, 'News', 'in 1 hour', { ask: true });
    await app.call('session.setLayout', { sessionId: chosen, layout: 'conversation' });
    await app.call('session.snooze', { sessionId: snoozed, when: 'in 1 hour' });
    for (const id of [plain, noted, asking, chosen]) await app.remind(id, 'Milk');
    await app.call('session.addNote', { sessionId: plain, text: 'A note on the list' });
    const layouts = await Promise.all([plain, noted, asking, chosen, snoozed].map((id) => layoutOf(app, id)));
    expect(layouts).toEqual(['list', 'conversation', 'conversation', 'conversation', 'conversation']);
    expect(await app.call('session.notes', { sessionId: plain })).toMatchObject([
      { parts: [{ text: 'A note on the list' }] },
    ]);
  });

  const FOLDERS = join(ROOT, 'test/fixtures/data-folders');
  // Later releases store an order of their own.
  test.each(['0.1.0', '0.2.0'])(
    'after the upgrade from %s, in the order in which its reminders were shown',
    async (release) => {
      const app = testCore('2027-02-04T10:00:00Z');
      await app.core.close();
      copyFileSync(storePath(join(FOLDERS, release)), storePath(app.dataDir));
      await app.restart();
      const sessions = await app.call('session.list');

      for (const { id: sessionId, layout, preview, source, isInbox } of sessions) {
        if (!isInbox && (preview || source)) expect(layout).toBe('conversation');
        const idsIn = async (inListOrder) =>
          (await app.reminders({ sessionId, inListOrder })).map(({ nextAt }) => nextAt);
        expect(await idsIn(true)).toEqual(await idsIn(false));
      }
      expect((await app.reminders({ all: true })).every(({ place, damaged }) => place && !damaged)).toBe(true);
    },
  );
});

test('the upgrade turns Quick reminders into the Inbox, and a session with only reminders into a list', async () => {
  const app = testCore('2027-02-04T10:00:00Z');
  await app.core.close();
  copyFileSync(storePath(join(ROOT, 'test/fixtures/data-folders/0.2.0')), storePath(app.dataDir));
  const old = new Sqlite(storePath(app.dataDir));
  const [quick, plain] = old
    .prepare('SELECT id FROM sessions WHERE archived_at IS NULL AND source_kind IS NULL')
    .pluck()
    .all();
  const retitle = old.prepare(`UPDATE sessions SET title = ?, preview = '', title_checksum = ? WHERE id = ?`);
  for (const [id, title] of [
    [quick, 'Quick reminders'],
    [plain, 'Chores'],
  ])
    retitle.run(title, crc32(`${id}\n${title}\n`), id);
  old.prepare(`INSERT OR REPLACE INTO settings VALUES ('captureSessionId', ?)`).run(JSON.stringify(quick));
  const [reminder] = old
    .prepare(`SELECT * FROM reminders WHERE definition ->> 'action' = 'notify' AND status = 'active'`)
    .all();
  old.prepare('DELETE FROM reminders WHERE session_id = ? AND id != ?').run(plain, reminder.id);
  const sum = crc32(
    [reminder.id, plain, reminder.status, reminder.next_at, reminder.armed_at, reminder.title, reminder.definition]
      .map(String)
      .join('\n'),
  );
  old.prepare('UPDATE reminders SET session_id = ?, checksum = ? WHERE id = ?').run(plain, sum, reminder.id);
  old.close();
  await app.restart();

  expect(await app.call('session.inbox')).toMatchObject({ id: quick, title: 'Inbox', layout: 'list' });
  expect(await app.call('session.show', { sessionId: plain })).toMatchObject({ title: 'Chores', layout: 'list' });
  const added = await app.remind(plain, 'Tea', 'in 1 minute');
  expect((await app.reminders({ sessionId: plain, inListOrder: true })).map(({ id }) => id)).toEqual([
    reminder.id,
    added.id,
  ]);
});

describe('lines', () => {
  test('become one reminder each, in order, without their bullets and boxes', async () => {
    const { app, id, titles } = await withList(
      '\ufeff- oat milk\r\n* [ ] 6 eggs\r\n\r\n---\r\n  1. bread\n☐ 2.5 kg flour\n• call Bo tomorrow 9am\n- [x] -5 °C bag\n1、豆腐',
    );
    expect(await titles()).toEqual(['oat milk', '6 eggs', 'bread', '2.5 kg flour', 'call Bo', '-5 °C bag', '豆腐']);
    expect((await app.reminders({ sessionId: id }))[0]).toMatchObject({
      title: 'call Bo',
      nextAt: '2027-02-10T08:00:00.000Z',
    });
  });

  test('are all refused if one is unclear, which is named, or else keep that one as a to-do', async () => {
    const { app, id: sessionId, titles } = await withList();
    const text = 'milk\n\ncall Bo Monday or Tuesday';
    expect((await failureOf(app.call('capture.addLines', { sessionId, text }))).message).toMatch(
      /^Nothing was added. Line 3, "call Bo Monday or Tuesday": /,
    );
    expect(await titles()).toEqual([]);
    expect(await app.call('capture.addLines', { sessionId, text, keepsUnclear: true })).toMatchObject({
      unclear: ['call Bo Monday or Tuesday'],
    });
    expect(await titles()).toEqual(['milk', 'call Bo Monday or Tuesday']);
  });

  test.each([
    [' \n- \n', /no line/],
    ['x\n'.repeat(10_001), /At most 10,000 lines/],
    [`milk\n${'x'.repeat(10_001)}`, /Line 2.*10,000/],
  ])('past a limit are refused (%#)', async (text, reason) => {
    const { app } = await withList();
    expect((await failureOf(app.call('capture.addLines', { text }))).message).toMatch(reason);
    expect(await app.reminders()).toEqual([]);
  });

  test('are not added to an archived list', async () => {
    const { app, id: sessionId } = await withList();
    await app.archive(sessionId);
    expect((await failureOf(app.call('capture.addLines', { sessionId, text: 'a\nb' }))).code).toBe(
      'workspace/session-archived',
    );
  });
});

describe('a typed line', () => {
  test.each([
    ['tax return deadline 31 March', { title: 'tax return', deadline: '2027-03-31', nextAt: null }],
    [
      'call Bo tomorrow 3pm, deadline Friday',
      { title: 'call Bo', deadline: '2027-02-12', nextAt: '2027-02-10T14:00:00.000Z' },
    ],
    ['hand in deadline Friday 5pm', { title: 'hand in', deadline: '2027-02-12', nextAt: '2027-02-12T16:00:00.000Z' }],
    ['报税 3月31日截止', { title: '报税', deadline: '2027-03-31', nextAt: null }],
    ['报税 截止日期3月31日', { title: '报税', deadline: '2027-03-31', nextAt: null }],
    ['ask about the deadline', { title: 'ask about the deadline', deadline: null }],
    [
      'read https://example.com/2027/03/01/at-9am?x=1. tomorrow',
      { text: 'https://example.com/2027/03/01/at-9am?x=1', nextAt: '2027-02-10T08:00:00.000Z' },
    ],
    ['https://www.example.com/oak/', { title: 'example.com/oak', text: 'https://www.example.com/oak/' }],
    ['flat #4', { title: 'flat #4' }],
    ['milk #Grocer', { title: 'milk #Grocer' }],
  ])('%s', async (text, expected) => {
    expect(await (await withList()).say(text)).toMatchObject(expected);
  });

  test('goes to the list whose whole name follows a #, and to the longest such', async () => {
    const { app, id, say } = await withList();
    const { id: later } = await app.call('session.create', { title: 'Groceries Friday', layout: 'list' });
    await app.session('Chat');
    expect(await say('#groceries oat milk tomorrow')).toMatchObject({ sessionId: id, title: 'oat milk' });
    expect(await say('fish #Groceries Friday')).toMatchObject({ sessionId: later, title: 'fish', nextAt: null });
    expect(await say('fish #Chat')).toMatchObject({ title: 'fish #Chat' });
  });

  test('that is too long for a title loses no word', async () => {
    const words = Array.from({ length: 400 }, (_, index) => `word${index}`).join(' ');
    const { title, text } = await (await withList()).say(words);
    expect(title.length).toBeLessThanOrEqual(120);
    expect(`${title} ${text}`.replaceAll('…', '')).toBe(words);
  });

  test.each([
    ['milk', '2027-02-12', { rule: { day: '2027-02-12' } }],
    ['milk 6pm', '2027-02-12', { nextAt: '2027-02-12T17:00:00.000Z' }],
    ['milk tomorrow', '2027-02-12', { rule: { day: '2027-02-10' } }],
    ['milk', '2027-02-09', { dueAt: '2027-02-09T09:30:00.000Z' }],
  ])('"%s" under %s takes that day unless it names another', async (text, day, expected) => {
    expect(await (await withList()).say(text, { day })).toMatchObject(expected);
  });
});

describe('order and flags', () => {
  const place = (app, ids, above, below, more) =>
    app.call('reminder.act', {
      targets: ids.map((id) => ({ id })),
      acts: [{ type: 'place', among: 'list', above, below }],
      ...more,
    });

  test('any run of moves gives the order that was asked for, also over a restart', async () => {
    const { app, id: sessionId, ids } = await withList('a\nb\nc\nd\ne\nf');
    let expected = ids;
    const moves = await fc.sample(
      fc.tuple(fc.shuffledSubarray(ids, { minLength: 1, maxLength: 3 }), fc.nat(5)),
      SEEDED(200),
    );
    for (const [moving, at] of moves) {
      const others = expected.filter((id) => !moving.includes(id));
      const index = Math.min(at, others.length);
      await place(app, moving, others[index - 1], others[index]);
      expected = others.toSpliced(index, 0, ...moving);
    }
    await app.restart();
    const { id: last } = await app.remind(sessionId, 'g');
    expect((await app.reminders({ sessionId, inListOrder: true })).map(({ id }) => id)).toEqual([...expected, last]);
  });

  test('a move is undone, is no edit, leaves the order of Today alone, and survives an archive', async () => {
    const {
      app,
      id,
      ids: [a, , c],
      titles,
    } = await withList('a\nb\nc');
    const before = await app.reminder(c);
    await place(app, [c], undefined, a, { undoKey: 'move' });
    await app.act('flag', { id: c, flagged: true });
    expect(await app.reminder(c)).toMatchObject({ revision: 0, flagged: true, placeInToday: before.place });
    await app.archive(id, true);
    await app.restore(id);
    expect(await titles()).toEqual(['c', 'a', 'b']);
    await app.call('reminder.undo', { undoKey: 'move' });
    expect(await titles()).toEqual(['a', 'b', 'c']);
  });

  test('many rows that are moved to another list arrive at its end, in their order', async () => {
    const names = Array.from({ length: 45 }, (_, index) => `item${index}`);
    const { app, ids, titles } = await withList(names.join('\n'));
    const other = await app.session('Other');
    await app.remind(other, 'first', 'someday');
    await app.call('reminder.act', { targets: ids.map((id) => ({ id })), acts: [{ type: 'move', sessionId: other }] });
    expect(await titles(other)).toEqual(['first', ...names]);
  });

  test('a flagged event goes on following its calendar, and keeps its flag and place', async () => {
    const app = testCore(TUESDAY);
    const importing = (start) => app.call('calendar.import', { path: fileWith(calendar(event(`DTSTART:${start}`))) });
    const [{ id }] = (await importing('20270305T140000Z')).imported;
    const { place: own } = await app.act('flag', { id, flagged: true });
    await importing('20270306T140000Z');
    expect(await app.reminders()).toMatchObject([{ flagged: true, place: own, nextAt: '2027-03-06T14:00:00.000Z' }]);
  });
});

describe('a deadline', () => {
  const FRIDAY_NINE = '2027-02-19T08:00:00.000Z';
  async function withDeadline(when = 'someday') {
    const { app, id: sessionId } = await withList();
    const { id } = await app.remind(sessionId, 'Tax', when, { deadline: '2027-02-19' });
    const rings = () => app.heard('reminder.delivered').map(({ delivery }) => delivery.deliveredAt);
    const skipTo = (instant) => app.restart(instant).then(() => app.pass(HOUR));
    return { app, sessionId, id, rings, skipTo, view: () => app.call('reminder.view', { id }) };
  }

  test.each(['someday', '1 March 15:00'])(
    'brings one for %s into Today three days before, rings once on its day, and Done finishes it',
    async (when) => {
      const { app, id, rings, skipTo, view } = await withDeadline(when);
      await skipTo('2027-02-15T20:00:00Z');
      expect(await app.call('agenda.today')).toEqual([]);
      await skipTo('2027-02-15T23:00:00Z');
      expect(await app.call('agenda.today')).toMatchObject([{ reminderId: id, deadline: '2027-02-19' }]);
      await skipTo('2027-02-19T07:30:00Z');
      await skipTo('2027-02-20T07:30:00Z');
      expect(rings()).toEqual([FRIDAY_NINE]);
      expect(await app.call('due.list')).toMatchObject([{ isDeadline: true }]);

      await app.act('done', { id });
      expect(await view()).toMatchObject({ state: 'done', reminder: { status: 'ended', nextAt: null } });
      expect(await app.call('agenda.logbook')).toHaveLength(1);
      await app.act('reopen', { id });
      expect(await view()).toMatchObject({ state: when === 'someday' ? 'someday' : 'upcoming' });
      expect(await app.call('agenda.today')).toHaveLength(1);
    },
  );

  test('keeps one that is overdue active, so archiving names it, and rings it again as the same row', async () => {
    const { app, sessionId, id, rings, skipTo, view } = await withDeadline('in 10 minutes');
    await app.pass(HOUR);
    expect((await failureOf(app.archive(sessionId))).details.sessions[0].activity[0].items).toMatchObject([{ id }]);
    await skipTo('2027-02-19T07:30:00Z');
    expect(rings()).toEqual(['2027-02-09T09:40:00.000Z', FRIDAY_NINE]);
    expect(await app.call('agenda.today')).toHaveLength(1);
    await app.act('edit', { id, deadline: null });
    expect(await view()).toMatchObject({ state: 'due' });
    await app.act('done', { id });
    expect(await view()).toMatchObject({ state: 'done' });
  });

  test.each([
    ['done', ({ app, id }) => app.act('done', { id })],
    ['paused', ({ app, id }) => app.act('pause', { id })],
    ['archived', ({ app, sessionId }) => app.archive(sessionId, true)],
    ['given no deadline', ({ app, id }) => app.act('edit', { id, deadline: null })],
  ])('does not ring for one that was %s', async (_what, act) => {
    const made = await withDeadline('1 March');
    await act(made);
    await made.skipTo('2027-02-19T07:30:00Z');
    expect(made.rings()).toEqual([]);
  });

  test('does not ring by itself on a day on which the reminder rings anyway', async () => {
    const { app, rings, skipTo } = await withDeadline('19 February 15:00');
    await skipTo('2027-02-19T07:30:00Z');
    await app.pass(8 * HOUR);
    expect(rings()).toEqual(['2027-02-19T14:00:00.000Z']);
  });

  test('is not moved by putting off, and is not caught up after a restore', async () => {
    const { app, sessionId, id, rings, skipTo } = await withDeadline('tomorrow');
    expect(await app.act('postpone', { id, when: '1 March' })).toMatchObject({
      deadline: '2027-02-19',
      deadlineAt: FRIDAY_NINE,
    });
    await app.archive(sessionId, true);
    await skipTo('2027-02-20T07:30:00Z');
    await app.restore(sessionId);
    await app.pass(HOUR);
    expect(rings()).toEqual([]);
    expect(await app.call('agenda.today')).toMatchObject([{ reminderId: id }]);
  });

  test('is handed to the phone, follows the usual hour, and a press there finishes the to-do', async () => {
    const { app, id, view } = await withDeadline();
    await app.call('settings.set', { usualHour: '07:00' });
    const at = Date.parse('2027-02-19T06:00:00Z');
    const { forPhone } = app.core.schedule;
    expect(forPhone.soonest(at + DAY, 10).ringings).toMatchObject([{ reminderId: id, at, of: at }]);
    app.clock.jumpTo('2027-02-19T06:30:00Z');
    await app.core.queue.change((transaction) =>
      forPhone.takePress(transaction, { reminderId: id, button: 'done', of: at, at: at + 1000 }),
    );
    expect(await view()).toMatchObject({ state: 'done' });
  });

  test('is a day, and does not go with a repeat', async () => {
    const { app, sessionId, id } = await withDeadline();
    expect(await app.act('edit', { id, deadline: 'Friday' })).toMatchObject({ deadline: '2027-02-12' });
    for (const [refused, reason] of [
      [app.act('edit', { id, when: 'every day' }), /cannot both/],
      [app.remind(sessionId, 'Pill', 'every day', { deadline: 'Friday' }), /cannot both/],
      [app.act('edit', { id, deadline: 'every Friday' }), /one day/],
      [app.act('edit', { id, deadline: '2027-02-30' }), /2027-02-30/],
    ].map(([call, words]) => [failureOf(call), words]))
      expect((await refused).message).toMatch(reason);
  });
});

test('catching up skips missed repeats and past events, and brings the rest to today with no hour', async () => {
  const { app, id: sessionId } = await withList(
    [
      'Stand-up every weekday 9:30',
      'Doctor Wednesday 14:30',
      'Call the doctor Wednesday 10am',
      'Post the parcel Thursday',
      'Rent every month on the 10th',
      'Water the plants 2 days after done',
    ].join('\n'),
  );
  const other = (lines) => lines.map((line) => line.replace('UID:u1', 'UID:u2').replace('Dentist', 'Forms'));
  await app.call('calendar.import', {
    sessionId,
    path: fileWith(calendar(event('DTSTART;VALUE=DATE:20270211'), other(todo('DUE:20270211T100000Z')))),
  });
  await app.restart('2027-02-13T10:00:00Z');
  const rows = await app.call('reminder.views', { after: '', limit: 100 });
  const { skip, today } = Object.groupBy(rows, (row) => proposalFor(row, app.clock.now()));
  expect(skip.map(({ reminder }) => reminder.title).sort()).toEqual(['Dentist', 'Doctor', 'Stand-up']);

  const before = await app.call('agenda.today');
  const act = (some, what) =>
    app.call('reminder.act', {
      targets: some.map(({ reminder: { id }, occurrenceId }) => ({ id, occurrenceId })),
      acts: [what],
      undoKey: 'all',
    });
  await act(today, { type: 'postpone', when: 'today', dropsHour: true });
  await act(skip, { type: 'skip' });
  expect(await app.call('agenda.today')).toEqual(
    today.map(() => expect.objectContaining({ allDay: true, at: '2027-02-13T10:00:00.000Z' })),
  );
  await app.call('reminder.undo', { undoKey: 'all' });
  expect(await app.call('agenda.today')).toEqual(before);
});

test('yesterday’s repeat, brought to today, joins today’s own time and does not replace it', async () => {
  const { app, say } = await withList();
  const { id } = await say('Pills every day 8pm');
  await app.restart('2027-02-10T09:30:00Z');
  await app.act('postpone', { id, when: 'today', dropsHour: true });
  expect(await app.call('agenda.today')).toMatchObject([{ at: '2027-02-10T19:00:00.000Z', allDay: false, joined: 1 }]);
});

test.each([
  ['a tick and an added address', '- [x] Yard', '- [ ] Yard\n\nhttps://a.example'],
  ['an added address and a tick', '- [ ] Yard\n\nhttps://a.example', '- [x] Yard'],
])('%s that started from the same details both stand, and a rewriting is refused', async (_, ...texts) => {
  const { app, ids } = await withList('Quotes');
  const [id] = ids;
  const textWas = '- [ ] Yard';
  await app.act('edit', { id, text: textWas });
  for (const text of texts) await app.act('edit', { id, text, textWas });
  expect(await failureOf(app.act('edit', { id, text: 'Joiner', textWas }))).toMatchObject({ code: 'schedule/stale' });
  expect((await app.reminder(id)).text).toBe('- [x] Yard\n\nhttps://a.example');
});

test('an edit of what archiving has just stopped says that its list is archived', async () => {
  const { app, id: sessionId, ids } = await withList('Quotes');
  await app.archive(sessionId, true);
  expect((await failureOf(app.act('edit', { id: ids[0], text: 'oak' }))).message).toMatch(/archived/);
});
