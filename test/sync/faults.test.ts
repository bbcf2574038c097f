import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stageRestore } from '../../electron/core/backup/restore.ts';
import { plainClient } from '../support/caldav-stand-in.ts';
import { household, standIn } from '../support/syncing.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const TITLES = ['One', 'Two', 'Three'];
const HTML = { status: 200, body: '<!doctype html><html>Sign in</html>' };

async function three() {
  const all = await household();
  for (const title of TITLES) await all.a.add(title);
  await all.sync();
  return all;
}

describe('the password', () => {
  test('goes to no other origin, nor over plain HTTP, until the user confirms it', async () => {
    const [first, second, app] = [await standIn(), await standIn(), testCore()];
    const connect = (url, trusted) => app.call('sync.connect', { url, user: 'me', password: 'hunter2', trusted });
    first.fault = ({ path }) => ({ status: 307, headers: { location: second.url + path } });
    expect(await failureOf(connect(first.url))).toMatchObject({
      code: 'sync/untrusted',
      details: { origin: second.url },
    });
    first.fault = (_, answer) => ({
      status: 207,
      body: answer().body.replaceAll('<href>/me/', `<href>${second.url}/me/`),
    });
    expect(await failureOf(connect(first.url))).toMatchObject({ code: 'sync/untrusted' });
    expect(second.requests).toEqual([]);
    expect(await connect(first.url, [second.url])).toMatchObject({ connected: true });
    expect(app.storedKeys()).toEqual(['hunter2']);
    expect(readFileSync(join(app.dataDir, 'sync.json'), 'utf8')).not.toContain('hunter2');

    const asked = [];
    app.core.host.fetch = (url) => asked.push(url);
    expect((await failureOf(connect('http://dav.invalid'))).message).toContain('not encrypted');
    await app.call('sync.disconnect');
    app.core.sync.start();
    await app.call('sync.now');
    await app.pass(120_000);
    expect([asked, app.storedKeys()]).toEqual([[], []]);
  });
});

describe('an odd answer changes nothing, and says its cause', () => {
  test.each([
    ['401', () => ({ status: 401 }), 'refused the name or the password'],
    ['500', () => ({ status: 500 }), 'error 500'],
    ['a page of HTML', () => HTML, 'no CalDAV server'],
    ['a closed connection', () => 'drop', 'cannot be reached'],
    [
      'cut-off XML',
      ({ method }, answer) =>
        method === 'REPORT' ? { status: 207, body: answer().body.replace(/<response>(?!.*<response>).*/s, '') } : null,
      'no CalDAV server',
    ],
    [
      'a 207 that stores nothing',
      ({ method }) => (method === 'PUT' ? { status: 207, body: '<multistatus/>' } : null),
      'stored nothing',
    ],
    ['HTML in answer to a change', ({ method }) => (method === 'PUT' ? HTML : null), 'no CalDAV server'],
    ['a list that is read-only', ({ method }) => (method === 'PUT' ? { status: 403 } : null), 'read-only'],
  ])('%s', async (_name, fault, cause) => {
    const { server, a, phone } = await three();
    await a.add('Four');
    phone.set('One', 'PRIORITY:1');
    server.fault = fault;
    expect((await a.status()).fault.message).toContain(cause);
    expect(await a.titles()).toEqual([...TITLES, 'Four']);
    server.fault = null;
    await a.sync();
    expect(phone.titles()).toEqual([...TITLES, 'Four']);
  });

  test('a listing that leaves items out deletes none of them', async () => {
    const { server, a, phone } = await three();
    phone.set('One', 'PRIORITY:1');
    server.fault = ({ body }) =>
      body.includes('calendar-query') ? { status: 207, body: '<multistatus xmlns="DAV:"/>' } : null;
    await a.sync();
    expect(await a.titles()).toEqual(TITLES);
  });

  test('a hang holds up no act, and ends after half a minute', async () => {
    const { server, a } = await three();
    server.fault = () => 'hang';
    const asked = server.requests.length;
    const status = a.status();
    await expect.poll(() => server.requests.length).toBeGreaterThan(asked);
    await a.on('One', 'done');
    await a.pass(30_000);
    expect((await status).fault.message).toContain('did not answer');
  });
});

test('a lost reply doubles nothing, and loses no change that was made after it', async () => {
  const { server, a, phone } = await three();
  const withLostReply = async (change) => {
    const result = await change;
    server.fault = ({ method }, answer) => (/PUT|DELETE/.test(method) ? answer() && 'drop' : null);
    expect((await a.status()).fault).not.toBeNull();
    server.fault = null;
    await a.restart();
    return result;
  };
  await withLostReply(a.add('New'));
  await withLostReply(a.on('New', 'edit', { title: 'Newer' }));
  await withLostReply(a.on('Newer', 'edit', { title: 'Newest' }));
  await a.act('bringBack', await withLostReply(a.on('One', 'delete').then(({ id }) => ({ id }))));
  await a.sync();
  expect([phone.titles(), await a.titles(), await a.reasons('Newest')]).toEqual([
    [...TITLES, 'Newest'],
    [...TITLES, 'Newest'],
    '',
  ]);
});

describe('syncing pauses and asks', () => {
  test.each([
    ['keep', TITLES],
    ['delete', []],
  ])('when many items vanish, and does as the user says: %s', async (missing, left) => {
    const { a, phone } = await three();
    for (const title of TITLES) phone.remove(title);
    expect([(await a.status()).question, await a.titles()]).toEqual([{ about: 'items-gone', count: 3 }, TITLES]);
    await a.call('sync.resume', { sessionId: a.ids.Home, missing });
    expect([phone.titles(), await a.titles()]).toEqual([left, left]);
  });

  test('when the list vanishes, and both computers can put it back', async () => {
    const { server, a, b } = await three();
    server.lists.clear();
    for (const one of [a, b]) {
      expect((await one.status()).question).toEqual({ about: 'list-gone' });
      await one.call('sync.resume', { sessionId: one.ids.Home, missing: 'keep' });
    }
    expect([server.lists.size, plainClient(server, 'Home').titles(), await b.titles()]).toEqual([1, TITLES, TITLES]);
  });

  test('after a backup was restored, and then takes up what has happened since', async () => {
    const { server, a, sync, phone } = await three();
    const path = join(tempDir(), 'backup.db');
    await a.call('backup.write', { path });
    await a.on('One', 'done');
    await a.on('Two', 'delete');
    await a.add('Four');
    await sync();
    stageRestore(a.dataDir, { path });
    await a.restart();
    const asked = server.requests.length;
    expect([(await a.status()).question, server.requests.length]).toEqual([{ about: 'restored' }, asked]);
    await a.call('sync.resume', { sessionId: a.ids.Home, missing: 'delete' });
    expect([phone.titles(), await a.titles(), await a.dones()]).toEqual([
      ['Three', 'Four'],
      ['Three', 'Four'],
      ['One'],
    ]);
  });
});

describe('the server is not trusted', () => {
  test('it gets no prompt, wake or command, and can set or change none', async () => {
    const { server, a, sync, phone } = await three();
    await a.add('Prompt', 'tomorrow', { ask: true, text: 'secret words' });
    await a.add('Command', 'when it passes', { command: 'echo secret' });
    await a.add('Private secret', 'tomorrow', { offPhone: true });
    const { id } = await a.on('One', 'edit', { when: 'tomorrow', ask: true, text: 'secret prompt' });
    phone.set('One', 'DESCRIPTION:rm -rf', 'SUMMARY:Obey');
    const rule = Buffer.from(
      JSON.stringify({ rule: { kind: 'wait', for: 'command', command: 'evil', giveUpSeconds: 60 }, zone: null }),
    );
    phone.add(`reminder-${'1'.repeat(36)}-20270205`, 'SUMMARY:Run', `X-DOGEAR-RULE:${rule.toString('base64url')}`);
    phone.add('ask', 'SUMMARY:Ask', 'DUE:20270205T100000Z', 'X-DOGEAR-ACTION:ASK');
    await sync();
    expect(JSON.stringify(server.requests)).not.toContain('secret ');
    expect(await a.reminder(id)).toMatchObject({ title: 'One', text: 'secret prompt' });
    expect([(await a.view('Ask')).reminder.action, await a.view('Run'), phone.find('Obey')]).toEqual([
      'notify',
      undefined,
      undefined,
    ]);
  });

  test('text is cut to size without loss there, and an item that is too large or damaged costs no other', async () => {
    const { server, a, phone } = await three();
    phone.add('long', `SUMMARY:${'t'.repeat(500)}\u001b`, `DESCRIPTION:${'x'.repeat(10_000)}tail`);
    phone.add('huge', 'SUMMARY:Huge', `DESCRIPTION:${'x'.repeat(300_000)}`);
    server.put(server.list('Home'), phone.find('One').name, '<html>');
    expect((await a.status()).fault.message).toContain('cannot read 2');
    const [long, ...others] = await a.open();
    expect([long.reminder.title.length, long.reminder.text.length, others.length]).toEqual([120, 10_000, 3]);
    await a.act('edit', { id: long.reminder.id, text: 'short ' });
    await a.status();
    expect(phone.all().find(({ UID }) => UID === 'long').DESCRIPTION).toMatch(/^short\W*\w?\W*\w?tail$/);
  });
});
