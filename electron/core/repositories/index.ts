// Gives each session its repository. That is stored, since worktrees are mostly deleted long before their sessions.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Database, Statement } from 'better-sqlite3';
import { SECOND } from '../../../shared/instants.ts';
import { parsedJson } from '../../../shared/json.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { GitFacts } from '../transcripts/transcript.ts';
import type { SessionRows } from '../workspace/session-rows.ts';
import { groupByRepository, plainRemote, type Repository, type Sighting } from './grouping.ts';

interface Row {
  id: string;
  cwd: string;
  branches: string | null;
  clues: string | null;
  repository: string | null;
  isSeen: 0 | 1 | null;
}

const SELECT = `SELECT id, cwd, branches, repository_clues AS clues, repository, repository_seen AS isSeen FROM sessions`;
/** "HEAD" is what an agent writes outside any branch, and git allows no space or control character in a name. */
const BRANCH = /^(?!HEAD$)[^\s\p{C}]{1,250}$/u;
/** A folder on a drive that has gone away may never answer. */
const PATIENCE = 2 * SECOND;

function inTime<Value>(work: Promise<Value>, otherwise: Value): Promise<Value> {
  return Promise.race([work, sleep(PATIENCE, otherwise, { ref: false })]);
}

function sightingOf({ cwd, branches, clues }: Row): Sighting {
  return { ...(parsedJson(clues ?? '{}') as Partial<GitFacts>), cwd, branches: branches?.split('\n') ?? [] };
}

export class Repositories {
  readonly #db: Database;
  readonly #queue: ChangeQueue;
  readonly #sessions: SessionRows;
  readonly #inTurn = oneAtATime();
  readonly #unlocated: Statement<[], Row>;
  #noteClues: Statement<[object]> | undefined;

  constructor(db: Database, queue: ChangeQueue, sessions: SessionRows) {
    this.#db = db;
    this.#queue = queue;
    this.#sessions = sessions;
    this.#unlocated = db.prepare(`${SELECT} WHERE cwd IS NOT NULL AND repository_seen IS NULL`);
  }

  /** Stores what a reading of the session's log has found. With `hasMoved`, its folder is not what it was. */
  note(transaction: Transaction, id: string, git: GitFacts | undefined, hasMoved: boolean): void {
    if (!git && !hasMoved) return;
    const row = this.#sessions.require(id);
    const branches = git?.branches.filter((name) => BRANCH.test(name)).join('\n') || null;
    const { remote, mainFolder } = git ?? {};
    const clues = remote || mainFolder ? JSON.stringify({ remote: remote && plainRemote(remote), mainFolder }) : null;
    const isNews = branches !== row.branches;
    if (isNews) this.#sessions.set(transaction, row, 'branches', branches);
    this.#noteClues ??= this.#db.prepare(
      `UPDATE sessions SET repository_clues = @clues, repository_seen = iif(repository_seen AND NOT @hasMoved, 1, NULL)
       WHERE id = @id AND (@hasMoved OR repository_clues IS NOT @clues OR (@isNews AND NOT repository_seen))`,
    );
    this.#noteClues.run({ id, clues, hasMoved: Number(hasMoved), isNews: Number(isNews) });
  }

  /** Looks for the repositories of the sessions that are new. The disk is read outside the queue. */
  locate(): Promise<void> {
    return this.#inTurn(async () => {
      const fresh = this.#unlocated.all();
      if (fresh.length === 0) return;
      const { repositoryOf } = await import('./on-disk.ts');
      const folders = [...new Set(fresh.map(({ cwd }) => cwd))];
      const looks = folders.map(async (cwd) => [cwd, await inTime(repositoryOf(cwd), null)] as const);
      const onDisk = new Map(await Promise.all(looks));
      await this.#save(
        fresh.flatMap((row) =>
          onDisk.get(row.cwd) ? { ...row, repository: onDisk.get(row.cwd) ?? null, isSeen: 1 } : [],
        ),
      );
      await this.#save(await this.#guess());
    });
  }

  /** Each new session may tell where older ones belong. Gives the rows that have changed. */
  async #guess(): Promise<Row[]> {
    const unseen = this.#db.prepare<[], Row>(`${SELECT} WHERE cwd IS NOT NULL AND repository_seen IS NOT 1`).all();
    if (unseen.length === 0) return [];
    const known = this.#db
      .prepare<[], Row>(`${SELECT} WHERE repository_seen GROUP BY cwd, repository, repository_clues`)
      .all();
    const { describeRepository } = await import('./on-disk.ts');
    const described = [...Map.groupBy(known, ({ repository }) => repository as string)].map(async ([path, rows]) => {
      const blank: Repository = { path, folders: [], remotes: new Set(), branches: new Set() };
      const repository = await inTime(describeRepository(path), blank);
      for (const { cwd, remote } of rows.map(sightingOf)) {
        repository.folders.push(cwd);
        if (remote) repository.remotes.add(remote);
      }
      return repository;
    });
    const seen = await Promise.all(described);
    const seenPaths = new Set<string | null>(seen.map(({ path }) => path));
    const alike = [...Map.groupBy(unseen, ({ cwd, branches, clues }) => `${cwd}\0${branches}\0${clues}`).values()];
    const guesses = groupByRepository(
      alike.map(([row]) => sightingOf(row as Row)),
      seen,
    );
    return alike.flatMap((rows, index) => {
      const repository = guesses[index] ?? null;
      const isSeen = seenPaths.has(repository) ? 1 : 0;
      return rows.flatMap((row) =>
        row.repository === repository && row.isSeen === isSeen ? [] : { ...row, repository, isSeen },
      );
    });
  }

  async #save(rows: Row[]): Promise<void> {
    if (rows.length === 0) return;
    const mark = this.#db.prepare('UPDATE sessions SET repository_seen = ? WHERE id = ?');
    await this.#queue.forEach(rows, (transaction, { id, repository, isSeen }) => {
      const row = this.#sessions.find(id);
      if (row && row.repository !== repository) this.#sessions.set(transaction, row, 'repository', repository);
      mark.run(isSeen, id);
    });
  }
}
