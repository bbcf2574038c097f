import { constants, getPriority, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../../../shared/api/rpc.ts';
import { startTask } from './tasks.ts';

// So that the window wins a busy core. Only on Linux is this the thread's own priority, and not the whole process's.
const { PRIORITY_BELOW_NORMAL } = constants.priority;
const givesWay = process.platform === 'linux' && workerData.name !== 'serveSearches';
if (givesWay && getPriority() < PRIORITY_BELOW_NORMAL) setPriority(PRIORITY_BELOW_NORMAL);

const port = parentPort as MessagePort;
const task = startTask(workerData.name, workerData.args);

port.on('message', async ([request, input]: ['next' | 'return', unknown]) => {
  port.postMessage(await toReply(async () => (await task)[request](input)));
});
