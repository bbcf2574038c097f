import type { Command } from 'commander';
import { actOn } from '../../../shared/api/act-on.ts';
import { isSessionSnooze } from '../../../shared/schedule/reminder.ts';
import { branchesOf } from '../../../shared/session/filter.ts';
import { projectLabels } from '../../../shared/session/projects.ts';
import {
  displayTitle,
  type MessageSummary,
  type SessionDetail,
  type SessionSummary,
  VIA_NAMES,
} from '../../../shared/session/summary.ts';
import { excerpt } from '../../../shared/text.ts';
import { describeActivity } from '../activity-text.ts';
import { CommandError } from '../command-error.ts';
import { terminal } from '../current-terminal.ts';
import type { Invocation } from '../invocation.ts';
import { findSessions } from '../naming.ts';
import { filterOf, type Narrowing, narrowed, stretchOf, withFilters } from '../narrowing.ts';
import { idCell, lines, localTime, oneLine, styled, type Text, table } from '../output.ts';
import { addOriginalCommands } from './originals.ts';
import { warnIfNothingWouldFire } from './reminder.ts';
import { addTurnCommands } from './turns.ts';

const SPEAKERS = new Map([
  ['user', 'You'],
  ['model', 'Assistant'],
  ['tool', 'Tool'],
]);

export function describeSessions(sessions: SessionSummary[], empty = 'No sessions.'): Text {
  const projects = projectLabels(sessions);
  const projectOf = ({ project, branch }: SessionSummary): string =>
    project ? `${projects.get(project)}${branch ? ` on ${branch}` : ''}` : '-';
  const rows = sessions.map((session) => [
    idCell(session.id),
    localTime(session.updatedAt),
    styled(
      'yellow',
      [
        session.activity?.state !== 'finished' && session.activity?.state,
        session.agentSchedules.length > 0 && 'scheduled',
        session.layout === 'list' && 'list',
        session.pinnedAt && 'pinned',
        session.unread && 'unread',
      ]
        .filter(Boolean)
        .join(',') || '-',
    ),
    ...(projects.size > 0 ? [excerpt(projectOf(session), 40)] : []),
    displayTitle(session),
  ]);
  return table(rows, { head: ['ID', 'UPDATED', 'MARKS', ...(projects.size > 0 ? ['PROJECT'] : []), 'TITLE'], empty });
}

function describeMessage(speaker: string, { id, text }: MessageSummary): Text {
  return [styled('cyan', `${speaker}:`), styled('dim', ` (${oneLine(id)})`), `\n${text.replace(/^/gm, '  ')}`];
}

function describeSession(session: SessionDetail): Text {
  const heading = lines([
    styled('bold', oneLine(displayTitle(session)) + (session.archived ? ' (archived)' : '')),
    styled('dim', session.id),
    session.project !== null && styled('dim', oneLine([session.project, ...branchesOf(session)].join(', '))),
    session.activity !== null && describeActivity(session.activity, session.source?.kind),
    ...session.agentSchedules.map(({ label, nextAt }) =>
      oneLine(`It has scheduled${nextAt ? `, for ${localTime(nextAt)}` : ''}: ${label}`),
    ),
  ]);
  const describeAll = (messages: MessageSummary[]): Text[] =>
    messages
      .filter(({ text }) => text)
      .map((message) =>
        describeMessage(message.via ? VIA_NAMES[message.via] : (SPEAKERS.get(message.sourceKind) ?? 'Added'), message),
      );
  const branches = session.branches.flatMap(({ afterMessageId: after, takenBack, messages }) => [
    styled(
      'bold',
      `${takenBack ? 'Taken back' : 'Another branch'}, ${after ? `after ${oneLine(after)}` : 'from the start'}`,
    ),
    ...describeAll(messages),
  ]);
  const waiting = Object.values(session.inbox).flatMap((list) =>
    list.map((message) => describeMessage('Waiting', message)),
  );
  return lines([heading, ...describeAll(session.messages), ...waiting, ...branches], '\n\n');
}

function addListCommands(session: Command, run: Invocation): void {
  session
    .command('rename')
    .description('give a session another title')
    .argument('<session>')
    .argument('<title>')
    .action(async (name: string, title: string) => {
      run.print(await run.call('session.rename', { sessionId: await run.session(name), title }), (renamed) =>
        describeSessions([renamed]),
      );
    });
  for (const [verb, pinned] of [
    ['pin', true],
    ['unpin', false],
  ] as const) {
    session
      .command(verb)
      .description(pinned ? 'keep sessions at the top of the list' : 'let pinned sessions sink again')
      .argument('<sessions...>')
      .action(async (names: string[]) => {
        run.print(
          await run.call('session.setPinned', { sessionIds: await findSessions(run.call, names), pinned }),
          describeSessions,
        );
      });
  }
  session
    .command('move')
    .description('put sessions under another project in the list')
    .argument('<project>', 'a folder or any name; "" for none')
    .argument('<sessions...>')
    .action(async (project: string, names: string[]) => {
      run.print(
        await run.call('session.setProject', { sessionIds: await findSessions(run.call, names), project }),
        describeSessions,
      );
    });
  session
    .command('read')
    .description('mark a session as read')
    .argument('<session>')
    .action(async (name: string) => {
      run.print(await run.call('session.markRead', { sessionId: await run.session(name) }), (read) =>
        describeSessions([read]),
      );
    });
  session
    .command('snooze')
    .description('take a session out of the window’s list until a time')
    .argument('<session>')
    .argument('<when>')
    .option('--note <text>', 'shown when it comes back')
    .action(async (name: string, when: string, { note }: { note?: string }) => {
      const snooze = await run.call('session.snooze', {
        sessionId: await run.session(name),
        when,
        note,
        locale: run.locale,
      });
      run.print(snooze, ({ title, nextAt }) => `Snoozed "${title}" until ${localTime(nextAt)}.`);
      await warnIfNothingWouldFire(run);
    });
  session
    .command('wake')
    .description('end a session’s snooze')
    .argument('<session>')
    .action(async (name: string) => {
      const snooze = (await run.call('reminder.list', { sessionId: await run.session(name) })).find(isSessionSnooze);
      if (!snooze) throw new CommandError('schedule/not-found', 'That session is not snoozed.');
      run.print(
        (await actOn(run.call, { id: snooze.id }, { type: 'delete' })).reminder,
        ({ title }) => `"${title}" is back in the list.`,
      );
    });
}

export function addSessionCommands(program: Command, run: Invocation): void {
  const session = program.command('session').description('create, list, read and talk in sessions');
  session
    .command('new')
    .description('start a session, and print its id')
    .requiredOption('--title <title>', 'what to call it')
    .option('--list', 'make it a list, which opens on its reminders')
    .action(async ({ title, list }: { title: string; list?: true }) => {
      run.print(await run.call('session.create', { title, layout: list ? 'list' : undefined }), ({ id }) => id);
    });
  withFilters(session.command('list'))
    .description('list the open sessions, latest first')
    .option('--archived', 'list the archived ones instead')
    .action(async ({ archived = false, ...narrowing }: Narrowing & { archived?: boolean }) => {
      const call = run.callIndex;
      const stretch = await stretchOf(call, narrowing.on, run.locale);
      const all = await call('session.list', { archived });
      run.print(await narrowed(call, all, await filterOf(narrowing, terminal().cwd), stretch), describeSessions);
    });
  session
    .command('show')
    .description('print a conversation')
    .argument('<session>')
    .action(async (name: string) => {
      run.print(await run.call('session.show', { sessionId: await run.session(name) }), describeSession);
    });
  addListCommands(session, run);
  addOriginalCommands(session, run);
  addTurnCommands(session, run);
}
