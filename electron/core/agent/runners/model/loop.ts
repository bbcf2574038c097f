import { SMALLEST_CONTEXT } from '../../../../../shared/agent/models.ts';
import type { TurnResult } from '../../../../../shared/agent/work.ts';
import { asMessage, wordsOf } from '../../../../../shared/errors.ts';
import { toIso } from '../../../../../shared/instants.ts';
import { jsonEqual } from '../../../../../shared/json.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { pictureIdsIn } from '../../../../../shared/session/attachments.ts';
import {
  appendedMessage,
  type CancelCause,
  type EventDraft,
  type RequestHeader,
  type SessionEvent,
  type TurnEndReason,
} from '../../../../../shared/session/events.ts';
import type { Transaction } from '../../../base/queue.ts';
import { crashClosers } from '../../../persistence/crash-repair.ts';
import type { Pending } from '../../inbox-rows.ts';
import { wantsAnAnswer } from '../../inboxes.ts';
import type { Retry } from '../../runner.ts';
import { LONGEST_WAIT_IN_A_TURN, nextRetry, waitForRetry } from './attempts.ts';
import { summariseIfNeeded } from './compaction.ts';
import type { LogState } from './log-state.ts';
import { additionsAfter, estimateTokens, modelMessages, systemPrompt } from './model-context.ts';
import { ModelError, type ModelRoute } from './model-route.ts';
import { picturesToSend } from './pictures.ts';
import { Reply } from './reply.ts';
import type { Tool } from './tool.ts';
import { runToolCall } from './tool-calls.ts';
import { Blocked, checkMayRequest, type LoopDependencies, type Turn, type TurnPlan } from './turn.ts';

const MOST_SHRINKINGS = 4;

function steers(pending: Pending): boolean {
  return pending.target === 'next-step' && wantsAnAnswer(pending);
}

/** One turn of a resumed session. All that it knows of the session comes from the log, and all that it does goes there. */
export class AgentLoop {
  readonly #turn: Turn;
  readonly #sessionId: string;
  readonly #claimedIds: string[] = [];
  #startSeq = 0;
  #attemptsMade: number;
  #adoption: Disposable | undefined;
  /** The reply that is not in the log yet. */
  #reply: Reply | undefined;
  #lastText = '';
  #asksAboutPicture = false;
  #laterRetry: Retry | undefined;

  constructor(dependencies: LoopDependencies, state: LogState, plan: TurnPlan) {
    this.#sessionId = state.sessionId;
    this.#attemptsMade = plan.attemptsMade ?? 0;
    this.#turn = {
      ...dependencies,
      ...plan,
      state,
      place: { turn: 0, step: 0 },
      used: { inputTokens: 0, outputTokens: 0 },
      write: (...drafts) => dependencies.queue.change((transaction) => this.#log(transaction, ...drafts)),
    };
  }

  /** Undefined if there turned out to be nothing to answer. Rejects only if the log cannot be written. */
  async run(): Promise<TurnResult | undefined> {
    const { queue, state } = this.#turn;
    await state.catchUp();
    try {
      const begun = await queue.run(async (transact) => {
        await state.repair(transact);
        return transact((transaction) => this.#begin(transaction));
      });
      if (begun !== 'open') return begun;
      return await this.#steps().catch((error: unknown) =>
        queue.change((transaction) => this.#breakOff(transaction, error)),
      );
    } finally {
      this.#letGo();
    }
  }

  #begin(transaction: Transaction): TurnResult | 'open' | undefined {
    const { inboxes, logs, state, place, signal, promptId, attemptsMade, observer } = this.#turn;
    const wanted = inboxes
      .front(this.#sessionId, promptId)
      .some((pending) => pending.message.id === promptId || steers(pending));
    if (signal.aborted || (!wanted && attemptsMade === undefined)) return undefined;
    this.#adoption = logs.adopt(state.log);
    place.turn = state.lastTurn + 1;
    this.#startSeq = this.#log(transaction, { type: 'turn/start', data: { turn: place.turn } })[0]?.seq as number;

    observer?.attempting(transaction, this.#attemptsMade);
    return this.#openStep(transaction);
  }

  async #steps(): Promise<TurnResult> {
    const turn = this.#turn;
    const route = await turn.route();
    for (;;) {
      // For each step, since a call may have changed what its server offers.
      const tools = await turn.tools();
      const reply = await this.#request(route, tools);
      const { calls } = reply;
      if (calls.length > 0) await turn.queue.change((transaction) => this.#commitReply(transaction));
      for (const call of calls) await runToolCall(turn, tools, call);
      const next = await turn.queue.change((transaction) => this.#closeStep(transaction, reply));
      if (next !== 'open') return next;
    }
  }

  #openStep(transaction: Transaction): TurnResult | 'open' {
    const { inboxes, events, place, promptId } = this.#turn;
    const chosen = inboxes
      .front(this.#sessionId, promptId)
      .filter(({ target, held, message }) => message.id === promptId || (target === 'next-step' && !held));
    const claimed = inboxes.claim(transaction, this.#sessionId, chosen);
    this.#claimedIds.push(...claimed.map(({ message }) => message.id));
    this.#asksAboutPicture ||= claimed.some(
      ({ kind, message }) => kind === 'prompt' && pictureIdsIn(message.content).length > 0,
    );
    const messages = claimed.map(({ message }) => appendedMessage(message));
    if (events.blocks(this.#sessionId)) {
      this.#log(transaction, ...messages);
      return this.#end(transaction, { kind: 'blocked' });
    }
    place.step++;
    this.#log(transaction, { type: 'step/start', data: { ...place } }, ...messages);
    return 'open';
  }

  #closeStep(transaction: Transaction, reply: Reply): TurnResult | 'open' {
    const { inboxes, place, maxSteps, signal, scheduled } = this.#turn;
    signal.throwIfAborted();
    this.#commitReply(transaction);
    this.#log(transaction, { type: 'step/end', data: { ...place } });
    if (reply.finish?.kind === 'max-tokens') return this.#end(transaction, { kind: 'max-tokens' });
    const unfinished = reply.calls.length > 0;
    // A run that has its result ends with it. Steering then gets a turn of its own, and cannot replace that result.
    const steered = !scheduled && inboxes.front(this.#sessionId).some(steers);
    if (place.step < maxSteps && (unfinished || steered)) return this.#openStep(transaction);
    if (!unfinished) return this.#end(transaction, { kind: 'completed' });
    const { failure } = new ModelError('STEP_LIMIT', worded('models.stepLimit', { n: maxSteps }));
    return this.#end(transaction, { kind: 'error', error: failure });
  }

  async #request(route: ModelRoute, tools: Tool[]): Promise<Reply> {
    const turn = this.#turn;
    const header: RequestHeader = {
      config: { provider: route.provider, model: route.model },
      system: systemPrompt(turn.instructions),
      tools: tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    };
    const overhead = estimateTokens(JSON.stringify(header));
    const dropReply = (transaction: Transaction): void => {
      this.#reply?.discard(transaction);
      transaction.afterCommit(() => {
        this.#reply = undefined;
      });
    };
    let withoutThinking = false;
    for (let shrinkings = 0, refusedSize = Number.POSITIVE_INFINITY; ; ) {
      try {
        const reply = await this.#attempt(route, header, overhead, withoutThinking);
        this.#attemptsMade = 0;
        if (turn.state.tokens(overhead) < refusedSize && Number.isFinite(refusedSize)) route.keepContextWindow();
        return reply;
      } catch (error) {
        if (!(error instanceof ModelError) || turn.signal.aborted) throw error;
        if (error.failure.code === 'THINKING_REFUSED' && !withoutThinking) {
          withoutThinking = true;
          await turn.queue.change(dropReply);
          continue;
        }
        if (error.failure.code === 'PICTURES_REFUSED') {
          route.dropPictures();
          // An answer that passed over the picture just asked about would mislead. Earlier ones can be left out.
          if (this.#asksAboutPicture) throw error;
          await turn.queue.change(dropReply);
          continue;
        }
        if (error.failure.code === 'CONTEXT_WINDOW_EXCEEDED') {
          const size = turn.state.tokens(overhead);
          // If the refusal was of a summary's request, smaller pieces may still pass.
          if (++shrinkings > MOST_SHRINKINGS || (this.#reply && size >= refusedSize)) throw error;
          if (this.#reply) refusedSize = size;
          const cut = this.#reply ? 0.7 : 0.4;
          route.contextWindow = Math.max(SMALLEST_CONTEXT, Math.floor(Math.min(size, route.contextWindow) * cut));
          await turn.queue.change(dropReply);
          continue;
        }
        const retry = nextRetry(turn, error, ++this.#attemptsMade);
        if (retry && retry.at - turn.clock.now() > LONGEST_WAIT_IN_A_TURN) this.#laterRetry = retry;
        if (!retry || this.#laterRetry) throw error;
        await waitForRetry(turn, retry, error, route.provider, dropReply);
      }
    }
  }

  async #attempt(route: ModelRoute, header: RequestHeader, overhead: number, withoutThinking: boolean): Promise<Reply> {
    const turn = this.#turn;
    const { state, clock, signal, place } = turn;
    await state.catchUp();
    if (!state.header?.current || !jsonEqual(state.header.value, header)) {
      const reason = !state.header ? 'initial' : state.header.current ? 'change' : 'resume';
      await turn.write({ type: 'request/header', data: { header, reason } });
    }
    const additions = additionsAfter(state.context().at(-1), clock.now(), turn.zone());
    await summariseIfNeeded(turn, route, overhead);

    const messages = modelMessages(state.context(), additions);
    const pictures = route.takesPictures ? await picturesToSend(messages, turn.picture) : undefined;

    checkMayRequest(turn);
    const reply = new Reply(turn, route, additions);
    this.#reply = reply;
    await reply.read(
      route.stream({ system: header.system, tools: header.tools, messages, pictures, withoutThinking }, signal),
    );
    // After a tool has run, having nothing to add is an answer.
    if (place.step === 1 && reply.finish?.kind !== 'max-tokens' && !reply.text.trim() && reply.calls.length === 0) {
      throw new ModelError('EMPTY_RESPONSE', worded('models.modelAnsweredNothing'));
    }
    return reply;
  }

  #commitReply(transaction: Transaction): void {
    if (!this.#reply) return;
    this.#reply.commit(transaction);
    this.#lastText = this.#reply.text.trim() ? this.#reply.text : this.#lastText;
    transaction.afterCommit(() => {
      this.#reply = undefined;
    });
  }

  /** Ends the turn wherever it stands. The partial reply is kept, and every call gets a result. */
  #breakOff(transaction: Transaction, error: unknown): TurnResult {
    const { logs, signal, observer } = this.#turn;
    this.#commitReply(transaction);
    const closers = crashClosers(logs.readFrom(this.#sessionId, this.#startSeq).events);
    logs.append(this.#sessionId, closers.slice(0, -1));
    if (signal.aborted) return this.#end(transaction, { kind: 'aborted', reason: signal.reason as CancelCause });
    if (error instanceof Blocked) return this.#end(transaction, { kind: 'blocked' });
    if (this.#laterRetry) observer?.waiting(transaction, this.#laterRetry);
    const failure = error instanceof ModelError ? error.failure : { code: 'INTERNAL', ...asMessage(wordsOf(error)) };
    return this.#end(transaction, { kind: 'error', error: failure });
  }

  #end(transaction: Transaction, reason: TurnEndReason): TurnResult {
    const { inboxes, place, used, observer } = this.#turn;
    this.#log(transaction, { type: 'turn/end', data: { turn: place.turn, reason } });
    inboxes.appendHeldNotes(transaction, this.#sessionId);
    // At the commit itself, or a reminder next in the queue would wait for a turn that is over.
    transaction.afterCommit(() => this.#letGo());
    const result: TurnResult = {
      turn: place.turn,
      reasonKind: reason.kind,
      reply: this.#lastText,
      ...used,
      ...(reason.kind === 'error' && { failure: reason.error }),
      ...(reason.kind === 'error' && this.#laterRetry && { retryAt: toIso(this.#laterRetry.at) }),
    };
    observer?.ended(transaction, result, this.#claimedIds);
    return result;
  }

  #letGo(): void {
    this.#adoption?.[Symbol.dispose]();
  }

  #log(transaction: Transaction, ...drafts: EventDraft[]): SessionEvent[] {
    return this.#turn.journal(transaction, this.#sessionId, drafts);
  }
}
