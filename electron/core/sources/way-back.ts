import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { WayBack } from '../../../shared/sources.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import { asRoot, discover, filesIn, namedRoot } from './discovery.ts';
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

/** The folder and the id come from a file, so nothing in them may be taken for syntax, an option or a key press. */
export function resumeCommand(words: string[], id: string, cwd: string | null, shell: Shell): string | null {
  if (!/^\w[\w.-]*$/.test(id) || /\p{Cc}/u.test(cwd ?? '')) return null;
  const command = words.join(' ');
  if (cwd === null) return command;
  const folder = QUOTE[shell](cwd);
  return shell === 'powershell'
    ? `Set-Location -LiteralPath ${folder}; if ($?) { ${command} }`
    : `cd ${folder} && ${command}`;
}

/** A session's files now. An agent may have moved or packed the one at `path` since it was read, or begun another. */
export function filesOf(source: SessionSource, path: string, id: string): Found[] {
  let root = namedRoot(dirname(path));
  for (let folder = dirname(path), up = 0; !root && up < DEEPEST_SESSION_FILE; folder = dirname(folder), up++)
    root = asRoot(folder);
  const { nameHolds = (name: string): boolean => name.includes(id) } = source;
  const isItsOwn = (file: Found): boolean =>
    'kind' in file && (file.path === path || nameHolds(file.path.slice(root?.path.length), id));
  const files = root ? filesIn(root.path).filter(isItsOwn).toArray() : [];
  return files.length === 0 && existsSync(path) ? discover(path) : files;
}

async function stillHas(source: SessionSource, path: string, id: string): Promise<boolean> {
  if (source.stillHas) return source.stillHas(path, id).catch(() => true);
  return existsSync(path) || filesOf(source, path, id).length > 0;
}

export async function wayBack(row: SessionRow, path: string | undefined, shell: Shell): Promise<WayBack> {
  const { sourceKind, sourceId, cwd, delegated } = row;
  if (!sourceKind || !sourceId) return { command: null, url: null, isGone: false };
  const source = sourceOf(sourceKind);
  // An export is only a download, and a dsh log may have come from any file, so their going says nothing.
  const isGone = source.resumeWith !== undefined && path !== undefined && !(await stillHas(source, path, sourceId));
  const words = !delegated && !isGone && source.resumeWith?.(sourceId);
  return {
    command: words ? resumeCommand(words, sourceId, cwd, shell) : null,
    url: source.webAddress?.(sourceId) ?? null,
    isGone,
  };
}
