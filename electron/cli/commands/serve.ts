import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Notice } from '../../../shared/api/notices.ts';
import type { Invocation } from '../invocation.ts';
import { localTime, oneLine, warn } from '../output.ts';

/** Long enough for the app, which asked for the data folder, to take it. */
const HAND_OVER_PAUSE = 2000;

function report(run: Invocation, notice: Notice): void {
  if (notice.type === 'problem') warn(notice.failure.message);
  if (notice.type !== 'reminder.delivered') return;
  run.print(notice.delivery, ({ scheduledAt, title, text }) =>
    oneLine(`${localTime(scheduledAt)} ${title}${text ? `: ${text}` : ''}`),
  );
}

async function serve(run: Invocation, signal: AbortSignal): Promise<void> {
  const { waitToOwn } = await import('../../core/owner/ownership.ts');
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const standBy = (): void => warn(`Another Dogear has ${run.dataDir}. Standing by until it ends.`);
  while (!signal.aborted) {
    {
      await using ownership = await waitToOwn(run.dataDir, 'serve', standBy, signal);
      ownership.core.api.subscribe((notice) => report(run, notice));
      ownership.core.schedule.runtime.start();
      warn(`Serving the reminders in ${run.dataDir}. Stop with Ctrl+C.`);
      await Promise.race([stopped, ownership.handOverRequested]);
    }
    await sleep(HAND_OVER_PAUSE, undefined, { signal });
  }
}

export function addServeCommand(program: Command, run: Invocation): void {
  program
    .command('serve')
    .description('fire reminders with no window, printing each, until stopped')
    .action(async () => {
      const stop = new AbortController();
      for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
      await serve(run, stop.signal).catch((error: unknown) => {
        if (!(error instanceof Error && error.name === 'AbortError')) throw error;
      });
    });
}
