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

export function newModel(rule, sessionId) {
  // `settled` holds times that were skipped, postponed or done ahead; `ring` what has rung and is not done.
  return {
    rule,
    sessionId,
    paused: false,
    settled: {},
    notOwn: {},
    postponed: [],
    ring: null,
    dones: 0,
    finished: false,
  };
}

function ownTimes({ rule }, now) {
  if (!repeats({ rule })) return rule.at > now ? [rule.at] : [];
  const times = [];
  for (let day = Math.max(rule.from, dayOf(now)); at(day, rule.minutes) < HORIZON; day++)
    if (REPEATS[rule.kind].on(day) && at(day, rule.minutes) > now) times.push(at(day, rule.minutes));
  return times;
}

/** The occurrences ahead, the postponed ones included. */
export function coming(model, now) {
  if (model.paused) return [];
  const own = ownTimes(model, now).filter((time) => !model.settled[time]);
  return [...new Set([...own, ...model.postponed.map(({ to }) => to)])].sort((left, right) => left - right);
}

/** `at` is left out where the time is not the model's business. */
export function shown(model, now) {
  const [next] = coming(model, now);
  const { ring, rule } = model;
  if (ring?.until) return { state: 'snoozed', at: Math.min(ring.until, next ?? Number.POSITIVE_INFINITY) };
  if (ring) return { state: 'due', at: ring.at };
  if (next) return { state: 'upcoming', at: next };
  if (model.paused) return { state: 'paused' };
  if (repeats(model)) return { state: 'upcoming' };
  if (rule.kind === 'afterDone') return { state: 'due', at: rule.at };
  if (model.finished) return { state: 'done' };
  return { state: rule.kind === 'someday' ? 'someday' : 'ended' };
}

/** Gives the times at which it rings in `(from, to]`. */
export function pass(model, from, to) {
  const rings = [];
  for (let now = from; ; ) {
    const [next = Number.POSITIVE_INFINITY] = coming(model, now);
    now = Math.min(next, model.ring?.until ?? next);
    if (now > to) return rings;
    rings.push(now);
    model.postponed = model.postponed.filter((one) => one.to !== now);
    model.ring = { at: now };
    if (model.rule.kind === 'once') model.finished = false;
  }
}

function settleComing(model, now, how) {
  const [next] = coming(model, now);
  model.postponed = model.postponed.filter(({ to }) => to !== next);
  if (how !== 'postponed' || ownTimes(model, now).includes(next)) model.settled[next] ??= how;
  model.notOwn[next] = !ownTimes(model, now).includes(next);
  return next;
}

function endPutOff(model, now) {
  if (model.ring?.until) model.ring = null;
  for (const { from } of model.postponed) if (from > now) delete model.settled[from];
  model.postponed = [];
}

export function retime(model, rule, now) {
  endPutOff(model, now);
  if (!repeats(model)) model.ring = null;
  Object.assign(model, { rule, finished: false });
  const own = new Set(ownTimes(model, now));
  for (const [time, how] of Object.entries(model.settled)) {
    const isOwn = own.has(Number(time));
    if (time <= now || (isOwn ? repeats(model) : how === 'done')) continue;
    delete model.settled[time];
    if (how === 'done') model.dones--;
  }
}

/** A new time of day keeps the days, and so what was skipped, done ahead, or put off to another day. */
export function newHour(model, minutes, now) {
  const rule = { ...model.rule, minutes, from: dayOf(ownTimes(model, now)[0] ?? HORIZON) };
  const own = new Set(ownTimes({ rule }, at(dayOf(now), 0)));

  const atNewHour = (time) => at(dayOf(time), minutes);
  const carried = (time) =>
    time > now && !model.notOwn[time] && own.has(atNewHour(time)) && !model.settled[atNewHour(time)]
      ? atNewHour(time)
      : time;
  const kept = (time) => (atNewHour(time) > now ? atNewHour(time) : time);
  const postponed = model.postponed.map(({ from, to }) => ({ from: carried(from), to: kept(to) }));
  const ring = dayOf(model.ring?.until) > dayOf(now) ? { ...model.ring, until: kept(model.ring.until) } : undefined;
  model.settled = Object.fromEntries(Object.entries(model.settled).map(([time, how]) => [carried(Number(time)), how]));
  model.postponed = [];
  retime(model, rule, now);
  Object.assign(model, { postponed }, ring && { ring });
}

function waitAgain(model, from) {
  model.rule = { ...model.rule, at: at(dayOf(from) + WAIT_DAYS, model.rule.minutes) };
  if (model.settled[model.rule.at] === 'done') model.dones--;
  delete model.settled[model.rule.at];
}

export const ACTS = {
  done(model, now) {
    const { ring, rule } = model;
    if (
      !ring &&
      model.lastDone === dayOf(now) &&
      rule.at === at(dayOf(now) + WAIT_DAYS, rule.minutes) &&
      rule.kind === 'afterDone'
    )
      return;
    model.lastDone = dayOf(now);
    model.dones++;
    model.ring = null;
    if (rule.kind === 'afterDone' && (!ring || rule.at <= now)) waitAgain(model, now);
    else if (rule.kind === 'once') model.finished ||= !ring || rule.at <= now;
    else if (rule.kind === 'someday') model.finished ||= !ring;
    if (!ring && rule.kind !== 'afterDone' && rule.kind !== 'someday') settleComing(model, now, 'done');
  },
  skip(model, now) {
    const skipped = settleComing(model, now, 'skipped');
    if (model.rule.kind === 'afterDone') waitAgain(model, skipped);
  },
  postpone(model, now, to) {
    if (model.ring) model.ring = { ...model.ring, until: Math.min(to, coming(model, now)[0] ?? to) };
    else if (!repeats(model))
      retime(model, model.rule.kind === 'afterDone' ? { ...model.rule, at: to } : { kind: 'once', at: to }, now);
    else if (to !== coming(model, now)[0]) {
      const earlier = model.postponed.find((one) => one.to === coming(model, now)[0]);
      const wasOwn = ownTimes(model, now).includes(earlier?.to) && !model.settled[earlier.to];
      const moved = settleComing(model, now, 'postponed');
      const from = earlier && !wasOwn ? earlier.from : moved;
      if (to === from) delete model.settled[from];
      else model.postponed.push({ from, to });
    }
  },
  pause(model, now) {
    endPutOff(model, now);
    model.paused = true;
  },
  resume(model) {
    model.paused = false;
  },
};
