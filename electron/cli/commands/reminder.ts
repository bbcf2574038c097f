import { type Command, InvalidArgumentError } from 'commander';
import { toIso } from '../../../shared/instants.ts';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import type { ActiveHours, Delivery, Occurrence, Reminder } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { connectToOwner } from '../../core/owner/api-client.ts';
import { type Invocation, instant, wholeNumber } from '../invocation.ts';
import { localTime, table, warn } from '../output.ts';
import { attend } from './turns.ts';

const RULE_HELP =
  'such as "in 20 minutes", "every Monday 9am", "明天下午3点", cron or RRULE; try it with "dogear when"';

const ACTIONS = [
  ['pause', 'reminder.pause', 'stop a reminder from firing, until it is resumed'],
  ['resume', 'reminder.resume', 'arm a paused reminder; what passed meanwhile is not caught up'],
  ['skip', 'reminder.skip', 'skip its next time'],
  ['done', 'reminder.done', 'clear it from what is due; a one-off ends'],
  ['undelete', 'reminder.undelete', 'bring back a deleted reminder'],
] as const;

interface Details {
  text?: string;
  zone?: string;
  ask?: boolean;
  lateLimit?: string;
  activeHours?: ActiveHours | 'none';
  dailyCap?: number | 'none';
  maxSteps?: number | 'none';
}

function orNone<Value>(read: (text: string) => Value): (text: string) => Value | 'none' {
  return (text) => (text === 'none' ? text : read(text));
}

function hours(text: string): ActiveHours {
  const [, from, until] = /^(\d\d?:\d\d)-(\d\d?:\d\d)$/.exec(text) ?? [];
  if (!from || !until) throw new InvalidArgumentError('It must be two times, as in 08:00-22:00.');
  return { from: from.padStart(5, '0'), until: until.padStart(5, '0') };
}

function withRunLimits(command: Command): Command {
  return command
    .option('--active-hours <from-until>', 'such as 08:00-22:00, or "none": other times are left out', orNone(hours))
    .option('--daily-cap <runs>', 'with --ask: at most this many runs a day, or "none"', orNone(wholeNumber))
    .option('--max-steps <steps>', 'with --ask: at most this many requests in a run', orNone(wholeNumber));
}

function runLimits(options: Details) {
  const value = <Value>(given: Value | 'none'): Value | null => (given === 'none' ? null : given);
  return {
    activeHours: value(options.activeHours),
    dailyCap: value(options.dailyCap),
    maxSteps: value(options.maxSteps),
  };
}

function describeList(reminders: Reminder[]): string {
  if (reminders.length === 0) return 'No reminders.';
  const rows = reminders.map((reminder) =>
    reminder.damaged
      ? [reminder.id, 'damaged', '-', '-', reminder.title]
      : [
          reminder.id,
          reminder.status,
          reminder.needsNewTime ? 'needs a new time (edit --when)' : localTime(reminder.nextAt),
          (reminder.snoozeOf ? 'Snooze' : describeRule(reminder.rule, reminder.zone ?? undefined)) +
            (reminder.zone ? ` (${reminder.zone})` : ''),
          reminder.title,
        ],
  );
  return table([['ID', 'STATUS', 'NEXT', 'RULE', 'TITLE'], ...rows]);
}

function describeOne(reminder: Reminder): string {
  return describeList([reminder]);
}

function describeHistory(history: Occurrence[]): string {
  if (history.length === 0) return 'Nothing has been recorded.';
  const rows = history.map(({ scheduledAt, outcome, late, count, reason, run }) => [
    localTime(scheduledAt),
    run ? `run ${run.state}` : late ? 'delivered late' : outcome,
    String(count),
    reason ??
      (run?.state === 'done'
        ? `${run.inputTokens + run.outputTokens} tokens${run.quiet ? '; nothing to report' : ''}`
        : ''),
  ]);
  return table([['DUE', 'OUTCOME', 'COUNT', 'REASON'], ...rows]);
}

function describeDue(items: Delivery[]): string {
  if (items.length === 0) return 'Nothing is due.';
  return table(
    items.map((item) => [item.reminderId, localTime(item.scheduledAt), [item.title, ...remarksOn(item)].join('; ')]),
  );
}

async function warnIfNothingWouldFire(dataDir: string): Promise<void> {
  using owner = await connectToOwner(dataDir);
  if (!owner || owner.role === 'command')
    warn('Reminders fire while the app or "dogear serve" is running; neither is.');
}

function addWritingCommands(reminder: Command, run: Invocation): void {
  withRunLimits(reminder.command('add'))
    .description('add a reminder to a session')
    .argument('<session>', "the session's id")
    .argument('<rule>', RULE_HELP)
    .requiredOption('--title <title>', 'up to 120 characters')
    .option('--text <text>', 'more to say when it is due')
    .option('--zone <zone>', 'an IANA time zone to keep to; by default it follows the device')
    .option('--ask', 'start a turn of the model; with none connected it is shown to you, and says so')
    .option('--late-limit <duration>', 'such as 30m: any later than this, it is recorded as missed')
    .action(async (sessionId: string, when: string, options: Details & { title: string }) => {
      const { locale } = run;
      const notes = run.json ? [] : (await run.call('reminder.preview', { when, locale, zone: options.zone })).notes;
      run.print(
        await run.call('reminder.add', { sessionId, when, locale, ...options, ...runLimits(options) }),
        describeOne,
      );
      for (const note of notes) warn(note);
      if (!run.json) await warnIfNothingWouldFire(run.dataDir);
    });
  withRunLimits(reminder.command('edit'))
    .description('change a reminder')
    .argument('<id>')
    .option('--when <rule>', RULE_HELP)
    .option('--title <title>')
    .option('--text <text>')
    .option('--zone <zone>', 'an IANA time zone, or "device"')
    .option('--ask')
    .option('--no-ask')
    .option('--late-limit <duration>', 'such as 30m, or "none"')
    .option('--revision <number>', 'refuse the edit unless the reminder is still at this revision', wholeNumber)
    .action(async (id: string, options: Details & { when?: string; title?: string; revision?: number }) => {
      const stored = await run.call('reminder.get', { id });
      const request = {
        ...options,
        ...runLimits(options),
        id,
        locale: run.locale,
        revision: options.revision ?? (stored.damaged ? 0 : stored.revision),
        zone: options.zone === 'device' ? null : options.zone,
        lateLimit: options.lateLimit === 'none' ? null : options.lateLimit,
      };
      run.print(await run.call('reminder.update', request), describeOne);
    });
}

function addReadingCommands(reminder: Command, run: Invocation): void {
  reminder
    .command('list')
    .description('list the active reminders, soonest first')
    .option('--session <id>', 'only those of this session')
    .option('--all', 'paused and ended ones too')
    .action(async ({ session, all }: { session?: string; all?: boolean }) => {
      run.print(await run.call('reminder.list', { sessionId: session, all }), describeList);
    });
  reminder
    .command('due')
    .description('list what has arrived and is neither done nor snoozed')
    .action(async () => run.print(await run.call('due.list', {}), describeDue));
  reminder
    .command('history')
    .description('show what became of each occurrence, newest first')
    .argument('<id>')
    .option('--limit <number>', 'at most this many', wholeNumber)
    .option('--before <instant>', 'only those due before this', instant)
    .action(async (id: string, { limit, before }: { limit?: number; before?: number }) => {
      const page = { limit, before: before === undefined ? undefined : toIso(before) };
      run.print(await run.call('reminder.history', { id, ...page }), describeHistory);
    });
}

export function addReminderCommands(program: Command, run: Invocation): void {
  const reminder = program.command('reminder').description('add, list and manage reminders');
  addWritingCommands(reminder, run);
  addReadingCommands(reminder, run);
  const onOne = (name: string, description: string): Command =>
    reminder.command(name).description(description).argument('<id>');

  for (const [name, call, description] of ACTIONS) {
    onOne(name, description).action(async (id: string) => run.print(await run.call(call, { id }), describeOne));
  }
  onOne('run', 'deliver it now, keeping its own times').action(async (id: string) => {
    const ran = await run.call('reminder.runNow', { id });
    const { sessionId } = ran;
    if (!ran.damaged && ran.action === 'ask') await attend(run, sessionId, run.call('session.settle', { sessionId }));
    run.print(ran, describeOne);
  });
  onOne('snooze', 'have a reminder that has arrived come back once')
    .argument('[when]', 'such as 1h or "tomorrow 9am"', '10m')
    .action(async (id: string, when: string) => {
      run.print(await run.call('reminder.snooze', { id, when, locale: run.locale }), describeOne);
    });
  onOne('move', 'move a reminder to another session')
    .argument('<session>')
    .action(async (id: string, sessionId: string) =>
      run.print(await run.call('reminder.move', { id, sessionId }), describeOne),
    );
  onOne('delete', 'delete a reminder').action(async (id: string) => {
    const deleted = await run.call('reminder.delete', { id });
    run.print(deleted, ({ title }) => `Deleted "${title}". Undo with: dogear reminder undelete ${id}`);
  });
}
