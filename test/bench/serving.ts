import { EventEmitter } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectToOwner } from '../../electron/core/owner/api-client.ts';
import { startCommand } from '../support/command.ts';

/** `dogear serve`, with its calls, its notices by type, and the milliseconds of processor time that it has used. */
export async function serving(dataDir) {
  const { child, ended } = startCommand(dataDir, ['serve']);
  let api = null;
  const notices = new EventEmitter();
  while (!api) api = await sleep(50).then(() => connectToOwner(dataDir, ({ type }) => notices.emit(type)));
  // In ticks of 10 ms, but with the threads that have ended, which the finer count for each thread lacks.
  const processorTime = () => {
    const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return (Number(fields[11]) + Number(fields[12])) * 10;
  };
  const threadsTime = () =>
    globSync(`/proc/${child.pid}/task/*/schedstat`).reduce(
      (sum, path) => sum + Number.parseInt(readFileSync(path, 'utf8'), 10) / 1e6,
      0,
    );
  const stop = async () => {
    api[Symbol.dispose]();
    child.kill();
    await ended;
  };
  return { api, notices, processorTime, threadsTime, [Symbol.asyncDispose]: stop };
}
