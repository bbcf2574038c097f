import { z } from 'zod';
import { LONGEST_PROJECT, LONGEST_SEARCH } from '../limits.ts';
import type { SearchAnswer } from '../search.ts';
import { SOURCE_KINDS } from '../sources.ts';
import { id, text } from './arguments.ts';
import { takes } from './call.ts';

export const searchCalls = {
  /** Without `wait`, it answers from what has been indexed so far. */
  'search.run': takes(
    {
      query: text('search', LONGEST_SEARCH),
      archived: z.boolean().optional(),
      /** `own` is for the sessions that were made here. */
      source: z.enum([...SOURCE_KINDS, 'own']).optional(),
      project: z.string().max(LONGEST_PROJECT).optional(),
      since: z.iso.datetime().optional(),
      /** All of this session's matches, where any other search gives a few of each. */
      sessionId: id.optional(),
      limit: z.int().min(1).max(1000).optional(),
      wait: z.boolean().optional(),
      /** For another program. Nothing matches inside a key, and with `folders`, only the agents' sessions that ran in those. */
      client: z.strictObject({ folders: z.array(z.string()).optional() }).optional(),
    },
    { page: true, long: true },
  ).gives<SearchAnswer>(),
  'search.rebuild': takes({}, { long: true }).gives<null>(),
};
