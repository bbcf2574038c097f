import { type Command, InvalidArgumentError } from 'commander';
import type { ResultOf } from '../../shared/api/calls.ts';
import type { NoticeListener } from '../../shared/api/notices.ts';
import { type Caller, typed, type UntypedCaller } from '../../shared/api/rpc.ts';
import { inert } from '../../shared/text.ts';
import { connectToOwner } from '../core/owner/api-client.ts';
import { chooseDataDir } from '../core/owner/data-folder.ts';
import type { CommandRunner } from '../core/owner/frames.ts';
import { asAgent, cluesOfShell, isAgentsShell } from './calling-agent.ts';
import { terminal } from './current-terminal.ts';
import { findReminder, findSession } from './naming.ts';
import { asJson, say, showProgress, type Text, warn } from './output.ts';
import { reachCore, timerOwner } from './reach-core.ts';

/** The app or `serve`, when the command runs inside it. */
export interface Owner {
  dataDir: string;
  role: 'app' | 'serve';
  call(name: string, args: unknown, listener: NoticeListener): Promise<unknown>;
}

/** What every command gets from the options that they all share. */
export class Invocation {
  readonly runForClient: CommandRunner | undefined;
  readonly #program: Command;
  readonly #owner: Owner | undefined;
  #listener: NoticeListener | undefined;

  constructor(program: Command, runForClient?: CommandRunner, owner?: Owner) {
    this.runForClient = runForClient;
    this.#program = program;
    this.#owner = owner;
  }

  /** Who would fire a reminder now. */
  async timerOwner(): Promise<'app' | 'serve' | null> {
    return this.#owner?.role ?? timerOwner(this.dataDir);
  }

  get json(): boolean {
    return this.#program.opts().json === true;
  }

  get dataDir(): string {
    return this.#owner?.dataDir ?? chooseDataDir(this.#program.opts().dataDir);
  }

  /** How the user writes dates. Only Windows has a region that is not in the environment. */
  get locale(): string {
    const { LC_ALL, LC_TIME, LANG } = terminal().env;
    const [, language, region] = /^([a-z]{2,3})(?:_([A-Z]{2}))?(?:[.@]|$)/.exec(LC_ALL || LC_TIME || LANG || '') ?? [];
    if (language) return [language, region].filter(Boolean).join('-');
    return process.platform === 'win32' ? new Intl.DateTimeFormat().resolvedOptions().locale : 'en-US';
  }

  get call(): Caller {
    const owner = this.#owner;
    const listener: NoticeListener = (notice) => this.#listener?.(notice);
    const call: UntypedCaller = owner
      ? (name, args) => owner.call(name, args, listener)
      : reachCore(this.dataDir, listener);
    return typed(isAgentsShell() ? asAgent(call) : call);
  }

  /** For calls that may have to wait for the search index. They say so. */
  get callIndex(): Caller {
    let hasSaid = false;
    this.#listener = ({ type }) => {
      if (type === 'search.indexing' && !hasSaid) warn('Reading new sessions into the search index…');
      hasSaid ||= type === 'search.indexing';
    };
    return this.call;
  }

  /** The session of the agent in whose shell this runs, and the message that it is at. */
  async callingSession(): Promise<ResultOf<'source.findCaller'>> {
    return isAgentsShell() ? this.call('source.findCaller', cluesOfShell()) : null;
  }

  session(name: string): Promise<string> {
    return findSession(this.call, name);
  }

  async sessionIfNamed(name: string | undefined): Promise<string | undefined> {
    return name === undefined ? undefined : this.session(name);
  }

  reminder(name: string): Promise<string> {
    return findReminder(this.call, name);
  }

  /** Whether a person is there to be asked. */
  get interactive(): boolean {
    return !this.json && terminal().isTTY.stdin && terminal().isTTY.stderr;
  }

  /** False when there is nobody to ask. */
  async confirm(question: string): Promise<boolean> {
    if (!this.interactive) return false;
    const answer = await terminal().ask(`${inert(question)} [y/N] `);
    return /^y(es)?$/i.test(answer.trim());
  }

  /** Waits for a long call. Progress is shown on a terminal, and the first Ctrl+C asks the owner to stop it cleanly. */
  async attend<Result>(
    work: Promise<Result>,
    stop: (call: Caller) => Promise<unknown>,
    listener?: NoticeListener,
  ): Promise<Result> {
    const interrupt = async (): Promise<void> => {
      using owner = await connectToOwner(this.dataDir);
      if (owner) await stop(typed(owner.call)).catch(() => {});
      else process.kill(process.pid, 'SIGINT');
    };
    this.#listener = (notice) => {
      if (notice.type === 'import.progress') showProgress(notice.progress);
      listener?.(notice);
    };
    process.once('SIGINT', interrupt);
    try {
      return await work;
    } finally {
      this.#listener = undefined;
      process.off('SIGINT', interrupt);
    }
  }

  print<Result>(result: Result, forPeople: (result: Result) => Text, written?: (error?: Error | null) => void): void {
    say(this.json ? asJson(result) : forPeople(result), written);
  }
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text) || !Number.isSafeInteger(Number(text))) {
    throw new InvalidArgumentError('It must be a whole number from 0 up.');
  }
  return Number(text);
}

export function instant(text: string): number {
  const day = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/i.exec(text)?.[1];
  // Date.parse would roll 30 February over into March.
  const real = day !== undefined && !Number.isNaN(Date.parse(text)) && new Date(day).toISOString().startsWith(day);
  if (!real) throw new InvalidArgumentError('It must be an instant, as in 2027-03-05T14:00:00Z.');
  return Date.parse(text);
}
