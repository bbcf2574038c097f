import { examine } from '../../electron/core/backup/doctor.ts';
import { SqliteBackend } from '../../electron/core/persistence/backends/sqlite/sqlite-backend.ts';
import { acknowledgedIn } from './acknowledged.ts';
import { instantsOf } from './rules.ts';
import { agentsAreHeardOnce, catchUpWithSources, FOLLOWED, thePhoneRingsOnce } from './surroundings.ts';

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
  for (const reminder of reminders.filter(({ damaged }) => !damaged)) {
    const { id, sessionId, status, nextAt } = reminder;
    const instants = [];
    let due = null;
    for (due of instantsOf(reminder)) {
      if (due > app.now()) break;
      instants.push(due);
    }
    const records = new Map(instants.map((at) => [at, 0]));
    for (const { scheduledAt, lastAt, count } of histories.get(id)) {
      const covered = instants.filter((at) => at >= Date.parse(scheduledAt) && at <= Date.parse(lastAt));
      for (const at of covered) records.set(at, records.get(at) + 1);
      // A snooze has had other times before its present one.
      if (covered.length !== count && !reminder.snoozeOf)
        yield `${id} has a record at ${scheduledAt} that its rule does not give`;
    }
    const offSpans = [id, sessionId].flatMap((key) => told.offSpans.get(key) ?? []);
    for (const [at, times] of records) {
      if (times > 1) yield `${id} at ${iso(at)} is accounted for ${times} times`;
      if (times === 0 && !offSpans.some(({ from, until }) => at > from && at <= until))
        yield `${id} at ${iso(at)} is not accounted for`;
    }

    if (status === 'active' && (nextAt !== iso(due) || due <= app.now()))
      yield `${id} shows ${nextAt}, and is due at ${iso(due)}`;
  }
}

function* logsMatchHistories({ app, logs, histories, waiting, retrying }) {
  const { db } = app.core;
  const rows = db
    .prepare('SELECT id, definition FROM reminders UNION ALL SELECT id, definition FROM removed_reminders')
    .all();
  const stored = new Map(rows.map(({ id, definition }) => [id, JSON.parse(definition)]));
  // Snoozing a model's result shows it again, and adds nothing to the log.
  const snoozesResult = (id) => stored.get(stored.get(id)?.snoozeOf)?.action === 'ask';
  const cards = [...[...logs.values()].flatMap(messagesIn), ...waiting].flatMap(({ source }) => source?.reminder ?? []);
  const unclaimed = Map.groupBy(cards, ({ id, scheduledAt }) => `${id} at ${scheduledAt}`);
  for (const { reminderId, scheduledAt, outcome, run, reason } of [...histories.values()].flat()) {
    const name = `${reminderId} at ${scheduledAt}`;
    const inLog = unclaimed.get(name)?.length ?? 0;
    unclaimed.delete(name);
    // A run that was stopped may have begun or not.
    const hasCard = outcome === 'delivered' && !snoozesResult(reminderId) && reason !== 'Rang on your phone';
    const allowed = run?.state === 'failed' ? [0, 1] : [Number(hasCard)];
    if (!allowed.includes(inLog)) yield `${name} is ${outcome}, and in the log ${inLog} times`;
    if ((run?.state === 'waiting' && !retrying.has(run.sessionId)) || run?.state === 'running')
      yield `the run of ${name} is left ${run.state}`;
  }
  for (const name of unclaimed.keys()) yield `${name} is in the log, and not in the history`;
}

function* logsOnlyGrow({ logs, before, atRestart }) {
  for (const [id, events] of logs) if (events instanceof Error) yield `the log of ${id} does not open`;
  for (const [earlier, later] of [
    [before, atRestart],
    [atRestart, logs],
  ]) {
    for (const [id, events] of earlier) {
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
    // A snooze ends, paused or not, when its reminder next rings.
    const isOvertaken = reminder?.snoozeOf && reminder.status === 'ended';
    const paused = stopped || isOvertaken ? undefined : told.paused.get(id);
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
    await catchUpWithSources(app);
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
    theDoctorFindsNothing,
  ])
    broken.push(...(await Array.fromAsync(check(found))));
  return { broken, atRestart };
}
