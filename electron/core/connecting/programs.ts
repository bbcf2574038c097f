import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import crossSpawn from 'cross-spawn';
import { commandLine } from '../../../shared/agent/outside-agents.ts';
import { DogearError, messageOf } from '../../../shared/errors.ts';
import { MINUTE } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { excerpt } from '../../../shared/text.ts';
import { maskSecrets } from '../base/secrets.ts';
import type { Place } from './agents.ts';

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function isInstalled(program: string, env: NodeJS.ProcessEnv): boolean {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat'] : [''];
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.some((folder) => endings.some((ending) => isRunnable(join(folder, program + ending))));
}

/** It runs in the home folder, so that no project's settings are read or changed. */
export async function runProgram([program = '', ...args]: string[], { home, env }: Place): Promise<void> {
  const child = crossSpawn(program, args, { cwd: home, env, stdio: ['ignore', 'pipe', 'pipe'], timeout: MINUTE });
  const said = Promise.all([child.stderr, child.stdout].map((stream) => (stream ? text(stream).catch(() => '') : '')));
  const failure = await once(child, 'exit').then(
    async ([status]) => (status === 0 ? undefined : (await said).join(' ').trim() || `status ${status}`),
    messageOf,
  );
  if (failure === undefined) return;
  const values = {
    command: commandLine([program, ...args]),
    said: excerpt(maskSecrets(stripVTControlCharacters(failure)), 500),
  };
  throw new DogearError('agent/failed', worded('connect.commandFailed', values));
}
