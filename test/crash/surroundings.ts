// A followed agent, an agent that can be woken, a phone and a sync server, and what must hold of them after a kill.

import { existsSync, readFileSync } from 'node:fs';
import { claudeSession, uuid } from '../support/agent-files.ts';
import { agentHome } from '../support/agent-home.ts';
import { CALDAV, plainClient } from '../support/caldav-stand-in.ts';
import { STAND_IN } from '../support/ntfy-stand-in.ts';

export const [WOKEN, FOLLOWED] = [uuid(11), uuid(12)];

const recordsIn = ({ path }) =>
  existsSync(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1).map(JSON.parse) : [];

export function addFollowedTurn(app, text) {
  const count = recordsIn(claudeSession(app.home, { id: FOLLOWED })).length;
  const session = claudeSession(app.home, { id: FOLLOWED, count, now: app.now });
  session.append(session.turn(text));
}

export const SHARED = 'Shared';
export const RENAMED = ' renamed';

/** What a reminder is known by. The phone keeps a former title for as long as Dogear holds back for the server's limits. */
export const firstTitle = (title) => title.split(RENAMED)[0];

export async function share(app) {
  await app.read('sync.connect', { url: CALDAV, user: 'me', password: 'secret' });
  return (await app.read('sync.add', { name: SHARED })).lists[0].sessionId;
}

/** Every title there is used once. */
export async function* bothSidesAgree({ app }) {
  const [list] = (await app.read('sync.now')).lists;
  if (!list) return;
  if (list.fault || list.question) yield `syncing reports: ${list.fault?.message ?? list.question.about}`;
  const here = (await app.read('reminder.list', { sessionId: list.sessionId })).map(({ title }) => title).sort();
  const there = plainClient(app.caldav, SHARED).titles().sort();
  if (here.join() !== there.join() || new Set(here).size < here.length)
    yield `the list has ${here}, and the server ${there}`;
  const ticked = plainClient(app.caldav, SHARED)
    .all()
    .filter(({ STATUS }) => STATUS === 'COMPLETED');
  const done = (await app.read('agenda.logbook')).filter(({ sessionId }) => sessionId === list.sessionId);
  if (ticked.length !== done.length) yield `the server has ${ticked.length} ticks, and the Logbook ${done.length}`;
}

export async function surround(app, agentCommand) {
  const { session } = agentHome(app.home, app.now, WOKEN);
  addFollowedTurn(app, 'The first');
  await app.read('import.run', { paths: [session.path] });
  await app.read('source.follow', { path: `${app.home}/.claude` });
  await app.read('agents.set', { kind: 'claude-code', command: agentCommand });
  await app.read('phone.connect', { address: STAND_IN });
  await share(app);
}

export async function catchUpWithSources({ core }) {
  core.sources.following.start();
  await core.sources.following.catchUp();
}

export async function* agentsAreHeardOnce({ app, logs }) {
  if (!app.home) return;
  const typed = recordsIn(claudeSession(app.home, { id: FOLLOWED })).flatMap(({ type, message }) =>
    type === 'user' ? message.content : [],
  );
  const stored = (logs.get(FOLLOWED) ?? []).flatMap(({ type, data }) =>
    type === 'user/message' ? data.content[0]?.text : [],
  );
  const turns = stored.filter((text) => /^(The first|Followed )/.test(text));
  if (turns.join() !== typed.join()) yield `the followed session has ${turns}, and its source ${typed}`;
  const prompts = recordsIn({ path: `${app.home}/heard.jsonl` }).flatMap(({ prompt }) => prompt ?? []);
  for (const [prompt, { length }] of Map.groupBy(prompts, String))
    if (length > 1) yield `the agent was sent "${prompt}" ${length} times`;
}

export async function* thePhoneRingsOnce({ app, reminders }) {
  if (!app.home) return;
  await app.core.phone.catchUp();
  const { coveredUntil, fault } = await app.read('phone.status');
  if (fault) yield `the phone reports: ${fault.message}`;

  const nameOf = ({ title, message }) => `${title}: ${message}`;
  for (const [name, { length }] of Map.groupBy(app.ntfy.rung, nameOf))
    if (length > 1) yield `the phone rang ${length} times for ${name}`;
  const armed = (await app.read('reminder.list')).filter(({ damaged }) => !damaged);
  const { scheduled } = app.ntfy;
  const isFor = (title) => (one) => firstTitle(one.title) === firstTitle(title);
  for (const { title } of scheduled)
    if (!armed.some(isFor(title))) yield `the phone will ring for ${title}, which is not armed`;
  for (const { title, nextAt, action } of reminders.filter((one) => armed.some(({ id }) => id === one.id))) {
    const isPromised = action === 'notify' && nextAt !== null && nextAt <= (coveredUntil ?? '');
    if (isPromised && !scheduled.filter(isFor(title)).some(({ time }) => time * 1000 === Date.parse(nextAt)))
      yield `the phone is said to be covered, and lacks ${title} at ${nextAt}`;
  }
}
