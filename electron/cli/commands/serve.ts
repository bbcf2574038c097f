import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { type Api, typed } from '../../../shared/api/rpc.ts';
import { messageOf } from '../../../shared/errors.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import type { Delivery } from '../../../shared/schedule/reminder.ts';
import type { Invocation } from '../invocation.ts';
import { localTime, oneLine, warn } from '../output.ts';
import { describeApproval } from './turns.ts';

/** Long enough for the app, which asked for the data folder, to take it. */
const HAND_OVER_PAUSE = 2000;

function describeDelivery(delivery: Delivery): string {
  const { scheduledAt, title, text } = delivery;
  const remarks = remarksOn(delivery).join('; ');
  return oneLine(`${localTime(scheduledAt)} ${title}${text ? `: ${text}` : ''}${remarks ? ` (${remarks})` : ''}`);
}

/** Printing is this mode's notification, so one that a crash left owed is printed at the next start. */
async function printDeliveries(run: Invocation, api: Api): Promise<void> {
  const call = typed(api.call);
  const announce = (deliveries: Delivery[]): void => {
    for (const delivery of deliveries) {
      const items = [{ reminderId: delivery.reminderId, scheduledAt: delivery.scheduledAt }];
      run.print(delivery, describeDelivery, (unprinted) => {
        if (!unprinted) call('due.markAnnounced', { items }).catch((error: unknown) => warn(messageOf(error)));
      });
    }
  };
  announce(await call('due.list', { unannounced: true }));
  api.subscribe((notice) => {
    if (notice.type === 'problem') warn(notice.failure.message);
    if (notice.type === 'approval.asked') warn(describeApproval(notice.approval));
    if (notice.type === 'reminder.delivered') announce([notice.delivery]);
  });
}

async function serve(run: Invocation, signal: AbortSignal): Promise<void> {
  const { waitToOwn } = await import('../../core/owner/ownership.ts');
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const standBy = (): void => warn(`Another Dogear has ${run.dataDir}. Standing by until it ends.`);
  while (!signal.aborted) {
    {
      await using ownership = await waitToOwn(run.dataDir, 'serve', standBy, signal);
      await printDeliveries(run, ownership.core.api);
      ownership.core.startTimers();
      warn(`Serving the reminders in ${run.dataDir}. Stop with Ctrl+C.`);
      await Promise.race([stopped, ownership.handOverRequested]);
    }
    await sleep(HAND_OVER_PAUSE, undefined, { signal });
  }
}

export function addServeCommands(program: Command, run: Invocation): void {
  program
    .command('serve')
    .description('fire reminders with no window, printing each, until stopped')
    .action(async () => {
      const stop = new AbortController();
      for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => stop.abort());
      // With its reader gone, it would deliver to nobody.
      process.stdout.on('error', () => stop.abort());
      await serve(run, stop.signal).catch((error: unknown) => {
        if (!(error instanceof Error && error.name === 'AbortError')) throw error;
      });
    });
  program
    .command('mcp')
    .description('be an MCP server on standard input and output, for other agents to set reminders')
    .action(async () => (await import('../mcp/server.ts')).serveMcp(run.dataDir, run.locale));
}
