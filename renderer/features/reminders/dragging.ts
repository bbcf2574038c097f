// Dragging rows: within a list, or onto a list, Today or a day. Each of these also has a key.
import { type DragEvent, useState } from 'react';
import type { ListedReminder } from '../../stores/dialogs.ts';

const ROWS = 'application/x-dogear-reminders';

/** The browser hides what is dragged until it is dropped, and a target must know it sooner. */
let dragged: ListedReminder[] = [];

export function startDrag(event: DragEvent, rows: ListedReminder[]): void {
  dragged = rows;
  event.dataTransfer.setData(ROWS, '');
  event.dataTransfer.effectAllowed = 'move';
}

export function draggedRows({ dataTransfer }: DragEvent): ListedReminder[] {
  return dataTransfer.types.includes(ROWS) ? dragged : [];
}

export function isInUpperHalf({ clientY, currentTarget }: DragEvent): boolean {
  const { top, height } = currentTarget.getBoundingClientRect();
  return clientY < top + height / 2;
}

export interface DropProps {
  'data-over': true | undefined;
  onDragOver(event: DragEvent): void;
  onDragLeave(): void;
  onDrop(event: DragEvent): void;
}

/** For an element that takes the rows that `accepts` passes. */
export function useRowDrop(
  accepts: (row: ListedReminder) => boolean,
  onDrop: (rows: ListedReminder[]) => void,
): DropProps {
  const [isOver, setIsOver] = useState(false);
  return {
    'data-over': isOver || undefined,
    onDragOver: (event) => {
      if (!draggedRows(event).some(accepts)) return;
      event.preventDefault();
      setIsOver(true);
    },
    onDragLeave: () => setIsOver(false),
    onDrop: (event) => {
      setIsOver(false);
      const rows = draggedRows(event).filter(accepts);
      if (rows.length > 0) onDrop(rows);
    },
  };
}
