// What the workspace and the schedule must do, one call at a time. Times are in minutes.

export const emptyModel = (sessions) => ({
  now: 0,
  reminders: [],
  sessions: Array.from({ length: sessions }, () => ({ archived: false, undoable: [], unfinished: false, cards: [] })),
});

export const armedIn = (model, session) =>
  model.reminders.filter((reminder) => reminder.session === session && !reminder.stopped && reminder.next !== null);

function arm(reminder, now) {
  const { first, period } = reminder;
  reminder.next = first > now ? first : period ? first + (Math.floor((now - first) / period) + 1) * period : null;
  reminder.status = reminder.next === null ? 'ended' : 'active';
}

function switchOn(reminder, now) {
  arm(reminder, now);
  if (reminder.next === null) Object.assign(reminder, { status: 'paused', needsNewTime: true });
}

function owed({ next, period }, now) {
  const count = next === null || next > now ? 0 : period ? Math.floor((now - next) / period) + 1 : 1;
  return Array.from({ length: count }, (_, index) => next + index * period);
}

function miss(reminder, instants) {
  if (instants.length > 0) reminder.history.push(`${instants.length} missed, ${instants[0]} to ${instants.at(-1)}`);
}

export function deliver(model, spared = () => false) {
  for (const reminder of model.reminders) {
    const instants = owed(reminder, model.now);
    if (reminder.stopped || instants.length === 0 || spared(reminder)) continue;
    miss(reminder, instants.slice(0, -1));
    reminder.history.push(`${instants.at(-1)} delivered at ${model.now}`);
    model.sessions[reminder.session].cards.push(`${reminder.id} ${instants.at(-1)}`);
    arm(reminder, model.now);
  }
}

/** Gives the refusal, if there must be one. `newId` and `undeletable` are the two things that a model cannot foresee. */
export function apply(model, { kind, id, session: index, minutes, repeats, ...call }, { newId, undeletable }) {
  const { now } = model;
  const reminder = model.reminders.find((candidate) => candidate.id === id);
  if (id && reminder.stopped)
    return kind === 'edit' && model.sessions[reminder.session].archived
      ? 'workspace/session-archived'
      : 'schedule/not-found';
  if (kind === 'edit' && call.revision !== reminder.revision) return 'schedule/stale';
  const session = model.sessions[reminder?.session ?? index];
  if (session.archived && ['create', 'edit', 'resume'].includes(kind)) return 'workspace/session-archived';
  if (reminder?.status === 'ended' && kind !== 'edit') return 'schedule/wrong-status';
  const rule = { first: now + minutes, period: repeats ? minutes : 0 };

  if (kind === 'create') {
    model.reminders.push({ id: newId, session: index, ...rule, revision: 0, history: [] });
    arm(model.reminders.at(-1), now);
  } else if (kind === 'edit') {
    miss(reminder, owed(reminder, now));
    const staysPaused = reminder.status === 'paused' && !reminder.needsNewTime;
    Object.assign(reminder, rule, { revision: reminder.revision + 1, needsNewTime: false });
    if (!staysPaused) arm(reminder, now);
  } else if (kind === 'pause') {
    miss(reminder, owed(reminder, now));
    Object.assign(reminder, { status: 'paused', next: null });
  } else if (kind === 'resume') {
    if (reminder.status === 'paused') switchOn(reminder, now);
  } else if (kind === 'restore' || kind === 'undo') {
    session.archived = false;
    if (kind === 'restore') return undefined;
    session.unfinished = false;
    for (const back of session.undoable.splice(0)) {
      back.stopped = undefined;
      if (back.next <= now) switchOn(back, now);
    }
  } else if (!session.archived) {
    const armed = armedIn(model, index);
    if (call.consent !== true && armed.some(({ id }) => !call.consent.includes(id))) return 'workspace/session-active';
    const stopped = armed.filter(({ id }) => id !== undeletable?.[0]);
    for (const each of stopped) {
      miss(each, owed(each, now));
      each.stopped = true;
    }
    if (stopped.length > 0 || !undeletable) {
      session.undoable = [...(session.unfinished ? session.undoable : []), ...stopped];
      Object.assign(session, { archived: !undeletable, unfinished: Boolean(undeletable) });
    }
    if (undeletable) return 'workspace/stop-failed';
  }
  return undefined;
}

/** In the shape of `System.observe`. */
export const observe = ({ reminders, sessions }) => ({
  sessions: sessions.map(({ archived, cards }) => ({ archived, cards: cards.toSorted() })),
  reminders: Object.fromEntries(
    reminders.map(({ id, stopped, status, next, history }) => [id, { history, ...(!stopped && { status, next }) }]),
  ),
});
