import { DogearError } from '../../../shared/errors.ts';

const doing = (run) => () => ({ generate: () => 'the input', run });

/** Parsers that are wrong on purpose, to show that the fuzzer notices. */
export const FAULTY = {
  throws: doing((input) => input.no.such.thing),
  saysInternal: doing(() => Promise.reject(new DogearError('internal', 'Oops'))),
  hangs: doing(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0)),
  fillsTheHeap: doing(() => {
    for (const kept = []; ; ) kept.push(Array(100_000).fill(0));
  }),
  fillsBuffers: doing(() => Buffer.alloc(200 * 1024 * 1024, 1)),
};
