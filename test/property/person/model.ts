// What its owner expects of a reminder, worked out with none of the product's code. The zone is UTC+1 throughout.
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const dayOf = (instant) => Math.floor((instant + HOUR) / DAY);
export const at = (day, minutes) => day * DAY - HOUR + minutes * MINUTE;
export const minutesOf = (instant) => (instant - at(dayOf(instant), 0)) / MINUTE;
export const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
export const clock = (minutes) => new Date(minutes * MINUTE).toISOString().slice(11, 16);

const REPEATS = {
  daily: { words: 'every day', on: () => true },
  mondays: { words: 'every Monday', on: (day) => new Date(day * DAY).getUTCDay() === 1 },
  weekdays: { words: 'every weekday', on: (day) => new Date(day * DAY).getUTCDay() % 6 > 0 },
  monthly: { words: 'monthly on the 15th', on: (day) => new Date(day * DAY).getUTCDate() === 15 },
};
export const KINDS = [...Object.keys(REPEATS), 'once', 'once', 'someday', 'afterDone'];
const WAIT_DAYS = 2;

/** Late March brings the clock change, which the model does not know. */
export const HORIZON = Date.parse('2027-03-27T00:00Z');

export function ruleFor(kind, minutes, now) {
  if (kind === 'someday') return { rule: { kind }, words: 'someday' };
  if (kind === 'once') {
    const day = dayOf(now) + 1;
    return { rule: { kind, at: at(day, minutes) }, words: `${dateOf(day)} ${clock(minutes)}` };
  }
  if (kind === 'afterDone') {
    const rule = { kind, minutes, at: at(dayOf(now) + WAIT_DAYS, minutes) };
    return { rule, words: `${WAIT_DAYS} days after done at ${clock(minutes)}` };
  }
  let from = dayOf(now);
  while (!REPEATS[kind].on(from) || at(from, minutes) <= now) from++;
  return { rule: { kind, minutes, from }, words: `${REPEATS[kind].words} at ${clock(minutes)}` };
}

export const repeats = ({ rule }) => rule.kind in REPEATS;

export const NAG = 4 * HOUR;
export const WARN = 5 * HOUR;

/**
 * `settled` holds the times that were skipped or done ahead, and `due` the time of what has rung and is not done.
 * `putOff` rings at `to`. It stands in for the time `first` or for what had rung, and if it `joins`, for all up to `to`.
 */
export function newModel(rule, sessionId, now, { nags, warns }) {
  const rings = rule.kind !== 'someday';
  return {
    rule,
    sessionId,
    nags: rings && nags,
    warns: rings && warns,
    warnedUpTo: now,
    paused: false,
    settled: {},
    dones: 0,
  };
}

function ownTimes({ rule }, now) {
  if (!repeats({ rule })) return rule.at > now ? [rule.at] : [];
  const times = [];
  for (let day = Math.max(rule.from, dayOf(now)); at(day, rule.minutes) < HORIZON; day++)
    if (REPEATS[rule.kind].on(day) && at(day, rule.minutes) > now) times.push(at(day, rule.minutes));
  return times;
}

function takenAlong(model, now) {
  const { first, to, joins } = model.putOff ?? {};
  return ownTimes(model, now).filter(
    (time) => !model.settled[time] && (time === first || (joins && time > (first ?? 0) && time <= to)),
  );
}

/** The times at which it will ring, nags and warnings aside. */
export function coming(model, now) {
  if (model.paused) return [];
  const moved = takenAlong(model, now);
  const own = ownTimes(model, now).filter((time) => !model.settled[time] && !moved.includes(time));
  return [...new Set([...own, ...(model.putOff ? [model.putOff.to] : [])])].sort((left, right) => left - right);
}

const isSnooze = ({ putOff }, time) => putOff?.hasRung && putOff.to === time && !putOff.joins;

/** `at` is left out where the time is not the model's business. */
export function shown(model, now) {
  const [next] = coming(model, now);
  if (model.due) return { state: 'due', at: model.due };
  if (next) return { state: isSnooze(model, next) ? 'snoozed' : 'upcoming', at: next };
  if (model.paused) return { state: 'paused' };
  if (repeats(model)) return { state: 'upcoming' };
  return { state: model.ending ?? 'someday' };
}

/** Not between 22:00 and 07:00. */
export function nagAfter(instant) {
  const time = instant + NAG;
  const minutes = minutesOf(time);
  return minutes >= 22 * 60 ? at(dayOf(time) + 1, 7 * 60) : Math.max(time, at(dayOf(time), 7 * 60));
}

export function becomeDue(model, time, now = time) {
  Object.assign(model, { due: time, nagAt: nagAfter(now) });
}

/** Gives the rings in `(from, to]`, each with its kind. */
export function pass(model, from, to) {
  const rings = [];
  for (let now = from; ; ) {
    const ahead = coming(model, now);
    const warned = ahead.find((time) => model.warns && time - WARN > model.warnedUpTo && !isSnooze(model, time));
    const nag = model.nags && model.due && !model.paused ? model.nagAt : Infinity;
    const [next = Infinity] = ahead;
    now = Math.min(next, nag, warned ? warned - WARN : Infinity);
    if (now > to) return rings;
    if (now === warned - WARN) {
      Object.assign(model, { warning: warned, warnedUpTo: now });
      rings.push({ at: now, kind: 'warning' });
    }
    if (now === next) {
      if (model.putOff?.to === now) settlePutOff(model, now, 'rung');
      else if (model.putOff?.hasRung && !model.putOff.joins) model.putOff = undefined;
      becomeDue(model, now);
      rings.push({ at: now, kind: 'due' });
    } else if (now === nag) {
      model.nagAt = nagAfter(now);
      rings.push({ at: now, kind: 'nag' });
    }
    keepWarning(model, now);
  }
}

/** A warning goes when its occurrence rings, is settled or is moved. */
export function keepWarning(model, now) {
  if (!coming(model, now).includes(model.warning)) model.warning = undefined;
}

function settlePutOff(model, now, how) {
  for (const time of takenAlong(model, now)) model.settled[time] = how;
  model.putOff = undefined;
}

/** For a reminder with nothing put off. What was settled stays so if its time, or its day, is still the rule's. */
export function retime(model, rule, now) {
  const before = model.rule;
  if (!repeats(model)) model.due = undefined;
  Object.assign(model, { rule, ending: undefined, warnedUpTo: now });
  if (rule.kind === 'someday') Object.assign(model, { nags: false, warns: false });
  const days = Object.keys(model.settled).flatMap((time) =>
    time > now && before.kind !== 'someday' ? dayOf(Number(time)) : [],
  );
  const own = repeats(model) ? ownTimes(model, at(dayOf(now), 0)) : [];
  model.settled = Object.fromEntries(own.filter((time) => days.includes(dayOf(time))).map((time) => [time, 'carried']));
}

/** A new time of day keeps the days, and so what was skipped, done ahead, or put off to another day at the same hour. */
export function newHour(model, minutes, now) {
  const { rule, putOff } = model;
  const atNewHour = (time) => at(dayOf(time), minutes);
  const stillJoins = putOff?.joins && takenAlong(model, now).some((time) => time !== putOff.first);
  retime(model, { ...rule, minutes, from: dayOf(ownTimes(model, now)[0] ?? HORIZON) }, now);
  if (!putOff) return;
  if (putOff.first > now) putOff.first = atNewHour(putOff.first);
  if (minutesOf(putOff.to) === rule.minutes && atNewHour(putOff.to) > now) putOff.to = atNewHour(putOff.to);
  if (stillJoins) join(model, now);
}

function join(model, now) {
  const { putOff } = model;
  putOff.joins = repeats(model);
  putOff.joins &&= takenAlong(model, now).some((time) => time !== putOff.first);
  if (!putOff.joins && putOff.to === putOff.first) model.putOff = undefined;
}

function settle(model, now, how) {
  const { rule, due, putOff } = model;
  const [next] = coming(model, now);
  const hasRung = Boolean(due) || isSnooze(model, next);
  if (due) model.due = undefined;
  else if (next && putOff?.to === next) settlePutOff(model, now, how);
  else if (next && rule.kind !== 'afterDone') model.settled[next] = how;
  if (how === 'done') model.dones++;

  if (rule.kind === 'afterDone' && (!hasRung || coming({ ...model, paused: false }, now).length === 0)) {
    const from = how === 'skipped' && !hasRung ? next : now;
    Object.assign(model, {
      rule: { ...rule, at: at(dayOf(from) + WAIT_DAYS, rule.minutes) },
      settled: {},
      warnedUpTo: now,
    });
  } else if (rule.kind === 'once' || (rule.kind === 'someday' && !hasRung))
    model.ending = how === 'done' ? 'done' : 'ended';
}

export const ACTS = {
  done(model, now) {
    const { rule, due, putOff } = model;
    const isDoneAlready =
      rule.kind === 'afterDone' &&
      !due &&
      !putOff &&
      model.lastDone === dayOf(now) &&
      rule.at === at(dayOf(now) + WAIT_DAYS, rule.minutes);
    if (isDoneAlready) return;
    model.lastDone = dayOf(now);
    settle(model, now, 'done');
  },
  skip: (model, now) => settle(model, now, 'skipped'),
  postpone(model, now, to) {
    const [next] = coming(model, now);
    model.warnedUpTo = now;
    if (!model.due && !next) return retime(model, { kind: 'once', at: to }, now);
    if (model.due) model.putOff = { hasRung: true, to };
    else model.putOff = { ...(model.putOff ?? { first: next }), to };
    model.due = undefined;
    const wasJoined =
      model.putOff.joins &&
      !takenAlong({ ...model, putOff: { ...model.putOff, to: next } }, now).some((time) => time !== model.putOff.first);
    join(model, now);
    // One that joined a time which has passed since stays that later occurrence.
    if (wasJoined) model.putOff.joins = true;
  },
  pause(model) {
    model.paused = true;
  },
  resume(model, now) {
    const { putOff } = model;
    Object.assign(model, { paused: false, warnedUpTo: now, nagAt: nagAfter(now) });
    if (!(putOff?.to <= now)) return;
    if (isSnooze(model, putOff.to)) becomeDue(model, putOff.to, now);
    settlePutOff(model, now, 'missed');
  },
};
