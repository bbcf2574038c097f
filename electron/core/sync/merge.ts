// Takes in what the server holds, field by field against what it held before.
// Where both sides have changed a field the server's value stands. Done beats an edit, and an edit beats a deletion.
import { repeats } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import type { Overruled } from '../../../shared/sync.ts';
import type { Transaction } from '../base/queue.ts';
import type { Seen, SyncNews } from '../schedule/index.ts';
import type { SyncContext } from './context.ts';
import { oursFor, see } from './ours.ts';
import type { Reading } from './read-todo.ts';
import { type Agreement, type Item, type List, latestOf } from './rows.ts';
import {
  BLANK,
  differences,
  FIELDS,
  type Field,
  type Fields,
  keyInUid,
  kindOf,
  only,
  reminderIdOf,
  SHARED,
  type Todo,
} from './todo.ts';

export interface Fetched {
  name: string;
  etag: string;
  body: string;
  reading: Reading;
}

/** One list's part of one pass. */
export interface Merge extends SyncContext {
  transaction: Transaction;
  list: List;
  /** The reminders whose place in the list the server has changed. */
  moved: Set<string>;
}

const KEPT_DELETED = 20;
const TRACED: Overruled['field'][] = ['title', 'text', 'time', 'deadline', 'flagged', 'rule'];

function isEdit(field: Field): boolean {
  return field !== 'order' && field !== 'key';
}

/** Fills in what an app has dropped. */
function completed(reading: Reading, before: Todo | undefined): Todo {
  const { uid, ticked, orderByAge } = reading;
  const todo: Todo = { ...BLANK, order: orderByAge, ...before, uid, ticked };
  for (const field of FIELDS) if (reading[field] !== undefined) Object.assign(todo, { [field]: reading[field] });
  const isStillDeadline = reading.deadline === undefined && before?.time === null && reading.time === before.deadline;
  return isStillDeadline ? { ...todo, time: null } : todo;
}

/** What the two sides last agreed on, as far as this to-do is concerned. Nothing if they never have. */
function agreementFor(reading: Reading, known: Item | undefined, others: Item[]): Agreement | undefined {
  const sibling = latestOf(others.filter(({ where }) => where === 'there')) ?? latestOf(others);
  const { uid, key } = reading;
  let base: Agreement | undefined = known ?? others.find(({ theirs }) => theirs.uid === uid);
  if (!base || (known?.where === 'to-make' && sibling && keyInUid(uid))) {
    if (!sibling) return undefined;
    // A new occurrence starts from what its series says. An old one that comes late says nothing new of the series.
    const isLate = keyInUid(uid) && key && (sibling.theirs.key ?? '') > key && reading.state !== 'open';
    const fresh = keyInUid(uid) ? ({ key, time: key, state: 'open' } as const) : {};
    const series = isLate && only(completed(reading, sibling.theirs), SHARED);
    base = { theirs: { ...sibling.theirs, ...series, ...fresh, uid }, ours: { ...sibling.ours, ...fresh } };
  }
  const { sent } = known ?? {};
  if (!sent || sent === 'delete') return base;
  const taken = differences(sent.ours, base.ours).filter(
    (field) => completed(reading, sent.theirs)[field] === sent.theirs[field],
  );
  return { theirs: { ...base.theirs, ...only(sent.theirs, taken) }, ours: { ...base.ours, ...only(sent.ours, taken) } };
}

function traceOf(fields: Field[], values: Fields, { reminder }: Seen): Omit<Overruled, 'at'>[] {
  return TRACED.filter((field) => fields.includes(field)).map((field) => ({
    field,
    value: field === 'rule' ? describeRule(reminder.rule, reminder.zone ?? undefined) : String(values[field] ?? ''),
  }));
}

/** What moving another app's repeat on means. Most apps do that for a tick, and say nothing more. */
function advanceNews(seen: Seen, was: Todo, now: Todo, reading: Reading, at: number): SyncNews[] {
  const [from, to] = [was.key as string, now.key ?? now.time];
  const state = (key: string, to: Fields['state']): SyncNews => ({ kind: 'state', key, state: to, at });
  const named = now.ticked.filter((key) => !was.ticked.includes(key));
  if (now.state !== 'open')
    return [...[...new Set([...named, from])].map((key) => state(key, now.state)), { kind: 'last', key: from }];
  const news = named.map((key) => state(key, 'done'));
  if (now.rule === null) return [...news, { kind: 'one-off', time: now.time }];
  if (to === null || !reading.repeat) return news;
  const isInSeries = now.rule === was.rule && seen.slotOf(to) !== undefined;
  // A time that was put off here is the start from which the other app counts.
  const isTick = to > from && now.rule === was.rule && (isInSeries || was.time !== was.key);
  if (isTick && named.length === 0) news.push(state(from, reading.isMarked ? 'skipped' : 'done'));
  if (!isInSeries) news.push({ kind: 'repeat', repeat: reading.repeat, isMoved: to !== from });
  else if (to < from) news.push(state(to, 'open'));
  if (to !== from || !isInSeries) news.push({ kind: 'current', key: to, after: undefined });
  if (now.time !== (to === from ? was.time : to)) news.push({ kind: 'time', key: to, time: now.time });
  return news;
}

function newsOf(seen: Seen, was: Todo, now: Todo, changed: Field[], reading: Reading, at: number): SyncNews[] {
  const has = (field: Field): boolean => changed.includes(field);
  const { key, time, state } = now;
  const words = only(now, (['title', 'text', 'deadline'] as const).filter(has));
  const isRepeat = repeats(seen.reminder.rule);
  const news: (SyncNews | false | undefined)[] = [has('paused') && !now.paused && { kind: 'paused', paused: false }];
  if (kindOf(was) === 'advancing' && isRepeat && kindOf(now) !== 'series')
    news.push(...advanceNews(seen, was, now, reading, at));
  else {
    const retimed: SyncNews | false | undefined =
      has('rule') &&
      (now.rule === null ? { kind: 'one-off', time } : reading.repeat && { kind: 'repeat', repeat: reading.repeat });
    const settled: SyncNews | false = has('state') && { kind: 'state', key, state, at };
    // A Done belongs to the rule under which it was made, unless the reminder has only now become a repeat.
    news.push(...(isRepeat ? [settled, retimed] : [retimed, settled]));
    if (kindOf(now) === 'advancing' && retimed) news.push({ kind: 'current', key: key as string, after: undefined });
    const isReinstated = has('state') && was.state === 'skipped' && key === null;
    if (state === 'open' && isReinstated) news.push({ kind: 'one-off', time });
    else if (state === 'open' && has('time') && !(retimed && (now.rule === null || time === key)))
      news.push({ kind: 'time', key, time });
  }
  news.push(Object.keys(words).length > 0 && { kind: 'words', fields: words });
  news.push(has('paused') && now.paused && { kind: 'paused', paused: true });
  return news.filter((one) => typeof one === 'object');
}

function deleteHere({ transaction, reminders, rows, list }: Merge, id: string): void {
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

export function takeFetched(merge: Merge, { name, etag, body, reading }: Fetched): void {
  const { transaction, rows, reminders, list } = merge;
  const { sessionId } = list;
  const present = merge.present();
  const id = reminderIdOf(reading.uid);
  const items = rows.ofReminder(id);
  const known = items.find((item) => item.sessionId === sessionId && item.name === name);
  let base = agreementFor(
    reading,
    known,
    items.filter((item) => item !== known),
  );
  const theirs = completed(reading, base?.theirs);
  const isSeries = kindOf(theirs) === 'series';
  const needsMending = theirs.state === 'open' && (reading.hasStaleAlarm || (isSeries && reading.rule === undefined));
  const madeAt = known?.madeAt ?? present.now;
  const item: Item = {
    sessionId,
    name,
    reminderId: id,
    where: 'there',
    etag,
    body,
    madeAt,
    needsMending,
    theirs,
    ours: base?.ours ?? theirs,
  };
  const look = (): Seen | undefined => see(merge, id, [...items, item, ...(base ? [base] : [])]);

  let seen = look();
  if (!seen) {
    if (!isWorthAdding(merge, theirs, reading)) return void rows.save(item);
    reminders.add(transaction, id, sessionId, theirs.title);
    const blank = {
      ...BLANK,
      title: theirs.title,
      order: Number.NaN,
      ...(isSeries && { key: theirs.key, time: theirs.key }),
    };
    // One that was done when it arrived needs no time, and would only be overdue for a moment.
    if (theirs.state !== 'open' && !isSeries) blank.time = theirs.time;
    base = { theirs: { ...blank, uid: theirs.uid, ticked: theirs.ticked }, ours: blank };
    item.ours = blank;
    seen = look() as Seen;
  }
  // Two copies that meet for the first time differ in whatever is not the same.
  const mine = oursFor(seen, base ? { ...item, ...base } : item, present);
  const was: Todo = base?.theirs ?? {
    ...mine,
    state: 'open',
    ended: false,
    order: Number.NaN,
    uid: theirs.uid,
    ticked: theirs.ticked,
    ...(!isSeries && { rule: mine.rule && theirs.rule }),
  };
  let changed = differences(theirs, was);
  const pending = base ? differences(mine, base.ours) : differences(mine, theirs);
  const hadIt = items.some(
    (one) => one.sessionId === sessionId && one.where === 'there' && (one === known || (isSeries && !one.theirs.ended)),
  );
  const isArrival = (!hadIt && !known?.sent) || (was.ended && !theirs.ended);

  if (seen.reminder.damaged) return;
  if (!seen.isSyncable) {
    const changes = traceOf(
      changed.filter((field) => field !== 'rule'),
      theirs,
      seen,
    );
    if (base && !seen.removed && changes.length > 0) reminders.take(transaction, id, { kind: 'overruled', changes });
    return void rows.save(item);
  }
  if (theirs.ended) {
    const isEditedHere = pending.some((field) => field === 'title' || field === 'text' || field === 'rule');
    if (!was.ended && base && !isEditedHere && !seen.removed && seen.reminder.sessionId === sessionId)
      deleteHere(merge, id);
    return void rows.save({ ...item, ours: { ...item.ours, ended: true } });
  }
  if (seen.removed) {
    if (!isArrival && !changed.some(isEdit)) return void rows.save(item);
    reminders.bringBack(transaction, id);
    // Its time may have passed while it was away.
    if (look()?.reminder.needsNewTime) reminders.take(transaction, id, { kind: 'one-off', time: mine.time });
  }
  if ((isArrival || seen.removed) && seen.reminder.sessionId !== sessionId) reminders.move(transaction, id, sessionId);

  const isDoneHere = mine.state === 'done' && pending.includes('state');
  const kept: Field[] = isDoneHere ? ['time', ...(theirs.state === 'done' ? [] : ['state' as const])] : [];
  const beaten = changed.includes('state') && theirs.state === 'done' && !isDoneHere && pending.includes('time');
  changed = changed.filter((field) => !kept.includes(field));
  const lost = pending.filter(
    (field) => (changed.includes(field) && mine[field] !== theirs[field]) || (beaten && field === 'time'),
  );
  const isAdvancing = kindOf(was) === 'advancing';
  const changes = traceOf(
    isAdvancing && mine.key !== was.key ? lost.filter((field) => field !== 'time') : lost,
    mine,
    seen,
  );
  const applied = isAdvancing ? changed : changed.filter((field) => field === 'rule' || mine[field] !== theirs[field]);
  const toApply = applied.filter((field) => field !== 'rule' || mine.rule !== theirs.rule);
  for (const news of newsOf(seen, was, theirs, toApply, reading, reading.doneAt ?? present.now))
    reminders.take(transaction, id, news);
  if (toApply.includes('flagged')) reminders.arrange(transaction, id, { flagged: theirs.flagged });
  if (changes.length > 0) reminders.take(transaction, id, { kind: 'overruled', changes });
  if (isArrival || changed.includes('order') || (changed.includes('state') && !isSeries)) merge.moved.add(id);

  const now = oursFor(look() as Seen, item, present);
  const settled = base ? changed : FIELDS.filter((field) => !kept.includes(field));
  // These are the server's as they stand, so that a difference from them is always sent.
  const standing = only(
    theirs,
    isAdvancing && theirs.rule !== null ? ['state', 'order', 'ended', 'time', 'key'] : ['order', 'ended', 'key'],
  );
  const ours = { ...item.ours, ...only(now, settled), ...standing };
  if (isDoneHere) ours.state = theirs.state;
  // Another app's repeat starts anew wherever it is moved to, and that is no edit of its rule here.
  if (isAdvancing && !pending.includes('rule')) ours.rule = now.rule;
  if (theirs.state === 'done') ours.doneAt = now.doneAt ?? Math.min(reading.doneAt ?? present.now, present.now);
  rows.save({ ...item, ours });
}

/** After all of a list's changes: an open occurrence means that those before it are settled, unless they are open too. */
export function takeCurrent(merge: Merge, { name, reading }: Fetched): void {
  const { transaction, rows, reminders, list } = merge;
  const item = rows.find(list.sessionId, name);
  const key = keyInUid(reading.uid);
  if (!item || !key || item.theirs.state !== 'open' || item.theirs.ended) return;
  const seen = see(merge, item.reminderId, [item]);
  if (!seen?.isSyncable || seen.removed || !repeats(seen.reminder.rule)) return;
  const mine = oursFor(seen, item, merge.present());
  if (mine.state !== 'open' || mine.rule !== item.ours.rule) return;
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
  const elsewhere = latestOf(others.filter(({ theirs }) => !theirs.ended && (!isSeries || theirs.state === 'open')));
  if (elsewhere && elsewhere.sessionId !== list.sessionId && !others.some((one) => one.sessionId === list.sessionId)) {
    reminders.move(transaction, id, elsewhere.sessionId);
  } else if (!isSeries) {
    if (!elsewhere) deleteHere(merge, id);
  } else if (seen.current?.key === item.theirs.key && !item.theirs.ended) {
    reminders.take(transaction, id, { kind: 'state', key: item.theirs.key, state: 'skipped', at: merge.present().now });
    rows.save({ ...gone, theirs: { ...item.theirs, state: 'skipped' }, ours: { ...item.ours, state: 'skipped' } });
  }
}
