import { InvalidArgumentError } from 'commander';
import type { ActiveHours } from '../../shared/schedule/reminder.ts';

/** Commander takes a null from a parser for "no value", so "none" stays a word until `orNull`. */
export function orNone<Value>(read: (text: string) => Value): (text: string) => Value | 'none' {
  return (text) => (text === 'none' ? text : read(text));
}

export function orNull<Value>(given: Value | 'none'): Value | null {
  return given === 'none' ? null : given;
}

export function clockTime(text: string): string {
  if (!/^\d\d?:\d\d$/.test(text)) throw new InvalidArgumentError('It must be a time, as in 08:00.');
  return text.padStart(5, '0');
}

export function hours(text: string): ActiveHours {
  const [, from, until] = /^(\d\d?:\d\d)-(\d\d?:\d\d)$/.exec(text) ?? [];
  if (!from || !until) throw new InvalidArgumentError('It must be two times, as in 08:00-22:00.');
  return { from: clockTime(from), until: clockTime(until) };
}
