// Lines are split here, since ical.js gives up a whole entry for one bad line, garbles a date that lacks VALUE=DATE,
// and drops the RRULE parts that it does not know.
import ICAL from 'ical.js';

export interface Line {
  /** In upper case. */
  name: string;
  /** With their leading semicolon. */
  parameters: string;
  value: string;
}

export interface Component {
  type: string;
  lines: Line[];
  children: Component[];
  /** Lines that are no property. */
  strays: string[];
  /** It has its END line. */
  complete: boolean;
  /** A to-do's subtasks, as Markdown. */
  boxes?: string | undefined;
}

const TOP_LEVEL = /^V(EVENT|TODO|JOURNAL|FREEBUSY|TIMEZONE)$/;
const ALARM_PROPERTY = /^(ACTION|TRIGGER|REPEAT|DURATION|DESCRIPTION|ACKNOWLEDGED)$/;
const LINE_FORMS = [
  // A zone's name may have a colon and no quotes: TZID=GMT+05:30.
  /^(DTSTART|DTEND|DUE|RDATE|EXDATE|RECURRENCE-ID)(;.*?):\s*(\d{4}-?\d\d-?\d\d[\dTZ:,/\s-]*)$/i,
  /^([A-Z][\w.-]*)\s*(;[^:"]*(?:"[^"]*"[^:"]*)*)?:(.*)$/is,
  // These decide when it rings, so a garbled one must not be passed over.
  /^(DTSTART|RRULE|RECURRENCE-ID)()[^\w-](.*)$/is,
];

function parseLine(text: string): Line | undefined {
  for (const form of LINE_FORMS) {
    const [, name, parameters = '', value = ''] = form.exec(text) ?? [];
    if (name) return { name: name.toUpperCase(), parameters, value: value.trim() };
  }
  return undefined;
}

function emptyComponent(type: string): Component {
  return { type, lines: [], children: [], strays: [], complete: false };
}

/** Each VCALENDAR in the lines, with its entries and zones as children. A missing END line costs no other component. */
export function parseCalendars(texts: string[]): Component[] {
  let calendar = emptyComponent('VCALENDAR');
  const calendars = [calendar];
  const open: Component[] = [];
  const closeFrom = (depth: number): void => {
    while (open.length > depth) {
      const { complete, lines } = open.pop() as Component;
      // An alarm that lacks its END line has swallowed the rest of its entry.
      if (!complete) for (const line of lines) if (!ALARM_PROPERTY.test(line.name)) open.at(-1)?.lines.push(line);
    }
  };
  const begin = (type: string): void => {
    const component = emptyComponent(type);
    if (type === 'VCALENDAR' || TOP_LEVEL.test(type)) closeFrom(0);
    else if (/^(VALARM|STANDARD|DAYLIGHT)$/.test(type)) closeFrom(1);
    if (type === 'VCALENDAR') {
      calendar = component;
      calendars.push(calendar);
    } else if (open.length > 0 || TOP_LEVEL.test(type)) {
      (open.at(-1) ?? calendar).children.push(component);
      open.push(component);
    }
  };
  const end = (type: string): void => {
    const component = open.findLast((each) => each.type === type);
    if (!component) return;
    component.complete = true;
    closeFrom(open.lastIndexOf(component));
  };
  for (const text of texts) {
    const line = parseLine(text);
    const owner = open.at(-1) ?? calendar;
    if (!line) owner.strays.push(text);
    else if (line.name === 'BEGIN') begin(line.value.toUpperCase());
    else if (line.name === 'END') end(line.value.toUpperCase());
    else if (line.value) owner.lines.push(line);
  }
  return calendars;
}

export function linesOf({ lines }: Component, name: string): Line[] {
  return lines.filter((line) => line.name === name);
}

export function lineOf({ lines }: Component, name: string): Line | undefined {
  return lines.find((line) => line.name === name);
}

/** A property's first value with its escapes undone, or an empty string. */
export function textOf(component: Component, name: string): string {
  const value = lineOf(component, name)?.value ?? '';
  return (ICAL.design.icalendar.value as { text: { fromICAL(text: string): string } }).text.fromICAL(value).trim();
}

export function parameterOf({ parameters }: Line, name: string): string | undefined {
  const [, quoted, bare] = new RegExp(`;\\s*${name}\\s*=\\s*(?:"([^"]*)"|([^;]*))`, 'i').exec(parameters) ?? [];
  return (quoted ?? bare)?.trim();
}

/** ical.js escapes only the properties that it knows. */
export function escaped(text: string): string {
  return (ICAL.design.icalendar.value as { text: { toICAL(text: string): string } }).text.toICAL(text);
}
