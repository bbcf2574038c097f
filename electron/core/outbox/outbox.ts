import type { Database } from 'better-sqlite3';
import { CHANNELS, type ChannelName } from '../../../shared/outbox.ts';
import type { Delivery } from '../../../shared/schedule/reminder.ts';

type DeliveryName = Pick<Delivery, 'reminderId' | 'scheduledAt'>;

export interface OutboxRow {
  id: number;
  reminderId: string;
  scheduledAt: number;
  state: 'held' | 'owed' | 'sent' | 'replaced';
  receipt: string | null;
}

const SELECT = 'SELECT id, reminder_id AS reminderId, scheduled_at AS scheduledAt, state, receipt FROM outbox';

const AMONG = 'id IN (SELECT value FROM json_each(?))';

function prepare(db: Database) {
  return {
    // As one value, since fetching each row by itself costs several times as much.
    among: db
      .prepare<[string], string>(
        `SELECT json_group_array(json_array(id, reminder_id, scheduled_at, state, receipt)) FROM outbox WHERE ${AMONG}`,
      )
      .pluck(),
    of: db.prepare<[string], OutboxRow>(`${SELECT} WHERE channel = ? ORDER BY id`),
    ids: db.prepare<[string], number>('SELECT id FROM outbox WHERE channel = +? ORDER BY reminder_id').pluck(),
    dropReplaced: db.prepare<[string]>(
      `DELETE FROM outbox WHERE reminder_id = ? AND state = 'replaced' AND receipt IS NULL`,
    ),
    replace: db.prepare<[string]>(`UPDATE outbox SET state = 'replaced' WHERE reminder_id = ?`),
    add: db.prepare<[string, string, number, string]>(
      'INSERT INTO outbox (channel, reminder_id, scheduled_at, state) VALUES (?, ?, ?, ?)',
    ),
    anyHeld: db.prepare(`SELECT 1 FROM outbox WHERE state = 'held'`),
    release: db
      .prepare<[], string>(`UPDATE outbox SET state = 'owed' WHERE state = 'held' RETURNING reminder_id`)
      .pluck(),
    sent: db.prepare<[string, string]>(
      `UPDATE outbox SET receipt = ?, state = iif(state = 'replaced', state, 'sent') WHERE ${AMONG}`,
    ),
    forget: db.prepare<[string]>(`DELETE FROM outbox WHERE ${AMONG}`),
  };
}

/** What is owed to whom. Writers must hold a queue slot. */
export class Outbox {
  /** The phone is owed nothing while it is off. */
  reachesPhone = false;
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  /** One message for each channel, in place of the reminder's earlier ones. A held one waits for `releaseHeld`. */
  owe({ reminderId, scheduledAt }: DeliveryName, state: 'owed' | 'held'): void {
    // The latest unsent one is kept, since a channel may be sending it just now.
    this.#sql.dropReplaced.run(reminderId);
    this.#sql.replace.run(reminderId);
    for (const channel of this.reachesPhone ? [...CHANNELS, 'phone'] : CHANNELS)
      this.#sql.add.run(channel, reminderId, Date.parse(scheduledAt), state);
  }

  hasHeld(): boolean {
    return this.#sql.anyHeld.get() !== undefined;
  }

  /** Gives the ids of their reminders. */
  releaseHeld(): Set<string> {
    return new Set(this.#sql.release.all());
  }

  among(ids: number[]): OutboxRow[] {
    const rows: unknown[][] = JSON.parse(this.#sql.among.get(JSON.stringify(ids)) as string);
    return rows.map(
      ([id, reminderId, scheduledAt, state, receipt]) => ({ id, reminderId, scheduledAt, state, receipt }) as OutboxRow,
    );
  }

  /** In the order in which their occurrences are stored, which is the quickest to read. */
  idsOf(channel: ChannelName): number[] {
    return this.#sql.ids.all(channel);
  }

  rowsOf(channel: ChannelName | 'phone'): OutboxRow[] {
    return this.#sql.of.all(channel);
  }

  markSent(ids: number[], receipt: string | null): void {
    if (receipt === null) this.forget(ids);
    else this.#sql.sent.run(receipt, JSON.stringify(ids));
  }

  forget(ids: number[]): void {
    this.#sql.forget.run(JSON.stringify(ids));
  }
}
