import { Temporal } from 'temporal-polyfill';
import { DAY, SECOND, toIso } from '../../instants.ts';
import { remembered } from './remembered.ts';

// Wall times are handled as milliseconds on a clock that never changes, and days as whole numbers of them since 1970.

export function parseWall(text: string): number {
  return Date.parse(text.includes('T') ? `${text}Z` : text);
}

export function formatWall(wall: number): string {
  return toIso(wall).slice(0, 19);
}

export function dayOf(wall: number): number {
  return Math.floor(wall / DAY);
}

export function formatDay(day: number): string {
  return toIso(day * DAY).slice(0, 10);
}

export function dateOf(day: number): Temporal.PlainDate {
  return Temporal.PlainDate.from(formatDay(day));
}

export function dayOfDate(date: Temporal.PlainDate): number {
  return dayOf(parseWall(date.toString()));
}

export function inZone(instant: number, zone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(zone);
}

const offsetsByDay = new Map<string, Map<number, number>>();

/** No zone changes its clocks twice in a day, so a day that ends as it began has one offset. */
export function offsetAt(instant: number, zone: string): number {
  const exactly = (at: number): number => inZone(at, zone).offsetNanoseconds / 1e6;
  const atStartOf = (day: number): number => exactly(day * DAY);
  const known = remembered(offsetsByDay, zone, () => new Map<number, number>());
  const offset = remembered(known, dayOf(instant), atStartOf);
  return offset === remembered(known, dayOf(instant) + 1, atStartOf) ? offset : exactly(instant);
}

export function wallAt(instant: number, zone: string): number {
  return instant + offsetAt(instant, zone);
}

export interface ClockChange {
  at: number;
  before: number;
  after: number;
}

/** The changes of offset in `(from, to]`. */
export function* clockChanges(from: number, to: number, zone: string): Generator<ClockChange> {
  for (let cursor = inZone(from, zone); ; ) {
    const next = cursor.getTimeZoneTransition('next');
    if (!next || next.epochMilliseconds > to) return;
    yield { at: next.epochMilliseconds, before: cursor.offsetNanoseconds / 1e6, after: next.offsetNanoseconds / 1e6 };
    cursor = next;
  }
}

/**
 * The instants of these times of one day, ascending. A time that the clocks skip moves forward by the gap, and
 * one that occurs twice is the first. With `everyPass`, it is just whenever the clock shows that time.
 */
export function instantsOfDay(day: number, times: number[], zone: string, everyPass = false): number[] {
  const from = (day - 1) * DAY;
  const to = (day + 2) * DAY;
  const offset = offsetAt(from, zone);
  const [change] = offset === offsetAt(to, zone) ? [] : clockChanges(from, to, zone);
  const walls = times.map((time) => day * DAY + time * SECOND);
  if (!change) return walls.map((wall) => wall - offset);

  const instants = new Set<number>();
  for (const wall of walls) {
    const early = wall - change.before;
    const late = wall - change.after;
    const shownBefore = early < change.at;
    const shownAfter = late >= change.at;
    if (shownBefore || (!shownAfter && !everyPass)) instants.add(early);
    if (shownAfter && (everyPass || !shownBefore)) instants.add(late);
  }
  return [...instants].sort((left, right) => left - right);
}

export function instantOfWall(wall: number, zone: string): number {
  const day = dayOf(wall);
  return instantsOfDay(day, [(wall - day * DAY) / SECOND], zone)[0] as number;
}

/** A stored instant or wall time, as an instant. */
export function resolveMoment(text: string, zone: string): number {
  return text.endsWith('Z') ? Date.parse(text) : instantOfWall(parseWall(text), zone);
}
