import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { examine } from '../../electron/core/backup/doctor.ts';
import { MIGRATIONS } from '../../electron/core/store/migrations/index.ts';
import { eventually, expectWellFormed } from '../support/agent-core.ts';
import { ROOT } from '../support/paths.ts';
import { agentProcesses } from '../support/processes.ts';
import { randomFrom } from '../support/random.ts';
import { inOneRowEach } from '../support/released.ts';
import { SEEDED } from '../support/seeded.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';
import { everythingIn } from '../support/whole-store.ts';
import { callsIn } from './acknowledged.ts';
import { bundleChild } from './launch.ts';
import { OPERATIONS } from './operations.ts';
import { own } from './owner.ts';
import { prepare } from './prepared.ts';
import { brokenPromises } from './promises.ts';
import { surround } from './surroundings.ts';

const KILLS = Number(process.env.DOGEAR_KILLS ?? 24);
/** A folder is then left for a new one, so that checking stays cheap. */
const KILLS_PER_FOLDER = 6;
const LONGEST_LIFE = 350;
const TEN_MINUTES = 600_000;

/** Most of a child's life goes on starting Node. */
async function sideBySide(items, work) {
  const left = items.values();
  const lane = async () => {
    for (const item of left) await work(item);
  };
  for (const { reason } of await Promise.allSettled([lane(), lane(), lane()])) if (reason) throw reason;
}

/** Where a kill fell, and how much had been done by then. */
function tally({ killed, points, record }, before, after) {
  const turnEvents = [...after].map(([id, events]) =>
    events.slice(before.get(id)?.length).filter(({ type }) => type.startsWith('turn/')),
  );
  return {
    kills: Number(killed),
    inTransaction: Number(/begin|write|before commit/.test(points.at(-1))),
    inCommit: Number(/before commit/.test(points.at(-1))),
    inTurn: Number(
      turnEvents.some(
        (events) => events.length > 0 && (events.at(-1).data.reason?.kind ?? 'interrupted') === 'interrupted',
      ),
    ),
    commits: points.filter((point) => point.startsWith('after commit')).length,
    acknowledged: callsIn(record).filter((call) => 'result' in call).length,
    doneOrUndone: callsIn(record).filter(({ args, result }) => args.undoKey && result).length,
    announced: record.filter(({ delivered }) => delivered).length,
  };
}

describe.skipIf(process.platform === 'win32')('the promises hold after SIGKILL', () => {
  let prepared = null;
  let launch = null;
  beforeAll(async () => {
    prepared = await prepare();
    launch = await bundleChild(join(prepared.folder, 'bundle'));
  }, TEN_MINUTES);
  afterAll(() => prepared.remove());

  function copyOf(dataDir, to) {
    rmSync(to, { recursive: true, force: true });
    if (dataDir) cpSync(dataDir, to, { recursive: true });
    return to;
  }

  test.for(Object.keys(OPERATIONS))(
    'before and after each commit of %s',
    { timeout: TEN_MINUTES },
    async (operation) => {
      const { startsEmpty, atEveryWrite, leastCommits = 1, outcome, outcomes } = OPERATIONS[operation];
      const { env, now, given } = prepared;
      const scratch = tempDir();
      const past = startsEmpty ? { record: [], logs: new Map() } : prepared;

      const live = (dataDir, killAt) =>
        launch({ operation, killAt, env, now, given, dataDir: copyOf(past.dataDir, dataDir) });

      const dryRun = await live(join(scratch, 'dry run'));
      expect(dryRun.points.filter((point) => point.startsWith('after commit')).length).toBeGreaterThanOrEqual(
        leastCommits,
      );
      const points = dryRun.points.filter(
        (point) => point.includes('commit') || (atEveryWrite && point.includes('write')),
      );
      const seen = new Set();
      await sideBySide(points, async (point) => {
        const dataDir = join(scratch, point);
        const life = await live(dataDir, point);
        expect([life.killed, life.points.at(-1)]).toEqual([true, point]);
        await using app = await own(dataDir, { env, now: life.now });
        const { broken } = await brokenPromises(app, { before: past.logs, record: [...past.record, ...life.record] });
        expect(broken, point).toEqual([]);
        seen.add(await outcome(app, given).catch((cause) => Promise.reject(new Error(`Killed ${point}`, { cause }))));
        if (!startsEmpty) expectWellFormed(app.core.logs.inspect(given.chat).events);
      });
      expect([...seen].sort()).toEqual(outcomes.toSorted());
      if (process.env.DOGEAR_KILLS) console.log(`${operation}: ${points.length} kills`);
    },
  );

  const FROZEN = [
    'data-folders/0.1.0',
    'put-off/0.2.0',
    ...(process.env.DOGEAR_KILLS ? ['data-folders/0.2.0', 'put-off/0.1.0'] : []),
  ];
  test.for(FROZEN)('at each write of the upgrade of %s', { timeout: TEN_MINUTES }, async (folder) => {
    const frozen = join(ROOT, 'test/fixtures', folder);
    const written = JSON.parse(readFileSync(join(frozen, 'expected.json'), 'utf8'));
    const now = written.writtenAt ?? '2027-02-04T10:00:00Z';
    const scratch = tempDir();
    const undisturbed = tempDir();
    copyFileSync(join(frozen, 'dogear.db'), join(undisturbed, 'dogear.db'));
    const expected = written.sessions
      ? inOneRowEach(written)
      : await everythingIn(testCore(now, undefined, {}, undisturbed));
    const live = (dataDir, killAt) => {
      mkdirSync(dataDir, { recursive: true });
      copyFileSync(join(frozen, 'dogear.db'), join(dataDir, 'dogear.db'));
      return launch({ upgrades: true, killAt, env: {}, now: Date.parse(now), dataDir });
    };
    const { points } = await live(join(scratch, 'dry run'));
    expect(points.filter((point) => point.includes('write')).length).toBeGreaterThan(15);
    const migrated = new Set();
    // The long run takes every write. Otherwise each seed takes another sixth of them, and every commit.
    const offset = SEEDED(0).seed % 6;
    const chosen = points.filter(
      (point, index) => process.env.DOGEAR_KILLS || !point.includes('write') || index % 6 === offset,
    );
    await sideBySide(chosen, async (point) => {
      const dataDir = join(scratch, point);
      expect((await live(dataDir, point)).killed).toBe(true);
      const app = testCore(now, undefined, {}, dataDir);
      expect(await everythingIn(app), point).toMatchObject(expected);
      migrated.add(
        JSON.stringify(
          ['outbox', 'outside_reminders'].map((table) => app.core.db.prepare(`SELECT * FROM ${table}`).all()),
        ),
      );
      const [backup] = examine({ storePath: join(dataDir, `backups/before-schema-${MIGRATIONS.length}.db`) });
      expect(backup, point).toMatchObject({ sessions: expected.sessions.length, problems: [] });
    });
    expect(migrated.size).toBe(1);
  });

  test(`at ${KILLS} random instants of a mixed workload`, { timeout: TEN_MINUTES + KILLS * 5000 }, async () => {
    const { seed } = SEEDED(KILLS);
    const { env } = prepared;
    const [totals, failures] = [{}, []];
    const rounds = Array.from({ length: KILLS }, (_, round) => round);
    const series = Object.values(Object.groupBy(rounds, (round) => Math.floor(round / KILLS_PER_FOLDER)));
    await sideBySide(series, async (roundsInFolder) => {
      const scratch = tempDir();
      const [world, kept] = [join(scratch, 'world'), join(scratch, 'kept')];
      const [dataDir, home] = [copyOf(prepared.dataDir, join(world, 'data')), join(world, 'home')];
      {
        await using app = await own(dataDir, { env, home, now: prepared.now });
        app.core.db.pragma('synchronous = OFF');
        await surround(app, [process.execPath, join(prepared.folder, 'bundle/agent.cjs')]);
      }
      let past = prepared;
      for (const round of roundsInFolder) {
        const killAfter = randomFrom(seed, round, 'kill').below(LONGEST_LIFE);
        const life = await launch({ seed: [seed, round], killAfter, env, home, now: past.now, dataDir, scratch });
        const record = [...past.record, ...life.record];
        const agents = () => (process.platform === 'linux' ? agentProcesses(home) : []);
        const withAgent = Number(life.record.findLast((entry) => 'agentAtWork' in entry)?.agentAtWork ?? false);
        await eventually(() => expect(agents()).toEqual([]));
        // All is put back after the check, so that the next child has the recovery to do, and can be killed in that too.
        copyOf(world, kept);
        const app = await own(dataDir, { env, home, now: life.now });
        app.core.db.pragma('synchronous = OFF');
        // Starting it again is slow, and the next child does that.
        await app.read('agents.remove', { kind: 'claude-code' });
        const { broken, atRestart } = await brokenPromises(app, { before: past.logs, record }).finally(
          app[Symbol.asyncDispose],
        );
        if (broken.length > 0) {
          // Said at once, and kept, since a long run takes an hour.
          const evidence = copyOf(kept, join(tmpdir(), `dogear-kill-${seed}-${round}`));
          writeFileSync(join(evidence, 'record.json'), JSON.stringify(record));
          failures.push(`Kill ${round + 1} with seed ${seed}, kept in ${evidence}: ${broken.join('; ')}`);
          console.log(failures.at(-1));
          break;
        }
        rmSync(world, { recursive: true });
        renameSync(kept, world);
        for (const [name, count] of Object.entries({ ...tally(life, past.logs, atRestart), withAgent }))
          totals[name] = (totals[name] ?? 0) + count;
        if (totals.kills % 500 === 0) console.log(totals);
        past = { record, logs: atRestart, now: life.now };
      }
      rmSync(scratch, { recursive: true });
    });
    expect(failures).toEqual([]);
    expect(totals.kills).toBe(KILLS);
    if (process.env.DOGEAR_KILLS) console.log(totals);
  });
});
