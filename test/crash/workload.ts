import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { DogearError } from '../../shared/errors.ts';
import { actOn } from '../support/acts.ts';
import { plainClient } from '../support/caldav-stand-in.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { randomFrom } from '../support/random.ts';
import { CALENDAR_RULES } from './rules.ts';
import { addFollowedTurn, catchUpWithSources, FOLLOWED, firstTitle, RENAMED, SHARED, WOKEN } from './surroundings.ts';

/** Calls one thing after another until it is killed, while turns and scheduled runs go on beside them. */
export async function workAtRandom(app, { seed, scratch }) {
  const { below, oneIn, pick } = randomFrom(seed);
  let count = 0;
  const unique = (words) => `${words} #${seed.at(-1)}.${++count}`;
  const remind = ({ sessionId }) => {
    const when = oneIn(3) ? pick(Object.keys(CALENDAR_RULES)) : `${pick(['in', 'every'])} ${2 + below(9)} minutes`;
    return app.call('reminder.add', { sessionId, title: unique(when), when, ask: sessionId !== FOLLOWED && oneIn(5) });
  };
  const finish = async () => {
    const { reminderId: id, scheduledAt } = pick(await app.read('due.list')) ?? {};
    const { occurrenceId, state, delivery } = id ? await app.read('reminder.view', { id }) : {};
    if (state !== 'due' || delivery?.scheduledAt !== scheduledAt) return;
    // Acts that share a key are undone together, so each has its own.
    const undoKey = unique(`${id} ${scheduledAt}`);
    const { changed } = await app.call('reminder.act', {
      targets: [{ id, occurrenceId }],
      acts: [{ type: 'done' }],
      undoKey,
    });
    if (changed > 0 && oneIn(2)) await app.call('reminder.undo', { undoKey });
  };
  const sleep = () => app.sleep(1 + below(8));
  const restore = ({ archivedId }) =>
    archivedId && app.call('workspace.restore', { sessionIds: [archivedId], withStopped: !oneIn(4) });
  const [{ sessionId: sharedId }] = (await app.read('sync.status')).lists;
  const phone = plainClient(app.caldav, SHARED);
  const actOnShared = async () => {
    const { id, title } = pick(await app.read('reminder.list', { sessionId: sharedId })) ?? {};
    const item = pick(phone.open());
    await pick([
      () => app.call('reminder.add', { sessionId: sharedId, title: unique('To do'), when: 'someday' }),
      () =>
        app.call('reminder.add', { sessionId: sharedId, title: unique('every 7 minutes'), when: 'every 7 minutes' }),
      () => id && actOn(app.read, 'edit', { id, title: unique(`${firstTitle(title)}${RENAMED}`) }),
      () => phone.add(unique('uid').replace(/\W/g, '-'), `SUMMARY:${unique('From the phone')}`),
      () => item && !item['X-DOGEAR-RULE'] && phone.set(item, 'STATUS:COMPLETED'),
    ])();
    if (oneIn(2)) void app.read('sync.now');
  };
  const actions = [
    actOnShared,
    actOnShared,
    () => oneIn(2) && app.call('reminder.add', { sessionId: FOLLOWED, title: unique('Waits'), when: 'when finished' }),
    remind,
    remind,
    sleep,
    sleep,
    restore,
    restore,
    ({ sessionId }) => app.call('workspace.archive', { sessionIds: [sessionId], stop: oneIn(4) ? [] : true }),
    ({ sessionId }) => app.call('session.addNote', { sessionId, text: 'A note' }),
    ({ sessionId }) =>
      app.call('session.send', { sessionId, text: unique(pick(['Use a tool', 'Hello'])), steer: oneIn(3) }),
    finish,
    () => app.call('session.send', { sessionId: WOKEN, text: unique('Hello') }),
    () => addFollowedTurn(app, unique('Followed')) ?? catchUpWithSources(app),
    async () => {
      const shown = oneIn(2) && pick(app.ntfy.rung);
      if (shown?.actions) await app.ntfy.press(shown, 'Done');
      void app.core.phone.catchUp();
    },
    ({ id }) => id && actOn(app.call, pick(['pause', 'resume', 'resume']), { id }),
    async () => {
      const id = pick(await app.read('due.list'))?.reminderId;
      return id && actOn(app.call, 'snooze', { id, when: '7 minutes' });
    },
    () => {
      if (!oneIn(3)) return undefined;
      const path = join(scratch, 'source.jsonl');
      const turns = Array.from({ length: 1 + below(4) }, (_, index) => wholeTurn(index + 1));
      writeFileSync(path, jsonl(header(`imported-${below(3)}`), numbered(turns.flat())));
      return app.call('import.run', { paths: [path] });
    },
  ];

  await app.start();
  for (;;) {
    const sessions = (await app.read('session.list')).filter(({ id }) => id !== sharedId);
    const open = sessions.filter(({ archived }) => !archived);
    const chosen = {
      sessionId: open.length < 3 ? (await app.call('session.create', {})).id : pick(open).id,
      archivedId: pick(sessions.filter(({ archived }) => archived))?.id,
      id: pick(
        (await app.read('reminder.list', { all: true })).filter(
          ({ status, sessionId, rule }) => status !== 'ended' && sessionId !== sharedId && rule.kind !== 'wait',
        ),
      )?.id,
    };
    try {
      await pick(actions)(chosen);
    } catch (error) {
      if (!(error instanceof DogearError) || /^(internal|store|log|api)/.test(error.code)) throw error;
    }
    if (app.problems.length > 0) throw new Error(app.problems[0].message);
    await setImmediate();
  }
}
