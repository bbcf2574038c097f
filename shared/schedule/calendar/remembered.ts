const MOST_REMEMBERED = 20_000;

/** For answers that never change, and that the date libraries are slow to give. It starts afresh when it is full. */
export function remembered<Key, Value>(known: Map<Key, Value>, key: Key, work: (key: Key) => Value): Value {
  const found = known.get(key);
  if (found !== undefined || known.has(key)) return found as Value;
  if (known.size >= MOST_REMEMBERED) known.clear();
  const value = work(key);
  known.set(key, value);
  return value;
}
