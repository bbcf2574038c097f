import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { claudeSession, uuid, writeFile } from '../support/agent-files.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { startModelServer } from '../support/model-server.ts';
import { EXAMPLE_LOG } from '../support/paths.ts';
import { FOLLOWED_TURNS } from './operations.ts';
import { own, START } from './owner.ts';
import { storedLogs } from './promises.ts';

function writeLog(folder, id, turns) {
  const events = numbered(Array.from({ length: turns }, (_, index) => wholeTurn(index + 1, 1000)).flat());
  const path = join(folder, `${id}-${turns}.jsonl`);
  writeFileSync(path, jsonl(header(id), events));
  return { path, length: events.length, events: () => events };
}

/** A model server, and a data folder with some of everything in it, for tests to copy. */
export async function prepare() {
  const folder = mkdtempSync(join(tmpdir(), 'dogear-test-'));
  const model = await startModelServer();
  model.otherwise = (exchange) => {
    model.requests.length = 0;
    if (String(exchange.lastText).includes('Use a tool'))
      // The phone's rings are told apart by their titles.
      exchange.call('schedule_create', { title: `Call back ${crypto.randomUUID()}`, when: 'in 9 minutes' });
    else exchange.say('All ').say('done.').end();
  };

  const [dataDir, record] = [join(folder, 'prepared'), []];
  await using app = await own(dataDir, { now: START, env: model.env }, (entry) => record.push(entry));
  await app.start();
  const session = async (title) => (await app.call('session.create', { title })).id;
  const remind = async (sessionId, ...times) => {
    const added = [];
    for (const when of times)
      added.push((await app.call('reminder.add', { sessionId, title: `${when} #${sessionId.slice(-6)}`, when })).id);
    return added.sort();
  };
  const [flat, chat, away, other] = [
    await session('Flat'),
    await session('Chat'),
    await session('Away'),
    await session('Other'),
  ];
  const three = await remind(flat, 'in 20 minutes', 'every 10 minutes', 'every 30 minutes');
  const stopped = await remind(away, 'in 50 minutes', 'every 10 minutes', 'every 30 minutes');
  const [arrived] = await remind(other, 'in 1 minute');
  await app.call('session.addNote', { sessionId: other, text: 'A note' });
  await app.call('workspace.archive', { sessionIds: [away], stop: true });
  const old = writeLog(folder, 'old', 1);
  await app.call('import.run', { paths: [EXAMPLE_LOG, old.path] });
  await app.sleep(2);

  // One file has grown since it was read, with a rewind; the other is new, and long enough for several commits.
  const home = join(folder, 'home');
  const [known, fresh] = [1, 2].map((number) => claudeSession(home, { id: uuid(number), now: app.now }));
  const first = known.turn('One');
  known.append(first, known.turn('Rewound'));
  // This one has a note, and then its files are deleted.
  const gone = claudeSession(home, { id: uuid(3), cwd: '/code/gone', now: app.now });
  gone.append(gone.turn('Secret', 'Heard'));
  const spilled = writeFile(join(dirname(gone.path), gone.id, 'tool-results/b1.txt'), 'Output');
  const goneFiles = Object.fromEntries(
    [spilled, gone.path].map((path) => [path.slice(home.length), readFileSync(path, 'utf8')]),
  );
  await app.call('import.run', { paths: [home] });
  for (const { id } of [known, gone]) await app.call('session.addNote', { sessionId: id, text: 'Mine' });
  rmSync(dirname(gone.path), { recursive: true });
  known.append(known.prompt('Two', { parentUuid: first[1].uuid }), known.says('About Two'));
  fresh.append(...Array.from({ length: FOLLOWED_TURNS }, (_, turn) => fresh.turn(`Turn ${turn}`)));

  const sources = {
    home,
    goneFiles,
    large: writeLog(folder, 'large', 9),
    grown: writeLog(folder, 'old', 6),
    oldLength: old.length,
  };
  return {
    folder,
    dataDir,
    record,
    env: model.env,
    now: app.now(),
    logs: await storedLogs(app),
    given: { flat, chat, away, other, three, stopped, arrived, ...sources },
    remove() {
      model.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
