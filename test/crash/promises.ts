import { setTimeout as sleep } from 'node:timers/promises';
import { examine } from '../../electron/core/backup/doctor.ts';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { acknowledgedIn } from './acknowledged.ts';
import { instantsOf } from './rules.ts';
import { agentsAreHeardOnce, bothSidesAgree, catchUpWithSources, FOLLOWED, thePhoneRingsOnce } from './surroundings.ts';

const iso = (instant) => new Date(instant).toISOString();

/** Each session's events as they are stored, before any projection. One that does not open gives its error. */
export async function storedLogs(app) {
  const read = (id) => {
    try {
      app.core.logs.inspect(id);
      return new SqliteBackend(app.core.db).read(id).events;
    } catch (error) {
      return error;
    }
  };
  return new Map((await app.read('session.list')).map(({ id }) => [id, read(id)]));
}

function messagesIn(events) {
  return Array.isArray(events) ? events.filter(({ type }) => type === 'user/message').map(({ data }) => data) : [];
}

async function* archivingHidesNothing({ app, sessions, reminders, logs, atRestart }) {
  const busy = new Set((await app.read('work.list')).map(({ sessionId }) => sessionId));
  for (const { id } of sessions.filter(({ archived }) => archived)) {
    if (reminders.some(({ sessionId, status }) => sessionId === id && status === 'active'))
      yield `archived ${id} has an armed reminder`;
    const added = logs.get(id).slice?.(atRestart.get(id).length) ?? [];
    if (busy.has(id) || added.some(({ type }) => type === 'step/start')) yield `archived ${id} has work for the model`;
  }
}

function* occurrencesAddUp({ app, reminders, histories, told }) {
  const stored = app.core.db.prepare(
    "SELECT * FROM occurrences WHERE reminder_id = ? AND state = 'ahead' AND run_id IS NULL",
  );
  const snoozedResults = app.core.db.prepare(
    "SELECT rings_at FROM occurrences WHERE reminder_id = ? AND state = 'ahead' AND run_id NOT NULL AND details -> 'ring' NOT NULL",
  );
  for (const reminder of reminders.filter(({ damaged }) => !damaged)) {
    const { id, sessionId, status, nextAt } = reminder;
    const history = histories.get(id);
    if (reminder.rule.kind === 'someday') continue;
    if (reminder.rule.kind === 'wait') {
      if (history.length !== Number(!reminder.waiting)) yield `${id} waited, and has ${history.length} records`;
      continue;
    }
    const putOff = stored.all(id);
    // A snooze that reaches past later times takes them along: the last is put off too, and those before it are skipped.
    const isTakenAlong = (at) =>
      putOff.some(({ scheduled_at }) => scheduled_at === at) ||
      history.some(
        ({ scheduledAt, lastAt, wording }) =>
          wording?.key === 'reminders.joinedLater' && iso(at) >= scheduledAt && iso(at) <= lastAt,
      ) ||
      history.some(({ scheduledAt, doneAt }) => doneAt && scheduledAt === iso(at));
    const instants = [];
    let due = Infinity;
    for (const at of instantsOf(reminder)) {
      if (at > app.now() && !isTakenAlong(at)) {
        due = at;
        break;
      }
      instants.push(at);
    }
    const records = new Map(instants.map((at) => [at, 0]));
    const unrung = putOff.filter((row) => !history.some((entry) => entry.id === row.id));
    for (const { scheduledAt, lastAt, count } of [
      ...history,
      ...unrung.map((row) => ({ scheduledAt: row.id, lastAt: row.id, count: 1 })),
    ]) {
      const covered = instants.filter((at) => at >= Date.parse(scheduledAt) && at <= Date.parse(lastAt));
      for (const at of covered) records.set(at, records.get(at) + 1);
      if (covered.length !== count && (covered.length > 0 || Date.parse(scheduledAt) <= app.now()))
        yield `${id} has a record at ${scheduledAt} that its rule does not give`;
    }
    const offSpans = [id, sessionId].flatMap((key) => told.offSpans.get(key) ?? []);
    for (const [at, times] of records) {
      if (times > 1) yield `${id} at ${iso(at)} is accounted for ${times} times`;
      if (times === 0 && !offSpans.some(({ from, until }) => at > from && at <= until))
        yield `${id} at ${iso(at)} is not accounted for`;
    }
    const next = Math.min(due, ...[...putOff, ...snoozedResults.all(id)].map(({ rings_at }) => rings_at));
    const isRunning = history.some(({ run }) => run?.state === 'waiting');
    if (
      status === 'active' &&
      (next === Infinity ? !isRunning || nextAt !== null : nextAt !== iso(next) || next <= app.now())
    )
      yield `${id} shows ${nextAt}, and is due at ${next}`;
  }
}

function* logsMatchHistories({ logs, histories, waiting, retrying }) {
  const cards = [...[...logs.values()].flatMap(messagesIn), ...waiting].flatMap(({ source }) => source?.reminder ?? []);
  const unclaimed = Map.groupBy(cards, ({ id, scheduledAt, of }) => `${id} at ${of?.scheduledAt ?? scheduledAt}`);
  for (const { reminderId, scheduledAt, deliveredAt, outcome, run, reason, snoozes } of [
    ...histories.values(),
  ].flat()) {
    const name = `${reminderId} at ${scheduledAt}`;
    const inLog = unclaimed.get(name)?.length ?? 0;
    unclaimed.delete(name);
    // Snoozing a model's result shows it again, and adds nothing to the log.
    const again = run ? 0 : snoozes.filter(({ rangAt }) => rangAt).length;
    // A run that was stopped may have begun or not.
    const allowed =
      run?.state === 'failed' ? [0, 1] : [Number(deliveredAt !== null && reason !== 'Rang on your phone') + again];
    if (!allowed.includes(inLog)) yield `${name} is ${outcome}, and in the log ${inLog} times`;
    if ((run?.state === 'waiting' && !retrying.has(run.sessionId)) || run?.state === 'running')
      yield `the run of ${name} is left ${run.state}`;
  }
  for (const name of unclaimed.keys()) yield `${name} is in the log, and not in the history`;
}

function* logsOnlyGrow({ sessions, logs, before, atRestart }) {
  // Another agent's transcript is a reading of its original, and may be made again. Its messages stay all the same.
  const readings = new Set(sessions.filter(({ source }) => source?.kind === 'claude-code').map(({ id }) => id));
  const idsIn = (events) => events?.flatMap?.(({ data }) => data.message?.id ?? data.id ?? []) ?? [];
  for (const [id, events] of logs) if (events instanceof Error) yield `the log of ${id} does not open`;
  for (const [earlier, later] of [
    [before, atRestart],
    [atRestart, logs],
  ]) {
    for (const [id, events] of earlier) {
      if (readings.has(id)) {
        const kept = new Set(idsIn(later.get(id)));
        for (const lost of idsIn(events).filter((one) => !kept.has(one))) yield `the log of ${id} lost ${lost}`;
        continue;
      }
      const prefix = later.get(id)?.slice?.(0, events.length);
      if (JSON.stringify(prefix) !== JSON.stringify(events)) yield `the log of ${id} was rewritten`;
    }
  }
}

function* nothingAcknowledgedIsLost({ app, told, sessions, reminders, histories, logs, waiting }) {
  const wasPressed = app.ntfy.all.some(({ message }) => message.startsWith('done '));
  for (const [name, isDone] of told.done) {
    const [id, at] = name.split(' ');
    const { doneAt } = histories.get(id).find(({ scheduledAt }) => scheduledAt === at) ?? {};
    if (isDone ? !doneAt : doneAt && !wasPressed) yield `Done of ${name} is not as acknowledged`;
  }
  for (const [id, archived] of told.archived) {
    const session = sessions.find((candidate) => candidate.id === id);
    // A new prompt in its own agent brings a followed session back.
    const expected = id === FOLLOWED ? undefined : archived;
    if (!session || session.archived !== (expected ?? session.archived)) yield `session ${id} is not as acknowledged`;
  }
  for (const [id, stopped] of told.stopped) {
    const reminder = reminders.find((candidate) => candidate.id === id);
    const paused = stopped ? undefined : told.paused.get(id);
    if (stopped !== !reminder || (paused !== undefined && paused !== (reminder.status === 'paused')))
      yield `reminder ${id} is not as acknowledged`;
  }
  for (const { sessionId, messageId, mustJoin } of told.messages) {
    const events = logs.get(sessionId);
    const times = [...messagesIn(events), ...waiting].filter(({ id }) => id === messageId).length;
    const cancelled = () =>
      events?.some?.(({ data }) => data.outcome === 'canceled') &&
      events.some(({ data }) => data.inserted?.[0]?.id === messageId);
    if (times > 1 || (times === 0 && (mustJoin || !cancelled())))
      yield `acknowledged message ${messageId} is in the log ${times} times`;
  }
  for (const { reminderId, scheduledAt } of told.deliveries) {
    if (!histories.get(reminderId).some((entry) => entry.scheduledAt === scheduledAt))
      yield `the announced delivery of ${reminderId} at ${scheduledAt} is lost`;
  }
}

function* theDoctorFindsNothing({ app }) {
  const [{ problems }] = examine({ storePath: app.core.db.name });
  for (const { message } of [...problems, ...app.problems]) yield `reported: ${message}`;
}

/**
 * Lets a core that has just opened catch up, and lists every way in which a promise is then broken.
 * `before` holds the logs from before the killed process ran; `record`, all that was told to the user.
 */
export async function brokenPromises(app, { before, record }) {
  const atRestart = await storedLogs(app);
  await app.start();
  await app.finishTurns();
  if (app.home) {
    await app.read('sync.now');
    await catchUpWithSources(app);
    // A turn that was read just now may have ended a wait, whose delivery reads the agent's log again.
    const owed = app.core.db.prepare("SELECT 1 FROM reminders WHERE status = 'active' AND next_at <= ?");
    for (let tries = 0; tries < 500 && owed.get(app.now()); tries++) await app.sleep(0).then(() => sleep(10));
    // It takes the presses, which change the history.
    await app.core.phone.catchUp();
    await app.finishTurns();
  }

  const told = acknowledgedIn(record);
  const [sessions, logs] = [await app.read('session.list'), await storedLogs(app)];
  const reminders = await app.read('reminder.list', { all: true });
  const ids = [
    ...reminders.map(({ id }) => id),
    ...told.deliveries.map(({ reminderId }) => reminderId),
    ...[...logs.values()].flatMap(messagesIn).flatMap(({ source }) => source?.reminder?.id ?? []),
  ];
  const histories = new Map();
  for (const id of new Set(ids)) histories.set(id, await app.read('reminder.history', { id }).catch(() => []));

  // While a turn is open in a session's own agent, messages wait beside its log, and runs are tried again later.
  const { db } = app.core;
  const inboxes = db.prepare('SELECT message FROM inboxes JOIN sessions ON id = session_id WHERE source_kind = ?');
  const waiting = inboxes
    .pluck()
    .all('claude-code')
    .map((message) => JSON.parse(message));
  const retrying = new Set(db.prepare('SELECT session_id FROM retries WHERE at > ?').pluck().all(app.now()));
  const found = { waiting, retrying, app, told, sessions, reminders, histories, logs, before, atRestart };
  const broken = [];
  for (const check of [
    archivingHidesNothing,
    occurrencesAddUp,
    logsMatchHistories,
    logsOnlyGrow,
    nothingAcknowledgedIsLost,
    agentsAreHeardOnce,
    thePhoneRingsOnce,
    bothSidesAgree,
    theDoctorFindsNothing,
  ])
    broken.push(...(await Array.fromAsync(check(found))));
  return { broken, atRestart };
}
