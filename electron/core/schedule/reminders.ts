import { randomUUID } from 'node:crypto';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { toIso } from '../../../shared/instants.ts';
import { firstOccurrences, occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import type { Occurrence, Reminder, RulePreview, SoundReminder } from '../../../shared/schedule/reminder.ts';
import { invalidRule, type Rule } from '../../../shared/schedule/rule.ts';
import { describeInstant, describeRule } from '../../../shared/schedule/wording.ts';
import { requireZone } from '../../../shared/schedule/zones.ts';
import type { Transaction } from '../queue.ts';
import { armedFromNow, bringBack } from './arming.ts';
import type { ScheduleContext } from './context.ts';

function notFound(id: string): DogearError {
  return new DogearError('schedule/not-found', `There is no reminder with the id "${id}".`);
}

/** What people do to reminders. Every change goes through the queue. */
export class Reminders {
  readonly #context: ScheduleContext;

  constructor(context: ScheduleContext) {
    this.#context = context;
  }

  list(filter: ArgsOf<'reminder.list'>): Reminder[] {
    if (filter.sessionId !== undefined) this.#context.sessions.require(filter.sessionId);
    return this.#context.rows.list(filter);
  }

  /** What the session's latest archive stopped and no undo has brought back. */
  listStopped(sessionId: string): Reminder[] {
    return this.#context.rows.stoppedBy(sessionId, this.#context.sessions.require(sessionId).archiveRound);
  }

  history(id: string): Occurrence[] {
    const { rows, history } = this.#context;
    if (!rows.find(id) && !rows.wasRemoved(id)) throw notFound(id);
    return history.list(id);
  }

  async preview(request: ArgsOf<'reminder.preview'>): Promise<RulePreview> {
    const zone = requireZone(request.zone ?? this.#context.clock.zone());
    const rule = await this.#parse(request.when, zone);
    const next = firstOccurrences(occurrencesOf(rule), this.#context.clock.now(), 3);
    return { description: describeRule(rule), zone, next: next.map(toIso) };
  }

  add({ sessionId, when, title, text = '', zone: zoneName }: ArgsOf<'reminder.add'>): Promise<Reminder> {
    const { queue, sessions, clock } = this.#context;
    return queue.run(async (transact) => {
      sessions.requireOpen(sessionId);
      const zone = zoneName === undefined ? null : requireZone(zoneName);
      const rule = await this.#parse(when, zone);
      const reminder = armedFromNow(this.#context, {
        id: `reminder-${randomUUID()}`,
        sessionId,
        title,
        status: 'active',
        nextAt: null,
        text,
        action: 'notify',
        rule,
        zone,
        needsNewTime: false,
        createdAt: toIso(clock.now()),
        revision: 0,
        damaged: false,
      });
      return transact((transaction) => this.#save(transaction, reminder));
    });
  }

  update({ id, revision, when, title, text }: ArgsOf<'reminder.update'>): Promise<Reminder> {
    return this.#context.queue.run(async (transact) => {
      const stored = this.#require(id);
      if (stored.damaged)
        throw new DogearError('schedule/damaged', `"${stored.title}" is damaged and cannot be edited.`);
      if (stored.revision !== revision) {
        throw new DogearError('schedule/stale', `"${stored.title}" was changed elsewhere, so this edit was not saved.`);
      }
      this.#context.sessions.requireOpen(stored.sessionId);
      let edited = { ...stored, title: title ?? stored.title, text: text ?? stored.text, revision: revision + 1 };
      if (when !== undefined) {
        edited = armedFromNow(this.#context, { ...edited, rule: await this.#parse(when, stored.zone) });
      }
      return transact((transaction) => this.#save(transaction, edited));
    });
  }

  delete(id: string): Promise<Reminder> {
    const { queue, rows, clock, announce } = this.#context;
    return queue.change((transaction) => {
      const reminder = this.#require(id);
      rows.remove(id, clock.now(), null);
      announce(transaction, [], [id]);
      return reminder;
    });
  }

  undelete(id: string): Promise<Reminder> {
    const { queue, rows, sessions, announce } = this.#context;
    return queue.change((transaction) => {
      const copy = rows.findDeleted(id);
      if (!copy) throw notFound(id);
      sessions.requireOpen(copy.sessionId);
      const reminder = bringBack(this.#context, copy);
      announce(transaction, [reminder]);
      return reminder;
    });
  }

  #require(id: string): Reminder {
    const reminder = this.#context.rows.find(id);
    if (!reminder) throw notFound(id);
    return reminder;
  }

  #save(transaction: Transaction, reminder: SoundReminder): Reminder {
    this.#context.rows.save(reminder);
    this.#context.announce(transaction, [reminder]);
    return reminder;
  }

  async #parse(when: string, fixedZone: string | null): Promise<Rule> {
    // Loaded on first use: the phrase and calendar libraries would slow every start.
    const { parseRule } = await import('../../../shared/schedule/parse-rule.ts');
    const now = this.#context.clock.now();
    const zone = requireZone(fixedZone ?? this.#context.clock.zone());
    const rule = parseRule(when, now, zone);
    if (occurrencesOf(rule).after(now) !== undefined) return rule;
    throw invalidRule(`"${when}" is in the past. It is now ${describeInstant(now, zone)}.`);
  }
}
