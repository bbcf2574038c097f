// Task files, syncing and the everyday acts on lists, through the command and over MCP.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { openCore } from '../../electron/core/core.ts';
import { makeDataDir } from '../../electron/core/owner/data-folder.ts';
import { actOn } from '../support/acts.ts';
import { writeFile } from '../support/agent-files.ts';
import { CalDavStandIn, plainClient } from '../support/caldav-stand-in.ts';
import { commandIn } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { heading, interleaved, report, timed } from './measure.ts';
import { serving } from './serving.ts';
import { BARE_HOST, repeatingRule, words } from './workloads.ts';

/** A fifth repeat, two fifths have a day, and the rest have no time. */
function todoistFile(folder, count) {
  const dateOf = (index) => [repeatingRule(index / 5), `in ${1 + (index % 300)} days`, '2090-03-01', '', ''][index % 5];
  const rows = Array.from({ length: count }, (_, index) => `task,Task ${index},${words(8)},4,1,${dateOf(index)},en`);
  const text = ['TYPE,CONTENT,DESCRIPTION,PRIORITY,INDENT,DATE,DATE_LANG', ...rows].join('\n');
  return writeFile(join(folder, `tasks-${count}`, 'Home.csv'), text);
}

async function benchTaskFiles(folder) {
  const importing = (count) => {
    const path = todoistFile(folder, count);
    const dataDir = join(folder, `tasks-${count}`, 'data');
    const dogear = commandIn(dataDir);
    return async () => {
      rmSync(dataDir, { recursive: true, force: true });
      const first = await timed(async () =>
        assert.equal((await dogear.ok('import', path)).tasks.imported.length, count),
      );
      const again = await timed(() => dogear.ok('import', path));
      return [first, again];
    };
  };
  const [few, many] = await interleaved(5, importing(1000), importing(10_000));
  heading('A Todoist file, by the command', '1,000 tasks', '10,000');
  for (const [index, name] of ['Import', 'Import again'].entries())
    report(name, [few[index], many[index]], { ratio: 12 });
}

async function withList(folder, count, environment) {
  const dataDir = join(folder, `list-${count}`);
  const dogear = commandIn(dataDir);
  await dogear.ok('import', todoistFile(folder, count));
  const stack = new AsyncDisposableStack();
  stack.use(await serving(dataDir));
  const client = stack.adopt(new Client({ name: 'bench', version: '1' }), (open) => open.close());
  const server = { command: process.execPath, args: [join(ROOT, 'bin/dogear.js'), 'mcp'], env: environment(dataDir) };
  await client.connect(new StdioClientTransport(server));
  const tool = async (name, args) => assert.ok(!(await client.callTool({ name, arguments: args })).isError, name);
  return Object.assign(stack, { dogear, tool });
}

const ACTS = {
  '`remind`': ({ dogear }) => dogear.ok('remind', 'oat milk tomorrow #Home'),
  '`reminder postpone`, by title': ({ dogear }) => dogear.ok('reminder', 'postpone', 'Task 7', '2091-01-01'),
  '`reminder order`': ({ dogear }) => dogear.ok('reminder', 'order', 'Task 9', '--before', 'Task 3'),
  '`today`': ({ dogear }) => dogear.ok('today'),
  '`agenda`': ({ dogear }) => dogear.ok('agenda'),
  '`reminder list`': ({ dogear }) => dogear.ok('reminder', 'list', '--session', 'Home'),
  'MCP `create_reminder`': ({ tool }) => tool('create_reminder', { session: 'Home', title: 'Tea', when: 'in 9 days' }),
  'MCP `list_reminders`': ({ tool }) => tool('list_reminders', { session: 'Home' }),
  'MCP `search_sessions`': ({ tool }) => tool('search_sessions', { query: 'Task 7' }),
};

async function benchActs(folder, environment) {
  await using few = await withList(folder, 50, environment);
  await using many = await withList(folder, 5000, environment);
  heading('One list, with `serve` running', '50 items', '5,000');
  for (const [name, act] of Object.entries(ACTS))
    report(name, await interleaved(11, ...[few, many].map((list) => () => timed(() => act(list)))), {});
}

/** The milliseconds and the requests of each step. */
async function syncing(dataDir, count) {
  rmSync(dataDir, { recursive: true, force: true });
  makeDataDir(dataDir);
  const server = await new CalDavStandIn().listen();
  server.makeList('Home');
  const phone = plainClient(server, 'Home');
  for (let index = 0; index < count; index++)
    phone.add(`item-${index}`, `SUMMARY:Item ${index}`, `X-APPLE-SORT-ORDER:${index * 1024}`);
  const core = openCore(dataDir, BARE_HOST);
  const call = (name, args = {}) => core.api.call(name, args);
  const cost = async (name, args) => {
    const before = server.requests.length;
    const time = await timed(async () => assert.ok(!(await call(name, args)).lists[0].fault));
    return [time, server.requests.length - before];
  };
  await call('sync.connect', { url: server.url, user: 'me', password: 'secret' });
  const joined = await cost('sync.add', { name: 'Home' });
  const reminders = await call('reminder.list');
  assert.equal(reminders.length, count);
  const unchanged = await cost('sync.now');
  phone.set('Item 5', 'PRIORITY:1');
  const theirs = await cost('sync.now');
  await actOn(call, 'done', { id: reminders[0].id });
  const ours = await cost('sync.now');
  assert.equal(phone.open().length, count - 1);
  await core.close();
  server.close();
  return [...joined, ...unchanged, ...theirs, ...ours];
}

async function benchSyncing(folder) {
  const [few, many] = await interleaved(5, ...[100, 1000].map((count) => () => syncing(join(folder, 'sync'), count)));
  heading('Syncing a list with a stand-in server on loopback', '100 items', '1,000');
  const steps = { 'Joining it': undefined, 'Nothing changed': 1, 'One change there': 4, 'One change here': 4 };
  for (const [index, [name, most]] of Object.entries(steps).entries()) {
    report(name, [few[2 * index], many[2 * index]], {});
    report('Its requests', [few[2 * index + 1], many[2 * index + 1]], { most, unit: 'requests', withRatio: false });
  }
}

export async function benchTasks(folder, environment) {
  await benchTaskFiles(folder);
  await benchActs(folder, environment);
  await benchSyncing(folder);
}
