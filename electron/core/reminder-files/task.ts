// What the reader of another app's file gives. It says what the file says, and knows nothing of rules.
import type { Box } from '../../../shared/markdown.ts';

export type Time =
  /** As a person typed them, in that language. */
  | { words: string; language?: string }
  /** `day` is set if it has no hour. `rrule` starts there. */
  | { at: number; day?: string | undefined; rrule?: string | undefined };

export interface Task extends Box {
  list: string;
  /** The same in every export. Tasks that share one are told apart by their order. */
  key: string;
  subtasks: Task[];
  flagged?: boolean;
  time?: Time | undefined;
  /** Its title may have a time in it. */
  isSentence?: true;
  /** The zone in which its hour is meant, if it does not follow the device. */
  zone?: string | undefined;
  deadline?: Time | undefined;
  /** Seconds before its time. With no hour, they count from the start of its day. */
  alarms?: number[];
  alarmsAt?: Time[];
  /** Words about its time that the reader could not take. */
  unread?: string | undefined;
}

export interface TaskFormat {
  /** Part of what is stored, so it never changes. */
  kind: string;
  /** By how the file begins, and its name. */
  recognises(head: string, name: string): boolean;
  /** `listName` is made of the file's name. Gives the tasks that are no subtasks, in order. */
  read(text: string, listName: string, now: number): Task[];
}

const DEEPEST = 20;

/** For formats that name a task's parent. One whose parent is missing, or is its own descendant, stands alone. */
export function nested(rows: { task: Task; id: string; parentId: string }[]): Task[] {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return rows.flatMap((row) => {
    const parent = row.parentId ? byId.get(row.parentId) : undefined;
    let above = parent;
    for (let depth = 0; above && depth < DEEPEST; depth++)
      above = above.parentId ? byId.get(above.parentId) : undefined;
    if (!parent || above) return row.task;
    parent.task.subtasks.push(row.task);
    return [];
  });
}

/** For formats that indent. Gives a function that puts each task under the last one that is indented less. */
export function indenter(tops: Task[]): (task: Task, indent: number) => void {
  let above: { task: Task; indent: number }[] = [];
  return (task, indent) => {
    above = above.filter((one) => one.indent < indent && one.task.list === task.list).slice(0, DEEPEST);
    (above.at(-1)?.task.subtasks ?? tops).push(task);
    above.push({ task, indent });
  };
}
