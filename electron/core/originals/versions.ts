// Two versions of one record: which of them stands, and what the other had.

import { isObject } from '../../../shared/json.ts';
import { maskAndCount } from '../base/secrets.ts';
import { nestsTooDeep } from '../persistence/backends/jsonl/limits.ts';
import { parsed } from '../transcripts/values.ts';

/** Their values name a state, and say nothing. */
const STATES = /^(status|version|finish|current_node|updated_at|lastUpdated|revert|children)$/;

/** A column of a database may hold JSON. */
function opened(value: unknown): unknown {
  const inner = typeof value === 'string' && value.startsWith('{"') ? parsed(value) : {};
  return Object.keys(inner).length > 0 && !nestsTooDeep(inner) ? inner : value;
}

function* lost(given: unknown, other: unknown): Generator<string> {
  const before = opened(given);
  const after = opened(other);
  if (typeof before === 'string') {
    if (before !== '' && !(typeof after === 'string' && after.startsWith(before))) yield before;
  } else if (Array.isArray(before) || isObject(before))
    for (const [key, inner] of Object.entries(before))
      if (!STATES.test(key)) yield* lost(inner, (after as Record<string, unknown> | undefined)?.[key]);
}

/** The texts of `before` that `after` neither has nor goes on from. There are none if it merely grew. */
export function textsLost(before: unknown, after: unknown): string[] {
  return nestsTooDeep(before) ? [''] : [...new Set(lost(before, after))];
}

/**
 * Whether the version in a file stands over the kept one. A copy that is put back gets a fresh time, so that alone
 * would bring a scrubbed key back.
 */
export function outranks(incoming: Buffer, kept: Buffer, isOlderFile: boolean): boolean {
  const [theirs = 0, ours = 0] = [incoming, kept].map((bytes) => maskAndCount(bytes.toString()).count);
  return theirs === ours ? !isOlderFile : theirs < ours;
}
