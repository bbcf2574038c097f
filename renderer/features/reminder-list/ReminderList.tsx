import { useHeldRow } from './use-held-row.ts';
import '../reminders/reminders.css';
import {
  type DragEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useId,
  useRef,
  useState,
} from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { showContextMenu } from '../../ui/ActionMenu.tsx';
import { isCovered } from '../../ui/focus.ts';
import { isPressed } from '../../ui/keys.ts';
import { OpenRow } from '../open-row/OpenRow.tsx';
import { actionsOn, allows } from '../reminders/actions.ts';
import { draggedRows, isInUpperHalf, startDrag } from '../reminders/dragging.ts';
import { ReminderRow } from '../reminders/ReminderRow.tsx';
import { startTyping } from '../typing/start-typing.ts';
import { ADD_LINE, isRow, keyOf, type ListItem } from './list-items.tsx';
import { nudge, type Ordering, putBeside } from './ordering.ts';
import { actionForKey } from './row-keys.ts';
import { SelectionBar } from './SelectionBar.tsx';
import { useRowSelection } from './use-row-selection.ts';

const ROW_HEIGHT = 31;

interface Props {
  label: string;
  items: readonly ListItem[];
  /** Whether the headings give this row's day. */
  hasDay?(row: ListedReminder): boolean;
  /** The rows need not name their list. */
  hidesLists?: boolean;
  ordering?: Ordering | undefined;
  /** Shown under a row, such as a model's answer. */
  below?(row: ListedReminder): ReactNode;
  onEndReached?(): void;
  /** Hears an arrow key that goes past the first or the last row. */
  onLeave?(event: KeyboardEvent): void;
  /** It is what its page is for, so it takes the keys: on its rows, or in its line for adding. */
  startsIn?: 'rows' | 'line';
}

function setOpenRow(openRow: string | null): void {
  useSessions.setState({ openRow });
}

/** Every list of reminders. It draws only the rows in view, and keeps the focus itself, since rows come and go. */
export function ReminderList({
  label,
  items: given,
  hasDay,
  hidesLists = false,
  ordering,
  below,
  onEndReached,
  onLeave,
  startsIn,
}: Props): ReactNode {
  const openRow = useSessions((state) => state.openRow);
  const items = useHeldRow(given, openRow);
  const selection = useRowSelection(items, openRow);
  const { cursor, chosen, chosenKeys, goTo, rowFrom, clear } = selection;
  const list = useRef<VirtualizerHandle>(null);
  const grid = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const [drop, setDrop] = useState<{ key: string; side: 'above' | 'below' }>();
  const openAt = openRow === null ? -1 : items.findIndex((item) => keyOf(item) === openRow);
  const lineAt = items.findLastIndex((item) => 'key' in item && item.key === ADD_LINE);
  const startsInLine = lineAt >= 0 && (startsIn === 'line' || (startsIn === 'rows' && cursor < 0));
  const focusRows = (): void => grid.current?.focus({ preventScroll: true });

  // Also when what had the focus has gone with its row or its heading.
  useEffect(() => {
    if (startsIn && !startsInLine && document.activeElement === document.body && !isCovered()) focusRows();
  });
  const isOpenInView = openAt >= 0;
  // biome-ignore lint/correctness/useExhaustiveDependencies: only the opening of a row is a reason to scroll
  useEffect(() => {
    if (!isOpenInView) return;
    goTo(openAt);
    list.current?.scrollToIndex(openAt, { align: 'nearest' });
    return () => {
      // It has left the view, as when it was given another day, and must not be open if it comes back.
      if (grid.current && !grid.current.querySelector('.open-row') && useSessions.getState().openRow === openRow)
        setOpenRow(null);
      if (document.activeElement === document.body && !isCovered()) focusRows();
    };
  }, [openRow, isOpenInView]);

  const moveCursor = (to: number, extend: boolean): void => {
    goTo(to, extend ? 'extend' : undefined);
    if (to >= 0) list.current?.scrollToIndex(to === rowFrom(0, 1) ? 0 : to, { align: 'nearest' });
    focusRows();
  };
  const onKeyInLine = ({ key, target }: KeyboardEvent): boolean => {
    const beside = { ArrowUp: rowFrom(lineAt, -1), ArrowDown: rowFrom(lineAt, 1), Escape: cursor }[key];
    const to = beside === -1 && key === 'ArrowDown' ? rowFrom(0, 1) : (beside ?? -1);
    if (to < 0 || !(target instanceof HTMLInputElement)) return false;
    moveCursor(to, false);
    return true;
  };
  const onKeyOnRows = (event: KeyboardEvent): boolean => {
    const { key, shiftKey, altKey, nativeEvent } = event;
    const step = ({ ArrowDown: 1, ArrowUp: -1 } as const)[key];
    const [first, ...others] = selection.targets();
    const action = actionForKey(nativeEvent);
    if (step && altKey) {
      if (ordering) orReport(nudge(ordering, items, selection.targets(), step));
      list.current?.scrollToIndex(cursor + step, { align: 'nearest' });
    } else if (step && !shiftKey && cursor + step === lineAt) startTyping();
    else if (step && onLeave && rowFrom(cursor + step, step) < 0) onLeave(event);
    else if (step) moveCursor(rowFrom(cursor + step, step), shiftKey);
    else if (key === 'Home') moveCursor(rowFrom(0, 1), shiftKey);
    else if (key === 'End') moveCursor(rowFrom(items.length - 1, -1), shiftKey);
    else if (isPressed('CmdOrCtrl+A', nativeEvent)) selection.chooseAll();
    else if (isPressed('X', nativeEvent)) goTo(cursor, 'toggle');
    else if (isPressed('N', nativeEvent) && lineAt >= 0) startTyping();
    else if (key === 'Escape' && chosen.length > 0) clear();
    else if ((key === 'Enter' || isPressed('E', nativeEvent)) && first) setOpenRow(keyOf(items[cursor] as ListItem));
    else if (!action || !first) return false;
    // A key that is held down must not finish one row after another.
    else if (!event.repeat) {
      orReport(Promise.resolve(action([first, ...others], document.getElementById(cursorId) as Element)));
      clear();
    }
    return true;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    // A menu is a child in React, and a button keeps its own Space and Enter.
    if (!grid.current?.contains(target) || event.isDefaultPrevented() || event.nativeEvent.isComposing) return;
    if (target.closest('.open-row') || (target !== grid.current && (event.key === ' ' || event.key === 'Enter')))
      return;
    if (target.closest('.add-line') ? onKeyInLine(event) : onKeyOnRows(event)) event.preventDefault();
  };

  /** A row acts for all of the chosen ones if it is one of them. */
  const standsFor = (row: ListedReminder): ListedReminder[] => (chosenKeys.has(keyOf(row)) ? chosen : [row]);
  const onRowClick = (event: MouseEvent, row: ListedReminder, index: number): void => {
    const target = event.target as Element;
    if (!event.currentTarget.contains(target)) return;
    const isOnControl = target.closest('button, input, a, .run-result') !== null;
    const how = event.shiftKey ? 'extend' : event.ctrlKey || event.metaKey ? 'toggle' : undefined;
    goTo(index, isOnControl ? undefined : how);
    if (!target.closest('button')) focusRows();
    if (isOnControl || how) return;
    clear();
    setOpenRow(keyOf(row));
  };
  const dropOn =
    (row: ListedReminder) =>
    (event: DragEvent): void => {
      const rows = draggedRows(event).filter((one) => allows(one, ordering?.among === 'today' ? 'postpone' : 'move'));
      if (!ordering || ordering.groupOf(row) === undefined || rows.length === 0) return;
      if (rows.some(({ reminder }) => reminder.id === row.reminder.id)) return;
      event.preventDefault();
      const side = isInUpperHalf(event) ? 'above' : 'below';
      if (event.type === 'drop') {
        setDrop(undefined);
        orReport(putBeside(ordering, items, rows, row, side));
      } else if (drop?.key !== keyOf(row) || drop.side !== side) setDrop({ key: keyOf(row), side });
    };
  const onScroll = (offset: number): void => {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    if (offset + 2 * viewportSize > scrollSize) onEndReached?.();
  };
  const closeRow = (): void => {
    setOpenRow(null);
    focusRows();
  };

  // biome-ignore-start lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: a table cannot be drawn in parts, and the grid has the focus and the keys
  const drawRow = (row: ListedReminder, index: number): ReactElement => {
    const key = keyOf(row);
    const isOpen = index === openAt;
    const whileClosed = !isOpen && {
      draggable: allows(row, 'move'),
      onDragStart: (event: DragEvent) => startDrag(event, standsFor(row)),
      onClick: (event: MouseEvent) => onRowClick(event, row, index),
      onContextMenu: ({ currentTarget }: MouseEvent) => {
        goTo(index);
        showContextMenu(actionsOn(standsFor(row), currentTarget));
      },
    };
    return (
      <div
        key={key}
        id={index === cursor ? cursorId : undefined}
        role="row"
        className="reminder-row"
        aria-label={row.reminder.title}
        aria-rowindex={index + 1}
        aria-selected={chosenKeys.has(key)}
        data-state={row.state}
        data-open={isOpen || undefined}
        data-cursor={index === cursor || undefined}
        data-drop={drop?.key === key ? drop.side : undefined}
        onDragOver={dropOn(row)}
        onDrop={dropOn(row)}
        {...whileClosed}
      >
        <div role="gridcell">
          {isOpen ? (
            <OpenRow row={row} onClose={closeRow} />
          ) : (
            <ReminderRow row={row} underItsDay={hasDay?.(row) ?? false} hidesList={hidesLists} />
          )}
          {below?.(row)}
        </div>
      </div>
    );
  };
  return (
    <div className="reminder-list">
      <div
        ref={grid}
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-multiselectable
        aria-rowcount={items.length}
        aria-activedescendant={cursor >= 0 ? cursorId : undefined}
        data-starts-in-line={startsInLine || undefined}
        onKeyDown={onKeyDown}
        // The keys are the cursor's, so the key for a context menu is too.
        onContextMenu={({ target, nativeEvent }) => {
          const isByKey = target === grid.current && nativeEvent.button !== 2 && cursor >= 0;
          if (isByKey) showContextMenu(actionsOn(selection.targets(), document.getElementById(cursorId) as Element));
        }}
        onClick={({ target }) =>
          grid.current?.contains(target as Node) &&
          !(target as Element).closest('.reminder-row') &&
          isOpenInView &&
          setOpenRow(null)
        }
        onDragLeave={() => setDrop(undefined)}
        onDragEnd={() => setDrop(undefined)}
      >
        <Virtualizer
          ref={list}
          data={items}
          itemSize={ROW_HEIGHT}
          keepMounted={[...new Set([cursor, openAt, lineAt])].filter((index) => index >= 0)}
          onScroll={onScroll}
        >
          {(item, index) =>
            isRow(item) ? (
              drawRow(item, index)
            ) : (
              <div key={item.key} role="row" className="list-content" aria-rowindex={index + 1}>
                <div role="gridcell">{item.content}</div>
              </div>
            )
          }
        </Virtualizer>
      </div>
      {chosen.length > 0 && <SelectionBar rows={chosen} onClear={clear} />}
    </div>
  );
  // biome-ignore-end lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: as above
}
