const stoppedIds = (sessions) =>
  sessions.flatMap(({ activity }) => activity.flatMap(({ items }) => items.map(({ id }) => id)));

/** Each call with its answer. The one that a kill cut off has none. */
export function callsIn(record) {
  const calls = [];
  for (const entry of record) {
    if (entry.asked) calls.push({ ...entry, cutOff: true });
    else if ('result' in entry || 'refused' in entry) Object.assign(calls.at(-1), entry, { cutOff: false });
  }
  return calls;
}

/** What the user has been told. A call that was cut off may have happened or not, so what it touches is unknown. */
export function acknowledgedIn(record) {
  const [archived, stopped, paused] = [new Map(), new Map(), new Map()];
  const [sessionOf, messages] = [new Map(), []];
  /** By "reminder instant". */
  const done = new Map();
  /** By the id of a reminder or a session: from when until when it may have been off, and so owed nothing. */
  const offSpans = new Map();
  const switchOff = (id, from) => offSpans.set(id, [...(offSpans.get(id) ?? []), { from, until: Infinity }]);
  const switchOn = (id, at) => {
    for (const span of offSpans.get(id) ?? []) span.until = Math.min(span.until, at);
  };

  for (const { asked, args, at, result: answer, refused, cutOff } of callsIn(record)) {
    if (refused) continue;
    const [act, target] = [args.acts?.[0].type, args.targets?.[0].id];
    const result = act && !args.undoKey ? answer?.first.reminder : answer;
    const [sessionId] = args.sessionIds ?? [];
    if (cutOff && sessionId) {
      archived.set(sessionId, undefined);
      for (const [id, owner] of sessionOf) if (owner === sessionId) stopped.delete(id);
    }
    if (asked === 'workspace.archive') switchOff(sessionId, at);
    if (act === 'pause') switchOff(target, at);
    if (act) paused.delete(target);
    const occurrence = args.undoKey?.split(' #')[0];
    if (occurrence) done.delete(occurrence);
    if (cutOff) continue;
    if (occurrence && result.changed > 0) done.set(occurrence, asked === 'reminder.act');

    if (asked === 'session.create') archived.set(result.id, false);
    if (asked === 'import.run') for (const { id } of result.imported) archived.set(id, false);
    if (result?.messageId) messages.push({ ...result, mustJoin: !result.asked || Boolean(result.result) });
    if (result?.rule) {
      sessionOf.set(result.id, result.sessionId);
      stopped.set(result.id, false);
      paused.set(result.id, result.status === 'paused');
      if (act === 'resume') switchOn(result.id, at);
    }
    if (asked === 'workspace.archive') {
      archived.set(sessionId, true);
      for (const id of stoppedIds(result.stopped)) if (sessionOf.has(id)) stopped.set(id, true);
    }
    if (asked === 'workspace.restore') {
      archived.set(sessionId, false);
      if (args.withStopped) switchOn(sessionId, at);
      for (const id of stoppedIds(result.broughtBack)) {
        if (sessionOf.has(id)) stopped.set(id, false);
        // A one-off whose time has passed comes back paused.
        paused.delete(id);
      }
    }
  }
  const deliveries = record.flatMap(({ delivered }) => delivered ?? []);
  return { archived, stopped, paused, messages, deliveries, offSpans, done };
}
