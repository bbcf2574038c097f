import { type Command, Option } from 'commander';
import type { Act } from '../../../shared/api/schedule-calls.ts';
import { toIso } from '../../../shared/instants.ts';
import { type ActiveHours, byPlace, commandToAllow, type Reminder } from '../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../shared/schedule/rule.ts';
import type { ActResult } from '../../../shared/schedule/view.ts';
import { isAgentsShell } from '../calling-agent.ts';
import { CommandError } from '../command-error.ts';
import { type Invocation, instant, wholeNumber } from '../invocation.ts';
import { clockTime, hours, orNone, orNull } from '../option-values.ts';
import { lines, localTime, warn } from '../output.ts';
import { NOTHING_WOULD_FIRE } from '../reach-core.ts';
import { describeDue, describeHistory, describeList, describeOne, describeView } from '../reminder-tables.ts';
import { attend } from './turns.ts';

const RULE_HELP =
  'such as "in 20 minutes", "every Monday 9am", "3 days after done", "someday", "when finished", "when the limit resets", "when it passes", cron or RRULE; try it with "dogear when"';

const ACTIONS = [
  ['pause', 'pause', 'stop a reminder from firing, until it is resumed'],
  ['resume', 'resume', 'arm a paused reminder; what passed meanwhile is not caught up'],
  ['undelete', 'bringBack', 'bring back a deleted reminder'],
] as const;

interface Details {
  text?: string;
  zone?: string;
  ask?: boolean;
  wakesAgent?: boolean;
  offPhone?: boolean;
  command?: string;
  every?: string;
  giveUp?: string;
  unlessResumed?: boolean;
  lateLimit?: string;
  deadline?: string;
  flag?: boolean;
  nag?: string;
  warn?: string;
  activeHours?: ActiveHours | 'none';
  dailyCap?: number | 'none';
  maxSteps?: number | 'none';
}

interface Review {
  deny?: true;
  revision?: number;
}

function withSharedOptions(command: Command): Command {
  return command
    .option('--deadline <day>', 'such as 2027-03-31 or "Friday", or "none": the day by which it must be done')
    .option('--flag', 'mark it as important')
    .option('--no-flag', 'take that mark off')
    .option('--nag <duration>', 'such as 10m, or "none": ring again this often until it is done or snoozed')
    .option('--warn <duration>', 'such as 7d, or "none": also ring this long before each time')
    .option('--active-hours <from-until>', 'such as 08:00-22:00, or "none": other times are left out', orNone(hours))
    .option('--wakes-agent', 'ask the agent that the session came from; a new --ask does, if that agent is set up')
    .option('--no-wakes-agent', 'with --ask: ask the model instead')
    .option('--command <command>', 'for "when it passes": run in the session’s folder until it ends with status 0')
    .option('--every <duration>', 'how often that command runs; by default 2m, and at least 1m')
    .option('--give-up <duration>', 'how long it waits for something, before it says that it gave up; by default 7d')
    .option('--unless-resumed', 'skip its time if you have typed in its session by then')
    .option('--no-unless-resumed', 'ring regardless, as reminders do by default')
    .option('--off-phone', 'send nothing of it to the phone')
    .option('--no-off-phone', 'let it ring on the phone, as reminders do by default')
    .option('--daily-cap <runs>', 'with --ask: at most this many runs a day, or "none"', orNone(wholeNumber))
    .option('--max-steps <steps>', 'with --ask: at most this many requests in a run', orNone(wholeNumber));
}

function sharedOptions({ deadline, nag, warn, activeHours, dailyCap, maxSteps }: Details) {
  return {
    deadline: orNull(deadline),
    nag: orNull(nag),
    warn: orNull(warn),
    activeHours: orNull(activeHours),
    dailyCap: orNull(dailyCap),
    maxSteps: orNull(maxSteps),
  };
}

export async function warnIfNothingWouldFire(run: Invocation): Promise<void> {
  const warning = !run.json && !(await run.timerOwner()) && NOTHING_WOULD_FIRE;
  if (warning) warn(warning);
}

/** A command that the user has just typed needs no other review. One from an agent's shell does. */
export async function allowOwnCommand(run: Invocation, reminder: Reminder): Promise<Reminder> {
  const { id, revision } = reminder;
  return commandToAllow(reminder) && !isAgentsShell() ? run.call('reminder.allowCommand', { id, revision }) : reminder;
}

/** Shows it whole, and asks. */
async function reviewCommand(run: Invocation, id: string, { revision }: Review): Promise<Reminder | undefined> {
  const asked = await run.call('reminder.commandToAllow', { id });
  if (!asked) return undefined;
  const shown = `It would run again and again in ${asked.folder}, until it passes:\n  ${asked.command}`;
  if (revision === undefined && !isAgentsShell() && !(await run.confirm(`${shown}\nLet it run?`)))
    throw new CommandError(
      'cli/usage',
      `${run.interactive ? '' : `${shown}\n`}Nothing was allowed. To allow it, add --revision ${asked.revision}.`,
      { details: asked },
    );
  return run.call('reminder.allowCommand', { id, revision: revision ?? asked.revision });
}

export function sayIfProposed(run: Invocation, reminder: Reminder): void {
  if (commandToAllow(reminder) && !run.json)
    warn(
      'The command is only proposed. It does not run until the user allows it, with "reminder approve" or in Dogear.',
    );
  if (reminder.proposed && !run.json)
    warn('The wake is only proposed. Until the user approves it in Dogear, this just reminds the user.');
}

function addWritingCommands(reminder: Command, run: Invocation): void {
  withSharedOptions(reminder.command('add'))
    .description('add a reminder to a session')
    .argument('<session>')
    .argument('<rule>', RULE_HELP)
    .option('--title <title>', 'up to 120 characters; with --message, it can be left out')
    .option('--message <id>', 'the message that it is about, which it quotes; "session show" gives the ids')
    .option('--quote <words>', 'with --message: the part of it to quote')
    .option('--text <text>', 'more to say when it is due')
    .option('--zone <zone>', 'an IANA time zone to keep to; by default it follows the device')
    .option('--ask', 'start a turn of the session’s agent or the model; with neither it is shown to you, and says so')
    .option('--late-limit <duration>', 'such as 30m: any later than this, it is recorded as missed')
    .action(
      async (
        name: string,
        when: string,
        {
          message: messageId,
          flag: flagged,
          ...options
        }: Details & { title?: string; message?: string; quote?: string },
      ) => {
        if (messageId === undefined && (options.title === undefined || options.quote !== undefined))
          throw new CommandError(
            'cli/usage',
            options.title === undefined ? 'Give it a --title, or a --message.' : '--quote needs --message.',
          );
        const sessionId = await run.session(name);
        const { locale } = run;
        const notes =
          run.json || options.command
            ? []
            : (await run.call('reminder.preview', { when, locale, zone: options.zone })).notes;
        const stored = await run.call('reminder.add', {
          sessionId,
          flagged,
          messageId,
          when,
          locale,
          ...options,
          ...sharedOptions(options),
        });
        const added = await allowOwnCommand(run, stored);
        run.print(added, describeOne);
        sayIfProposed(run, added);
        if (added.wakesAgent && !run.json)
          warn('If the agent has deleted this session by then, Dogear puts it back first, where it can.');
        for (const note of notes) warn(note);
        await warnIfNothingWouldFire(run);
      },
    );
  withSharedOptions(reminder.command('edit'))
    .description('change a reminder')
    .argument('<reminder>')
    .option('--when <rule>', RULE_HELP)
    .option('--time <time>', 'such as 18:00, or "none": change only its time of day', orNone(clockTime))
    .option('--title <title>')
    .option('--text <text>')
    .option('--zone <zone>', 'an IANA time zone, or "device"')
    .option('--ask')
    .option('--no-ask')
    .option('--late-limit <duration>', 'such as 30m, or "none"')
    .option('--revision <number>', 'refuse the edit unless the reminder is still at this revision', wholeNumber)
    .action(
      async (
        name: string,
        { time, flag, ...options }: Details & { when?: string; time?: string; title?: string; revision?: number },
      ) => {
        const edit: Act = {
          type: 'edit',
          ...options,
          ...sharedOptions(options),
          ...(time !== undefined && { parts: { time: orNull(time) } }),
          locale: run.locale,
          zone: options.zone === 'device' ? null : options.zone,
          lateLimit: orNull(options.lateLimit),
        };
        // A flag alone is no edit, so one from a calendar goes on following its file.
        const isFlagAlone = flag !== undefined && time === undefined && Object.keys(options).length === 0;
        const acts: Act[] = isFlagAlone ? [] : [edit];
        if (flag !== undefined) acts.push({ type: 'flag', flagged: flag });
        const { first } = await run.call('reminder.act', { targets: [{ id: await run.reminder(name) }], acts });
        const isTyped = options.command !== undefined || options.when?.includes('`');
        const edited = isTyped ? await allowOwnCommand(run, first.reminder) : first.reminder;
        run.print(edited, describeOne);
        if (commandToAllow(edited)) sayIfProposed(run, edited);
      },
    );
}

function addReadingCommands(reminder: Command, run: Invocation): void {
  reminder
    .command('list')
    .description('list the active reminders, soonest first')
    .option('--session <session>', 'only those of this session; a list gives them in its own order')
    .option('--all', 'paused and ended ones too')
    .action(async ({ session, all }: { session?: string; all?: boolean }) => {
      const sessionId = await run.sessionIfNamed(session);
      run.print(await run.call('reminder.list', { sessionId, all, inListOrder: true }), describeList);
    });
  reminder
    .command('due')
    .description('list what has arrived and is neither done nor snoozed')
    .action(async () => run.print(await run.call('due.list', {}), describeDue));
  reminder
    .command('history')
    .description('show what became of each occurrence, newest first')
    .argument('<reminder>')
    .option('--limit <number>', 'at most this many', wholeNumber)
    .option('--before <instant>', 'only those due before this', instant)
    .action(async (name: string, { limit, before }: { limit?: number; before?: number }) => {
      const id = await run.reminder(name);
      const page = { limit, before: before === undefined ? undefined : toIso(before) };
      run.print(await run.call('reminder.history', { id, ...page }), describeHistory);
    });
}

export function addReminderCommands(program: Command, run: Invocation): void {
  const reminder = program.command('reminder').description('add, list and manage reminders');
  addWritingCommands(reminder, run);
  addReadingCommands(reminder, run);
  const onOne = (name: string, description: string): Command =>
    reminder.command(name).description(description).argument('<reminder>');

  const act = async (name: string, what: Act): Promise<ActResult> => {
    const from = what.type === 'done' ? (await run.callingSession())?.sessionId : undefined;
    return run.call('reminder.act', { targets: [{ id: await run.reminder(name) }], acts: [what], from });
  };
  /** With nothing due, a warning takes these acts, and the user must not think that the reminder did. */
  const answer = async (name: string, what: Act): Promise<ActResult> => {
    const before = run.json ? undefined : await run.call('reminder.view', { id: await run.reminder(name) });
    const result = await act(name, what);
    const { reminder: after, at } = result.first;
    if (!before?.reminder.warning || before.state !== 'upcoming' || at !== before.at) return result;
    warn(
      after.warning?.state === 'snoozed'
        ? `Only its warning was put off, until ${localTime(after.warning.ringsAt)}. To move the reminder, first dismiss the warning with "reminder done".`
        : 'Only its warning was dismissed. The reminder keeps its time.',
    );
    return result;
  };
  const printReminder = ({ first }: ActResult): void => run.print(first.reminder, describeOne);
  const printAsShown = ({ first }: ActResult): void => run.print(first.reminder, () => describeView(first));

  for (const [name, type, description] of ACTIONS) {
    onOne(name, description).action(async (named: string) => {
      const result = await act(named, { type });
      printReminder(result);
      if (!run.json && type === 'resume' && result.first.reminder.needsNewTime)
        warn(
          'Its time has passed, so it stays paused. Give it a new time with "reminder edit --when", or use "reminder run".',
        );
    });
  }
  onOne('approve', 'let a reminder run its command, or wake the agent that has proposed it')
    .option('--deny', 'keep it as a plain reminder instead')
    .option('--revision <number>', 'refuse unless the reminder is still at this revision', wholeNumber)
    .action(async (name: string, review: Review) => {
      const { deny, revision } = review;
      const allowed = deny ? undefined : await reviewCommand(run, await run.reminder(name), review);
      const answer: Act = { type: deny ? 'decline' : 'approve', revision: allowed?.revision ?? revision };
      const after = allowed && !allowed.proposed ? allowed : (await act(name, answer)).first.reminder;
      run.print(after, () =>
        lines([describeOne(after), after.action === 'ask' && after.text !== '' && `Its prompt goes on: ${after.text}`]),
      );
      if (!deny && !run.json && after.status === 'ended')
        warn('Its time has passed. To wake the agent now, use "reminder run".');
    });
  onOne('skip', 'record what is due as not done; if nothing is, skip its next time').action(async (name: string) =>
    printAsShown(await act(name, { type: 'skip' })),
  );
  onOne('done', 'mark done what has rung, or a reminder that has only one time')
    .option('--next', 'mark its coming time done, ahead of that time')
    .action(async (name: string, { next }: { next?: true }) => {
      const result = await answer(name, { type: 'done', next });
      printAsShown(result);
      if (
        !run.json &&
        result.changed === 0 &&
        result.first.state === 'upcoming' &&
        !isSingle(result.first.reminder.rule)
      )
        warn('Nothing of it was due, so nothing changed. To mark its coming time done, add --next.');
    });
  onOne('reopen', 'take back its latest Done').action(async (name: string) =>
    printAsShown(await act(name, { type: 'reopen' })),
  );
  onOne('postpone', 'put off what is due, or its coming time, and keep its rule')
    .argument('<when>', 'such as 2h or "Friday"; a day alone keeps the hour')
    .action(async (name: string, when: string) => {
      run.print((await answer(name, { type: 'postpone', when, locale: run.locale })).first, describeView);
    });
  onOne('run', 'deliver it now, keeping its own times').action(async (name: string) => {
    const result = await act(name, { type: 'runNow' });
    const { id, sessionId, action } = result.first.reminder;
    if (action === 'ask') await attend(run, sessionId, run.call('session.settle', { sessionId }));
    printReminder(
      action === 'ask'
        ? { ...result, first: await run.call('reminder.view', { id }).catch(() => result.first) }
        : result,
    );
  });
  onOne('snooze', 'have a reminder that has arrived come back once')
    .argument('[when]', 'such as 1h or "tomorrow 9am"', '10m')
    .action(async (name: string, when: string) =>
      printAsShown(await answer(name, { type: 'postpone', when, isSnooze: true, locale: run.locale })),
    );
  onOne('move', 'move a reminder to another session')
    .argument('<session>')
    .action(async (name: string, session: string) =>
      printReminder(await act(name, { type: 'move', sessionId: await run.session(session) })),
    );
  onOne('order', 'put a reminder in another place in its list')
    .addOption(new Option('--before <other>', 'the reminder that is to follow it').conflicts('after'))
    .option('--after <other>', 'the reminder that it is to follow')
    .action(async (name: string, { before, after }: { before?: string; after?: string }) => {
      const otherName = before ?? after;
      if (otherName === undefined) throw new CommandError('cli/usage', 'Give it --before or --after.');
      const { reminder: moving } = await run.call('reminder.view', { id: await run.reminder(name) });
      const otherId = await run.reminder(otherName);
      if (otherId === moving.id) return run.print(moving, describeOne);
      const all = await run.call('reminder.list', { sessionId: moving.sessionId, all: true });
      const ids = all.sort(byPlace).flatMap(({ id }) => (id === moving.id ? [] : id));
      if (!ids.includes(otherId))
        throw new CommandError('cli/usage', 'The two are in different lists. First use "reminder move".');
      const at = ids.indexOf(otherId) + Number(before === undefined);
      printReminder(await act(moving.id, { type: 'place', among: 'list', above: ids[at - 1], below: ids[at] }));
    });
  onOne('delete', 'delete a reminder').action(async (name: string) => {
    const { reminder: deleted } = (await act(name, { type: 'delete' })).first;
    run.print(deleted, ({ id, title }) => `Deleted "${title}". Undo with: dogear reminder undelete ${id}`);
  });
}
