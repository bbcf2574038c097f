import { AsyncLocalStorage } from 'node:async_hooks';
import { ownTerminal, type Terminal } from './terminal.ts';

/** Set while an owner runs a command for another process. It may run several at once. */
export const clientTerminal = new AsyncLocalStorage<Terminal>();
let own: Terminal | undefined;

export function terminal(): Terminal {
  const client = clientTerminal.getStore();
  if (client) return client;
  own ??= ownTerminal();
  return own;
}
