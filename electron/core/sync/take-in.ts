// Stores what a pass has read. Changes go before deletions, in all the lists, so that a move is never taken for a deletion.

import type { Transaction } from '../base/queue.ts';
import type { SyncContext } from './context.ts';
import { deleteHere, type Fetched, type Merge, takeCurrent, takeFetched, takeMissing } from './merge.ts';
import { takeOrder } from './order.ts';
import type { Pulled } from './pull.ts';
import { KEEPS_OLD_OCCURRENCES, type List } from './rows.ts';
import { kindOf } from './todo.ts';

/** By the list's session. */
export type Faults = Map<string, unknown>;

/** It may have been archived, or taken out of syncing, while the server was answering. */
export function isStill({ rows }: SyncContext, { sessionId, url }: Pick<List, 'sessionId' | 'url'>): boolean {
  const now = rows.list(sessionId);
  return now?.url === url && !now.ended;
}

/** The open occurrence of a series, or else its latest, says what the series now is. */
function latestFirst({ reading: left }: Fetched, { reading: right }: Fetched): number {
  return (
    Number(right.state === 'open') - Number(left.state === 'open') || (right.key ?? '').localeCompare(left.key ?? '')
  );
}

function tidy({ rows, present }: SyncContext, { list, fault }: Pulled): void {
  const longAgo = present().now - KEEPS_OLD_OCCURRENCES;
  for (const item of rows.inList(list.sessionId)) {
    if (item.where !== 'there' && kindOf(item.theirs) === 'series' && item.madeAt < longAgo) rows.forget(item);
    // The server has not got what was sent, or it would have come back just now.
    else if (item.sent && item.where === 'there' && !fault) rows.save({ ...item, sent: undefined });
  }
}

export function* takeIn(
  context: SyncContext,
  transaction: Transaction,
  all: Pulled[],
  faults: Faults,
): Generator<void> {
  const { rows, reminders } = context;
  const parts = all.map((pulled) => {
    const { list, fetched } = pulled;
    const merge: Merge = {
      ...context,
      transaction,
      list,
      moved: new Set(),
      arrived: new Set(),
      ended: new Set(),
      taken: new Map(),
    };
    const { known = [], fresh = [] } = Object.groupBy(fetched, ({ name }) =>
      rows.find(list.sessionId, name)?.where === 'there' ? 'known' : 'fresh',
    );
    return { ...pulled, merge, known, fresh: fresh.sort(latestFirst) };
  });
  function* each<One>(
    select: (part: (typeof parts)[number]) => Iterable<One>,
    work: (merge: Merge, one: One) => unknown,
  ): Generator<void> {
    for (const part of parts)
      for (const one of select(part)) {
        // One to-do that cannot be taken in costs no other.
        const failure = isStill(context, part.list) && transaction.attempt(() => void work(part.merge, one));
        if (failure) faults.set(part.list.sessionId, failure.error);
        yield;
      }
  }
  yield* each(({ known }) => known, takeFetched);
  yield* each(({ fresh }) => fresh, takeFetched);
  yield* each(
    ({ merge }) => merge.ended,
    (merge, id) => reminders.sessionOf(id) === merge.list.sessionId && deleteHere(merge, id),
  );
  yield* each(
    ({ missing }) => missing,
    (merge, { name }) => takeMissing(merge, name, merge.list.answer === 'keep'),
  );
  yield* each(({ fetched }) => fetched, takeCurrent);
  for (const part of parts) {
    const { sessionId } = part.list;
    if (isStill(context, part.list)) yield* takeOrder(part.merge);
    if (!isStill(context, part.list)) continue;
    tidy(context, part);
    rows.changeList(sessionId, {
      tag: faults.has(sessionId) ? undefined : part.tag,
      hasBeenRead: true,
      answer: undefined,
    });
  }
}
