// Runs one command line: in its own process, or in the app or `serve` on that process's behalf.
import { CommanderError } from 'commander';
import { type ErrorCode, type Failure, toFailure } from '../../shared/errors.ts';
import type { CommandRunner } from '../core/owner/frames.ts';
import { type CommandRequest, likeness } from './ask-owner.ts';
import { clientTerminal } from './current-terminal.ts';
import type { Owner } from './invocation.ts';
import { styled, warn } from './output.ts';
import { buildProgram } from './program.ts';
import type { Terminal } from './terminal.ts';

const EXIT_FAILED = 1;
const EXIT_STATUSES: Partial<Record<ErrorCode, number>> = { 'cli/usage': 2, 'workspace/session-active': 3 };

function usageFailure({ code, message }: CommanderError): Failure {
  const cause = code === 'commander.help' ? 'Name a command.' : message.replace(/^error: /, '');
  const hint = code === 'commander.unknownOption' ? 'If it is meant as a word, put "--" before it. ' : '';
  return { code: 'cli/usage', message: `${cause}\n${hint}See "dogear --help".` };
}

/** Gives the exit status. */
export async function runHere(args: string[], owner?: Owner): Promise<number> {
  const { program, run } = buildProgram(runForClient, owner);
  try {
    await program.parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const failure = error instanceof CommanderError ? usageFailure(error) : toFailure(error);
    if (run.json) run.print({ error: failure }, () => '');
    else warn(styled('red', failure.message));
    return EXIT_STATUSES[failure.code] ?? EXIT_FAILED;
  }
}

export const runForClient: CommandRunner = async (command, { api, role, send, request }) => {
  const { args, dataDir, likeness: theirs, ...facts } = command as unknown as CommandRequest;
  if (theirs !== likeness()) return null;
  // A client that has given up waiting runs the command itself, and it must not run twice.
  await request({ isReady: true });
  const terminal: Terminal = {
    ...facts,
    write: (output, text) => send({ output, text }),
    readInput: () => request({ wantsInput: true }),
    ask: (question) => request({ question }),
  };
  const owner: Owner = {
    dataDir,
    role,
    async call(name, given, listener) {
      const unsubscribe = api.subscribe((notice) => clientTerminal.run(terminal, listener, notice));
      // What the call sets off, such as a delivery that `serve` prints, is not the client's.
      return clientTerminal.exit(() => api.call(name, given)).finally(unsubscribe);
    },
  };
  return clientTerminal.run(terminal, () => runHere(args, owner));
};
