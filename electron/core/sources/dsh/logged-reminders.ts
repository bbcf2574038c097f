import { isInt, isObject, type JsonObject, pick } from '../../../../shared/json.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { stringAt } from '../../../../shared/session/content.ts';
import type { SessionEvent, SessionHeader } from '../../../../shared/session/events.ts';

export interface LoggedSchedule {
  active: JsonObject[];
  over: { id: string; how: 'ended' | 'deleted' }[];
}

/** Follows the `schedule/change` events in which early dsh kept its reminders. */
export class LoggedReminders {
  readonly #firstOwn: number;
  readonly #seen = new Set<unknown>();
  readonly #over: LoggedSchedule['over'] = [];
  #active: Map<unknown, JsonObject> | undefined = new Map();

  constructor(header: SessionHeader) {
    this.#firstOwn = header.seedLength ?? 0;
  }

  finish(): { notes: LoggedSchedule | undefined; warnings: Wording[] } {
    if (!this.#active) return { notes: undefined, warnings: [worded('logs.recordRemindersDoes')] };
    const notes = { active: [...this.#active.values()], over: this.#over };
    return { notes: this.#seen.size > 0 ? notes : undefined, warnings: [] };
  }

  observe({ type, seq, data }: SessionEvent): void {
    if (type !== 'schedule/change' || seq < this.#firstOwn || !this.#active) return;
    if (!this.#apply(this.#active, data)) this.#active = undefined;
  }

  #apply(active: Map<unknown, JsonObject>, change: unknown): boolean {
    const [operation, id, created] = ['operation', 'id', 'schedule'].map((key) => pick(change, key));
    if (operation === 'create') {
      if (!isObject(created) || this.#seen.has(created.id)) return false;
      this.#seen.add(created.id);
      active.set(created.id, created);
      return true;
    }
    const record = active.get(id);
    if (!record || (operation !== 'delete' && operation !== 'dispatch')) return false;
    if (operation === 'delete' || record.kind !== 'every') {
      this.#over.push({ id: stringAt(record, 'id'), how: operation === 'delete' ? 'deleted' : 'ended' });
      return active.delete(id);
    }
    const due = Date.parse(stringAt(record, 'scheduledAt'));
    const accepted = Date.parse(stringAt(change, 'acceptedAt'));
    if (!(accepted >= due) || !isInt(record.everySeconds, 1)) return false;
    const period = record.everySeconds * 1000;
    active.set(id, {
      ...record,
      scheduledAt: new Date(due + (Math.floor((accepted - due) / period) + 1) * period).toJSON(),
    });
    return true;
  }
}
