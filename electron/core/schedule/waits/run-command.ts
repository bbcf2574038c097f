// One run of the command that a reminder waits for.

import { once } from 'node:events';
import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../../../shared/errors.ts';
import { MINUTE, toIso } from '../../../../shared/instants.ts';
import { type Words, worded } from '../../../../shared/locales/wording.ts';
import { excerpt } from '../../../../shared/text.ts';
import type { Host } from '../../base/host.ts';
import { startTree } from '../../base/process-tree.ts';
import { programEnv } from '../../base/program-env.ts';
import { maskKnown } from '../../base/secrets.ts';
import type { CommandResult } from '../model/waiting.ts';

const LONGEST_RUN = MINUTE;
const LONGEST_OUTPUT = 2000;
/** More than is kept, so that a key is masked whole before it could be cut. */
const HELD_OUTPUT = 20_000;
const LONGEST_LINE = 200;
/** With these a shell says that a program is missing, or may not be run. */
const CANNOT_RUN = process.platform === 'win32' ? [9009] : [126, 127];
/** For its last words, which something that it left running could hold open for ever. */
const TIME_TO_DRAIN = 200;

function inShell(command: string, env: NodeJS.ProcessEnv): string[] {
  return process.platform === 'win32'
    ? [env.ComSpec ?? 'cmd.exe', '/d', '/s', '/c', command]
    : [env.SHELL || '/bin/sh', '-c', command];
}

/** When it resolves, the command has ended with all that it started. */
export async function runCommand(
  host: Host,
  command: string,
  folder: string,
  signal: AbortSignal,
): Promise<CommandResult> {
  const at = toIso(host.clock.now());
  const cannotRun = (said: Words): CommandResult => ({
    at,
    status: null,
    said: '',
    output: '',
    fault: worded('waits.cannotRun', { said }),
  });
  try {
    if (!isAbsolute(folder) || !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      return cannotRun(worded('agents.folderGone', { path: folder }));
    const { env, secrets } = await programEnv(host);
    signal.throwIfAborted();
    const tree = await startTree(inShell(command, env), folder, { ...env, PWD: folder });
    const { child } = tree;
    child.stdin.end();
    let held = '';
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text: string) => {
        held = (held + text).slice(-HELD_OUTPUT);
      });
    const closed = once(child, 'close').catch(() => {});
    const tooLong = new AbortController();
    const cancelTimer = host.clock.setTimer(LONGEST_RUN, () => tooLong.abort());
    const [status = null] = await once(child, 'exit', { signal: AbortSignal.any([signal, tooLong.signal]) }).catch(
      () => [],
    );
    cancelTimer();
    await Promise.race([closed, sleep(TIME_TO_DRAIN)]);
    await tree.end({ atOnce: true });

    const plain = stripVTControlCharacters(held)
      .replace(/\r\n?/g, '\n')
      .replace(/[^\P{Cc}\n\t]/gu, '');
    const output = maskKnown(plain, secrets).trimEnd().slice(-LONGEST_OUTPUT).toWellFormed();
    const said = excerpt(output.split('\n').at(-1) ?? '', LONGEST_LINE);
    return CANNOT_RUN.includes(status) ? cannotRun(said || String(status)) : { at, status, said, output };
  } catch (error) {
    return cannotRun(messageOf(error));
  }
}
