// Which files to open for a path that the user gave. It looks only at names, sizes and times.

import { type Stats, statSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { failureOf, toFailure } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { systemCode, unreadable } from '../base/file-errors.ts';
import { isOwnFolder } from '../base/own-files.ts';
import { filesMatching } from './patterns.ts';
import { SOURCES, sourceOf } from './registry.ts';
import { DEEPEST_FOLDER, type Found, type FoundFile, namesIn, type SessionSource, type Walk } from './source.ts';

export function isDatabase(path: string): boolean {
  return /\.(db|sqlite3?)$/i.test(path);
}

/** An agent's own folder. */
export interface Root {
  source: SessionSource;
  path: string;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() === true;
}

/** Where the environment has put the first of an agent's folders, if it has moved it. */
export function movedFolder({ movedBy }: SessionSource, home: string, env: NodeJS.ProcessEnv): string | undefined {
  const value = movedBy && env[movedBy.variable]?.trim();
  return value ? resolve(value.replace(/^~(?=$|[/\\])/, home), movedBy?.below ?? '') : undefined;
}

/** The agents' folders in a home folder. With `env`, it is the user's own, and those that it has moved count too. */
export function rootsInHome(home: string, env: NodeJS.ProcessEnv = {}): Root[] {
  return SOURCES.flatMap((source) => {
    const paths = [movedFolder(source, home, env) ?? [], source.homes.map((name) => join(home, name))].flat();
    return [...new Set(paths)].filter(isFolder).map((path) => ({ source, path }));
  });
}

export function findDshHome(home: string, env: NodeJS.ProcessEnv): string | null {
  const isInUse = ({ source, path }: Root): boolean => source.kind === 'dsh' && namesIn(path).includes('sessions');
  return rootsInHome(home, env).find(isInUse)?.path ?? null;
}

/** The agent's folder that this one is, or lies in, going by its name. */
export function namedRoot(folder: string): Root | undefined {
  for (const source of SOURCES) {
    for (const name of source.homes.map((home) => sep + home.replaceAll('/', sep))) {
      const at = (folder + sep).lastIndexOf(name + sep);
      if (at >= 0) return { source, path: folder.slice(0, at + name.length) };
    }
  }
  return undefined;
}

export function asRoot(folder: string): Root | undefined {
  const named = namedRoot(folder);
  const source = named?.path === folder ? named.source : SOURCES.find(({ isRoot }) => isRoot?.(folder));
  return source && { source, path: folder };
}

/** The files whose change means that the session in this one has changed. */
export function companionsOf(path: string, kind: SourceKind | undefined): string[] {
  return isDatabase(path) ? [`${path}-wal`] : ((kind && sourceOf(kind).companions?.(path)) ?? []);
}

function fileAt(path: string, kind: SourceKind | undefined, inFolder: boolean, isSideFile = false): FoundFile {
  const { size, mtimeMs, ctimeMs } = statSync(path);
  let fingerprint = `${size} ${mtimeMs} ${ctimeMs}`;
  let modifiedAt = mtimeMs;
  for (const stats of companionsOf(path, kind).map(statsOf)) {
    // Reading a database may leave an empty journal, which is no change.
    if (!stats?.size) continue;
    fingerprint += ` ${stats.size} ${stats.mtimeMs}`;
    modifiedAt = Math.max(modifiedAt, stats.mtimeMs);
  }
  return { path, kind, inFolder, isSideFile, bytes: size, modifiedAt, fingerprint };
}

/** Nothing if it is gone. */
export function lookAgainAt(file: FoundFile): FoundFile | undefined {
  try {
    return { ...file, ...fileAt(file.path, file.kind, true, file.isSideFile) };
  } catch {
    return undefined;
  }
}

/** One search. `onFolder` hears of each folder before it is listed. */
class Search implements Walk {
  readonly failures: Found[] = [];
  readonly #onFolder: ((folder: string) => void) | undefined;

  constructor(onFolder?: (folder: string) => void) {
    this.#onFolder = onFolder;
  }

  enter(folder: string): boolean {
    this.#onFolder?.(folder);
    return true;
  }

  failed(path: string, error: unknown): void {
    this.failures.push({ path, failure: toFailure(unreadable(path, error)) });
  }

  *inRoot({ source, path: root }: Root, within = root): Generator<FoundFile> {
    const isNear = (folder: string): boolean =>
      (folder + sep).startsWith(within + sep) || within.startsWith(folder + sep);
    const walk: Walk = {
      enter: (folder) => (within === root || isNear(folder)) && this.enter(folder),
      failed: (path, error) => this.failed(path, error),
    };
    const paths = source.findFiles?.(root, walk) ?? filesMatching(root, source.sessionFiles ?? [], walk);
    const near = (all: Iterable<string>): Iterable<string> =>
      within === root ? all : Iterator.from(all).filter(isNear);
    yield* this.#files(near(paths), source.kind, false);
    yield* this.#files(near(filesMatching(root, source.sideFiles ?? [], walk)), source.kind, true);
    for (const file of this.#files(near(filesMatching(root, source.spilledFiles ?? [], walk)), source.kind, true))
      yield { ...file, isSpilled: true };
  }

  /** Agents' own folders below it are left out, since they hold credentials too. */
  *loose(folder: string): Generator<FoundFile> {
    const walk: Walk = {
      enter: (inner) =>
        (inner === folder || (namedRoot(inner)?.path !== inner && !isOwnFolder(inner))) && this.enter(inner),
      failed: (path, error) => this.failed(path, error),
    };
    const names = SOURCES.flatMap(({ looseFiles = [] }) => looseFiles.map((name) => `**/${name}`));
    const quiet = { ...walk, failed: () => {} };
    const paths = [
      ...SOURCES.flatMap(({ findFiles }) => [...(findFiles?.(folder, walk) ?? [])]),
      ...filesMatching(folder, names, quiet),
    ];
    yield* this.#files(new Set(paths), undefined, false);
  }

  *#files(paths: Iterable<string>, kind: SourceKind | undefined, areSideFiles: boolean): Generator<FoundFile> {
    for (const path of paths) {
      try {
        yield fileAt(path, kind, true, areSideFiles);
      } catch (error) {
        // An agent may move a file at any moment.
        if (systemCode(error) !== 'ENOENT' || !kind) this.failed(path, error);
      }
    }
  }
}

/** The session files in an agent's folder, in a part of one, in a home folder that holds several, or in any other. */
export function* filesIn(folder: string, onFolder?: (folder: string) => void): Generator<Found> {
  const search = new Search(onFolder);
  const root = asRoot(folder);
  const named = namedRoot(folder);
  const attempts = [
    () =>
      rootsInHome(folder)
        .values()
        .flatMap((inner) => search.inRoot(inner)),
    () => (root ? search.inRoot(root) : named && named.source.kind !== 'dsh' ? search.inRoot(named, folder) : []),
    () => (named?.path === folder ? [] : search.loose(folder)),
  ];
  let hasSessions = false;
  for (const attempt of attempts) {
    for (const file of attempt()) {
      hasSessions ||= !file.isSideFile;
      if (hasSessions) yield file;
    }
    if (hasSessions) break;
  }
  yield* new Map(search.failures.map((failure) => [failure.path, failure])).values();
}

/** Those of an agent's files that lie at a path, or below it. Only the folders on the way there are listed. */
export function filesAt(root: Root, path: string, onFolder: (folder: string) => void): Iterable<Found> {
  return statsOf(path) ? new Search(onFolder).inRoot(root, path) : [];
}

/** The files that a path stands for: itself, or those in the folder. */
export function discover(path: string): Found[] {
  try {
    if (!statSync(path).isDirectory()) return [fileAt(path, undefined, false)];
  } catch (error) {
    return [{ path, failure: toFailure(unreadable(path, error)) }];
  }
  const found = [...filesIn(path)];
  const nothing = failureOf('import/nothing-found', worded('logs.folderNoSession', { path, n: DEEPEST_FOLDER }));
  return found.length > 0 ? found : [{ path, failure: nothing }];
}
