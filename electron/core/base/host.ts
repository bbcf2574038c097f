import { homedir } from 'node:os';
import { type Clock, systemClock } from './clock.ts';

/** The system's protection for secrets. */
export interface Keyring {
  seal(secret: string): Promise<string>;
  /** Null for what was sealed on another machine, or by a keyring that has been reset. */
  unseal(sealed: string): Promise<string | null>;
}

/** What the core needs of the program that runs it. */
export interface Host {
  /** The user's home folder, where other agents are looked for. With none, no agent is found. */
  home?: string;
  clock: Clock;
  fetch: typeof fetch;
  env: Record<string, string | undefined>;
  /** What a program would have if the user started it in a terminal. */
  commandEnv(): Promise<NodeJS.ProcessEnv>;
  /** Only the app has one. Without it, the model comes from the environment alone. */
  keyring?: Keyring;
}

export const plainHost: Host = {
  clock: systemClock,
  fetch: (...args) => fetch(...args),
  home: homedir(),
  env: process.env,
  commandEnv: async () => (await import('./shell-env.ts')).terminalEnv(),
};
