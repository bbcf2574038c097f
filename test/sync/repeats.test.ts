import { describe, expect, test } from 'vitest';
import { STAND_IN } from '../support/ntfy-stand-in.ts';
import { device, household } from '../support/syncing.ts';

const dues = (phone) => phone.open().map(({ DUE }) => DUE);
const times = (...devices) =>
  Promise.all(devices.map(async (one) => (await one.open()).map(({ at }) => at?.slice(5, 16))));

describe('a repeat of Dogear’s', () => {
  async function daily(when = 'every day at 19:00') {
    const all = await household();
    await all.a.add('Bins', when);
    await all.sync();
    return all;
  }

  test('goes out as its current occurrence alone, and a tick on the phone brings the next', async () => {
    const { a, b, sync, phone } = await daily();
    expect(phone.all()).toMatchObject([{ DUE: '20270201T180000Z', UID: expect.stringMatching(/-20270201T180000Z$/) }]);
    expect(phone.find('Bins').body).not.toContain('RRULE');
    phone.set('Bins', 'STATUS:COMPLETED', 'CATEGORIES:chores');
    await Promise.all([a.sync(), b.sync()]);
    await sync();
    expect(phone.open()).toMatchObject([{ DUE: '20270202T180000Z', CATEGORIES: 'chores' }]);
    expect([await a.dones(), await b.dones(), await times(a, b)]).toEqual([
      ['Bins'],
      ['Bins'],
      [['02-02T18:00'], ['02-02T18:00']],
    ]);
  });

  test('a late tick hits the occurrence that it was for', async () => {
    const { server, a, b, sync, at, phone } = await daily();
    const first = phone.find('Bins');
    await at('2027-02-03T19:00:00Z');
    await sync();
    expect(dues(phone)).toEqual(['20270203T180000Z']);
    server.put(server.list('Home'), first.name, first.body.replace('NEEDS-ACTION', 'COMPLETED'));
    await sync();
    for (const one of [a, b]) {
      expect(await one.call('agenda.logbook')).toMatchObject([{ scheduledAt: '2027-02-01T18:00:00.000Z' }]);
      expect(await one.view('Bins')).toMatchObject({ state: 'due', at: '2027-02-03T18:00:00.000Z' });
    }
  });

  test('Done on an old notification reaches the other computer, though its to-do has left the server', async () => {
    const { server, a, b, sync, at, phone } = await daily();
    await a.call('phone.connect', { address: STAND_IN });
    await a.core.phone.catchUp();
    await at('2027-02-02T19:00:00Z');
    await sync();
    expect(phone.all()).toMatchObject([{ DUE: '20270202T180000Z' }]);
    await a.ntfy.press(a.ntfy.rung[0], 'Done');
    await a.core.phone.catchUp();
    await sync();
    for (const one of [a, b]) {
      expect(await one.call('agenda.logbook')).toMatchObject([{ scheduledAt: '2027-02-01T18:00:00.000Z' }]);
      expect(await one.view('Bins')).toMatchObject({ state: 'due', at: '2027-02-02T18:00:00.000Z' });
    }

    // A phone that clears what is completed does not get it back.
    server.put(server.list('Home'), phone.all().find(({ STATUS }) => STATUS === 'COMPLETED').name, null);
    await sync();
    expect([phone.all().length, await a.dones(), await b.dones()]).toEqual([1, ['Bins'], ['Bins']]);
  });

  test('deleting its to-do skips one occurrence, and only a Dogear ends the series', async () => {
    const { a, b, sync, phone } = await daily();
    phone.remove('Bins');
    await sync();
    expect([dues(phone), await times(a, b)]).toEqual([['20270202T180000Z'], [['02-02T18:00'], ['02-02T18:00']]]);
    const { id } = await b.on('Bins', 'delete');
    await sync();
    expect([dues(phone), await a.titles()]).toEqual([[], []]);
    await b.act('bringBack', { id });
    await sync();
    expect([dues(phone), await a.titles()]).toEqual([['20270202T180000Z'], ['Bins']]);
  });

  test('putting off, skipping, pausing, undoing a Done and a new rule all reach the other computer', async () => {
    const { a, b, sync, phone } = await daily();
    const agreeAfter = async (type, more, due, time) => {
      await a.on('Bins', type, more);
      await sync();
      expect([dues(phone), await times(a, b)], type).toEqual([[due], [[time], [time]]]);
    };
    await agreeAfter('postpone', { when: 'today 21:00' }, '20270201T200000Z', '02-01T20:00');
    await agreeAfter('skip', {}, '20270202T180000Z', '02-02T18:00');
    await agreeAfter('done', { next: true }, '20270203T180000Z', '02-03T18:00');
    await agreeAfter('reopen', {}, '20270202T180000Z', '02-02T18:00');
    await agreeAfter('pause', {}, '20270202T180000Z', undefined);
    expect(phone.find('Bins').body).not.toContain('VALARM');
    await agreeAfter('resume', {}, '20270202T180000Z', '02-02T18:00');
    await agreeAfter('edit', { when: 'every friday 7:00' }, '20270205T060000Z', '02-05T06:00');
    await agreeAfter('edit', { parts: { repeat: 'never' } }, '20270205T060000Z', '02-05T06:00');
    expect((await b.view('Bins')).reminder.rule.kind).toBe('once');
    await agreeAfter('edit', { when: 'every saturday 8:00' }, '20270206T070000Z', '02-06T07:00');
    expect(await b.dones()).toEqual([]);
  });

  test('one that counts from Done counts from the tick, on both computers', async () => {
    const { a, b, sync, at, phone } = await daily('3 days after done');
    await at('2027-02-06T12:00:00Z');
    phone.set('Bins', 'STATUS:COMPLETED', 'COMPLETED:20270205T120000Z');
    await sync();
    expect([dues(phone), await b.dones()]).toEqual([['20270208'], ['Bins']]);
    await b.on('Bins', 'done');
    await sync();
    expect([dues(phone), await a.dones(), await times(a, b)]).toEqual([
      ['20270209'],
      ['Bins', 'Bins'],
      [['02-09T08:00'], ['02-09T08:00']],
    ]);
  });

  test('one that counts from Done, and is ticked on the day that it was set, is a Done on both computers', async () => {
    const { a, b, sync, phone } = await daily('3 days after done');
    phone.set('Bins', 'STATUS:COMPLETED', 'COMPLETED:20270201T070000Z');
    await sync();
    expect([dues(phone), phone.all().length, await a.dones(), await b.dones()]).toEqual([
      ['20270204'],
      2,
      ['Bins'],
      ['Bins'],
    ]);
  });

  test('a date that the phone takes off an occurrence is put back', async () => {
    const { sync, phone } = await daily();
    phone.rewrite('Bins', (body) => body.replace(/BEGIN:VALARM.*END:VALARM\r\n/s, '').replace(/^DUE.*\r\n/m, ''));
    await sync();
    expect(dues(phone)).toEqual(['20270201T180000Z']);
  });

  test('a computer in another zone rings at the same instant, and makes the same to-do', async () => {
    const { server, a, phone } = await daily();
    const abroad = await device(server.url, ['Home'], { zone: 'America/New_York' });
    await abroad.on('Bins', 'done', { next: true });
    for (const one of [abroad, a, abroad]) await one.sync();
    expect([dues(phone), await times(a, abroad)]).toEqual([['20270202T180000Z'], [['02-02T18:00'], ['02-02T18:00']]]);
    expect((await a.view('Bins')).reminder.zone).toBeNull();
  });
});

describe('a repeat that was made elsewhere', () => {
  const RULE = 'RRULE:FREQ=WEEKLY;COUNT=5';
  const due = (day) => `DUE;TZID=Europe/Berlin:202702${day}T190000`;
  async function weekly() {
    const all = await household();
    all.phone.add('w', 'SUMMARY:Plants', due('02'), RULE);
    await all.sync();
    await all.at('2027-02-02T19:00:00Z');
    return all;
  }

  test('keeps its UID and its rule, and Done advances it once, though two computers see that', async () => {
    const { a, b, sync, phone } = await weekly();
    await a.on('Plants', 'done');
    await sync();
    expect(phone.all()).toMatchObject([
      { UID: 'w', RRULE: 'FREQ=WEEKLY;COUNT=4', body: expect.stringContaining(due('09')) },
    ]);
    await b.on('Plants', 'skip');
    await sync();
    await a.on('Plants', 'postpone', { when: '17 february 8:00' });
    await sync();
    expect([await a.dones(), await b.dones(), await times(a, b)]).toEqual([
      ['Plants'],
      ['Plants'],
      [['02-17T07:00'], ['02-17T07:00']],
    ]);
    await b.on('Plants', 'done', { next: true });
    await sync();
    expect([dues(phone), await a.dones()]).toEqual([['20270223T190000'], ['Plants', 'Plants']]);
  });

  test('put off here and then ticked there, it goes back to its own day', async () => {
    const { a, b, sync, phone } = await weekly();
    await a.on('Plants', 'postpone', { when: '3 february 15:00' });
    await sync();
    phone.set('Plants', 'DUE;TZID=Europe/Berlin:20270210T150000');
    await sync();
    expect([dues(phone), await a.dones(), await b.dones(), await times(b)]).toEqual([
      ['20270209T190000'],
      ['Plants'],
      ['Plants'],
      [['02-09T18:00']],
    ]);
  });

  test('is not moved on by time alone', async () => {
    const { b, sync, at, phone } = await weekly();
    await at('2027-02-17T12:00:00Z');
    await sync();
    expect([dues(phone), await b.dones()]).toEqual([['20270202T190000'], []]);
  });

  const done = `BEGIN:VTODO\r\nUID:w\r\n${due('02').replace('DUE', 'RECURRENCE-ID')}\r\nSTATUS:COMPLETED\r\nEND:VTODO\r\n`;
  test.each([
    ['advancing it', (phone) => phone.set('Plants', due('09'), 'RRULE:FREQ=WEEKLY;COUNT=4')],
    [
      'adding a completed date',
      (phone) => phone.rewrite('Plants', (body) => body.replace('END:VCALENDAR', `${done}END:VCALENDAR`)),
    ],
    [
      'completing it and making a new one',
      (phone) => {
        phone.set('Plants', 'STATUS:COMPLETED', 'RRULE');
        phone.add('w2', 'SUMMARY:Plants', due('09'), RULE);
      },
    ],
  ])('a tick by %s is one Done', async (_way, tick) => {
    const { a, b, sync, phone } = await weekly();
    tick(phone);
    const asTicked = phone.all();
    await sync();
    expect([await a.dones(), await b.dones(), await times(a, b)]).toEqual([
      ['Plants'],
      ['Plants'],
      [['02-09T18:00'], ['02-09T18:00']],
    ]);
    expect(phone.all()).toEqual(asTicked);
  });

  test('moved to another day there, it follows, and nothing is done', async () => {
    const { a, sync, phone } = await weekly();
    phone.set('Plants', due('04'));
    await sync();
    expect([await a.dones(), await times(a)]).toEqual([[], [['02-04T18:00']]]);
  });
});
