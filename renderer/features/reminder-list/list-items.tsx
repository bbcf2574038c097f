import type { ReactNode } from 'react';
import type { ListedReminder } from '../../stores/dialogs.ts';

/** A heading, or anything else that is no reminder, has `content`. */
export type ListItem = ListedReminder | { key: string; content: ReactNode };

/** The key of the item that holds the line for adding. It is always drawn, so that it can take the keys. */
export const ADD_LINE = 'add';

export function isRow(item: ListItem | undefined): item is ListedReminder {
  return item !== undefined && 'reminder' in item;
}

export function keyOf(item: ListItem): string {
  return isRow(item) ? (item.isOccurrence ? `${item.reminder.id} ${item.occurrenceId}` : item.reminder.id) : item.key;
}

export function heading(key: string, words: ReactNode, tools?: ReactNode): ListItem {
  return {
    key,
    content: (
      <div className="row rows-heading">
        <h2 className="grow one-line">{words}</h2>
        {tools}
      </div>
    ),
  };
}

/** What an empty view says. */
export function hint(title: string, words: string): ListItem {
  return {
    key: 'hint',
    content: (
      <div className="rows-hint">
        <h2>{title}</h2>
        <p className="muted">{words}</p>
      </div>
    ),
  };
}

/** Nothing, if there are no rows. */
export function section(title: ListItem, rows: readonly ListItem[]): ListItem[] {
  return rows.length > 0 ? [title, ...rows] : [];
}
