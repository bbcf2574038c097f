import type { Notice } from '../../../shared/api/notices.ts';
import type { Caller } from '../../../shared/api/rpc.ts';
import { SECOND } from '../../../shared/instants.ts';
import { oneAtATime } from '../../../shared/one-at-a-time.ts';
import type { OutboxMessage } from '../../../shared/outbox.ts';
import { type Clock, LONGEST_WAIT } from '../base/clock.ts';
import type { Channel, Outgoing } from './channel.ts';

const FIRST_RETRY_AFTER = SECOND;

type InState<State> = Extract<OutboxMessage, { state: State }>;

/** The reminders and sessions whose deliveries this may end. */
function endedBy(notice: Notice): string[] {
  if (notice.type === 'reminders.changed') return notice.removed;
  if (notice.type === 'sessions.changed') return notice.sessions.flatMap(({ id, archived }) => (archived ? id : []));
  return notice.type === 'due.cleared' ? [notice.reminderId] : [];
}

/** Makes a channel agree with the outbox. It works through the api, so it can live wherever its channel does. */
export class Sender implements Disposable {
  readonly #channel: Channel;
  readonly #call: Caller;
  readonly #clock: Pick<Clock, 'setTimer'>;
  readonly #onFault: (error: unknown) => void;
  /** Receipts that this process was given. Any other is from before a restart. */
  readonly #receipts = new Set<string>();
  /** Sent, while the store could not record it. They are not sent again for that. */
  readonly #unmarked = new Map<number[], string | null>();
  /** Since this pass began. A long outbox is read with pauses, and may still list these as owed. */
  readonly #ended = new Set<string>();
  readonly #inTurn = oneAtATime();
  #isPassWaiting = false;
  #cancelTimer: (() => void) | undefined;
  #retryAfter = FIRST_RETRY_AFTER;
  #stopped = false;

  constructor(channel: Channel, call: Caller, clock: Pick<Clock, 'setTimer'>, onFault: (error: unknown) => void) {
    this.#channel = channel;
    this.#call = call;
    this.#clock = clock;
    this.#onFault = onFault;
  }

  hear(notice: Notice): void {
    const ended = endedBy(notice);
    for (const id of ended) this.#ended.add(id);
    if (notice.type === 'reminder.delivered' || ended.length > 0) this.flushSoon();
  }

  flushSoon(): void {
    const { gathers } = this.#channel;
    if (gathers) this.#flushAfter(gathers.milliseconds);
    else void this.flush();
  }

  /** One pass after another, so that a message is marked before the outbox is read again. It never rejects. */
  flush(): Promise<void> {
    if (this.#isPassWaiting) return this.#inTurn.ended();
    this.#isPassWaiting = true;
    return this.#inTurn(async () => {
      this.#isPassWaiting = false;
      try {
        if (!this.#stopped) await this.#pass();
        this.#retryAfter = FIRST_RETRY_AFTER;
      } catch (error) {
        // The store may have been closed under a read.
        if (this.#stopped) return;
        this.#onFault(error);
        this.#flushAfter(this.#retryAfter);
        this.#retryAfter = Math.min(this.#retryAfter * 2, LONGEST_WAIT);
      }
    });
  }

  [Symbol.dispose](): void {
    this.#stopped = true;
    this.#cancelTimer?.();
  }

  #flushAfter(delay: number): void {
    this.#cancelTimer?.();
    if (!this.#stopped) this.#cancelTimer = this.#clock.setTimer(delay, () => void this.flush());
  }

  /** A message that fails holds up no other. */
  async #pass(): Promise<void> {
    const faults: unknown[] = [];
    const noteFault = (error: unknown): void => void faults.push(error);
    for (const [ids, receipt] of [...this.#unmarked]) await this.#markSent(ids, receipt).catch(noteFault);
    const unmarked = new Set([...this.#unmarked.keys()].flat());
    this.#ended.clear();
    const listed = await this.#call('outbox.list', { channel: this.#channel.name });
    const messages = listed.filter(({ id }) => !unmarked.has(id));
    const inState = <State>(wanted: State): InState<State>[] =>
      messages.filter((message): message is InState<State> => message.state === wanted);
    const owed = inState('owed' as const).filter(
      ({ delivery }) => !this.#ended.has(delivery.reminderId) && !this.#ended.has(delivery.sessionId),
    );
    const sent = Map.groupBy(inState('sent' as const), ({ receipt }) => receipt);
    const groups = owed.length > (this.#channel.gathers?.mostApart ?? owed.length) ? [owed] : owed.map((one) => [one]);
    const steps = [
      ...[...Map.groupBy(inState('unwanted' as const), ({ receipt }) => receipt)].map(
        ([receipt, group]) =>
          () =>
            this.#withdraw(group, receipt, sent),
      ),
      ...groups.map((group) => () => this.#send(group, (message) => this.#channel.send(message))),
      ...[...sent].map(
        ([receipt, group]) =>
          () =>
            this.#takeOver(group, receipt),
      ),
    ];
    for (const step of steps) if (!this.#stopped) await step().catch(noteFault);
    if (faults.length > 0) throw faults[0];
  }

  /** A message for several deliveries stays while one of them is wanted. */
  async #withdraw(group: OutboxMessage[], receipt: string | null, wanted: Map<string, unknown>): Promise<void> {
    if (receipt !== null && !wanted.has(receipt)) {
      // Left for the channel that sent it.
      if (!this.#channel.withdraw) return;
      await this.#channel.withdraw(receipt);
      this.#receipts.delete(receipt);
    }
    await this.#call('outbox.forget', { ids: group.map(({ id }) => id) });
  }

  async #takeOver(group: InState<'sent'>[], receipt: string): Promise<void> {
    const takeOver = this.#channel.takeOver?.bind(this.#channel);
    if (takeOver && !this.#receipts.has(receipt)) await this.#send(group, (message) => takeOver(message, receipt));
  }

  async #send(group: InState<'owed' | 'sent'>[], send: (message: Outgoing) => Promise<string | null>): Promise<void> {
    const ids = group.map(({ id }) => id);
    const receipt = await send({
      deliveries: group.map(({ delivery }) => delivery),
      onDismissed: () => void this.#call('outbox.forget', { ids }).catch(this.#onFault),
    });
    if (receipt !== null) this.#receipts.add(receipt);
    await this.#markSent(ids, receipt);
  }

  async #markSent(ids: number[], receipt: string | null): Promise<void> {
    this.#unmarked.set(ids, receipt);
    await this.#call('outbox.sent', { ids, receipt });
    this.#unmarked.delete(ids);
  }
}
