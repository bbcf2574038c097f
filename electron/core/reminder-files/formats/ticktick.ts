import { Temporal } from 'temporal-polyfill';
import { formatDay } from '../../../../shared/schedule/calendar/wall-time.ts';
import { dayAt } from '../../../../shared/schedule/day-rules.ts';
import { knownZone } from '../../../../shared/schedule/zones.ts';
import { nested, type Task, type TaskFormat } from '../task.ts';
import { headerIn, numberIn, type Row, rowsOf } from './table.ts';

const COLUMNS = ['list name', 'title', 'status'];
const HIGHEST_PRIORITY = 5;

/** A spreadsheet writes "true" in its own language. */
function isTrue(cell: string): boolean {
  return /^(true|1|wahr|vrai|verdad\w+|vero|waar)$/i.test(cell);
}

function secondsBefore(trigger: string): number[] {
  try {
    return [
      -Temporal.Duration.from(trigger.replace(/^TRIGGER:/i, '')).total({ unit: 'seconds', relativeTo: '2000-01-01' }),
    ];
  } catch {
    return [];
  }
}

function timesOf(row: Row, zone: string | undefined, now: number): Pick<Task, 'time' | 'deadline' | 'unread'> {
  const startText = row('start date');
  const dueText = row('due date');
  const rrule = row('repeat');
  if (!startText && !dueText) return { unread: rrule || undefined };
  const start = Date.parse(startText || dueText);
  const due = Date.parse(dueText || startText);
  if (!/^\d{4}-/.test(startText || dueText) || Number.isNaN(start + due))
    return { unread: `${dueText || startText} ${rrule}`.trim() };
  // A whole day is written as the instant of its midnight.
  const dayOf = (at: number): string => formatDay(zone ? dayAt(at, zone) : Math.round(at / 86_400_000));
  const isStretch = dayOf(start) !== dayOf(due) && !rrule;
  const at = isStretch && start < now ? due : start;
  return {
    time: { at, day: isTrue(row('is all day')) ? dayOf(at) : undefined, rrule: rrule || undefined },
    deadline: isStretch ? { at: due, day: dayOf(due) } : undefined,
  };
}

export const tickTick: TaskFormat = {
  kind: 'ticktick',
  recognises: (head) => headerIn(head, COLUMNS) !== undefined,
  read(text, _, now) {
    const rows = rowsOf(text, COLUMNS).filter((row) => row('title') || row('content'));
    const zones = new Map([...new Set(rows.map((row) => row('timezone')))].map((name) => [name, knownZone(name)]));
    const folders = Map.groupBy(rows, (row) => row('list name'));
    const namesakes = new Set(
      folders.keys().filter((name) => new Set(folders.get(name)?.map((row) => row('folder name'))).size > 1),
    );
    const taskOf = (row: Row): Task => {
      const name = row('list name');
      const zone = zones.get(row('timezone'));
      const isDone = Boolean(numberIn(row('status')));
      return {
        list: [namesakes.has(name) && row('folder name'), name || 'Inbox'].filter(Boolean).join(' / '),
        // Its ids only number the rows of one export.
        key: `${row('created time')}\n${row('title')}`,
        title: row('title'),
        notes: [
          row('content')
            .replace(/\n?▫ */g, '\n- [ ] ')
            .replace(/\n?▪ */g, '\n- [x] ')
            .trim(),
          row('column name') && `Section: ${row('column name')}`,
          row('tags')
            .replace(/\s*([^,]+),?/g, '#$1 ')
            .trim(),
        ],
        isDone,
        subtasks: [],
        flagged: numberIn(row('priority')) === HIGHEST_PRIORITY,
        zone,
        ...(!isDone && {
          ...timesOf(row, zone, now),
          alarms: row('reminder')
            .split(/[\s,]+/)
            .filter(Boolean)
            .flatMap(secondsBefore),
        }),
      };
    };
    const placeOf = (row: Row): number => numberIn(row('order')) || 0;
    return nested(
      [...folders.values()]
        .flatMap((some) => some.sort((left, right) => placeOf(left) - placeOf(right)))
        .map((row) => ({ task: taskOf(row), id: row('taskid'), parentId: row('parentid') })),
    );
  },
};
