// What one reminder still needs from the server. It takes its steps in this order, each kind once the one before is done:
// changing its to-dos, making new ones, and removing old ones. A change has a condition, so it stops a computer that is
// behind before that makes anything. And no other device ever sees a reminder that is on its way as a deleted one.

import type { Present } from '../../../shared/schedule/day-rules.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import type { Seen, Slot } from '../schedule/index.ts';
import type { SyncContext } from './context.ts';
import { EVER, oursFor, see } from './ours.ts';
import { EMPTY_TODO, patchTodo, type Wanted } from './patch-todo.ts';
import { type Agreement, type Item, KEEPS_OLD_OCCURRENCES, type List, latestOf } from './rows.ts';
import {
  BLANK,
  cleanText,
  cleanTitle,
  differences,
  FIELDS,
  type Field,
  type Fields,
  kindOf,
  only,
  type Todo,
  uidOf,
} from './todo.ts';

/** With no body, it deletes. `item` is what to store before the request. */
export interface Step {
  item: Item;
  body?: string;
}

interface Plan {
  seen: Seen;
  items: Item[];
  present: Present;
  order: number | undefined;
}

function afterWriting(item: Item, uid: string, wanted: Wanted, changed: Field[]): Agreement {
  const written = { ...wanted, title: cleanTitle(wanted.title), text: cleanText(wanted.text) };
  const theirs: Todo = { ...item.theirs, ...only(written, changed), uid };
  if (uid !== item.theirs.uid) Object.assign(theirs, { rule: wanted.rule, ticked: [] });
  else if (wanted.advance) theirs.ticked = [...new Set([...theirs.ticked, ...wanted.advance.ticked])];
  // Another app's repeat that is completed repeats no more.
  if (kindOf(theirs) === 'advancing' && theirs.state !== 'open') Object.assign(theirs, { rule: null, key: null });
  return {
    theirs,
    ours: { ...(only(wanted, FIELDS) as Fields), doneAt: wanted.state === 'done' ? wanted.doneAt : undefined },
  };
}

function patch({ present }: Plan, item: Item, wanted: Wanted): Step[] {
  const mended: Field[] =
    item.needsMending && wanted.state === 'open'
      ? ['time', 'paused', ...(kindOf(item.theirs) === 'series' ? ['rule' as const] : [])]
      : [];
  const changed = [...differences(wanted, item.ours), ...mended];
  if (changed.length === 0) return [];
  const { uid, time } = item.theirs;
  const body = patchTodo(item.body, uid, wanted, changed, time, present);
  return [{ item: { ...item, sent: afterWriting(item, uid, wanted, changed) }, body }];
}

function wantedOf({ seen, present, order }: Plan, item: Item): Wanted {
  return { ...oursFor(seen, item, present), ...(order !== undefined && { order }) };
}

/** From the reminder's latest to-do, so that what other apps wrote in it goes along. */
function make(plan: Plan, { sessionId }: List, slot: Slot, keepsUid: Item | undefined): Step {
  const { seen, items, present } = plan;
  const { id: reminderId } = seen.reminder;
  const template = keepsUid ?? latestOf(items);
  const uid = keepsUid?.theirs.uid ?? uidOf(reminderId, slot.key);
  const earlier = items.find((item) => item.sessionId === sessionId && item.theirs.uid === uid);
  const blank: Todo = { ...BLANK, uid: '', ticked: [], order: Number.NaN };
  const name = earlier?.name ?? `${/^[\w@.-]{1,200}$/.test(uid) ? uid : reminderId}.ics`;
  const { theirs = blank, ours = blank, body = EMPTY_TODO } = template ?? {};
  const from: Item = {
    sessionId,
    name,
    reminderId,
    where: 'to-make',
    etag: null,
    madeAt: present.now,
    theirs,
    ours,
    body,
  };
  const wanted = keepsUid
    ? wantedOf(plan, from)
    : {
        ...wantedOf(plan, { ...from, theirs: { ...theirs, uid, rule: null, key: slot.key } }),
        ...slot,
        state: slot.state as Fields['state'],
      };
  if (Number.isNaN(wanted.order)) wanted.order = 0;
  const changed = [
    ...new Set<Field>([
      ...differences(wanted, ours),
      'order',
      ...(keepsUid ? [] : (['time', 'state', 'paused'] as const)),
    ]),
  ];
  const sent = afterWriting(from, uid, wanted, changed);
  const made = patchTodo(body, uid, wanted, changed, theirs.time, present);
  return { item: { ...from, ...sent, sent, body: made }, body: made };
}

/** A reminder that is one to-do on the server: a one-off, or another app's repeat. */
function forSingle(plan: Plan, home: List, fitting: Item[]): { steps: Step[]; kept: Item[] } {
  const own = latestOf(fitting.filter(({ sessionId }) => sessionId === home.sessionId));
  if (own?.where === 'there') return { steps: patch(plan, own, wantedOf(plan, own)), kept: [own] };
  const { current } = plan.seen;
  const isHistory = plan.items.length === 0 && current?.state !== 'open' && (current?.doneAt ?? 0) < home.addedAt;
  const template = latestOf(fitting.filter(({ where }) => where === 'there')) ?? own ?? latestOf(fitting);
  return { steps: current && !isHistory ? [make(plan, home, current, template)] : [], kept: [] };
}

function forSeries(plan: Plan, home: List): { steps: Step[]; kept: Item[] } {
  const { seen, present } = plan;
  const { current } = seen;
  const own = plan.items.filter(({ sessionId, theirs }) => sessionId === home.sessionId && kindOf(theirs) === 'series');
  const there = own.filter(({ where }) => where === 'there');
  const keyOf = ({ theirs }: Item): string => theirs.key as string;
  const slotOf = (item: Item): Slot | undefined => seen.slotOf(keyOf(item), item.madeAt);
  const isHistory = (item: Item): boolean =>
    item.theirs.state !== 'open' &&
    !item.theirs.ended &&
    (!current || keyOf(item) < (current.key as string) || slotOf(item)?.state !== 'open');
  const isLateDone = (item: Item): boolean => item.theirs.state === 'skipped' && slotOf(item)?.state === 'done';
  const patches = there
    .filter((item) => !isHistory(item) || isLateDone(item))
    .flatMap((item) => patch(plan, item, wantedOf(plan, item)));
  if (patches.length > 0) return { steps: patches, kept: there };

  const since = Math.max(home.addedAt, present.now - KEEPS_OLD_OCCURRENCES);
  // A Done may come after its to-do was taken off the server, as from an old notification.
  const told = own.filter(({ where, ours }) => where !== 'gone' || ours.state === 'done');
  // A new hour takes a Done along to another time of its day, and that is still one Done.
  const isKnown = ({ key, doneAt }: Slot): boolean =>
    told.some((item) => keyOf(item) === key || item.ours.doneAt === doneAt);
  const wanted = [
    ...own.flatMap((item) => (item.where === 'to-make' && slotOf(item)?.state === 'done' && slotOf(item)) || []),
    // What was done before the list was shared is history, and stays here.
    ...seen.doneFrom(EVER).filter((slot) => !isKnown(slot) && Number(slot.doneAt) >= since),
    ...[...(current ? [current] : []), ...seen.broughtForward].filter(
      ({ key }) => !there.some((item) => keyOf(item) === key),
    ),
  ];
  const hasCome = (item: Item): boolean => Date.parse(keyOf(item)) <= present.now;
  const isNeeded = (item: Item): boolean => {
    const slot = slotOf(item);
    if (item.theirs.state !== 'open') return item.theirs.state === 'done';

    // After an undone Done, the occurrence that had followed it waits its turn again.
    return slot !== undefined && (slot.key === current?.key || hasCome(item) || slot.time !== slot.key);
  };
  return { steps: wanted.map((slot) => make(plan, home, slot, undefined)), kept: there.filter(isNeeded) };
}

/** A series ends by a mark, since deleting its to-do only skips one occurrence. */
function retire(plan: Plan, item: Item, isHome: boolean): Step[] {
  const { theirs, ours, sessionId } = item;
  if (kindOf(theirs) !== 'series' || isHome)
    return isHome && theirs.state === 'done' ? [] : [{ item: { ...item, sent: 'delete' } }];
  const isLatest = latestOf(plan.items.filter((other) => other.sessionId === sessionId)) === item;
  return theirs.state === 'open' || isLatest
    ? patch(plan, { ...item, needsMending: false }, { ...ours, ended: true })
    : [];
}

/** Nothing if it must wait for a list that could not be read. `ready` are the lists that were. */
export function stepsFor(
  context: SyncContext,
  id: string,
  ready: Set<string>,
  order: number | undefined,
): Step[] | undefined {
  const { rows } = context;
  const items = rows.ofReminder(id);
  const seen = see(context, id, items);
  if (!seen || seen.removed === 'stopped' || seen.reminder.damaged) return [];
  const list = !seen.removed && seen.isSyncable ? rows.list(seen.reminder.sessionId) : undefined;
  const home = list?.ended ? undefined : list;
  const there = items.filter(({ where }) => where === 'there');
  if ([...there, ...(home ? [home] : [])].some(({ sessionId }) => !ready.has(sessionId))) return undefined;

  const plan: Plan = { seen, items, present: context.present(), order };
  const isRepeat = repeats(seen.reminder.rule);
  // Once it has been given a rule of Dogear's, every computer keeps to that.
  const isOurs = items.some(({ theirs }) => kindOf(theirs) === 'series');
  const fitting = items.filter((item) =>
    kindOf(item.theirs) === 'advancing'
      ? !isOurs && oursFor(seen, item, plan.present).rule === item.ours.rule
      : kindOf(item.theirs) === 'plain' && !isRepeat,
  );
  const { steps = [], kept = [] } = !home
    ? {}
    : isRepeat && fitting.length === 0
      ? forSeries(plan, home)
      : forSingle(plan, home, fitting);
  if (steps.length > 0) return steps;
  return there
    .filter((item) => !kept.includes(item))
    .flatMap((item) => retire(plan, item, item.sessionId === home?.sessionId));
}
