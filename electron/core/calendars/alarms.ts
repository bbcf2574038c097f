import { worded } from '../../../shared/locales/wording.ts';
import { SHORTEST_INTERVAL_SECONDS } from '../../../shared/schedule/rule.ts';
import { excerpt } from '../../../shared/text.ts';
import { type Component, lineOf, parameterOf, textOf } from './components.ts';
import { inSeconds, type Lead, minus, NO_LENGTH, parseDuration } from './durations.ts';
import { FOR_OTHERS } from './own-properties.ts';
import { inCalendarZone, instantOf, type Setting, type Stamp, stampOf, stampsOf } from './stamps.ts';

const MOST_REPEATS = 50;

type Trigger = { at: number } | { lead: Lead; fromEnd: boolean };

export interface Alarm {
  trigger: Trigger;
  /** Seconds from the trigger to each ring. The first is 0. */
  rings: number[];
  /** The user has dismissed every trigger up to this instant. */
  acknowledged: number;
}

function triggerOf(alarm: Component, start: Stamp | undefined, setting: Setting): Trigger | undefined {
  const line = lineOf(alarm, 'TRIGGER');
  if (!line) return undefined;
  const offset = parseDuration(line.value);
  if (offset) return { lead: minus(NO_LENGTH, offset), fromEnd: /^END$/i.test(parameterOf(line, 'RELATED') ?? '') };
  try {
    const stamp = stampOf(line, setting);
    return { at: instantOf(start?.zone ? stamp : inCalendarZone(stamp, setting), start?.zone ?? setting.deviceZone) };
  } catch {
    return undefined;
  }
}

function ringsOf(alarm: Component, setting: Setting): number[] {
  const asked = Number(textOf(alarm, 'REPEAT'));
  if (asked === 0) return [0];
  const gap = inSeconds(parseDuration(textOf(alarm, 'DURATION')) ?? NO_LENGTH);
  const canRepeat = Number.isInteger(asked) && asked > 0 && gap >= SHORTEST_INTERVAL_SECONDS;
  const repeats = canRepeat ? Math.min(asked, MOST_REPEATS) : 0;
  if (!canRepeat) setting.note(worded('calendars.alarmRingsOnce'));
  else if (repeats < asked) setting.note(worded('calendars.alarmRepeatsCut', { n: repeats }));
  return Array.from({ length: repeats + 1 }, (_, index) => index * gap);
}

/** An alarm that cannot be read is noted, and costs no other. */
export function alarmsOf(entry: Component, start: Stamp | undefined, setting: Setting): Alarm[] {
  // In Dogear's own export, REPEAT only shows the nag to other programs.
  const nags = lineOf(entry, 'X-DOGEAR-NAG') !== undefined;
  return entry.children.flatMap((alarm) => {
    // Apple's calendars mark "no alarm" with an alarm whose action is NONE.
    if (alarm.type !== 'VALARM' || /^NONE$/i.test(textOf(alarm, 'ACTION')) || lineOf(alarm, FOR_OTHERS)) return [];
    const trigger = triggerOf(alarm, start, setting);
    if (!trigger) {
      const text = excerpt(`TRIGGER:${textOf(alarm, 'TRIGGER')}`, 80);
      setting.note(worded('calendars.alarmLeftOut', { text }));
      return [];
    }
    // Thunderbird keeps one such time for all of an entry's alarms.
    const dismissals = [...stampsOf(alarm, 'ACKNOWLEDGED', setting), ...stampsOf(entry, 'X-MOZ-LASTACK', setting)];
    const acknowledged = Math.max(...dismissals.map((stamp) => instantOf(stamp, 'UTC')));
    return { trigger, rings: nags ? [0] : ringsOf(alarm, setting), acknowledged };
  });
}
