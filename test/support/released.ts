const soonestFirst = (left, right) =>
  `${left.nextAt ?? '~'} ${left.id}` < `${right.nextAt ?? '~'} ${right.id}` ? -1 : 1;

/** What a release expected of its folder, as it reads now that a snooze or a postponement has no row of its own. */
export function inOneRowEach(expected) {
  const reminders = expected.reminders
    .filter(({ snoozeOf }) => !snoozeOf)
    .map((reminder) => {
      const putOff = expected.reminders.find(({ snoozeOf, nextAt }) => snoozeOf === reminder.id && nextAt);
      if (putOff) {
        const history = reminder.history.filter(({ scheduledAt }) => scheduledAt !== putOff.postponedFrom);
        return { ...reminder, status: 'active', nextAt: putOff.nextAt, history };
      }
      // A warning used to make its reminder due.
      const isWarned = expected['due.list'].some(({ reminderId, warnsOf }) => reminderId === reminder.id && warnsOf);
      return isWarned ? { ...reminder, state: 'upcoming' } : reminder;
    });
  // Whether a command is a preset is not stored, and the presets change.
  const agents = expected['agents.list']?.map(({ preset, ...stored }) => stored);
  return { ...expected, ...(agents && { 'agents.list': agents }), reminders: reminders.sort(soonestFirst) };
}
