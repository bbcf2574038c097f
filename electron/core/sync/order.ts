// A list's order is a number on each to-do there, and a place here. A move changes as few of either as it can.
import { SECOND } from '../../../shared/instants.ts';
import { byPlace, type Reminder } from '../../../shared/schedule/reminder.ts';
import { isSyncable } from '../schedule/index.ts';
import type { SyncContext } from './context.ts';
import type { Merge } from './merge.ts';
import { ORDER_EPOCH } from './read-todo.ts';
import { latestOf } from './rows.ts';

const GAP = 1024;

interface Row {
  id: string;
  place: string;
  order: number | undefined;
}

function openRows({ reminders, rows }: SyncContext, sessionId: string): Row[] {
  const items = Map.groupBy(rows.inList(sessionId), ({ reminderId }) => reminderId);
  const isOpen = (reminder: Reminder): boolean => reminder.status !== 'ended' || reminder.dueAt !== undefined;
  return reminders
    .allIn(sessionId)
    .filter((reminder) => isOpen(reminder) && isSyncable(reminder) && !reminder.damaged)
    .sort(byPlace)
    .map(({ id, place }) => ({ id, place, order: latestOf(items.get(id) ?? [])?.theirs.order }));
}

/** Apps that know no order leave many with the same number. */
function comesBefore(left: Row, right: Row): boolean {
  return left.order === right.order ? left.id < right.id : Number(left.order) < Number(right.order);
}

/** Puts each that the server has moved after the one that comes before it there. */
export function* takeOrder(merge: Merge): Generator<void> {
  const { transaction, moved, reminders, places, list } = merge;
  if (moved.size === 0) return;
  const rows = openRows(merge, list.sessionId);
  const staying = rows.filter(({ id }) => !moved.has(id));
  const next = new Map<Row | undefined, Row | undefined>(
    [undefined, ...staying].map((row, index) => [row, staying[index]]),
  );
  const runs = new Map<Row | undefined, Row[]>([[undefined, []]]);
  let above: Row | undefined;
  for (const row of rows
    .filter(({ order }) => order !== undefined)
    .sort((left, right) => (comesBefore(left, right) ? -1 : 1))) {
    if (moved.has(row.id)) runs.get(above)?.push(row);
    else {
      above = row;
      runs.set(row, []);
    }
  }
  for (const [first, run] of runs) {
    if (run.length === 0) continue;
    const [low = '', high] = [first?.place, next.get(first)?.place];
    if (run.every(({ place }, index) => place > (run[index - 1]?.place ?? low) && (!high || place < high))) continue;
    for (const [index, place] of places.between(low, high, run.length).entries()) {
      const { id } = run[index] as Row;
      if (reminders.sessionOf(id) === list.sessionId) reminders.arrange(transaction, id, { place });
      yield;
    }
  }
}

/** The most rows that are in the same order on both sides. */
function longestInOrder(rows: Row[]): Set<Row> {
  const ends: Row[] = [];
  const before = new Map<Row, Row | undefined>();
  for (const row of rows.filter(({ order }) => order !== undefined)) {
    const at = ends.findLastIndex((end) => comesBefore(end, row)) + 1;
    before.set(row, ends[at - 1]);
    ends[at] = row;
  }
  const found = new Set<Row>();
  for (let row = ends.at(-1); row; row = before.get(row)) found.add(row);
  return found;
}

/** New numbers for the reminders that are new here, or were moved. */
export function newOrders(context: SyncContext, sessionId: string): Map<string, number> {
  const rows = openRows(context, sessionId);
  const staying = longestInOrder(rows);
  const orders = new Map<string, number>();
  let low: number | undefined;
  let run: Row[] = [];
  for (const row of [...rows, undefined]) {
    const high = row?.order;
    const hasRoom = run.length === 0 || low === undefined || high === undefined || high - low > run.length;
    if (row && !(staying.has(row) && hasRoom)) {
      run.push(row);
      continue;
    }
    const start =
      low ??
      (high === undefined ? Math.round((context.present().now - ORDER_EPOCH) / SECOND) : high - GAP * (run.length + 1));
    const step = high === undefined ? GAP : Math.floor((high - start) / (run.length + 1));
    for (const [index, { id }] of run.entries()) orders.set(id, start + step * (index + 1));
    low = high;
    run = [];
  }
  return orders;
}
