import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { toReply } from '../../../shared/api/rpc.ts';
import { startTask } from './tasks.ts';

const port = parentPort as MessagePort;
const task = startTask(workerData.name, workerData.args);

port.on('message', async ([request, input]: ['next' | 'return', unknown]) => {
  port.postMessage(await toReply(async () => (await task)[request](input)));
});
