import type { Database, Statement } from 'better-sqlite3';
import type { SessionWork } from '../../../../shared/agent/work.ts';
import { asMessage } from '../../../../shared/errors.ts';
import { DAY } from '../../../../shared/instants.ts';
import { KEPT_HISTORY } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { OccurrenceState } from '../../../../shared/schedule/reminder.ts';
import { LAST_INSTANT } from '../../../../shared/schedule/rule.ts';
import { checksumOf } from '../../base/checksum.ts';
import { PAGE } from '../../base/pausing.ts';
import { newOccurrence, type Occurrence } from '../model/occurrence.ts';
import type { OccurrenceChange } from '../model/revert.ts';

/** `details` is the rest of the occurrence, as JSON. */
interface Row {
  reminderId: string;
  scheduledAt: number;
  id: string;
  state: string;
  ringsAt: number;
  doneAt: number | null;
  runId: string | null;
  runSession: string | null;
  details: string;
  checksum: number;
}

export interface DoneRow {
  reminderId: string;
  occurrenceId: string;
  title: string;
  sessionId: string;
  scheduledAt: number;
  doneAt: number;
}

const SETTLED = ['done', 'skipped', 'missed', 'failed'];
const IS_OPEN = `state NOT IN ('done', 'skipped', 'missed', 'failed')`;
const OPEN = `occurrences INDEXED BY occurrences_open WHERE ${IS_OPEN}`;
const FIELDS = `reminder_id AS reminderId, scheduled_at AS scheduledAt, occurrences.id, state, rings_at AS ringsAt,
  done_at AS doneAt, run_id AS runId, run_session AS runSession, details, occurrences.checksum`;

function checksumOfRow(row: Omit<Row, 'checksum'>): number {
  const { reminderId, scheduledAt, id, state, ringsAt, doneAt, runId, runSession, details } = row;
  return checksumOf(reminderId, scheduledAt, id, state, ringsAt, doneAt, runId, runSession, details);
}

/** For long lists, since better-sqlite3 is slow to name the columns itself. */
function named([reminderId, scheduledAt, id, state, ringsAt, doneAt, runId, runSession, details, checksum]: unknown[]) {
  return { reminderId, scheduledAt, id, state, ringsAt, doneAt, runId, runSession, details, checksum } as Row;
}

function encode(reminderId: string, { scheduledAt, id, state, ringsAt, doneAt, ...details }: Occurrence): Row {
  const { id: runId = null, sessionId: runSession = null } = details.run ?? {};
  const row = {
    reminderId,
    scheduledAt,
    id,
    state,
    ringsAt,
    doneAt: doneAt ?? null,
    runId,
    runSession,
    details: JSON.stringify(details),
  };
  return { ...row, checksum: checksumOfRow(row) };
}

/** It says only that it is damaged. Unless it is plainly settled, it is due, so that the user can say whether it was done. */
function standIn({ id, scheduledAt, state }: Row): Occurrence {
  const at = Math.abs(scheduledAt) < LAST_INSTANT ? scheduledAt : 0;
  const reason = asMessage(worded('reminders.recordDamaged'));
  const failed: Occurrence = { ...newOccurrence(at, false, id), state: 'failed', outcome: 'failed', reason };
  const ring = { at, sessionId: '', messageSeq: null, missed: 0, problem: asMessage(worded('reminders.ringDamaged')) };
  return SETTLED.includes(state) ? failed : { ...failed, state: 'due', ring };
}

function decode(row: Row): Occurrence {
  if (checksumOfRow(row) !== row.checksum) return standIn(row);
  const occurrence: Occurrence = JSON.parse(row.details);
  occurrence.id = row.id;
  occurrence.scheduledAt = row.scheduledAt;
  occurrence.ringsAt = row.ringsAt;
  occurrence.state = row.state as OccurrenceState;
  if (row.doneAt !== null) occurrence.doneAt = row.doneAt;
  return occurrence;
}

/** For the doctor: the reminders that have a damaged occurrence. */
export function withDamagedHistory(store: Database): string[] {
  return Iterator.from(store.prepare<[], Row>(`SELECT ${FIELDS} FROM occurrences`).iterate())
    .flatMap((row) => (checksumOfRow(row) === row.checksum ? [] : [row.reminderId]))
    .toArray();
}

function prepare(db: Database) {
  const select = <Args extends unknown[], Given = Row>(rest: string): Statement<Args, Given> =>
    db.prepare(`SELECT ${FIELDS} FROM ${rest}`);
  const ofReminder = 'occurrences WHERE reminder_id = +@id';
  const before = `FROM ${ofReminder} AND scheduled_at < +@since`;
  return {
    // From the latest of the rule's own before `since`, which may be a stretch that reaches past it.
    since: select<[{ id: string; since: number }]>(
      `${ofReminder} AND scheduled_at >= coalesce(
         (SELECT scheduled_at ${before} AND NOT instr(id, '+') ORDER BY scheduled_at DESC LIMIT 1),
         (SELECT max(scheduled_at) ${before}), +@since) ORDER BY scheduled_at`,
    ),
    openBefore: select<[string, number]>(`${OPEN} AND reminder_id = ? AND scheduled_at < ?`),
    openAmong: select<[string], unknown[]>(
      `(SELECT value FROM json_each(?)) CROSS JOIN ${OPEN} AND reminder_id = value`,
    ).raw(),
    inNoState: db.prepare<[], string>(`SELECT reminder_id FROM ${OPEN} AND state NOT IN ('ahead', 'due')`).pluck(),
    lastDone: select<[{ id: string }]>(
      `${ofReminder} AND +done_at IS NOT NULL ORDER BY +done_at DESC, scheduled_at DESC LIMIT 1`,
    ),
    page: select<[{ id: string; before: number; limit: number }]>(
      `${ofReminder} AND scheduled_at < @before AND iif(json_valid(details), details ->> 'outcome', 1) IS NOT NULL
       ORDER BY scheduled_at DESC, occurrences.id DESC LIMIT @limit`,
    ),
    byRun: select<[string]>('occurrences WHERE run_id = ?'),
    ranIn: select<[string]>('occurrences WHERE run_session = ?'),
    aheadIn: select<[string]>(`occurrences WHERE run_session = ? AND state = 'ahead'`),
    doneWithin: select<[{ id: string; from: number; to: number }]>(
      `${ofReminder} AND +done_at IS NOT NULL AND rings_at >= @from AND rings_at < @to ORDER BY rings_at`,
    ),
    withDoneWithin: db
      .prepare<[number, number], string>(
        `SELECT DISTINCT reminder_id FROM occurrences INDEXED BY occurrences_done
         WHERE done_at IS NOT NULL AND rings_at >= ? AND rings_at < ?`,
      )
      .pluck(),
    // What was done stays in the Logbook when its reminder is deleted or stopped.
    doneSince: db.prepare<[number, number, number, string, string], Row & Pick<DoneRow, 'title' | 'sessionId'>>(
      `SELECT ${FIELDS}, coalesce(live.title, removed.title) AS title, coalesce(live.session_id, removed.session_id) AS sessionId
       FROM occurrences LEFT JOIN reminders AS live ON live.id = reminder_id
       LEFT JOIN removed_reminders AS removed ON removed.id = reminder_id
       WHERE done_at >= ? AND (done_at, scheduled_at, reminder_id, occurrences.id) < (?, ?, ?, ?)
         AND coalesce(live.id, removed.id) IS NOT NULL
       ORDER BY done_at DESC, scheduled_at DESC, reminder_id DESC, occurrences.id DESC LIMIT ${PAGE}`,
    ),
    save: db.prepare<[Row]>(
      `INSERT OR REPLACE INTO occurrences
       VALUES (@reminderId, @scheduledAt, @id, @state, @ringsAt, @doneAt, @runId, @runSession, @details, @checksum)`,
    ),
    remove: db.prepare<[string, number, string]>(
      'DELETE FROM occurrences WHERE reminder_id = ? AND scheduled_at = ? AND id = ?',
    ),
    // Runs of the last two days stay, since the daily cap counts them.
    prune: db.prepare<[{ id: string; runsSince: number }]>(
      `DELETE FROM ${ofReminder} AND scheduled_at <= (
         SELECT scheduled_at FROM ${ofReminder} ORDER BY scheduled_at DESC LIMIT 1 OFFSET ${KEPT_HISTORY})
       AND +done_at IS NULL AND NOT (${IS_OPEN}) AND (+run_id IS NULL OR scheduled_at <= +@runsSince)`,
    ),
    forgetSession: db.prepare<[{ id: string }]>(
      `DELETE FROM occurrences WHERE reminder_id IN (
         SELECT id FROM reminders WHERE session_id = +@id UNION SELECT id FROM removed_reminders WHERE session_id = +@id)`,
    ),
  };
}

/** The stored occurrences. They stay while their reminder is removed, so that undo is whole. Writers must hold a queue slot. */
export class OccurrenceRows {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  /** Those from `since` on, the latest before it, and all that are open. */
  around(id: string, since: number, withLastDone: boolean): Occurrence[] {
    const rows = this.#sql.since.all({ id, since });
    if (rows[0] && rows[0].scheduledAt < since) rows.unshift(...this.#sql.openBefore.all(id, rows[0].scheduledAt));
    const done = withLastDone ? this.#sql.lastDone.get({ id }) : undefined;
    return (done && !rows.some((row) => row.id === done.id) ? [done, ...rows] : rows).map(decode);
  }

  /** Those that are ahead or due, by reminder. */
  openAmong(reminderIds: string[]): Map<string, Occurrence[]> {
    const open = new Map<string, Occurrence[]>();
    for (const columns of this.#sql.openAmong.all(JSON.stringify([...new Set(reminderIds)]))) {
      const row = named(columns);
      const own = open.get(row.reminderId);
      if (own) own.push(decode(row));
      else open.set(row.reminderId, [decode(row)]);
    }
    return open;
  }

  /** The reminders with one whose state is damaged. It is due without their rows knowing. */
  withDamagedState(): string[] {
    return this.#sql.inNoState.all();
  }

  /** Those that were delivered or given up, latest first. */
  history(id: string, before: number, limit: number): Occurrence[] {
    return this.#sql.page.all({ id, before, limit }).map(decode);
  }

  withRun(runId: string): { reminderId: string; occurrence: Occurrence } | undefined {
    const row = this.#sql.byRun.get(runId);
    return row && { reminderId: row.reminderId, occurrence: decode(row) };
  }

  runningIn(sessionId: string): SessionWork['runs'] {
    return this.#sql.aheadIn.all(sessionId).flatMap((row) => {
      const state = decode(row).run?.state;
      return state === 'waiting' || state === 'running' ? { reminderId: row.reminderId, state } : [];
    });
  }

  /** Those that were done, and rang or were to ring in `[from, to)`. */
  doneWithin(id: string, from: number, to: number): { id: string; time: number }[] {
    const rows = this.#sql.doneWithin.all({ id, from, to });
    return rows.flatMap((row) => (checksumOfRow(row) === row.checksum ? { id: row.id, time: row.ringsAt } : []));
  }

  withDoneWithin(from: number, to: number): string[] {
    return this.#sql.withDoneWithin.all(from, to);
  }

  wasEverDone(reminderId: string): boolean {
    return this.#sql.lastDone.get({ id: reminderId }) !== undefined;
  }

  /** In `[from, to)`, latest first, read a page at a time. */
  *doneBetween(from: number, to: number): Generator<DoneRow> {
    let last: [number, number, string, string] | undefined = [to, -Infinity, '', ''];
    while (last) {
      const page = this.#sql.doneSince.all(from, ...last);
      for (const row of page) {
        const { reminderId, id, title, sessionId, scheduledAt } = row;
        const doneAt = row.doneAt as number;
        if (checksumOfRow(row) === row.checksum)
          yield { reminderId, occurrenceId: id, title, sessionId, scheduledAt, doneAt };
        last = [doneAt, scheduledAt, reminderId, id];
      }
      if (page.length < PAGE) last = undefined;
    }
  }

  /** Old history makes room for what is new, except for what was done. */
  write(reminderId: string, changes: OccurrenceChange[], now: number): void {
    for (const { before, after } of changes) {
      if (after) this.#sql.save.run(encode(reminderId, after));
      else if (before) this.#sql.remove.run(reminderId, before.scheduledAt, before.id);
    }
    if (changes.some(({ before }) => !before)) this.#sql.prune.run({ id: reminderId, runsSince: now - 2 * DAY });
  }

  /** Also blanks the answers that it gave to reminders that have moved on to another session. */
  forgetSession(sessionId: string): void {
    this.#sql.forgetSession.run({ id: sessionId });
    for (const row of this.#sql.ranIn.all(sessionId)) {
      const occurrence = decode(row);
      if (occurrence.ring?.result)
        this.#sql.save.run(encode(row.reminderId, { ...occurrence, ring: { ...occurrence.ring, result: '' } }));
    }
  }
}
