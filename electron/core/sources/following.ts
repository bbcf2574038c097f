import { realpathSync } from 'node:fs';

import { sep } from 'node:path';
import { DogearError } from '../../../shared/errors.ts';
import { DAY } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { LONG_IDLE_DAYS, SOURCE_KINDS, type SourceFolder, type SourceKind } from '../../../shared/sources.ts';
import type { Clock } from '../base/clock.ts';
import { unreadable } from '../base/file-errors.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { ChangeQueue } from '../base/queue.ts';
import type { FollowedFolder, SettingsStore } from '../base/settings.ts';
import { asRoot, filesIn, isFolder, namedRoot, rootsInHome } from './discovery.ts';
import { Follower } from './follower.ts';
import type { ImportRows } from './import-rows.ts';
import type { Importer } from './importer.ts';
import { DEEPEST_FOLDER } from './source.ts';

const MOST_FILES_SAMPLED = 20;

export interface FollowingDependencies {
  clock: Clock;
  queue: ChangeQueue;
  notices: NoticeBoard;
  settings: SettingsStore;
  imports: ImportRows;
  importer: Importer;
  /** As in the user's terminal, since a shell's profile is where agents' folders are moved. */
  usersEnv(): Promise<NodeJS.ProcessEnv>;
  home: string | undefined;
}

type Folder = Pick<FollowedFolder, 'kind' | 'path'>;

function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

function countFiles(path: string): number {
  return isFolder(path)
    ? filesIn(path)
        .filter((file) => 'kind' in file && !file.isSideFile)
        .reduce((count) => count + 1, 0)
    : 0;
}

/** For a folder of no known layout, whose files the user has just asked Dogear to read. */
async function kindOfLooseFiles(path: string): Promise<SourceKind | undefined> {
  const { kindOfFile } = await import('./file-kind.ts');
  for (const file of filesIn(path).take(MOST_FILES_SAMPLED)) {
    const kind = await kindOfFile(file.path).catch(() => undefined);
    if (kind) return kind;
  }
  return undefined;
}

/** What to follow for a path: an agent's folder, each of those in a home folder, or any folder with sessions in it. */
async function foldersAt(path: string): Promise<Folder[]> {
  try {
    realpathSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
  if (!isFolder(path)) throw new DogearError('file/unreadable', worded('sources.followFolder', { path }));
  const inHome = rootsInHome(path).map(({ source, path: root }) => ({ kind: source.kind, path: root }));
  if (inHome.some((root) => countFiles(root.path) > 0)) return inHome;
  const kind = asRoot(path)?.source.kind ?? (await kindOfLooseFiles(path)) ?? namedRoot(path)?.source.kind;
  if (kind) return [{ kind, path }];
  if (inHome.length > 0) return inHome;
  throw new DogearError('import/nothing-found', worded('logs.folderNoSession', { path, n: DEEPEST_FOLDER }));
}

/** Which folders are followed. Only the app and `serve` start their followers. */
export class Following {
  readonly #deps: FollowingDependencies;
  #followers: Map<string, Follower> | undefined;

  constructor(dependencies: FollowingDependencies) {
    this.#deps = dependencies;
  }

  /** The agents on this machine, and the other folders that are followed. It opens no file. */
  async list(): Promise<SourceFolder[]> {
    const { usersEnv, home, imports } = this.#deps;
    const roots = home ? rootsInHome(home, await usersEnv()) : [];
    const followed = this.#followed();
    const found = roots
      .filter((root) => !followed.some(({ path }) => path === root.path))
      .map(({ source, path }) => ({ kind: source.kind, path, followed: false, sessions: countFiles(path) }));
    const kept = followed.map(({ kind, path }): SourceFolder => {
      const failed = [...(this.#followers?.get(path)?.failed.values() ?? [])].flat();
      const sessions = imports.countBelow(path + sep) || countFiles(path);
      return { kind, path, followed: true, sessions, ...(failed.length > 0 && { failed }) };
    });
    return [...found, ...kept].sort(
      (left, right) =>
        SOURCE_KINDS.indexOf(left.kind) - SOURCE_KINDS.indexOf(right.kind) || left.path.localeCompare(right.path),
    );
  }

  async follow(path: string, archiveIdle: boolean, kind?: SourceKind): Promise<SourceFolder[]> {
    const idle = archiveIdle && { archiveIfIdleSince: this.#deps.clock.now() - LONG_IDLE_DAYS * DAY };
    const folders = kind ? [{ kind, path }] : await foldersAt(path);
    // A folder within another is followed with it.
    const isCovered = (folder: Folder, by: Folder[]): boolean =>
      by.some((other) => other.kind === folder.kind && isWithin(folder.path, other.path));
    return this.#change((all) => {
      const added = folders.filter(
        (folder) => !isCovered(folder, all) && !all.some((other) => other.path === folder.path),
      );
      return [...all.filter((folder) => !isCovered(folder, added)), ...added.map((folder) => ({ ...folder, ...idle }))];
    });
  }

  /** Its sessions stay. */
  unfollow(path: string): Promise<SourceFolder[]> {
    const isItself = this.#followed().some((folder) => folder.path === path);
    return this.#change((all) =>
      all.filter((folder) => (isItself ? folder.path !== path : !isWithin(folder.path, path))),
    );
  }

  start(): void {
    this.#followers ??= new Map();
    this.#startFollowers();
  }

  /** Folders are followed, and nothing is reading them, as in a command. */
  get isBehind(): boolean {
    return this.#followers === undefined && this.folders(SOURCE_KINDS).length > 0;
  }

  each(action: (follower: Follower) => void): void {
    for (const follower of this.#followers?.values() ?? []) action(follower);
  }

  /** Resolves when all that the followed folders hold now is stored. */
  async catchUp(): Promise<void> {
    for (const follower of this.#followers?.values() ?? []) await follower.catchUp();
  }

  /** The same for the folders of some agents, also in a command, which starts no followers. */
  async readNow(kinds: readonly SourceKind[]): Promise<void> {
    for (const { path, archiveIfIdleSince } of this.folders(kinds)) {
      const follower = this.#followers?.get(path);
      const options = { following: 'catching-up', archiveIfIdleSince, signal: new AbortController().signal } as const;
      if (follower) await follower.catchUp();
      else if (isFolder(path)) await this.#deps.importer.follow(path, filesIn(path).toArray(), options);
    }
  }

  folders(kinds: readonly SourceKind[]): FollowedFolder[] {
    return this.#followed().filter(({ kind }) => kinds.includes(kind));
  }

  whenListed(): Promise<unknown> {
    return Promise.all([...(this.#followers?.values() ?? [])].map(({ listed }) => listed));
  }

  async stop(): Promise<void> {
    const followers = [...(this.#followers?.values() ?? [])];
    this.#followers = undefined;
    await Promise.all(followers.map((follower) => follower.stop()));
  }

  #followed(): FollowedFolder[] {
    return this.#deps.settings.get('followedFolders') ?? [];
  }

  async #change(change: (all: FollowedFolder[]) => FollowedFolder[]): Promise<SourceFolder[]> {
    const { queue, settings, notices } = this.#deps;
    await queue.change(() => settings.set('followedFolders', change(this.#followed())));
    for (const [path, follower] of this.#followers ?? []) {
      if (this.#followed().some((folder) => folder.path === path)) continue;
      this.#followers?.delete(path);
      await follower.stop();
    }
    this.#startFollowers();
    notices.publish({ type: 'sources.changed' });
    return this.list();
  }

  #startFollowers(): void {
    const { clock, importer, notices } = this.#deps;
    for (const folder of this.#followed()) {
      if (!this.#followers || this.#followers.has(folder.path)) continue;
      let hadFailures = false;
      const follower: Follower = new Follower(folder, {
        clock,
        importer,
        onRead: ({ imported, failed, reminders }, isFirst) => {
          const arrived = isFirst &&
            imported.length + reminders > 0 && {
              kind: folder.kind,
              sessions: imported.length,
              failed: failed.length,
              reminders,
            };
          if (imported.length + failed.length > 0 || hadFailures || arrived)
            notices.publish({ type: 'sources.changed', ...(arrived && { arrived }) });
          hadFailures = follower.failed.size > 0;
        },
      });
      this.#followers.set(folder.path, follower);
    }
  }
}
