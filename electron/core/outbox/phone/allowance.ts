import { HOUR, SECOND } from '../../../../shared/instants.ts';
import type { PhoneSpending, SettingsStore } from '../../base/settings.ts';

/** A server allows a burst of 60 requests, and one more every 5 s. The rest of that is kept for withdrawing and looking. */
const BURST = { server: 60, ordinary: 48, extra: 24, reorder: 16 };
const REFILL = 6 * SECOND;
/** Of the day's messages. Nags and frequent rules stop early, and one reminder's earlier still. */
const SHARES = { ordinary: 0.96, extra: 0.64, reorder: 0.32, oneReminder: 0.16 };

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

  /** Each message that the server holds may yet cost a withdrawal. `own` is how many its reminder has had today. */
  allows(held: number, kind: 'ordinary' | 'extra' | 'reorder', own = 0): boolean {
    if (this.#spending.burst + 1 > BURST[kind] || own >= this.#messagesADay * SHARES.oneReminder) return false;
    const spent = Object.values(this.#spending.hours).reduce((sum, count) => sum + count, held);
    return spent < this.#messagesADay * SHARES[kind];
  }

  /** Gives what to store. */
  afterOneMore(): PhoneSpending {
    const { burst, at, hours } = this.#spending;
    const hour = Math.floor(at / HOUR);
    return { burst: Math.min(burst + 1, BURST.server), at, hours: { ...hours, [hour]: (hours[hour] ?? 0) + 1 } };
  }
}
