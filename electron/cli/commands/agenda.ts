import { type Command, Option } from 'commander';
import type { ResultOf } from '../../../shared/api/calls.ts';
import { hasCode } from '../../../shared/errors.ts';
import { LONGEST_REMINDER_TITLE } from '../../../shared/limits.ts';
import { CommandError } from '../command-error.ts';
import { terminal } from '../current-terminal.ts';
import type { Invocation } from '../invocation.ts';
import { wholeNumber } from '../invocation.ts';
import { narrowed, ON_HELP, stretchOf } from '../narrowing.ts';
import { idCell, lines, localTime, styled, table } from '../output.ts';
import { contextFor, describePreview, type PreviewFlags, preview, withPreviewFlags } from '../previewing.ts';
import { describeList, describeLogbook, describeOne, describeToday } from '../reminder-tables.ts';
import { allowOwnCommand, sayIfProposed, warnIfNothingWouldFire } from './reminder.ts';
import { describeSessions } from './session.ts';

interface RemindFlags extends PreviewFlags {
  session?: string;
  someday?: true;
  dryRun?: true;
  lines?: true;
  ask?: true;
}

async function tryOut(run: Invocation, text: string, flags: RemindFlags): Promise<void> {
  const { requireSentence } = await import('../../../shared/schedule/sentence/read-sentence.ts');
  const { requireTitle } = await import('../../../shared/api/arguments.ts');
  const context = { ...(await contextFor(run, text, flags)), asSpoken: true };
  const { listNamedIn } = await import('../../../shared/schedule/sentence/items.ts');
  // The usual hour is known only if there is a data folder, and none is made for a trial.
  const sessions =
    text.includes('#') && context.usualTime !== undefined ? await run.call('session.list', { archived: false }) : [];
  const list = listNamedIn(
    text,
    sessions.filter(({ layout }) => layout === 'list'),
  );
  const {
    title,
    text: details,
    when,
    deadline = null,
  } = requireSentence(text, context, { someday: flags.someday, listName: list?.span });
  const shown = {
    title: requireTitle(title, LONGEST_REMINDER_TITLE),
    ...(details && { text: details }),
    ...(list && { sessionId: list.id }),
    deadline,
    ...(await preview(when, context, flags.count)),
  };
  run.print(shown, () =>
    lines([
      styled('bold', shown.title),
      details ?? false,
      describePreview(shown),
      deadline !== null && `Deadline: ${deadline}`,
    ]),
  );
}

async function destination(run: Invocation, session: string | undefined): Promise<ResultOf<'source.findCaller'>> {
  return session === undefined ? run.callingSession() : { sessionId: await run.session(session) };
}

async function addLines(run: Invocation, words: string[], { session, zone, ask, dryRun }: RemindFlags): Promise<void> {
  if (words.length > 0 || dryRun)
    throw new CommandError('cli/usage', '--lines reads standard input, and takes neither words nor --dry-run.');
  const place = await destination(run, session);
  const text = await terminal().readInput();
  if (text.includes('\0') || text.includes('\ufffd'))
    throw new CommandError('cli/usage', 'Nothing was added. The input is not text in UTF-8; save it as that.');
  const { added } = await run.call('capture.addLines', { text, ...place, zone, ask, locale: run.locale });
  run.print(added, describeList);
  if (added.some(({ nextAt }) => nextAt !== null)) await warnIfNothingWouldFire(run);
}

export function addAgendaCommands(program: Command, run: Invocation): void {
  withPreviewFlags(program.command('remind'))
    .description('set a reminder from one sentence')
    .argument('[words...]', 'what and when; "#Groceries" names a list, and "deadline Friday" a deadline')
    .option(
      '--session <session>',
      'where it goes; by default the Inbox, or from an agent’s shell, that agent’s session',
    )
    .option('--lines', 'make one of each line of standard input; a line with no time is a to-do')
    .option('--ask', 'when it is due, start a turn of the session’s agent or the model')
    .option('--someday', 'with no time in the sentence, make a to-do that never rings')
    .option('--dry-run', 'show how it is read, and store nothing')
    .action(async (words: string[], flags: RemindFlags) => {
      if (flags.lines) return addLines(run, words, flags);
      if (words.length === 0) throw new CommandError('cli/usage', 'Say what and when, or use --lines.');
      const text = words.join(' ');
      if (flags.dryRun) return tryOut(run, text, flags);
      if (flags.from !== undefined) throw new CommandError('cli/usage', '--from only goes with --dry-run.');
      const { someday, zone, ask } = flags;
      const place = await destination(run, flags.session);
      const stored = await run
        .call('capture.add', { text, locale: run.locale, ...place, someday, zone, ask })
        .catch((error: unknown) => {
          if (run.json || !hasCode(error, 'schedule/invalid-rule') || error.wording.key !== 'times.addTimeSuch')
            throw error;
          throw new CommandError(error.code, `${error.message}\nFor a to-do with no time, add --someday.`);
        });
      const added = await allowOwnCommand(run, stored);
      run.print(added, describeOne);
      sayIfProposed(run, added);
      if (added.nextAt !== null || added.waiting) await warnIfNothingWouldFire(run);
    });
  program
    .command('today')
    .description('show what is overdue or falls today')
    .action(async () => run.print(await run.call('agenda.today', {}), describeToday));
  program
    .command('logbook')
    .description('show what was done, newest first')
    .option('--days <number>', 'only today and the days before it, this many in all', wholeNumber)
    .addOption(
      new Option('--on <day>', `only then, with the sessions that were worked on: ${ON_HELP}`).conflicts('days'),
    )
    .action(async ({ days, on }: { days?: number; on?: string }) => {
      const call = run.callIndex;
      const stretch = await stretchOf(call, on, run.locale);
      const done = await call('agenda.logbook', { days, ...stretch });
      const all = on === undefined || run.json ? [] : await call('session.list', {});
      const sessions = (await narrowed(call, all, {}, all.length > 0 ? stretch : {})).filter((one) => !one.delegated);
      run.print(done, () =>
        lines(
          [
            (done.length > 0 || sessions.length === 0) && describeLogbook(done),
            sessions.length > 0 && describeSessions(sessions),
          ],
          '\n\n',
        ),
      );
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
