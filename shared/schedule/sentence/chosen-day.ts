import type { PartsChange } from '../rule-parts.ts';
import type { Sentence } from './read-sentence.ts';

/** For a line that is typed under a day: that day stands for whatever its words leave open. */
export function timingOn(
  { when, said }: Pick<Sentence, 'when' | 'said'>,
  day: string | undefined,
  today: string,
): { when: string; before?: PartsChange; parts?: PartsChange } {
  if (when === '' || when === 'someday') return { when: 'someday', ...(day && { parts: { date: day } }) };
  if (day === undefined || day === today || said?.date) return { when };
  return said ? { when, parts: { date: day } } : { when, before: { date: day } };
}
