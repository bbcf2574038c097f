// Two Dogears and a phone act at random on one list, go offline, lose replies and are killed.
import { expect, test } from 'vitest';
import { randomFrom } from '../support/random.ts';
import { household } from '../support/syncing.ts';

const FIRST_SEED = Number(process.env.DOGEAR_SYNC_SEED ?? 1);
const RUNS = Number(process.env.DOGEAR_SYNC_RUNS ?? 12);
const STEPS = 45;
const HOUR = 3_600_000;
const TIMES = [
  'someday',
  'tomorrow',
  'in 2 hours',
  'in 3 days',
  'every day at 19:00',
  'every monday',
  'every 5 hours',
  '2 days after done',
];

const stamp = (at) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');
/** A title is the item's name, which never changes, and a word that says which edit gave it. */
const nameOf = (title) => title.split(' ')[0];

/** The store takes no more changes from some commit on, as when the process dies there. */
async function killDuringSync(app, commits) {
  const { queue } = app.core;
  const run = queue.run.bind(queue);
  let left = commits;
  queue.run = (task) => (left-- > 0 ? run(task) : Promise.reject(new Error('Killed')));
  await app.call('sync.now').catch(() => {});
  queue.run = run;
  await app.restart();
}

test.each(Array.from({ length: RUNS }, (_, run) => FIRST_SEED + run))(
  'all three end up agreeing (seed %i)',
  async (seed) => {
    const { below, pick } = randomFrom('sync', seed);
    const { server, a, b, phone, at } = await household();
    const story = [];
    /** Each edit, with what its author saw and so meant to replace. */
    const edits = [];
    const ticks = new Set();
    const deleted = new Set();
    const marked = new Set();
    const retimed = new Set();
    /** Their ticks cannot be told apart by an occurrence, or may have been taken back. */
    const uncounted = new Set();
    let count = 0;

    const edited = (field, title, seen) => {
      const value = `${nameOf(title)} e${++count}`;
      edits.push({ field, value, seen });
      return value;
    };
    const inDogear = async (one) => {
      const view = pick(await one.open());
      const act = view
        ? pick([
            'add',
            'title',
            'text',
            'flag',
            'time',
            'done',
            'done',
            'skip',
            'delete',
            'place',
            'rule',
            'pause',
            'undo',
          ])
        : 'add';
      if (act === 'add') {
        const { title, rule } = await one.add(`i${++count}`, pick(TIMES));
        if (rule.kind === 'after-done') uncounted.add(title);
        return title;
      }
      const { reminder, occurrenceId } = view;
      const { id, title } = reminder;
      const repeats = !['once', 'someday'].includes(reminder.rule.kind);
      if (act === 'title' || act === 'text') await one.act('edit', { id, [act]: edited(act, title, reminder[act]) });
      if (act === 'flag') await one.act('flag', { id, flagged: !reminder.flagged });
      if (act === 'time' && view.acts.includes('postpone') && reminder.status !== 'paused')
        await one.act('postpone', { id, when: `in ${1 + below(3)} hours` });
      if (act === 'place') await one.act('place', { id, among: 'list', below: pick(await one.open()).reminder.id });
      if (act === 'skip' && repeats && view.acts.includes('skip')) await one.act('skip', { id });
      if (act === 'rule' && repeats && retimed.add(nameOf(title)))
        await one.act('edit', { id, when: `every day at ${10 + below(10)}:30` });
      if (act === 'pause' && reminder.status !== 'ended')
        await one.act(reminder.status === 'paused' ? 'resume' : 'pause', { id });
      if (reminder.status === 'paused' || act === 'undo') uncounted.add(nameOf(title));
      if (act === 'undo') {
        await one.act('done', { id, occurrenceId });
        await one.call('sync.now');
        if (await one.reminder(id)) await one.act('reopen', { id, ifDone: true });
      }
      if (act === 'delete') deleted.add(nameOf((await one.act('delete', { id })).title));
      if (act === 'done' && view.acts.includes('done') && !(repeats && occurrenceId?.includes('+'))) {
        await one.act('done', { id, occurrenceId });
        const key =
          repeats &&
          occurrenceId &&
          (reminder.rule.allDay ? stamp(Date.parse(occurrenceId)).slice(0, 8) : stamp(Date.parse(occurrenceId)));
        ticks.add(`${nameOf(title)} ${key || ''}`);
      }
      return `${act} ${title} ${occurrenceId}`;
    };
    const onPhone = () => {
      const item = pick(phone.open());
      const act = item
        ? pick(['add', 'SUMMARY', 'DESCRIPTION', 'DUE', 'done', 'done', 'delete', 'mark', 'order'])
        : 'add';
      const soon = `DUE:${stamp(a.clock.now() + (below(6) - 1) * HOUR)}`;
      if (act === 'add') {
        const lines = pick([[], [soon], [soon, 'RRULE:FREQ=DAILY']]);
        phone.add(`p${++count}`, `SUMMARY:i${count}`, ...lines);
        if (lines.length > 1) uncounted.add(`i${count}`);
        return `add i${count} ${lines}`;
      }
      const name = nameOf(item.SUMMARY);
      const key = /^reminder-.{36}-(.+)/.exec(item.UID)?.[1];
      if (act === 'SUMMARY') phone.set(item, `SUMMARY:${edited('title', name, item.SUMMARY)}`);
      if (act === 'DESCRIPTION') phone.set(item, `DESCRIPTION:${edited('text', name, item.DESCRIPTION ?? '')}`);
      if (act === 'DUE') phone.set(item, soon);
      if (act === 'order')
        phone.set(item, `X-APPLE-SORT-ORDER:${Number(pick(phone.open())['X-APPLE-SORT-ORDER'] ?? 0) - 1}`);
      if (act === 'mark' && !key) phone.set(item, `X-THEIRS:${marked.add(name) && name}`);
      if (act === 'delete') phone.remove(deleted.add(name) && item);

      const nextDay = (due) => stamp(Date.parse(due.replace(/(....)(..)(..)T(..)(..)/, '$1-$2-$3T$4:$5:')) + 24 * HOUR);
      if (act === 'done' && item.RRULE && item.DUE.endsWith('Z')) phone.set(item, `DUE:${nextDay(item.DUE)}`);
      else if (act === 'done') phone.set(item, ticks.add(`${name} ${key ?? ''}`) && 'STATUS:COMPLETED');
      return `${act} ${item.SUMMARY} ${key}`;
    };
    const sync = async (one) => {
      const how = pick(['whole', 'whole', 'whole', 'lost reply', 'offline', 'killed', 'raced']);
      let left = below(6);
      server.fault = async (_, answer) => {
        if (left-- !== 0) return null;
        if (how === 'raced') story.push(`  meanwhile phone: ${onPhone()}`);
        return how === 'offline' ? 'drop' : how === 'lost reply' ? answer() && 'drop' : null;
      };
      await (how === 'killed' ? killDuringSync(one, below(6)) : one.call('sync.now'));
      server.fault = null;
      return `sync, ${how}`;
    };
    const settle = async (one) => {
      if ((await one.status()).question) await one.call('sync.resume', { sessionId: one.ids.Home, missing: 'delete' });
    };

    for (let step = 0; step < STEPS; step++) {
      const [label, one] = pick([
        ['a', a],
        ['b', b],
      ]);
      const kind = pick(['act', 'act', 'act', 'phone', 'phone', 'sync', 'sync', 'sync', 'sync', 'wait']);
      const later = new Date(a.clock.now() + (kind === 'wait' ? (1 + below(20)) * HOUR : 2000)).toISOString();
      for (const each of [a, b]) each.clock.jumpTo(later);
      if (kind === 'wait') story.push(`until ${later} ${await at(later)}`);
      else
        story.push(
          kind === 'phone' ? `phone: ${onPhone()}` : `${label}: ${await (kind === 'act' ? inDogear(one) : sync(one))}`,
        );
    }
    await at(new Date(a.clock.now()).toISOString());
    for (const one of [a, b, a, b, a, b]) await settle(one);
    const held = phone.all().map(({ SUMMARY, UID, STATUS, DUE }) => `${SUMMARY}: ${UID.slice(46)} ${STATUS} ${DUE}`);
    const told = [...story, 'The server holds:', ...held, ''].join('\n');

    const before = server.requests.length;
    for (const one of [a, b]) await one.sync();
    expect(server.requests.length - before, told).toBe(2);
    const shown = async (one) =>
      (await one.open()).map(({ reminder: { title, text, flagged }, at, allDay }) => [
        title,
        text,
        flagged,
        at && stamp(Date.parse(at)).slice(0, allDay ? 8 : 16),
      ]);

    // A repeat has a second open to-do only while a later occurrence has been put off, or has come too.
    const onServer = Map.groupBy(phone.open(), ({ SUMMARY }) => SUMMARY);
    const asShown = ([SUMMARY, items]) => [
      SUMMARY,
      items[0].DESCRIPTION ?? '',
      items[0].PRIORITY === '1',
      items.map(({ DUE }) => DUE ?? null).sort()[0],
    ];
    // Time alone does not move another app's repeat on, and a paused one shows no time here.
    // Nor is a ring sent that no rule gave, such as that of an old Done that was taken back.
    const isApart = ({ reminder, occurrenceId }) => reminder.needsNewTime || occurrenceId?.includes('+');
    const apart = new Set(
      [...(await a.open()), ...(await b.open())].filter(isApart).map(({ reminder }) => reminder.title),
    );
    const hasOwnTime = ([title]) =>
      apart.has(title) || onServer.get(title)?.some((item) => item.RRULE || item['X-DOGEAR-STATE'] === 'PAUSED');
    const comparable = (rows) => rows.map((row) => (hasOwnTime(row) ? row.slice(0, 3) : row));
    expect(comparable(await shown(b)), told).toEqual(comparable(await shown(a)));
    expect(comparable([...onServer].map(asShown)).sort(), told).toEqual(comparable(await shown(a)).sort());

    const stored = [a, b].flatMap((one) =>
      one.core.db
        .prepare('SELECT title, definition FROM reminders UNION ALL SELECT title, definition FROM removed_reminders')
        .all(),
    );
    const traces = JSON.stringify(stored);
    const replaced = new Set(edits.map(({ seen }) => seen));
    const vanished = edits.filter(
      ({ value }) => !replaced.has(value) && !deleted.has(nameOf(value)) && !new RegExp(`${value}\\b`).test(traces),
    );
    expect(vanished, told).toEqual([]);

    for (const one of [a, b]) {
      const dones = Map.groupBy(await one.dones(), nameOf);
      const ticked = Map.groupBy(ticks, nameOf);
      for (const name of new Set([...dones.keys(), ...ticked.keys()]).difference(deleted.union(uncounted))) {
        const own = ticked.get(name) ?? [];
        // A new hour takes a Done along, so two ticks for one day under two rules may be for the same occurrence.
        const least = retimed.has(name) ? new Set(own.map((tick) => tick.split('T')[0])).size : own.length;
        expect(dones.get(name)?.length ?? 0, `${told}${name}`).toBeGreaterThanOrEqual(least);
        expect(dones.get(name)?.length ?? 0, `${told}${name}`).toBeLessThanOrEqual(own.length);
      }
    }
    for (const name of marked.difference(deleted))
      expect(phone.all().find(({ SUMMARY }) => nameOf(SUMMARY) === name)['X-THEIRS'], told).toBe(name);
  },
);
