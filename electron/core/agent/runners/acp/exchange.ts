import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type {
  ContentBlock,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
} from '@agentclientprotocol/sdk';
import type { AgentCommand } from '../../../../../shared/agent/outside-agents.ts';
import { MINUTE } from '../../../../../shared/instants.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { oneAtATime } from '../../../../../shared/one-at-a-time.ts';
import { describeCall } from '../../../../../shared/session/tool-call.ts';
import { excerpt } from '../../../../../shared/text.ts';
import type { Host } from '../../../base/host.ts';
import type { TurnRequest } from '../../runner.ts';
import { AgentError } from './agent-error.ts';
import { AgentLink, type LinkListener, type Place } from './link.ts';
import { explainInUse, openSession } from './opening.ts';
import { argumentsOf, StreamedReply } from './streamed-reply.ts';

/** A build may run for long with nothing to show. */
const SILENCE = { thinking: 10 * MINUTE, calling: 60 * MINUTE };
const TIME_TO_CANCEL = 2000;
/** Some agents are still replaying the session's history when they say that it is loaded. */
const QUIET_AFTER_LOADING = 200;
const MOST_PAUSES_FOR_HISTORY = 50;
const LONGEST_REPLY = 4_000_000;
const CANCELLED = { outcome: { outcome: 'cancelled' } } as const;

export interface SessionPlace extends Place {
  /** The agent's own id for the session. */
  sourceId: string;
}

/** One prompt and its answer, with an agent that is started for it. */
export class Exchange implements LinkListener {
  readonly reply = new StreamedReply();
  readonly #place: SessionPlace;
  readonly #request: TurnRequest;
  readonly #onProgress: () => void;
  /** Aborted, with the reason, when the agent is to stop. */
  readonly #giveUp = new AbortController();
  #link: AgentLink | undefined;
  #isPrompted = false;
  #isReplaying = false;
  #wasRefused = false;
  readonly #inTurn = oneAtATime();
  #isAsking = false;

  constructor(place: SessionPlace, request: TurnRequest, onProgress: () => void) {
    this.#place = place;
    this.#request = request;
    this.#onProgress = onProgress;
  }

  /** Resolves when the agent is ready for the prompt. */
  async open(command: AgentCommand, host: Host): Promise<{ takesPictures: boolean }> {
    const { sourceId, cwd } = this.#place;
    const { signal } = this.#request;
    const link = await AgentLink.start(command, this.#place, host, this);
    this.#link = link;
    using _stopping = addAbortListener(signal, () => link.fail(signal.reason));
    const { agentCapabilities: offers } = await link.initialize();
    const { asksFirst } = await openSession(link, offers, sourceId, cwd);
    if (this.#request.scheduled && !asksFirst)
      throw new AgentError('AGENT_UNASKED', worded('agents.wouldNotAsk', { name: link.name }));
    this.#isReplaying = !offers?.sessionCapabilities?.resume;
    for (let pauses = 0; this.#isReplaying && pauses < MOST_PAUSES_FOR_HISTORY; pauses++) {
      this.#isReplaying = false;
      await link.answerTo(sleep(QUIET_AFTER_LOADING));
    }
    return { takesPictures: offers?.promptCapabilities?.image === true };
  }

  async prompt(prompt: ContentBlock[]): Promise<'completed' | 'max-tokens'> {
    const link = this.#link as AgentLink;
    const { name } = link;
    const sessionId = this.#place.sourceId;
    const stop = AbortSignal.any([this.#request.signal, this.#giveUp.signal]);
    stop.throwIfAborted();
    this.#isPrompted = true;
    this.#expectProgress();
    using _stopping = addAbortListener(stop, () => {
      link.agent.notify('session/cancel', { sessionId }).catch(() => {});
      setTimeout(() => link.fail(stop.reason), TIME_TO_CANCEL).unref();
    });
    const { stopReason } = await link
      .answerTo(link.agent.request('session/prompt', { sessionId, prompt }), (said) =>
        this.reply.blocks.length === 0 ? explainInUse(name, said) : undefined,
      )
      .finally(() => stop.throwIfAborted());
    if (stopReason === 'max_tokens') return 'max-tokens';
    // Codex ends its turn in that way when it is refused.
    if (stopReason === 'end_turn' || (stopReason === 'cancelled' && this.#wasRefused)) return 'completed';
    throw new AgentError(
      'AGENT_FAILED',
      worded('agents.stoppedEarly', { name, said: excerpt(String(stopReason), 40) }),
    );
  }

  async close(): Promise<void> {
    this.#isPrompted = false;
    await this.#link?.close();
  }

  updated({ sessionId, update }: SessionNotification): void {
    this.#isReplaying = true;
    if (!this.#isPrompted) return;
    this.#expectProgress();
    if (sessionId !== this.#place.sourceId) return;
    this.reply.take(update);
    this.#checkBounds();
    this.#expectProgress();
    this.#onProgress();
  }

  /** An agent may ask several things at once, and the user is asked one at a time. */
  asked(question: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    return this.#inTurn(() => this.#ask(question));
  }

  async #ask({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const link = this.#link;
    if (!link || !this.#isPrompted) return CANCELLED;
    const call = this.reply.takeCall(toolCall);
    this.#checkBounds();
    this.#onProgress();
    const args = argumentsOf(call);
    const tool = excerpt(describeCall(call.name ?? '', args).line || call.title || call.toolCallId, 200);
    this.#isAsking = true;
    this.#expectProgress();
    const outcome = await this.#request.askApproval(
      { id: randomUUID(), server: link.name, tool, arguments: args, folder: this.#place.cwd },
      AbortSignal.any([link.broken, this.#giveUp.signal]),
    );
    this.#isAsking = false;
    this.#expectProgress();
    if (outcome === 'unavailable')
      this.#giveUp.abort(new AgentError('UNAPPROVED', worded('models.nobodyApprovedTime', { tool })));
    if (outcome === 'cancelled') return CANCELLED;
    if (outcome !== 'allowed-once') {
      this.#wasRefused = true;
      this.reply.takeCall({ toolCallId: call.toolCallId, status: 'failed' });
    }
    // Never an option that lasts, since the agent would keep it for its other sessions too.
    const option = options.find(({ kind }) => kind === (outcome === 'allowed-once' ? 'allow_once' : 'reject_once'));
    return option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED;
  }

  #checkBounds(): void {
    const { maxSteps } = this.#request;
    if (this.reply.steps > maxSteps)
      this.#giveUp.abort(new AgentError('STEP_LIMIT', worded('models.stepLimit', { n: maxSteps })));
    if (this.reply.length > LONGEST_REPLY)
      this.#giveUp.abort(new AgentError('AGENT_FAILED', worded('agents.tooLong', { name: this.#link?.name ?? '' })));
  }

  #expectProgress(): void {
    this.#link?.allow(this.#isAsking ? null : this.reply.isCalling ? SILENCE.calling : SILENCE.thinking);
  }
}
