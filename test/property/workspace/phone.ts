import assert from 'node:assert/strict';
import { minuteOf } from './system.ts';

const minuteAt = ({ time }) => minuteOf(new Date(time * 1000).toISOString());

function comesAt({ stopped, next, period }, minute) {
  return (
    !stopped && next !== null && (minute === next || (period > 0 && minute > next && (minute - next) % period === 0))
  );
}

/** Lets the phone catch up through `fault`, and holds what the server then has, and what the user is told, to the model. */
export async function expectPhoneToFollow(system, model, fault) {
  const { ntfy, core, known } = system;
  if (fault === 'restart') ntfy.restart();
  ntfy.fault = (method) => (fault === 'offline' || (fault !== 'restart' && method !== 'GET') ? fault : undefined);
  await core.phone.catchUp();
  ntfy.fault = undefined;
  const status = await core.api.call('phone.status', {});

  const rings = ntfy.rung.map(({ title, message }) => `${title} ${message}`);
  assert.equal(new Set(rings).size, rings.length, 'Something rang twice');
  const held = ntfy.scheduled.map((message) => ({ title: message.title, minute: minuteAt(message) }));
  const titleOf = ({ id }) => known.get(id).title;
  const unwanted = held.filter(
    ({ title, minute }) =>
      !model.reminders.some((reminder) => titleOf(reminder) === title && comesAt(reminder, minute)),
  );
  assert.ok(new Set(unwanted.map(({ title }) => title)).size <= status.mayStillRing.length, 'One may ring unannounced');
  if (fault) system.faultedAt = model.now;
  else assert.deepEqual(unwanted, []);
  // A request that has just been given up on may yet arrive, and is rightly counted.
  if (system.faultedAt !== model.now) assert.deepEqual(status.mayStillRing, []);

  const coveredUntil = Math.min(minuteOf(status.coveredUntil) ?? 0, model.now + 200);
  for (const reminder of model.reminders) {
    for (let minute = model.now + 1; minute <= coveredUntil; minute++) {
      const isHeld = held.some((message) => message.title === titleOf(reminder) && message.minute === minute);
      assert.ok(isHeld || !comesAt(reminder, minute), `${titleOf(reminder)} is not scheduled at ${minute}`);
    }
  }
  return held.length;
}
