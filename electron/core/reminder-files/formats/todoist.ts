import { indenter, type Task, type TaskFormat, type Time } from '../task.ts';
import { headerIn, numberIn, type Row, rowsOf } from './table.ts';

const COLUMNS = ['type', 'content', 'priority'];

function timeIn(row: Row, column: string): Time | undefined {
  return row(column) ? { words: row(column), language: row(`${column} lang`) } : undefined;
}

function addReminder(task: Task, row: Row): void {
  const minutes = row('reminder offset');
  const at = timeIn(row, 'reminder date');
  if (at) task.alarmsAt?.push(at);
  else if (/^\d{1,7}$/.test(minutes)) task.alarms?.push(Number(minutes) * 60);
}

/** A comment with an attachment ends in a line of JSON. */
function readable(comment: string): string {
  return comment.replace(
    /\[\[file (\{.*\})\]\]/,
    (whole, json: string) => /"file_url": ?"([^"]+)"/.exec(json)?.[1] ?? whole,
  );
}

export const todoist: TaskFormat = {
  kind: 'todoist',
  recognises: (head) => headerIn(head, COLUMNS) !== undefined,
  read(text, list) {
    const tops: Task[] = [];
    const place = indenter(tops);
    let last: Task | undefined;
    let section = '';
    for (const row of rowsOf(text, COLUMNS)) {
      const type = row('type').toLowerCase();
      const content = row('content');
      if (type === 'section') section = content;
      else if (type === 'reminder' && last) addReminder(last, row);
      // A comment's date is when it was written.
      else if (type === 'note' && last) last.notes.push(readable(content));
      // A row of a type that is not known is taken as a task, so that nothing is lost.
      else if (type === 'task' || (type !== 'meta' && content)) {
        const indent = numberIn(row('indent')) || 1;
        const task: Task = {
          list,
          key: `${list}\n${content}`,
          title: readable(content).replace(/^\* /, ''),
          notes: [row('description'), section && indent === 1 ? `Section: ${section}` : ''],
          isDone: false,
          subtasks: [],
          flagged: numberIn(row('priority')) === 1,
          time: type === 'note' ? undefined : timeIn(row, 'date'),
          deadline: timeIn(row, 'deadline'),
          zone: row('timezone'),
          alarms: [],
          alarmsAt: [],
        };
        addReminder(task, row);
        place(task, indent);
        // A comment above the first task is the project's own, and has nowhere else to go.
        if (type !== 'note') last = task;
      }
    }
    return tops;
  },
};
