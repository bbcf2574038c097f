import { crc32 } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { toIso, toIsoOrNull } from '../../../../shared/instants.ts';
import { bareReminder, type Reminder, type ReminderStatus } from '../../../../shared/schedule/reminder.ts';
import { inPages } from '../../base/pausing.ts';

interface Row {
  id: string;
  sessionId: string;
  status: ReminderStatus;
  nextAt: number | null;
  armedAt: number;
  title: string;
  definition: string;
  checksum: number;
}

/** Copies of what the definition says, kept for their indexes. */
interface Indexed {
  dueAt: number | null;
  extraAt: number | null;
}

const COLUMNS = 'id, session_id, status, next_at, armed_at, title, definition, checksum, due_at, extra_at';
const FIELDS =
  'id, session_id AS sessionId, status, next_at AS nextAt, armed_at AS armedAt, title, definition, checksum';
const ORDER = 'ORDER BY next_at IS NULL, next_at, id';
const ACTIVE_OF_SESSION = "FROM reminders WHERE session_id = ? AND status = 'active'";
const IN_OPEN_SESSION =
  'NOT EXISTS (SELECT 1 FROM sessions INDEXED BY sessions_archived WHERE sessions.id = session_id AND archived_at IS NOT NULL)';
const MAY_RING = `status = 'active' AND set_aside = 0 AND ${IN_OPEN_SESSION}`;
const DUE = 'reminders INDEXED BY reminders_already_due WHERE due_at IS NOT NULL';
const ARMED = `FROM reminders WHERE next_at IS NOT NULL AND ${MAY_RING}`;
const CONDITIONAL = `FROM reminders INDEXED BY reminders_conditional
  WHERE (instr(definition, '"kind":"wait"') OR instr(definition, '"quietSince":')) AND status = 'active'`;
const WITH_EXTRA = `FROM reminders INDEXED BY reminders_extra WHERE extra_at IS NOT NULL AND ${MAY_RING}`;

function checksumOfRow(row: Omit<Row, 'checksum'>): number {
  return crc32(
    `${row.id}\n${row.sessionId}\n${row.status}\n${row.nextAt}\n${row.armedAt}\n${row.title}\n${row.definition}`,
  );
}

function encode(reminder: Reminder): Row & Indexed {
  const { id, sessionId, status, nextAt, armedAt, title, damaged: _, ...definition } = reminder;
  const extras = [definition.nagAt, definition.warnAt, definition.deadlineAt, definition.waiting?.givesUpAt].flatMap(
    (at) => (at ? Date.parse(at) : []),
  );
  const row = {
    id,
    sessionId,
    status,
    nextAt: nextAt === null ? null : Date.parse(nextAt),
    armedAt: Date.parse(armedAt),
    // SQLite would store half of a surrogate pair as something else, and the checksum would then fail.
    title: title.toWellFormed(),
    definition: JSON.stringify(definition),
  };
  const extraAt = extras.length > 0 ? Math.min(...extras) : null;
  return {
    ...row,
    checksum: checksumOfRow(row),
    dueAt: definition.dueAt ? Date.parse(definition.dueAt) : null,
    extraAt,
  };
}

/** A damaged row is set apart here, once: it is shown and kept, and has nothing that could ring. */
function decodeRow(row: Row): Reminder {
  const { id, sessionId, title, status } = row;
  if (checksumOfRow(row) !== row.checksum) return { ...bareReminder(row), damaged: true };
  // Added one by one: a spread took longer than all the rest of reading a row.
  const reminder: Reminder = JSON.parse(row.definition);
  reminder.id = id;
  reminder.sessionId = sessionId;
  reminder.title = title;
  reminder.status = status;
  reminder.nextAt = toIsoOrNull(row.nextAt);
  reminder.armedAt = toIso(row.armedAt);
  reminder.damaged = false;
  return reminder;
}

/** For long lists, since better-sqlite3 is slow to name the columns itself. */
function named([id, sessionId, status, nextAt, armedAt, title, definition, checksum]: unknown[]): Row {
  return { id, sessionId, status, nextAt, armedAt, title, definition, checksum } as Row;
}

/** As `ORDER` does. */
function soonestFirst(left: Pick<Row, 'id' | 'nextAt'>, right: Pick<Row, 'id' | 'nextAt'>): number {
  if (left.nextAt === right.nextAt) return left.id < right.id ? -1 : 1;
  return left.nextAt !== null && (right.nextAt === null || left.nextAt < right.nextAt) ? -1 : 1;
}

/** Reads only what every schema has, since a backup or a store that could not be upgraded is checked as it is. */
export function storedReminders(store: Database): Reminder[] {
  return store.prepare<[], Row>(`SELECT ${FIELDS} FROM reminders ${ORDER}`).all().map(decodeRow);
}

function prepare(db: Database) {
  const select = <Args extends unknown[], As = Row>(sql: string) => db.prepare<Args, As>(`SELECT ${FIELDS} ${sql}`);
  return {
    one: select<[string]>('FROM reminders WHERE id = ?'),
    among: select<[string]>('FROM (SELECT value FROM json_each(?)) CROSS JOIN reminders ON id = value'),
    ids: db.prepare<[], string>(`SELECT id FROM reminders ${ORDER}`).pluck(),
    page: select<[string, number]>('FROM reminders WHERE id > ? ORDER BY id LIMIT ?'),
    allOfSession: select<[string]>(`FROM reminders WHERE session_id = +? ${ORDER}`),
    // Admission's one read. It leaves out what the caller knows, and the sorting, which SQLite does by copying whole rows.
    activeOfSession: db.prepare<[string], Omit<Row, 'sessionId' | 'status'>>(
      `SELECT id, next_at AS nextAt, armed_at AS armedAt, title, definition, checksum ${ACTIVE_OF_SESSION}`,
    ),
    overdueIn: select<[string, number]>(`${ACTIVE_OF_SESSION} AND next_at <= ?`),
    due: select<[number, number]>(`${ARMED} AND next_at <= +? ORDER BY next_at, id LIMIT +?`),
    firstAfter: db
      .prepare<[number], number>(`SELECT next_at ${ARMED} AND next_at > ? ORDER BY next_at LIMIT 1`)
      .pluck(),
    idsWithoutTime: db
      .prepare<[number], string>(`SELECT id FROM reminders WHERE next_at IS NULL AND ${MAY_RING} LIMIT ?`)
      .pluck(),
    maybeToReview: select<[]>(
      `FROM reminders WHERE instr(definition, '"awaitsReview"') OR instr(definition, '"proposed"') OR instr(definition, '"waiting"') ${ORDER}`,
    ),
    conditional: select<[]>(CONDITIONAL),
    conditionalIn: select<[string]>(`${CONDITIONAL} AND session_id = ?`),
    idsWithDeadline: db
      .prepare<[], string>(
        `SELECT id FROM reminders INDEXED BY reminders_with_deadline WHERE instr(definition, '"deadline":"') AND ${MAY_RING}`,
      )
      .pluck(),
    extraDue: select<[number, number]>(`${WITH_EXTRA} AND extra_at <= +? ORDER BY extra_at LIMIT +?`),
    firstExtraAfter: db
      .prepare<[number], number>(`SELECT extra_at ${WITH_EXTRA} AND extra_at > ? ORDER BY extra_at LIMIT 1`)
      .pluck(),
    shownAmong: select<[string], unknown[]>(
      `FROM (SELECT value FROM json_each(?)) CROSS JOIN reminders ON id = value WHERE ${IN_OPEN_SESSION}`,
    ).raw(),
    dueIds: db.prepare<[], string>(`SELECT id FROM ${DUE}`).pluck(),
    firstDue: db.prepare<[number], string>(`SELECT id FROM ${DUE} AND ${IN_OPEN_SESSION} LIMIT ?`).pluck(),
    anyDueIn: db.prepare<[string]>('SELECT 1 FROM reminders WHERE session_id = ? AND +due_at IS NOT NULL'),
    stoppedEarlier: select<[string, number]>(
      `FROM removed_reminders WHERE session_id = +? AND archive_round < +? ${ORDER}`,
    ),
    archiveRound: db
      .prepare<[string], number | null>('SELECT archive_round FROM removed_reminders WHERE id = ?')
      .pluck(),
    anyArmedAfter: db.prepare<[number, string]>(
      `SELECT 1 FROM reminders WHERE armed_at > ? AND iif(json_valid(definition), definition ->> 'createdAt' < ?, 0)`,
    ),
    idsArmedAfter: db.prepare<[number], string>('SELECT id FROM reminders WHERE armed_at > ?').pluck(),
    activeIds: db.prepare<[], string>(`SELECT id FROM reminders WHERE status = 'active' ${ORDER}`).pluck(),
    activeAsStored: db.prepare<[], string>(`SELECT id FROM reminders WHERE status = 'active' ORDER BY rowid`).pluck(),
    idsUpTo: db
      .prepare<[number, number], string>(`SELECT id ${ARMED} AND next_at <= +? ORDER BY next_at, id LIMIT +?`)
      .pluck(),
    removed: select<[string]>('FROM removed_reminders WHERE id = ?'),
    stopped: select<[string, number]>(`FROM removed_reminders WHERE session_id = +? AND archive_round = +? ${ORDER}`),

    save: db.prepare<[Row & Indexed]>(
      `INSERT INTO reminders (${COLUMNS}) VALUES (@id, @sessionId, @status, @nextAt, @armedAt, @title, @definition, @checksum, @dueAt, @extraAt)
       ON CONFLICT (id) DO UPDATE SET session_id = @sessionId, status = @status, next_at = @nextAt,
         armed_at = @armedAt, title = @title, definition = @definition, checksum = @checksum, set_aside = 0,
         due_at = @dueAt, extra_at = @extraAt`,
    ),
    setAside: db.prepare<[string]>('UPDATE reminders SET set_aside = 1 WHERE id = ?'),
    copyOut: db.prepare<[number, number | null, string]>(
      `INSERT INTO removed_reminders (${COLUMNS}, removed_at, archive_round) SELECT ${COLUMNS}, ?, ? FROM reminders WHERE id = ?`,
    ),
    copyAllOut: db.prepare<[number, number, string]>(
      `INSERT INTO removed_reminders (${COLUMNS}, removed_at, archive_round) SELECT ${COLUMNS}, ?, ? ${ACTIVE_OF_SESSION}`,
    ),
    deleteAll: db.prepare<[string], string>(`DELETE ${ACTIVE_OF_SESSION} RETURNING id`).pluck(),
    copyBack: db.prepare<[string]>(
      `INSERT INTO reminders (${COLUMNS}) SELECT ${COLUMNS} FROM removed_reminders WHERE id = ?`,
    ),
    delete: db.prepare<[string]>('DELETE FROM reminders WHERE id = ?'),
    deleteCopy: db.prepare<[string]>('DELETE FROM removed_reminders WHERE id = ?'),
  };
}

/** The stored reminders, which are the only truth about them. Writers must hold a queue slot. */
export class ReminderRows {
  readonly #sql: ReturnType<typeof prepare>;
  readonly #decode: (row: Row) => Reminder;

  /** A session's snooze is read with the title that its session has now. */
  constructor(db: Database, sessionTitle: (sessionId: string) => string | undefined) {
    this.#sql = prepare(db);
    this.#decode = (row) => {
      const reminder = decodeRow(row);
      if (reminder.wakesSession && !reminder.titleEdited)
        reminder.title = sessionTitle(reminder.sessionId) ?? reminder.title;
      return reminder;
    };
  }

  /** Those that are there, read a page at a time as they are needed. */
  among(ids: string[]): Generator<Reminder> {
    return inPages(ids, (page) => this.#sql.among.all(JSON.stringify(page)).map(this.#decode));
  }

  /** The same without those of archived sessions. */
  shownAmong(ids: string[]): Reminder[] {
    return this.#sql.shownAmong.all(JSON.stringify(ids)).map(named).map(this.#decode);
  }

  /** Those with an occurrence or a warning that is due, longest due first. Only `most` leaves out archived sessions. */
  dueIds(most?: number): string[] {
    return most ? this.#sql.firstDue.all(most) : this.#sql.dueIds.all();
  }

  isAnyDueIn(sessionId: string): boolean {
    return this.#sql.anyDueIn.get(sessionId) !== undefined;
  }

  find(id: string): Reminder | undefined {
    const row = this.#sql.one.get(id);
    return row && this.#decode(row);
  }

  /** A session's active reminders, soonest first; with `all`, paused and ended ones too. */
  list({ sessionId, all }: { sessionId: string; all?: boolean | undefined }): Reminder[] {
    const sql = this.#sql;
    if (all) return sql.allOfSession.all(sessionId).map(this.#decode);
    return sql.activeOfSession
      .all(sessionId)
      .sort(soonestFirst)
      .map(({ id, nextAt, armedAt, title, definition, checksum }) =>
        this.#decode({ id, sessionId, status: 'active', nextAt, armedAt, title, definition, checksum }),
      );
  }

  /** `list`, also for all sessions. Those are read as they are needed, so that the caller can pause. */
  each({ sessionId, all }: { sessionId?: string | undefined; all?: boolean | undefined }): Iterable<Reminder> {
    if (sessionId !== undefined) return this.list({ sessionId, all });
    return this.among(all ? this.#sql.ids.all() : this.activeIds()).filter(({ status }) => all || status === 'active');
  }

  page(after: string, limit: number): Reminder[] {
    return this.#sql.page.all(after, limit).map(this.#decode);
  }

  /** Leaves out archived sessions, as does `firstDueAfter`. */
  due(now: number, most: number): Reminder[] {
    return this.#sql.due.all(now, most).map(this.#decode);
  }

  overdueIn(sessionId: string, now: number): Reminder[] {
    return this.#sql.overdueIn.all(sessionId, now).map(this.#decode);
  }

  /** Those that ring by then, and those that are active with no next time. */
  idsUpTo(instant: number, most: number = Number.MAX_SAFE_INTEGER): string[] {
    return [...this.#sql.idsUpTo.all(instant, most), ...this.#sql.idsWithoutTime.all(most)];
  }

  /** Soonest first. As they are stored is quicker for changing them all, since neighbours share a page. */
  activeIds(order: 'soonest' | 'as-stored' = 'soonest'): string[] {
    return (order === 'soonest' ? this.#sql.activeIds : this.#sql.activeAsStored).all();
  }

  maybeToReview(): Reminder[] {
    return this.#sql.maybeToReview.all().map(decodeRow);
  }

  /** The active ones that wait for something, or that typing would skip: of one session, or of all. */
  conditional(sessionId?: string): Reminder[] {
    const rows = sessionId === undefined ? this.#sql.conditional.all() : this.#sql.conditionalIn.all(sessionId);
    return rows.map(this.#decode).filter(({ damaged }) => !damaged);
  }

  idsWithDeadline(): string[] {
    return this.#sql.idsWithDeadline.all();
  }

  /** Those with a nag, a warning or a deadline to ring, or a wait to give up. */
  extraDue(now: number, most: number): Reminder[] {
    return this.#sql.extraDue.all(now, most).map(this.#decode);
  }

  /** When anything rings next; infinite if nothing does. */
  firstDueAfter(instant: number): number {
    const { firstAfter, firstExtraAfter } = this.#sql;
    return Math.min(...[firstAfter, firstExtraAfter].map((first) => first.get(instant) ?? Number.POSITIVE_INFINITY));
  }

  /** All that were armed after `instant`, if any of them was made before `madeBefore`. */
  idsArmedAfter(instant: number, madeBefore: string): string[] {
    return this.#sql.anyArmedAfter.get(instant, madeBefore) ? this.#sql.idsArmedAfter.all(instant) : [];
  }

  save(reminder: Reminder): void {
    this.#sql.save.run(encode(reminder));
  }

  setAside(id: string): void {
    this.#sql.setAside.run(id);
  }

  /** Deletes the row and keeps a copy for undo. `archiveRound` is null when the user deletes it. */
  remove(id: string, now: number, archiveRound: number | null): void {
    this.#sql.copyOut.run(now, archiveRound, id);
    this.#sql.delete.run(id);
  }

  /** `remove`, for all of a session's active rows at once. Gives their ids. */
  removeActive(sessionId: string, now: number, archiveRound: number): string[] {
    this.#sql.copyAllOut.run(now, archiveRound, sessionId);
    return this.#sql.deleteAll.all(sessionId);
  }

  putBack(id: string): void {
    this.#sql.copyBack.run(id);
    this.#sql.deleteCopy.run(id);
  }

  /** Whether the user deleted it or an archive stopped it. */
  findRemoved(id: string): Reminder | undefined {
    const row = this.#sql.removed.get(id);
    return row && this.#decode(row);
  }

  stoppedBy(sessionId: string, archiveRound: number): Reminder[] {
    return this.#sql.stopped.all(sessionId, archiveRound).map(this.#decode);
  }

  stoppedBefore(sessionId: string, archiveRound: number): Reminder[] {
    return this.#sql.stoppedEarlier.all(sessionId, archiveRound).map(this.#decode);
  }

  /** Null if the user deleted it, and undefined if it is not removed. */
  archiveRoundOf(id: string): number | null | undefined {
    return this.#sql.archiveRound.get(id);
  }
}
