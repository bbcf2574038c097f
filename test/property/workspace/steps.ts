import * as fc from 'fast-check';
import { SESSIONS } from './system.ts';

const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
/** `ticks` is how far the calls under way get before the next is issued. */
const command = (kinds, fields) =>
  fc.record(
    { kind: fc.constantFrom(...kinds), ...fields, ticks: fc.constantFrom(0, 0, 1, 3, 8) },
    { noNullPrototype: true },
  );

const session = fc.nat(SESSIONS - 1);
const which = fc.nat(7);
const timing = { minutes: fc.integer({ min: 2, max: 6 }), repeats: fc.boolean() };

const anyCommand = weighted(
  [5, command(['create'], { session, ...timing })],
  [2, command(['edit'], { which, ...timing })],
  [3, command(['pause', 'resume'], { which })],
  [5, command(['archive', 'confirm', 'force'], { session })],
  [4, command(['undo', 'undo', 'restore'], { session })],
  [4, command(['deliver'], {})],
);
const fault = fc.record({ write: fc.nat(9), undoesAll: fc.boolean() });

/** A jump moves the wall clock and leaves the timer asleep; waiting moves both. */
export const stepsWithJumps = (jumps) =>
  fc.array(
    weighted(
      [
        8,
        fc.record({
          together: fc.array(anyCommand, { minLength: 1, maxLength: 5 }),
          fault: fc.option(fault, { freq: 2 }),
        }),
      ],
      [3, fc.record({ jump: jumps })],
      [1, fc.record({ wait: fc.integer({ min: 1, max: 5 }) })],
      [1, fc.constant({ restart: true })],
    ),
    { maxLength: 40, size: 'max' },
  );
