import type { Command } from 'commander';
import type { Occurrence, Reminder } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { connectToOwner } from '../../core/owner/api-client.ts';
import type { Invocation } from '../invocation.ts';
import { localTime, table, warn } from '../output.ts';

function describeList(reminders: Reminder[]): string {
  if (reminders.length === 0) return 'No reminders.';
  const rows = reminders.map((reminder) => [
    reminder.id,
    reminder.damaged ? 'damaged' : reminder.status,
    localTime(reminder.nextAt),
    reminder.damaged ? '-' : describeRule(reminder.rule),
    reminder.title,
  ]);
  return table([['ID', 'STATUS', 'NEXT', 'RULE', 'TITLE'], ...rows]);
}

function describeHistory(history: Occurrence[]): string {
  if (history.length === 0) return 'It has not been due yet.';
  const rows = history.map(({ scheduledAt, outcome, late, count, reason }) => [
    localTime(scheduledAt),
    late ? 'delivered late' : outcome,
    String(count),
    reason ?? '',
  ]);
  return table([['DUE', 'OUTCOME', 'COUNT', 'REASON'], ...rows]);
}

async function warnIfNothingWouldFire(dataDir: string): Promise<void> {
  using owner = await connectToOwner(dataDir);
  if (!owner || owner.role === 'command')
    warn('Reminders fire while the app or "dogear serve" is running; neither is.');
}

export function addReminderCommands(program: Command, run: Invocation): void {
  const reminder = program.command('reminder').description('add and list reminders');
  reminder
    .command('add')
    .description('add a reminder to a session')
    .argument('<session>', "the session's id")
    .argument('<rule>', 'such as "in 20 minutes", "tomorrow 9am", "2027-03-05T15:00" or "every 2 hours"')
    .requiredOption('--title <title>', 'up to 120 characters')
    .option('--text <text>', 'more to say when it is due')
    .option('--zone <zone>', "an IANA time zone; by default this machine's")
    .action(async (sessionId: string, when: string, options: { title: string; text?: string; zone?: string }) => {
      const added = await run.call('reminder.add', { sessionId, when, ...options });
      run.print(added, () => describeList([added]));
      if (!run.json) await warnIfNothingWouldFire(run.dataDir);
    });
  reminder
    .command('list')
    .description('list the active reminders, soonest first')
    .option('--session <id>', 'only those of this session')
    .option('--all', 'paused and ended ones too')
    .action(async ({ session, all }: { session?: string; all?: boolean }) => {
      run.print(await run.call('reminder.list', { sessionId: session, all }), describeList);
    });
  reminder
    .command('history')
    .description('show what became of each occurrence, newest first')
    .argument('<id>')
    .action(async (id: string) => {
      run.print(await run.call('reminder.history', { id }), describeHistory);
    });
  reminder
    .command('delete')
    .description('delete a reminder')
    .argument('<id>')
    .action(async (id: string) => {
      run.print(await run.call('reminder.delete', { id }), ({ title }) => `Deleted "${title}".`);
    });
}
