// A task on each line. A heading names a list, an indented bullet is a subtask, and other indented lines are notes.
import { itemsIn } from '../../../../shared/schedule/sentence/items.ts';
import { indenter, type Task, type TaskFormat } from '../task.ts';

const TICKED = /^\W*(?:\d+[.)]\s+)?(?:\[[xX]\]|[☑☒✓✔✅])/u;

export const textList: TaskFormat = {
  kind: 'text-list',
  // A log that has been given another name is no list.
  recognises: (head, name) => /\.(txt|text|md|markdown|todo)$/i.test(name) && !/^\s*\[?\s*\{\s*"|\0/.test(head),
  read(text, listName) {
    const tops: Task[] = [];
    const place = indenter(tops);
    let list = listName;
    let last: { task: Task; indent: number } | undefined;
    let isInCode = false;
    for (const line of text.replace(/^---\r?\n(?:[\w -]+:.*\r?\n|\s+.*\r?\n){1,100}?---\r?\n/, '').split(/\r\n?|\n/)) {
      const isFence = /^\s*(```|~~~)/.test(line);
      if (isFence) isInCode = !isInCode;
      const heading = !isInCode && /^#{1,6}\s+(\S.*)/.exec(line)?.[1]?.trim();
      const [item] = itemsIn(line);
      const indent = line.replace(/\t/g, '    ').search(/\S/);
      const isBullet = item?.text !== line.trim();
      if (heading) {
        list = heading;
        last = undefined;
      } else if (last && (isFence || isInCode || (item && !isBullet && indent > last.indent))) {
        const { notes } = last.task;
        notes[0] = notes[0] ? `${notes[0]}\n${line.slice(last.indent)}` : line.trim();
      } else if (item && !isFence) {
        const title = item.text.replace(/📅\s*/u, '');
        const task: Task = {
          list,
          key: `${list}\n${title}`,
          title,
          notes: [],
          isDone: TICKED.test(line),
          subtasks: [],
          isSentence: true,
        };
        place(task, indent);
        last = { task, indent };
      }
    }
    return tops;
  },
};
