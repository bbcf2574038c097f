// Putting rows in an order of one's own.
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { act, allows } from '../reminders/actions.ts';
import { isRow, type ListItem } from './list-items.tsx';

export interface Ordering {
  among: 'list' | 'today';
  /** The stretch of the view in which the row has a place. None for a row that stands by its time. */
  groupOf(row: ListedReminder): string | undefined;
  /** What brings a row from elsewhere into that stretch. */
  actToJoin(group: string): Act;
}

export const BY_LIST: Ordering = {
  among: 'list',
  groupOf: (row) =>
    allows(row, 'move') && row.state !== 'done' && row.state !== 'ended' ? row.reminder.sessionId : undefined,
  actToJoin: (sessionId) => ({ type: 'move', sessionId }),
};

/** Puts `rows` next to `target`, which must not be one of them. */
export function putBeside(
  { among, groupOf, actToJoin }: Ordering,
  items: readonly ListItem[],
  rows: ListedReminder[],
  target: ListedReminder,
  side: 'above' | 'below',
): Promise<void> {
  const group = groupOf(target) as string;
  const moving = new Set(rows.map(({ reminder }) => reminder.id));
  const others = items.filter(isRow).filter((row) => groupOf(row) === group && !moving.has(row.reminder.id));
  const at = others.indexOf(target) + Number(side === 'below');
  const place: Act = { type: 'place', among, above: others[at - 1]?.reminder.id, below: others[at]?.reminder.id };
  const joins = rows.some((row) => groupOf(row) !== group);
  const targets = rows.map(({ reminder: { id }, occurrenceId }) => ({ id, occurrenceId }));
  return act(targets, joins ? [actToJoin(group), place] : place, (what) => t('reminders.reordered', { what }), true);
}

/** Moves the rows past their neighbour. At the end of their stretch it does nothing. */
export async function nudge(
  ordering: Ordering,
  items: readonly ListItem[],
  rows: ListedReminder[],
  step: 1 | -1,
): Promise<void> {
  const edge = rows.at(step > 0 ? -1 : 0);
  const group = edge && ordering.groupOf(edge);
  const neighbour = edge && items[items.indexOf(edge) + step];
  if (group !== undefined && isRow(neighbour) && [...rows, neighbour].every((row) => ordering.groupOf(row) === group))
    await putBeside(ordering, items, rows, neighbour, step > 0 ? 'below' : 'above');
}
