import type { Caller } from '../../shared/api/rpc.ts';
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
}

/** A name that matches nothing is returned as it is, so that the call that uses it reports "not found". */
function pick(name: string, candidates: Candidate[]): string {
  if (candidates.some(({ id }) => id === name)) return name;
  const starts = (id: string): boolean =>
    id.startsWith(name) || id.replace(/^(session|reminder)-/, '').startsWith(name);
  const wanted = fold(name.trim());
  const titled = candidates.filter(({ title }) => fold(title) === wanted);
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
  const liveTitles = new Set(reminders.filter(({ status }) => status !== 'ended').map(({ title }) => fold(title)));
  return pick(
    name,
    reminders.map(({ id, title, status, dueAt }) => ({
      id,
      title,
      likely: status !== 'ended' || (dueAt !== undefined && !liveTitles.has(fold(title))),
    })),
  );
}
