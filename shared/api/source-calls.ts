import { z } from 'zod';
import type { Wording } from '../locales/wording.ts';
import { type EarlierText, SOURCE_KINDS, type SourceFolder, type WayBack } from '../sources.ts';
import type { CopiesLeft, ImportReport } from '../transfer.ts';
import { id, locale, message, path } from './arguments.ts';
import { takes } from './call.ts';

const archiveIdle = z.boolean().optional();

const kind = z.enum(SOURCE_KINDS);
const sourceId = z.string().regex(/^\w[\w.-]{3,199}$/);

export const sourceCalls = {
  /** The agent's session that a command or a tool call comes from, and the message that it is at. Its log is read first. */
  'source.findCaller': takes(
    {
      /** The agent that calls, if that is certain. */
      kind: kind.optional(),
      /** The sessions that its variables or the call name. */
      named: z.array(z.strictObject({ kind, sourceId })).max(20),
      /** The nearest first. */
      parentPids: z.array(z.int()).max(50),
      /** The call, as its agent's log records it, holds each of these. */
      words: z.array(z.string()).min(1).max(10),
      cwd: path,
      /** Says where the caller's agents keep their sessions. */
      env: z.record(z.string(), z.string()),
    },
    { long: true },
  ).gives<{ sessionId: string; messageId?: string; messageSeq?: number } | null>(),
  /** From an agent's hook. */
  'source.asksPermission': takes({ kind, sourceId, tool: z.string(), arguments: z.string() }).gives<null>(),
  /** `keepBoth` names the diverged logs to keep as second sessions. `arm` resumes the reminders that came with the logs. `bringBack` names sessions that were deleted for good, and are wanted again. */
  'import.run': takes(
    {
      paths: z.array(path).min(1),
      keepBoth: z.union([z.boolean(), z.array(id)]).optional(),
      arm: z.boolean().optional(),
      bringBack: z.array(id).optional(),
      /** Calendars and task files are only read, to show what they would bring. */
      previews: z.boolean().optional(),
      locale: locale.optional(),
    },
    { long: true },
  ).gives<ImportReport>(),
  /** With neither the app nor `serve` running, reads what the agents of these followed sessions have written since. */
  'source.catchUp': takes({ sessionIds: z.array(id) }, { long: true }).gives<null>(),
  'import.cancel': takes({}, { page: true }).gives<null>(),
  'source.list': takes({}, { page: true }).gives<SourceFolder[]>(),
  /** `archiveIdle` puts the sessions that have long been idle straight into the archive. With `kind`, it is that agent's own folder, however empty. */
  'source.follow': takes({ path, archiveIdle, kind: kind.optional() }).gives<SourceFolder[]>(),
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
