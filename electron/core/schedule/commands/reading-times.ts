import type { ParseContext } from '../../../../shared/schedule/parse-rule.ts';
import type { ScheduleContext } from '../context.ts';
import type { NewTime } from './postpone.ts';

type HowToRead = Partial<Pick<ParseContext, 'locale' | 'asSpoken'>>;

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

/** Gives a function, so that the words are read at the instant at which they are acted on. */
export async function readNewTime(
  context: ScheduleContext,
  { when, ...how }: HowToRead & { when: string },
): Promise<() => NewTime> {
  const { parseRule } = await loadReader();
  return () => {
    const present = parseContextFor(context, null, how);
    return { rule: parseRule(when, present).rule, now: present.now };
  };
}
