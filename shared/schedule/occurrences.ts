import { SECOND } from '../instants.ts';
import { LAST_INSTANT, type Rule } from './rule.ts';

/** The instants of a rule. No answer takes longer for there being more of them. */
export interface Occurrences {
  /** The first one later than `instant`. */
  after(instant: number): number | undefined;
  /** The last one at or before `instant`. */
  upTo(instant: number): number | undefined;
  /** How many lie in `[from, to)`. */
  countBetween(from: number, to: number): number;
}

export function occurrencesOf(rule: Rule): Occurrences {
  return rule.kind === 'once'
    ? single(Date.parse(rule.at))
    : evenlySpaced(Date.parse(rule.start), rule.seconds * SECOND);
}

function single(at: number): Occurrences {
  return {
    after: (instant) => (at > instant ? at : undefined),
    upTo: (instant) => (at <= instant ? at : undefined),
    countBetween: (from, to) => (at >= from && at < to ? 1 : 0),
  };
}

function evenlySpaced(start: number, period: number): Occurrences {
  const countUpTo = (instant: number): number => Math.max(0, Math.floor((instant - start) / period) + 1);
  return {
    after: (instant) => {
      const next = start + countUpTo(instant) * period;
      return next <= LAST_INSTANT ? next : undefined;
    },
    upTo: (instant) => (instant < start ? undefined : start + (countUpTo(instant) - 1) * period),
    countBetween: (from, to) => Math.max(0, countUpTo(to - 1) - countUpTo(from - 1)),
  };
}

export function firstOccurrences(occurrences: Occurrences, after: number, count: number): number[] {
  const instants: number[] = [];
  while (instants.length < count) {
    const next = occurrences.after(instants.at(-1) ?? after);
    if (next === undefined) break;
    instants.push(next);
  }
  return instants;
}
