import type { Database } from 'better-sqlite3';
import { toIso } from '../../../../shared/instants.ts';
import { decodeWording, encodeWording, inEnglish, type Words } from '../../../../shared/locales/wording.ts';
import type { Quote } from '../../../../shared/quote.ts';
import type { Delivery } from '../../../../shared/schedule/reminder.ts';
import type { NoticeBoard } from '../../base/notice-board.ts';
import type { Transaction } from '../../base/queue.ts';
import type { Outbox } from '../../outbox/index.ts';
import type { OccurrenceRow } from './history.ts';

/** A reminder's latest ring, and what its owner has done about it. */
export interface Ring {
  reminderId: string;
  state: 'due' | 'snoozed' | 'done';
  kind: 'occurrence' | 'result' | 'warning';
  /** Where its message went. */
  sessionId: string;
  messageSeq: number | null;
  /** A model's answer. */
  result: string | null;
  scheduledAt: number;
  deliveredAt: number;
  /** The time on its row, which a snooze moves. */
  dueAt: number;
  allDay: 0 | 1;
  missed: number;
  problem: string | null;
  wording: string | null;
  again: NonNullable<Delivery['again']> | null;
  warnsOf: number | null;
}

type Essentials = Pick<Ring, 'reminderId' | 'sessionId' | 'messageSeq' | 'scheduledAt' | 'deliveredAt'>;

export function newRing(given: Essentials & Partial<Ring>, problem: Words | null = null): Ring {
  return {
    state: 'due',
    kind: 'occurrence',
    result: null,
    dueAt: given.scheduledAt,
    allDay: 0,
    missed: 0,
    problem: problem && inEnglish(problem),
    wording: encodeWording(problem),
    again: null,
    warnsOf: null,
    ...given,
  };
}

/** For an occurrence that is due again after its ring was replaced. */
export function ringOf(
  { sessionId }: { sessionId: string },
  { reminderId, scheduledAt, recordedAt }: OccurrenceRow,
): Ring {
  return newRing({ reminderId, sessionId, messageSeq: null, scheduledAt, deliveredAt: recordedAt });
}

/** The words and the session are the reminder's own, as they now are. */
export function deliveryOf(
  ring: Ring,
  reminder: { sessionId: string; title: string; text?: string; quote?: Quote },
): Delivery {
  return {
    reminderId: ring.reminderId,
    sessionId: reminder.sessionId,
    messageSeq: ring.sessionId === reminder.sessionId ? ring.messageSeq : null,
    title: reminder.title,
    text: ring.result ?? (ring.kind === 'warning' ? '' : (reminder.text ?? '')),
    scheduledAt: toIso(ring.scheduledAt),
    deliveredAt: toIso(ring.deliveredAt),
    missed: ring.missed,
    problem: ring.problem,
    ...decodeWording(ring.wording),
    ...(reminder.quote && ring.result === null && { quote: reminder.quote }),
    ...(ring.again && { again: ring.again }),
    ...(ring.warnsOf !== null && { warnsOf: toIso(ring.warnsOf) }),
  };
}

const FIELDS = `reminder_id AS reminderId, state, kind, rings.session_id AS sessionId, message_seq AS messageSeq, result,
  scheduled_at AS scheduledAt, delivered_at AS deliveredAt, due_at AS dueAt, all_day AS allDay, missed, problem, wording,
  again, warns_of AS warnsOf`;
const WORDS = `reminders.session_id AS nowIn, reminders.title, iif(json_valid(definition), definition ->> 'text', '') AS text,
  iif(json_valid(definition), definition -> 'quote', NULL) AS quote`;
const JOINED = 'FROM rings JOIN reminders ON reminders.id = reminder_id';
// If its snooze is gone, whatever the cause, a ring is due again. So none is ever dropped unseen.
const IS_DUE = `state != 'done' AND (state = 'due' OR NOT EXISTS (
  SELECT 1 FROM reminders AS snooze WHERE snooze.snooze_of = reminder_id AND +snooze.status = 'active'
    AND iif(json_valid(snooze.definition), snooze.definition ->> 'postponedFrom', 1) IS NULL))`;
// It is hidden, not removed, while its reminder is deleted or its session archived, so that undo is whole.
const IS_SHOWN = `${IS_DUE} AND EXISTS (SELECT 1 FROM sessions WHERE sessions.id = reminders.session_id AND archived_at IS NULL)`;

type Joined = Ring & { nowIn: string; title: string; text: string; quote: string | null };

function asDelivery(row: Joined): Delivery {
  return deliveryOf(row, {
    sessionId: row.nowIn,
    title: row.title,
    text: row.text,
    quote: JSON.parse(row.quote ?? 'null'),
  });
}

function prepare(db: Database) {
  return {
    one: db.prepare<[string], Ring>(`SELECT ${FIELDS} FROM rings WHERE reminder_id = ?`),
    shown: db.prepare<[string], Joined>(`SELECT ${FIELDS}, ${WORDS} ${JOINED} WHERE reminder_id = ? AND ${IS_SHOWN}`),
    list: db.prepare<[], Joined>(
      `SELECT ${FIELDS}, ${WORDS} ${JOINED} WHERE ${IS_SHOWN} ORDER BY delivered_at DESC, scheduled_at DESC, reminder_id`,
    ),
    dueIds: db
      .prepare<[number], string>(`SELECT reminder_id ${JOINED} WHERE ${IS_SHOWN} ORDER BY due_at LIMIT ?`)
      .pluck(),
    anyIn: db.prepare<[string]>(
      `SELECT 1 FROM rings INDEXED BY rings_unfinished CROSS JOIN reminders ON reminders.id = reminder_id
       WHERE reminders.session_id = ? AND ${IS_DUE}`,
    ),
    save: db.prepare<[Ring]>(
      `INSERT OR REPLACE INTO rings VALUES (@reminderId, @state, @kind, @sessionId, @messageSeq, @result, @scheduledAt,
         @deliveredAt, @dueAt, @allDay, @missed, @problem, @wording, @again, @warnsOf)`,
    ),
    remove: db.prepare<[string]>('DELETE FROM rings WHERE reminder_id = ?'),
    forgetOwn: db.prepare<[{ id: string }]>(
      `DELETE FROM rings WHERE reminder_id IN (
         SELECT id FROM reminders WHERE session_id = @id UNION SELECT id FROM removed_reminders WHERE session_id = @id)`,
    ),
    forgetMoved: db.prepare<[string]>(`UPDATE rings SET result = iif(result IS NULL, NULL, '') WHERE session_id = ?`),
  };
}

/** What has arrived. It is stored, so it holds whatever the system fails to show. */
export class Rings {
  readonly #sql: ReturnType<typeof prepare>;
  readonly #notices: NoticeBoard;
  readonly #outbox: Outbox;

  constructor(db: Database, notices: NoticeBoard, outbox: Outbox) {
    this.#sql = prepare(db);
    this.#notices = notices;
    this.#outbox = outbox;
  }

  find(reminderId: string): Ring | undefined {
    return this.#sql.one.get(reminderId);
  }

  /** Due or snoozed. */
  unfinished(reminderId: string): Ring | undefined {
    const ring = this.find(reminderId);
    return ring?.state === 'done' ? undefined : ring;
  }

  /** The reminders that are due, longest due first. */
  dueIds(most: number = Number.MAX_SAFE_INTEGER): string[] {
    return this.#sql.dueIds.all(most);
  }

  /** Those that are neither done nor snoozed, latest first. */
  due(): Delivery[] {
    return this.#sql.list.all().map(asDelivery);
  }

  isAnyDueIn(sessionId: string): boolean {
    return this.#sql.anyIn.get(sessionId) !== undefined;
  }

  /** Those that this machine has yet to tell the user of. */
  unannounced(): Delivery[] {
    const owed = new Set(
      this.#outbox.rowsOf('local').flatMap(({ state, reminderId }) => (state === 'owed' ? reminderId : [])),
    );
    return this.due().filter(({ reminderId }) => owed.has(reminderId));
  }

  /** Stores it and tells the user. With `held`, its notifications wait for `releaseHeld`. */
  sound(transaction: Transaction, ring: Ring, held = false): void {
    this.#sql.save.run(ring);
    this.#outbox.owe({ reminderId: ring.reminderId, scheduledAt: toIso(ring.scheduledAt) }, held ? 'held' : 'owed');
    if (!held) this.#announce(transaction, ring.reminderId);
  }

  /** Stores it with no notification. */
  save(transaction: Transaction, ring: Ring): void {
    this.#sql.save.run(ring);
    if (ring.state !== 'due') this.#announceCleared(transaction, ring.reminderId);
  }

  remove(transaction: Transaction, reminderId: string): void {
    if (this.#sql.remove.run(reminderId).changes > 0) this.#announceCleared(transaction, reminderId);
  }

  /** Also the answers that it gave to reminders that have moved on to another session. */
  forgetSession(sessionId: string): void {
    this.#sql.forgetOwn.run({ id: sessionId });
    this.#sql.forgetMoved.run(sessionId);
  }

  hasHeld(): boolean {
    return this.#outbox.hasHeld();
  }

  releaseHeld(transaction: Transaction): void {
    for (const reminderId of this.#outbox.releaseHeld()) this.#announce(transaction, reminderId);
  }

  #announce(transaction: Transaction, reminderId: string): void {
    const row = this.#sql.shown.get(reminderId);
    if (row)
      transaction.afterCommit(() => this.#notices.publish({ type: 'reminder.delivered', delivery: asDelivery(row) }));
  }

  #announceCleared(transaction: Transaction, reminderId: string): void {
    transaction.afterCommit(() => this.#notices.publish({ type: 'due.cleared', reminderId }));
  }
}
