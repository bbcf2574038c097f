import type { PartsChange } from '../rule-parts.ts';
import type { Sentence } from './read-sentence.ts';

/** For a line that is typed under a day: that day stands for whatever its words leave open. */
export function timingOn(
  { when, said, isSomeday }: Pick<Sentence, 'when' | 'said' | 'isSomeday'>,
  day: string | undefined,
  today: string,
): { when: string; before?: PartsChange; parts?: PartsChange } {
  if (when === '' || when === 'someday') return { when: 'someday', ...(day && !isSomeday && { parts: { date: day } }) };
  if (day === undefined || day === today || said?.date) return { when };
  return said ? { when, parts: { date: day } } : { when, before: { date: day } };
}
