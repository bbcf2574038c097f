import { HOUR, SECOND } from '../../../../shared/instants.ts';
import type { PhoneSpending, SettingsStore } from '../../base/settings.ts';

/** A server allows a burst of 60 requests, and one more every 5 s. The rest of that is kept for withdrawing and looking. */
const BURST = 40;
const REFILL = 7.5 * SECOND;
/** Of the day's messages. Nags and frequent rules stop early, and one reminder's earlier still. */
const SHARES = { ordinary: 0.96, extra: 0.64, oneReminder: 0.16 };

/** Keeps Dogear within the server's limits. A withdrawal counts, but is never held back. */
export class Allowance {
  readonly #messagesADay: number;
  readonly #spending: PhoneSpending;

  constructor(settings: SettingsStore, messagesADay: number, now: number) {
    const { burst = 0, at = now, hours = {} } = settings.get('phoneSpending') ?? {};
    const recent = Object.entries(hours).filter(([hour]) => Math.abs(now / HOUR - Number(hour)) < 25);
    this.#messagesADay = messagesADay;
    this.#spending = {
      burst: Math.max(0, burst - Math.abs(now - at) / REFILL),
      at: now,
      hours: Object.fromEntries(recent),
    };
  }

  get hasRequests(): boolean {
    return this.#spending.burst + 1 <= BURST;
  }

  /** Each message that the server holds may yet cost a withdrawal. `own` is how many its reminder has had today. */
  hasMessages(held: number, extra?: { own: number }): boolean {
    const spent = Object.values(this.#spending.hours).reduce((sum, count) => sum + count, held);
    if (extra && extra.own >= this.#messagesADay * SHARES.oneReminder) return false;
    return spent < this.#messagesADay * SHARES[extra ? 'extra' : 'ordinary'];
  }

  /** Gives what to store. */
  afterOneMore(): PhoneSpending {
    const { burst, at, hours } = this.#spending;
    const hour = Math.floor(at / HOUR);
    return { burst: Math.min(burst + 1, BURST + 20), at, hours: { ...hours, [hour]: (hours[hour] ?? 0) + 1 } };
  }
}
