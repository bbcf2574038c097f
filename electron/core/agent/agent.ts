import { randomUUID } from 'node:crypto';
import { isIdle, type SessionWork, type TurnResult } from '../../../shared/agent/work.ts';
import type { ArgsOf, ResultOf } from '../../../shared/api/calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/instants.ts';
import { LARGEST_SENT_IMAGE_BYTES, MOST_QUEUED_PROMPTS } from '../../../shared/limits.ts';
import { inEnglish, worded, wordingIn } from '../../../shared/locales/wording.ts';
import { textOf } from '../../../shared/session/content.ts';
import type { Message } from '../../../shared/session/events.ts';
import type { Transaction } from '../base/queue.ts';
import { typedMessage } from '../workspace/conversations.ts';
import type { AgentContext } from './context.ts';
import { Dispatcher } from './dispatcher.ts';
import type { Pending } from './inbox-rows.ts';
import { runnerFor } from './runner.ts';
import { WorkAnnouncer } from './work-announcer.ts';

type Waiter = PromiseWithResolvers<TurnResult | undefined> & { sessionId: string };

function notPending(): DogearError {
  return new DogearError('session/not-pending', worded('models.messageNoLonger'));
}

/** What people ask of the model: send, stop, withdraw and retry. */
export class Agent {
  readonly context: AgentContext;
  readonly dispatcher: Dispatcher;
  /** Callers that wait for the turn of their message, by its id. */
  readonly #waiters = new Map<string, Waiter>();
  readonly #announcer: WorkAnnouncer;
  #closed = false;

  constructor(context: AgentContext) {
    this.context = context;
    this.#announcer = new WorkAnnouncer(context.notices, (sessionId) => this.workIn(sessionId));
    const changed = (sessionId: string): void => this.#announcer.announce(sessionId);
    this.dispatcher = new Dispatcher(context, {
      changed,
      turnEnded: (sessionId, result, claimedIds) => {
        for (const id of claimedIds) this.#waiters.get(id)?.resolve(result);
        if (result.retryAt) void this.#withdrawWaitedFor(this.#waitersIn(sessionId));
      },
      failed: (sessionId, error) => {
        for (const [, waiter] of this.#waitersIn(sessionId)) waiter.reject(error);
      },
    });
    for (const part of [context.inboxes, context.retries, context.approvals]) {
      part.onChange = (sessionId) => {
        this.dispatcher.drive(sessionId);
        changed(sessionId);
      };
    }
  }

  isReady(sessionId: string): boolean {
    return this.context.runners.some((runner) => runner.isReady(sessionId));
  }

  workIn(sessionId: string): SessionWork {
    const { inboxes, retries, approvals, runs } = this.context;
    const turn = this.dispatcher.turnIn(sessionId);
    const running = turn !== undefined;
    const retry = retries.of(sessionId);
    const pending = inboxes.of(sessionId);
    const reason = retry?.reason ?? worded('models.dogearStoppedBefore');
    return {
      sessionId,
      running,
      queued: pending.map(({ target, kind, held, message }) => ({
        target,
        kind,
        held,
        id: message.id,
        text: textOf(message.content, '\n'),
        ...(message.id === turn?.promptId && { starting: true as const }),
      })),
      retry:
        retry && (retry.reason !== null || !running)
          ? { at: toIso(retry.at), reason: inEnglish(reason), ...wordingIn(reason) }
          : null,
      approval: approvals.of(sessionId),
      runs: running || retry || pending.length > 0 ? runs.unfinishedIn(sessionId) : [],
    };
  }

  allWork(): SessionWork[] {
    const { inboxes, retries } = this.context;
    const ids = new Set([...this.dispatcher.busySessions(), ...inboxes.sessions(), ...retries.sessions()]);
    return [...ids].map((id) => this.workIn(id)).filter((work) => !isIdle(work));
  }

  async send({
    text,
    messageId,
    attachments: files,
    ...request
  }: ArgsOf<'session.send'>): Promise<ResultOf<'session.send'>> {
    const { queue, sessions, conversations, attachments } = this.context;
    const { sessionId } = request;
    sessions.requireOpen(sessionId);
    if (!this.isReady(sessionId)) {
      const noteId = await queue.change((transaction) => conversations.addNote(transaction, sessionId, text, files));
      return { sessionId, messageId: noteId, asked: false };
    }
    return this.ask(request, messageId, () =>
      typedMessage(text, false, attachments.attach(sessionId, files, LARGEST_SENT_IMAGE_BYTES)),
    );
  }

  /** Queues the message that `compose` makes, in the same transaction. */
  async ask(
    { sessionId, steer, wait }: Pick<ArgsOf<'session.send'>, 'sessionId' | 'steer' | 'wait'>,
    id: string = randomUUID(),
    compose: (transaction: Transaction) => Message,
  ): Promise<ResultOf<'session.send'>> {
    const { queue, sessions, conversations, runners, inboxes } = this.context;
    // First, so that a log that cannot be resumed refuses the message while its sender still has it.
    if (!this.dispatcher.isBusy(sessionId)) await runnerFor(runners, sessionId).prepare(sessionId);
    if (this.#closed) throw new DogearError('owner/closing', worded('sessions.dogearClosing'));
    const waiter = { ...Promise.withResolvers<TurnResult | undefined>(), sessionId };
    if (wait) this.#waiters.set(id, waiter);
    try {
      await queue.change((transaction) => {
        sessions.requireOpen(sessionId);
        if (inboxes.of(sessionId).length >= MOST_QUEUED_PROMPTS) {
          throw new DogearError(
            'api/invalid-arguments',
            worded('models.messagesWaitingAlready', { n: MOST_QUEUED_PROMPTS }),
          );
        }
        if (inboxes.find(sessionId, id)) throw new DogearError('log/conflict', worded('models.messageWaitingAlready'));
        const message = { ...compose(transaction), id };
        runnerFor(runners, sessionId).checkPrompt(sessionId, message);
        conversations.recordTyping(transaction, sessionId, message);
        const target = steer && this.dispatcher.turnIn(sessionId) ? 'next-step' : 'next-turn';
        inboxes.add(transaction, sessionId, target, message);
        this.#endWait(transaction, sessionId);
      });
      this.dispatcher.invite(sessionId);
      const result = wait ? await waiter.promise : undefined;
      return { sessionId, messageId: id, asked: true, ...(result && { result }) };
    } finally {
      this.#waiters.delete(id);
    }
  }

  /** Takes `queued` out of the queue and, after the commit, ends the turn. Gives the typed prompts among them. */
  stop(transaction: Transaction, sessionId: string, queued: (entry: Pending) => boolean): Message[] {
    const { retries, runs, logs, inboxes } = this.context;
    transaction.afterCommit(() => this.dispatcher.cancel(sessionId, { kind: 'user' }));
    const runId = retries.of(sessionId)?.runId;
    // An outside agent's prompt stays queued until that agent has started and is free.
    const starting = this.dispatcher.turnIn(sessionId)?.promptId ?? runId;
    const chosen = inboxes.of(sessionId).filter((entry) => queued(entry) || entry.message.id === starting);
    const withdrawn = this.#cancel(transaction, sessionId, chosen);
    retries.set(transaction, sessionId, undefined);
    // The run is cancelled now, since a crash could come before the turn ends.
    if (runId) runs.cancel(transaction, runId);
    if (!logs.isRunning(sessionId)) inboxes.appendHeldNotes(transaction, sessionId);
    return withdrawn.filter(({ kind }) => kind === 'prompt').map(({ message }) => message);
  }

  /** The Stop button. Reminders that wait their turn keep it. With a message, only that message's own work is stopped. */
  stopTyped(transaction: Transaction, sessionId: string, messageId?: string): Message[] {
    if (messageId === undefined)
      return this.stop(transaction, sessionId, ({ kind, held }) => kind === 'prompt' && !held);
    const queued = this.context.inboxes.find(sessionId, messageId);
    const isStarting = this.dispatcher.turnIn(sessionId)?.promptId === messageId;
    return queued && !isStarting
      ? [this.withdraw(transaction, sessionId, messageId)]
      : this.stop(transaction, sessionId, () => false);
  }

  withdraw(transaction: Transaction, sessionId: string, messageId: string): Message {
    const entry = this.#cancelOne(transaction, sessionId, messageId);
    if (!entry) throw notPending();
    const { retries } = this.context;
    if (retries.of(sessionId)?.runId === messageId) retries.set(transaction, sessionId, undefined);
    return entry.message;
  }

  /** Calls off a run that is queued or waits for a retry. One under way goes on. */
  cancelRun(transaction: Transaction, sessionId: string, runId: string): void {
    const { retries, runs } = this.context;
    this.#cancelOne(transaction, sessionId, runId);
    const retry = retries.of(sessionId);
    if (retry?.runId !== runId || (this.dispatcher.isBusy(sessionId) && retry.reason === null)) return;
    transaction.afterCommit(() => this.dispatcher.cancel(sessionId, { kind: 'user' }));
    retries.set(transaction, sessionId, undefined);
    runs.cancel(transaction, runId);
  }

  async release(sessionId: string, messageId: string): Promise<null> {
    const { queue, inboxes } = this.context;
    await this.#ready(sessionId);
    await queue.change((transaction) => {
      const entry = inboxes.find(sessionId, messageId);
      if (!entry) throw notPending();
      inboxes.setHeld(transaction, sessionId, false, [entry]);
    });
    this.dispatcher.invite(sessionId);
    return null;
  }

  /** Takes up the latest turn again, with no new message. */
  async retry(sessionId: string): Promise<null> {
    const { queue, retries, runs, sessions, clock } = this.context;
    const promptId = await this.#ready(sessionId);
    await queue.change((transaction) => {
      sessions.requireOpen(sessionId);
      if (this.dispatcher.turnIn(sessionId) || this.#endWait(transaction, sessionId)) return;
      if (promptId === undefined) throw new DogearError('session/not-pending', worded('models.noUnfinishedTurn'));
      const runId = runs.planOf(promptId) ? promptId : null;
      retries.set(transaction, sessionId, {
        at: clock.now(),
        attemptsMade: 0,
        reason: worded('models.youAskedTry'),
        runId,
      });
      if (runId) runs.mark(transaction, runId, 'waiting');
    });
    this.dispatcher.invite(sessionId);
    return null;
  }

  async settle(sessionId: string): Promise<SessionWork> {
    this.context.sessions.require(sessionId);
    this.dispatcher.invite(sessionId);
    await this.dispatcher.settled(sessionId);
    return this.workIn(sessionId);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.dispatcher.close();
    this.#announcer.close();
    await this.#withdrawWaitedFor([...this.#waiters]);
    for (const waiter of this.#waiters.values()) waiter.resolve(undefined);
  }

  /** Withdraws queued prompts whose senders are about to be told of a failure, and would send them again. */
  async #withdrawWaitedFor(waiters: [string, Waiter][]): Promise<void> {
    for (const [id, { sessionId }] of waiters) {
      await this.context.queue.change((transaction) => this.#cancelOne(transaction, sessionId, id)).catch(() => {});
    }
  }

  /** Gives the id of the message that still wants an answer, if one does. */
  async #ready(sessionId: string): Promise<string | undefined> {
    this.context.sessions.requireOpen(sessionId);
    if (!this.isReady(sessionId)) throw new DogearError('model/none', worded('models.noModelConnected'));
    return runnerFor(this.context.runners, sessionId).prepare(sessionId);
  }

  /** The user is here and wants an answer, so a long wait is cut short. That attempt is not counted. */
  #endWait(transaction: Transaction, sessionId: string): boolean {
    const { retries, clock } = this.context;
    const retry = this.dispatcher.isBusy(sessionId) ? undefined : retries.of(sessionId);
    if (retry)
      retries.set(transaction, sessionId, {
        ...retry,
        at: clock.now(),
        attemptsMade: Math.max(0, retry.attemptsMade - 1),
      });
    return retry !== undefined;
  }

  #cancelOne(transaction: Transaction, sessionId: string, messageId: string): Pending | undefined {
    const entry = this.context.inboxes.find(sessionId, messageId);
    return entry && this.#cancel(transaction, sessionId, [entry])[0];
  }

  #cancel(transaction: Transaction, sessionId: string, chosen: Pending[]): Pending[] {
    const cancelled = this.context.inboxes.cancel(transaction, sessionId, chosen);
    for (const { kind, message } of cancelled) {
      if (kind === 'run') this.context.runs.cancel(transaction, message.id);
      transaction.afterCommit(() => this.#waiters.get(message.id)?.resolve(undefined));
    }
    return cancelled;
  }

  #waitersIn(sessionId: string): [string, Waiter][] {
    return [...this.#waiters].filter(([, waiter]) => waiter.sessionId === sessionId);
  }
}
