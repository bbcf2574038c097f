import { constants, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../../shared/api/rpc.ts';
import { examineTask, exportSessionTask, writeBackupTask } from './backup/tasks.ts';
import type { Task } from './base/threads.ts';
import { keepIndexTask, serveSearchesTask } from './search/tasks.ts';
import { readSourcesTask } from './sources/tasks.ts';
import { findWordsTask, readContentsTask, readOutlineTask } from './workspace/tasks.ts';

const TASKS: Task<never, unknown>[] = [
  examineTask,
  exportSessionTask,
  writeBackupTask,
  serveSearchesTask,
  keepIndexTask,
  readSourcesTask,
  readContentsTask,
  findWordsTask,
  readOutlineTask,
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
const steps = task.load().then((start) => start(workerData.args as never));

port.on('message', async ([request, input]: ['next' | 'return', never]) => {
  port.postMessage(await toReply(async () => (await steps)[request](input)));
});
