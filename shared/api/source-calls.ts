import { z } from 'zod';
import type { SourceFolder, WayBack } from '../sources.ts';
import type { ImportReport } from '../transfer.ts';
import { id, path } from './arguments.ts';
import { takes } from './call.ts';

const archiveIdle = z.boolean().optional();

export const sourceCalls = {
  /** `keepBoth` names the diverged logs to keep as second sessions. `arm` resumes the reminders that came with the logs. */
  'import.run': takes(
    {
      paths: z.array(path).min(1),
      keepBoth: z.union([z.boolean(), z.array(id)]).optional(),
      arm: z.boolean().optional(),
    },
    { long: true },
  ).gives<ImportReport>(),
  'import.cancel': takes({}, { page: true }).gives<null>(),
  'import.findHome': takes({}, { page: true }).gives<string | null>(),
  'source.list': takes({}, { page: true }).gives<SourceFolder[]>(),
  /** `archiveIdle` puts the sessions that have long been idle straight into the archive. */
  'source.follow': takes({ path, archiveIdle }).gives<SourceFolder[]>(),
  /** For a page, which may choose among the folders that were found, and name no other. */
  'source.followListed': takes({ path, archiveIdle }, { page: true }).gives<SourceFolder[]>(),
  'source.unfollow': takes({ path }, { page: true }).gives<SourceFolder[]>(),
  'session.wayBack': takes({ sessionId: id }, { page: true }).gives<WayBack>(),
};
