import { z } from 'zod';
import {
  LONGEST_NOTE,
  LONGEST_PROJECT,
  LONGEST_SEARCH,
  LONGEST_SESSION_TITLE,
  MOST_SESSIONS_AT_ONCE,
} from '../limits.ts';
import type { Matches, OutlineEntry } from '../session/find.ts';
import { LAYOUTS, type MessageSummary, type SessionDetail, type SessionSummary } from '../session/summary.ts';
import type { TranscriptItem, TranscriptPage } from '../session/transcript.ts';
import type { CopiesLeft } from '../transfer.ts';
import type { ArchiveResult, RestoreResult } from '../workspace.ts';
import { attachments, by, id, message, neighbours, page, position, text, title } from './arguments.ts';
import { takes } from './call.ts';

const sessionIds = z.array(id).min(1).max(MOST_SESSIONS_AT_ONCE);
const sessionTitle = title(LONGEST_SESSION_TITLE);
const note = text('note', LONGEST_NOTE);

export const workspaceCalls = {
  'session.list': takes({ archived: z.boolean().optional() }).gives<SessionSummary[]>(),
  'session.page': takes(page, { page: true }).gives<SessionSummary[]>(),
  /** Open sessions whose title holds these words, latest first. */
  'session.matching': takes(
    { words: z.string().max(LONGEST_SESSION_TITLE), most: z.int().min(1).max(50) },
    { page: true },
  ).gives<SessionSummary[]>(),
  /** With no title, it is named after its first message. */
  'session.create': takes(
    { title: sessionTitle.optional(), layout: z.enum(LAYOUTS).optional() },
    { page: true },
  ).gives<SessionSummary>(),
  /** It is made if it is missing. */
  'session.inbox': takes({}, { page: true }).gives<SessionSummary>(),
  'session.setLayout': takes({ sessionId: id, layout: z.enum(LAYOUTS) }, { page: true }).gives<SessionSummary>(),
  /** Puts a list between two others. */
  'session.place': takes({ sessionId: id, ...neighbours }, { page: true }).gives<SessionSummary>(),
  /** The latest notes, oldest first. */
  'session.notes': takes({ sessionId: id }, { page: true }).gives<TranscriptItem[]>(),
  /** How the latest turn ended, and the last reply in it. Null if no turn has ended. */
  'session.lastTurn': takes({ sessionId: id }).gives<{ reasonKind: string; reply: string } | null>(),
  'session.rename': takes({ sessionId: id, title: sessionTitle.nullable() }, { page: true }).gives<SessionSummary>(),
  'session.show': takes({ sessionId: id }).gives<SessionDetail>(),
  'session.transcriptBefore': takes(
    { sessionId: id, before: position.optional() },
    { page: true },
  ).gives<TranscriptPage>(),
  'session.transcriptFrom': takes({ sessionId: id, from: position }, { page: true }).gives<TranscriptPage>(),
  /** One page that starts there, with all of the log's revisions. */
  'session.transcriptAfter': takes({ sessionId: id, from: position }, { page: true }).gives<
    TranscriptPage & { hasLater: boolean }
  >(),
  /** The words as they are typed, in any case, in all that the conversation shows. */
  'session.find': takes({ sessionId: id, words: text('search', LONGEST_SEARCH) }, { page: true }).gives<Matches>(),
  'session.outline': takes({ sessionId: id }, { page: true }).gives<OutlineEntry[]>(),
  /** For another agent: at most `limit` messages and `size` characters, from a position on, or with a negative one, the last so many. */
  'session.asText': takes(
    {
      sessionId: id,
      from: z.int(),
      limit: z.int().min(1),
      size: z.int().min(10_000).max(200_000),
      /** Gives the one message at `from`, from this character on. */
      offset: z.int().min(0).optional(),
    },
    { page: true },
  ).gives<{ text: string; next: number | null; hasEarlier: boolean }>(),
  /** A `data:` address, or null if the picture did not come with the log. */
  'session.image': takes({ sessionId: id, id }, { page: true }).gives<string | null>(),

  /** Where a message is now, by its id or as the card of an occurrence. Another agent's transcript may have been read again. */
  'session.locate': takes(
    {
      sessionId: id,
      seq: position,
      messageId: id.optional(),
      card: z.strictObject({ id, scheduledAt: z.string().max(40) }).optional(),
    },
    { page: true },
  ).gives<number>(),
  /** The id of the message at each place, or null if there is none. */
  'session.messageIds': takes({ places: z.array(z.strictObject({ sessionId: id, seq: position })).max(1000) }).gives<
    (string | null)[]
  >(),
  'session.addNote': takes({ sessionId: id, text: note, attachments }, { page: true }).gives<{
    sessionId: string;
    messageId: string;
  }>(),
  /** Each of these adds an event, and the log keeps the earlier text. */
  'note.edit': takes({ ...message, text: note, ifText: note.optional() }, { page: true }).gives<MessageSummary>(),
  'note.setPicture': takes({ ...message, id, isShown: z.boolean() }, { page: true }).gives<MessageSummary>(),
  'note.delete': takes(message, { page: true }).gives<MessageSummary>(),
  'note.undelete': takes(message, { page: true }).gives<MessageSummary>(),
  'session.setPinned': takes({ sessionIds, pinned: z.boolean() }, { page: true }).gives<SessionSummary[]>(),
  /** A project is a folder's path or any name. An empty one is none, and null the folder that the session ran in. */
  'session.setProject': takes(
    { sessionIds, project: z.string().trim().max(LONGEST_PROJECT).nullable() },
    { page: true },
  ).gives<SessionSummary[]>(),
  'session.markRead': takes({ sessionId: id }, { page: true }).gives<SessionSummary>(),
  /** `stop` lists the items that the user was shown and agreed to stop; `true` agrees to all, unseen. */
  'workspace.archive': takes(
    {
      sessionIds,
      stop: z.union([z.literal(true), z.array(id)]).optional(),
    },
    { page: true },
  ).gives<ArchiveResult>(),
  /** For good, and only archived ones. `deleted` has their subagents too. */
  'workspace.delete': takes({ sessionIds }, { page: true }).gives<{ deleted: string[] } & CopiesLeft>(),
  'draft.list': takes({}, { page: true }).gives<[name: string, text: string][]>(),
  /** It may be longer than a message can be, so that the user can shorten it. */
  'draft.save': takes(
    { name: z.string().min(1), sessionId: id.optional(), text: z.string().max(10 * LONGEST_NOTE) },
    { page: true },
  ).gives<null>(),
  'workspace.restore': takes(
    { sessionIds, withStopped: z.boolean().optional(), by },
    { page: true },
  ).gives<RestoreResult>(),
};
