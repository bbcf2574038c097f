// The RRULE library finds dates one at a time. Counting thousands of them takes seconds, and so does finding that a
// rule has none. Words that may ask for either are read off the writer's thread.
import { resultOf, runInThread } from '../../base/threads.ts';
import type { Readings } from '../readings.ts';
import { readTimesTask } from '../tasks.ts';

const LARGE_COUNT = /count=\d{3}|(?:\d{3}|百\p{Script=Han}*)(?:times|occurrences|次)/u;
const EACH_WEEK = /freq=(?:dai|week)ly/;

export function mayTakeLong(text: string): boolean {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '');
  const mayBeSparse = (EACH_WEEK.test(words) ? /by(?:month|yearday|setpos)/ : /by\w+=/).test(words);
  return LARGE_COUNT.test(words) || (words.includes('freq=') && mayBeSparse);
}

let latest: Promise<unknown> = Promise.resolve();

/** One at a time, so that many calls at once share one thread. */
export function readApart<Kind extends keyof Readings>(
  kind: Kind,
  ...args: Parameters<Readings[Kind]>
): Promise<ReturnType<Readings[Kind]>> {
  const read = latest.then(() => resultOf(runInThread(readTimesTask, { kind, args })));
  latest = read.catch(() => {});
  return read as Promise<ReturnType<Readings[Kind]>>;
}
