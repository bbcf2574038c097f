// Takes in what the server holds, field by field against what it held before.
// Where both sides have changed a field the server's value stands. Done beats an edit, and an edit beats a deletion.

import { repeats } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import type { Overruled } from '../../../shared/sync.ts';
import type { Transaction } from '../base/queue.ts';
import type { Seen } from '../schedule/index.ts';
import { agreementFor, completed, mirroring, withNewReminder, withStranger } from './agreement.ts';
import type { SyncContext } from './context.ts';
import { newsOf } from './news.ts';
import { oursFor, see } from './ours.ts';
import type { Reading } from './read-todo.ts';
import { type Agreement, type Item, type List, latestOf } from './rows.ts';
import {
  differences,
  FIELDS,
  type Field,
  type Fields,
  keyInUid,
  kindOf,
  only,
  reminderIdOf,
  type Todo,
} from './todo.ts';

export interface Fetched {
  name: string;
  etag: string;
  body: string;
  reading: Reading;
}

/** One list's part of one pass. The sets hold reminders' ids. */
export interface Merge extends SyncContext {
  transaction: Transaction;
  list: List;
  /** Those whose place in the list the server has changed. */
  moved: Set<string>;
  /** Those of which a new to-do has been taken in. */
  arrived: Set<string>;
  /** The series that a Dogear has ended. They go last, since they may only have moved to another list. */
  ended: Set<string>;
  /** What open to-dos have changed in this pass. If a later occurrence says otherwise, that is a conflict too. */
  taken: Map<string, Field[]>;
}

const KEPT_DELETED = 20;
const TRACED: Overruled['field'][] = ['title', 'text', 'time', 'deadline', 'flagged', 'rule'];

function isEdit(field: Field): boolean {
  return field !== 'order' && field !== 'key';
}

function traceOf(fields: Field[], values: Fields, { reminder }: Seen): Omit<Overruled, 'at'>[] {
  return TRACED.filter((field) => fields.includes(field)).map((field) => ({
    field,
    value: field === 'rule' ? describeRule(reminder.rule, reminder.zone ?? undefined) : String(values[field] ?? ''),
  }));
}

export function deleteHere({ transaction, reminders, rows, list }: Merge, id: string): void {
  reminders.remove(transaction, id);
  const earlier = rows.list(list.sessionId)?.deleted?.filter((other) => other !== id) ?? [];
  rows.changeList(list.sessionId, { deleted: [...earlier, id].slice(-KEPT_DELETED) });
}

/** Whether a to-do that no reminder here stands for should become one. */
function isWorthAdding({ list, rows }: Merge, todo: Todo, reading: Reading): boolean {
  if (kindOf(todo) === 'series') return !todo.ended && reading.repeat !== undefined;
  if (todo.state === 'open') return true;
  // What was done before the list was joined is history. Some apps keep a done copy of a repeat at each tick.
  const isCopy = ({ theirs }: Item): boolean => kindOf(theirs) === 'advancing' && theirs.title === todo.title;
  return todo.state === 'done' && list.hasBeenRead === true && !rows.inList(list.sessionId).some(isCopy);
}

/** Changes the reminder, and gives what it is then agreed to say. `item` has the to-do as it now is. */
function mergeFields(
  merge: Merge,
  item: Item,
  base: Agreement,
  reading: Reading,
  look: () => Seen,
  isStranger: boolean,
): Item['ours'] {
  const { transaction, reminders, taken } = merge;
  const { reminderId: id, theirs } = item;
  const was = base.theirs;
  const present = merge.present();
  const seen = look();
  const mine = oursFor(seen, isStranger ? item : { ...item, ...base }, present);
  const pending = differences(mine, base.ours);
  const isAdvancing = kindOf(was) === 'advancing';
  const isDoneHere = mine.state === 'done' && pending.includes('state');
  const isDoneThere = theirs.state === 'done' && was.state !== 'done';
  const kept: Field[] = isDoneHere ? ['time', 'state'] : [];
  const changed = differences(theirs, was).filter((field) => !kept.includes(field));
  const differing = changed.filter((field) => mine[field] !== theirs[field]);

  const lost = [...pending, ...(taken.get(id) ?? [])].filter((field) =>
    field === 'time'
      ? !isDoneHere && (isDoneThere || differing.includes(field)) && mine.key === was.key
      : differing.includes(field),
  );
  const changes = traceOf(lost, mine, seen);
  for (const news of newsOf(
    seen,
    was,
    theirs,
    isAdvancing ? changed : differing,
    reading,
    reading.doneAt ?? present.now,
  ))
    reminders.take(transaction, id, news);
  if (differing.includes('flagged')) reminders.arrange(transaction, id, { flagged: theirs.flagged });
  if (changes.length > 0) reminders.take(transaction, id, { kind: 'overruled', changes });
  if (changed.includes('order') || (changed.includes('state') && kindOf(theirs) !== 'series')) merge.moved.add(id);
  if (theirs.state === 'open')
    taken.set(
      id,
      differing.filter((field) => field === 'title' || field === 'text'),
    );

  const now = oursFor(look(), item, present);
  const settled = isStranger ? FIELDS.filter((field) => !kept.includes(field)) : changed;
  const ours = { ...base.ours, ...only(now, settled) };
  if (isAdvancing && theirs.rule !== null) Object.assign(ours, only(theirs, ['state', 'time']));
  if (isDoneHere) Object.assign(ours, only(theirs, kept));
  // Another app's repeat starts anew wherever it is moved to, and that is no edit of its rule here.
  if (isAdvancing && !pending.includes('rule')) ours.rule = now.rule;
  if (theirs.state === 'done') ours.doneAt = now.doneAt ?? Math.min(reading.doneAt ?? present.now, present.now);
  return ours;
}

export function takeFetched(merge: Merge, { name, etag, body, reading }: Fetched): void {
  const { transaction, rows, reminders, list } = merge;
  const { sessionId } = list;
  const present = merge.present();
  const id = reminderIdOf(reading.uid);
  const items = rows.ofReminder(id);
  const known = items.find((item) => item.sessionId === sessionId && item.name === name);
  let agreed = agreementFor(
    reading,
    known,
    items.filter((item) => item !== known),
    merge.arrived.has(id),
  );
  const theirs = completed(reading, agreed?.theirs);
  const isSeries = kindOf(theirs) === 'series';
  const item: Item = {
    sessionId,
    name,
    reminderId: id,
    where: 'there',
    etag,
    body,
    theirs,
    ours: agreed?.ours ?? theirs,
    madeAt: known?.madeAt ?? present.now,
    needsMending:
      theirs.state === 'open' &&
      (reading.hasStaleAlarm || (isSeries && (reading.rule === undefined || theirs.time === null))),
  };
  const look = (): Seen => see(merge, id, [...items, item, ...(agreed ? [agreed] : [])]) as Seen;
  if (known?.where !== 'there') merge.arrived.add(id);
  if (!see(merge, id, [item])) {
    if (!isWorthAdding(merge, theirs, reading)) return void rows.save(item);
    reminders.add(transaction, id, sessionId, theirs.title);
    agreed = withNewReminder(theirs);
    item.ours = agreed.ours;
  }
  const save = (ours: Item['ours']): void => rows.save({ ...item, ours: mirroring(theirs, ours) });
  const seen = look();
  const mine = oursFor(seen, { ...item, ...agreed }, present);
  const base = agreed ?? withStranger(theirs, mine);
  const edits = differences(theirs, base.theirs).filter(isEdit);
  const hadIt = items.some(
    (one) => one.sessionId === sessionId && one.where === 'there' && (one === known || (isSeries && !one.theirs.ended)),
  );
  const isArrival = !theirs.ended && ((!hadIt && !known?.sent) || base.theirs.ended);

  if (seen.reminder.damaged) return;
  if (!seen.isSyncable) {
    // Its words are a prompt now, or are private, so what the server says of them is only noted.
    const changes = traceOf(
      edits.filter((field) => field !== 'rule'),
      theirs,
      seen,
    );
    if (agreed && !seen.removed && changes.length > 0) reminders.take(transaction, id, { kind: 'overruled', changes });
    return void save(item.ours);
  }
  if (seen.removed) {
    if (!isArrival && edits.every((field) => field === 'ended')) return void save(item.ours);
    reminders.bringBack(transaction, id);
    // Its time may have passed while it was away.
    if (look().reminder.needsNewTime) reminders.take(transaction, id, { kind: 'one-off', time: mine.time });
  }
  if ((isArrival || seen.removed) && seen.reminder.sessionId !== sessionId) reminders.move(transaction, id, sessionId);
  if (isArrival) merge.moved.add(id);
  const isEditedHere = differences(mine, base.ours).some(
    (field) => field === 'title' || field === 'text' || field === 'rule',
  );
  if (theirs.ended && (seen.removed || (agreed && edits.includes('ended') && !isEditedHere))) merge.ended.add(id);
  save(mergeFields(merge, item, base, reading, look, !agreed));
}

/** After all of a list's changes: an open occurrence means that those before it are settled, unless they are open too. */
export function takeCurrent(merge: Merge, { name, reading }: Fetched): void {
  const { transaction, rows, reminders, list } = merge;
  const item = rows.find(list.sessionId, name);
  const key = keyInUid(reading.uid);
  if (!item || !key || item.theirs.state !== 'open' || item.theirs.ended) return;
  const seen = see(merge, item.reminderId, [item]);
  if (!seen?.isSyncable || seen.removed || !repeats(seen.reminder.rule)) return;
  const { state = 'open' } = seen.slotOf(key, item.madeAt) ?? {};
  if (state === 'done' || state === 'skipped' || oursFor(seen, item, merge.present()).rule !== item.ours.rule) return;
  const keys = rows
    .ofReminder(item.reminderId)
    .flatMap(({ where, theirs }) => (where === 'there' && theirs.state === 'open' && theirs.key) || []);
  const after = keys
    .filter((other) => other < key)
    .sort()
    .at(-1);
  const wasOpen = seen.slotOf(key)?.state === 'open';
  reminders.take(transaction, item.reminderId, { kind: 'current', key, after });
  if (wasOpen || item.theirs.time === key) return;
  reminders.take(transaction, item.reminderId, { kind: 'time', key, time: item.theirs.time });
  rows.save({ ...item, ours: { ...item.ours, time: item.theirs.time } });
}

/** The server has said that it does not have this one. With `keeps`, the user wants it put back. */
export function takeMissing(merge: Merge, name: string, keeps: boolean): void {
  const { transaction, rows, reminders, list } = merge;
  const item = rows.find(list.sessionId, name);
  if (!item) return;
  const id = item.reminderId;
  const others = rows
    .ofReminder(id)
    .filter((one) => one.where === 'there' && (one.sessionId !== list.sessionId || one.name !== name));
  const gone: Item = { ...item, where: 'gone', etag: null, sent: undefined };
  rows.save(gone);
  const seen = see(merge, id, [item, ...others]);
  if (
    item.sent === 'delete' ||
    !seen?.isSyncable ||
    seen.removed ||
    seen.reminder.damaged ||
    seen.reminder.sessionId !== list.sessionId
  )
    return;

  const mine = oursFor(seen, item, merge.present());
  const pending = differences(mine, item.ours).filter(isEdit);
  const isSeries = kindOf(item.theirs) === 'series';
  const isEditedHere = isSeries
    ? pending.includes('time') || (pending.includes('state') && mine.state !== 'skipped')
    : pending.length > 0;
  if (keeps || isEditedHere) return void rows.save({ ...gone, where: 'to-make' });
  const isEarlierOpen = ({ theirs }: Item): boolean =>
    theirs.state === 'open' && theirs.rule === item.theirs.rule && `${theirs.key}` < `${item.theirs.key}`;
  const elsewhere = latestOf(others.filter(({ theirs }) => !theirs.ended && (!isSeries || theirs.state === 'open')));
  if (elsewhere && elsewhere.sessionId !== list.sessionId && !others.some((one) => one.sessionId === list.sessionId)) {
    reminders.move(transaction, id, elsewhere.sessionId);
  } else if (!isSeries) {
    if (!elsewhere) deleteHere(merge, id);
  } else if (seen.current?.key === item.theirs.key && !item.theirs.ended && !others.some(isEarlierOpen)) {
    reminders.take(transaction, id, { kind: 'state', key: item.theirs.key, state: 'skipped', at: merge.present().now });
    rows.save({ ...gone, theirs: { ...item.theirs, state: 'skipped' }, ours: { ...item.ours, state: 'skipped' } });
  }
}
