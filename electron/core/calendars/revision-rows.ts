import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { parseRevisions, type Revision } from './revisions.ts';

function prepare(db: Database) {
  return {
    find: db
      .prepare<[string], string>('SELECT revisions FROM calendar_revisions WHERE uid = ? AND json_valid(revisions)')
      .pluck(),
    remove: db.prepare<[string]>('DELETE FROM calendar_revisions WHERE uid = ?'),
    save: db.prepare<[string, string]>('INSERT OR REPLACE INTO calendar_revisions VALUES (?, ?)'),
  };
}

/** The revisions of each UID that imports have taken. They outlive deleting for good, so they hold no words. */
export class RevisionRows {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  find(uid: string): Revision[] {
    return parseRevisions(this.#sql.find.get(hash('sha256', uid)) ?? '[]');
  }

  /** Gives what `putBack` takes. */
  save(uid: string, revisions: Revision[]): [uidHash: string, before: string | null] {
    const key = hash('sha256', uid);
    const before = this.#sql.find.get(key) ?? null;
    this.#sql.save.run(key, JSON.stringify(revisions));
    return [key, before];
  }

  putBack(uidHash: string, before: string | null): void {
    if (before === null) this.#sql.remove.run(uidHash);
    else this.#sql.save.run(uidHash, before);
  }
}
