// Runs beside the writer, since one entry's dates can take seconds to work out.

import { DogearError } from '../../../shared/errors.ts';
import { MOST_REMINDERS_OF_A_FILE } from '../../../shared/limits.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Present } from '../../../shared/schedule/day-rules.ts';
import { PAGE } from '../base/pausing.ts';
import { openReader } from '../store/open-store.ts';
import { type Component, textOf } from './components.ts';
import { calendarsIn } from './decode.ts';
import { type Entry, type Remarks, readEntry } from './entry.ts';
import { isInvitation, readPart, titleOf, uidOf } from './parts.ts';
import { reasonOf, remark } from './remark.ts';
import { RevisionRows } from './revision-rows.ts';
import { parseRevisions, type Revision } from './revisions.ts';
import { asList } from './subtasks.ts';
import { zoneResolver } from './zone-names.ts';

interface Request {
  storePath: string;
  path: string;
  bytes: Uint8Array;
  present: Present;
}

export interface EntryPage extends Remarks {
  /** The calendar's own name, if it has one. */
  ownName: string | undefined;
  isInvitation: boolean;
  entries: Entry[];
}

function asStored(revisions: Revision[]): Revision[] {
  return parseRevisions(JSON.stringify(revisions));
}

/** One entry for each UID in the file. Nothing is stored yet. */
export function* readEntries({ storePath, path, bytes, present }: Request): Generator<EntryPage> {
  const { now, zone: deviceZone, usualTime } = present;
  const calendars = calendarsIn(path, bytes);
  const isZone = ({ type }: Component): boolean => type === 'VTIMEZONE';
  const allZones = calendars.flatMap(({ children }) => children.filter(isZone));
  const components = calendars.flatMap((calendar) => {
    // Joined files may each define a zone of the same name.
    const zoneOf = zoneResolver([...calendar.children.filter(isZone), ...allZones], now, deviceZone);
    const setting = { now, deviceZone, usualTime, zoneOf };
    return asList(calendar.children).flatMap((component) =>
      isZone(component) ? [] : { component, calendar, setting },
    );
  });

  const about = {
    ownName: calendars.map((calendar) => textOf(calendar, 'X-WR-CALNAME')).find(Boolean),
    isInvitation: calendars.some(isInvitation),
  };
  const newPage = (): EntryPage => ({ ...about, entries: [], skipped: [], changed: [] });
  using db = openReader(storePath);
  const known = new RevisionRows(db);
  let page = newPage();
  let reminders = 0;
  for (const [uid, members] of Map.groupBy(components, ({ component }) => uidOf(component))) {
    const parts = members.flatMap(({ component, calendar, setting }) => {
      try {
        return readPart(component, calendar, setting);
      } catch (error) {
        page.skipped.push(remark(titleOf(component), reasonOf(error)));
        return [];
      }
    });
    const { drafts, revisions, changes, standing, decides } = readEntry(uid, parts, known.find(uid), page);
    page.entries.push({
      uid,
      drafts,
      revisions: asStored(revisions),
      changes: asStored(changes),
      standing: asStored(standing),
      // A part that cannot be read may still want its reminder.
      decides: parts.length < members.length ? { only: [] } : decides,
    });
    reminders += drafts.flat().filter(({ updatesOnly }) => !updatesOnly).length;
    if (reminders > MOST_REMINDERS_OF_A_FILE) {
      const limit = MOST_REMINDERS_OF_A_FILE.toLocaleString('en');
      throw new DogearError('calendar/unreadable', worded('calendars.calendarWouldMake', { n: limit }));
    }
    if (page.entries.length < PAGE) continue;
    yield page;
    page = newPage();
  }
  yield page;
}
