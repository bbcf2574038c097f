import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { globSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectToOwner } from '../../electron/core/owner/api-client.ts';
import { claudeSession, uuid, writeFile } from '../support/agent-files.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { heading, interleaved, report, timed } from './measure.ts';
import { VOCABULARY, words } from './workloads.ts';

const LOGS = 3000;
const AT = '2027-01-31T10:00:00.000Z';
const USAGE = { input_tokens: 4, cache_creation_input_tokens: 310, cache_read_input_tokens: 18_200, output_tokens: 96 };

/** As a tool prints a file. Escapes and characters beyond ASCII are much of the cost of parsing a real log. */
const listing = (lines, mark = ':') =>
  Array.from({ length: lines }, (_, at) => `${at + 1}${mark}\t${words(5)}("${words(2)}");`).join('\n');

/** About 48 kB, in the mix of real logs: three lines in four are messages, and a fifth of the bytes is their text. */
function realisticTurn(session, turn) {
  const step = (number) => {
    const [callId, output] = [`toolu_${turn}_${number}`, number === 0 ? listing(74, '→') : listing(19)];
    const edited = number === 1 && { originalFile: listing(175) };
    const call = session.calls(callId, 'Bash', { command: words(8), description: words(5) });
    return [call, session.result(callId, output, { toolUseResult: { stdout: output, stderr: '', ...edited } })];
  };
  const records = [session.prompt(words(30)), ...[0, 1, 2, 3, 4, 5].flatMap(step), session.says(words(120))];
  for (const record of records) {
    Object.assign(record, { userType: 'external', gitBranch: 'main', requestId: `req_${uuid(turn)}` });
    if (record.type === 'assistant') record.message.usage = USAGE;
  }
  const backup = (_, version) => [
    `src/features/file-${version}.ts`,
    { backupFileName: words(1), version, backupTime: AT },
  ];
  const snapshot = () => ({
    type: 'file-history-snapshot',
    snapshot: { messageId: uuid(turn), trackedFileBackups: Object.fromEntries(Array.from({ length: 28 }, backup)) },
  });
  return [...Array.from({ length: 4 }, snapshot), ...records];
}

function writeLog(home, number, turns) {
  let time = Date.now() - (number + 1) * 3_600_000;
  const session = claudeSession(home, { id: uuid(number), cwd: `/code/project-${number % 40}`, now: () => time++ });
  for (let turn = 0; turn < turns; turn++) session.append(realisticTurn(session, turn));
  return session;
}

/** Most are short, and a few are long. */
export function writeClaudeHome(home) {
  for (let number = 0; number < LOGS; number++)
    writeLog(home, number, number % 100 === 0 ? 30 : number % 10 === 0 ? 4 : 1);
  return home;
}

const filesIn = (home) => globSync('**/*.jsonl', { cwd: home }).map((name) => join(home, name));

async function serving(dataDir, env) {
  const { child, ended } = startCommand(dataDir, ['serve'], { env });
  let api = null;
  const notices = new EventEmitter();
  const hear = ({ type, sessionId }) => notices.emit(`${type} ${sessionId}`);
  while (!api) api = await sleep(50).then(() => connectToOwner(dataDir, hear));
  const processorTime = () =>
    globSync(`/proc/${child.pid}/task/*/schedstat`).reduce(
      (sum, path) => sum + Number.parseInt(readFileSync(path, 'utf8'), 10) / 1e6,
      0,
    );
  const stop = async () => {
    api[Symbol.dispose]();
    child.kill();
    await ended;
  };
  return { api, notices, processorTime, [Symbol.asyncDispose]: stop };
}

export async function benchAgents(folder) {
  const projects = join(writeClaudeHome(join(folder, 'agents')), '.claude');
  const megabytes = Math.round(filesIn(projects).reduce((sum, path) => sum + statSync(path).size, 0) / 1e6);
  const dataDir = join(folder, 'agents-data');
  const readAll = () => {
    for (const path of filesIn(projects))
      for (const line of readFileSync(path, 'utf8').split('\n')) if (line) JSON.parse(line);
  };
  const importAll = async () => {
    rmSync(dataDir, { recursive: true, force: true });
    await using served = await serving(dataDir);
    const readable = await timed(async () =>
      assert.equal((await served.api.call('import.run', { paths: [projects] })).imported.length, LOGS),
    );
    return [
      readable,
      readable + (await timed(() => served.api.call('search.run', { query: VOCABULARY[900], wait: true }))),
    ];
  };
  const [floor, [readable, searchable]] = await interleaved(5, () => timed(readAll), importAll);
  heading(`Other agents’ sessions: ${LOGS.toLocaleString('en')} Claude Code logs, ${megabytes} MB`);
  report('First import, until every session can be read', [floor, readable], { ratio: 4 });
  report('First import, until every session can be searched', [floor, searchable], { ratio: 6 });

  await using running = new AsyncDisposableStack();
  const served = running.use(await serving(dataDir));
  const dshHome = join(folder, 'agents/.dsh');
  for (let number = 0; number < LOGS; number++)
    writeFile(
      join(dshHome, `sessions/_no-cwd/s${number}/session.jsonl`),
      jsonl(header(`s${number}`), numbered(wholeTurn(1))),
    );
  for (const [name, path] of Object.entries({
    'Rescan with nothing changed': projects,
    'The same, of 3,000 dsh logs': dshHome,
  })) {
    const again = () => timed(() => served.api.call('import.run', { paths: [path] }));
    report(name, await interleaved(7, () => timed(() => filesIn(path).map((file) => statSync(file))), again), {
      ratio: 2,
    });
  }

  const [small, large] = [writeLog(join(folder, 'agents'), LOGS, 2), writeLog(join(folder, 'agents'), LOGS + 1, 2100)];
  await commandIn(dataDir).ok('import', projects);
  await served.api.call('source.follow', { path: projects });
  const addTurn = (session) => async () => {
    await sleep(1500);
    const [stored, records] = [once(served.notices, `log.appended ${session.id}`), realisticTurn(session, Date.now())];
    return timed(() => session.append(records) && stored);
  };
  report(
    'A turn added to a followed log of 100 MB, against one of 100 kB',
    await interleaved(7, addTurn(small), addTurn(large)),
    { ratio: 1.5, most: 2000 },
  );

  await served.api.call('search.run', { query: 'a', wait: true });
  await running.disposeAsync();

  await using idle = await serving(join(folder, 'following-nothing'));
  await using following = await serving(dataDir);
  await sleep(90_000);
  const before = [idle, following].map((each) => each.processorTime());
  await sleep(60_000);
  const used = [idle, following].map((each, index) => each.processorTime() - before[index]);
  report('Processor time in an idle minute, against following nothing', used, { ratio: 1.5 });
}
