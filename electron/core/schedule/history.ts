import type { Database, Statement } from 'better-sqlite3';
import { toIso } from '../../../shared/instants.ts';
import { isLate, type Occurrence } from '../../../shared/schedule/reminder.ts';

export interface OccurrenceRow {
  reminderId: string;
  scheduledAt: number;
  outcome: Occurrence['outcome'];
  count: number;
  recordedAt: number;
  reason: string | null;
}

/** What became of each occurrence. The store allows one record per reminder and instant. */
export class History {
  readonly #insert: Statement<[OccurrenceRow]>;
  readonly #has: Statement<[string, number]>;
  readonly #list: Statement<[string], OccurrenceRow>;

  constructor(db: Database) {
    this.#insert = db.prepare(
      `INSERT INTO occurrences (reminder_id, scheduled_at, outcome, count, recorded_at, reason)
       VALUES (@reminderId, @scheduledAt, @outcome, @count, @recordedAt, @reason)`,
    );
    this.#has = db.prepare('SELECT 1 FROM occurrences WHERE reminder_id = ? AND scheduled_at = ?');
    this.#list = db.prepare(
      `SELECT reminder_id AS reminderId, scheduled_at AS scheduledAt, outcome, count, recorded_at AS recordedAt, reason
       FROM occurrences WHERE reminder_id = ? ORDER BY scheduled_at DESC`,
    );
  }

  record(occurrence: OccurrenceRow): void {
    this.#insert.run(occurrence);
  }

  has(reminderId: string, scheduledAt: number): boolean {
    return this.#has.get(reminderId, scheduledAt) !== undefined;
  }

  list(reminderId: string): Occurrence[] {
    return this.#list.all(reminderId).map((row) => ({
      ...row,
      scheduledAt: toIso(row.scheduledAt),
      recordedAt: toIso(row.recordedAt),
      late: row.outcome === 'delivered' && isLate(row.scheduledAt, row.recordedAt),
    }));
  }
}
