import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lookAhead, nagAfter, warningAfter } from '../../electron/core/schedule/model/look-ahead.ts';
import { firstOccurrences, occurrencesOf } from '../../shared/schedule/occurrences.ts';
import { tempDir } from './temp.ts';
import { testCore } from './test-core.ts';

export const NOW = '2027-03-01T07:00:00Z';
export const block = (name, ...lines) => [`BEGIN:${name}`, ...lines.flat(), `END:${name}`];
export const calendar = (...blocks) => `${block('VCALENDAR', 'VERSION:2.0', ...blocks).join('\r\n')}\r\n`;
export const event = (...lines) => block('VEVENT', 'UID:u1', 'SUMMARY:Dentist', ...lines);
export const todo = (...lines) => block('VTODO', 'UID:u1', 'SUMMARY:Dentist', ...lines);
export const alarm = (trigger, action = 'DISPLAY') => block('VALARM', `ACTION:${action}`, `TRIGGER${trigger}`);

export function fileWith(content) {
  const path = join(tempDir(), '日历 1.ics');
  writeFileSync(path, content);
  return path;
}
export const timesOf = ({ rule, zone }, count, now = Date.parse(NOW)) =>
  firstOccurrences(occurrencesOf(rule, zone ?? 'Europe/Berlin'), now, count);

/** When its alarms ring, earliest first: as warnings before its own times, or again after them. */
export function alarmTimesOf(reminder, count, now = Date.parse(NOW)) {
  const circumstances = { now, deviceZone: 'Europe/Berlin', usualTime: 9 * 3600, quietHours: null };
  const ahead = lookAhead({ reminder, occurrences: [] }, circumstances);
  const times = [];
  for (let at = now; times.length < count; times.push(at)) {
    at = warningAfter(reminder, ahead, circumstances, at)?.at;
    if (at === undefined) break;
  }
  for (const own of firstOccurrences(ahead, now, count))
    for (
      let at = nagAfter(reminder, own, own, circumstances);
      at < Infinity;
      at = nagAfter(reminder, own, at, circumstances)
    )
      times.push(at);
  return times.sort().slice(0, count);
}

/** When the calendar asks for a ring: at the entry's alarms, or at its own times if no alarm is ahead. */
export function askedTimesOf(reminder, count, now) {
  const alarms = alarmTimesOf(reminder, count, now);
  return alarms.length > 0 ? alarms : timesOf(reminder, count, now);
}

export async function imported(content, app = testCore(NOW)) {
  const report = await app.call('calendar.import', { path: fileWith(content) });
  const reminders = await app.reminders({ all: true });
  const times = reminders.flatMap((reminder) => askedTimesOf(reminder, 3)).sort();
  return { app, report, reminders, times: times.map((at) => new Date(at).toISOString().slice(5, 16)).join(' ') };
}

/** Imports the files in turn. `rings` is when the active reminders ring, at most `count` times in all. */
export async function importedInTurn(files, count = 8) {
  const app = testCore(NOW);
  const reports = [];
  for (const content of files) reports.push(await app.call('calendar.import', { path: fileWith(content) }));
  const reminders = await app.reminders();
  const times = reminders.flatMap((reminder) => askedTimesOf(reminder, count)).sort();
  const { skipped, changed } = reports.at(-1);
  return {
    app,
    reminders,
    rings: times
      .slice(0, count)
      .map((at) => new Date(at).toISOString().slice(5, 16))
      .join(' '),
    remarks: [...skipped, ...changed].map(({ reason }) => reason).join(' '),
  };
}
