import { WARNING } from '../../../shared/schedule/reminder.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';

type Group = 'warnings' | 'results' | 'overdue' | 'noHour' | 'timed';

/** Under which heading of Today a row stands. `start` and `end` are those of the day. */
export function groupOf(
  { state, isResult, occurrenceId, at, allDay }: ListedReminder,
  start: number,
  end: number,
): Group {
  const time = at === null ? end : Date.parse(at);
  if (occurrenceId === WARNING) return 'warnings';
  if (state === 'due' && isResult) return 'results';
  if (time < start) return 'overdue';
  // What lies after today is here for its deadline.
  return allDay || time >= end ? 'noHour' : 'timed';
}
