import type { Database } from 'better-sqlite3';
import { DAY, toIso, toIsoOrNull } from '../../../../shared/instants.ts';
import { KEPT_HISTORY } from '../../../../shared/limits.ts';
import { decodeWording, encodeWording, inEnglish, type Words, worded } from '../../../../shared/locales/wording.ts';
import { isLate, type Occurrence, type Snooze } from '../../../../shared/schedule/reminder.ts';
import { PAGE } from '../../base/pausing.ts';
import { checksumOfRecord, decode, encode, FIELDS, type OccurrenceRow, type StoredRow } from './occurrence-row.ts';

/** What records were before an act, by their time. Undefined for one that the act made. */
export type Replaced = Map<number, OccurrenceRow | undefined>;

export interface DoneRow {
  reminderId: string;
  title: string;
  sessionId: string;
  scheduledAt: number;
  doneAt: number;
}

const KEPT_SNOOZES = 50;

const RANG_TWICE = worded('reminders.hadRungBefore');

type NewOccurrence = Pick<OccurrenceRow, 'reminderId' | 'scheduledAt' | 'outcome' | 'recordedAt'> &
  Partial<Omit<OccurrenceRow, 'reason'>> & { reason: Words | null };

const SELECT = `SELECT ${FIELDS} FROM occurrences WHERE reminder_id = ?`;

const INSERT = `INSERT INTO occurrences
  (reminder_id, scheduled_at, last_at, outcome, count, recorded_at, reason, wording, by_hand, second_ring, done_at, snoozes, checksum)
  VALUES (@reminderId, @scheduledAt, @lastAt, @outcome, @count, @recordedAt, @reason, @wording, @byHand, @secondRing, @doneAt, @snoozes, @checksum)`;

function prepare(db: Database) {
  const select = <Args extends unknown[]>(rest: string) => {
    const statement = db.prepare<unknown[], StoredRow>(`${SELECT} ${rest}`);
    const all = (...args: Args): OccurrenceRow[] => statement.all(...args).map(decode);
    return { all, get: (...args: Args): OccurrenceRow | undefined => all(...args)[0] };
  };
  return {
    insert: db.prepare<[StoredRow]>(INSERT),
    // Not a replace, which would take the record's run with it.
    rewrite: db.prepare<[StoredRow]>(
      `${INSERT} ON CONFLICT DO UPDATE SET last_at = @lastAt, outcome = @outcome, count = @count, recorded_at = @recordedAt,
         reason = @reason, wording = @wording, by_hand = @byHand, second_ring = @secondRing, done_at = @doneAt, snoozes = @snoozes,
         checksum = @checksum`,
    ),
    one: select<[string, number]>('AND scheduled_at = ?'),
    lastDone: select<[string]>('AND done_at IS NOT NULL ORDER BY done_at DESC, scheduled_at DESC LIMIT 1'),
    lastRung: select<[string]>(`AND outcome IN ('delivered', 'failed') ORDER BY scheduled_at DESC LIMIT 1`),
    skippedAfter: select<[string, number]>(`AND scheduled_at > ? AND outcome = 'skipped'`),
    within: select<[string, number, number]>('AND scheduled_at >= ? AND scheduled_at < ? ORDER BY scheduled_at'),
    // What an archive stopped was done all the same.
    doneSince: db.prepare<[number, number, number, string], StoredRow & DoneRow>(
      `SELECT ${FIELDS}, coalesce(live.title, stopped.title) AS title, coalesce(live.session_id, stopped.session_id) AS sessionId
       FROM occurrences LEFT JOIN reminders AS live ON live.id = reminder_id
       LEFT JOIN removed_reminders AS stopped ON stopped.id = reminder_id AND archive_round IS NOT NULL
       WHERE done_at >= ? AND (done_at, scheduled_at, reminder_id) < (?, ?, ?) AND coalesce(live.id, stopped.id) IS NOT NULL
       ORDER BY done_at DESC, scheduled_at DESC, reminder_id DESC LIMIT ${PAGE}`,
    ),
    withDoneIn: db
      .prepare<[number, number], string>(
        `SELECT DISTINCT reminder_id FROM occurrences INDEXED BY occurrences_done
         WHERE done_at IS NOT NULL AND scheduled_at >= ? AND scheduled_at < ?`,
      )
      .pluck(),
    // Runs of the last two days stay, since the daily cap counts them.
    prune: db.prepare<[{ id: string; since: number }]>(
      `DELETE FROM occurrences WHERE reminder_id = @id AND scheduled_at <= (
         SELECT scheduled_at FROM occurrences WHERE reminder_id = @id ORDER BY scheduled_at DESC LIMIT 1 OFFSET ${KEPT_HISTORY})
       AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.reminder_id = @id AND runs.scheduled_at = occurrences.scheduled_at
         AND (runs.state IN ('waiting', 'running') OR runs.scheduled_at > @since))`,
    ),
    page: select<[string, number, number]>('AND scheduled_at < ? ORDER BY scheduled_at DESC LIMIT ?'),
    countWithin: db
      .prepare<[string, number, number], number>(
        'SELECT total(count) FROM occurrences WHERE reminder_id = ? AND scheduled_at BETWEEN ? AND ? AND NOT by_hand',
      )
      .pluck(),
    secondRing: db
      .prepare<[string, number], OccurrenceRow['secondRing']>(
        'SELECT second_ring FROM occurrences WHERE reminder_id = ? AND scheduled_at = ?',
      )
      .pluck(),
    // What the user skipped ahead of its time, or ran by hand, was not the clock's doing.
    reopen: db
      .prepare<[string, number], number>(
        `UPDATE occurrences SET second_ring = 'owed'
         WHERE reminder_id = ? AND recorded_at > ? AND scheduled_at <= recorded_at AND outcome != 'missed' AND NOT by_hand
         RETURNING scheduled_at`,
      )
      .pluck(),
    closeReopened: db.prepare<[string, number, number]>(
      `UPDATE occurrences SET second_ring = NULL
       WHERE reminder_id = ? AND scheduled_at BETWEEN ? AND ? AND second_ring = 'owed'`,
    ),
    missedAfter: select<[string, number]>(`AND outcome = 'missed' AND last_at > ?`),
    forgetSession: db.prepare<[{ id: string }]>(
      `DELETE FROM occurrences WHERE reminder_id IN (
         SELECT id FROM reminders WHERE session_id = @id UNION SELECT id FROM removed_reminders WHERE session_id = @id)`,
    ),
    remove: db.prepare<[string, number]>('DELETE FROM occurrences WHERE reminder_id = ? AND scheduled_at = ?'),
  };
}

function snoozesIn({ snoozes }: Pick<OccurrenceRow, 'snoozes'>): Snooze[] {
  return JSON.parse(snoozes ?? '[]');
}

/** What became of each occurrence. The store allows one record per reminder and instant. */
export class History {
  readonly #sql: ReturnType<typeof prepare>;
  #watch: { reminderId: string; replaced: Replaced } | undefined;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  record(occurrence: NewOccurrence): void {
    const { reminderId, scheduledAt, outcome, reason } = occurrence;
    const again = this.#sql.secondRing.get(reminderId, scheduledAt) === 'owed';
    if (again && outcome === 'skipped') {
      this.closeReopened(reminderId, scheduledAt, scheduledAt);
      return;
    }
    this.#note(reminderId, scheduledAt);
    // What its owner did the first time stays on record.
    const { doneAt = null, snoozes = null } = (again && this.find(reminderId, scheduledAt)) || {};
    if (again) this.#sql.remove.run(reminderId, scheduledAt);
    this.#sql.insert.run(
      encode({
        count: 1,
        lastAt: scheduledAt,
        byHand: 0,
        doneAt,
        snoozes,
        secondRing: again ? 'done' : null,
        ...occurrence,
        reason: reason && inEnglish(reason),
        wording: occurrence.wording ?? encodeWording(reason),
      }),
    );
    this.#sql.prune.run({ id: occurrence.reminderId, since: occurrence.recordedAt - 2 * DAY });
  }

  amend(reminderId: string, scheduledAt: number, outcome: Occurrence['outcome'], reason: Words | null): void {
    this.#change(reminderId, scheduledAt, () => ({
      outcome,
      reason: reason && inEnglish(reason),
      wording: encodeWording(reason),
    }));
  }

  setDone(reminderId: string, scheduledAt: number, doneAt: number | null): void {
    this.#change(reminderId, scheduledAt, () => ({ doneAt }));
  }

  changeSnoozes(reminderId: string, scheduledAt: number, change: (snoozes: Snooze[]) => Snooze[]): void {
    this.#change(reminderId, scheduledAt, (row) => ({
      snoozes: JSON.stringify(change(snoozesIn(row)).slice(-KEPT_SNOOZES)),
    }));
  }

  remove(reminderId: string, scheduledAt: number): void {
    this.#note(reminderId, scheduledAt);
    this.#sql.remove.run(reminderId, scheduledAt);
  }

  /** For one that has not rung, when its time of day changes. */
  move(reminderId: string, from: number, to: number): void {
    const row = this.find(reminderId, from);
    this.remove(reminderId, from);
    if (row) this.rewrite({ ...row, scheduledAt: to, lastAt: to });
  }

  rewrite(row: OccurrenceRow): void {
    if (row.damaged) return;
    this.#note(row.reminderId, row.scheduledAt);
    this.#sql.rewrite.run(encode(row));
  }

  /** Does `work`, and says what it replaced in one reminder's history, so that it can be undone. */
  watching(reminderId: string, work: () => void): Replaced {
    const replaced: Replaced = new Map();
    this.#watch = { reminderId, replaced };
    try {
      work();
    } finally {
      this.#watch = undefined;
    }
    return replaced;
  }

  find(reminderId: string, scheduledAt: number): OccurrenceRow | undefined {
    return this.#sql.one.get(reminderId, scheduledAt);
  }

  /** The record of that occurrence, or of the run that it is in. */
  covering(reminderId: string, instant: number): OccurrenceRow | undefined {
    const row = this.#sql.page.get(reminderId, instant + 1, 1);
    return row && row.lastAt >= instant ? row : undefined;
  }

  latest(reminderId: string): OccurrenceRow | undefined {
    return this.#sql.page.get(reminderId, Number.MAX_SAFE_INTEGER, 1);
  }

  lastDone(reminderId: string): OccurrenceRow | undefined {
    return this.#sql.lastDone.get(reminderId);
  }

  lastRung(reminderId: string): OccurrenceRow | undefined {
    return this.#sql.lastRung.get(reminderId);
  }

  skippedAfter(reminderId: string, instant: number): OccurrenceRow[] {
    return this.#sql.skippedAfter.all(reminderId, instant);
  }

  /** Those in `[from, to)`. */
  within(reminderId: string, from: number, to: number): OccurrenceRow[] {
    return this.#sql.within.all(reminderId, from, to);
  }

  /** Latest first, read a page at a time. */
  *doneSince(instant: number): Generator<DoneRow> {
    let last: [number, number, string] | undefined = [Number.POSITIVE_INFINITY, 0, ''];
    while (last) {
      const page = this.#sql.doneSince.all(instant, ...last);
      for (const row of page) {
        const { reminderId, title, sessionId, scheduledAt, doneAt } = row;
        if (checksumOfRecord(row) === row.checksum) yield { reminderId, title, sessionId, scheduledAt, doneAt };
        last = [doneAt, scheduledAt, reminderId];
      }
      if (page.length < PAGE) last = undefined;
    }
  }

  /** The reminders that have a done occurrence in `[from, to)`. */
  withDoneIn(from: number, to: number): string[] {
    return this.#sql.withDoneIn.all(from, to);
  }

  /** For a record that is none of the rule's own: `instant`, or the nearest millisecond that has no record. */
  freeInstant(reminderId: string, instant: number, direction: 1 | -1 = -1): number {
    let free = instant;
    while (this.has(reminderId, free)) free += direction;
    return free;
  }

  forgetSession(sessionId: string): void {
    this.#sql.forgetSession.run({ id: sessionId });
  }

  has(reminderId: string, scheduledAt: number): boolean {
    return this.#sql.secondRing.get(reminderId, scheduledAt) !== undefined;
  }

  /** Whether it has a record, and is not to ring again. */
  isSettled(reminderId: string, scheduledAt: number): boolean {
    const secondRing = this.#sql.secondRing.get(reminderId, scheduledAt);
    return secondRing !== undefined && secondRing !== 'owed';
  }

  /** Has what the timer recorded after `instant` ring again. Returns the times of those occurrences. */
  reopenAfter(reminderId: string, instant: number): number[] {
    return this.#sql.reopen.all(reminderId, instant);
  }

  /** Reopened occurrences in `[from, to]` keep the record that they have, and do not ring again. */
  closeReopened(reminderId: string, from: number, to: number): void {
    this.#sql.closeReopened.run(reminderId, from, to);
  }

  /** How many of the rule's occurrences in `[from, to]` are accounted for already. */
  countWithin(reminderId: string, from: number, to: number): number {
    return this.#sql.countWithin.get(reminderId, from, to) ?? 0;
  }

  /** Removes and returns the missed runs that reach past `instant`. */
  takeMissedAfter(reminderId: string, instant: number): OccurrenceRow[] {
    const runs = this.#sql.missedAfter.all(reminderId, instant).filter(({ damaged }) => !damaged);
    for (const { scheduledAt } of runs) this.remove(reminderId, scheduledAt);
    return runs;
  }

  page(reminderId: string, before: number, limit: number): Occurrence[] {
    return this.#sql.page.all(reminderId, before, limit).map(({ byHand: _, secondRing, wording, ...row }) => ({
      ...row,
      ...decodeWording(wording),
      ...(row.reason === null && secondRing === 'done' && { reason: inEnglish(RANG_TWICE), wording: RANG_TWICE }),
      scheduledAt: toIso(row.scheduledAt),
      lastAt: toIso(row.lastAt),
      recordedAt: toIso(row.recordedAt),
      late: row.outcome === 'delivered' && isLate(row.scheduledAt, row.recordedAt),
      doneAt: toIsoOrNull(row.doneAt),
      snoozes: snoozesIn(row),
    }));
  }

  #change(reminderId: string, scheduledAt: number, change: (row: OccurrenceRow) => Partial<OccurrenceRow>): void {
    const row = this.find(reminderId, scheduledAt);
    if (row) this.rewrite({ ...row, ...change(row) });
  }

  #note(reminderId: string, scheduledAt: number): void {
    const watch = this.#watch;
    if (watch?.reminderId === reminderId && !watch.replaced.has(scheduledAt))
      watch.replaced.set(scheduledAt, this.find(reminderId, scheduledAt));
  }
}
