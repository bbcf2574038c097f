import { googleTasks } from './formats/google-tasks.ts';
import { textList } from './formats/text-list.ts';
import { tickTick } from './formats/ticktick.ts';
import { todoist } from './formats/todoist.ts';
import type { TaskFormat } from './task.ts';

export function formatOf(head: string, name: string): TaskFormat | undefined {
  return [googleTasks, todoist, tickTick, textList].find(({ recognises }) => recognises(head, name));
}
