import type { Command } from 'commander';
import { DogearError } from '../../../shared/errors.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { displayTitle, type SessionSummary } from '../../../shared/session/summary.ts';
import type { ActivityFamily, SessionActivity } from '../../../shared/workspace.ts';
import type { Invocation } from '../invocation.ts';
import { count, localTime, table } from '../output.ts';

function describeFamily({ kind, items }: ActivityFamily): string {
  const reminderRow = ({ nextAt, rule, zone, label }: ScheduleItem): string[] => {
    if (!rule) return ['damaged', '-', label];
    return [nextAt === null ? 'needs a new time' : localTime(nextAt), describeRule(rule, zone ?? undefined), label];
  };
  return table(
    items.map((item) => (kind === 'schedule' ? reminderRow(item as ScheduleItem) : [item.label])),
    '  ',
  );
}

export function describeActivity(sessions: SessionActivity[]): string {
  return sessions
    .flatMap(({ sessionId, activity }) => [
      ...(sessions.length > 1 ? [sessionId] : []),
      ...activity.map(describeFamily),
    ])
    .join('\n');
}

function describeOutcome(verb: string, sessions: SessionSummary[], heading: string, work: SessionActivity[]): string {
  const lines = sessions.map((session) => `${verb} "${displayTitle(session)}".`);
  return [...lines, ...(work.length > 0 ? [heading, describeActivity(work)] : [])].join('\n');
}

export function addArchiveCommands(program: Command, run: Invocation): void {
  program
    .command('archive')
    .description('put sessions away; refused, with status 3, if that would stop reminders')
    .argument('<ids...>')
    .option('--stop', 'delete their active reminders, and archive them')
    .action(async (sessionIds: string[], { stop }: { stop?: true }) => {
      run.print(await run.call('workspace.archive', { sessionIds, stop }), ({ archived, stopped }) =>
        describeOutcome('Archived', archived, 'Stopped (undo with "dogear restore --with-reminders"):', stopped),
      );
    });
  program
    .command('delete')
    .description('delete archived sessions for good')
    .argument('<ids...>')
    .option('--yes', 'do not ask')
    .action(async (sessionIds: string[], { yes }: { yes?: true }) => {
      const question = `Delete ${count(sessionIds.length, 'session')} for good? This cannot be undone.`;
      if (!yes && !(await run.confirm(question)))
        throw new DogearError('cli/usage', 'Nothing was deleted. To delete without being asked, add --yes.');
      run.print(
        await run.call('workspace.delete', { sessionIds }),
        ({ deleted }) => `Deleted ${count(deleted.length, 'session')}.`,
      );
    });
  program
    .command('restore')
    .description('bring archived sessions back')
    .argument('<ids...>')
    .option('--with-reminders', 'also bring back the reminders that the latest archive stopped')
    .action(async (sessionIds: string[], { withReminders }: { withReminders?: true }) => {
      const result = await run.call('workspace.restore', { sessionIds, withStopped: withReminders });
      run.print(result, ({ restored, broughtBack }) =>
        describeOutcome('Restored', restored, 'Brought back:', broughtBack),
      );
    });
}
