import { LONGEST_REMINDER_TITLE } from '../../../shared/limits.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { invalidRule } from '../../../shared/schedule/rule.ts';
import { excerpt } from '../../../shared/text.ts';
import { type Component, lineOf, parameterOf, textOf } from './components.ts';
import type { Revision } from './revisions.ts';
import { instantOf, leftOut, type Setting, stampOf, stampsOf } from './stamps.ts';

/** One VEVENT or VTODO: a whole entry, or a changed date of one. */
export interface Part {
  component: Component;
  revision: Revision;
  cancelled: boolean;
  isInvitation: boolean;
  setting: Setting;
  /** What could not be read as it is written. */
  notes: Wording[];
}

/** A message about one event, which says nothing of any other. */
export function isInvitation(calendar: Component): boolean {
  return !/^(PUBLISH)?$/i.test(textOf(calendar, 'METHOD'));
}

export function summaryOf(component: Component): string {
  return textOf(component, 'SUMMARY').replace(/\s+/g, ' ');
}

export function titleOf(component: Component): string {
  return excerpt(summaryOf(component) || textOf(component, 'DESCRIPTION'), LONGEST_REMINDER_TITLE) || 'Untitled';
}

/** An entry with no UID is known by its title and its dates. This is stored, so its form must not change. */
export function uidOf(component: Component): string {
  const dates = ['DTSTART', 'DUE'].map((name) => {
    const line = lineOf(component, name);
    return line ? `${line.parameters}:${line.value}`.replace(/^[^:]*:/, '') : '';
  });
  return textOf(component, 'UID') || `${titleOf(component)} ${dates.join('')}`;
}

export function readPart(
  component: Component,
  calendar: Component,
  shared: Omit<Setting, 'note' | 'calendarTzid'>,
): Part {
  if (component.type !== 'VEVENT' && component.type !== 'VTODO') throw invalidRule(worded('calendars.neitherEventNor'));
  if (!component.complete) throw invalidRule(worded('calendars.cutOffBefore'));
  // An extension's line would not have been used anyway.
  const notes = component.strays
    .filter((text) => !/^X-/i.test(text))
    .slice(0, 3)
    .map(leftOut);
  const setting: Setting = {
    ...shared,
    calendarTzid: textOf(calendar, 'X-WR-TIMEZONE'),
    note: (wording) => void notes.push(wording),
  };
  const replaces = lineOf(component, 'RECURRENCE-ID');
  const [written] = stampsOf(component, 'DTSTAMP', { ...setting, note: () => {} });
  const sequence = Number(textOf(component, 'SEQUENCE'));
  const revision = {
    sequence: Number.isFinite(sequence) ? sequence : 0,
    writtenAt: written && instantOf(written, 'UTC'),
    ...(replaces && {
      replaces: stampOf(replaces, setting),
      endsSeries: /^THISANDFUTURE$/i.test(parameterOf(replaces, 'RANGE') ?? ''),
    }),
  };
  const cancelled = /^CANCELL?ED$/i.test(textOf(component, 'STATUS')) || /^CANCEL$/i.test(textOf(calendar, 'METHOD'));
  return { component, revision, cancelled, isInvitation: isInvitation(calendar), setting, notes };
}

/** A changed date with no title gives only what has changed. The rest, alarms included, is its series'. */
export function completed(change: Component, series: Component | undefined): Component {
  const replaces = lineOf(change, 'RECURRENCE-ID');
  const hasDate = lineOf(change, 'DTSTART') ?? lineOf(change, 'DUE');
  const lines = replaces && !hasDate ? [...change.lines, { ...replaces, name: 'DTSTART' }] : change.lines;
  if (!series || lineOf(change, 'SUMMARY')) return { ...change, lines };
  const inherited = ['SUMMARY', 'LOCATION', 'DESCRIPTION', 'X-MICROSOFT-CDO-ALLDAYEVENT'].flatMap(
    (name) => lineOf(series, name) ?? [],
  );
  const alarms = series.children.filter((alarm) => !/^\d{8}T/i.test(textOf(alarm, 'TRIGGER')));
  return {
    ...change,
    lines: [...lines, ...inherited],
    children: change.children.length > 0 ? change.children : alarms,
  };
}
