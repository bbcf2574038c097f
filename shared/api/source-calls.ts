import { z } from 'zod';
import type { Wording } from '../locales/wording.ts';
import type { EarlierText, SourceFolder, WayBack } from '../sources.ts';
import type { CopiesLeft, ImportReport } from '../transfer.ts';
import { id, message, path } from './arguments.ts';
import { takes } from './call.ts';

const archiveIdle = z.boolean().optional();

export const sourceCalls = {
  /** `keepBoth` names the diverged logs to keep as second sessions. `arm` resumes the reminders that came with the logs. `bringBack` names sessions that were deleted for good, and are wanted again. */
  'import.run': takes(
    {
      paths: z.array(path).min(1),
      keepBoth: z.union([z.boolean(), z.array(id)]).optional(),
      arm: z.boolean().optional(),
      bringBack: z.array(id).optional(),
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
  'source.putBack': takes({ sessionId: id }, { page: true, long: true }).gives<{
    paths: string[];
    caution?: Wording;
  }>(),
  'session.exportOriginal': takes({ sessionId: id, path }, { long: true }).gives<{ paths: string[] }>(),
  'session.earlierTexts': takes({ sessionId: id }, { page: true }).gives<EarlierText[]>(),
  'session.eraseMessage': takes(message, { page: true, long: true }).gives<CopiesLeft>(),
};
