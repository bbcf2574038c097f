import { firstSchema } from './001-first-schema.ts';

/** Migration n takes the store from schema n - 1 to n. A released one is never edited, and none rewrites events. */
export const MIGRATIONS: readonly string[] = [firstSchema];
