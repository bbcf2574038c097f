// Brings the rows into line with what the server lists, and takes the presses in it.
import { HOUR, SECOND } from '../../../../shared/instants.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import type { Transaction } from '../../base/queue.ts';
import type { PhoneContext } from './context.ts';
import { idOf, type Link } from './links.ts';
import { type MessageRow, newRow } from './message-rows.ts';
import { isOurs, keyOf, type Reply, replyIn } from './messages.ts';
import type { Listed } from './ntfy.ts';
import { planFor } from './plan.ts';

/** A request that was given up on may still reach the server. */
const STILL_ON_ITS_WAY = 30 * SECOND;

/** A note that Dogear leaves on the reply topic. While it is listed, the server has forgotten nothing since. */
export const WITNESS = 'dogear-was-here';

export function hasWitness(listing: Listed[]): boolean {
  return listing.some(({ sequence_id }) => sequence_id === WITNESS);
}

/** Those that have not been taken yet, oldest first. */
export function newReplies({ rows }: PhoneContext, link: Link, listing: Listed[]): Reply[] {
  const known = rows.of(idOf(link));
  const isNew = ({ key, bit }: Reply): boolean => {
    const row = known.get(key);
    return Boolean(row?.reminderId) && ((row as MessageRow).presses & bit) === 0;
  };
  return listing
    .flatMap((listed) => replyIn(link, listed) ?? [])
    .filter(isNew)
    .sort((left, right) => left.at - right.at);
}

function asListed(row: MessageRow, { id, time }: Listed, withdrawnAt: number, now: number): MessageRow {
  const at = time * SECOND;
  const state = at > now ? 'held' : withdrawnAt >= at || row.state === 'cleared' ? 'cleared' : 'rung';
  return { ...row, at, state, messageId: id, content: id === row.messageId ? row.content : null };
}

function compareRows(context: PhoneContext, link: Link, listing: Listed[], now: number): void {
  const { rows, settings } = context;
  const messages = new Map<string, Listed>();
  const withdrawals = new Map<string, number>();
  for (const listed of listing) {
    if (listed.topic !== link.topic || !isOurs(listed.sequence_id)) continue;
    if (listed.event === 'message') messages.set(listed.sequence_id, listed);
    else if (listed.event === 'message_delete') withdrawals.set(listed.sequence_id, listed.time * SECOND);
  }
  const known = [...rows.of(idOf(link)).values()];
  const unknown = new Set(messages.keys()).difference(new Set(known.map(({ sequenceId }) => sequenceId)));
  const found = [...unknown].map((key) => newRow({ link: idOf(link), key, at: 0, state: 'unsure' }));
  const isGone = ({ sequenceId: id }: MessageRow): boolean => !messages.has(id) && !withdrawals.has(id);
  const hasForgotten = known.some((row) => row.state === 'held' && row.at > now && isGone(row));

  for (const row of [...known, ...found]) {
    const message = messages.get(row.sequenceId);
    if (message) {
      const listed = asListed(row, message, withdrawals.get(row.sequenceId) ?? 0, now);
      if (!jsonEqual(listed, row)) rows.save(listed);
    } else if (row.state === 'rung' || row.state === 'cleared') continue;
    else if (row.at > now || !isGone(row)) {
      if (row.at > row.triedAt || now > row.triedAt + STILL_ON_ITS_WAY) rows.remove(row);
    } else if (row.state === 'unsure' && hasWitness(listing) && row.at > now - Math.min(HOUR, link.keeps / 2)) {
      // It never arrived, so it can be sent again.
      if (now > row.triedAt + STILL_ON_ITS_WAY) rows.remove(row);
    } else {
      // Whether it rang cannot be known. It is not sent again, and unless it has simply expired, the user is told.
      rows.save({ ...row, state: 'cleared' });
      if (hasForgotten || row.state === 'unsure' || row.at > now - link.keeps) settings.set('phoneLostAt', row.at);
    }
  }
}

/** A restored store does not know the messages that were handed over after its backup, but it can tell them by their keys. */
function recognise(context: PhoneContext, link: Link, now: number): void {
  const strangers = [...context.rows.of(idOf(link)).values()].filter((row) => !row.reminderId && row.triedAt === 0);
  const ringings = strangers.length > 0 ? planFor(context, link, now).ringings : undefined;
  for (const row of strangers) {
    const { reminderId, sessionId = null, of = null } = ringings?.get(row.key) ?? {};
    if (reminderId) context.rows.save({ ...row, reminderId, sessionId, of });
  }
}

function takeReplies(context: PhoneContext, transaction: Transaction, link: Link, listing: Listed[]): void {
  const { rows, reminders } = context;
  for (const { key, bit, button, at, again } of newReplies(context, link, listing)) {
    const known = rows.of(idOf(link));
    const row = known.get(key) as MessageRow;
    if (row.presses & bit) continue;
    const { reminderId, sessionId, of } = row as MessageRow & { reminderId: string; of: number };
    reminders.takePress(transaction, { reminderId, of, button, at });
    rows.save({ ...row, presses: row.presses | bit });
    // The message that the phone scheduled is that snooze's, so Dogear adds none.
    const own = again && known.get(again.sequence_id as string);
    if (!own) continue;
    rows.remove(own);
    rows.save({ ...own, key: keyOf(link, reminderId, `ring ${own.at}`), reminderId, sessionId, of });
  }
}

/** `listing` must be the whole of it, and `now` the server's time when it was asked for. */
export function takeListing(
  context: PhoneContext,
  transaction: Transaction,
  link: Link,
  listing: Listed[],
  now: number,
): void {
  compareRows(context, link, listing, now);
  recognise(context, link, now);
  takeReplies(context, transaction, link, listing);
}
