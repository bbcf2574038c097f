import type { ListedReminder } from '../../stores/dialogs.ts';
import { isPressed } from '../../ui/keys.ts';
import {
  askWhen,
  askWhere,
  moveToToday,
  postpone,
  remove,
  showHistory,
  showInSession,
  skip,
  toggleDone,
  toggleFlag,
} from '../reminders/actions.ts';

/** `anchor` is the element of the row that the keyboard is on. */
type RowsAction = (rows: [ListedReminder, ...ListedReminder[]], anchor: Element) => unknown;

const KEYS: [string, RowsAction][] = [
  [' ', toggleDone],
  ['D', toggleDone],
  ['S', skip],
  ['W', askWhen],
  ['T', moveToToday],
  ['Shift+T', (rows) => postpone(rows, 'tomorrow')],
  ['F', toggleFlag],
  ['M', askWhere],
  ['O', ([row]) => showInSession(row)],
  ['H', ([row]) => showHistory(row)],
  ['DELETE', remove],
  ['BACKSPACE', remove],
];

export function actionForKey(event: KeyboardEvent): RowsAction | undefined {
  return KEYS.find(([name]) => isPressed(name, event))?.[1];
}
