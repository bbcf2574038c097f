// Hands an everyday command to the app or `serve`, which has everything loaded already. It is built into one small file
// that any Node from 18 on can run, so it must stay clear of newer language and of imports that bring much with them.
import { connect } from 'node:net';
import { version } from '../../package.json' with { type: 'json' };
import { readAddress } from '../core/owner/address.ts';
import { chooseDataDir } from '../core/owner/data-folder.ts';
import { receiveFrames, sendFrame } from '../core/owner/frames.ts';
import { type Output, ownTerminal, type TerminalFacts } from './terminal.ts';

export interface CommandRequest extends TerminalFacts {
  args: string[];
  dataDir: string;
  /** The owner declines unless its own is the same. */
  likeness: string;
}

/** These take no path and no signal, and end soon. A dry run may work on a rule for seconds, which would hold up the owner. */
const EVERYDAY = /^(today|remind|needs|search|hook|agenda|logbook|reminder|session (list|new))( |$)/;
const GREETING_WAIT = 5000;

/** Another version would have other options, and another zone would print other times. */
export function likeness(): string {
  const year = new Date().getFullYear();
  return [version, ...[0, 3, 6, 9].map((month) => new Date(Date.UTC(year, month)).getTimezoneOffset())].join();
}

function dataDirFor(args: string[]): string | undefined {
  const words: string[] = [];
  let flag: string | undefined;
  for (let at = 0; at < args.length && args[at] !== '--'; at++) {
    const arg = args[at] as string;
    if (arg === '--data-dir') flag = args[++at];
    else if (arg.startsWith('--data-dir=')) flag = arg.slice('--data-dir='.length);
    else if (/^(--dry-run|--help|-h|--version|-V)$/.test(arg)) return undefined;
    else if (arg !== '--json') words.push(arg);
  }
  return EVERYDAY.test(words.join(' ')) ? chooseDataDir(flag) : undefined;
}

/** Gives the exit status, or null if nothing has been done and this process must run the command itself. */
export function askOwner(args: string[]): Promise<number | null> {
  const dataDir = dataDirFor(args);
  const address = dataDir && readAddress(dataDir);
  if (!address || address.role === 'command') return Promise.resolve(null);
  const socket = connect(address.socket);
  const terminal = ownTerminal();
  const command: CommandRequest = { ...terminal, args, dataDir, likeness: likeness() };
  let hasStarted = false;
  sendFrame(socket, { token: address.token, command });
  socket.setTimeout(GREETING_WAIT, () => socket.destroy());
  return new Promise((resolve) => {
    let status: number | null | undefined;
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      if (status !== undefined || !hasStarted) return resolve(null);
      const message = 'Dogear stopped before it answered. Check whether the change was made before trying again.';
      if (args.includes('--json'))
        terminal.write('stdout', `${JSON.stringify({ error: { code: 'owner/lost', message } })}\n`);
      else terminal.write('stderr', `${message}\n`);
      resolve(1);
    });
    receiveFrames(socket, Infinity, async (frame) => {
      socket.setTimeout(0);
      // An owner of an older version only greets.
      if (frame.role) socket.destroy();
      if (frame.isReady) {
        hasStarted = true;
        sendFrame(socket, { answer: '' });
      }
      if (frame.output) terminal.write(frame.output as Output, frame.text as string);
      if (frame.wantsInput) sendFrame(socket, { answer: await terminal.readInput().catch(() => '') });
      if (frame.question) sendFrame(socket, { answer: await terminal.ask(frame.question as string) });
      if (!('status' in frame)) return;
      status = frame.status as number | null;
      resolve(status);
      socket.destroy();
    });
  });
}
