import { CalendarClock, Check, X } from 'lucide-react';
import { type DragEvent, type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { t } from '../../../shared/locales/window/index.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { isPressed } from '../../ui/keys.ts';
import {
  allows,
  askWhen,
  askWhere,
  edit,
  mayPostpone,
  postpone,
  postponeActions,
  remove,
  showHistory,
  showInSession,
  skip,
  toggleDone,
} from './actions.ts';
import { ReminderRow } from './ReminderRow.tsx';
import { isRow, keyOf, type ListItem, type RowSelection, useRowSelection } from './use-row-selection.ts';
import './reminders.css';

const ROW_HEIGHT = 32;

type RowsAction = (rows: ListedReminder[]) => unknown;

const onFirst =
  (run: (row: ListedReminder) => void): RowsAction =>
  ([first]) =>
    first && run(first);

const KEYS: [string, RowsAction][] = [
  [' ', toggleDone],
  ['D', toggleDone],
  ['S', skip],
  ['P', askWhen],
  ['T', (rows) => postpone(rows, 'tomorrow')],
  ['E', onFirst(edit)],
  ['ENTER', onFirst(showInSession)],
  ['M', askWhere],
  ['H', onFirst(showHistory)],
  ['DELETE', remove],
  ['BACKSPACE', remove],
];

function SelectionBar({
  selection: { chosen, clear },
  run,
}: {
  selection: RowSelection;
  run(action: RowsAction): void;
}): ReactNode {
  const isDone = chosen.every(({ state }) => state === 'done');
  const postponing = (): ReturnType<typeof postponeActions> =>
    postponeActions(chosen).map((action) => ({ ...action, run: () => run(action.run) }));
  const others = [
    ...(chosen.some((row) => allows(row, 'skip')) ? [{ label: t('reminders.skip'), run: () => run(skip) }] : []),
    { label: t('reminders.move'), run: () => run(askWhere) },
    { label: t('reminders.delete'), run: () => run(remove) },
  ];
  return (
    <div className="row wrap selection-bar">
      <output className="grow">{t('reminders.chosen', { count: chosen.length })}</output>
      <Button icon={Check} onPress={() => run(toggleDone)}>
        {t(isDone ? 'reminders.reopen' : 'due.done')}
      </Button>
      {chosen.some(mayPostpone) && (
        <ActionMenu actions={postponing}>
          <Button icon={CalendarClock}>{t('postpone.action')}</Button>
        </ActionMenu>
      )}
      <ActionMenu actions={others}>
        <Button>{t('form.more')}</Button>
      </ActionMenu>
      <IconButton icon={X} label={t('reminders.clearChoice')} onPress={clear} />
    </div>
  );
}

interface Props {
  /** Whether the headings give this row's day. */
  hasDay?(row: ListedReminder): boolean;
  /** The list is beside one session. */
  inSession?: boolean;
  label: string;
  items: readonly ListItem[];
  /** Shown under a row, such as a model's answer. */
  below?(row: ListedReminder): ReactNode;
  onAdd?(): void;
  onDragRow?(event: DragEvent, row: ListedReminder): void;
  onEndReached?(): void;
  /** It is what its page is for, so its keys work from the start. */
  autoFocus?: boolean;
}

/** Every list of reminders. It draws only the rows in view, and keeps the focus itself, since rows come and go. */
export function ReminderList({
  label,
  items,
  below,
  onAdd,
  onDragRow,
  onEndReached,
  autoFocus,
  hasDay,
  inSession = false,
}: Props): ReactNode {
  const selection = useRowSelection(items);
  const { cursor, chosen, chosenKeys, goTo, rowFrom, clear } = selection;
  const list = useRef<VListHandle>(null);
  const grid = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  useEffect(() => {
    const isTyping = document.activeElement?.matches('input, textarea') || document.querySelector('.modal');
    if (autoFocus && !isTyping) grid.current?.focus({ preventScroll: true });
  }, [autoFocus]);
  // What had the focus may have gone with its row or its heading.
  useEffect(() => {
    if (autoFocus && document.activeElement === document.body) grid.current?.focus({ preventScroll: true });
  });

  const run = (action: RowsAction): void => {
    orReport(Promise.resolve(action(selection.targets())));
    clear();
    grid.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target, shiftKey, nativeEvent } = event;
    // A menu is a child in React, and a button keeps its own Space and Enter.
    if (!grid.current?.contains(target as Node) || (target !== grid.current && (key === ' ' || key === 'Enter')))
      return;
    const steps: Record<string, () => number> = {
      ArrowDown: () => rowFrom(cursor + 1, 1),
      ArrowUp: () => rowFrom(cursor - 1, -1),
      Home: () => rowFrom(0, 1),
      End: () => rowFrom(items.length - 1, -1),
    };
    const to = steps[key]?.();
    const [, action] = KEYS.find(([name]) => isPressed(name, nativeEvent)) ?? [];
    if (to !== undefined) {
      goTo(to, shiftKey ? 'extend' : undefined);
      if (to >= 0) list.current?.scrollToIndex(to === rowFrom(0, 1) ? 0 : to, { align: 'nearest' });
      grid.current.focus();
    } else if (isPressed('CmdOrCtrl+A', nativeEvent)) selection.chooseAll();
    else if (isPressed('X', nativeEvent)) goTo(cursor, 'toggle');
    else if (isPressed('N', nativeEvent) && onAdd) onAdd();
    else if (key === 'Escape' && chosen.length > 0) clear();
    else if (!action) return;
    // A key that is held down must not finish one row after another.
    else if (!event.repeat) run(action);
    event.preventDefault();
  };
  const isOnControl = ({ target, currentTarget }: MouseEvent): boolean =>
    !currentTarget.contains(target as Node) || (target as Element).closest('button, input, a') !== null;
  const onRowClick = (event: MouseEvent, index: number): void => {
    const toggles = event.ctrlKey || event.metaKey;
    if (!event.currentTarget.contains(event.target as Node)) return;
    if (!event.shiftKey && !toggles && !isOnControl(event)) clear();
    goTo(index, isOnControl(event) ? undefined : event.shiftKey ? 'extend' : toggles ? 'toggle' : undefined);
    if (!(event.target as Element).closest('button')) grid.current?.focus({ preventScroll: true });
  };
  const onScroll = (offset: number): void => {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    if (offset + 2 * viewportSize > scrollSize) onEndReached?.();
  };

  return (
    <div className="reminder-list">
      {/* biome-ignore-start lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: a table cannot be drawn in parts, and the grid has the focus and the keys */}
      <div
        ref={grid}
        role="grid"
        tabIndex={0}
        aria-label={label}
        aria-multiselectable
        aria-rowcount={items.length}
        aria-activedescendant={cursor >= 0 ? cursorId : undefined}
        onKeyDown={onKeyDown}
      >
        <VList
          ref={list}
          data={items}
          itemSize={ROW_HEIGHT}
          keepMounted={cursor >= 0 ? [cursor] : []}
          onScroll={onScroll}
        >
          {(item, index) =>
            isRow(item) ? (
              <div
                key={keyOf(item)}
                id={index === cursor ? cursorId : undefined}
                role="row"
                className="reminder-row"
                aria-label={item.reminder.title}
                aria-rowindex={index + 1}
                aria-selected={chosenKeys.has(keyOf(item))}
                data-state={item.state}
                data-cursor={index === cursor || undefined}
                draggable={onDragRow !== undefined && mayPostpone(item)}
                onDragStart={(event) => onDragRow?.(event, item)}
                onClick={(event) => onRowClick(event, index)}
                onDoubleClick={(event) => isOnControl(event) || edit(item)}
              >
                <div role="gridcell">
                  <ReminderRow
                    row={item}
                    underItsDay={hasDay?.(item) ?? false}
                    inSession={inSession}
                    isCursor={index === cursor}
                  />
                  {below?.(item)}
                </div>
              </div>
            ) : (
              <div key={item.key} role="row" className="list-content" aria-rowindex={index + 1}>
                <div role="gridcell">{item.content}</div>
              </div>
            )
          }
        </VList>
      </div>
      {/* biome-ignore-end lint/a11y/useSemanticElements lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: as above */}
      {chosen.length > 0 && <SelectionBar selection={selection} run={run} />}
    </div>
  );
}

export function heading(key: string, words: ReactNode, tools?: ReactNode): ListItem {
  return {
    key,
    content: (
      <div className="row rows-heading">
        <h2 className="grow">{words}</h2>
        {tools}
      </div>
    ),
  };
}

/** Nothing, if there are no rows. */
export function section(title: ListItem, rows: readonly ListItem[]): ListItem[] {
  return rows.length > 0 ? [title, ...rows] : [];
}
