import { hash } from 'node:crypto';

/** All that a user can see of a data folder, through the api. */
export async function everythingIn(app) {
  const sessions = [];
  for (const { id: sessionId } of await app.call('session.list')) {
    const { events } = app.core.logs.inspect(sessionId);
    const imageId = /sha256:\w+/.exec(JSON.stringify(events))?.[0];
    sessions.push({
      ...(await app.call('session.show', { sessionId })),
      events: `${events.length}, sha256 ${hash('sha256', JSON.stringify(events))}`,
      image: imageId && (await app.call('session.image', { sessionId, id: imageId })),
      model: await app.call('session.model', { sessionId }),
      stopped: await app.call('reminder.listStopped', { sessionId }),
    });
  }
  const reminders = [];
  for (const reminder of await app.reminders({ all: true }))
    reminders.push({
      ...reminder,
      history: await app.history(reminder.id),
      state: (await app.call('reminder.view', { id: reminder.id })).state,
    });
  const rest = {};
  const lists = [
    'due.list',
    'work.list',
    'settings.get',
    'models.list',
    'agents.list',
    'agenda.today',
    'agenda.logbook',
    'reminder.toReview',
    'draft.list',
  ];
  for (const name of lists) rest[name] = await app.call(name);
  return JSON.parse(JSON.stringify({ sessions, reminders, ...rest }));
}
