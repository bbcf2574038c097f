import { setImmediate as letOthersRun } from 'node:timers/promises';
import { isInt, pick } from '../../../../../shared/json.ts';
import { knownZone } from '../../../../../shared/schedule/zones.ts';
import { stringAt, tokensIn } from '../../../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../../../shared/session/events.ts';
import { InboxFold } from '../../../../../shared/session/inbox.ts';
import { pendingKindOf } from '../../../../../shared/session/pending-kind.ts';

import { type Revision, Revisions, revisionIn, type SeqRange } from '../../../../../shared/session/revisions.ts';
import type { Transact, Transaction } from '../../../base/queue.ts';
import type { PersistenceCoordinator } from '../../../persistence/coordinator.ts';
import type { LoadedLog } from '../../../persistence/log-cursor.ts';
import { asText, type Entry, tokensOf } from './model-context.ts';
import { QuietRuns } from './quiet-runs.ts';

export const MOST_TOKENS_KEPT = 4_000_000;
/** What an entry weighs beside its text, and a state beside its entries. */
const ENTRY_TOKENS = 50;
const STATE_TOKENS = 5000;

interface Dependencies {
  logs: PersistenceCoordinator;
  closeSourceTurn(transaction: Transaction, sessionId: string): void;
}

/** What the loop needs of a log, folded from its stored events. It only ever reads what is committed. */
export class LogState {
  readonly sessionId: string;
  readonly log: LoadedLog;
  readonly inbox: InboxFold;
  lastTurn = 0;
  lastType = '';
  /** The request header in force, and whether it was written since the log was last resumed. */
  header: { value: unknown; current: boolean } | undefined;
  /** The message that opened the latest turn to have one, and whether a turn has answered it. */
  lastPrompt: { id: string; turn: number; answered: boolean } | undefined;

  readonly #entries = new Map<number, Entry>();
  readonly #kept = new Set<Entry>();
  readonly #revisions = new Revisions();
  /** What stands in for each outdated summary. */
  readonly #unsummarised = new Map<number, Entry>();
  readonly #quietRuns = new QuietRuns<Entry>();
  /** Those that no reply has followed yet. */
  readonly #withoutZone = new Set<Entry>();
  #lastZone: string | undefined;
  #keptTokens = 0;
  #counted: { seq: number; tokens: number } | undefined;

  readonly #deps: Dependencies;

  constructor(dependencies: Dependencies, sessionId: string) {
    this.#deps = dependencies;
    this.log = dependencies.logs.load(sessionId);
    this.sessionId = sessionId;
    this.inbox = new InboxFold(this.log.header);
  }

  /** Never call this inside a transaction. */
  async catchUp(): Promise<void> {
    let pages = 0;
    for (const page of this.log.pages()) {
      for (const event of page) this.#observe(event);
      if (page.some(({ surfaceOp }) => typeof surfaceOp === 'object')) this.#dropReplaced();
      if (++pages > 1) await letOthersRun();
    }
  }

  /** Catches up, and closes a turn that was left open. For a queue slot, so that nothing is added meanwhile. */
  async repair(transact: Transact): Promise<void> {
    const { logs, closeSourceTurn } = this.#deps;
    if (logs.isOpenInSource(this.sessionId)) transact((transaction) => closeSourceTurn(transaction, this.sessionId));
    await this.catchUp();
    if (this.log.closers().length === 0 && !this.log.tornTail) return;
    transact(() => this.log.repair());
    await this.catchUp();
  }

  /** Roughly how much memory it holds, in tokens. */
  get weight(): number {
    return STATE_TOKENS + this.#entries.size * ENTRY_TOKENS + this.#keptTokens;
  }

  /** All that a summary could replace, in order. */
  entries(): Entry[] {
    return this.log.surface.seqs.map((seq) => this.#asShown(seq));
  }

  /** The model's context: the entries that are not left out. Runs with nothing to report can be thousands. */
  context(): Entry[] {
    return this.log.surface.seqs
      .filter((seq) => !this.#entries.get(seq)?.leftOut)
      .map((seq) => this.#asShown(seq))
      .filter(({ leftOut }) => !leftOut);
  }

  /** The size of the next request: our estimate or, if it is higher, the server's own last count and what came since. */
  tokens(overhead: number): number {
    const context = this.context();
    const sum = (after: number): number =>
      context.reduce((total, { seq, tokens }) => total + (seq > after ? tokens : 0), 0);
    return Math.max(overhead + sum(-1), this.#counted ? this.#counted.tokens + sum(this.#counted.seq) : 0);
  }

  #asShown(seq: number): Entry {
    const entry = this.#entries.get(seq) as Entry;
    if (entry.isOutdated) return this.#inPlaceOfSummary(entry);
    if (this.#revisions.hiddenAs(seq)) return { ...entry, message: undefined, tokens: 0, leftOut: true };
    const content = this.#revisions.editedContent(seq);
    const message = content && entry.message && { ...entry.message, content };
    return message ? { ...entry, message, tokens: tokensOf(message) } : entry;
  }

  #observe(event: SessionEvent): void {
    const { type, data } = event;

    this.inbox.observe(event);
    const revision = revisionIn(event);
    if (revision) this.#revise(revision);
    this.lastType = type;
    const turn = type === 'turn/start' && pick(data, 'turn');
    if (isInt(turn)) this.lastTurn = turn;
    if (type === 'turn/end') this.#endTurn(stringAt(data, 'reason', 'kind'));
    if (type === 'request/header') this.header = { value: pick(data, 'header'), current: true };
    if (type === 'session/end-seed' && this.header) this.header.current = false;
    const message = messageIn(event);
    if (message) this.#keep(event, message);
  }

  #revise(revision: Revision): void {
    this.#revisions.add(revision);
    this.#counted = undefined;
    this.#unsummarised.clear();
    const touched =
      'edit' in revision
        ? [[revision.edit, revision.edit + 1] as SeqRange]
        : 'hide' in revision
          ? revision.hide
          : revision.show;
    for (const entry of this.#entries.values()) {
      const { seq, covers } = entry;
      if (covers && touched.some(([from, to]) => (from < covers[1] && to > covers[0]) || (from <= seq && to > seq)))
        entry.isOutdated = true;
    }
  }

  /** A summary may tell of what is no longer shown, so the model gets what is, and summarises that anew if it must. */
  #inPlaceOfSummary({ seq, time, covers: [from, to] = [0, 0] }: Entry): Entry {
    const known = this.#unsummarised.get(seq);
    if (known) return known;
    const said = this.#deps.logs
      .eventsFrom(this.sessionId, from)
      .take(to - from)
      .flatMap((event) => {
        const shown = event.surfaceOp === 'append' && this.#revisions.shown(event);
        return shown ? [asText(messageIn(shown) as Message)] : [];
      })
      .reduce((all, text) => `${all}\n\n${text}`, '')
      .slice(-MOST_TOKENS_KEPT);
    const content = [{ type: 'text', text: `[The earlier conversation]${said}` }];
    const message: Message = { id: `earlier-${seq}`, role: 'user', content, source: { kind: 'plugin' } };
    const entry: Entry = said
      ? { seq, time, message, tokens: tokensOf(message) }
      : { seq, time, message: undefined, tokens: 0, leftOut: true };
    this.#unsummarised.set(seq, entry);
    return entry;
  }

  #endTurn(reason: string): void {
    if (this.lastPrompt) this.lastPrompt.answered = reason === 'completed';
    for (const entry of reason === 'completed' ? this.#quietRuns.completed() : []) {
      this.#letGo(entry);
      Object.assign(entry, { tokens: 0, leftOut: true });
      this.#counted = undefined;
    }
  }

  #dropReplaced(): void {
    const shown = new Set(this.log.surface.seqs);
    for (const [seq, entry] of this.#entries) {
      if (shown.has(seq)) continue;
      this.#letGo(entry);
      this.#entries.delete(seq);
      this.#withoutZone.delete(entry);
    }
  }

  #letGo(entry: Entry): void {
    if (this.#kept.delete(entry)) this.#keptTokens -= entry.tokens;
    entry.message = undefined;
  }

  #keep({ seq, time, data, surfaceOp }: SessionEvent, message: Message): void {
    const entry: Entry = { seq, time, message, tokens: tokensOf(message) };
    if (surfaceOp === 'append') this.#quietRuns.observe(entry, message);
    else if (surfaceOp && message.source.kind !== 'tool') {
      const { start, end } = surfaceOp;
      entry.covers = [this.#entries.get(start)?.covers?.[0] ?? start, this.#entries.get(end)?.covers?.[1] ?? end + 1];
    }
    this.#withoutZone.add(entry);
    const zone = message.role === 'assistant' && stringAt(message.source, 'zone');
    if (zone && (zone === this.#lastZone || knownZone(zone))) {
      this.#lastZone = zone;
      for (const earlier of this.#withoutZone) earlier.zone = zone;
      this.#withoutZone.clear();
    }
    this.#entries.set(seq, entry);
    this.#kept.add(entry);
    this.#keptTokens += entry.tokens;
    for (const oldest of this.#kept) {
      if (this.#keptTokens <= MOST_TOKENS_KEPT) break;
      this.#letGo(oldest);
    }
    const opens = ['prompt', 'run'].includes(pendingKindOf(message)) && this.lastPrompt?.turn !== this.lastTurn;
    if (opens) this.lastPrompt = { id: message.id, turn: this.lastTurn, answered: false };
    const { input, output } = tokensIn(pick(data, 'usage'));
    if (surfaceOp !== 'append') this.#counted = undefined;
    else if (input > 0) this.#counted = { seq, tokens: input + output };
  }
}
