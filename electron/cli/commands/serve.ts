import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { type Api, typed } from '../../../shared/api/rpc.ts';
import { DogearError } from '../../../shared/errors.ts';
import type { OwnerRole } from '../../../shared/owner.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import type { Delivery } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { excerpt } from '../../../shared/text.ts';
import { systemClock } from '../../core/base/clock.ts';
import { maskSecretsIn } from '../../core/base/secrets.ts';
import type { Channel } from '../../core/outbox/channel.ts';
import { Sender } from '../../core/outbox/sender.ts';
import { describeActivity } from '../activity-text.ts';
import type { Invocation } from '../invocation.ts';
import { localTime, oneLine, warn } from '../output.ts';
import { phoneWarnings } from './phone.ts';
import { syncWarning } from './sync.ts';
import { warnOfApproval } from './turns.ts';

/** Long enough for the app, which asked for the data folder, to take it. */
const HAND_OVER_PAUSE = 2000;

function describeDelivery(delivery: Delivery): string {
  const { warnsOf, ringsAt, title, quote } = delivery;
  const text = [delivery.text, quote && `"${excerpt(quote.text, 200)}"`].filter(Boolean).join(' ');
  const remarks = remarksOn(delivery).join('; ');
  return oneLine(
    `${localTime(warnsOf ?? ringsAt)} ${title}${text ? `: ${text}` : ''}${remarks ? ` (${remarks})` : ''}`,
  );
}

/** Each reminder's latest. A command that owns the folder can end before it has recorded that one was printed. */
const printed = new Map<string, string>();

/** Printing is this mode's notification, so one that a crash left owed is printed at the next start. */
function printDeliveries(run: Invocation, api: Api): Sender {
  const print = async (delivery: Delivery): Promise<void> => {
    const ring = `${delivery.scheduledAt} ${delivery.deliveredAt}`;
    if (printed.get(delivery.reminderId) === ring) return;
    printed.set(delivery.reminderId, ring);

    await new Promise<void>((resolve, reject) =>
      run.print(maskSecretsIn(delivery), describeDelivery, (error) => {
        if (!error) return resolve();
        printed.delete(delivery.reminderId);
        reject(error);
      }),
    );
  };
  const output: Channel = {
    name: 'local',
    send: ({ deliveries }) => Promise.all(deliveries.map(print)).then(() => null),
  };
  const sender = new Sender(output, typed(api.call), systemClock, (error) => {
    if (error instanceof DogearError && error.code !== 'owner/closing' && error.code !== 'owner/lost')
      warn(error.message);
  });
  let saidOfPhone = '';
  let saidOfSync = '';
  api.subscribe((notice) => {
    if (notice.type === 'phone.changed') {
      const { status } = notice;
      const said = status.fault || status.lostAt ? phoneWarnings(status).join(' ') : '';
      if (said !== saidOfPhone) warn(said || 'Your phone’s server is answering again.');
      saidOfPhone = said;
    }
    if (notice.type === 'sync.changed') {
      const said = notice.status.lists.flatMap((list) => syncWarning(list) ?? []).join(' ');
      if (said !== saidOfSync) warn(said || 'The synced lists are in step again.');
      saidOfSync = said;
    }
    if (notice.type === 'problem') warn(notice.failure.message);
    if (notice.type === 'approval.asked') void warnOfApproval(maskSecretsIn(notice.approval));
    if (notice.type === 'need.rang')
      warn(oneLine(`"${notice.need.title}" needs you. ${describeActivity(notice.need, notice.need.agent)}`));
    if (notice.type === 'reminder.proposed') {
      const { id, title, text, nextAt, rule, proposed, revision } = maskSecretsIn(notice.reminder);
      const prompt = [title, text].filter(Boolean).join(': ');
      const when = rule.kind === 'wait' ? describeRule(rule).replace('When', 'when') : `at ${localTime(nextAt)}`;
      const hasCommand = rule.kind === 'wait' && rule.command !== undefined;
      const asks = `An agent asks to ${hasCommand ? 'run a command, and to ' : ''}${proposed ? 'be woken' : 'remind you'} ${when} with: ${prompt}`;
      const seen = hasCommand ? '' : ` --revision ${revision}`;
      warn(`${oneLine(asks)}\nTo allow it: dogear reminder approve ${id}${seen}`);
    }
    sender.hear(notice);
  });
  return sender;
}

async function serve(run: Invocation, signal: AbortSignal): Promise<void> {
  const { waitToOwn } = await import('../../core/owner/waiting.ts');
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  const onWait = (holder: OwnerRole): void =>
    warn(
      holder === 'command'
        ? `A Dogear command has ${run.dataDir}. It fires the reminders until it ends, and they are printed here.`
        : `Another Dogear has ${run.dataDir}. Standing by until it ends.`,
    );
  // What is not printed stays owed, and is printed once this has the folder.
  let standInSender: Sender | undefined;
  const onStandIn = (api: Api | undefined): void => {
    standInSender?.[Symbol.dispose]();
    standInSender = api && printDeliveries(run, api);
    void standInSender?.flush();
  };
  while (!signal.aborted) {
    {
      await using ownership = await waitToOwn(run.dataDir, 'serve', {
        signal,
        onWait,
        onStandIn,
        runCommand: run.runForClient,
      });
      using sender = printDeliveries(run, ownership.core.api);
      await sender.flush();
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
    .option('--all-sessions', 'let the client read every agent’s conversations, not only those of its own repository')
    .action(async ({ allSessions }: { allSessions?: true }) =>
      (await import('../mcp/server.ts')).serveMcp(run.dataDir, run.locale, allSessions ? undefined : process.cwd()),
    );
}
