// What a reminder says now, as one of its to-dos would say it.
import type { Present } from '../../../shared/schedule/day-rules.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { repeats } from '../../../shared/schedule/rule.ts';
import { type Seen, type Slot, spanOf } from '../schedule/index.ts';
import { writeRule } from './carried-rule.ts';
import type { SyncContext } from './context.ts';
import type { Wanted } from './patch-todo.ts';
import type { Item } from './rows.ts';
import { kindOf } from './todo.ts';

const NAMED_TICKS = 14;

/** Before any occurrence. */
export const EVER = '1970-01-02';

/** With the occurrences that its open to-dos stand for, or all if it has none yet. */
export function see({ reminders }: SyncContext, id: string, items: Pick<Item, 'theirs'>[]): Seen | undefined {
  const keys = items.flatMap(({ theirs }) => (theirs.state === 'open' && theirs.key) || []).sort();
  return reminders.see(
    id,
    keys[0] ??
      items
        .flatMap(({ theirs }) => theirs.key ?? [])
        .sort()
        .at(-1) ??
      (items.length === 0 ? EVER : undefined),
  );
}

/** Another app's repeat moves on when the user acts. Time alone must not move it, since others would read that as a tick. */
function advanced(seen: Seen, { theirs, ours }: Item, { zone }: Present): Partial<Wanted> {
  const { current, reminder } = seen;
  const key = theirs.key as string;
  const done = seen.doneFrom(key);
  if (!current) return done.length > 0 ? { state: 'done', doneAt: done.at(-1)?.doneAt } : {};
  const isOnlyMissed = (current.key as string) > key && current.time === current.key && done.length === 0;
  if (isOnlyMissed && seen.slotOf(key)?.state !== 'skipped') return { time: ours.time, key: ours.key };
  // With the earlier ones, for a computer that has been off.
  const ticked = [
    ...new Set([...theirs.ticked.filter((one) => one < key), ...seen.doneFrom(EVER).map((one) => one.key as string)]),
  ]
    .filter((one) => one < (current.key as string))
    .slice(-NAMED_TICKS);
  const { rule } = reminder;
  const itsZone = reminder.zone ?? zone;
  const [from] = spanOf(current.key as string, itsZone);
  const left =
    'count' in rule
      ? occurrencesOf(rule, itsZone).countBetween(from, Date.parse(`${rule.until?.slice(0, 10)}`) + 3 * 86_400_000)
      : undefined;
  return { time: current.time, key: current.key, advance: { ticked: ticked, left } };
}

function ofSlot(slot: Slot | undefined, { ours }: Item): Partial<Wanted> {
  if (!slot) return {};
  const { state, time, doneAt } = slot;
  return { state: state === 'missed' ? 'skipped' : state, doneAt, time: state === 'open' ? time : ours.time };
}

export function oursFor(seen: Seen, item: Item, present: Present): Wanted {
  const { reminder } = seen;
  const { title, text, flagged, deadline, status, needsNewTime } = reminder;
  const kind = kindOf(item.theirs);
  const shared: Wanted = {
    ...item.ours,
    title,
    text,
    flagged,
    deadline,
    paused: status === 'paused' && !needsNewTime,
    ended: false,
    rule: writeRule(reminder, present, kind !== 'advancing'),
  };
  if (!repeats(reminder.rule)) return { ...shared, ...ofSlot(seen.current, item) };
  if (kind === 'advancing') return { ...shared, state: 'open', ...advanced(seen, item, present) };
  return kind === 'plain'
    ? shared
    : { ...shared, ...ofSlot(seen.slotOf(item.theirs.key as string, item.madeAt), item) };
}
