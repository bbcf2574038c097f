import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { firstSchema } from './001-first-schema.ts';
import { clocksOutboxOrigins } from './002-clocks-outbox-origins.ts';
import { doneAndSnoozes } from './003-done-and-snoozes.ts';
import { sourcesAndRevisions } from './004-sources-and-revisions.ts';
import { agentsAndPhone } from './005-agents-and-phone.ts';
import { moreChecksums } from './006-more-checksums.ts';
import { inboxRows } from './007-inbox-rows.ts';
import { draftsAndDeletions } from './008-drafts-and-deletions.ts';
import { oneReminderOneRow } from './009-one-reminder-one-row.ts';
import { originals } from './010-originals.ts';
import { lists } from './011-lists.ts';
import { agentStates } from './012-agent-states.ts';
import { waitingReminders } from './013-waiting-reminders.ts';
import { repositories } from './014-repositories.ts';
import { syncedLists } from './015-synced-lists.ts';

/** SQL, or a function where rows have to be taken apart. */
export type Migration = string | ((db: Database) => void);

/** Migration n takes the store from schema n - 1 to n. A released one is never edited, and none rewrites events. */
export const MIGRATIONS: readonly Migration[] = [
  firstSchema,
  clocksOutboxOrigins,
  doneAndSnoozes,
  sourcesAndRevisions,
  agentsAndPhone,
  moreChecksums,
  inboxRows,
  draftsAndDeletions,
  oneReminderOneRow,
  originals,
  lists,
  agentStates,
  waitingReminders,
  repositories,
  syncedLists,
];

/** What migrations call and SQLite lacks. */
export function addMigrationFunctions(db: Database): void {
  db.function('crc32', (text) => BigInt(crc32(String(text))));
  db.function('sha256', (text) => (text === null ? null : hash('sha256', String(text))));
}
