import assert from 'node:assert/strict';
import { globSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { zstdCompressSync } from 'node:zlib';
import { makeDaily } from '../../electron/core/backup/daily.ts';
import { nextStamp } from '../../electron/core/store/backup-list.ts';
import { dailyPath } from '../../electron/core/store/backup-names.ts';
import { DAY, toIso } from '../../shared/instants.ts';
import { writeFile } from '../support/agent-files.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { LOGS, writeAgentsHome, writeChatExport } from './agent-workloads.ts';
import { timeCommand } from './command.ts';
import { heading, interleaved, report, timed } from './measure.ts';
import { serving } from './serving.ts';
import { VOCABULARY } from './workloads.ts';

const filesIn = (folders) => folders.flatMap((cwd) => globSync('**/*.jsonl', { cwd }).map((name) => join(cwd, name)));
const sum = (values) => values.reduce((all, value) => all + value, 0);
const megabytesIn = (folder) =>
  sum(readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).size)) / 1e6;

/** The milliseconds until every session can be read, and until it can be searched. */
async function firstImport(dataDir, paths, count) {
  rmSync(dataDir, { recursive: true, force: true });
  await using served = await serving(dataDir);
  const readable = await timed(async () =>
    assert.equal((await served.api.call('import.run', { paths })).imported.length, count),
  );
  const indexing = await timed(() => served.api.call('search.run', { query: VOCABULARY[900], wait: true }));
  return [readable, readable + indexing];
}

/** Two thirds of the logs are there on the first day, and the rest come day by day. */
async function monthOfBackups(dataDir, files) {
  const storePath = join(dataDir, 'dogear.db');
  const [first, daily] = [(files.length * 2) / 3, files.length / 3 / 30];
  for (let day = 0; day <= 30; day++) {
    const paths = files.slice(day && Math.round(first + (day - 1) * daily), Math.round(first + day * daily));
    {
      await using served = await serving(dataDir);
      await served.api.call('import.run', { paths });
      await served.api.call('search.run', { query: 'a', wait: true });
    }
    const at = Date.now() + day * DAY;
    const [path, pathIfDamaged] = [false, true].map((is) => dailyPath(dataDir, toIso(at).slice(0, 10), is));
    makeDaily({ storePath, path, pathIfDamaged, stamp: nextStamp(dataDir, at) }).next();
  }
  return [megabytesIn(dataDir) - megabytesIn(join(dataDir, 'backups')), megabytesIn(dataDir)];
}

let written = null;

function agentsHomes(folder) {
  written ??= writeAgentsHome(join(folder, 'agents'));
  return written;
}

export async function benchFinding(folder, environment) {
  const [homes, dataDir] = [agentsHomes(folder), join(folder, 'finding-data')];
  const files = filesIn(homes);
  const megabytes = sum(files.map((path) => statSync(path).size)) / 1e6;
  const packed = sum(files.map((path) => zstdCompressSync(readFileSync(path)).length)) / 1e6;
  const readAll = () => {
    for (const path of filesIn(homes))
      for (const line of readFileSync(path, 'utf8').split('\n')) if (line) JSON.parse(line);
  };
  const [floor, [readable, searchable]] = await interleaved(
    5,
    () => timed(readAll),
    () => firstImport(dataDir, homes, LOGS),
  );
  heading(
    `Other agents’ sessions: ${LOGS} logs, ${Math.round(megabytes)} MB, of which zstd leaves ${Math.round(packed)}`,
  );
  report('First import, until every session can be read', [floor, readable], {});
  report('First import, until it can be searched, tool output included', [floor, searchable], { ratio: 6 });
  report('On disk, with originals and the index', [megabytes, megabytesIn(dataDir)], { ratio: 0.8, unit: 'MB' });

  heading('Searching them, against Node’s start', '`node -e 0`');
  const env = environment(dataDir);
  const rare = ['search', 'zanzibar'];
  {
    await using served = await serving(dataDir);
    for (const { id } of (await served.api.call('session.list', {})).slice(0, 5))
      await served.api.call('session.addNote', { sessionId: id, text: 'The flight to Zanzibar' });
  }
  report('A rare word, with nothing running', await timeCommand(env, rare), { ratio: 3 });
  await using _served = await serving(dataDir);
  const times = await timeCommand(env, rare);
  report('A rare word, with `serve`', times, { most: times[0] + 30 });
  for (const [name, args] of Object.entries({
    'A common word, 100 results': ['search', VOCABULARY[0]],
    'A phrase of common words': ['search', `"${VOCABULARY[0]} ${VOCABULARY[1]}"`],
    'The sessions of a year': ['session', 'list', '--on', '2026'],
  }))
    report(name, await timeCommand(env, args), {});
}

export async function benchAgents(folder) {
  const [homes, dataDir] = [agentsHomes(folder), join(folder, 'agents-data')];
  const files = filesIn(homes);
  await firstImport(dataDir, homes, LOGS);
  heading('Keeping other agents’ sessions');
  report(
    'After a month of daily backups, against none',
    await monthOfBackups(
      join(folder, 'month'),
      files.toSorted((one, other) => statSync(one).mtimeMs - statSync(other).mtimeMs),
    ),
    { ratio: 2, unit: 'MB' },
  );

  const exporting = (count) => {
    const paths = [writeChatExport(join(folder, `export-${count}`), count)];
    return async () => (await firstImport(join(folder, 'export-data'), paths, count))[0];
  };
  report('An export of 60,000 chats, against 6,000', await interleaved(5, exporting(6000), exporting(60_000)), {
    ratio: 12,
  });

  {
    await using served = await serving(dataDir);
    const dshHome = join(folder, 'agents/.dsh');
    for (let number = 0; number < LOGS; number++)
      writeFile(
        join(dshHome, `sessions/_no-cwd/s${number}/session.jsonl`),
        jsonl(header(`s${number}`), numbered(wholeTurn(1))),
      );
    for (const [name, paths] of Object.entries({
      'Rescan with nothing changed': homes,
      'The same, of 3,000 dsh logs': [dshHome],
    })) {
      const again = () => timed(() => served.api.call('import.run', { paths }));
      report(name, await interleaved(7, () => timed(() => filesIn(paths).map((file) => statSync(file))), again), {
        ratio: 2,
      });
    }
    for (const path of homes) await served.api.call('source.follow', { path });
    await served.api.call('search.run', { query: 'a', wait: true });
  }

  await using idle = await serving(join(folder, 'following-nothing'));
  await using following = await serving(dataDir);
  await sleep(90_000);
  const before = [idle, following].map((each) => each.threadsTime());
  await sleep(60_000);
  const used = [idle, following].map((each, index) => each.threadsTime() - before[index]);
  report('Processor time in an idle minute, against following nothing', used, { ratio: 1.5 });
}
