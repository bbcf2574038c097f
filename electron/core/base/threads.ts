import { on } from 'node:events';
import { extname, join } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { fromReply } from '../../../shared/api/rpc.ts';
import { SECOND } from '../../../shared/instants.ts';
import { guardedFolders } from './own-files.ts';
import { THREAD_LIMITS } from './thread-limits.ts';

const EXTENSION = extname(import.meta.filename);
// The build puts every file in one folder.
const SCRIPT = join(import.meta.dirname, EXTENSION === '.ts' ? '..' : '.', `task-thread${EXTENSION}`);
/** A task is often asked for again at once, as when a followed log grows, and starting a thread can cost more than it. */
const LINGER_FOR = 3 * SECOND;

export type Steps<Value> = Generator<Value, void, never> | AsyncGenerator<Value, void, never>;

/** Work that can leave the writer's thread. It is a generator, so that its caller sets the pace and can stop it. */
export interface Task<Args, Value> {
  /** By which `task-thread.ts` finds it. */
  name: string;
  /** By default it gives way to the window. An urgent one does not, since someone is watching for its answer. */
  priority?: 'urgent' | 'lowest';
  /** It makes much garbage and then ends, so it is given room for that. */
  churns?: true;
  load(): Promise<(args: Args) => Steps<Value>>;
}

/** At most one for each task. They keep no process alive. */
const lingering = new Map<string, { worker: Worker; ending: NodeJS.Timeout }>();

function threadFor<Args, Value>({ name, churns }: Task<Args, Value>): Worker {
  const { worker, ending } = lingering.get(name) ?? {};
  lingering.delete(name);
  clearTimeout(ending);
  worker?.ref();
  const resourceLimits = churns ? { maxYoungGenerationSizeMb: 96 } : THREAD_LIMITS;
  return worker ?? new Worker(SCRIPT, { workerData: { name }, resourceLimits });
}

function linger(name: string, worker: Worker): void {
  const end = (): void => {
    lingering.delete(name);
    void worker.terminate();
  };
  lingering.set(name, { worker, ending: setTimeout(end, LINGER_FOR).unref() });
  worker.unref();
}

/** Runs a task in a thread of its own, a step at a time. Leaving the loop ends it, and lets it clean up. */
export async function* runInThread<Args, Value>(task: Task<Args, Value>, args: Args): AsyncGenerator<Value> {
  const worker = threadFor(task);
  const replies = on(worker, 'message', { close: ['exit'] });
  try {
    for (let request: unknown[] = ['start', args, guardedFolders()]; ; ) {
      worker.postMessage(request);
      const { done, value } = fromReply((await replies.next()).value?.[0]) as IteratorResult<Value>;
      if (done) return;
      request = ['next', yield value];
    }
  } finally {
    worker.postMessage(['return']);
    const hasEnded = await replies.next().then(
      ({ value }) => Boolean(value?.[0].result?.done),
      () => false,
    );
    await replies.return?.();
    if (hasEnded && !lingering.has(task.name)) linger(task.name, worker);
    else await worker.terminate();
  }
}

/** The same in this thread, for work so small that starting another would cost more. */
export async function* runInline<Args, Value>(task: Task<Args, Value>, args: Args): AsyncGenerator<Value> {
  const steps = (await task.load())(args);
  try {
    for (let step = await steps.next(); !step.done; ) {
      const input: unknown = yield step.value;
      await letOthersRun();
      step = await steps.next(input as never);
    }
  } finally {
    await steps.return();
  }
}

/** Asks for each value as the one before is handed over, so that the task and its caller work at the same time. */
export async function* aheadByOne<Value>(task: AsyncGenerator<Value>): AsyncGenerator<Value> {
  let coming = task.next();
  try {
    for (let step = await coming; !step.done; step = await coming) {
      coming = task.next();
      // Its failure is met when its turn comes.
      coming.catch(() => {});
      yield step.value;
    }
  } finally {
    await task.return(undefined);
  }
}

/** The last thing that a task yields. */
export async function resultOf<Value>(task: AsyncGenerator<Value>): Promise<NonNullable<Value>> {
  let last: Value | undefined;
  for await (last of task);
  return last as NonNullable<Value>;
}
