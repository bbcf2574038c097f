import type { Command } from 'commander';
import { commandToAllow } from '../../../shared/schedule/reminder.ts';
import { displayTitle } from '../../../shared/session/summary.ts';
import { excerpt } from '../../../shared/text.ts';
import { describeActivity } from '../activity-text.ts';
import type { Invocation } from '../invocation.ts';
import { idCell, localTime, table } from '../output.ts';

const LONGEST_LINE = 160;

/** The reminders that wait for the user's review, as rows of Needs you. */
async function reviews(run: Invocation) {
  const reminders = await run.call('reminder.toReview', {});
  const sessions = new Map(
    (reminders.length > 0 ? await run.call('session.list', { archived: false }) : []).map((one) => [one.id, one]),
  );
  return reminders.flatMap((reminder) => {
    const { id, sessionId, title, text, proposed, createdAt } = reminder;
    const command = commandToAllow(reminder);
    const session = sessions.get(sessionId);
    if (!session) return [];
    const row = {
      sessionId,
      title: displayTitle(session),
      state: 'waiting',
      reason: 'review',
      since: createdAt,
      reminderId: id,
      revision: reminder.revision,
      detail: [title, text].filter(Boolean).join(': '),
      ...(command && { command }),
    };
    // So that it is refused if the agent changes it meanwhile. A command is shown whole by "approve" itself.
    const seen = proposed && !command ? ` --revision ${reminder.revision}` : '';
    const words = command
      ? 'A command waits to be allowed'
      : proposed
        ? 'A wake is proposed'
        : 'A reminder that asks is paused';
    const remedy = proposed || command ? 'approve' : reminder.needsNewTime ? 'run' : 'resume';
    return {
      row,
      line: `${words} ("reminder ${remedy} ${id.slice('reminder-'.length, 17)}${seen}"): ${row.detail}`,
    };
  });
}

export function addNeedsCommand(program: Command, run: Invocation): void {
  program
    .command('needs')
    .description('show the agents that wait for you, have failed or are at a limit, and what is to be reviewed')
    .option('--dismiss <session>', 'first take that session’s row away, until it next needs you')
    .action(async ({ dismiss }: { dismiss?: string }) => {
      if (dismiss !== undefined) await run.call('needs.dismiss', { sessionId: await run.session(dismiss) });
      const needs = (await run.call('needs.list', {})).map((row) => ({ row, line: describeActivity(row, row.agent) }));
      const all = [...needs, ...(await reviews(run))];
      run.print(
        all.map(({ row }) => row),
        () =>
          table(
            all.map(({ row, line }) => [
              idCell(row.sessionId),
              localTime(row.since),
              excerpt(row.title, 40),
              excerpt(line, LONGEST_LINE),
            ]),
            { empty: 'Nothing needs you.' },
          ),
      );
    });
}
