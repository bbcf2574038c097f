import { closeSync, openSync } from 'node:fs';
import { delimiter } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { shellEnv } from 'shell-env';
import { SECOND } from '../../../shared/instants.ts';

/** A shell's profile may wait for input that never comes. */
const PATIENCE = 10 * SECOND;

let loginEnv: Promise<NodeJS.ProcessEnv | undefined> | undefined;

function hasTerminal(): boolean {
  try {
    closeSync(openSync('/dev/tty', 'r'));
    return true;
  } catch {
    return false;
  }
}

/** Folders that only this process has, such as a virtual environment's, stay first. The rest keep the shell's order. */
export function mergePaths(own = '', ofShell = ''): string {
  const shell = ofShell.split(delimiter);
  return [...own.split(delimiter).filter((folder) => !shell.includes(folder)), ...shell]
    .filter(Boolean)
    .join(delimiter);
}

/** Started from a menu or as a service, a program lacks what the user's shell adds: the folder of npx, or an agent's key. */
export async function terminalEnv(): Promise<NodeJS.ProcessEnv> {
  // In a terminal it is the shell's already, and a second interactive shell would take over the keyboard.
  if (hasTerminal()) return { ...process.env, PATH: process.env.PATH };
  loginEnv ??= shellEnv(process.env.SHELL).catch(() => undefined);
  const ofShell = await Promise.race([loginEnv, sleep(PATIENCE, undefined, { ref: false })]);
  return { ...ofShell, ...process.env, PATH: mergePaths(process.env.PATH, ofShell?.PATH) };
}
