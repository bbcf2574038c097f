import { DogearError } from '../../shared/errors.ts';
import { type Clock, systemClock } from './clock.ts';

/** Secrets, by name. They are never in the store, so no backup or export can hold one. */
export interface Vault {
  get(name: string): Promise<string | null>;
  set(name: string, secret: string | null): Promise<void>;
}

/** What the core needs of the program that runs it. */
export interface Host {
  clock: Clock;
  fetch: typeof fetch;
  env: Record<string, string | undefined>;
  /** Only the app has one. Without it, the model comes from the environment alone. */
  vault?: Vault;
}

export const plainHost: Host = { clock: systemClock, fetch: (...args) => fetch(...args), env: process.env };

export function requireVault({ vault }: Host): Vault {
  if (!vault)
    throw new DogearError('api/forbidden', 'Keys are kept by the app. Do this there, or while it is running.');
  return vault;
}
