import { setImmediate as letOthersRun } from 'node:timers/promises';
import { DogearError } from '../../../shared/errors.ts';
import { MOST_CALENDAR_REMINDERS } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import type { CalendarImport } from '../../../shared/transfer.ts';
import type { Component } from './components.ts';
import { type Entry, readEntry } from './entry.ts';
import { readPart, titleOf, uidOf } from './parts.ts';
import { reasonOf, remark } from './remark.ts';
import type { RevisionRows } from './revision-rows.ts';
import { zoneResolver } from './zone-names.ts';

/** One entry for each UID in the file. Nothing is stored yet. */
export async function readEntries(
  calendars: Component[],
  { now, zone: deviceZone, usualTime }: Present,
  revisions: RevisionRows,
  report: CalendarImport,
): Promise<Entry[]> {
  const isZone = ({ type }: Component): boolean => type === 'VTIMEZONE';
  const allZones = calendars.flatMap(({ children }) => children.filter(isZone));
  const components = calendars.flatMap((calendar) => {
    // Joined files may each define a zone of the same name.
    const zoneOf = zoneResolver([...calendar.children.filter(isZone), ...allZones], now, deviceZone);
    const setting = { now, deviceZone, usualTime, zoneOf };
    return calendar.children.flatMap((component) => (isZone(component) ? [] : { component, calendar, setting }));
  });

  const entries: Entry[] = [];
  let reminders = 0;
  for (const [uid, members] of Map.groupBy(components, ({ component }) => uidOf(component))) {
    const parts = members.flatMap(({ component, calendar, setting }) => {
      try {
        return readPart(component, calendar, setting);
      } catch (error) {
        report.skipped.push(remark(titleOf(component), reasonOf(error)));
        return [];
      }
    });
    const entry = readEntry(uid, parts, revisions.find(uid), report);
    // A part that cannot be read may still want its reminder.
    entries.push(parts.length < members.length ? { ...entry, decides: () => false } : entry);
    reminders += entry.drafts.flat().filter(({ updatesOnly }) => !updatesOnly).length;
    await letOthersRun();
    if (reminders > MOST_CALENDAR_REMINDERS) {
      const limit = MOST_CALENDAR_REMINDERS.toLocaleString('en');
      throw new DogearError('calendar/unreadable', worded('calendars.calendarWouldMake', { n: limit }));
    }
  }
  return entries;
}
