import { DAY, HOUR, SECOND } from '../../instants.ts';
import type { Occurrences, Repeats } from '../rule.ts';
import { instantOfWall, parseWall, resolveMoment, wallAt } from './wall-time.ts';

function ending(base: Occurrences, last: number): Occurrences {
  return {
    after: (instant) => {
      const next = instant < last ? base.after(instant) : undefined;
      return next !== undefined && next <= last ? next : undefined;
    },
    upTo: (instant) => base.upTo(Math.min(instant, last)),
    countBetween: (from, to) => base.countBetween(from, Math.min(to, last + 1)),
  };
}

function excepting(base: Occurrences, except: string[], zone: string): Occurrences {
  const spans = except.map((text): [number, number] => {
    const from = resolveMoment(text, zone);
    return [from, text.includes('T') ? from + 1 : instantOfWall(parseWall(text) + DAY, zone)];
  });
  const distinct = spans.filter(
    ([from, to], index) =>
      !spans.some(([start, end], other) => start <= from && to <= end && (end - start > to - from || other < index)),
  );
  const holding = (instant: number | undefined): [number, number] | undefined =>
    distinct.find(([from, to]) => instant !== undefined && instant >= from && instant < to);
  return {
    after: (instant) => {
      let next = base.after(instant);
      for (let span = holding(next); span; span = holding(next)) next = base.after(span[1] - 1);
      return next;
    },
    upTo: (instant) => {
      let previous = base.upTo(instant);
      for (let span = holding(previous); span; span = holding(previous)) previous = base.upTo(span[0] - 1);
      return previous;
    },
    countBetween: (from, to) =>
      distinct.reduce(
        (total, [start, end]) => total - base.countBetween(Math.max(start, from), Math.min(end, to)),
        base.countBetween(from, to),
      ),
  };
}

export function withLead(instant: number, { days, seconds }: NonNullable<Repeats['lead']>, zone: string): number {
  return (days === 0 ? instant : instantOfWall(wallAt(instant, zone) - days * DAY, zone)) - seconds * SECOND;
}

function leading(base: Occurrences, lead: NonNullable<Repeats['lead']>, zone: string): Occurrences {
  const fires = (occurrence: number | undefined): number | undefined =>
    occurrence === undefined ? undefined : withLead(occurrence, lead, zone);
  /** The point among the occurrences that divides those firing up to `instant` from the rest. */
  const divide = (instant: number): number => {
    const slackForClockChange = lead.days === 0 ? 0 : 2 * HOUR;
    let point = instant + lead.days * DAY + lead.seconds * SECOND - slackForClockChange;
    for (let next = base.after(point); next !== undefined && withLead(next, lead, zone) <= instant; ) {
      point = next;
      next = base.after(point);
    }
    return point;
  };
  return {
    after: (instant) => fires(base.after(divide(instant))),
    upTo: (instant) => fires(base.upTo(divide(instant))),
    countBetween: (from, to) => base.countBetween(divide(from - 1) + 1, divide(to - 1) + 1),
  };
}

export function adjusted(base: Occurrences, { until, except, lead }: Repeats, zone: string): Occurrences {
  let occurrences = until ? ending(base, resolveMoment(until, zone)) : base;
  if (except?.length) occurrences = excepting(occurrences, except, zone);
  return lead ? leading(occurrences, lead, zone) : occurrences;
}
