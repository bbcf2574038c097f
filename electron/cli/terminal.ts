// Where a command was typed. The data folder's owner may run it on that process's behalf, so commands ask here, and not `process`.
import { isatty } from 'node:tty';

export type Output = 'stdout' | 'stderr';

export interface TerminalFacts {
  env: NodeJS.ProcessEnv;
  cwd: string;
  parentPid: number;
  isTTY: Record<Output | 'stdin', boolean>;
  hasColours: Record<Output, boolean>;
}

export interface Terminal extends TerminalFacts {
  write(output: Output, text: string, written?: (error?: Error | null) => void): void;
  readInput(): Promise<string>;
  ask(question: string): Promise<string>;
}

/** Empty in a folder that has been deleted. */
function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return '';
  }
}

export function ownTerminal(): Terminal {
  const { env } = process;
  const isTTY = { stdin: isatty(0), stdout: isatty(1), stderr: isatty(2) };
  const hasColours = (output: Output): boolean =>
    env.FORCE_COLOR === undefined
      ? isTTY[output] && process[output].hasColors()
      : /^(|[123]|true)$/.test(env.FORCE_COLOR);
  // A reader that leaves early, like `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.stderr.write(`The output could not be written: ${error.message}\n`);
    process.exit(1);
  });
  return {
    env,
    cwd: workingFolder(),
    parentPid: process.ppid,
    isTTY,
    hasColours: { stdout: hasColours('stdout'), stderr: hasColours('stderr') },
    write: (output, text, written) => void process[output].write(text, written),
    readInput: async () => (await import('node:stream/consumers')).text(process.stdin),
    async ask(question) {
      const lines = (await import('node:readline/promises')).createInterface(process.stdin, process.stderr);
      return lines
        .question(question)
        .catch(() => '')
        .finally(() => lines.close());
    },
  };
}
