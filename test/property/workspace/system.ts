import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { openCore } from '../../../electron/core/core.ts';
import { actOn } from '../../support/acts.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { NtfyStandIn } from '../../support/ntfy-stand-in.ts';
import { interceptWrites } from '../../support/store-writes.ts';

const START = '2027-02-01T07:00:00Z';
const MINUTE = 60_000;
export const SESSIONS = 2;

export const minuteOf = (instant) => instant && (Date.parse(instant) - Date.parse(START)) / MINUTE;
const hostWith = (clock, ntfy) => ({ clock, fetch: ntfy?.fetch, env: {} });

/** Makes one store with its sessions. Gives the function that opens a copy of it, with `tamper` done to each core. */
export async function systemsIn(folder, tamper = () => {}) {
  const blank = mkdtempSync(join(folder, 'blank-'));
  const core = openCore(blank, hostWith(new FakeClock(START)));
  const sessionIds = [];
  while (sessionIds.length < SESSIONS) sessionIds.push((await core.api.call('session.create', {})).id);
  await core.schedule.recomputeStaleTimes();
  await core.close();
  return () => {
    const dataDir = join(folder, 'copy');
    rmSync(dataDir, { recursive: true, force: true });
    cpSync(blank, dataDir, { recursive: true });
    return new System(dataDir, sessionIds, tamper);
  };
}

/** The real core on a real file, spoken to in the model's terms. */
class System {
  clock = new FakeClock(START);
  ntfy = new NtfyStandIn(this.clock.now);
  /** Each reminder that has been created, as it was last seen. */
  known = new Map();
  /** The ids in each session's latest refusal, however old that is. */
  #dialogs = [];
  #created = 0;

  constructor(dataDir, sessionIds, tamper) {
    Object.assign(this, { dataDir, sessionIds, tamper });
    this.#open();
  }

  #open() {
    this.core = openCore(this.dataDir, hostWith(this.clock, this.ntfy));
    // Nothing is killed here, so waiting for the disk would show nothing.
    this.core.db.pragma('synchronous = OFF');
    this.tamper(this.core);
    this.core.schedule.start();
  }

  #settle = async () => {
    await this.core.queue.drain();
    await setImmediate();
  };

  async restart() {
    await this.core.close();
    this.#open();
  }

  jump(minutes) {
    this.clock.jumpTo(new Date(this.clock.now() + minutes * MINUTE).toISOString());
  }

  wait(minutes) {
    return this.clock.pass(minutes * MINUTE, this.#settle);
  }

  /** Fills in what a user would take from the screen. Gives nothing if there is no reminder to act on. */
  resolve({ which, ...command }) {
    const { kind, session } = command;
    if (which === undefined)
      return { ...command, consent: { archive: [], confirm: this.#dialogs[session] ?? [], force: true }[kind] };
    const reminder = [...this.known.values()][which % this.known.size];
    return reminder && { ...command, id: reminder.id, revision: reminder.revision };
  }

  /** Issues the calls without waiting for any answer. With `fault`, one write among all of theirs fails. */
  async together(calls, fault) {
    let writes = 0;
    using _ = interceptWrites((kind, perform, db) => {
      if (kind === 'begin' || writes++ !== fault?.write) return perform();
      if (fault.undoesAll && db.inTransaction) db.exec('ROLLBACK');
      throw new Sqlite.SqliteError('disk says no', 'SQLITE_FULL');
    });
    const answers = [];
    for (const call of calls) {
      answers.push(
        this.#issue(call).then(
          (result) => ({ result }),
          (error) => ({ error }),
        ),
      );
      for (let tick = 0; tick < call.ticks; tick++) await null;
    }
    await Promise.all(answers);
    await this.#settle();
    return { answers: await Promise.all(answers), faulted: writes > fault?.write };
  }

  async #issue({ kind, session, id, revision, minutes, repeats, consent }) {
    const { call } = this.core.api;
    const sessionId = this.sessionIds[session];
    const when = `${repeats ? 'every' : 'in'} ${minutes} minutes`;
    if (kind === 'deliver') return this.#wakeNow();
    if (kind === 'edit') return actOn(call, 'edit', { id, revision, when });
    if (kind === 'pause' || kind === 'resume') return actOn(call, kind, { id });
    if (kind === 'restore' || kind === 'undo')
      return call('workspace.restore', { sessionIds: [sessionId], withStopped: kind === 'undo' });
    if (kind === 'create') {
      const reminder = await call('reminder.add', { sessionId, title: `Look ${++this.#created}`, when });
      this.known.set(reminder.id, reminder);
      return reminder;
    }
    return call('workspace.archive', { sessionIds: [sessionId], stop: consent }).catch((error) => {
      if (error.details?.sessions) this.#dialogs[session] = idsIn(error.details.sessions);
      throw error;
    });
  }

  #wakeNow() {
    for (const timer of [...this.clock.timers]) {
      this.clock.timers.delete(timer);
      timer.wake();
    }
  }

  async histories() {
    const histories = new Map();
    for (const id of this.known.keys())
      histories.set(id, (await this.core.api.call('reminder.history', { id })).reverse());
    return histories;
  }

  async observe() {
    const { api, logs } = this.core;
    const listed = await api.call('reminder.list', { all: true });
    for (const reminder of listed) this.known.set(reminder.id, reminder);
    const reminders = {};
    for (const [id, history] of await this.histories()) reminders[id] = { history: history.map(describe) };
    for (const { id, status, nextAt } of listed) Object.assign(reminders[id], { status, next: minuteOf(nextAt) });
    const archived = (await api.call('session.list', { archived: true })).map(({ id }) => id);
    const sessions = this.sessionIds.map((id) => ({
      archived: archived.includes(id),
      cards: logs
        .inspect(id)
        .events.flatMap(({ data }) => data.source?.reminder ?? [])
        .map((card) => `${card.id} ${minuteOf(card.scheduledAt)}`)
        .sort(),
    }));
    return { sessions, reminders };
  }

  [Symbol.asyncDispose]() {
    return this.core.close();
  }
}

export function idsIn(sessions) {
  return sessions.flatMap(({ activity }) => activity.flatMap(({ items }) => items.map(({ id }) => id)));
}

function describe({ outcome, count, scheduledAt, lastAt, recordedAt }) {
  return outcome === 'missed'
    ? `${count} missed, ${minuteOf(scheduledAt)} to ${minuteOf(lastAt)}`
    : `${minuteOf(scheduledAt)} ${outcome} at ${Math.floor(minuteOf(recordedAt))}`;
}
