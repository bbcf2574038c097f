import { DAY, SECOND, toIso } from '../../../shared/instants.ts';
import { dayOf } from '../../../shared/schedule/calendar/wall-time.ts';
import { type Component, lineOf, textOf } from './components.ts';
import { inSeconds, type Length, NO_LENGTH, parseDuration } from './durations.ts';
import {
  atWall,
  dayMeant,
  inCalendarZone,
  instantOf,
  isDay,
  leftOut,
  type Setting,
  type Stamp,
  stampOf,
  stampsOf,
  wallOf,
} from './stamps.ts';

/** When an entry, or the first date of a series, begins and ends. */
export interface Span {
  start: Stamp;
  end: Stamp;
  /** An event's start, or a to-do's end. */
  due: Stamp;
  length: Length;
  /** The length as the file gives it: 0 if it gives none. */
  statedSeconds: number;
}

function startAndEnd(entry: Component, setting: Setting): (Stamp | undefined)[] {
  const [ends] = stampsOf(entry, entry.type === 'VTODO' ? 'DUE' : 'DTEND', setting);
  // A start that cannot be read is fatal, unless it is a to-do that says when it is due.
  const line = lineOf(entry, 'DTSTART') ?? (entry.type === 'VTODO' && !ends ? lineOf(entry, 'DUE') : undefined);
  const begins =
    entry.type === 'VTODO' && ends ? stampsOf(entry, 'DTSTART', setting)[0] : line && stampOf(line, setting);
  // Outlook writes a whole day as midnight in a zone, and marks it.
  const wholeDays = ['CDO', 'MSNCALENDAR'].some((name) =>
    /^TRUE$/i.test(textOf(entry, `X-MICROSOFT-${name}-ALLDAYEVENT`)),
  );
  return [begins, ends].map((stamp) => {
    if (stamp && wholeDays) return { moment: dayMeant(stamp.moment, setting.deviceZone), zone: undefined };
    return stamp && (begins?.zone ? stamp : inCalendarZone(stamp, setting));
  });
}

function durationOf(entry: Component, setting: Setting): Length {
  const text = textOf(entry, 'DURATION');
  const length = parseDuration(text);
  if (text && !length) setting.note(leftOut(`DURATION:${text}`));
  return length ?? NO_LENGTH;
}

/** Nothing if the entry has no date. */
export function spanOf(entry: Component, setting: Setting): Span | undefined {
  const [begins, ends] = startAndEnd(entry, setting);
  const start = begins ?? ends;
  if (!start) return undefined;
  const zone = start.zone ?? setting.deviceZone;
  const stated = ends
    ? { days: 0, seconds: (instantOf(ends, zone) - instantOf(start, zone)) / SECOND }
    : durationOf(entry, setting);
  const spanTo = (end: Stamp, length: Length): Span => ({
    start,
    end,
    due: entry.type === 'VTODO' ? end : start,
    length,
    statedSeconds: inSeconds(stated),
  });

  if (isDay(start) && (!ends || isDay(ends))) {
    const given = dayOf(ends ? wallOf(ends) - wallOf(start) : inSeconds(stated) * SECOND);
    // An event of whole days lasts at least one.
    const days = entry.type === 'VTODO' ? given : Math.max(1, given);
    return spanTo(atWall(start, wallOf(start) + days * DAY), { days, seconds: 0 });
  }
  if (ends) return spanTo(ends, stated);
  const instant = instantOf(atWall(start, wallOf(start) + stated.days * DAY), zone) + stated.seconds * SECOND;
  return spanTo({ moment: toIso(instant), zone: 'UTC' }, stated);
}
