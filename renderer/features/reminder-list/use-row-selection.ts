import { useRef, useState } from 'react';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { isRow, keyOf, type ListItem } from './list-items.tsx';

export interface RowSelection {
  /** The row that the keyboard is on; -1 if there is none. */
  cursor: number;
  chosenKeys: ReadonlySet<string>;
  chosen: ListedReminder[];
  /** What an act applies to: the chosen rows, or else the cursor's. */
  targets(): ListedReminder[];
  /** The nearest row from `index` on, in the direction of `step`. */
  rowFrom(index: number, step: 1 | -1): number;
  goTo(index: number, how?: 'extend' | 'toggle'): void;
  chooseAll(): void;
  clear(): void;
}

const NONE: ReadonlySet<string> = new Set();

export function useRowSelection(items: readonly ListItem[], openRow: string | null): RowSelection {
  const [place, setPlace] = useState<{ key: string; index: number; row?: ListedReminder }>({ key: '', index: 0 });
  const [chosenKeys, setChosenKeys] = useState(NONE);
  const anchor = useRef<string>(undefined);
  const indexOf = (key: string | undefined): number => items.findIndex((item) => keyOf(item) === key);
  const rowFrom = (index: number, step: 1 | -1): number => {
    let found = index;
    while (items[found] && !isRow(items[found])) found += step;
    return items[found] ? found : -1;
  };

  // When its row is done or moved away, the cursor stays where it was, so that the next key meets the next row.
  const own = place.row ? indexOf(place.key) : -1;
  const stillThere =
    own >= 0 && (own === place.index || (items[own] as ListedReminder).at === place.row?.at || place.key === openRow);
  const nearest = rowFrom(Math.min(place.index, items.length - 1), 1);
  const cursor = stillThere ? own : nearest >= 0 ? nearest : rowFrom(items.length - 1, -1);
  // A row that was put in another place takes the cursor along.
  if (stillThere && own !== place.index) setPlace({ ...place, index: own, row: items[own] as ListedReminder });
  const chosen = chosenKeys.size > 0 ? items.filter(isRow).filter((row) => chosenKeys.has(keyOf(row))) : [];

  return {
    cursor,
    chosenKeys,
    chosen,
    rowFrom,
    targets: () => (chosen.length > 0 ? chosen : [items[cursor]].filter(isRow)),
    goTo(index, how) {
      const row = items[index];
      if (!isRow(row)) return;
      const key = keyOf(row);
      const from = indexOf(anchor.current) >= 0 ? indexOf(anchor.current) : cursor;
      if (how === 'extend') {
        anchor.current = keyOf(items[from] ?? row);
        setChosenKeys(
          new Set(
            items
              .slice(Math.min(from, index), Math.max(from, index) + 1)
              .filter(isRow)
              .map(keyOf),
          ),
        );
      } else {
        anchor.current = key;
        if (how === 'toggle') setChosenKeys(chosenKeys.symmetricDifference(new Set([key])));
      }
      setPlace({ key, index, row });
    },
    chooseAll: () => setChosenKeys(new Set(items.filter(isRow).map(keyOf))),
    clear: () => setChosenKeys(NONE),
  };
}
