// Which of a reminder's occurrences are read with it. Its whole history would cost too much at every delivery.

import { DAY } from '../../../../shared/instants.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { waitsForDone } from '../../../../shared/schedule/rule.ts';
import { type Circumstances, presentFor } from '../model/circumstances.ts';
import { isArmedAhead } from '../model/clocks.ts';
import { isComing, type Stored } from '../model/occurrence.ts';
import type { OccurrenceRows } from './occurrence-rows.ts';

interface Wanted {
  /** Also those from this time on. */
  since?: number;
  withLastDone?: boolean;
}

/** With all that looking ahead and deciding depend on. */
export function load(
  rows: OccurrenceRows,
  reminder: Reminder,
  circumstances: Circumstances,
  { since = Infinity, withLastDone }: Wanted = {},
): Stored {
  const { id, armedAt, armedIn, dailyCap, rule } = reminder;
  const { now, zone } = presentFor(reminder, circumstances);
  // The daily cap counts a day's runs, and after travel the day that has rung must not ring again.
  const lookBack = dailyCap || zone !== armedIn ? 2 * DAY : 0;
  // One that waits has few, and an old one may say that its waiting is over.
  const from =
    isArmedAhead(reminder, now) || rule.kind === 'wait'
      ? Number.MIN_SAFE_INTEGER
      : Math.min(since, Math.min(Date.parse(armedAt), now) - lookBack);
  const occurrences = rows.around(id, from, withLastDone === true || waitsForDone(rule));
  // What was joined to a coming occurrence may lie any time back.
  const hasJoined = occurrences.some((one) => one.joined && isComing(one));
  return { reminder, occurrences: hasJoined ? rows.around(id, Number.MIN_SAFE_INTEGER, false) : occurrences };
}

/** With all that their rows on screen depend on, in one read for all but those that have ended. */
export function loadShown(rows: OccurrenceRows, reminders: Reminder[]): Stored[] {
  const open = rows.openAmong(reminders.map(({ id }) => id));
  return reminders.map((reminder) => {
    const { id, status, rule } = reminder;
    const isOver = status === 'ended' && !open.has(id);
    return {
      reminder,
      occurrences: isOver ? rows.around(id, Number.MAX_SAFE_INTEGER, waitsForDone(rule)) : (open.get(id) ?? []),
    };
  });
}
