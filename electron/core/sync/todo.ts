// What a to-do on the server says, in the terms in which it is compared with a reminder.
import { hash } from 'node:crypto';
import { LONGEST_REMINDER_TEXT, LONGEST_REMINDER_TITLE } from '../../../shared/limits.ts';
import type { Moment } from '../../../shared/sync.ts';
import { excerpt } from '../../../shared/text.ts';

export interface Fields {
  title: string;
  text: string;
  time: Moment | null;
  deadline: string | null;
  flagged: boolean;
  state: 'open' | 'done' | 'skipped';
  paused: boolean;
  /** A Dogear has deleted the series. */
  ended: boolean;
  /** Null if it does not repeat. Only compared with an earlier value from the same side. */
  rule: string | null;
  /** The occurrence of a repeat that it stands for. */
  key: Moment | null;
  order: number;
}

export interface Todo extends Fields {
  uid: string;
  /** The occurrences of another app's repeat that it names as done. */
  ticked: Moment[];
}

export type Field = keyof Fields;

/** A series has these once, though each of its to-dos repeats them. */
export const SHARED = ['title', 'text', 'flagged', 'paused', 'ended', 'rule', 'order'] as const;
export const FIELDS = [...SHARED, 'time', 'deadline', 'state', 'key'] as const;

export const BLANK: Fields = {
  title: '',
  text: '',
  time: null,
  deadline: null,
  flagged: false,
  state: 'open',
  paused: false,
  ended: false,
  rule: null,
  key: null,
  order: 0,
};

export function differences(left: Fields, right: Fields): Field[] {
  return FIELDS.filter((field) => left[field] !== right[field]);
}

export function only(source: Fields, fields: readonly Field[]): Partial<Fields> {
  return Object.fromEntries(fields.map((field) => [field, source[field]]));
}

export function cleanText(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, '')
    .trim()
    .slice(0, LONGEST_REMINDER_TEXT)
    .toWellFormed();
}

export function cleanTitle(title: string): string {
  return excerpt(cleanText(title), LONGEST_REMINDER_TITLE) || 'Untitled';
}

const OWN_UID = /^(reminder-[\da-f-]{36})(?:-(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)(\d\d)Z)?)?$/;

export function compact(moment: Moment): string {
  return moment.replace(/[-:]/g, '');
}

/** The same on every computer, so that two of them cannot make two reminders of one to-do. */
export function reminderIdOf(uid: string): string {
  const asUuid = (): string => hash('sha256', uid).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
  return OWN_UID.exec(uid)?.[1] ?? `reminder-${asUuid()}`;
}

export function uidOf(reminderId: string, key: Moment | null): string {
  return key === null ? reminderId : `${reminderId}-${compact(key)}`;
}

/** Null unless it is one occurrence of a repeat that a Dogear keeps. */
export function keyInUid(uid: string): Moment | null {
  const [, , year, month, day, hour, minute, second] = OWN_UID.exec(uid) ?? [];
  const key = `${year}-${month}-${day}${hour ? `T${hour}:${minute}:${second}Z` : ''}`;
  return year && new Date(key).toJSON()?.startsWith(key.slice(0, 10)) ? key : null;
}

/** `series`: one occurrence of Dogear's repeat. `advancing`: another app's repeat, which is one to-do that moves on. */
export function kindOf({ uid, rule }: Todo): 'plain' | 'series' | 'advancing' {
  return keyInUid(uid) ? 'series' : rule === null ? 'plain' : 'advancing';
}
