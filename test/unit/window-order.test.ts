import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { viewOf } from '../../electron/core/schedule/model/view.ts';
import { applyReminderChanges, keepReminders, rowsWhere, useReminders } from '../../renderer/stores/reminders.ts';
import { bareReminder } from '../../shared/schedule/reminder.ts';

const shownIds = () => useReminders.getState().ordered.map(({ reminder }) => reminder.id);

function rowWithoutTime(id, minute, damaged) {
  const reminder = {
    ...bareReminder({ id, sessionId: 'home', title: '', status: 'active' }),
    damaged,
    ...(!damaged && { place: `a${minute.toString(36)}` }),
  };
  return viewOf({ reminder, occurrences: [] }, 0);
}

test('to-dos stay in the order in which they were made, and each leaves alone, with damaged rows among them', () => {
  const reminders = fc.uniqueArray(fc.tuple(fc.uuid(), fc.boolean()), { selector: ([id]) => id, maxLength: 12 });
  fc.assert(
    fc.property(reminders, (made) => {
      applyReminderChanges({ removed: shownIds() });
      for (const [minute, [id, damaged]] of made.entries())
        applyReminderChanges({ views: [rowWithoutTime(id, minute, damaged)] });
      const idsOf = (damaged) => made.flatMap(([id, is]) => (is === damaged ? id : []));
      let expected = [...idsOf(true).sort(), ...idsOf(false)];
      expect(shownIds()).toEqual(expected);

      for (const [id] of made) {
        applyReminderChanges({ removed: [id] });
        expected = expected.filter((other) => other !== id);
        expect(shownIds()).toEqual(expected);
      }
    }),
  );
});

test('a choice of rows follows small and large changes, also when it has missed some', () => {
  const change = fc.record({
    rows: fc.array(fc.tuple(fc.nat(99), fc.nat(35), fc.boolean()), { maxLength: 120, size: 'max' }),
    removed: fc.array(fc.nat(99)),
    step: fc.constantFrom('looked at', 'missed', 'kept for later'),
  });
  const keep = ({ reminder }) => !reminder.damaged;
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const select = rowsWhere(keep);
      for (const { rows, removed, step } of changes) {
        const views = rows.map(([id, minute, damaged]) => rowWithoutTime(`r${id}`, minute, damaged));
        (step === 'kept for later' ? keepReminders : applyReminderChanges)({
          views,
          removed: removed.map((id) => `r${id}`),
        });
        const state = useReminders.getState();
        if (step !== 'missed') expect(select(state)).toEqual(state.ordered.filter(keep));
      }
    }),
  );
});
