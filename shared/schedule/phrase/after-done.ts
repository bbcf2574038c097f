import { toIso } from '../../instants.ts';
import { countedFrom, instantAt, withWait } from '../day-rules.ts';
import { type AfterDoneRule, SHORTEST_INTERVAL_SECONDS, tooFrequent } from '../rule.ts';
import { readStart, splitClauses } from './clauses.ts';
import { DAY_SECONDS, takeClocks } from './clock.ts';
import { DURATION, readDuration } from './duration.ts';
import { notUnderstood, Phrase, type Reading } from './phrase.ts';

export const DONE =
  "(?:it is |it's |i am |i'm |i |the |last )*(?:done|did(?: it)?|do it|completion|completed|finished|finish|last time)";
const AFTER_DONE = new RegExp(`(?:\\bevery )?\\b(${DURATION}) (?:after|from|since) ${DONE}\\b`);

/** "3 days after done at 18:00, starting tomorrow". With no start, the first wait begins now. */
export function readAfterDone(text: string, reading: Reading): AfterDoneRule | undefined {
  const [words, length] = AFTER_DONE.exec(text) ?? [];
  if (!words || !length) return undefined;
  const clauses = splitClauses(text.replace(words, ' '));
  const { core, start: _, ...others } = clauses;
  if (Object.keys(others).length > 0) throw notUnderstood(text.replace(words, '').trim());

  const duration = readDuration(length);
  if (duration.months + duration.days === 0 && duration.seconds < SHORTEST_INTERVAL_SECONDS) throw tooFrequent();
  const phrase = new Phrase(core);
  const [said, another] = takeClocks(phrase, reading);
  phrase.finish();
  if (another !== undefined || (said !== undefined && duration.seconds > 0)) throw notUnderstood(core.trim());

  const start = readStart(clauses, reading);
  const time = duration.seconds > 0 ? undefined : (said ?? start?.time ?? reading.kept?.times[0]);
  const wait = { ...duration, ...(time !== undefined && { time: time % DAY_SECONDS }) };
  const present = { now: reading.now, zone: reading.zone(), usualTime: reading.usualTime };
  const before = reading.kept?.rule;
  if (!start && before?.kind === 'after-done') return withWait(before, wait, present);
  if (!start && before?.kind !== 'once')
    return { kind: 'after-done', ...wait, at: countedFrom(wait, reading.now, present) };
  const day = (start?.day ?? reading.kept?.day) as number;
  const first = start && !start.allDay ? start.at : instantAt(day, time ?? reading.usualTime, present.zone);
  return { kind: 'after-done', ...wait, at: toIso(first) };
}
