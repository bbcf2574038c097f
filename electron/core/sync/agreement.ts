// Finds the common past against which a to-do and its reminder are compared.

import type { Reading } from './read-todo.ts';
import { type Agreement, type Item, latestOf } from './rows.ts';
import {
  BLANK,
  cleanText,
  cleanTitle,
  differences,
  FIELDS,
  type Fields,
  keyInUid,
  only,
  SHARED,
  type Todo,
} from './todo.ts';

/** Fills in what an app has dropped. */
export function completed(reading: Reading, before: Todo | undefined): Todo {
  const { uid, ticked, orderByAge } = reading;
  const todo: Todo = { ...BLANK, order: orderByAge, ...before, uid, ticked };
  for (const field of FIELDS) if (reading[field] !== undefined) Object.assign(todo, { [field]: reading[field] });
  const isStillDeadline = reading.deadline === undefined && before?.time === null && reading.time === before.deadline;
  return isStillDeadline ? { ...todo, time: null } : todo;
}

/** A new occurrence starts from what its series says. With `isOlder`, a later one has said what that is now. */
function inherited(reading: Reading, { theirs, ours }: Item, isOlder: boolean): Agreement {
  const { uid, key } = reading;
  if (!keyInUid(uid)) return { theirs: { ...theirs, uid }, ours };
  const fresh = { key, time: key, state: 'open' } as const;
  const series = isOlder && only(completed(reading, theirs), SHARED);
  return { theirs: { ...theirs, ...series, ...fresh, uid }, ours: { ...ours, ...fresh } };
}

/** What the two sides last agreed on, as far as this to-do is concerned. Nothing if they never have. */
export function agreementFor(
  reading: Reading,
  known: Item | undefined,
  others: Item[],
  isOlder: boolean,
): Agreement | undefined {
  const sibling = latestOf(others);
  // Another computer may have made the same occurrence first.
  const isContested = known?.where === 'to-make' && keyInUid(reading.uid) !== null;
  const same = isContested && sibling ? undefined : (known ?? others.find(({ theirs }) => theirs.uid === reading.uid));
  const base = same ?? (sibling && inherited(reading, sibling, isOlder));
  const sent = known?.sent;
  if (!base || !sent || sent === 'delete') return base;

  const taken = differences(sent.ours, base.ours).filter((field) => reading[field] === sent.theirs[field]);
  return { theirs: { ...base.theirs, ...only(sent.theirs, taken) }, ours: { ...base.ours, ...only(sent.ours, taken) } };
}

/** For a reminder that has just been made of a to-do, and has only its title. */
export function withNewReminder({ uid, title, key, time, state, ticked }: Todo): Agreement {
  const isSeries = keyInUid(uid) !== null;
  // One that was done when it arrived needs no time, and would only be overdue for a moment.
  const ours = {
    ...BLANK,
    title,
    order: Number.NaN,
    ...(isSeries ? { key, time: key } : state !== 'open' && { time }),
  };
  return { theirs: { ...ours, uid, ticked }, ours };
}

/** For two copies that meet for the first time. Whatever is not the same has been changed on both sides. */
export function withStranger(theirs: Todo, mine: Fields): Agreement {
  const { uid, ticked } = theirs;
  const rule = keyInUid(uid) ? mine.rule : mine.rule && theirs.rule;
  return { theirs: { ...mine, uid, ticked, rule, state: 'open', ended: false, order: Number.NaN }, ours: theirs };
}

/** Both sides can say these alike. So whatever differs from the to-do counts as a change here, and is sent. */
export function mirroring(theirs: Todo, ours: Agreement['ours']): Agreement['ours'] {
  return {
    ...ours,
    ...only(
      theirs,
      keyInUid(theirs.uid) ? ['flagged', 'order', 'ended', 'key', 'state'] : ['flagged', 'order', 'ended', 'key'],
    ),
    title: cleanTitle(ours.title) === theirs.title ? ours.title : theirs.title,
    text: cleanText(ours.text) === theirs.text ? ours.text : theirs.text,
  };
}
