import { constants, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../../shared/api/rpc.ts';
import { shrinkPictureTask } from './agent/runners/model/tasks.ts';
import {
  eraseDeletedCopiesTask,
  eraseMessageCopiesTask,
  examineTask,
  exportSessionTask,
  makeDailyTask,
  writeBackupTask,
} from './backup/tasks.ts';
import { guardFolders } from './base/own-files.ts';
import type { Steps, Task } from './base/threads.ts';
import { readCalendarTask } from './calendars/tasks.ts';
import { readTasksTask } from './reminder-files/tasks.ts';
import { readTimesTask } from './schedule/tasks.ts';
import { keepIndexTask, serveSearchesTask } from './search/tasks.ts';
import { exportOriginalTask, putBackTask, readEarlierTextsTask, readSourcesTask } from './sources/tasks.ts';
import { readTodoTask } from './sync/tasks.ts';
import { findWordsTask, readAsTextTask, readContentsTask, readNotesTask, readOutlineTask } from './workspace/tasks.ts';

const TASKS: Task<never, unknown>[] = [
  examineTask,
  exportSessionTask,
  writeBackupTask,
  makeDailyTask,
  eraseDeletedCopiesTask,
  eraseMessageCopiesTask,
  serveSearchesTask,
  keepIndexTask,
  readSourcesTask,
  putBackTask,
  exportOriginalTask,
  readEarlierTextsTask,
  readContentsTask,
  findWordsTask,
  readNotesTask,
  readOutlineTask,
  readAsTextTask,
  readCalendarTask,
  readTasksTask,
  readTodoTask,
  readTimesTask,
  shrinkPictureTask,
];

/** So that the window wins a busy core. Only on Linux is this the thread's own priority, and not the whole process's. */
function giveWay(isLowest: boolean): void {
  try {
    if (process.platform === 'linux')
      setPriority(constants.priority[isLowest ? 'PRIORITY_LOW' : 'PRIORITY_BELOW_NORMAL']);
  } catch {
    // Refused where it is lower already.
  }
}

const task = TASKS.find(({ name }) => name === workerData.name) as Task<never, unknown>;
if (task.priority !== 'urgent') giveWay(task.priority === 'lowest');

const port = parentPort as MessagePort;
let steps: Promise<Steps<unknown>>;

port.on('message', async ([request, input, folders]: ['start' | 'next' | 'return', never, string[]]) => {
  if (request === 'start') {
    guardFolders(folders);
    steps = task.load().then((start) => start(input));
  }
  port.postMessage(await toReply(async () => (await steps)[request === 'start' ? 'next' : request](input)));
});
