export type MapView<Value> = Pick<ReadonlyMap<string, Value>, 'get' | 'has' | 'values' | 'size'>;

/**
 * A new identity for a map that has changed, which is all that React needs; a copy would cost milliseconds each time.
 * It is no snapshot: an old view shows later changes too.
 */
export function viewOf<Value>(map: ReadonlyMap<string, Value>): MapView<Value> {
  return { get: (id) => map.get(id), has: (id) => map.has(id), values: () => map.values(), size: map.size };
}
