// Works out which repository a folder was in, once it is gone or is on another computer. It touches no disk.

import { projectName } from '../../../shared/sources.ts';
import type { GitFacts } from '../transcripts/transcript.ts';

export interface Sighting extends GitFacts {
  cwd: string;
}

export interface Repository {
  path: string;
  /** Others that are known to be in it. */
  folders: string[];
  remotes: Set<string>;
  branches: Set<string>;
}

/** As in shop/.claude/worktrees/fix and shop-worktrees/fix. What comes before it is the repository. */
const NEAR_ITS_REPOSITORY = /(?:[\\/]\.(?:\w+[\\/])?|(?<![\\/])[-._])worktrees[\\/].+/;
/** As in ~/.codex/worktrees/a1b2/shop, where only the repository's name is left. */
const KEPT_BY_AGENT =
  /^.*[\\/](?:\.codex[\\/]worktrees[\\/][^\\/]+|\.cursor[\\/]worktrees|\.claude-worktrees|conductor[\\/]workspaces)[\\/][^\\/]+/;
const USUAL_BRANCH = /^(main|master|trunk|dev|develop)$/;

export function isHomeLike(path: string): boolean {
  return /^(?:[A-Za-z]:)?(?:[\\/](?:root|(?:home|Users)(?:[\\/][^\\/]+)?))?[\\/]?$/.test(path);
}

/** The same for SSH and HTTPS, and with no password. */
export function plainRemote(address: string): string {
  return address
    .trim()
    .replace(/^[\w+]+:\/\//, '')
    .replace(/^[^/]*@/, '')
    .replace(/^([^/:]+):(?:\d+\/)?/, '$1/')
    .replace(/[?#].*/, '')
    .replace(/(?:\.git)?\/?$/, '');
}

function topFolderOf({ cwd, mainFolder }: Sighting): string {
  const near = cwd.replace(NEAR_ITS_REPOSITORY, '');
  return mainFolder ?? KEPT_BY_AGENT.exec(cwd)?.[0] ?? (isHomeLike(near) ? cwd : near);
}

/** A name alone proves little: shop-admin need not be a worktree of shop. So its branch must agree too. */
function seemsWorktreeOf(loose: Repository, { path, branches }: Repository): boolean {
  const name = projectName(path);
  if (KEPT_BY_AGENT.test(loose.path)) return projectName(loose.path) === name;
  const own = projectName(loose.path);
  const isNamed = loose.path
    .split(/[\\/]/)
    .some((part) => part.startsWith(name) && /^([-._]|$)/.test(part.slice(name.length)));
  const agrees = (branch: string): boolean =>
    branches.has(branch) || own.endsWith(`-${projectName(branch)}`) || own.endsWith(branch.replaceAll('/', '-'));
  const isOnOwnBranch = !loose.branches.values().some((branch) => USUAL_BRANCH.test(branch));
  return isNamed && isOnOwnBranch && loose.branches.values().some(agrees);
}

function sameAs(loose: Repository, others: Repository[]): Repository | undefined {
  const byRemote = others.find(({ remotes }) => !remotes.isDisjointFrom(loose.remotes));
  const byName = others.filter(
    (other) => (!loose.remotes.size || !other.remotes.size) && seemsWorktreeOf(loose, other),
  );
  const withBranch = byName.filter(({ branches }) => !branches.isDisjointFrom(loose.branches));
  return byRemote ?? [byName, withBranch].find(({ length }) => length === 1)?.[0];
}

/** Gives each sighting's repository, or null if nothing says that it was in one. `seen` are those that were found on disk. */
export function groupByRepository(sightings: Sighting[], seen: Repository[]): (string | null)[] {
  const byFolder = new Map(seen.flatMap((one) => [one.path, ...one.folders].map((folder) => [folder, one])));
  const around = (folder: string): Repository | undefined => {
    const above = folder.replace(/[\\/][^\\/]*$/, '');
    return byFolder.get(folder) ?? (above === folder || isHomeLike(above) ? undefined : around(above));
  };
  const loose = new Map<string, Repository>();
  const found = new Map<Sighting, Repository>();
  const tops = new Map(sightings.map((sighting) => [sighting, topFolderOf(sighting)]));
  const outermostFirst = [...tops].sort(([, left], [, right]) => left.length - right.length || (left < right ? -1 : 1));
  for (const [sighting, top] of outermostFirst) {
    const { cwd, remote, branches } = sighting;
    if (top === cwd && !remote && branches.length === 0 && !KEPT_BY_AGENT.test(cwd)) continue;
    const near = around(cwd) ?? around(top);
    // In containers, every repository may be at one path.
    const isAnother = near && remote && near.remotes.size > 0 && !near.remotes.has(remote) && !seen.includes(near);
    const path = isAnother && byFolder.has(top) ? remote : top;
    const repository = (!isAnother && near) ||
      loose.get(path) || { path, folders: [], remotes: new Set(), branches: new Set() };
    if (repository !== near) loose.set(path, repository);
    if (!byFolder.has(path)) byFolder.set(path, repository);
    if (remote) repository.remotes.add(remote);
    for (const branch of branches) repository.branches.add(branch);
    found.set(sighting, repository);
  }

  const kept = seen.toSorted((left, right) => (left.path < right.path ? -1 : 1));
  const names = new Map<Repository | undefined, string>();
  const isAgents = ({ path }: Repository): number => Number(KEPT_BY_AGENT.test(path));
  for (const one of [...loose.values()].sort((left, right) => isAgents(left) - isAgents(right))) {
    const same = sameAs(one, kept);
    if (!same) kept.push(one);
    const [remote] = one.remotes;
    names.set(one, same ? (names.get(same) ?? same.path) : (isAgents(one) && remote) || one.path);
  }
  return sightings.map((sighting) => {
    const repository = found.get(sighting) ?? around(sighting.cwd);
    return names.get(repository) ?? repository?.path ?? null;
  });
}
