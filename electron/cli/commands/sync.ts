import type { Command } from 'commander';
import { hasCode } from '../../../shared/errors.ts';
import { inEnglish, worded } from '../../../shared/locales/wording.ts';
import type { SyncedList, SyncStatus } from '../../../shared/sync.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { lines, localTime, oneLine, styled, type Text, warn } from '../output.ts';

/** Why it is not in step, and what to do about that. */
export function syncWarning({ title, fault, question }: SyncedList): string | undefined {
  if (!question) return fault ? oneLine(`"${title}": ${fault.message} Your changes are kept.`) : undefined;
  const choice =
    question.about === 'list-gone'
      ? '--keep to put it back there, or stop syncing it with "dogear sync remove"'
      : '--keep to put them back there, or --delete to delete them here too';
  const asked = inEnglish(worded(`sync.asks.${question.about}`, { count: 0, ...question }));
  return oneLine(`"${title}" is paused. ${asked} Run "dogear sync resume" on it with ${choice}.`);
}

function describe({ url, user, lists }: SyncStatus): Text {
  if (!url) return lines(['No server is connected.', inEnglish(worded('sync.services'))]);
  return lines([
    oneLine(`Server: ${url}, as ${user}`),
    lists.length === 0 && 'No list is synced. Add one with "dogear sync add LIST".',
    ...lists.flatMap((list) => [
      oneLine(`${list.title}: ${list.syncedAt ? `last in step ${localTime(list.syncedAt)}` : 'not yet in step'}`),
      syncWarning(list) !== undefined && styled('yellow', `  ${syncWarning(list)}`),
      ...list.deleted.map(({ id, title }) =>
        styled('dim', oneLine(`  Removed on another device: "${title}". Undo with: dogear reminder undelete ${id}`)),
      ),
    ]),
  ]);
}

export function addSyncCommands(program: Command, run: Invocation): void {
  const sync = program
    .command('sync')
    .description('keep lists in step with a CalDAV server, for a phone or a second computer');
  const password = (): string | undefined => process.env.DOGEAR_SYNC_PASSWORD || undefined;
  const printAgreed = (status: SyncStatus, onlyId?: string): void => {
    run.print(status, describe);
    if (status.lists.some((list) => syncWarning(list) && list.sessionId === (onlyId ?? list.sessionId)))
      process.exitCode = 1;
  };

  const connect = async (url: string, user: string, trusted: string[]): Promise<SyncStatus> => {
    try {
      return await run.call('sync.connect', { url, user, trusted, password: password() });
    } catch (error) {
      if (!hasCode(error, 'sync/untrusted')) throw error;
      const { origin } = error.details as { origin: string };
      if (await run.confirm(`${error.message} Send it there?`)) return connect(url, user, [...trusted, origin]);
      throw new CommandError(error.code, `${error.message}\nTo send it there, add --trust ${origin}`);
    }
  };
  const askAboutNtfy = async (): Promise<void> => {
    const { settings } = await run.call('settings.get', {});
    if (settings.ntfyForSynced !== null || !(await run.call('phone.status', {})).address) return;
    const question = inEnglish(worded('sync.askNtfy'));
    if (run.interactive) await run.call('settings.set', { ntfyForSynced: await run.confirm(question) });
    else warn(`${question} It does, until you run "dogear settings --no-ntfy-for-synced".`);
  };

  sync
    .command('connect')
    .description('sign in to a server; the password comes from DOGEAR_SYNC_PASSWORD')
    .argument('<url>')
    .requiredOption('--user <name>')
    .option('--trust <origin...>', 'let the password go to another origin, or over plain HTTP')
    .action(async (url: string, { user, trust = [] }: { user: string; trust?: string[] }) => {
      run.print(
        await connect(
          url,
          user,
          trust.map((origin) => URL.parse(origin)?.origin ?? origin),
        ),
        describe,
      );
      if ((await run.timerOwner()) !== 'app')
        warn('Only the app can store the password. Keep DOGEAR_SYNC_PASSWORD set wherever Dogear runs.');
    });
  sync
    .command('add')
    .description('join the server’s list of that name, and make whichever side is missing')
    .argument('<list>')
    .action(async (name: string) => {
      const own = (await run.call('session.list', {})).find(({ id }) => id === name);
      const request = own ? { name: own.title ?? own.id, sessionId: own.id } : { name };
      printAgreed(await run.call('sync.add', { ...request, password: password() }));
      await askAboutNtfy();
    });
  sync
    .command('remove')
    .description('stop syncing a list; both copies stay')
    .argument('<list>')
    .option('--from-server', 'delete the server’s copy too, for everyone who shares it')
    .action(async (name: string, { fromServer }: { fromServer?: true }) =>
      run.print(
        await run.call('sync.remove', { sessionId: await run.session(name), fromServer, password: password() }),
        () =>
          fromServer ? 'It is deleted from the server, and stays here.' : 'It is no longer synced. Both copies stay.',
      ),
    );
  sync
    .command('now')
    .description('return when both sides agree; the status is 1 if they could not')
    .action(async () => {
      const status = await run.call('sync.now', { password: password() });
      if (!status.connected) throw new CommandError('sync/failed', inEnglish(worded('sync.notConnected')));
      printAgreed(status);
    });
  sync
    .command('status')
    .description('say when each list was last in step')
    .action(async () => run.print(await run.call('sync.status', {}), describe));
  sync
    .command('resume')
    .description('go on with a paused list, and say what becomes of what the server no longer has')
    .argument('<list>')
    .option('--keep', 'put it back on the server')
    .option('--delete', 'delete it here too')
    .action(async (name: string, flags: { keep?: true; delete?: true }) => {
      if (flags.keep === flags.delete) throw new CommandError('cli/usage', 'Give either --keep or --delete.');
      const missing = flags.keep ? 'keep' : 'delete';
      const sessionId = await run.session(name);
      printAgreed(await run.call('sync.resume', { sessionId, missing, password: password() }), sessionId);
    });
  sync
    .command('off')
    .description('stop syncing, and forget the server; all lists stay, here and there')
    .action(async () => run.print(await run.call('sync.disconnect', {}), describe));
}
