import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import crossSpawn from 'cross-spawn';

/** For the agent to finish its log and let go of the session. */
const TIME_TO_LEAVE = 1500;

/**
 * Waits for its input to end, which happens when Dogear is killed too, and then ends all that the agent started.
 * Agents run commands in groups of their own, so those are found by the variable that they inherit.
 * The brackets keep the pattern from matching this script's own arguments.
 */
const WATCHDOG = `
marked() {
  if [ -r /proc/self/environ ]; then grep -las "DOGEAR_TUR[N]=$2" /proc/[0-9]*/environ | cut -d/ -f3
  else ps -AEww -o pid= -o command= | awk "/DOGEAR_TUR[N]=$2/"' { print $1 }'; fi
}
read -r _
kill -TERM "-$1" $(marked "$@")
tries=0
while [ -n "$(marked "$@")" ] && [ $((tries += 1)) -le 10 ]; do sleep 0.1; done
kill -KILL "-$1" $(marked "$@")`;

export interface ProcessTree {
  child: ChildProcessWithoutNullStreams;
  /** Resolves when the program has gone, with all that it started. Unless `atOnce`, it first has time to leave. */
  end(options?: { atOnce: boolean }): Promise<void>;
}

/** Gives the way to end them. */
function watch(pid: number, mark: string): () => Promise<unknown> {
  if (process.platform === 'win32')
    return () =>
      once(spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true }), 'exit');
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'dogear-watchdog', String(pid), mark], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  const done = once(watchdog, 'exit').catch(() => process.kill(-pid, 'SIGKILL'));
  watchdog.stdin.on('error', () => {});
  return () => {
    watchdog.stdin.end();
    return done;
  };
}

/** Starts a program that cannot outlive Dogear. */
export async function startTree(
  [program = '', ...args]: string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<ProcessTree> {
  const mark = randomUUID();
  const isWindows = process.platform === 'win32';
  const child = crossSpawn(program, args, {
    cwd,
    env: { ...env, DOGEAR_TURN: mark },
    detached: !isWindows,
    windowsHide: true,
  }) as ChildProcessWithoutNullStreams;
  const endAll = child.pid === undefined ? undefined : watch(child.pid, mark);
  const exited = once(child, 'exit').catch(() => {});
  await once(child, 'spawn');
  child.stdin.on('error', () => {});
  return {
    child,
    async end({ atOnce } = { atOnce: false }) {
      // Windows finds the descendants only while their parent lives.
      if (!isWindows && !atOnce) {
        child.stdin.end();
        await Promise.race([exited, sleep(TIME_TO_LEAVE, undefined, { ref: false })]);
      }
      await endAll?.().catch(() => {});
      for (const stream of child.stdio) stream?.destroy();
    },
  };
}
