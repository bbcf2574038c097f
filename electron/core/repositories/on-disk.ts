// What git's own files say of a folder. Git is never started: it may be missing, and a repository's settings can run programs.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { isHomeLike, plainRemote, type Repository } from './grouping.ts';

async function textOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  // Reading a pipe would never end.
  return stats?.isFile() ? readFile(path, 'utf8').catch(() => '') : '';
}

function namesIn(folder: string, recursive = false): Promise<string[]> {
  return readdir(folder, { recursive }).catch(() => []);
}

function real(path: string): Promise<string> {
  return realpath(path).catch(() => path);
}

/** The folder of git's that all the worktrees of a repository share, or the folder itself for a submodule. */
async function sharedBy(folder: string): Promise<string | undefined> {
  const entry = join(folder, '.git');
  const stats = await stat(entry).catch(() => undefined);
  if (!stats) return dirname(folder) === folder ? undefined : sharedBy(dirname(folder));
  if (!stats.isFile()) return entry;
  const own = resolve(folder, /^gitdir: (.+)/.exec(await textOf(entry))?.[1]?.trim() ?? '.git');
  const shared = (await textOf(join(own, 'commondir'))).trim();
  if (shared) return resolve(own, shared);
  // A worktree that git has forgotten still names its repository.
  return basename(dirname(own)) === 'worktrees' ? dirname(dirname(own)) : entry;
}

/** The main folder of the repository that this one is in, or was in before it was deleted. */
export async function repositoryOf(folder: string): Promise<string | null> {
  // A log may come from another system, and merely looking at a network share would sign in to it.
  if (!isAbsolute(folder) || /^[\\/]{2}/.test(folder)) return null;
  const existing = await realpath(folder).catch(() => undefined);
  const shared = await sharedBy(existing ?? folder);
  if (!shared) return null;
  const repository = await real(/^\.(git|bare)$/.test(basename(shared)) ? dirname(shared) : shared);
  // Some people keep their home folder in git, and what they have deleted there was not part of that.
  return !existing && isHomeLike(repository) ? null : repository;
}

/** What helps to recognise a repository's worktrees once they are gone. */
export async function describeRepository(path: string): Promise<Repository> {
  const git = (await sharedBy(path)) === join(path, '.git') ? join(path, '.git') : path;
  const worktrees = (await namesIn(join(git, 'worktrees'))).map((name) =>
    textOf(join(git, 'worktrees', name, 'gitdir')),
  );
  const origin = /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(.+)/m.exec(await textOf(join(git, 'config')))?.[1];
  const packed = (await textOf(join(git, 'packed-refs'))).matchAll(/ refs\/heads\/(.+)/g).map(([, name = '']) => name);
  const loose = (await namesIn(join(git, 'refs', 'heads'), true)).map((name) => name.replaceAll('\\', '/'));
  return {
    path,
    folders: (await Promise.all(worktrees)).flatMap((file) => (isAbsolute(file) ? dirname(resolve(file.trim())) : [])),
    remotes: new Set(origin ? [plainRemote(origin)] : []),
    branches: new Set([...packed, ...loose]),
  };
}
