import { z } from 'zod';
import type { CalendarExport, CalendarImport } from '../transfer.ts';
import { id, path } from './arguments.ts';
import { takes } from './call.ts';

export const calendarCalls = {
  /** With no session, the reminders go into one named after the calendar. `again` also takes those deleted here. */
  'calendar.import': takes(
    { path, sessionId: id.optional(), again: z.boolean().optional() },
    { long: true },
  ).gives<CalendarImport>(),
  /** Takes back an import of calendars or task files: by default the latest. `kept` were changed or done since, and stay. */
  'import.undo': takes({ undoKey: id.optional() }, { page: true, long: true }).gives<{
    removed: number;
    kept: number;
    /** Those that it only updated, if Dogear has closed since. */
    stayUpdated?: number;
  }>(),
  'calendar.export': takes({ path, sessionId: id.optional() }).gives<CalendarExport>(),
};
