import type { Command } from 'commander';
import { hasCode } from '../../../shared/errors.ts';
import type { Delivery, ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import type { AgentWorkItem } from '../../../shared/session/activity.ts';
import { idleSessions } from '../../../shared/session/idle.ts';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import type { SyncItem } from '../../../shared/sync.ts';
import {
  type ActivityFamily,
  type ArchiveRefusal,
  byWhetherItGoesOn,
  type SessionActivity,
} from '../../../shared/workspace.ts';
import { CommandError } from '../command-error.ts';
import { describeCopiesLeft } from '../copies-left.ts';
import { type Invocation, wholeNumber } from '../invocation.ts';
import { findSessions } from '../naming.ts';
import { count, lines, localTime, oneLine, styled, type Text, table, warn } from '../output.ts';
import { describeDue } from '../reminder-tables.ts';
import { describeSessions } from './session.ts';

const GOES_ON = 'This goes on elsewhere, and archiving does not stop it:';

function describeGoingOn({ label, nextAt, howToStop }: AgentWorkItem): Text {
  return lines([
    oneLine(`  ${nextAt ? `${localTime(nextAt)}  ` : ''}${label}`),
    styled('dim', oneLine(`    ${howToStop}`)),
  ]);
}

function describeSynced({ label, nextAt, isList }: SyncItem): string {
  return oneLine(
    isList
      ? `  "${label}" stays on the server, and is no longer synced. To delete it there: dogear sync remove "${label}" --from-server`
      : `  ${localTime(nextAt ?? null)}  ${label} (rings on your other devices)`,
  );
}

function describeFamily({ kind, items, goesOn }: ActivityFamily): Text {
  if (kind === 'sync') return lines(items.map(describeSynced));
  if (goesOn) return lines((items as AgentWorkItem[]).map(describeGoingOn));
  const reminderRow = ({ nextAt, nagAt, wakesSession, rule, zone, label }: ScheduleItem): string[] => {
    if (!rule) return ['damaged', '-', label];
    const kind = wakesSession
      ? 'Snooze of the session'
      : nextAt === null && nagAt
        ? 'Nagging'
        : describeRule(rule, zone ?? undefined);
    return [localTime(nextAt ?? nagAt ?? null), kind, label];
  };
  const row = (item: ScheduleItem): string[] =>
    item.needsNewTime ? ['needs a new time', ...reminderRow(item).slice(1)] : reminderRow(item);
  return table(
    items.map((item) => (kind === 'schedule' ? row(item as ScheduleItem) : [item.label])),
    { indent: '  ' },
  );
}

async function describeActivity(run: Invocation, sessions: SessionActivity[]): Promise<Text> {
  if (run.json || sessions.length === 0) return '';
  const titles = new Map((await run.call('session.list', {})).map((session) => [session.id, displayTitle(session)]));
  return lines(
    sessions.flatMap(({ sessionId, activity }) => [
      styled('bold', oneLine(titles.get(sessionId) ?? sessionId)),
      ...activity.map(describeFamily),
    ]),
  );
}

async function printOutcome(
  run: Invocation,
  result: unknown,
  verb: string,
  sessions: SessionSummary[],
  heading: string,
  work: SessionActivity[],
  stillRunning: SessionActivity[] = [],
): Promise<void> {
  const activity = await describeActivity(run, work);
  const goingOn = await describeActivity(run, stillRunning);
  const done = sessions.map((session) => oneLine(`${verb} "${displayTitle(session)}".`));
  run.print(result, () =>
    lines([
      ...done,
      work.length > 0 && lines([heading, activity]),
      stillRunning.length > 0 && lines([GOES_ON, goingOn]),
    ]),
  );
}

function idsIn(sessions: SessionActivity[]): string[] {
  return sessions.flatMap(({ activity }) => activity).flatMap(({ items }) => items.map(({ id }) => id));
}

/** What has rung and is not done does not refuse an archive, but the user hears of it. */
async function unfinishedIn(run: Invocation, sessionIds: string[]): Promise<Delivery[]> {
  const chosen = new Set(sessionIds);
  return run.json ? [] : (await run.call('due.list', {})).filter(({ sessionId }) => chosen.has(sessionId));
}

/** On a terminal, a refusal becomes the dialog's question; the answer covers only what was shown. */
async function archive(run: Invocation, sessionIds: string[], stop: true | string[] | undefined): Promise<void> {
  const unfinished = await unfinishedIn(run, sessionIds);
  const warnOfUnfinished = (heading: string, named: SessionActivity[]): void => {
    const namedIds = new Set(idsIn(named));
    const others = unfinished.filter(({ reminderId }) => !namedIds.has(reminderId));
    if (others.length > 0) warn(lines([heading, describeDue(others)]));
  };
  try {
    const result = await run.call('workspace.archive', { sessionIds, stop });
    await printOutcome(
      run,
      result,
      'Archived',
      result.archived,
      'Stopped (undo with "dogear restore --with-reminders"):',
      result.stopped,
      result.stillRunning,
    );
    warnOfUnfinished(
      'Put away while due and not done ("dogear restore --with-reminders" brings them back):',
      result.stopped,
    );
  } catch (error) {
    if (run.json || !hasCode(error, 'workspace/session-active', 'workspace/stop-failed')) throw error;
    const { sessions } = error.details as ArchiveRefusal;
    const refused = error.code === 'workspace/session-active';
    const heading = !refused
      ? 'This is left:'
      : stop
        ? 'Something was added meanwhile. Archiving would now stop:'
        : 'Archiving would stop:';
    const { stoppable, goingOn } = byWhetherItGoesOn(sessions);
    if (stoppable.length > 0 || !refused) warn(lines([heading, await describeActivity(run, stoppable)]));
    if (goingOn.length > 0) warn(lines([GOES_ON, await describeActivity(run, goingOn)]));
    if (!refused) throw error;
    warnOfUnfinished('Due and not done:', sessions);
    const act = stoppable.length > 0 ? 'stop these and archive' : 'archive it all the same';
    if (!run.interactive) throw new CommandError(error.code, `${error.message}\nTo ${act}, run it again with --stop.`);
    if (!(await run.confirm(stoppable.length > 0 ? 'Stop these and archive?' : 'Archive it all the same?')))
      throw new CommandError(error.code, 'Nothing was archived.');
    await archive(run, sessionIds, idsIn(sessions));
  }
}

async function tidy(run: Invocation, { days, yes }: { days: number; yes?: true }): Promise<void> {
  const busyIds = (await run.call('work.list', {})).map(({ sessionId }) => sessionId);
  const reminders = await run.call('reminder.list', { all: true });
  const findIdle = async (): Promise<SessionSummary[]> =>
    idleSessions(new Map((await run.call('session.list', {})).map((one) => [one.id, one])), reminders, busyIds, days);
  // One that looks idle here may have gone on in its agent.
  await run.call('source.catchUp', { sessionIds: (await findIdle()).flatMap(({ id, source }) => (source ? id : [])) });
  const idle = await findIdle();
  if (!yes) run.print(idle, () => describeSessions(idle, 'Nothing to tidy.'));
  if (idle.length === 0) {
    if (yes) run.print({ archived: [], stopped: [], stillRunning: [] }, () => 'Nothing to tidy.');
  } else if (yes || (await run.confirm(`Archive ${count(idle.length, 'session')}?`))) {
    await archive(
      run,
      idle.map(({ id }) => id),
      undefined,
    );
  }
}

export function addArchiveCommands(program: Command, run: Invocation): void {
  program
    .command('archive')
    .description('put sessions away; if that would stop work, it asks, or with nobody to ask ends with status 3')
    .argument('<sessions...>')
    .option('--stop', 'stop their active reminders unseen, and archive them')
    .action(async (names: string[], { stop }: { stop?: true }) =>
      archive(run, await findSessions(run.call, names), stop),
    );
  program
    .command('restore')
    .description('bring archived sessions back')
    .argument('<sessions...>')
    .option('--with-reminders', 'also bring back the reminders that the latest archive stopped')
    .action(async (names: string[], { withReminders }: { withReminders?: true }) => {
      const sessionIds = await findSessions(run.call, names, true);
      const result = await run.call('workspace.restore', { sessionIds, withStopped: withReminders });
      await printOutcome(run, result, 'Restored', result.restored, 'Brought back:', result.broughtBack);
    });
  program
    .command('tidy')
    .description('list the idle sessions that have nothing armed, pinned or unread, and offer to archive them')
    .option('--days <number>', 'idle for at least this long', wholeNumber, 30)
    .option('--yes', 'archive them without asking')
    .action((options: { days: number; yes?: true }) => tidy(run, options));
  program
    .command('delete')
    .description('delete archived sessions for good, with their subagents')
    .argument('<sessions...>')
    .option('--yes', 'do not ask')
    .action(async (names: string[], { yes }: { yes?: true }) => {
      const sessionIds = await findSessions(run.call, names, true);
      const question = `Delete ${count(sessionIds.length, 'session')} for good, with any subagents? This cannot be undone.`;
      if (!yes && !(await run.confirm(question)))
        throw new CommandError('cli/usage', 'Nothing was deleted. To delete without being asked, add --yes.');
      const result = await run.call('workspace.delete', { sessionIds });
      const copies = describeCopiesLeft(result);
      run.print(result, ({ deleted }) => lines([`Deleted ${count(deleted.length, 'session')}.`, ...copies]));
    });
}
