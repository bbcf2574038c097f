import { type Failure, toFailure } from '../../../../shared/errors.ts';
import { DAY, HOUR, MINUTE, SECOND, toIso } from '../../../../shared/instants.ts';
import { PHONE_OFF, type PhoneStatus, type StrayMessage } from '../../../../shared/phone.ts';
import { maskSecrets } from '../../base/secrets.ts';
import type { PhoneContext } from './context.ts';
import { addressOf, idOf, type Link } from './links.ts';
import { ServerFault } from './ntfy.ts';
import { Reconciler } from './reconciler.ts';

const GATHER_CHANGES = 300;
const LOOK_EVERY = { usually: 30 * SECOND, afterARing: 10 * SECOND };
const RETRY = { first: 5 * SECOND, longest: MINUTE };
const RETRY_WHEN_LIMITED = { first: 15 * SECOND, longest: 5 * MINUTE };
/** The longest that a command or quitting waits for the server. */
const BRIEFLY = 3 * SECOND;
const LOSS_SHOWN_FOR = 2 * DAY;

/** Decides when the server is spoken to. Nothing waits for it, and it holds no queue slot while it waits. */
export class PhoneRuntime {
  readonly #context: PhoneContext;
  readonly #onStatus: (status: PhoneStatus) => void;
  readonly #reconcilers = new Map<string, Reconciler>();
  readonly #faults = new Map<string, Failure>();
  readonly #closing = new AbortController();
  #running = false;
  #hasChanges = false;
  #passes: Promise<void> | undefined;
  #failures = 0;
  #isLimited = false;
  #cancelTimer: (() => void) | undefined;
  #cancelGathering: (() => void) | undefined;
  #cancelTelling: (() => void) | undefined;
  #stopped: Promise<void> | undefined;

  constructor(context: PhoneContext, onStatus: (status: PhoneStatus) => void) {
    this.#context = context;
    this.#onStatus = onStatus;
  }

  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  start(): void {
    this.#running = true;
    this.changed();
  }

  changed(): void {
    if (this.#context.links.all.length === 0) return;
    this.#hasChanges = true;
    for (const reconciler of this.#reconcilers.values()) reconciler.isStale = true;
    if (!this.#running) return;
    this.#cancelGathering ??= this.#context.host.clock.setTimer(GATHER_CHANGES, () => {
      this.#cancelGathering = undefined;
      if (!this.#isLimited) void this.catchUp();
      // A pass says how things stand when it ends, which takes long only if the server is slow.
      this.#cancelTelling ??= this.#context.host.clock.setTimer(SECOND, () => this.#tell());
    });
  }

  /** It never rejects. */
  catchUp(): Promise<void> {
    this.#passes ??= this.#passAll().finally(() => {
      this.#passes = undefined;
    });
    return this.#passes;
  }

  async catchUpBriefly(): Promise<void> {
    if (this.#context.links.all.length === 0 || this.#isLimited) return;
    const { promise: late, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, BRIEFLY);
    await Promise.race([this.catchUp(), late]);
    clearTimeout(timer);
  }

  /** A command has no timers, so this is where its change is handed over. */
  stop(): Promise<void> {
    this.#running = false;
    this.#cancelTimer?.();
    this.#cancelGathering?.();
    this.#cancelTelling?.();
    this.#stopped ??= (async () => {
      if (this.#hasChanges && this.#failures === 0) await this.catchUpBriefly();
      this.#closing.abort();
      await this.#passes;
    })();
    return this.#stopped;
  }

  status(): PhoneStatus {
    const { links, settings, reminders } = this.#context;
    const status = { ...PHONE_OFF, fault: links.damage ? toFailure(links.damage) : null };
    const unconfirmed = new Map<string, StrayMessage>();
    for (const link of links.all) {
      const reconciler = this.#reconcilerOf(link);
      const { rows, withdraw, publish, firstMissing } = reconciler.plan();
      const now = reconciler.now();
      for (const { reminderId, key, sessionId, state, at } of withdraw) {
        if (state === 'rung' || unconfirmed.has(reminderId ?? key)) continue;
        const title = reminderId && reminders.titleOf(reminderId);
        unconfirmed.set(reminderId ?? key, { title: title ? maskSecrets(title) : null, sessionId, at: toIso(at) });
      }
      if (link === links.current || withdraw.length > 0) status.fault = this.#faults.get(idOf(link)) ?? status.fault;
      if (link !== links.current) continue;
      const before = (instant: number): string | null =>
        instant > now + MINUTE ? toIso(Math.floor((instant - 1) / MINUTE) * MINUTE) : null;
      const lostAt = settings.get('phoneLostAt') ?? 0;
      const unwanted = new Set(withdraw);
      const { details, buttons, hasToken } = link;
      Object.assign(status, { address: addressOf(link), details, buttons, hasToken }, {
        coveredUntil: before(firstMissing.all),
        othersUntil: firstMissing.ordinary > firstMissing.all ? before(firstMissing.ordinary) : null,
        scheduled: [...rows.values()].filter((row) => row.state === 'held' && row.at > now && !unwanted.has(row))
          .length,
        waiting: publish.filter(({ ringing }) => !ringing?.frequent).length,
        lostAt: lostAt > now - LOSS_SHOWN_FOR ? toIso(lostAt) : null,
      } satisfies Partial<PhoneStatus>);
    }
    return { ...status, mayStillRing: [...unconfirmed.values()] };
  }

  #reconcilerOf(link: Link): Reconciler {
    const reconciler = this.#reconcilers.get(idOf(link)) ?? new Reconciler(this.#context, link);
    this.#reconcilers.set(idOf(link), reconciler);
    return reconciler;
  }

  async #passAll(): Promise<void> {
    const { links, host } = this.#context;
    this.#cancelTimer?.();
    let errors: unknown[] = [];
    do {
      this.#hasChanges = false;
      // Side by side, so that a server that was left for being dead does not hold up the new one.
      errors = (await Promise.all(links.all.map((link) => this.#pass(link)))).flat();
    } while (this.#hasChanges && !this.#cancelGathering && errors.length === 0);
    this.#failures = errors.length > 0 ? this.#failures + 1 : 0;
    this.#isLimited = errors.some((error) => error instanceof ServerFault && error.status === 429);
    if (!this.#running) return;
    if (links.all.length > 0) this.#cancelTimer = host.clock.setTimer(this.#pause(), () => void this.catchUp());
    this.#tell();
  }

  #tell(): void {
    this.#cancelTelling?.();
    this.#cancelTelling = undefined;
    try {
      this.#onStatus(this.status());
    } catch {
      // The schedule reports a store that cannot be read.
    }
  }

  /** Gives its error, if it has one. */
  async #pass(link: Link): Promise<unknown[]> {
    const { links, queue, settings, host } = this.#context;
    const reconciler = this.#reconcilerOf(link);
    const { progress } = reconciler;
    try {
      if (settings.get('phoneSince') === undefined)
        await queue.change(() => settings.set('phoneSince', host.clock.now()));
      const isSpent = link.leftAt !== undefined && link.leftAt + link.reach < host.clock.now();
      if (!isSpent) await reconciler.pass(this.signal);
      this.#faults.delete(idOf(link));
      if (link.leftAt !== undefined && links.all.includes(link) && reconciler.plan().withdraw.length === 0) {
        links.forget(link);
        this.#reconcilers.delete(idOf(link));
      }
      return [];
    } catch (error) {
      this.#faults.set(idOf(link), toFailure(error));
      if (reconciler.progress > progress) this.#failures = 0;
      return [error];
    }
  }

  #pause(): number {
    const { first, longest } = this.#isLimited ? RETRY_WHEN_LIMITED : RETRY;
    if (this.#failures > 0) return Math.min(first * 2 ** (this.#failures - 1), longest);
    const { links, rows, host } = this.#context;
    const now = host.clock.now();
    const mayBePressed = links.all.some((link) =>
      [...rows.of(idOf(link)).values()].some(
        ({ at, state, presses }) => state !== 'cleared' && presses === 0 && at > now - HOUR && at < now + MINUTE,
      ),
    );
    return LOOK_EVERY[mayBePressed ? 'afterARing' : 'usually'];
  }
}
