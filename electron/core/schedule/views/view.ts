import { toIso, toIsoOrNull } from '../../../../shared/instants.ts';
import type { Reminder, ValidReminder } from '../../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../../shared/schedule/rule.ts';
import type { ReminderView } from '../../../../shared/schedule/view.ts';
import type { ScheduleContext } from '../context.ts';
import { isPostponement } from '../firing/put-off.ts';
import { deliveryOf } from '../rows/rings.ts';

/** Of these rows, the one that rings first. Among equals, the first given. */
export function soonest<Row extends ValidReminder>(rows: Row[]): Row | undefined {
  return rows.reduce<Row | undefined>(
    (first, row) => (row.nextAt !== null && (!first || row.nextAt < (first.nextAt as string)) ? row : first),
    undefined,
  );
}

/** The one place that says what state a reminder is in, and which time it shows. */
export function viewOf({ rows, rings, history }: ScheduleContext, reminder: Reminder): ReminderView {
  if (reminder.damaged) return { reminder, state: 'paused', at: null, allDay: false };
  const { id, rule, status } = reminder;
  const children = rows.childrenOf(reminder).filter((child) => child.status === 'active');
  const ring = rings.unfinished(id);
  if (ring) {
    const rang = {
      reminder,
      delivery: deliveryOf(ring, reminder),
      ...(ring.result !== null && { isResult: true as const }),
      ...(ring.kind === 'warning' && { isWarning: true as const }),
    };
    const isSnoozed = ring.state === 'snoozed' && children.some((child) => !isPostponement(child));
    const next = isSnoozed ? soonest([reminder, ...children]) : undefined;
    if (next) return { ...rang, state: 'snoozed', at: next.nextAt, allDay: isAllDay(next.rule) };
    return { ...rang, state: 'due', at: toIso(ring.dueAt), allDay: ring.allDay === 1 };
  }

  const next = soonest([reminder, ...children.filter(isPostponement)]);
  if (next) {
    const postponed = next !== reminder && { postponed: true as const };
    return { reminder, state: 'upcoming', at: next.nextAt, allDay: isAllDay(next.rule), ...postponed };
  }
  if (status === 'paused') return { reminder, state: 'paused', at: null, allDay: false };
  if (status === 'active' && rule.kind === 'someday') return { reminder, state: 'someday', at: null, allDay: false };
  // Its time has passed with no ring: it was missed, or its run had nothing to say.
  if (status === 'active' && rule.kind === 'after-done')
    return { reminder, state: 'due', at: rule.at, allDay: isAllDay(rule) };
  const doneAt = (rule.kind === 'someday' ? history.lastDone(id) : history.latest(id))?.doneAt ?? null;
  return { reminder, state: doneAt === null ? 'ended' : 'done', at: toIsoOrNull(doneAt), allDay: false };
}

/** Leaves out snoozes and postponements, which show on their reminder's row. */
export function viewsOf(context: ScheduleContext, reminders: Reminder[]): ReminderView[] {
  return reminders.filter((reminder) => !context.rows.parentOf(reminder)).map((reminder) => viewOf(context, reminder));
}

/** The reminders that these stored rows are shown as, each once, and read only as they are needed. */
export function* shownFor({ rows }: ScheduleContext, ...lists: Iterable<string>[]): Generator<Reminder> {
  const seen = new Set<string>();
  for (const ids of lists) {
    for (const id of ids) {
      const row = seen.has(id) ? undefined : rows.find(id);
      const shown = row && (rows.parentOf(row) ?? row);
      if (!shown || seen.has(shown.id)) continue;
      seen.add(shown.id);
      yield shown;
    }
  }
}

/** The rows on screen for these stored rows, each once. */
export function viewsFor(context: ScheduleContext, reminders: Reminder[]): ReminderView[] {
  const shown = new Map<string, Reminder>();
  for (const reminder of reminders) {
    const row = context.rows.parentOf(reminder) ?? reminder;
    if (!shown.has(row.id)) shown.set(row.id, row);
  }
  return [...shown.values()].map((reminder) => viewOf(context, reminder));
}
