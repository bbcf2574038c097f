import type { Command } from 'commander';
import { hasCode } from '../../../shared/errors.ts';
import { LONGEST_REMINDER_TITLE } from '../../../shared/limits.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { wholeNumber } from '../invocation.ts';
import { idCell, lines, localTime, styled, table } from '../output.ts';
import { contextFor, describePreview, type PreviewFlags, preview, withPreviewFlags } from '../previewing.ts';
import { describeLogbook, describeOne, describeToday } from '../reminder-tables.ts';
import { warnIfNothingWouldFire } from './reminder.ts';

interface RemindFlags extends PreviewFlags {
  session?: string;
  someday?: true;
  dryRun?: true;
}

async function tryOut(run: Invocation, text: string, flags: RemindFlags): Promise<void> {
  const { requireSentence } = await import('../../../shared/schedule/sentence/read-sentence.ts');
  const { requireTitle } = await import('../../../shared/api/arguments.ts');
  const context = { ...(await contextFor(run, text, flags)), asSpoken: true };
  const { title, when } = requireSentence(text, context, flags.someday);
  const shown = { title: requireTitle(title, LONGEST_REMINDER_TITLE), ...(await preview(when, context, flags.count)) };
  run.print(shown, () => lines([styled('bold', shown.title), describePreview(shown)]));
}

export function addAgendaCommands(program: Command, run: Invocation): void {
  withPreviewFlags(program.command('remind'))
    .description('set a reminder from one sentence')
    .argument('<words...>', 'what and when')
    .option('--session <session>', 'where it goes; by default "Quick reminders"')
    .option('--someday', 'with no time in the sentence, make a to-do that never rings')
    .option('--dry-run', 'show how it is read, and store nothing')
    .action(async (words: string[], flags: RemindFlags) => {
      const text = words.join(' ');
      if (flags.dryRun) return tryOut(run, text, flags);
      if (flags.from !== undefined) throw new CommandError('cli/usage', '--from only goes with --dry-run.');
      const { someday, zone } = flags;
      const sessionId = await run.sessionIfNamed(flags.session);
      const added = await run
        .call('capture.add', { text, locale: run.locale, sessionId, someday, zone })
        .catch((error: unknown) => {
          if (run.json || !hasCode(error, 'schedule/invalid-rule') || error.wording.key !== 'times.addTimeSuch')
            throw error;
          throw new CommandError(error.code, `${error.message}\nFor a to-do with no time, add --someday.`);
        });
      run.print(added, describeOne);
      if (added.nextAt !== null) await warnIfNothingWouldFire(run);
    });
  program
    .command('today')
    .description('show what is overdue or falls today')
    .action(async () => run.print(await run.call('agenda.today', {}), describeToday));
  program
    .command('logbook')
    .description('show what was done, newest first')
    .option('--days <number>', 'only today and the days before it, this many in all', wholeNumber)
    .action(async ({ days }: { days?: number }) =>
      run.print(await run.call('agenda.logbook', { days }), describeLogbook),
    );
  program
    .command('agenda')
    .description('show what lies ahead, day by day')
    .option('--days <number>', 'from 1 to 62', wholeNumber, 7)
    .action(async ({ days }: { days: number }) => {
      const agenda = await run.call('agenda.days', { from: localTime(new Date().toISOString()).slice(0, 10), days });
      const titles = new Map((await run.call('reminder.list', {})).map(({ id, title }) => [id, title]));
      const titled = agenda.map((day) => ({
        ...day,
        entries: day.entries.map((entry) => ({ ...entry, title: titles.get(entry.reminderId) ?? '' })),
      }));
      const shown = titled
        .filter(({ total }) => total > 0)
        .map(({ date, entries, total }) => {
          const rows = entries.map(({ reminderId, at, times, title }) => [
            localTime(at).slice(11, 16),
            idCell(reminderId),
            times > 1 ? `${title} (${times} times)` : title,
          ]);
          return lines([
            styled('bold', date),
            table(rows, { indent: '  ' }),
            total > entries.length && `  and ${total - entries.length} more`,
          ]);
        });
      run.print(titled, () => (shown.length > 0 ? lines(shown) : 'Nothing lies ahead in that time.'));
    });
}
