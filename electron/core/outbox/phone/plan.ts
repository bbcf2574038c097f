// Compares what should be with the server with what is. It changes nothing.
import { hash } from 'node:crypto';
import { DAY, MINUTE, SECOND } from '../../../../shared/instants.ts';
import { MOST_EXTRAS_AHEAD, type Ringing } from '../../../../shared/phone.ts';
import type { PhoneContext } from './context.ts';
import { idOf, type Link } from './links.ts';
import type { MessageRow } from './message-rows.ts';
import { keyOf, messagesFor } from './messages.ts';
import type { Publication } from './ntfy.ts';

const MOST_AHEAD = 100;
/** Of those, what nags and frequent rules get however many others there are. */
const KEPT_FOR_EXTRAS = 30;
const MOST_LATE = 10;
/** The server looks for what is due every ten seconds, and takes no delay that is shorter. */
export const SERVER_TICK = 13 * SECOND;
export const OLDEST_SENT = 7 * DAY;

export interface Wanted {
  key: string;
  /** Null for at once. */
  at: number | null;
  /** It gives way to the others when the allowance runs low. */
  isExtra: boolean;
  publication: Publication;
  content: string;
  ringing?: Ringing;
}

export interface Plan {
  rows: Map<string, MessageRow>;
  /** What may still ring and should not, soonest first. */
  withdraw: MessageRow[];
  /** The most pressing first. */
  publish: Wanted[];
  /** What is to be handed over again only to put it in order, soonest first. */
  reorder: Wanted[];
  /** What the phone shows, and has been settled. */
  clear: MessageRow[];
  /** All that was looked at, by key. */
  ringings: Map<string, Ringing>;
  /** Ids of the outbox's rows that need nothing more. */
  settled: number[];
  /** The first ring that the server does not have, with and without the frequent rules. */
  firstMissing: { all: number; ordinary: number };
}

export function mayStillRing({ state, at }: MessageRow, now: number): boolean {
  return state !== 'cleared' && at + SERVER_TICK > now;
}

function isExtra({ frequent, kind }: Ringing): boolean {
  return frequent || kind === 'nag';
}

function wanted(key: string, at: number | null, publication: Publication): Wanted {
  return { key, at, isExtra: false, publication, content: hash('sha256', JSON.stringify(publication)).slice(0, 16) };
}

/** Soonest first, with no frequent rule taking the place of an ordinary one. */
function chooseAhead(coming: Ringing[]): Ringing[] {
  const ordinary = coming.filter((ringing) => !isExtra(ringing));
  // In turns, so that a rule of every minute leaves room for one of every hour.
  const extras = [...Map.groupBy(coming.filter(isExtra), ({ reminderId }) => reminderId).values()]
    .flatMap((own) => own.slice(0, MOST_EXTRAS_AHEAD).map((ringing, turn) => ({ ringing, turn })))
    .sort((left, right) => left.turn - right.turn)
    .slice(0, Math.max(KEPT_FOR_EXTRAS, MOST_AHEAD - ordinary.length));
  return [...ordinary.slice(0, MOST_AHEAD - extras.length), ...extras.map(({ ringing }) => ringing)];
}

/** What has rung here and the server has not had: results, and what came too soon or too late to be handed over. */
function owedNow(
  { outbox, settings, host }: PhoneContext,
  ringingsOf: (id: string) => Ringing[],
  rowOf: (ringing: Ringing) => MessageRow | undefined,
): { owed: Ringing[]; settled: number[] } {
  const now = host.clock.now();
  const since = Math.max(settings.get('phoneSince') ?? now, now - OLDEST_SENT);
  const owed = [] as Ringing[];
  const settled = [] as number[];
  let late = 0;
  for (const [index, { id, reminderId, state }] of outbox.rowsOf('phone').reverse().entries()) {
    if (state === 'held') continue;
    const isWorthALook = state === 'owed' && index < 2 * MOST_AHEAD;
    const ringing = isWorthALook ? ringingsOf(reminderId).findLast(({ hasRung }) => hasRung) : undefined;
    const row = ringing && rowOf(ringing);
    if (!ringing || ringing.at < since || row?.state === 'rung' || row?.state === 'cleared') settled.push(id);
    else if (row) continue;
    else if (ringing.kind === 'due' && ringing.at < now - 10 * MINUTE && ++late > MOST_LATE) settled.push(id);
    else owed.unshift(ringing);
  }
  return { owed, settled };
}

/** `now` is the server's. For a link that has been left, nothing is wanted. */
export function planFor(context: PhoneContext, link: Link, now: number): Plan {
  const { reminders, waiting } = context;
  const rows = context.rows.of(idOf(link));
  const live = [...rows.values()].filter((row) => mayStillRing(row, now));
  const ringings = new Map<string, Ringing>();
  const plan = {
    rows,
    ringings,
    publish: [],
    reorder: [],
    clear: [],
    settled: [],
    firstMissing: { all: now, ordinary: now },
  };
  if (link.leftAt !== undefined) return { ...plan, withdraw: live };

  const keyFor = ({ reminderId, name }: Ringing): string => keyOf(link, reminderId, name);
  const rowOf = (ringing: Ringing): MessageRow | undefined => rows.get(keyFor(ringing));
  const lastHeld = new Map(live.map(({ reminderId, at }) => [reminderId, at]));
  const read = new Map<string, Ringing[]>();
  const ringingsOf = (id: string): Ringing[] => {
    if (!read.has(id)) read.set(id, reminders.ringingsOf(id, Math.max(now, lastHeld.get(id) ?? 0)));
    return read.get(id) as Ringing[];
  };
  const { owed, settled } = owedNow(context, ringingsOf, rowOf);
  const shown = [...rows.values()].filter(
    (row) => row.state === 'rung' && row.presses === 0 && row.at > now - link.keeps && !mayStillRing(row, now),
  );
  for (const { reminderId } of [...live, ...shown]) if (reminderId) ringingsOf(reminderId);
  const soonest = reminders.soonest(now + link.reach - MINUTE, MOST_AHEAD + 1);
  for (const ringing of [...[...read.values()].flat(), ...soonest.ringings]) ringings.set(keyFor(ringing), ringing);

  const messages = messagesFor(context, link);
  const approvals = [...waiting.values()].flatMap(({ approval, runs }) =>
    approval && !runs.some(({ reminderId, state }) => state === 'running' && reminders.isOffPhone(reminderId))
      ? wanted(
          keyOf(link, 'approval', approval.sessionId, approval.id, approval.expiresAt),
          null,
          messages.approval(approval),
        )
      : [],
  );
  const needs = (context.settings.preferences().needsOnPhone ? context.needs() : []).flatMap(({ need, isNews }) => {
    const key = keyOf(link, 'need', need.sessionId, need.since);
    return isNews || rows.has(key) ? { ...wanted(key, null, messages.need(need)), isExtra: true } : [];
  });
  const isWanted = ({ key }: MessageRow): boolean =>
    ringings.has(key) || [...approvals, ...needs].some((one) => one.key === key);
  const asWanted = (ringing: Ringing): Wanted => {
    const key = keyFor(ringing);
    const at = ringing.hasRung ? null : ringing.at;
    return { ...wanted(key, at, messages.ringing(key, ringing)), isExtra: isExtra(ringing), ringing };
  };
  const mayReplace = ({ at }: { at: number }): boolean => at > now + SERVER_TICK && at <= now + link.reach - MINUTE;
  const needsPublishing = ({ key, content }: Wanted): boolean => {
    const row = rows.get(key);
    return !row || (row.state === 'held' && row.content !== content && mayReplace(row));
  };
  const coming = [...ringings.values()]
    .filter(({ at, hasRung }) => !hasRung && at > now)
    .sort((left, right) => left.at - right.at);
  const ahead = new Set([...chooseAhead(coming), ...coming.filter(rowOf)]);
  const missing = coming.filter((ringing) => ringing.kind !== 'nag' && rowOf(ringing)?.state !== 'held');
  const firstOf = (some: Ringing[], knownUntil: number): number => Math.min(knownUntil, some[0]?.at ?? knownUntil);
  // A later ring of the same reminder takes an earlier one's place, which is not worth a message.
  const isStillDue = ({ reminderId }: MessageRow): boolean =>
    reminderId !== null && ringingsOf(reminderId).some(({ at, hasRung }) => hasRung || at <= now);
  return {
    ...plan,
    settled,
    withdraw: live.filter((row) => !isWanted(row)),
    publish: [...approvals, ...[...owed, ...ahead].map(asWanted), ...needs]
      .filter(needsPublishing)
      .sort((left, right) => Number(left.isExtra) - Number(right.isExtra)),
    reorder: coming
      .filter((ringing) => rowOf(ringing)?.outOfOrder && rowOf(ringing)?.state === 'held' && mayReplace(ringing))
      .map(asWanted),
    clear: shown.filter((row) => row.triedAt > 0 && !isWanted(row) && !isStillDue(row)),
    firstMissing: {
      all: firstOf(missing, soonest.knownUntil.all),
      ordinary: firstOf(
        missing.filter(({ frequent }) => !frequent),
        soonest.knownUntil.ordinary,
      ),
    },
  };
}
