/** One act on one reminder, as the command line sends it. Gives the reminder's row as it then stands. */
export async function rowAfter(call, name, { id, occurrenceId, by, undoKey, ...rest }) {
  const act = name === 'snooze' ? { type: 'postpone', isSnooze: true, ...rest } : { type: name, ...rest };
  return (await call('reminder.act', { targets: [{ id, occurrenceId }], acts: [act], by, undoKey })).first;
}

/** The same, giving the reminder. */
export const actOn = async (call, name, args) => (await rowAfter(call, name, args)).reminder;

const READS = ['view', 'history', 'preview'];

/** For tests of one reminder: an act on it, or a call that reads it. Postponing gives its row. */
export const actsOn =
  (app, id) =>
  (name, args = {}) =>
    READS.includes(name)
      ? app.call(`reminder.${name}`, { id, ...args })
      : (name === 'postpone' ? rowAfter : actOn)(app.call, name, { id, ...args });
