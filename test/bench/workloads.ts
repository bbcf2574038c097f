import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { systemClock } from '../../electron/core/base/clock.ts';
import { openCore } from '../../electron/core/core.ts';
import { ReminderRows } from '../../electron/core/schedule/store/reminder-rows.ts';
import { DAY, MINUTE, toIso } from '../../shared/instants.ts';
import { ordinal } from '../../shared/schedule/names.ts';
import {
  appended,
  delta,
  event,
  header,
  reply,
  resultMessage,
  said,
  text,
  turnEnd,
  turnStart,
} from '../support/logs.ts';

/** With no home folder or environment, so that nothing of the machine's own is read. */
export const BARE_HOST = { clock: systemClock, fetch, env: {} };
export const BATCH = 20;
/** The session with 100 reminders. */
export const BUSY = 'small-1';

let state = 2027;
const random = () => {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
};
const letters = (count) =>
  Array.from({ length: count }, () => String.fromCharCode(97 + Math.floor(random() * 26))).join('');
export const VOCABULARY = Array.from({ length: 4096 }, () => letters(3 + Math.floor(random() * 6)));
/** The word of rank r comes with a chance of about 1/r. */
const word = () => VOCABULARY[Math.floor(VOCABULARY.length ** random()) - 1];
export const words = (count) => Array.from({ length: count }, word).join(' ');

function largeTurn(turn, withChunks) {
  const streamed = Array.from({ length: 189 }, () => `${word()} `);
  const call = { callId: `call-${turn}`, name: 'read', arguments: '{"path":"notes.md"}' };
  const step = (number) => ({ turn, step: number });
  return [
    turnStart(turn),
    event('step/start', step(1)),
    said(`prompt-${turn}`, words(40)),
    reply(`asking-${turn}`, [{ type: 'tool-call', id: call.callId, name: call.name, arguments: call.arguments }], turn),
    event('tool/call', { ...step(1), ...call }),
    appended('tool/result', { ...step(1), message: resultMessage(`result-${turn}`, words(600), call.callId) }),
    event('step/end', step(1)),
    event('step/start', step(2)),
    ...(withChunks ? streamed.map((piece) => delta(piece, turn)) : []),
    reply(`answer-${turn}`, text(streamed.join('')), turn),
    event('step/end', step(2)),
    turnEnd(turn),
  ];
}

/** An endless session of turns of 200 events, or of 11 without their chunks. */
export function* largeEvents(withChunks = true) {
  for (let turn = 1, seq = 0, time = Date.now() - DAY; ; turn++) {
    for (const draft of largeTurn(turn, withChunks)) {
      time += Math.floor(random() * 40);
      yield { seq: seq++, time, ...draft };
    }
  }
}

export function smallEvents(time) {
  const step = { turn: 1, step: 1 };
  const drafts = [
    turnStart(1),
    event('step/start', step),
    said('u', words(12)),
    reply('a', text(words(30))),
    event('step/end', step),
    turnEnd(1),
  ];
  return drafts.map((draft, seq) => ({ seq, time, ...draft }));
}

export function* batchesOf(events, count, size = BATCH) {
  for (let left = count; left > 0; left -= size)
    yield Array.from({ length: Math.min(size, left) }, () => events.next().value);
}

/** Both kinds of store are filled through these three. */
export function fill(store, { sessions, reminders = 0, large = {} }) {
  const now = Date.now();
  for (let index = 0; index < sessions; index++) {
    const time = now - (index + 10) * MINUTE;
    store.addSession(header(`small-${index}`, { createdAt: time }), words(4), smallEvents(time));
  }
  for (let index = 0; index < reminders; index++) {
    const sessionId = index < 100 ? BUSY : `small-${2 + (index % (sessions - 2))}`;
    const at = toIso(now + 2 * DAY + index * MINUTE);
    const facts = {
      text: words(8),
      action: 'notify',
      lateLimitSeconds: null,
      needsNewTime: false,
      zone: null,
      revision: 0,
    };
    const times = { nextAt: at, armedAt: toIso(now), armedIn: 'UTC', createdAt: toIso(now) };
    const rule = { kind: 'interval', start: at, seconds: 7 * 86_400 };
    store.addReminder({
      id: `reminder-${crypto.randomUUID()}`,
      sessionId,
      title: words(3),
      status: 'active',
      rule,
      ...facts,
      ...times,
    });
  }
  for (const [id, { count, withChunks }] of Object.entries(large)) {
    const batches = batchesOf(largeEvents(withChunks), count);
    store.addSession(header(id, { createdAt: now }), id, batches.next().value);
    for (const batch of batches) store.append(id, batch);
  }
}

export async function fillDogear(dataDir, contents) {
  mkdirSync(dataDir, { recursive: true });
  const core = openCore(dataDir, BARE_HOST);
  const rows = new ReminderRows(core.db);
  await core.schedule.recomputeStaleTimes();
  await core.queue.change((transaction) =>
    fill(
      {
        addSession: (head, title, events) => {
          core.logs.create(head, events);
          core.workspace.sessions.insert(transaction, head, { title, preview: title, updatedAt: head.createdAt });
        },
        addReminder: (reminder) => rows.save(reminder),
        append: (id, events) => core.logs.append(id, events),
      },
      contents,
    ),
  );
  if (contents.indexed) await core.api.call('search.rebuild', {});
  await core.close();
  return dataDir;
}

export function writeLargeLog(path, bytes) {
  const file = openSync(path, 'w');
  let written = writeSync(file, `${JSON.stringify({ type: 'session', ...header(`log-${bytes}`) })}\n`);
  for (const turn of batchesOf(largeEvents(), Number.POSITIVE_INFINITY, 200)) {
    written += writeSync(file, turn.map((line) => `${JSON.stringify(line)}\n`).join(''));
    if (written >= bytes) break;
  }
  closeSync(file);
  return path;
}

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** A fifth each: daily, weekly, monthly, on weekdays by cron, and every other week. */
export function repeatingRule(index) {
  const [minute, hour, weekday] = [index % 60, 6 + (index % 16), WEEKDAYS[index % 7]];
  const time = `${String(hour).padStart(2, '0')}:${String(minute).padStart(2, '0')}`;
  return [
    `every day at ${time}`,
    `every ${weekday} at ${time}`,
    `every month on the ${ordinal(1 + (index % 28))} at ${time}`,
    `${minute} ${hour} * * 1-5`,
    `every other ${weekday} at ${time}`,
  ][index % 5];
}
