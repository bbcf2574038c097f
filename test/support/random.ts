import { hash } from 'node:crypto';

/** The same choices for the same name. */
export function randomFrom(...name) {
  let draws = 0;
  const below = (limit) => hash('md5', `${name}:${draws++}`, 'buffer').readUInt32LE() % limit;
  return { below, oneIn: (odds) => below(odds) === 0, pick: (items) => items[below(items.length || 1)] };
}
