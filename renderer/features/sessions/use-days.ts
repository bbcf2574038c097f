import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { Days, FromIndex, Worked } from '../../../shared/search.ts';
import { call } from '../../api.ts';
import { explain, readingLocale } from '../../i18n.ts';
import { useAnswer } from '../../queries.ts';
import { useZone } from '../../stores/settings.ts';
import { useToday } from '../reminders/open-rows.ts';

/** While the index is catching up, and to take in new work. */
const ASK_AGAIN_AFTER = { incomplete: 200, complete: 30_000 };

export interface ReadDays {
  days?: Days;
  error?: string;
  /** For the calls that take one. Empty unless the words have been read. */
  stretch: Pick<Days, 'from' | 'to'>;
}

const NONE: ReadDays = { stretch: {} };

async function read(text: string): Promise<ReadDays> {
  try {
    const days = await call('search.days', { text, locale: readingLocale });
    const { first: _, last: __, ...stretch } = days;
    return { days, stretch };
  } catch (error) {
    return { ...NONE, error: explain(error) };
  }
}

export function useDays(typed: string): ReadDays {
  const text = typed.trim();
  const { answer } = useAnswer(['search.days', text, useToday(), useZone()], async () => (text ? read(text) : NONE), {
    keepsLast: true,
  });
  return (text && answer) || NONE;
}

export function useWorked(request: ArgsOf<'search.worked'>, enabled = true): FromIndex<Worked> | undefined {
  return useAnswer(['search.worked', request], () => call('search.worked', request), {
    enabled,
    keepsLast: true,
    refetchInterval: ({ state }) => ASK_AGAIN_AFTER[state.data?.complete ? 'complete' : 'incomplete'],
  }).answer;
}
