import { z } from 'zod';
import { LONGEST_SESSION_TITLE } from '../limits.ts';
import type { SyncStatus } from '../sync.ts';
import { id, title } from './arguments.ts';
import { takes } from './call.ts';

/** From a command's environment, for an owner that has none. It is kept in memory only. */
const password = z.string().max(1000).optional();
const slow = { page: true, long: true } as const;

export const syncCalls = {
  'sync.status': takes({}, { page: true }).gives<SyncStatus>(),
  /** `trusted` are the origins that the user has agreed may get the password, besides a safe `url`'s own. */
  'sync.connect': takes(
    {
      url: z.string().trim().max(2000),
      user: z.string().trim().max(500),
      password,
      trusted: z.array(z.string().max(500)).max(10).optional(),
    },
    slow,
  ).gives<SyncStatus>(),
  'sync.disconnect': takes({}, slow).gives<SyncStatus>(),
  /** The names of the server's lists that are not synced here. */
  'sync.serverLists': takes({ password }, slow).gives<string[]>(),
  /** Joins the lists of that name, here and there, and makes whichever is missing. */
  'sync.add': takes(
    { name: title(LONGEST_SESSION_TITLE), sessionId: id.optional(), password },
    slow,
  ).gives<SyncStatus>(),
  /** Both copies stay, unless `fromServer` is set. */
  'sync.remove': takes({ sessionId: id, fromServer: z.boolean().optional(), password }, slow).gives<SyncStatus>(),
  /** Says what is to become of the reminders that the server no longer has. */
  'sync.resume': takes({ sessionId: id, missing: z.enum(['keep', 'delete']), password }, slow).gives<SyncStatus>(),
  /** Returns when both sides agree, or the status says why not. */
  'sync.now': takes({ password }, slow).gives<SyncStatus>(),
};
