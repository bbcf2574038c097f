// Runs beside the writer, since a large file takes seconds.
import { basename } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { messageOf } from '../../../shared/errors.ts';
import { LARGEST_REMINDER_FILE_BYTES, MOST_REMINDERS_OF_A_FILE } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { excerpt } from '../../../shared/text.ts';
import type { CalendarRemark } from '../../../shared/transfer.ts';
import { PAGE } from '../base/pausing.ts';
import { refuse } from '../calendars/read-file.ts';
import { remark } from '../calendars/remark.ts';
import { contentsOf, openExport } from '../transcripts/export-archive.ts';
import { draftOf, type TaskDraft } from './drafts.ts';
import { taskFilesIn } from './file-kind.ts';
import { formatOf } from './formats.ts';
import type { Task } from './task.ts';
import type { Setting } from './timing.ts';

/** Each would be a list. */
const MOST_LISTS = 1000;

export interface TaskPage {
  kind: string;
  drafts: TaskDraft[];
  /** The keys of the tasks that are done. */
  done: string[];
  skipped: CalendarRemark[];
}

/** Without Todoist's id, and the number that a browser gives a second download. */
function listNameOf(fileName: string): string {
  return fileName.replace(/( \[\w+\])?( ?\(\d+\))?\.\w+$/, '').trim() || 'Tasks';
}

/** The open subtasks of a task that is done are still to do. */
function withOpenSubtasks(task: Task): Task[] {
  return task.isDone ? [task, ...task.subtasks.flatMap(withOpenSubtasks)] : [task];
}

async function tasksIn(path: string, now: number): Promise<{ kind: string; tasks: Task[] }[]> {
  using archive = await openExport(path);
  const isZip = archive.conversationFiles.length === 0;
  const files = isZip ? taskFilesIn(archive) : archive.conversationFiles;
  if (files.reduce((sum, { bytes }) => sum + bytes, 0) > LARGEST_REMINDER_FILE_BYTES)
    throw refuse(path, worded('files.largerThanLimit', { n: LARGEST_REMINDER_FILE_BYTES / 2 ** 20 }));
  const found: { kind: string; tasks: Task[] }[] = [];
  const names = new Map<string, number>();
  for (const file of files) {
    const text = legacyHookDecode(await contentsOf(file));
    const format = formatOf(text, file.name);
    if (!format) continue;
    if (text.includes('\ufffd')) throw refuse(path, worded('tasks.notUtf8'));
    // Two projects of a backup may have one name.
    const name = listNameOf(basename(file.name));
    const count = names.set(name, (names.get(name) ?? 0) + 1).get(name) as number;
    try {
      found.push({
        kind: format.kind,
        tasks: format.read(text, count > 1 ? `${name} ${count}` : name, now).flatMap(withOpenSubtasks),
      });
    } catch (error) {
      throw refuse(path, worded('tasks.damaged', { cause: excerpt(messageOf(error), 200) }));
    }
  }
  return found;
}

export async function* readTasks({ path, setting }: { path: string; setting: Setting }): AsyncGenerator<TaskPage> {
  const files = await tasksIn(path, setting.now);
  const all = files.flatMap(({ tasks }) => tasks);
  const open = all.filter(({ isDone }) => !isDone);
  if (all.length === 0) throw refuse(path, worded('tasks.holdsNone'));
  if (open.length > MOST_REMINDERS_OF_A_FILE || new Set(open.map(({ list }) => list)).size > MOST_LISTS)
    throw refuse(
      path,
      worded('tasks.tooMany', {
        n: MOST_REMINDERS_OF_A_FILE.toLocaleString('en'),
        lists: MOST_LISTS.toLocaleString('en'),
      }),
    );
  const counts = new Map<string, number>();
  for (const { kind, tasks } of files) {
    // Open ones are counted first, since an app may add a finished copy of a repeat each time.
    const inOrder = tasks.toSorted((left, right) => Number(left.isDone) - Number(right.isDone));
    for (let start = 0; start < inOrder.length; start += PAGE) {
      const page: TaskPage = { kind, drafts: [], done: [], skipped: [] };
      for (const task of inOrder.slice(start, start + PAGE)) {
        const key = `${task.key}\n${counts.set(task.key, (counts.get(task.key) ?? 0) + 1).get(task.key)}`;
        const draft = task.isDone ? undefined : draftOf(task, key, setting);
        if (task.isDone) page.done.push(key);
        if (draft) page.drafts.push(draft);
        else
          page.skipped.push(
            remark(excerpt(task.title, 120), worded(task.isDone ? 'calendars.itIsDone' : 'tasks.isEmpty')),
          );
      }
      yield page;
    }
  }
}
