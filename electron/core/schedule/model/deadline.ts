// A deadline rings on its day, as an extra occurrence, unless the reminder is done or rings on that day anyway.

import { toIso } from '../../../../shared/instants.ts';
import { dayOf, parseWall } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt, instantAt } from '../../../../shared/schedule/day-rules.ts';
import { type Circumstances, presentFor } from './circumstances.ts';
import { awaitsAnswer, isComing, type Stored } from './occurrence.ts';

/** Whether anything of it is still to be done, besides answering its deadline's ring. */
export function isStillOpen({ reminder, occurrences }: Stored, ownNext: number | undefined): boolean {
  const isToDo = (reminder.rule.kind === 'someday' || reminder.waiting !== undefined) && !reminder.ruleEnded;
  return (
    isToDo ||
    ownNext !== undefined ||
    occurrences.some((one) => !one.isDeadline && (one.state === 'due' || isComing(one)))
  );
}

/** When the deadline is to ring, if it is. One whose time had passed when it was set does not. */
export function deadlineRing(
  change: Stored & Circumstances & { isArchived: boolean },
  ownNext: number | undefined,
): string | undefined {
  const { reminder, occurrences } = change;
  const { deadline, deadlineAt, status, nextAt } = reminder;
  if (!deadline || status === 'paused' || change.isArchived || !isStillOpen(change, ownNext)) return undefined;
  const { now, zone, usualTime } = presentFor(reminder, change);
  const day = dayOf(parseWall(deadline));
  const rings = [...occurrences.map(({ ring }) => ring?.at), nextAt === null ? undefined : Date.parse(nextAt)];
  if (rings.some((at) => at !== undefined && dayAt(at, zone) === day)) return undefined;
  const at = instantAt(day, usualTime, zone);
  return at > now || deadlineAt !== undefined ? toIso(at) : undefined;
}

/** For when the deadline has been changed, or the reminder is done: its ring asks for no answer any more. */
export function closeDeadlineRing({ occurrences }: Stored): void {
  for (const one of occurrences) if (one.isDeadline && awaitsAnswer(one)) one.state = 'done';
}
