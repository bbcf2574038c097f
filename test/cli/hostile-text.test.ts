import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import ICAL from 'ical.js';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { expect, onTestFinished, test } from 'vitest';
import { asFileName } from '../../shared/text.ts';
import { claudeSession } from '../support/agent-files.ts';
import { standInProcess, statusFile } from '../support/agent-states.ts';
import { plainClient } from '../support/caldav-stand-in.ts';
import { commandIn } from '../support/command.ts';
import { cleanEnvironment } from '../support/home.ts';
import { HOSTILE, hostileLog } from '../support/hostile.ts';
import { KEYS } from '../support/keys.ts';
import { ROOT } from '../support/paths.ts';
import { folderWith } from '../support/sources.ts';
import { standIn } from '../support/syncing.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const CONTROLS = /[^\P{Cc}\n\t]|\u202e/u;

test('hostile text stays text on the terminal, in a calendar, in Markdown and in a file name', async () => {
  const folder = folderWith({ 'log.jsonl': hostileLog('s1') });
  const at = (name) => join(folder, name);
  const dogear = commandIn(at('data'));
  for (const args of [
    ['import', at('log.jsonl')],
    ['reminder', 'add', 's1', 'every day 9am', '--title', HOSTILE, '--text', `${HOSTILE}\r\nBEGIN:VEVENT`],
    ['reminder', 'run', HOSTILE],
    ['reminder', 'due'],
    ['agenda'],
    ['today'],
    ['needs'],
    ['reminder', 'done', HOSTILE],
    ['logbook'],
    ['session', 'show', 's1'],
    ['log', 'inspect', at('log.jsonl')],
    ['search', 'onerror'],
    ['archive', 's1'],
    ['session', 'show', `${HOSTILE}?`],
    ['__complete', '--', 'session', 'show', ''],
  ]) {
    const { stdout, stderr } = await dogear.run(...args);
    expect(stdout + stderr, args[0]).toContain('onerror');
    expect(stdout + stderr, args[0]).not.toMatch(CONTROLS);
  }

  await dogear.ok('calendar', 'export', '--out', at('out.ics'));
  const entries = new ICAL.Component(ICAL.parse(readFileSync(at('out.ics'), 'utf8'))).getAllSubcomponents('vevent');
  expect(entries.map((entry) => entry.getFirstPropertyValue('summary'))).toEqual([HOSTILE.replace(/\p{Cc}/gu, '')]);

  await dogear.ok('export', 's1', '--out', at('out.md'));
  const live = [];
  const findLive = () => (tree) =>
    JSON.stringify(tree, (key, value) => (key === 'type' && /^(html|image)$/.test(value) ? live.push(value) : value)) &&
    undefined;
  const html = renderToStaticMarkup(
    createElement(ReactMarkdown, { remarkPlugins: [findLive] }, readFileSync(at('out.md'), 'utf8')),
  );
  expect(html).toContain('&lt;img src=x');
  expect(live).toEqual([]);
  expect(asFileName(HOSTILE)).toMatch(/^\w[^\p{C}/\\:<>]*$/u);
});

test('what an agent asks, schedules and works on is text with no key, on the terminal and over MCP', async () => {
  const home = tempDir();
  const planted = `${KEYS.github} ${HOSTILE}`;
  const session = claudeSession(home, { cwd: home });
  const toolUseResult = { id: 'job1', recurring: true, durable: false, nextFireAt: Date.now() + 600_000 };
  session.append(
    session.titled(planted),
    session.prompt(planted, { gitBranch: planted }),
    session.calls('job', 'CronCreate', { cron: '*/30 * * * *', prompt: planted }),
    session.result('job', planted, { toolUseResult }),
    session.calls('asks', 'Bash', { command: planted }),
  );
  const terminal = standInProcess();
  onTestFinished(terminal.kill);
  const status = { status: 'waiting', waitingFor: 'permission prompt', statusUpdatedAt: Date.now() + 1000 };
  statusFile(home, terminal.pid, { sessionId: session.id, ...status });
  const dataDir = tempDir();
  const dogear = commandIn(dataDir);
  await dogear.ok('source', 'follow', join(home, '.claude'));
  for (const args of [['needs'], ['session', 'list'], ['search', 'onerror'], ['archive', session.id]]) {
    const { stdout, stderr } = await dogear.run(...args);
    const json = (await dogear.json(...args)).stdout;
    expect(stdout + stderr, args[0]).not.toMatch(CONTROLS);
    for (const output of [stdout + stderr, json]) {
      expect(output, args[0]).toContain('<img');
      expect(output, args[0]).not.toContain('q7Xk2');
    }
  }

  const client = new Client({ name: 'test', version: '1' });
  const env = { ...cleanEnvironment(home), DOGEAR_DATA_DIR: dataDir };
  const args = [join(ROOT, 'bin/dogear.js'), 'mcp'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: home }));
  onTestFinished(() => client.close());
  for (const [name, given] of Object.entries({
    list_sessions: {},
    search_sessions: { query: 'onerror' },
    read_session: { session: session.id },
    archive_session: { session: session.id },
  })) {
    const answer = JSON.stringify(await client.callTool({ name, arguments: given }));
    expect(answer, name).toContain('<img');
    expect(answer, name).not.toContain('q7Xk2');
  }
});

test('what a task file or a sync server says is text on the terminal, and a title is text to the server', async () => {
  const server = await standIn();
  const folder = folderWith({ 'Home.csv': `TYPE,CONTENT,PRIORITY,DATE\ntask,"${HOSTILE}",4,"${HOSTILE}"` });
  const dogear = commandIn(join(folder, 'data'), { env: { DOGEAR_SYNC_PASSWORD: KEYS.npm } });
  const isText = async (...args) => {
    const { stdout, stderr } = await dogear.run(...args);
    expect(stdout + stderr, args.join(' ')).not.toMatch(CONTROLS);
    expect(stdout + stderr, args.join(' ')).not.toContain('q7Xk2');
    return stdout + stderr;
  };
  expect(await isText('import', join(folder, 'Home.csv'))).toContain('onerror');
  await dogear.ok('sync', 'connect', server.url, '--user', 'me');
  await dogear.ok('reminder', 'add', 'Home', 'someday', '--title', 'Notes', '--text', 'a\r\nEND:VTODO\r\nBEGIN:VTODO');
  await dogear.ok('sync', 'add', 'Home');
  const phone = plainClient(server, 'Home');
  expect(phone.all().map(({ body }) => body.match(/^BEGIN:VTODO/gm).length)).toEqual([1, 1]);

  phone.add('theirs', 'SUMMARY:Theirs \u009b2J\u202e<b>', 'DUE:20900101T100000Z');
  await isText('sync', 'now');
  expect(await isText('reminder', 'list')).toContain('Theirs');
  expect(await isText('archive', 'Home')).toContain('Theirs');
  server.fault = () => ({ status: 500, body: `${HOSTILE} ${KEYS.npm}` });
  expect(await isText('sync', 'now')).toContain('500');
  for (const name of readdirSync(join(folder, 'data'), { withFileTypes: true }).filter((entry) => entry.isFile()))
    expect(readFileSync(join(name.parentPath, name.name)).includes(KEYS.npm), name.name).toBe(false);
});

test('an id that is a path, or a name that objects have, is only a name', async () => {
  const outside = tempDir();
  const ids = [
    join(outside, 'x'),
    '../../escaped',
    'C:\\con',
    '__proto__',
    'constructor',
    "'; DROP TABLE logs; --",
    'a\u0000b',
    HOSTILE,
  ];
  const app = testCore();
  const source = folderWith(Object.fromEntries(ids.map((id, index) => [`${index}.jsonl`, hostileLog(id)])));
  expect((await app.call('import.run', { paths: [source] })).imported.map(({ id }) => id)).toEqual(ids);
  for (const sessionId of ids) {
    await app.remind(sessionId, 'Tea');
    await app.archive(sessionId, true);
    expect(await app.texts(sessionId)).toContain(HOSTILE);
    expect(await app.call('session.image', { sessionId, id: HOSTILE })).toBeNull();
  }
  expect(await app.call('store.examine')).toEqual({ sessions: ids.length, reminders: 0, problems: [] });
  expect(readdirSync(outside)).toEqual([]);
  expect(readdirSync(app.dataDir).filter((name) => !/^(dogear|search)\.db/.test(name))).toEqual([]);
});
