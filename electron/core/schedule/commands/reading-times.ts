import { fromReply, toReply } from '../../../../shared/api/rpc.ts';
import type { ParseContext, ParsedRule } from '../../../../shared/schedule/parse-rule.ts';
import type { Transact } from '../../base/queue.ts';
import type { ScheduleContext } from '../context.ts';
import { mayTakeLong, readApart } from './slow-words.ts';

type HowToRead = Partial<Pick<ParseContext, 'locale' | 'asSpoken'>>;
type Words = HowToRead & { when?: string | undefined };

/** The reminder's fixed zone, if it has one. */
type ZoneOf = () => string | null;

export const deviceZone: ZoneOf = () => null;

/** `now` is the instant at which the words were read. */
export type ReadTime = () => ParsedRule & { now: number };

export type Reader = typeof import('../../../../shared/schedule/parse-rule.ts');

/** Loaded on first use: the phrase reader would slow every start. */
export function loadReader(): Promise<Reader> {
  return import('../../../../shared/schedule/parse-rule.ts');
}

export function parseContextFor(
  context: ScheduleContext,
  zone: string | null,
  { locale, asSpoken }: HowToRead,
): ParseContext {
  const { now, usualTime } = context.zones.present({ zone });
  const usualLocale = (): string => new Intl.DateTimeFormat().resolvedOptions().locale;
  return { now, zone: context.zones.forReading(zone), locale: locale ?? usualLocale(), usualTime, asSpoken };
}

/**
 * Gives a function, so that the words are read, or refused, at the instant at which they are acted on. Only words
 * that may take long are read beforehand.
 */
export async function readerOfTime(
  context: ScheduleContext,
  { when = '', ...how }: Words,
  zoneOf: ZoneOf,
): Promise<ReadTime> {
  if (mayTakeLong(when)) {
    const present = parseContextFor(context, zoneOf(), how);
    const reply = await toReply(() => readApart('rule', when, present));
    return () => ({ ...(fromReply(reply) as ParsedRule), now: present.now });
  }
  const { parseRule } = await loadReader();
  return () => {
    const present = parseContextFor(context, zoneOf(), how);
    return { ...parseRule(when, present), now: present.now };
  };
}

/** Takes its slot of the queue at once, unless the words may take long: then it does so when they have been read. */
export function runWithTime<Result>(
  context: ScheduleContext,
  words: Words,
  zoneOf: ZoneOf,
  task: (transact: Transact, readTime: ReadTime) => Result | Promise<Result>,
): Promise<Result> {
  const reader = (): Promise<ReadTime> => readerOfTime(context, words, zoneOf);
  return mayTakeLong(words.when ?? '')
    ? context.queue.runAfter(reader(), task)
    : context.queue.run(async (transact) => task(transact, await reader()));
}
