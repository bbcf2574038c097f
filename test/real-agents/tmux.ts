// The agent's own terminal, which tmux stands in for.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { env, HOME, project, setUp, until } from './rig.ts';

export const { terminal } = setUp;
export const terminalEnv = { ...env, ...setUp.terminalEnv?.(HOME) };
const tmux = (...args) =>
  execFileSync('tmux', ['-S', join(HOME, 'tmux'), ...args], { env: terminalEnv, encoding: 'utf8' });
export const screen = () => tmux('capture-pane', '-p');
export const see = (what, read, patience) => until(what, read, screen, patience);
export const press = (key) => tmux('send-keys', key);

export async function type(text) {
  tmux('send-keys', '-l', text);
  // An Enter that follows at once is taken for part of a paste.
  await sleep(700);
  press('Enter');
}

export async function openTerminal() {
  const size = ['-x', '160', '-y', '50'];
  tmux('new-session', '-d', ...size, '-c', project, ...terminal.command, ';', 'set', 'remain-on-exit', 'on');
  process.on('exit', () => tmux('kill-server'));
  await see('it has started', () => terminal.firstQuestion.shows.test(screen()));
  await sleep(1000);
  for (const key of terminal.firstQuestion.keys) press(key);
  await sleep(3000);
}
