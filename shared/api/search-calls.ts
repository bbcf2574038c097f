import { z } from 'zod';
import { LONGEST_PROJECT, LONGEST_SEARCH } from '../limits.ts';
import type { Days, Found, FromIndex, Worked } from '../search.ts';
import { SOURCE_KINDS } from '../sources.ts';
import { id, locale, text } from './arguments.ts';
import { takes } from './call.ts';

const ofIndex = {
  from: z.iso.datetime().optional(),
  to: z.iso.datetime().optional(),
  /** Without it, the answer comes from what has been indexed so far. */
  wait: z.boolean().optional(),
};

export const searchCalls = {
  'search.run': takes(
    {
      ...ofIndex,
      query: text('search', LONGEST_SEARCH),
      archived: z.boolean().optional(),
      /** `own` is for the sessions that were made here. */
      source: z.enum([...SOURCE_KINDS, 'own']).optional(),
      project: z.string().max(LONGEST_PROJECT).optional(),
      branch: z.string().max(LONGEST_PROJECT).optional(),
      /** All of this session's matches, where any other search gives a few of each. */
      sessionId: id.optional(),
      limit: z.int().min(1).max(1000).optional(),
      /** For another program. Nothing matches inside a key, and with `scope`, no agent's session outside that. */
      client: z
        .strictObject({ scope: z.strictObject({ folder: z.string(), repository: z.string().nullable() }).optional() })
        .optional(),
    },
    { page: true, long: true },
  ).gives<FromIndex<Found>>(),
  /** When sessions were worked on. With `perSession`, each one's latest time only. */
  'search.worked': takes(
    { ...ofIndex, perSession: z.boolean().optional(), limit: z.int().min(1).optional() },
    { page: true, long: true },
  ).gives<FromIndex<Worked>>(),
  /** Reads a past day or a stretch of days, such as "last Tuesday" or "March". */
  'search.days': takes(
    { text: text('search', LONGEST_SEARCH), locale: locale.optional() },
    { page: true },
  ).gives<Days>(),
  'search.rebuild': takes({}, { long: true }).gives<null>(),
};
