import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import type { Wording } from '../../../shared/locales/wording.ts';
import type { EnvChanges, WayBack } from '../../../shared/sources.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import { asRoot, discover, filesIn, movedFolder, namedRoot, type Root } from './discovery.ts';
import { sourceOf } from './registry.ts';
import type { Found, SessionSource } from './source.ts';

const DEEPEST_SESSION_FILE = 6;

export type Shell = 'posix' | 'fish' | 'powershell';

export function shellOf(platform: string, env: Record<string, string | undefined>): Shell {
  const name = basename(env.SHELL ?? '');
  if (/^(pwsh|powershell)/.test(name) || (platform === 'win32' && !name)) return 'powershell';
  return name === 'fish' ? 'fish' : 'posix';
}

const QUOTE: Record<Shell, (word: string) => string> = {
  posix: (word) => `'${word.replaceAll("'", "'\\''")}'`,
  fish: (word) => `'${word.replace(/[\\']/g, '\\$&')}'`,
  // PowerShell takes curly quotes for straight ones.
  powershell: (word) => `'${word.replace(/['\u2018-\u201b]/g, '$&$&')}'`,
};

export function quotedFor(word: string, shell: Shell): string {
  return QUOTE[shell](word);
}

function withEnv(words: string[], env: EnvChanges, shell: Shell): string {
  const changes = Object.entries(env).map(([name, value]) => {
    if (shell === 'powershell') return `$env:${name} = ${value === undefined ? '$null' : QUOTE[shell](value)};`;
    return value === undefined ? `env -u ${name}` : `${name}=${QUOTE[shell](value)}`;
  });
  return [...changes, ...words].join(' ');
}

/** The folders and the id come from a file, so nothing in them may be taken for syntax, an option or a key press. */
export function resumeCommand(
  commands: string[][],
  { id, cwd, env = {} }: { id: string; cwd: string | null; env?: EnvChanges },
  shell: Shell,
): string | null {
  if (!/^\w[\w.-]*$/.test(id) || /\p{Cc}/u.test([cwd, ...Object.values(env)].join(''))) return null;
  const enter = shell === 'powershell' ? 'Set-Location -LiteralPath' : 'cd';
  const steps = commands.map((words) => withEnv(words, env, shell));
  if (cwd !== null) steps.unshift(`${enter} ${QUOTE[shell](cwd)}`);
  return shell === 'powershell'
    ? steps.reduceRight((rest, step) => `${step}; if ($?) { ${rest} }`)
    : steps.join(' && ');
}

/** The nearest, since a second account's folder may lie inside the first one's. */
function rootOf(source: SessionSource, path: string): Root | undefined {
  for (let folder = dirname(path), up = 0; up < DEEPEST_SESSION_FILE; folder = dirname(folder), up++) {
    const root = asRoot(folder);
    if (root?.source === source) return root;
  }
  return namedRoot(dirname(path));
}

function nameHolds(source: SessionSource, name: string, id: string): boolean {
  return source.nameHolds?.(name, id) ?? name.includes(id);
}

/** A session's files now. An agent may have moved or packed the one at `path` since it was read, or begun another. */
export function filesOf(source: SessionSource, path: string, id: string): Found[] {
  const root = rootOf(source, path);

  const isItsOwn = (file: Found): boolean =>
    'kind' in file && (file.path === path || nameHolds(source, file.path.slice(root?.path.length), id));
  const files = root ? filesIn(root.path).filter(isItsOwn).toArray() : [];
  return files.length === 0 && existsSync(path) ? discover(path) : files;
}

/** A session file's path below its agent's folder, or else its own name. */
export function nameOf({ nameBelow }: SessionSource, path: string): string {
  return nameBelow?.exec(path.replaceAll(sep, '/'))?.[0] ?? basename(path);
}

/** Nothing unless the path is one at which the agent would look for a session. */
export function placeToPutBack(source: SessionSource, path: string): { root: string } | undefined {
  const name = nameOf(source, path);
  return name.includes('/') && path.at(-name.length - 1) === sep ? { root: path.slice(0, -name.length) } : undefined;
}

/** The file that a session was last read from or, if that is gone, the same one in another of the agent's folders. */
export function livePath(source: SessionSource, path: string, others: () => string[]): string {
  const isSame = (other: string): boolean =>
    basename(other) === basename(path) && placeToPutBack(source, other) !== undefined && existsSync(other);
  return (!existsSync(path) && others().find(isSame)) || path;
}

interface User {
  home: string | undefined;
  env: NodeJS.ProcessEnv;
}

/** What points the agent at `root`, if it would look elsewhere. */
function envFor({ source, path }: Root, { home = '', env }: User): EnvChanges {
  const usual = join(home, source.homes[0] ?? '');
  if (!source.movedBy || path === (movedFolder(source, home, env) ?? usual)) return {};
  const { variable, below } = source.movedBy;
  // Naming its usual folder is not the same to Claude Code, which then looks elsewhere for its sign-in.
  if (path === usual) return { [variable]: undefined };
  if (!below) return { [variable]: path };
  return basename(path) === below ? { [variable]: dirname(path) } : {};
}

/** How a session stands in the agent that it came from. */
export interface Whereabouts {
  /** The id by which the agent knows it now. */
  sourceId: string | null;
  isGone: boolean;
  isArchived: boolean;
  /** Its log, for an agent that has one for each session. */
  path?: string | undefined;
  env: EnvChanges;
  stale?: Wording | undefined;
}

/** `path` is the file that the session was last read from. */
export async function whereabouts(
  { sourceKind, sourceId }: SessionRow,
  path: string | undefined,
  user: User,
): Promise<Whereabouts> {
  if (!sourceKind || !sourceId || !path) return { sourceId, isGone: false, isArchived: false, env: {} };
  const source = sourceOf(sourceKind);
  const root = rootOf(source, path);
  const env = root ? envFor(root, user) : {};
  // An export is only a download, and a dsh log may have come from any file, so their going says nothing.
  if (!source.resumeWith) return { sourceId, isGone: false, isArchived: false, env, stale: source.whyStale?.(path) };
  if (source.stillHas)
    return { sourceId, isGone: !(await source.stillHas(path, sourceId).catch(() => true)), isArchived: false, env };
  // The agent may have left the session's folder of subagents and spilled output behind.
  const isLog = (file: string): boolean => nameHolds(source, basename(file), sourceId);
  const paths = existsSync(path)
    ? [path]
    : filesOf(source, path, sourceId)
        .map((file) => file.path)
        .filter(isLog);
  return {
    sourceId,
    path: paths[0],
    isGone: paths.length === 0,
    isArchived: paths.some((file) => source.archive?.holds(file)),
    env,
  };
}

export function wayBack(row: SessionRow, { isGone, isArchived, env, stale }: Whereabouts, shell: Shell): WayBack {
  const { sourceKind, sourceId: id, cwd, delegated } = row;
  if (!sourceKind || !id) return { command: null, url: null, isGone };
  const { resumeWith, archive, webAddress } = sourceOf(sourceKind);
  const first = isArchived && archive ? [archive.bringBack(id)] : [];
  const canResume = resumeWith && !delegated && !isGone;
  return {
    command: canResume ? resumeCommand([...first, resumeWith(id)], { id, cwd, env }, shell) : null,
    url: webAddress?.(id) ?? null,
    isGone,
    ...(stale && { stale }),
  };
}
