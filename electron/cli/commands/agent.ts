import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import {
  AGENT_KINDS,
  type AgentCheck,
  type AgentKind,
  commandLine,
  type ListedAgent,
} from '../../../shared/agent/outside-agents.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { type Text, table, warn } from '../output.ts';

function describeAgents(agents: ListedAgent[]): Text {
  const rows = agents.map(({ kind, command, env, unconfirmed }) => [
    kind,
    unconfirmed ? 'from a backup: set it again' : 'ready',
    [...Object.entries(env).map((pair) => pair.join('=')), commandLine(command)].join(' '),
  ]);
  return table(rows, {
    head: ['AGENT', 'STATE', 'COMMAND'],
    empty: 'No agent is set up. Try "dogear agent set codex".',
  });
}

function describeCheck(kind: AgentKind, { name, signedIn }: AgentCheck): string {
  const signIn = signedIn ? 'It is signed in.' : 'It does not say whether it is signed in.';
  return `${name ?? SOURCE_NAMES[kind]} starts, and can resume sessions. ${signIn}`;
}

export function addAgentCommands(program: Command, run: Invocation): void {
  const agent = program
    .command('agent')
    .description('set up the agents that Dogear can wake, to go on with their sessions');
  const printList = async (): Promise<void> => run.print(await run.call('agents.list', {}), describeAgents);
  const forKind = (name: string, description: string): Command =>
    agent.command(name).description(description).addArgument(new Argument('<kind>').choices(AGENT_KINDS));

  agent.command('list').description('list the commands that are set').action(printList);
  forKind('set', 'set the command for a source; with none, its preset')
    .argument('[command...]', 'after "--": a program that speaks the Agent Client Protocol, and its arguments')
    .action(async (kind: AgentKind, [program, ...args]: string[]) => {
      const command = program === undefined ? undefined : [/[\\/]/.test(program) ? resolve(program) : program, ...args];
      const set = await run.call('agents.set', { kind, command });
      run.print(set, () => describeAgents([set]));
      if (!set.preset) warn('A reminder wakes this agent only if Dogear can make it ask before it acts.');
    });
  forKind('test', 'see whether it starts, is signed in, and can resume').action(async (kind: AgentKind) => {
    const { failure, ...check } = await run.call('agents.test', { kind });
    if (failure) throw new CommandError('agent/failed', failure.message, { details: check });
    run.print(check, () => describeCheck(kind, check));
  });
  forKind('remove', 'forget its command').action((kind: AgentKind) =>
    run.call('agents.remove', { kind }).then(printList),
  );
}
