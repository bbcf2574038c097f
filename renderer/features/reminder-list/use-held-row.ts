import { useMemo, useRef } from 'react';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { useReminders } from '../../stores/reminders.ts';
import { isTyping } from '../../ui/focus.ts';
import { isRow, keyOf, type ListItem } from './list-items.tsx';

/**
 * The items, with the open row kept among them until it is closed if it leaves the view while the user types in it.
 * Otherwise the rest of the typing would be taken as shortcuts, and would finish or delete other rows.
 */
export function useHeldRow(items: readonly ListItem[], openRow: string | null): readonly ListItem[] {
  const last = useRef<{ row: ListedReminder; index: number; isHeld: boolean }>(undefined);
  const stored = useReminders(({ views }) => (openRow === null ? undefined : views.get(openRow)));
  return useMemo(() => {
    const index = openRow === null ? -1 : items.findIndex((item) => keyOf(item) === openRow);
    const row = items[index];
    const before = last.current;
    last.current = isRow(row) ? { row, index, isHeld: false } : undefined;
    if (row || !before || keyOf(before.row) !== openRow) return items;
    if (!before.isHeld && !(isTyping() && document.activeElement?.closest('.open-row'))) return items;
    last.current = { ...before, isHeld: true };
    return items.toSpliced(before.index, 0, stored ?? before.row);
  }, [items, openRow, stored]);
}
