import type { Command } from 'commander';
import {
  displayTitle,
  type MessageSummary,
  type SessionDetail,
  type SessionSummary,
} from '../../../shared/session/summary.ts';
import type { Invocation } from '../invocation.ts';
import { localTime, table } from '../output.ts';
import { addTurnCommands } from './turns.ts';

const SPEAKERS = new Map([
  ['user', 'You'],
  ['model', 'Assistant'],
  ['tool', 'Tool'],
]);

function describeList(sessions: SessionSummary[]): string {
  if (sessions.length === 0) return 'No sessions.';
  const rows = sessions.map((session) => [session.id, localTime(session.updatedAt), displayTitle(session)]);
  return table([['ID', 'UPDATED', 'TITLE'], ...rows]);
}

function describeMessage({ sourceKind, text }: MessageSummary): string {
  return `${SPEAKERS.get(sourceKind) ?? 'Added'}:\n${text.replace(/^/gm, '  ')}`;
}

function describeSession(session: SessionDetail): string {
  const heading = `${displayTitle(session)}${session.archived ? ' (archived)' : ''}\n${session.id}`;
  return [heading, ...session.messages.filter(({ text }) => text).map(describeMessage)].join('\n\n');
}

export function addSessionCommands(program: Command, run: Invocation): void {
  const session = program.command('session').description('create, list and read sessions');
  session
    .command('new')
    .description('start a session, and print its id')
    .requiredOption('--title <title>', 'what to call it')
    .action(async ({ title }: { title: string }) => {
      run.print(await run.call('session.create', { title }), ({ id }) => id);
    });
  session
    .command('list')
    .description('list the open sessions, latest first')
    .option('--archived', 'list the archived ones instead')
    .action(async ({ archived = false }: { archived?: boolean }) => {
      run.print(await run.call('session.list', { archived }), describeList);
    });
  session
    .command('show')
    .description('print a conversation')
    .argument('<id>')
    .action(async (sessionId: string) => {
      run.print(await run.call('session.show', { sessionId }), describeSession);
    });
  addTurnCommands(session, run);
}
