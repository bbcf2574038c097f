const raw = (json) => ({ [RAW]: json });
const RAW = '\0raw';

/** Values at the edges of what JSON can hold, and of what JavaScript does with them. */
const ODD_VALUES = [
  ...[null, true, false, 0, -1, 1, 2, 1.5, 2 ** 31, 2 ** 53 - 1, -(2 ** 53) + 1, 2 ** 53, 9e15, 1e300],
  ...['', ' ', '0', '\0', '\ud800', '__proto__', 'constructor', '合同', 'x'.repeat(70_000)],
  ...[[], [null], [[]], [[0, 2 ** 40]], [0, [1, 2]], {}, { length: 2 ** 32 }, { toString: 1, valueOf: 1 }],
  ...['1e999', '-0', '{"__proto__":{"type":"text"}}'].map(raw),
  ...[450, 20_000].map((depth) => raw('['.repeat(depth) + ']'.repeat(depth))),
];

function* placesIn(holder) {
  for (const [key, value] of Object.entries(holder).slice(0, 50)) {
    yield [holder, key];
    if (typeof value === 'object' && value !== null && !(RAW in value)) yield* placesIn(value);
  }
}

/** A copy with one to three changes: a value made odd, dropped, nudged, repeated, or taken from elsewhere in `donors`. */
export function mutateJson({ below, oneIn, pick }, original, donors = original) {
  const root = [structuredClone(original)];
  for (let left = oneIn(3) ? 2 + below(2) : 1; left > 0; left--) {
    const [holder, key] = pick([...placesIn(root)]);
    const [donor, donorKey] = pick([...placesIn([donors])]);
    const value = holder[key];
    const choice = below(10);
    if (choice === 0 && holder !== root) Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key];
    else if (choice === 1) holder[key] = structuredClone(donor[donorKey]);
    else if (choice === 2 && !Array.isArray(holder)) holder[donorKey] = structuredClone(donor[donorKey]);
    else if (choice < 6 && typeof value === 'number') holder[key] += pick([-1, 1]);
    else if (choice < 5 && Array.isArray(value) && left === 1) {
      // The most is more than a call can take as arguments.
      const times = JSON.stringify(value[0] ?? 0).length < 200 && oneIn(20) ? 150_000 : 2 + below(4);
      holder[key] = Array(times).fill(value[0] ?? 0);
    } else holder[key] = structuredClone(pick(ODD_VALUES));
  }
  return root[0];
}

/** Unlike `JSON.stringify`, it writes the odd values that only exist as text. */
export function toJson(value) {
  return JSON.stringify(value).replace(/\{"\\u0000raw":("(?:[^"\\]|\\.)*")\}/g, (_, json) => JSON.parse(json));
}

export function randomBytes({ below }, most = 64) {
  return Buffer.from(Array.from({ length: below(most) }, () => below(256)));
}

/** A copy with a bit flipped or a byte set, cut short, or with a stretch dropped, repeated or put in. */
export function mutateBytes(random, original) {
  const { below, oneIn, pick } = random;
  const bytes = Buffer.from(original);
  const at = below(Math.min(bytes.length, oneIn(3) ? 16 : bytes.length) || 1);
  const [head, tail] = [bytes.subarray(0, at), bytes.subarray(at)];
  const changed = pick([
    () => Buffer.concat([head, Buffer.of(tail[0] ^ (1 << below(8))), tail.subarray(1)]),
    () => Buffer.concat([head, Buffer.of(pick([0, 10, 13, 34, 92, 127, 128, 255])), tail.subarray(1)]),
    () => head,
    () => Buffer.concat([head, tail.subarray(below(40))]),
    () => Buffer.concat([head, tail.subarray(0, below(200)), tail]),
    () => Buffer.concat([head, randomBytes(random, 8), tail]),
  ])();
  return oneIn(4) ? mutateBytes(random, changed) : changed;
}
