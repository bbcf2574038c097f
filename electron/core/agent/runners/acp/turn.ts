import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { ContentBlock } from '@agentclientprotocol/sdk';
import type { AgentCommand, AgentKind } from '../../../../../shared/agent/outside-agents.ts';
import type { TurnResult } from '../../../../../shared/agent/work.ts';
import { asMessage, wordsOf } from '../../../../../shared/errors.ts';
import { MINUTE, toIso } from '../../../../../shared/instants.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { describeInstant } from '../../../../../shared/schedule/wording.ts';
import { pictureIdsIn } from '../../../../../shared/session/attachments.ts';
import { stringAt, textOf } from '../../../../../shared/session/content.ts';
import {
  appendedMessage,
  type CancelCause,
  type Message,
  type ModelFailure,
  type TurnEndReason,
} from '../../../../../shared/session/events.ts';
import { NOTHING_TO_REPORT, SCHEDULED_FRAME } from '../../../../../shared/session/reminder-message.ts';
import { partsOf } from '../../../../../shared/session/transcript.ts';
import { SOURCE_NAMES } from '../../../../../shared/sources.ts';
import type { Transaction } from '../../../base/queue.ts';
import type { TurnRequest } from '../../runner.ts';
import { AgentError } from './agent-error.ts';
import { lastTurnNumber, loggedReply, recordEnding, unansweredPrompt } from './copy.ts';
import type { TurnDependencies } from './dependencies.ts';
import { Exchange } from './exchange.ts';
import { gone, inUse } from './opening.ts';

/** Together they outlast what a closed terminal leaves behind: an open turn, or Codex's lock. */
const MINUTES_BETWEEN_TRIES: Record<string, number[]> = { AGENT_BUSY: [0.5, 1, 2, 5, 10, 15], AGENT_LOCKED: [0.5, 1] };
const SHOW_EVERY = 50;
const GO_ON = 'Your last turn was cut short. Go on with it.';

function failureIn(error: unknown): ModelFailure {
  return { code: error instanceof AgentError ? error.fault : 'INTERNAL', ...asMessage(wordsOf(error)) };
}

/** One turn by the agent that a session came from. Its prompt stays queued until it is sent, so a crash never sends one twice. */
export class AgentTurn {
  readonly #deps: TurnDependencies;
  readonly #sessionId: string;
  readonly #kind: AgentKind;
  readonly #request: TurnRequest;
  #exchange: Exchange | undefined;
  /** Where the agent's part of the copy begins. Set as the prompt is sent. */
  #from: number | undefined;
  #hold: Disposable | undefined;
  #showing: NodeJS.Timeout | undefined;

  constructor(dependencies: TurnDependencies, sessionId: string, kind: AgentKind, request: TurnRequest) {
    this.#deps = dependencies;
    this.#sessionId = sessionId;
    this.#kind = kind;
    this.#request = request;
  }

  async run(command: () => AgentCommand): Promise<TurnResult | undefined> {
    const { queue, source, sessions } = this.#deps;
    const { signal, observer } = this.#request;
    const reason = await this.#converse(command).catch(
      (error: unknown): TurnEndReason =>
        signal.aborted
          ? { kind: 'aborted', reason: signal.reason as CancelCause }
          : { kind: 'error', error: failureIn(error) },
    );
    await this.#exchange?.close();
    this.#hold?.[Symbol.dispose]();
    try {
      const isCaughtUp = this.#from !== undefined && (await source.catchUp(this.#sessionId).catch(() => false));
      return await queue.change((transaction) =>
        reason && sessions.find(this.#sessionId) ? this.#end(transaction, reason, isCaughtUp) : undefined,
      );
    } finally {
      clearTimeout(this.#showing);
      observer?.replyGrew(0, []);
    }
  }

  /** Undefined if the prompt was withdrawn meanwhile. */
  async #converse(command: () => AgentCommand): Promise<TurnEndReason | undefined> {
    const { queue, logs, source, events, host } = this.#deps;
    const { signal, scheduled, wasCutOff, promptId } = this.#request;
    const sessionId = this.#sessionId;
    const name = SOURCE_NAMES[this.#kind];
    await source.catchUp(sessionId);
    if (wasCutOff) throw new AgentError('AGENT_CUT_OFF', worded('agents.cutOff', { name }));
    if (events.blocks(sessionId)) return { kind: 'blocked' };
    const earlier = promptId === undefined ? unansweredPrompt(logs, sessionId) : undefined;
    const message = earlier?.message ?? this.#queued();
    if (!message) return promptId === undefined ? { kind: 'completed' } : undefined;
    const requireFree = (): void => {
      if (scheduled && logs.isOpenInSource(sessionId)) throw inUse(name);
    };
    // First, since giving up would close the turn that is under way there.
    requireFree();
    // Before the agent is started, since it then holds the session itself.
    if (source.isHeld(sessionId)) throw new AgentError('AGENT_HELD', worded('agents.held', { name }));
    const agent = command();
    if ((await source.whereIs(sessionId)).isGone) await source.putBack(sessionId);
    const { sourceId, isGone, isArchived, env } = await source.whereIs(sessionId);
    if (isGone) throw gone(name);
    if (isArchived) throw new AgentError('AGENT_GONE', worded('agents.archivedThere', { name }));
    const place = { cwd: this.#folder(), sourceId: sourceId as string, env };
    signal.throwIfAborted();

    this.#exchange = new Exchange(place, this.#request, () => this.#showSoon());
    const { takesPictures } = await this.#exchange.open(agent, host);
    const text = earlier?.hasBegun ? GO_ON : textOf(message.content);
    const pictures = earlier?.hasBegun ? [] : this.#picturesIn(message);
    if (pictures.length > 0 && !takesPictures)
      throw new AgentError('AGENT_FAILED', worded('agents.noPictures', { name }));
    const mayGoOn = await queue.change((transaction) => {
      signal.throwIfAborted();
      requireFree();
      if (events.blocks(sessionId) || (!earlier && !this.#queued())) return false;
      this.#begin(transaction, text);
      return true;
    });
    if (!mayGoOn) return events.blocks(sessionId) ? { kind: 'blocked' } : undefined;
    const words = scheduled ? `${text}\n\n${this.#frameOf(message)}` : text;
    return {
      kind: await this.#exchange.prompt([...(words ? [{ type: 'text', text: words } as const] : []), ...pictures]),
    };
  }

  #queued(): Message | undefined {
    return this.#deps.inboxes.find(this.#sessionId, this.#request.promptId)?.message;
  }

  #folder(): string {
    const { cwd } = this.#deps.sessions.require(this.#sessionId);
    if (!cwd) throw new AgentError('AGENT_NO_FOLDER', worded('agents.folderUnknown'));
    if (!isAbsolute(cwd) || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new AgentError('AGENT_NO_FOLDER', worded('agents.folderGone', { path: cwd }));
    return cwd;
  }

  #picturesIn({ content }: Message): ContentBlock[] {
    return pictureIdsIn(content).flatMap((id) => {
      const picture = this.#deps.attachments.picture(this.#sessionId, id);
      return picture ? { type: 'image' as const, mimeType: picture.mediaType, data: picture.base64 } : [];
    });
  }

  #frameOf({ source }: Message): string {
    const { host, zone } = this.#deps;
    const due = describeInstant(Date.parse(stringAt(source, 'reminder', 'scheduledAt')) || host.clock.now(), zone());
    return `${SCHEDULED_FRAME} ${due}. Its id in Dogear is ${stringAt(source, 'reminder', 'id')}. The user may be away, and sees your last reply as a \
notification. If it asks you to check something and there is nothing to report, reply with exactly ${NOTHING_TO_REPORT}.]`;
  }

  /** Moves the prompt from the queue into the copy. */
  #storePrompt(transaction: Transaction): void {
    const { inboxes, journal, source } = this.#deps;
    const sessionId = this.#sessionId;
    source.closeTurn(transaction, sessionId);
    const queued = inboxes.find(sessionId, this.#request.promptId);
    const claimed = inboxes.claim(transaction, sessionId, queued ? [queued] : []);
    const prompts = claimed.map(({ message }) =>
      appendedMessage({ ...message, source: { ...message.source, sentTo: this.#kind } }),
    );
    journal(transaction, sessionId, prompts);
  }

  #begin(transaction: Transaction, text: string): void {
    const { logs, source } = this.#deps;
    const { observer, attemptsMade = 0 } = this.#request;
    this.#storePrompt(transaction);
    source.expectEcho(this.#sessionId, text);
    observer?.attempting(transaction, attemptsMade);
    transaction.afterCommit(() => {
      this.#from = logs.extent(this.#sessionId).length;
      // Following waits meanwhile, or the reply would be on screen twice. So do notes.
      this.#hold = logs.markRunning(this.#sessionId);
    });
  }

  #showSoon(): void {
    this.#showing ??= setTimeout(() => {
      this.#showing = undefined;
      this.#request.observer?.replyGrew(this.#from ?? 0, partsOf(this.#exchange?.reply.blocks));
    }, SHOW_EVERY);
  }

  #end(transaction: Transaction, reason: TurnEndReason, isCaughtUp: boolean): TurnResult | undefined {
    const { logs, inboxes, source, host } = this.#deps;
    const { observer, promptId, scheduled, attemptsMade = 0, wasCutOff } = this.#request;
    const sessionId = this.#sessionId;
    const failure = reason.kind === 'error' ? reason.error : undefined;
    // Stopped before it was sent, the prompt has gone back to its sender, or waits for the next start.
    if (this.#from === undefined && (reason.kind === 'aborted' || (promptId !== undefined && !this.#queued())))
      return undefined;
    // The log comes first, since Codex streams its own warnings as if they were part of the reply.
    const logged = this.#from === undefined ? undefined : loggedReply(logs, sessionId, this.#from);
    const reply = logged ?? this.#exchange?.reply.lastText ?? '';
    const result = {
      turn: 0,
      reasonKind: reason.kind,
      reply,
      inputTokens: 0,
      outputTokens: 0,
      ...(failure && { failure }),
    };
    const minutes = scheduled && failure && MINUTES_BETWEEN_TRIES[failure.code]?.[attemptsMade];
    if (minutes) {
      const at = host.clock.now() + minutes * MINUTE;
      observer?.waiting(transaction, {
        at,
        attemptsMade: attemptsMade + 1,
        reason: failure.wording ?? failure.message,
      });
      return { ...result, retryAt: toIso(at) };
    }
    if (this.#from === undefined && !wasCutOff) this.#storePrompt(transaction);
    if (isCaughtUp) source.expectEcho(sessionId, null);
    const from = this.#from ?? logs.extent(sessionId).length;
    recordEnding(this.#deps, transaction, sessionId, { from, reason, streamed: isCaughtUp ? reply : '' });
    inboxes.appendHeldNotes(transaction, sessionId);
    result.turn = lastTurnNumber(logs, sessionId);
    observer?.ended(transaction, result, promptId === undefined ? [] : [promptId]);
    return result;
  }
}
