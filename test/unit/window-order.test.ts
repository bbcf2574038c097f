import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyReminderChanges, useReminders } from '../../renderer/stores/reminders.ts';

const shownIds = () => useReminders.getState().ordered.map(({ reminder }) => reminder.id);

function rowWithoutTime(id, minute, damaged) {
  const made = !damaged && { createdAt: new Date(Date.UTC(2030, 0, 1, 9, minute)).toISOString() };
  const reminder = { id, sessionId: 'home', nextAt: null, damaged, ...made };
  return { reminder, state: damaged ? 'paused' : 'someday', at: null, allDay: false };
}

test('to-dos stay in the order in which they were made, and each leaves alone, with damaged rows among them', () => {
  const reminders = fc.uniqueArray(fc.tuple(fc.uuid(), fc.boolean()), { selector: ([id]) => id, maxLength: 12 });
  fc.assert(
    fc.property(reminders, (made) => {
      applyReminderChanges({ removed: shownIds() });
      for (const [minute, [id, damaged]] of made.entries())
        applyReminderChanges({ views: [rowWithoutTime(id, minute, damaged)] });
      const idsOf = (damaged) => made.flatMap(([id, is]) => (is === damaged ? id : []));
      let expected = [...idsOf(false), ...idsOf(true).sort()];
      expect(shownIds()).toEqual(expected);

      for (const [id] of made) {
        applyReminderChanges({ removed: [id] });
        expected = expected.filter((other) => other !== id);
        expect(shownIds()).toEqual(expected);
      }
    }),
  );
});
