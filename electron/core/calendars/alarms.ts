import ICAL from 'ical.js';
import { SECOND } from '../../../shared/instants.ts';
import type { Repeats } from '../../../shared/schedule/rule.ts';
import { FOR_OTHERS } from './own-properties.ts';

export type Lead = NonNullable<Repeats['lead']>;

function leadOf(duration: ICAL.Duration): Lead {
  const days = duration.weeks * 7 + duration.days;
  const sign = duration.isNegative ? 1 : -1;
  return { days: sign * days || 0, seconds: sign * (Math.abs(duration.toSeconds()) - days * 86_400) || 0 };
}

/** Each alarm as a lead before the start, or as an instant of its own. */
export function alarmsOf(entry: ICAL.Component, lengthSeconds: number): (Lead | number)[] {
  return entry.getAllSubcomponents('valarm').flatMap((alarm) => {
    const trigger = alarm.getFirstProperty('trigger');
    // Apple's calendars mark "no alarm" with an alarm whose action is NONE.
    if (!trigger || String(alarm.getFirstPropertyValue('action')).toUpperCase() === 'NONE') return [];
    if (alarm.hasProperty(FOR_OTHERS)) return [];
    const value = trigger.getFirstValue();
    if (value instanceof ICAL.Time) return value.toUnixTime() * SECOND;
    const lead = leadOf(value as ICAL.Duration);
    const fromEnd = String(trigger.getParameter('related')).toUpperCase() === 'END';
    return fromEnd ? { ...lead, seconds: lead.seconds - lengthSeconds } : lead;
  });
}
