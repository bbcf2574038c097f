import { constants, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../../../shared/api/rpc.ts';
import { startTask } from './tasks.ts';

/** So that the window wins a busy core. Only on Linux is this the thread's own priority, and not the whole process's. */
function giveWay(): void {
  try {
    if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // Refused where it is lower already.
  }
}

if (workerData.name !== 'serveSearches') giveWay();

const port = parentPort as MessagePort;
const task = startTask(workerData.name, workerData.args);

port.on('message', async ([request, input]: ['next' | 'return', unknown]) => {
  port.postMessage(await toReply(async () => (await task)[request](input)));
});
