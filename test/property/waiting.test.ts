// A reminder that waits for its agent, against a model of it, through any mix of turns, acts, archives and absences.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, SECOND, toIso } from '../../shared/instants.ts';
import { SEEDED } from '../support/seeded.ts';
import { withWaiting } from '../support/waiting.ts';

const STEPS = ['turn', 'turn', 'limit', 'turn while off', 'hours', 'days off', 'pause', 'resume', 'done', 'archive'];
const GIVES_UP_AFTER = 48 * HOUR;

/** `state` is waiting, paused or over. A limit that it has heard of gives it a time, `at`. */
function modelOf(kind, now) {
  const model = { state: 'waiting', since: now, at: null, rings: 0, limit: null };
  const ring = () => Object.assign(model, { state: 'over', rings: model.rings + 1 });
  const followLimit = (now) => {
    if (kind === 'limit' && model.state === 'waiting' && model.limit !== null) model.at = Math.max(now, model.limit);
  };
  return Object.assign(model, {
    stop(now, limit = null) {
      model.limit = limit;
      if (model.state !== 'waiting') return;
      if (kind === 'agent') ring();
      else if (kind === 'silence' || (model.at !== null && limit === null)) model.state = 'over';
      followLimit(now);
    },
    reach(now) {
      if (model.state === 'waiting' && now >= (model.at ?? model.since + GIVES_UP_AFTER)) ring();
    },
    restart(now) {
      if (kind !== 'silence' && model.at === null) model.since = now;
      followLimit(now);
    },
  });
}

const WORDS = { agent: 'when finished', limit: 'when the limit resets', silence: 'in 48 hours unless resumed' };

test('each kind rings when its model does, and never twice', { timeout: 300_000 }, () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...Object.keys(WORDS)),
      fc.array(fc.constantFrom(...STEPS), { minLength: 2, maxLength: 7 }),
      async (kind, steps) => {
        const { app, session, write, settle } = await withWaiting();
        const { now } = app.clock;
        const { id } = await app.remind(session.id, 'Look', WORDS[kind], kind === 'silence' ? {} : { giveUp: '2d' });
        const model = modelOf(kind, now());
        const act = (type) => app.call('reminder.act', { targets: [{ id }], acts: [{ type }] });
        const away = async (length, meanwhile) => {
          await app.core.close();
          app.clock.jumpTo(toIso(now() + SECOND));
          meanwhile?.();
          await app.restart(toIso(now() + length));
        };
        for (const step of steps) {
          // What becomes of a time that passes in a pause is the other models' concern.
          const mayPause = kind !== 'silence' && model.at === null;
          if (step === 'turn') await write(() => session.turn('Go')).then(() => model.stop(now()));
          else if (step === 'limit') {
            const resetsAt = now() + 5 * HOUR;
            await write(() => [session.prompt('Go'), session.limited(resetsAt)]);
            model.stop(now(), resetsAt + 60 * SECOND);
          } else if (step === 'turn while off') {
            await away(SECOND, () => session.append(session.turn('Go')));
            await write(() => []).then(() => model.stop(now()));
          } else if (step === 'hours') await away(3 * HOUR);
          else if (step === 'days off') await away(30 * HOUR);
          else if (step === 'pause' && model.state === 'waiting' && mayPause)
            await act('pause').then(() => Object.assign(model, { state: 'paused' }));
          else if (step === 'resume' && model.state === 'paused')
            await act('resume').then(() => Object.assign(model, { state: 'waiting' }).restart(now()));
          else if (step === 'done' && model.state === 'waiting')
            await act('done').then(() => Object.assign(model, { state: 'over' }));
          else if (step === 'archive') {
            await app.archive(session.id, true).then(() => app.restore(session.id));
            model.restart(now());
          }
          await settle(0);
          model.reach(now());
          const cards = (await app.texts(session.id)).filter((text) => text.startsWith('Look'));
          const status = { waiting: 'active', paused: 'paused', over: 'ended' }[model.state];
          expect([(await app.reminder(id)).status, cards.length], step).toEqual([status, model.rings]);
        }
        await app.core.close();
      },
    ),
    { ...SEEDED, numRuns: 40 },
  ),
);
