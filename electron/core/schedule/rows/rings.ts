import type { Database } from 'better-sqlite3';
import { toIso } from '../../../../shared/instants.ts';
import { decodeWording, encodeWording, inEnglish, type Words, worded } from '../../../../shared/locales/wording.ts';
import type { Quote } from '../../../../shared/quote.ts';
import type { Delivery } from '../../../../shared/schedule/reminder.ts';
import { checksumOf } from '../../base/checksum.ts';
import type { NoticeBoard } from '../../base/notice-board.ts';
import { gatherWithPauses, inPages } from '../../base/pausing.ts';
import type { Transaction } from '../../base/queue.ts';
import { maskSecretsIn } from '../../base/secrets.ts';
import type { Outbox } from '../../outbox/index.ts';
import type { OccurrenceRow } from './occurrence-row.ts';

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

/** The words and the session are the reminder's own, as they now are. What comes from a conversation has its keys masked. */
export function deliveryOf(
  ring: Ring,
  reminder: { sessionId: string; title: string; text?: string; quote?: Quote; inNewSession?: boolean },
): Delivery {
  // A result is blanked when the session that gave it is deleted.
  const sessionId = reminder.inNewSession && ring.result !== '' ? ring.sessionId : reminder.sessionId;
  return {
    reminderId: ring.reminderId,
    sessionId,
    messageSeq: ring.sessionId === sessionId ? ring.messageSeq : null,
    title: reminder.title,
    text: maskSecretsIn(ring.result) ?? (ring.kind === 'warning' ? '' : (reminder.text ?? '')),
    scheduledAt: toIso(ring.scheduledAt),
    deliveredAt: toIso(ring.deliveredAt),
    missed: ring.missed,
    problem: maskSecretsIn(ring.problem),
    ...maskSecretsIn(decodeWording(ring.wording)),
    ...(reminder.quote && ring.result === null && { quote: maskSecretsIn(reminder.quote) }),
    ...(ring.again && { again: ring.again }),
    ...(ring.warnsOf !== null && { warnsOf: toIso(ring.warnsOf) }),
  };
}

const FIELDS = `reminder_id AS reminderId, state, kind, rings.session_id AS sessionId, message_seq AS messageSeq, result,
  scheduled_at AS scheduledAt, delivered_at AS deliveredAt, due_at AS dueAt, all_day AS allDay, missed, problem, wording,
  again, warns_of AS warnsOf, rings.checksum`;
const WORDS = `reminders.session_id AS nowIn, reminders.title, iif(json_valid(definition), definition ->> 'text', '') AS text,
  iif(json_valid(definition), definition -> 'quote', NULL) AS quote, iif(json_valid(definition), definition ->> 'inNewSession', 0) AS inNewSession`;
const JOINED = 'FROM rings JOIN reminders ON reminders.id = reminder_id';
// If its snooze is gone, whatever the cause, a ring is due again. So none is ever dropped unseen.
const IS_DUE = `state != 'done' AND (state = 'due' OR NOT EXISTS (
  SELECT 1 FROM reminders AS snooze WHERE snooze.snooze_of = reminder_id AND +snooze.status = 'active'
    AND iif(json_valid(snooze.definition), snooze.definition ->> 'postponedFrom', 1) IS NULL))`;
// It is hidden, not removed, while its reminder is deleted or its session archived, so that undo is whole.
const IS_SHOWN = `${IS_DUE} AND EXISTS (SELECT 1 FROM sessions WHERE sessions.id = reminders.session_id AND archived_at IS NULL)`;

type StoredRing = Ring & { checksum: number };
type Joined = StoredRing & {
  nowIn: string;
  title: string;
  text: string;
  quote: string | null;
  inNewSession: number | null;
};

function checksumOfRing(ring: Ring): number {
  const { reminderId, state, kind, sessionId, messageSeq, result, scheduledAt, deliveredAt, dueAt } = ring;
  const rest = [ring.allDay, ring.missed, ring.problem, ring.wording, ring.again, ring.warnsOf];
  return checksumOf(reminderId, state, kind, sessionId, messageSeq, result, scheduledAt, deliveredAt, dueAt, ...rest);
}

/** Whether a damaged one was done cannot be known, so it is due, and says why. Done replaces it. */
function decode({ checksum, ...ring }: StoredRing): Ring {
  if (checksumOfRing(ring) === checksum) return ring;
  const [{ reminderId, sessionId }, at] = [ring, Number(ring.scheduledAt) || 0];
  const facts = { reminderId, sessionId, messageSeq: null, scheduledAt: at, deliveredAt: at };
  return newRing(facts, worded('reminders.ringDamaged'));
}

/** For the doctor. */
export function withDamagedRing(store: Database): string[] {
  const all = store.prepare<[], StoredRing>(`SELECT ${FIELDS} FROM rings`).all();
  return all.flatMap((ring) => (checksumOfRing(ring) === ring.checksum ? [] : ring.reminderId));
}

function asDelivery(row: Joined): Delivery {
  return deliveryOf(decode(row), {
    sessionId: row.nowIn,
    title: row.title,
    text: row.text,
    quote: JSON.parse(row.quote ?? 'null'),
    inNewSession: row.inNewSession === 1,
  });
}

function latestFirst(left: Delivery, right: Delivery): number {
  if (left.deliveredAt !== right.deliveredAt) return left.deliveredAt < right.deliveredAt ? 1 : -1;
  if (left.scheduledAt !== right.scheduledAt) return left.scheduledAt < right.scheduledAt ? 1 : -1;
  return left.reminderId < right.reminderId ? -1 : 1;
}

function prepare(db: Database) {
  return {
    one: db.prepare<[string], StoredRing>(`SELECT ${FIELDS} FROM rings WHERE reminder_id = ?`),
    shown: db.prepare<[string], Joined>(`SELECT ${FIELDS}, ${WORDS} ${JOINED} WHERE reminder_id = ? AND ${IS_SHOWN}`),
    shownAmong: db.prepare<[string], Joined>(
      `SELECT ${FIELDS}, ${WORDS} ${JOINED} WHERE reminder_id IN (SELECT value FROM json_each(?)) AND ${IS_SHOWN}`,
    ),
    unfinishedIds: db
      .prepare<[], string>(`SELECT reminder_id FROM rings WHERE state != 'done' ORDER BY due_at`)
      .pluck(),
    dueIds: db
      .prepare<[number], string>(`SELECT reminder_id ${JOINED} WHERE ${IS_SHOWN} ORDER BY due_at LIMIT ?`)
      .pluck(),
    anyIn: db.prepare<[string]>(
      `SELECT 1 FROM reminders CROSS JOIN rings ON reminders.id = reminder_id
       WHERE reminders.session_id = ? AND ${IS_DUE}`,
    ),
    save: db.prepare<[StoredRing]>(
      `INSERT OR REPLACE INTO rings VALUES (@reminderId, @state, @kind, @sessionId, @messageSeq, @result, @scheduledAt,
         @deliveredAt, @dueAt, @allDay, @missed, @problem, @wording, @again, @warnsOf, @checksum)`,
    ),
    remove: db.prepare<[string]>('DELETE FROM rings WHERE reminder_id = ?'),
    forgetOwn: db.prepare<[{ id: string }]>(
      `DELETE FROM rings WHERE reminder_id IN (
         SELECT id FROM reminders WHERE session_id = @id UNION SELECT id FROM removed_reminders WHERE session_id = @id)`,
    ),
    resultsFrom: db.prepare<[string], StoredRing>(
      `SELECT ${FIELDS} FROM rings WHERE session_id = ? AND result IS NOT NULL`,
    ),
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
    const ring = this.#sql.one.get(reminderId);
    return ring && decode(ring);
  }

  /** Due or snoozed. */
  unfinished(reminderId: string): Ring | undefined {
    const ring = this.find(reminderId);
    return ring?.state === 'done' ? undefined : ring;
  }

  /** The reminders that are due, longest due first. */
  dueIds(most: number): string[] {
    return this.#sql.dueIds.all(most);
  }

  /** Quick for any number, since it does not ask which are snoozed, deleted or archived. */
  unfinishedIds(): string[] {
    return this.#sql.unfinishedIds.all();
  }

  /** What has arrived for these reminders, and is neither done nor snoozed. */
  dueAmong(reminderIds: string[]): Generator<Delivery> {
    return inPages(reminderIds, (page) => this.#sql.shownAmong.all(JSON.stringify(page)).map(asDelivery));
  }

  /** Latest first. */
  async due(reminderIds: string[] = this.unfinishedIds()): Promise<Delivery[]> {
    return (await gatherWithPauses(this.dueAmong(reminderIds))).sort(latestFirst);
  }

  isAnyDueIn(sessionId: string): boolean {
    return this.#sql.anyIn.get(sessionId) !== undefined;
  }

  /** Those that this machine has yet to tell the user of. */
  unannounced(): Promise<Delivery[]> {
    return this.due(
      this.#outbox.rowsOf('local').flatMap(({ state, reminderId }) => (state === 'owed' ? reminderId : [])),
    );
  }

  /** Stores it and tells the user. With `held`, its notifications wait for `releaseHeld`. */
  sound(transaction: Transaction, ring: Ring, held = false): void {
    this.#write(ring);
    this.#outbox.owe({ reminderId: ring.reminderId, scheduledAt: toIso(ring.scheduledAt) }, held ? 'held' : 'owed');
    if (!held) this.#announce(transaction, ring.reminderId);
  }

  /** Stores it with no notification. */
  save(transaction: Transaction, ring: Ring): void {
    this.#write(ring);
    if (ring.state !== 'due') this.#announceCleared(transaction, ring.reminderId);
  }

  remove(transaction: Transaction, reminderId: string): void {
    if (this.#sql.remove.run(reminderId).changes > 0) this.#announceCleared(transaction, reminderId);
  }

  /** Also the answers that it gave to reminders that have moved on to another session. */
  forgetSession(sessionId: string): void {
    this.#sql.forgetOwn.run({ id: sessionId });
    for (const ring of this.#sql.resultsFrom.all(sessionId)) this.#write({ ...decode(ring), result: '' });
  }

  hasHeld(): boolean {
    return this.#outbox.hasHeld();
  }

  releaseHeld(transaction: Transaction): void {
    for (const reminderId of this.#outbox.releaseHeld()) this.#announce(transaction, reminderId);
  }

  #write(given: Ring): void {
    const ring = {
      ...given,
      result: given.result?.toWellFormed() ?? null,
      problem: given.problem?.toWellFormed() ?? null,
    };
    this.#sql.save.run({ ...ring, checksum: checksumOfRing(ring) });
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
