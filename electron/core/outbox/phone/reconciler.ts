import { DogearError } from '../../../../shared/errors.ts';
import { DAY, MINUTE, SECOND } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { Allowance } from './allowance.ts';
import { REACHES } from './connecting.ts';
import type { PhoneContext } from './context.ts';
import { idOf, type Link, needsOrder } from './links.ts';
import { hasWitness, newReplies, takeListing, WITNESS } from './listing.ts';
import { type MessageRow, newRow } from './message-rows.ts';
import { REPLY_TAG } from './messages.ts';
import { Ntfy, ServerFault } from './ntfy.ts';
import { mayStillRing, OLDEST_SENT, type Plan, planFor, SERVER_TICK, type Wanted } from './plan.ts';

const LIST_ALL_EVERY = 10 * MINUTE;

type Step = { key: string; withdraw: MessageRow } | { key: string; publish: Wanted };

/** Makes one topic agree with the store. Each request is recorded before it is made, so a kill leaves nothing unknown. */
export class Reconciler {
  /** Goes up with each request that got somewhere. */
  progress = 0;
  /** The store has changed since the plan was made. */
  isStale = false;
  readonly #context: PhoneContext;
  readonly #id: string;
  #server: Ntfy | undefined;
  #listedAt: number | undefined;

  constructor(context: PhoneContext, link: Link) {
    this.#context = context;
    this.#id = idOf(link);
  }

  get #link(): Link {
    return this.#context.links.all.find((link) => idOf(link) === this.#id) as Link;
  }

  now(): number {
    return (this.#server ?? this.#context.host.clock).now();
  }

  plan(): Plan {
    return planFor(this.#context, this.#link, this.now());
  }

  async pass(signal: AbortSignal): Promise<void> {
    const { host, links } = this.#context;
    const { server: address, hasToken, topic, replies } = this.#link;
    const token = hasToken ? await links.tokenOf(this.#link) : null;
    if (hasToken && !token) throw new DogearError('phone/failed', worded('phone.noToken'));
    const server = new Ntfy(host, address, token, signal);
    server.skew = this.#server?.skew ?? 0;
    this.#server = server;
    const topics = replies ? [topic, replies] : [topic];
    if (this.#isAtRest()) {
      const tagged = await server.list(topics, REPLY_TAG);
      if (hasWitness(tagged) && newReplies(this.#context, this.#link, tagged).length === 0) return;
    }
    this.#listedAt = undefined;
    const witnessed = await this.#list(server, topics);
    const fault = await this.#takeSteps(server, witnessed, false);
    if (this.#hasUnsure()) await this.#list(server, topics);
    // Last, since any other step would undo the order again, and a withdrawal must not wait to be confirmed.
    if (!fault && needsOrder(this.#link)) await this.#takeSteps(server, true, true);
    if (fault) throw fault;
    this.#listedAt = this.now();
  }

  #hasUnsure(): boolean {
    return [...this.#context.rows.of(this.#id).values()].some(({ state }) => state === 'unsure');
  }

  /** Then a look for replies is enough. */
  #isAtRest(): boolean {
    const isRecent = this.#listedAt !== undefined && Math.abs(this.now() - this.#listedAt) < LIST_ALL_EVERY;
    if (!isRecent || !this.#link.replies || this.#hasUnsure()) return false;
    const plan = this.plan();
    return plan.settled.length === 0 && !this.#nextStep(plan, new Set()) && !this.#nextInOrder(plan, new Set());
  }

  async #list(server: Ntfy, topics: string[]): Promise<boolean> {
    const { queue, rows, links, outbox } = this.#context;
    const listing = await server.list(topics);
    const now = this.now();
    await queue.change((transaction) => {
      takeListing(this.#context, transaction, this.#link, listing, now);
      rows.prune(links.all.map(idOf), now - OLDEST_SENT - DAY);
      outbox.forget(this.plan().settled);
    });
    return hasWitness(listing);
  }

  #allowance(): Allowance {
    return new Allowance(this.#context.settings, this.#link.messagesADay, this.now());
  }

  /** Withdrawals come first, since a server that is at its limit refuses them too. */
  #nextStep({ withdraw, publish, clear }: Plan, tried: Set<string>): Step | undefined {
    const isNew = ({ key }: { key: string }): boolean => !tried.has(key);
    const urgent = withdraw.find(isNew);
    if (urgent) return { key: urgent.key, withdraw: urgent };
    const allowance = this.#allowance();
    const now = this.now();

    const rows = [...this.#context.rows.of(this.#id).values()];
    const held = rows.filter((row) => mayStillRing(row, now)).length;
    const today = Map.groupBy(
      rows.filter(({ triedAt }) => triedAt > now - DAY),
      ({ reminderId }) => reminderId,
    );
    const isAllowed = ({ isExtra, ringing }: Wanted): boolean =>
      isExtra
        ? allowance.allows(held, 'extra', today.get(ringing?.reminderId ?? '')?.length)
        : allowance.allows(held, 'ordinary');
    const wanted = publish.find((one) => isNew(one) && isAllowed(one));
    if (wanted) return { key: wanted.key, publish: wanted };
    const shown = allowance.allows(held, 'extra') && clear.find(isNew);
    return shown ? { key: shown.key, withdraw: shown } : undefined;
  }

  #nextInOrder({ rows, reorder }: Plan, tried: Set<string>): Step | undefined {
    const next = reorder.find(({ key }) => !tried.has(key));
    const held = [...rows.values()].filter((row) => mayStillRing(row, this.now())).length;
    return next && this.#allowance().allows(held, 'reorder') ? { key: next.key, publish: next } : undefined;
  }

  /** A message that the server will not have holds up no other. Gives the first such refusal. */
  async #takeSteps(server: Ntfy, witnessed: boolean, isOrdering: boolean): Promise<ServerFault | undefined> {
    const tried = new Set<string>();
    let [plan, refusal]: [Plan?, ServerFault?] = [];
    for (;;) {
      if (!plan || this.isStale) [this.isStale, plan] = [false, this.plan()];
      const step = isOrdering ? this.#nextInOrder(plan, tried) : this.#nextStep(plan, tried);
      const { replies, leftAt } = this.#link;
      if (!witnessed && replies && leftAt === undefined && !(step && 'withdraw' in step)) {
        await server.publish({ topic: replies, sequence_id: WITNESS, message: 'Dogear', tags: [REPLY_TAG] });
        witnessed = true;
        continue;
      }
      if (!step) return refusal;
      tried.add(step.key);
      try {
        await ('withdraw' in step ? this.#withdraw(server, step.withdraw) : this.#publish(server, step.publish, plan));
        this.progress++;
      } catch (error) {
        if (!(error instanceof ServerFault) || (error.status !== 400 && error.status !== 413)) throw error;
        const reach = error.isTooFarAhead && REACHES.find((shorter) => shorter < this.#link.reach);
        if (reach) this.#context.links.change(this.#link, { reach });
        else refusal ??= error;
        this.isStale ||= Boolean(reach);
      }
    }
  }

  /** `arrivesAt` is when the phone hears of the request: at once for a withdrawal. */
  #beforeRequest(row: MessageRow, arrivesAt: number): Promise<void> {
    const { queue, rows, settings } = this.#context;
    return queue.change(() => {
      if (needsOrder(this.#link) && rows.markLaterThan(this.#id, arrivesAt)) this.isStale = true;
      rows.save(row);
      settings.set('phoneSpending', this.#allowance().afterOneMore());
    });
  }

  /** A refused request has changed nothing, and has cost none of the day's messages. */
  async #request<Result>(
    before: MessageRow | undefined,
    row: MessageRow,
    arrivesAt: number,
    send: () => Promise<Result>,
  ): Promise<Result> {
    const { queue, rows, settings } = this.#context;
    const spending = settings.get('phoneSpending');
    await this.#beforeRequest(row, arrivesAt);
    return send().catch(async (error: unknown) => {
      if (error instanceof ServerFault && error.isRefusal)
        await queue.change(() => {
          if (before) rows.save(before);
          else rows.remove(row);
          if (spending) settings.set('phoneSpending', spending);
        });
      throw error;
    });
  }

  async #withdraw(server: Ntfy, row: MessageRow): Promise<void> {
    const { queue, rows } = this.#context;
    const hasRung = row.state === 'rung';
    await this.#request(row, hasRung ? row : { ...row, state: 'unsure' }, this.now(), () =>
      server.withdraw(this.#link.topic, row.sequenceId),
    );
    if (hasRung) await queue.change(() => rows.save({ ...row, state: 'cleared' }));
  }

  /** A time is given as an instant, which the server refuses once it is near: so no late retry can ring a second time. */
  async #publish(server: Ntfy, { key, at: due, publication, content, ringing }: Wanted, plan: Plan): Promise<void> {
    const { queue, rows } = this.#context;
    const now = this.now();
    const before = plan.rows.get(key);
    if (before && before.at <= now + SERVER_TICK) return;
    const seconds = due === null ? undefined : Math.ceil(Math.max(due, now + SERVER_TICK) / SECOND);
    const { reminderId = null, sessionId = null, of = null } = ringing ?? {};
    const facts = { reminderId, sessionId, of, at: seconds ? seconds * SECOND : now, triedAt: now };
    const row = newRow({ ...before, ...facts, link: this.#id, key, state: 'unsure', outOfOrder: 0 });
    const { id: messageId } = await this.#request(before, row, row.at, () =>
      server.publish({ ...publication, sequence_id: row.sequenceId, ...(seconds && { delay: String(seconds) }) }),
    );
    await queue.change(() => rows.save({ ...row, state: seconds ? 'held' : 'rung', messageId, content }));
  }
}
