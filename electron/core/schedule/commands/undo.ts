import { jsonEqual } from '../../../../shared/json.ts';
import { KEPT_UNDOS } from '../../../../shared/limits.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import type { Transaction } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { withNextTime } from '../firing/arming.ts';
import { removeReminder, restoreWithChildren } from '../firing/removal.ts';
import { nagFromNow, saveReminder } from '../firing/saving.ts';
import type { OccurrenceRow } from '../rows/occurrence-row.ts';
import type { Ring } from '../rows/rings.ts';

/** All that is stored of one reminder, but its history. */
interface Snapshot {
  /** Undefined while it is removed. `archiveRound` then says by what. */
  row: Reminder | undefined;
  archiveRound: number | null | undefined;
  children: ValidReminder[];
  ring: Ring | undefined;
}

/** What one act did to one reminder. */
export interface Change {
  id: string;
  before: Snapshot;
  after: Snapshot;
  records: { scheduledAt: number; before: OccurrenceRow | undefined; after: OccurrenceRow | undefined }[];
}

function snapshot({ rows, rings }: ScheduleContext, id: string): Snapshot {
  const row = rows.find(id);
  const children = row ? rows.childrenOf(row) : [];
  return { row, archiveRound: row ? undefined : rows.archiveRoundOf(id), children, ring: rings.find(id) };
}

/** Does `act`, and says what it changed, if anything. */
export function changeBy(context: ScheduleContext, id: string, act: () => void): Change | undefined {
  const before = snapshot(context, id);
  const replaced = context.history.watching(id, act);
  const after = snapshot(context, id);
  const records = [...replaced].map(([scheduledAt, record]) => ({
    scheduledAt,
    before: record,
    after: context.history.find(id, scheduledAt),
  }));
  return records.length === 0 && same(before, after) ? undefined : { id, before, after, records };
}

function same(left: unknown, right: unknown): boolean {
  return jsonEqual(JSON.parse(JSON.stringify(left ?? null)), JSON.parse(JSON.stringify(right ?? null)));
}

/** A nag rings the same ring again. */
function sameRing(left: Ring | undefined, right: Ring | undefined): boolean {
  const facts = (ring?: Ring): unknown =>
    ring && [ring.state, ring.kind, ring.scheduledAt, ring.dueAt, ring.messageSeq];
  return same(facts(left), facts(right));
}

/** `current`, with each field that the act changed, and that is still as the act left it, put back. */
function reverted<Row extends object>(current: Row, before: Row, after: Row): Row {
  const result = { ...current };
  for (const field of Object.keys({ ...before, ...after }) as (keyof Row)[]) {
    if (same(before[field], after[field]) || !same(current[field], after[field])) continue;
    if (field in before) result[field] = before[field];
    else delete result[field];
  }
  return result;
}

function undoRecords({ history }: ScheduleContext, { id, records }: Change): void {
  for (const { scheduledAt, before, after } of records) {
    const current = history.find(id, scheduledAt);
    if (current && before && after) history.rewrite(reverted(current, before, after));
    // A message that is in the log keeps its record.
    else if (current && !before && current.outcome !== 'delivered' && current.outcome !== 'failed')
      history.remove(id, scheduledAt);
    else if (!current && before && !after) history.rewrite(before);
  }
}

function undoChildren(
  context: ScheduleContext,
  transaction: Transaction,
  { before, after }: Change,
  sessionId: string,
): void {
  const { rows, history, announce } = context;
  for (const child of after.children.filter(({ id }) => !before.children.some((old) => old.id === id))) {
    rows.erase(child.id);
    announce(transaction, [child.id]);
  }
  for (const child of before.children) {
    if (child.nextAt !== null && history.find(child.id, Date.parse(child.nextAt))?.outcome !== 'delivered')
      history.remove(child.id, Date.parse(child.nextAt));
    saveReminder(context, transaction, { ...child, sessionId });
  }
}

/** Says whether it could be undone. What has rung or been changed since stays. */
export function undoChange(context: ScheduleContext, transaction: Transaction, change: Change): boolean {
  const { rows, rings, sessions, clock, announce } = context;
  const { id, before, after } = change;
  const now = snapshot(context, id);
  if (!after.row) {
    const copy = after.archiveRound === null ? rows.findDeleted(id) : rows.findRemoved(id);
    if (!copy) return false;
    sessions.requireArmable(copy.sessionId);
    restoreWithChildren(context, transaction, copy);
    return true;
  }
  if (!now.row) return false;
  if (!before.row) {
    const family = [now.row, ...now.children];
    for (const member of family) removeReminder(context, member, clock.now(), before.archiveRound ?? null);
    announce(
      transaction,
      family.map((member) => member.id),
    );
    return true;
  }
  if (now.row.damaged || before.row.damaged || after.row.damaged) return false;

  const row = reverted(now.row, before.row, after.row);
  for (const sessionId of new Set([row.sessionId, now.row.sessionId])) sessions.requireArmable(sessionId);
  const hasRungSince = !sameRing(now.ring, after.ring) || !same(now.children, after.children);
  const putOff = !same(
    before.children.map(({ nextAt }) => nextAt),
    after.children.map(({ nextAt }) => nextAt),
  );
  if (hasRungSince && putOff) return false;

  undoRecords(context, change);
  if (!hasRungSince) {
    if (!before.ring) rings.remove(transaction, id);
    else if (!sameRing(before.ring, now.ring)) rings.save(transaction, before.ring);
    undoChildren(context, transaction, change, row.sessionId);
  } else {
    for (const child of now.children)
      saveReminder(context, transaction, { ...child, sessionId: row.sessionId, title: row.title });
  }
  const staysOff = row.status === 'paused' || (row.status === 'ended' && row.rule.kind === 'someday');
  const isAsLeft = same(now.row, after.row);
  const restored = isAsLeft ? row : staysOff ? { ...row, nextAt: null } : withNextTime(context, row);
  saveReminder(context, transaction, nagFromNow(context, restored));
  return true;
}

/** The latest acts, by the keys that their callers gave them. They are kept in memory, as long as a window's undo is. */
export class UndoLog {
  readonly #acts = new Map<string, Change[]>();

  add(transaction: Transaction, key: string | undefined, change: Change | undefined): void {
    if (key === undefined || !change) return;
    transaction.afterCommit(() => {
      const changes = this.#acts.get(key) ?? [];
      changes.push(change);
      this.#acts.set(key, changes);
      if (this.#acts.size > KEPT_UNDOS) this.#acts.delete(this.#acts.keys().next().value as string);
    });
  }

  take(key: string): Change[] | undefined {
    const changes = this.#acts.get(key);
    this.#acts.delete(key);
    return changes;
  }
}
