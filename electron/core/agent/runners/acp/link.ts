import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import {
  type AnyMessage,
  type ClientContext,
  client,
  type InitializeResponse,
  PROTOCOL_VERSION,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionNotification,
} from '@agentclientprotocol/sdk';
import { version } from '../../../../../package.json' with { type: 'json' };
import { AGENT_PRESETS, type AgentCommand } from '../../../../../shared/agent/outside-agents.ts';
import { messageOf } from '../../../../../shared/errors.ts';
import { MINUTE, SECOND } from '../../../../../shared/instants.ts';
import { pick } from '../../../../../shared/json.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { stringAt } from '../../../../../shared/session/content.ts';
import type { EnvChanges } from '../../../../../shared/sources.ts';
import { SOURCE_NAMES } from '../../../../../shared/sources.ts';
import { systemCode } from '../../../base/file-errors.ts';
import type { Host } from '../../../base/host.ts';
import { type ProcessTree, startTree } from '../../../base/process-tree.ts';
import { programEnv } from '../../../base/program-env.ts';
import { complaintIn, withoutSecrets } from '../start-failure.ts';
import { AgentError } from './agent-error.ts';
import { OpenCodePlugin } from './opencode-plugin.ts';

export const START_PATIENCE = MINUTE;
/** A program that begins by printing something else has most likely been started in the wrong way. */
const PATIENCE_AFTER_RUBBISH = 15 * SECOND;
const MOST_RUBBISH_LINES = 1000;
const LONGEST_MESSAGE_BYTES = 64 * 1024 * 1024;
const KEPT_OF_STDERR = 16_000;
const AUTH_REQUIRED = -32_000;

export interface LinkListener {
  updated(notification: SessionNotification): void;
  asked(request: RequestPermissionRequest): Promise<RequestPermissionResponse>;
}

/** Where an agent is started. */
export interface Place {
  cwd: string;
  /** Points it at the folder of its own that holds the session, such as a second account's. */
  env?: EnvChanges;
}

function messageIn(line: string): AnyMessage | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return pick(value, 'jsonrpc') === '2.0' ? (value as AnyMessage) : undefined;
  } catch {
    return undefined;
  }
}

/** One running agent. Whatever goes wrong with it makes its requests fail with an `AgentError`. */
export class AgentLink {
  readonly name: string;
  readonly agent: ClientContext;
  /** For OpenCode, which no mode makes ask. */
  readonly plugin: OpenCodePlugin | undefined;
  readonly #host: Host;
  readonly #tree: ProcessTree;
  readonly #secrets: string[];
  readonly #broken = new AbortController();
  #stderr = '';
  #rubbish = { lines: 0, first: '' };
  #hasSpoken = false;
  #cancelTimer: (() => void) | undefined;

  static async start(
    { kind, command }: AgentCommand,
    { cwd, env: ofPlace }: Place,
    host: Host,
    listener: LinkListener,
  ): Promise<AgentLink> {
    const name = SOURCE_NAMES[kind];
    const preset = AGENT_PRESETS[kind];
    const [program = ''] = command;
    const { env: inherited, secrets } = await programEnv(host);
    const env = { ...inherited, ...ofPlace, PWD: cwd, ...preset?.careful };
    const plugin = kind === 'opencode' ? new OpenCodePlugin(env) : undefined;
    const tree = await startTree(command, cwd, { ...env, ...plugin?.env }).catch((error: unknown) => {
      plugin?.[Symbol.dispose]();
      if (systemCode(error) !== 'ENOENT')
        throw new AgentError('AGENT_MISSING', worded('agents.cannotStart', { name, said: messageOf(error) }));
      throw new AgentError(
        'AGENT_MISSING',
        preset?.command[0] === program
          ? worded('agents.notInstalled', { program, package: preset.npmPackage })
          : worded('agents.noProgram', { name, program }),
      );
    });

    return new AgentLink({ name, tree, secrets, plugin }, host, listener);
  }

  private constructor(
    { name, tree, secrets, plugin }: { name: string; tree: ProcessTree; secrets: string[]; plugin?: OpenCodePlugin },
    host: Host,
    listener: LinkListener,
  ) {
    this.name = name;
    this.plugin = plugin;
    this.#tree = tree;
    this.#secrets = secrets;
    this.#host = host;
    const { child } = tree;
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_OF_STDERR);
    });
    child.on('error', () => {});
    // Its last words may still be in the pipes.
    child.on('exit', (status, signal) => void sleep(100).then(() => this.fail(this.#died(signal ?? String(status)))));
    const writable = new WritableStream<AnyMessage>({
      write: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`),
    });
    const readable = new ReadableStream<AnyMessage>({
      start: (queue) => this.#read((message) => queue.enqueue(message)),
    });
    this.agent = client({ name: 'Dogear' })
      .onNotification('session/update', ({ params }) => listener.updated(params))
      .onRequest('session/request_permission', ({ params }) => listener.asked(params))
      .connect({ writable, readable }).agent;
  }

  /** Aborted, with the reason, once the agent can be used no more. */
  get broken(): AbortSignal {
    return this.#broken.signal;
  }

  fail(reason: unknown): void {
    this.#cancelTimer?.();
    this.#broken.abort(reason);
  }

  /** It counts as hung unless this is called again within that time. Null waits for ever. */
  allow(patience: number | null): void {
    this.#cancelTimer?.();
    if (patience === null || this.broken.aborted) return;
    this.#cancelTimer = this.#host.clock.setTimer(patience, () =>
      this.fail(
        this.#rubbish.lines > 0
          ? this.#printedRubbish()
          : new AgentError('AGENT_HUNG', worded('agents.hung', { name: this.name, n: Math.ceil(patience / MINUTE) })),
      ),
    );
  }

  /** `explain` may know a refusal better, by its words. */
  async answerTo<Result>(
    request: Promise<Result>,
    explain?: (said: string, code: number) => AgentError | undefined,
  ): Promise<Result> {
    const { broken, name } = this;
    const failing = new Promise<never>((_, reject) => {
      if (broken.aborted) reject(broken.reason);
      broken.addEventListener('abort', () => reject(broken.reason));
    });
    return Promise.race([request, failing]).catch((error: unknown) => {
      if (!(error instanceof RequestError)) throw error;
      const { code, message, data } = error;
      const details = typeof data === 'string' ? data : stringAt(data, 'details') || stringAt(data, 'message');
      const said = this.#shown(details && !message.includes(details) ? `${message}: ${details}` : message);
      throw (
        explain?.(`${said} ${JSON.stringify(data ?? '')}`, code) ??
        (code === AUTH_REQUIRED
          ? new AgentError('AGENT_SIGNED_OUT', worded('agents.signedOut', { name, said }))
          : new AgentError('AGENT_FAILED', worded('agents.failed', { name, said })))
      );
    });
  }

  async initialize(): Promise<InitializeResponse> {
    this.allow(START_PATIENCE);
    const clientInfo = { name: 'Dogear', version };
    const answer = await this.answerTo<InitializeResponse>(
      this.agent.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {}, clientInfo }),
    );
    if (answer?.protocolVersion !== PROTOCOL_VERSION)
      throw new AgentError('AGENT_FAILED', worded('agents.otherVersion', { name: this.name }));
    this.allow(START_PATIENCE);
    return answer;
  }

  async close(): Promise<void> {
    this.fail(new Error('Closed'));
    await this.#tree.end();
    this.plugin?.[Symbol.dispose]();
  }

  /** The library's own reader prints what is not JSON, and here the user has to be told of it. */
  #read(take: (message: AnyMessage) => void): void {
    const { stdout } = this.#tree.child;
    let lineBytes = 0;
    stdout.on('data', (bytes: Buffer) => {
      lineBytes = bytes.includes('\n') ? 0 : lineBytes + bytes.length;
      if (lineBytes <= LONGEST_MESSAGE_BYTES) return;
      this.#rubbish.first ||= bytes.toString('utf8', 0, 80);
      this.fail(this.#printedRubbish());
      stdout.destroy();
    });
    createInterface({ input: stdout }).on('line', (line) => {
      if (this.broken.aborted || line.trim() === '') return;
      const message = messageIn(line);
      if (message) {
        this.#rubbish = { lines: 0, first: '' };
        this.#hasSpoken = true;
        return take(message);
      }
      this.#rubbish.first ||= line.slice(0, 200);
      if (++this.#rubbish.lines > MOST_RUBBISH_LINES) this.fail(this.#printedRubbish());
      else if (!this.#hasSpoken && this.#rubbish.lines === 1) this.allow(PATIENCE_AFTER_RUBBISH);
    });
  }

  #shown(text: string): string {
    return withoutSecrets(stripVTControlCharacters(text).toWellFormed(), this.#secrets);
  }

  #printedRubbish(): AgentError {
    return new AgentError(
      'AGENT_FAILED',
      worded('agents.rubbish', { name: this.name, said: this.#shown(this.#rubbish.first) }),
    );
  }

  #died(status: string): AgentError {
    const name = this.name;
    const said = this.#shown(complaintIn(this.#stderr));
    if (!said && this.#rubbish.lines > 0) return this.#printedRubbish();
    return new AgentError('AGENT_DIED', worded(said ? 'agents.diedSaying' : 'agents.died', { name, status, said }));
  }
}
