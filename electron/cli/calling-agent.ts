// Recognises the agent that has started this process, as a command in its shell or as its MCP server.

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { ArgsOf, CoreCall } from '../../shared/api/calls.ts';
import type { UntypedCaller } from '../../shared/api/rpc.ts';
import { DogearError, toFailure } from '../../shared/errors.ts';
import { type JsonObject, pick } from '../../shared/json.ts';
import { worded } from '../../shared/locales/wording.ts';
import type { SourceKind } from '../../shared/sources.ts';
import { CommandError } from './command-error.ts';
import { terminal } from './current-terminal.ts';

type Clues = ArgsOf<'source.findCaller'>;

const SESSION_VARIABLES: [SourceKind, string][] = [
  ['claude-code', 'CLAUDE_CODE_SESSION_ID'],
  ['codex', 'CODEX_THREAD_ID'],
  ['opencode', 'OPENCODE_SESSION_ID'],
  ['pi', 'PI_SESSION_ID'],
  ['dsh', 'DSH_SESSION_ID'],
];
/** These agents mark their shells, and do not say which session it is. */
const SHELL_MARKS = ['GEMINI_CLI', 'OPENCODE'];
const MOVES_A_FOLDER = /(^|_)HOME$|_DIR$/;
const SESSION_ID = /^\w[\w.-]{3,199}$/;
const MOST_PARENTS = 6;

/** Each of these lets something run, or lets data leave, on the user's word alone. */
const FOR_THE_USER = new Set<string>([
  'agents.set',
  'agents.undoRemove',
  'agents.setConnected',
  'tools.add',
  'tools.confirm',
  'models.save',
  'phone.connect',
  'sync.connect',
  'sync.disconnect',
  'sync.add',
  'sync.remove',
  'sync.resume',
  'settings.set',
  'session.send',
  'session.resend',
  'session.retry',
  'session.release',
  'reminder.allowCommand',
] satisfies CoreCall[]);
const SAYS_WHO_ACTS = new Set<string>([
  'reminder.add',
  'reminder.act',
  'capture.add',
  'capture.addLines',
  'workspace.restore',
] satisfies CoreCall[]);
const SANDBOX_FAULTS = ['owner/blocked', 'store/unwritable'];

function sessionsNamed(): Clues['named'] {
  return SESSION_VARIABLES.flatMap(([kind, variable]) => {
    const sourceId = terminal().env[variable] ?? '';
    return SESSION_ID.test(sourceId) ? { kind, sourceId } : [];
  });
}

function isMarked(): boolean {
  return SHELL_MARKS.some((variable) => terminal().env[variable]);
}

export function isAgentsShell(): boolean {
  return isMarked() || SESSION_VARIABLES.some(([, variable]) => terminal().env[variable]);
}

function parentOf(pid: number): number {
  try {
    if (process.platform === 'linux')
      return Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    return process.platform === 'win32'
      ? 0
      : Number(execFileSync('ps', ['-o', 'ppid=', '-p', String(pid)], { encoding: 'utf8' }));
  } catch {
    return 0;
  }
}

/** A launcher or a shell may stand between the agent and this process. */
function parentPids(): number[] {
  const pids: number[] = [];
  for (let pid = terminal().parentPid; pid > 1 && pids.length < MOST_PARENTS; pid = parentOf(pid)) pids.push(pid);
  return pids;
}

function cluesWith(words: string[], more: Pick<Clues, 'kind' | 'named'>): Clues {
  const env = Object.fromEntries(Object.entries(terminal().env).filter(([name]) => MOVES_A_FOLDER.test(name)));
  return { ...more, words, parentPids: parentPids(), cwd: terminal().cwd, env: env as Clues['env'] };
}

export function cluesOfShell(): Clues {
  const named = sessionsNamed();
  return cluesWith(['dogear'], { named, kind: named.length === 1 && !isMarked() ? named[0]?.kind : undefined });
}

/** `meta` is the call's `_meta`. `words` are among the call's name and arguments. */
export function cluesOfToolCall(meta: unknown, words: string[]): Clues {
  const thread = pick(meta, 'threadId');
  if (typeof thread === 'string' && SESSION_ID.test(thread))
    return cluesWith(words, { kind: 'codex', named: [{ kind: 'codex', sourceId: thread }] });
  return cluesWith(words, {
    named: sessionsNamed(),
    kind: pick(meta, 'claudecode/toolUseId') ? 'claude-code' : undefined,
  });
}

export function refuseAgent(): never {
  throw new DogearError('api/forbidden', worded('activity.agentMayNot'));
}

/** A command in an agent's shell may do what the agent's tools may. That prevents accidents, and is no sandbox. */
export function asAgent(call: UntypedCaller): UntypedCaller {
  return async (name, args) => {
    const { answer, arm } = args as JsonObject;
    if (FOR_THE_USER.has(name) || (name === 'approval.answer' && answer !== 'deny') || arm === true) refuseAgent();
    return call(name, SAYS_WHO_ACTS.has(name) ? { ...(args as JsonObject), by: 'agent' } : args).catch(
      (error: unknown) => {
        const { code, message } = toFailure(error);
        if (!SANDBOX_FAULTS.includes(code)) throw error;
        throw new CommandError(
          code,
          `${message}\nA sandbox may be blocking it. Use Dogear's MCP tools in place of the command, such as create_reminder. ` +
            'If you have none, the user can add them with "dogear connect".',
        );
      },
    );
  };
}
