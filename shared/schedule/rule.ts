import { DogearError } from '../errors.ts';

/** Instants are written as `Date.toISOString()` writes them. */
export type Rule = { kind: 'once'; at: string } | { kind: 'interval'; start: string; seconds: number };

export const SHORTEST_INTERVAL_SECONDS = 60;
export const LAST_INSTANT = Date.UTC(9999, 11, 30);

export function invalidRule(message: string): DogearError {
  return new DogearError('schedule/invalid-rule', message);
}
