import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listBackups } from '../../electron/core/store/backup-list.ts';
import { claudeSession } from '../support/agent-files.ts';
import { commandIn } from '../support/command.ts';
import { geminiTurn, writeGeminiLog, writeOpenCodeStore, writeShortLogs } from './agent-workloads.ts';
import { heading, percentile, report, timed } from './measure.ts';
import { serving } from './serving.ts';
import { words } from './workloads.ts';

/** They span one round of indexing for search, which is part of what a turn costs. */
const TURNS = 15;
const BETWEEN_TURNS = 1500;

const addingTo = (session) => () => session.append(session.turn(words(20), words(600)));

/** Each writes a folder of the given size, and gives it with a way to add a turn. */
const WORKLOADS = [
  [
    'Among 30,000 files, against 3,000',
    [3000, 30_000],
    (home, count) => ['.claude', addingTo(writeShortLogs(home, count))],
  ],
  [
    'In a Claude Code log of 100 MB, against 100 kB',
    [1e5, 1e8],
    (home, bytes) => {
      const session = claudeSession(home);
      for (let size = 0; size < bytes; size += 50_000)
        session.append(
          session.prompt(words(20)),
          session.calls(`c${size}`, 'Read', {}),
          session.result(`c${size}`, words(7000)),
          session.says(words(300)),
        );
      return ['.claude', addingTo(session)];
    },
  ],
  [
    'In an OpenCode store of 3,000 sessions, against 300',
    [300, 3000],
    (home, count) => ['.local/share/opencode', writeOpenCodeStore(home, count).addTurn],
  ],
  [
    'In a Gemini log of 50 MB, against 5',
    [5e6, 5e7],
    (home, bytes) => {
      const path = writeGeminiLog(home, bytes);
      return ['.gemini', () => appendFileSync(path, geminiTurn(Date.now()))];
    },
  ],
];

export async function benchFollowing(folder) {
  heading('A new turn in a followed folder', 'Smaller', 'Larger');
  for (const [index, [name, sizes, write]] of WORKLOADS.entries()) {
    await using running = new AsyncDisposableStack();
    const sides = [];
    for (const size of sizes) {
      const home = join(folder, `following-${index}-${size}`);
      const [below, addTurn] = write(home, size);
      const [dataDir, path] = [join(home, 'dogear'), join(home, below)];
      const served = running.use(await serving(dataDir));
      await served.api.call('import.run', { paths: [path] });
      await commandIn(dataDir).ok('source', 'follow', path);
      await served.api.call('search.run', { query: 'a', wait: true });
      sides.push({ ...served, dataDir, addTurn, waits: [] });
    }
    const round = async () => {
      for (const { notices, addTurn, waits } of sides) {
        const stored = once(notices, 'log.appended', { signal: AbortSignal.timeout(60_000) });
        waits.push(await timed(() => Promise.all([addTurn(), stored])));
      }
      await sleep(BETWEEN_TURNS);
    };
    await sleep(3000).then(round);
    // The thread that answered the search ends after a minute, and the day's backup is made about then.
    await sleep(65_000);
    for (const { dataDir } of sides) while (listBackups(dataDir).length === 0) await sleep(1000);
    await sleep(5000).then(round);
    const before = sides.map((side) => side.processorTime());
    for (let turn = 0; turn < TURNS; turn++) await round();
    const used = sides.map((side, at) => (side.processorTime() - before[at]) / TURNS);
    report(
      `${name}: until stored`,
      sides.map(({ waits }) => percentile(waits.slice(2), 0.5)),
      { ratio: 1.5, most: 2000 },
    );
    report('The same: processor time', used, { ratio: 1.5 });
  }
}
