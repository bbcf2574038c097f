import { onTestFinished } from 'vitest';
import { CalDavStandIn, plainClient } from './caldav-stand-in.ts';
import { testCore } from './test-core.ts';

/** A Monday, at 08:00 in Berlin. */
export const MONDAY = '2027-02-01T07:00:00Z';

export async function standIn() {
  const server = await new CalDavStandIn().listen();
  onTestFinished(() => server.close());
  return server;
}

/** A Dogear that is connected to the server, and syncs these lists. */
export async function device(
  url,
  names = ['Home'],
  { start = MONDAY, zone = 'Europe/Berlin', password = 'sécret' } = {},
) {
  const app = testCore(start, zone);
  await app.call('sync.connect', { url, user: 'me', password });
  const ids = {};
  for (const name of names) ids[name] = (await app.call('sync.add', { name })).lists.at(-1).sessionId;
  const views = async (list = names[0]) => {
    const reminders = await app.reminders({ sessionId: ids[list], all: true, inListOrder: true });
    return Promise.all(reminders.map(({ id }) => app.call('reminder.view', { id })));
  };
  const open = async (list) => (await views(list)).filter(({ state }) => state !== 'done' && state !== 'ended');
  const view = async (title) =>
    (await Promise.all(names.map(views))).flat().findLast(({ reminder }) => reminder.title === title);
  return Object.assign(app, {
    ids,
    views,
    open,
    view,
    titles: async (list) => (await open(list)).map(({ reminder }) => reminder.title),
    add: (title, when = 'someday', more = {}) => app.remind(ids[names[0]], title, when, more),
    on: async (title, type, more = {}) => app.act(type, { id: (await view(title)).reminder.id, ...more }),
    dones: async () => (await app.call('agenda.logbook')).map(({ title }) => title).sort(),
    reasons: async (title) =>
      (await app.history((await view(title)).reminder.id)).map(({ reason }) => reason).join('\n'),
    status: async () => (await app.call('sync.now')).lists[0],
    async sync() {
      const trouble = (await app.call('sync.now')).lists.find(({ fault, question }) => fault || question);
      if (trouble) throw new Error(`Not in step: ${JSON.stringify(trouble)}`);
    },
  });
}

export async function household(names = ['Home']) {
  const server = await standIn();
  const a = await device(server.url, names);
  const b = await device(server.url, names);
  const sync = async () => {
    for (const one of [a, b, a]) await one.sync();
  };
  /** Both computers are off until then. */
  const at = (instant) => Promise.all([a, b].map((one) => one.restart(instant)));
  return { server, a, b, sync, at, phone: plainClient(server, names[0]) };
}
