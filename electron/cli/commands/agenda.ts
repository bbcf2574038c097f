import type { Command } from 'commander';
import type { Invocation } from '../invocation.ts';
import { wholeNumber } from '../invocation.ts';
import { idCell, lines, localTime, styled, table } from '../output.ts';
import { describeOne } from '../reminder-tables.ts';
import { warnIfNothingWouldFire } from './reminder.ts';

export function addAgendaCommands(program: Command, run: Invocation): void {
  program
    .command('remind')
    .description('set a reminder from one sentence, in the session "Quick reminders"')
    .argument('<words...>', 'what and when')
    .action(async (words: string[]) => {
      run.print(await run.call('capture.add', { text: words.join(' '), locale: run.locale }), describeOne);
      await warnIfNothingWouldFire(run);
    });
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
