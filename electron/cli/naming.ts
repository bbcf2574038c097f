import type { Caller } from '../../shared/api/rpc.ts';
import type { Reminder } from '../../shared/schedule/reminder.ts';
import { fold } from '../../shared/search.ts';
import type { SessionSummary } from '../../shared/session/summary.ts';
import { displayTitle } from '../../shared/session/summary.ts';
import { CommandError } from './command-error.ts';

const SHORTEST_PREFIX = 4;
const MOST_LISTED = 10;
const WHOLE_ID = /^(session|reminder)-[0-9a-f-]{36}$/;

interface Candidate {
  id: string;
  title: string;
  /** Of two with the same title, the one that the command is more likely meant for. */
  likely: boolean;
  byIdOnly?: boolean;
}

/** A name that matches nothing is returned as it is, so that the call that uses it reports "not found". */
function pick(name: string, candidates: Candidate[]): string {
  if (candidates.some(({ id }) => id === name)) return name;
  const starts = (id: string): boolean =>
    id.startsWith(name) || id.replace(/^(session|reminder)-/, '').startsWith(name);
  const wanted = fold(name.trim());
  const titled = candidates.filter(({ title, byIdOnly }) => !byIdOnly && fold(title) === wanted);
  const fits = new Set([
    ...(titled.some(({ likely }) => likely) ? titled.filter(({ likely }) => likely) : titled),
    ...(name.length >= SHORTEST_PREFIX ? candidates.filter(({ id }) => starts(id)) : []),
  ]);
  const listed = [...fits].slice(0, MOST_LISTED).map(({ id, title }) => ({ id, title }));
  if (fits.size <= 1) return listed[0]?.id ?? name;
  const choices = listed.map(({ id, title }) => `\n  ${id}  ${title}`).join('');
  throw new CommandError('cli/ambiguous', `"${name}" could mean any of ${fits.size}. Use an id:${choices}`, {
    details: { candidates: listed },
  });
}

/** As `findSessions`, among sessions that are not in the store. */
export function findAmong(sessions: { id: string; title: string }[], name: string): string | undefined {
  const found = pick(
    name,
    sessions.map((session) => ({ ...session, likely: true })),
  );
  return sessions.find(({ id }) => id === found)?.id;
}

/** Each name is an id, the start of one, or a whole title in any case. */
export async function findSessions(call: Caller, names: string[], archived = false): Promise<string[]> {
  if (names.every((name) => WHOLE_ID.test(name))) return names;
  const sessions = await call('session.list', {});
  return names.map((name) => pickSession(sessions, name, archived));
}

export function pickSession(sessions: SessionSummary[], name: string, archived: boolean): string {
  return pick(
    name,
    sessions.map((session) => ({
      id: session.id,
      title: displayTitle(session),
      likely: session.archived === archived,
    })),
  );
}

export async function findSession(call: Caller, name: string): Promise<string> {
  return (await findSessions(call, [name]))[0] as string;
}

export async function findReminder(call: Caller, name: string): Promise<string> {
  if (WHOLE_ID.test(name)) return name;
  const reminders = await call('reminder.list', { all: true });
  // A snooze has its reminder's title, so it is named by its id alone.
  const parentOf = (reminder: Reminder): string | undefined => (reminder.damaged ? undefined : reminder.snoozeOf);
  const ids = new Set(reminders.map(({ id }) => id));
  const liveTitles = new Set(
    reminders.filter((one) => one.status !== 'ended' && !parentOf(one)).map(({ title }) => fold(title)),
  );
  const putOff = reminders.filter(({ status }) => status === 'active').map(parentOf);
  const unfinished = new Set([...putOff, ...(await call('due.list', {})).map(({ reminderId }) => reminderId)]);
  return pick(
    name,
    reminders.map((reminder) => ({
      id: reminder.id,
      title: reminder.title,
      likely: reminder.status !== 'ended' || (unfinished.has(reminder.id) && !liveTitles.has(fold(reminder.title))),
      byIdOnly: ids.has(parentOf(reminder) ?? ''),
    })),
  );
}
