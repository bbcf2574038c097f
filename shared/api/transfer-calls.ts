import { z } from 'zod';
import type { CalendarExport, CalendarImport, Checkup, ImportReport, WrittenBackup } from '../transfer.ts';
import { id } from './arguments.ts';
import { takes } from './call.ts';

const path = z.string().min(1);
export const exportFormat = z.enum(['log', 'markdown']);

export const transferCalls = {
  /** `keepBoth` names the diverged logs to keep as second sessions. `arm` resumes the reminders that came with the logs. */
  'import.run': takes({
    paths: z.array(path).min(1),
    keepBoth: z.union([z.boolean(), z.array(id)]).optional(),
    arm: z.boolean().optional(),
  }).gives<ImportReport>(),
  'import.cancel': takes({}).gives<null>(),
  'import.findHome': takes({}).gives<string | null>(),
  /** The format goes by the file's ending, unless it is given. */
  'session.export': takes({ sessionId: id, path, format: exportFormat.optional() }).gives<{ path: string }>(),
  /** A `data:` address, or null if the image did not come with the log. */
  'session.image': takes({ sessionId: id, id }).gives<string | null>(),
  'backup.write': takes({ path }).gives<WrittenBackup>(),
  'store.examine': takes({}).gives<Checkup>(),

  /** With no session, the reminders go into one named after the calendar. */
  'calendar.import': takes({ path, sessionId: id.optional() }).gives<CalendarImport>(),
  'calendar.export': takes({ path, sessionId: id.optional() }).gives<CalendarExport>(),
};
