import { LONGEST_REMINDER_TEXT } from '../../../shared/limits.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { isAllDay, repeats } from '../../../shared/schedule/rule.ts';
import { excerpt } from '../../../shared/text.ts';
import type { Draft } from '../schedule/index.ts';
import { lineOf, textOf } from './components.ts';
import { filingOf, readOwn } from './own-properties.ts';
import { type Part, summaryOf, titleOf } from './parts.ts';
import { type Dated, isAhead, timingsOf } from './timings.ts';

/** A reminder as the file would have it. */
export interface CalendarDraft extends Draft {
  shortened: boolean;
}

export function draftsOf(
  uid: string,
  { component, revision, setting }: Part,
  dated: Dated | undefined,
  unread = '',
): CalendarDraft[] {
  const toCheck = excerpt(unread || textOf(component, 'X-DOGEAR-CHECK'), 100);
  const title = titleOf(component);
  const summary = summaryOf(component);
  const description = textOf(component, 'DESCRIPTION');
  const body = [
    unread && `When: ${unread}`,
    summary === title ? '' : summary,
    textOf(component, 'LOCATION'),
    description,
    component.boxes,
  ];
  const timings = timingsOf(component, dated, setting).map((timing) => ({
    ...timing,
    ahead: isAhead(timing, setting),
  }));
  const isOverdue = component.type === 'VTODO' && !timings.some(({ dueToday, ahead }) => dueToday || ahead);
  return timings.map((timing) => {
    const { key, alarms = [] } = timing;
    const { status, ...own } = readOwn(component, timing);
    const dueToday = Boolean(timing.dueToday) && own.rule.kind !== 'after-done';
    const mayBeDue = component.type === 'VTODO' && status === 'active' && own.action === 'notify';
    const arrivesOverdue = isOverdue && mayBeDue && 'at' in own.rule && own.rule.kind !== 'dates';
    // Apps move a repeat's date on when it is done, or leave that date out, so its latest time that has passed is owed.
    const passed =
      mayBeDue && timing.ahead && own.rule.kind === 'rrule' && !lineOf(component, 'COMPLETED')
        ? occurrencesOf(own.rule, own.zone ?? setting.deviceZone).upTo(setting.now)
        : undefined;
    const { deadline, ...filing } = filingOf(component);
    const text = body.filter(Boolean).join('\n');
    const isEvent = component.type === 'VEVENT' && !uid.startsWith('reminder-');
    const calendarKey = [uid, revision.replaces?.moment, key].join('\n');
    return {
      key: calendarKey,
      entry: uid,
      // An exported reminder has its id as its UID. An occurrence that is written apart has more after a slash.
      exportOf: uid.split('/')[0],
      content: {
        calendarKey,
        title,
        text: text.slice(0, LONGEST_REMINDER_TEXT),
        ...own,
        alarms: alarms.length > 0 ? alarms : undefined,
        ...(isEvent && { isEvent }),
        ...(toCheck && { toCheck }),
        ...(deadline && !repeats(own.rule) && { deadline }),
      },
      ...filing,
      overdue: passed === undefined ? undefined : { at: passed, allDay: isAllDay(own.rule) },
      updatesOnly: !dueToday && !timing.ahead && !arrivesOverdue,
      dueToday,
      staysOpen: isOverdue,

      status,
      shortened: text.length > LONGEST_REMINDER_TEXT,
    };
  });
}
