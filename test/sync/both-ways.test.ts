import { describe, expect, test } from 'vitest';
import { plainClient } from '../support/caldav-stand-in.ts';
import { device, household, standIn } from '../support/syncing.ts';

test('every field goes out as a phone needs it, and comes back from one', async () => {
  const { a, b, sync, phone } = await household();
  await a.add('Tax; form, 税', 'tomorrow 10:30', {
    text: 'Line one\n- [ ] two \\ three',
    flagged: true,
    deadline: '2027-03-31',
  });
  await a.add('Milk');
  await a.add('Passport', 'someday', { deadline: '2027-02-20' });
  await sync();
  expect(phone.open()).toMatchObject([
    { DUE: '20270202T093000Z', PRIORITY: '1' },
    { SUMMARY: 'Milk' },
    { DUE: '20270220' },
  ]);
  expect(phone.open()[0].body).toMatch(/ACTION:DISPLAY.*TRIGGER;VALUE=DATE-TIME:20270202T093000Z/s);
  const said = async (one) =>
    (await one.open()).map(({ reminder: { title, text, nextAt, deadline, flagged } }) => ({
      title,
      text,
      nextAt,
      deadline,
      flagged,
    }));
  expect(await said(b)).toEqual(await said(a));

  phone.set(
    'Milk',
    'SUMMARY:Oat milk',
    'DESCRIPTION:Two\\nlitres',
    'DUE;VALUE=DATE:20270203',
    'PRIORITY:1',
    'X-APPLE-SORT-ORDER:-5',
  );
  phone.set('Passport', 'DUE;VALUE=DATE:20270225');
  phone.set(phone.open()[1], 'DUE;TZID=America/New_York:20270204T120000', 'PRIORITY');
  await sync();
  expect(await said(a)).toMatchObject([
    { title: 'Oat milk', text: 'Two\nlitres', nextAt: '2027-02-03T08:00:00.000Z', flagged: true },
    { nextAt: '2027-02-04T17:00:00.000Z', flagged: false, deadline: '2027-03-31' },
    { title: 'Passport', nextAt: null, deadline: '2027-02-25' },
  ]);
  expect(await said(b)).toEqual(await said(a));
  // The phone had left the alarm at the old time.
  expect(phone.open()[1].body.match(/TRIGGER.*/g)).toEqual(['TRIGGER;VALUE=DATE-TIME:20270204T170000Z']);
});

test('a tick elsewhere stops the ringing, is one Done, and can be taken back', async () => {
  const { a, b, sync, at, phone } = await household();
  await a.add('Pills', 'today 9:00', { nag: '10m' });
  await sync();
  await at('2027-02-01T08:01:00Z');
  phone.set('Pills', 'STATUS:COMPLETED', 'COMPLETED:20270201T080030Z');
  await b.on('Pills', 'done');
  await sync();
  expect(await a.view('Pills')).toMatchObject({
    state: 'done',
    at: '2027-02-01T08:00:30.000Z',
    reminder: { status: 'ended' },
  });
  expect([await a.dones(), await b.dones(), await a.call('due.list')]).toEqual([['Pills'], ['Pills'], []]);

  await a.on('Pills', 'reopen');
  await a.on('Pills', 'snooze', { when: 'in 1 hour' });
  await sync();
  expect(await b.view('Pills')).toMatchObject({ state: 'snoozed', at: '2027-02-01T09:01:00.000Z' });
  expect(phone.find('Pills')).toMatchObject({ STATUS: 'NEEDS-ACTION', DUE: '20270201T090100Z' });
});

test.each([
  ['answers', null, []],
  ['hangs', () => 'hang', ['Pills']],
])('at its start Dogear asks the server before it rings late, and the server %s', async (_how, fault, rung) => {
  const { server, a, sync, phone } = await household();
  await a.add('Pills', 'today 9:00');
  await sync();
  phone.set('Pills', 'STATUS:COMPLETED');
  a.core.schedule.stop();
  a.clock.jumpTo('2027-02-02T07:00:00Z');
  server.fault = fault;
  a.core.startTimers();
  if (!fault) await expect.poll(a.dones).toEqual(['Pills']);
  await a.pass(3000);
  expect(a.heard('reminder.delivered').map(({ delivery }) => delivery.title)).toEqual(rung);
});

test('what had passed before it arrived is overdue, and does not ring', async () => {
  const { a, sync, phone } = await household();
  phone.add('x@phone', 'SUMMARY:Old', 'DUE:20270130T100000Z');
  await sync();
  await a.pass(0);
  expect(await a.view('Old')).toMatchObject({ state: 'due', at: '2027-01-30T10:00:00.000Z' });
  expect(a.heard('reminder.delivered')).toEqual([]);
});

test('a change leaves within seconds and one arrives within a minute, with nobody asking', async () => {
  const { a, phone } = await household();
  a.core.sync.start();
  await a.add('Out');
  await a.pass(2000);
  await expect.poll(phone.titles).toEqual(['Out']);
  await expect.poll(() => [...a.clock.timers].some(({ delay }) => delay === 60_000)).toBe(true);
  phone.add('in', 'SUMMARY:In', 'X-APPLE-SORT-ORDER:1');
  await a.pass(60_000);
  await expect.poll(() => a.titles()).toEqual(['In', 'Out']);
});

test('a pass costs one request with nothing changed, and four with one change', async () => {
  const { server, a, sync, phone } = await household();
  for (const title of ['One', 'Two', 'Three', 'Four']) await a.add(title);
  await sync();
  const cost = async (change) => {
    await change();
    const before = server.requests.length;
    await a.sync();
    return server.requests.length - before;
  };
  expect(await cost(() => {})).toBe(1);
  expect(await cost(() => phone.set('Two', 'PRIORITY:1'))).toBe(3);
  const { id: below } = (await a.view('One')).reminder;
  expect(await cost(() => a.on('Four', 'place', { among: 'list', below }))).toBe(4);
  expect(phone.titles()).toEqual(['Four', 'One', 'Two', 'Three']);
});

test('what other apps wrote survives an edit, a move, and a deletion that is undone', async () => {
  const { server, a, b, sync, phone } = await household(['Home', 'Work']);
  const theirs = ['CATEGORIES:a,b', 'X-ODD;P="q:r":s', 'BEGIN:VALARM', 'ACTION:AUDIO', 'TRIGGER:-PT5M', 'END:VALARM'];
  phone.add('x/y z@phone', 'SUMMARY:Theirs', 'DUE:20270205T100000Z', ...theirs);
  server.put(server.list('Home'), 'no extension', phone.find('Theirs').body);
  server.put(server.list('Home'), 'x/y z@phone.ics', null);
  await sync();
  await a.on('Theirs', 'edit', { title: 'Ours', when: 'friday 15:00' });
  const { id } = await a.on('Ours', 'move', { sessionId: a.ids.Work });
  await sync();
  expect([phone.all(), await b.titles('Home'), await b.titles('Work')]).toEqual([[], [], ['Ours']]);
  await a.act('delete', { id });
  await sync();
  expect(await b.titles('Work')).toEqual([]);
  expect((await b.call('sync.status')).lists[1].deleted).toEqual([{ id, title: 'Ours' }]);
  await b.act('bringBack', { id });
  await sync();
  expect(await a.titles('Work')).toEqual(['Ours']);
  const [{ UID, body }] = plainClient(server, 'Work').all();
  expect(UID).toBe('x/y z@phone');
  for (const line of theirs) expect(body).toContain(`${line}\r\n`);
});

describe('when both sides have changed it', () => {
  async function shared() {
    const all = await household();
    await all.a.add('Call', 'tomorrow 10:00');
    await all.sync();
    return all;
  }

  test('other fields merge, and in the same field the server stands and ours is in the history', async () => {
    const { a, sync, phone } = await shared();
    await a.on('Call', 'edit', { title: 'Call Ann', text: 'About the lease' });
    phone.set('Call', 'SUMMARY:Call Bo', 'PRIORITY:1');
    await sync();
    expect(phone.open()).toMatchObject([{ SUMMARY: 'Call Bo', DESCRIPTION: 'About the lease', PRIORITY: '1' }]);
    expect(await a.reasons('Call Bo')).toContain('Call Ann');
  });

  test('Done beats an edit', async () => {
    const { a, b, sync, phone } = await shared();
    await a.on('Call', 'done');
    phone.set('Call', 'DUE:20270209T100000Z');
    await sync();
    expect([phone.titles(), await a.titles(), await b.titles(), await b.dones()]).toEqual([[], [], [], ['Call']]);
  });

  test.each(['here', 'there'])('an edit beats a deletion made %s', async (where) => {
    const { a, b, sync, phone } = await shared();
    await (where === 'here' ? a.on('Call', 'delete') : a.on('Call', 'edit', { title: 'Kept' }));
    where === 'here' ? phone.set('Call', 'SUMMARY:Kept') : phone.remove('Call');
    await sync();
    expect([phone.titles(), await a.titles(), await b.titles()]).toEqual([['Kept'], ['Kept'], ['Kept']]);
  });

  test('a property of ours that an app has dropped is no change', async () => {
    const { a, sync, phone } = await shared();
    await a.on('Call', 'edit', { deadline: '2027-03-01' });
    await a.add('Bins', 'every monday 19:00');
    await sync();
    for (const title of ['Call', 'Bins']) phone.rewrite(title, (body) => body.replace(/^X-.*\r\n/gm, ''));
    await sync();
    expect((await a.open()).map(({ reminder }) => [reminder.deadline, reminder.rule.kind])).toEqual([
      ['2027-03-01', 'once'],
      [null, 'calendar'],
    ]);
    expect(phone.find('Bins')).toHaveProperty('X-DOGEAR-RULE');
  });
});

test('joining takes both sides’ open items, leaves their history alone, and a second time doubles nothing', async () => {
  const server = await standIn();
  server.makeList('home');
  const phone = plainClient(server, 'home');
  phone.add('1', 'SUMMARY:Theirs');
  phone.add('2', 'SUMMARY:Long done', 'STATUS:COMPLETED');
  const a = await device(server.url, []);
  expect(await a.call('sync.serverLists')).toEqual(['home']);
  const sessionId = await a.session('Home');
  await a.remind(sessionId, 'Ours', 'someday');
  await a.act('done', { id: (await a.remind(sessionId, 'Our history', 'someday')).id });
  await a.pass(1000);
  for (const _ of [1, 2]) {
    await a.call('sync.add', { name: 'Home' });
    await a.call('sync.remove', { sessionId });
  }
  expect((await a.reminders({ sessionId })).map(({ title }) => title).sort()).toEqual(['Ours', 'Theirs']);
  expect(phone.all().map(({ SUMMARY }) => SUMMARY)).toEqual(['Theirs', 'Long done', 'Ours']);
});

test('ntfy leaves out synced lists once the user has said so', async () => {
  const { a } = await household();
  await a.add('Synced', 'in 2 hours');
  await a.remind(await a.session('Other'), 'Not synced', 'in 2 hours');
  const titles = () =>
    a.core.schedule.forPhone
      .soonest(a.clock.now() + 86_400_000, 10)
      .ringings.map(({ title }) => title)
      .sort();
  expect(titles()).toEqual(['Not synced', 'Synced']);
  await a.call('settings.set', { ntfyForSynced: false });
  expect(titles()).toEqual(['Not synced']);
});

describe('archiving', () => {
  async function archived() {
    const all = await household();
    await all.a.add('Rings', 'tomorrow 10:00');
    await all.a.add('Silent');
    await all.sync();
    const refusal = await all.a.archive(all.a.ids.Home).catch((error) => error);
    await all.a.archive(all.a.ids.Home, true);
    await all.sync();
    return { ...all, refusal };
  }

  test('names what goes on ringing, deletes nothing there, and undo takes syncing up again', async () => {
    const { a, sync, phone, refusal } = await archived();
    expect(refusal.details.sessions[0].activity[1]).toMatchObject({
      kind: 'sync',
      goesOn: true,
      items: [{ label: 'Home' }, { label: 'Rings' }],
    });
    expect([phone.titles(), (await a.call('sync.status')).lists]).toEqual([['Rings', 'Silent'], []]);
    phone.add('late', 'SUMMARY:Meanwhile', 'DUE:20270205T100000Z');
    await sync();
    expect(await a.reminders({ all: true })).toEqual([]);
    await expect(a.call('sync.add', { name: 'Home' })).rejects.toThrow('Restore it');
    await a.restore(a.ids.Home);
    await sync();
    expect((await a.titles()).sort()).toEqual(['Meanwhile', 'Rings', 'Silent']);
  });

  test('a plain restore arms nothing, and deletes nothing there', async () => {
    const { a, sync, phone } = await archived();
    await a.restore(a.ids.Home, false);
    await sync();
    expect([phone.titles(), await a.titles()]).toEqual([['Rings', 'Silent'], []]);
    await a.call('sync.add', { name: 'Home' });
    expect(await a.titles()).toEqual(['Rings', 'Silent']);
  });

  test('removing it there waits until the server can be reached, and the other computer asks', async () => {
    const { server, a, b } = await archived();
    server.fault = () => 'drop';
    await expect(a.call('sync.remove', { sessionId: a.ids.Home, fromServer: true })).rejects.toThrow(
      'still on the server',
    );
    server.fault = null;
    await a.restart();
    await a.sync();
    expect(server.lists.size).toBe(0);
    expect([(await b.status()).question, await b.titles()]).toEqual([{ about: 'list-gone' }, ['Rings', 'Silent']]);
  });
});
