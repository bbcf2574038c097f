// A session that was stored before its original was. Its messages keep their ids, and those that the source has lost stay.

import { crc32 } from 'node:zlib';
import { MINUTE } from '../../../shared/instants.ts';
import { pick } from '../../../shared/json.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { type Message, messageIn, type SessionEvent } from '../../../shared/session/events.ts';
import { isBranch, type Revisions } from '../../../shared/session/revisions.ts';
import { VIAS } from '../../../shared/session/summary.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { isFromSource } from './message-ids.ts';
import { type Block, type ContextLabel, type Ending, type Entry, isSaid, type Said, wordsOf } from './transcript.ts';

const REPLY_TAKES_AT_MOST = 10 * MINUTE;

/** Something of the copy that no record accounts for. */
export interface Remnant {
  entry: Said | Ending;
  /** The id, as the reader gives it, of the latest entry before it that a record does account for. */
  after: string;
  /** The copy had it as taken back. */
  wasHidden: boolean;
  /** It stays a branch. With nothing before it to part from, it was hidden only because its file had been written again. */
  isFolded: boolean;
}

export interface EarlierCopy {
  remnants: Remnant[];
  /** The copy's ids, by those that the reader gives. */
  ids: Map<string, string>;
}

/** An entry that no remnant has been found in yet. */
interface Free {
  id: string;
  mark: string;
  time: number | undefined;
  place: string | undefined;
  isTaken: boolean;
}

function blocksOf(content: unknown): Block[] {
  return (Array.isArray(content) ? content : []).map((block) =>
    block.type === 'text' ? { type: 'text', text: stringAt(block, 'text') } : { type: 'stored', block },
  );
}

function saidIn({ role, source, content }: Message, { time, data }: SessionEvent, midTurn: boolean): Said[] {
  const speaker = stringAt(source, 'plugin') || source.kind;
  const model = stringAt(source, 'model');
  if (role === 'assistant')
    return content.map((block): Said => {
      const [kind, text, id, name] = ['type', 'text', 'id', 'name'].map((key) => stringAt(block, key)) as string[];
      if (kind === 'text' || kind === 'reasoning') return { kind, time, model, text: text ?? '' };
      return kind === 'tool-call'
        ? { kind: 'call', time, model, id: id ?? '', name: name ?? '', arguments: stringAt(block, 'arguments') }
        : { kind: 'picture', time, model, block: { type: 'stored', block: block as object } };
    });
  if (speaker === 'tool') {
    const id = stringAt(source, 'callId');
    const subagent = stringAt(data, 'meta', 'subagent');
    const failed = pick(content[0], 'isError') === true;
    return [{ kind: 'result', time, id, content: blocksOf(pick(content[0], 'content')), failed, subagent }];
  }
  const by = speaker === 'user' ? speaker : VIAS.find((via) => via === speaker);
  if (by === 'command') return [{ kind: 'command', time, text: stringAt(content[0], 'text') }];
  if (by) return [{ kind: 'prompt', time, by, content: blocksOf(content), midTurn }];
  return [{ kind: 'context', time, label: speaker as ContextLabel, content: blocksOf(content) }];
}

/** All that a stored log has from its source, none of it accounted for yet. */
export function copyIn(
  events: Iterable<SessionEvent>,
  revisions: Revisions,
  kind: SourceKind,
  seedLength = 0,
): EarlierCopy {
  const remnants: Remnant[] = [];
  let isInTurn = false;
  let hasShown = false;
  for (const event of events) {
    const { seq, type, time, data } = event;
    const keep = (entry: Said | Ending): void => {
      const wasHidden = isBranch(revisions.hiddenAs(seq));
      hasShown ||= !wasHidden;
      remnants.push({
        entry: { ...entry, inherited: seq < seedLength },
        after: '',
        wasHidden,
        isFolded: wasHidden && hasShown,
      });
    };
    const message = messageIn(event);
    if (message && isFromSource(message, kind)) {
      for (const [index, said] of saidIn(message, event, isInTurn).entries())
        keep(
          index === 0
            ? { ...said, messageId: message.id, standsAlone: true }
            : { ...said, messageId: `${message.id}:${index}` },
        );
      isInTurn ||= message.role === 'assistant' || pick(remnants.at(-1)?.entry, 'kind') === 'prompt';
    } else if (type === 'turn/end' && isInTurn) {
      const reason = (['completed', 'aborted', 'error'] as const).find((one) => one === pick(data, 'reason', 'kind'));
      if (reason) keep({ kind: 'end', time, reason, message: stringAt(data, 'reason', 'error', 'message') });
      isInTurn = false;
    }
  }
  return { remnants, ids: new Map() };
}

function sortOf(said: Said): string {
  // A result that came too late for its call is stored as context.
  if (said.kind === 'context' && said.label === 'tool-output') return 'result';
  return 'model' in said || said.kind === 'result' ? said.kind : 'said';
}

/** Stands for what it says. */
function markOf(said: Said): string {
  const words = wordsOf(said).trim();
  return `${sortOf(said)} ${words.length} ${crc32(words)}`;
}

/** Stands for where it was said, so that a rewritten message is still known. */
function placeOf(said: Said, time: number | undefined): string | undefined {
  if (said.kind === 'call' || said.kind === 'result') return said.id ? `${said.kind} ${said.id}` : undefined;
  return time === undefined ? undefined : `${sortOf(said)} ${time}`;
}

/**
 * Finds the remnants that these entries account for, and gives the copy without them.
 * `rewritten` are those among them that the source now has in other words.
 */
export function accountFor(copy: EarlierCopy, entries: Iterable<Entry>): EarlierCopy & { rewritten: Said[] } {
  const latest = copy.remnants.reduce((most, { entry }) => Math.max(most, entry.time ?? 0), 0);
  const free: Free[] = [];
  let time: number | undefined;
  for (const entry of entries) {
    if (!isSaid(entry)) continue;
    // The copy has one time for all the blocks of a reply.
    time = entry.time ?? time;
    const mayBeInCopy = (time ?? 0) <= latest || 'model' in entry;
    if (mayBeInCopy && !copy.ids.has(entry.messageId as string))
      free.push({
        id: entry.messageId as string,
        mark: markOf(entry),
        time,
        place: placeOf(entry, time),
        isTaken: false,
      });
  }
  const spoken = copy.remnants.flatMap(({ entry, wasHidden }) => (isSaid(entry) ? { entry, wasHidden } : []));
  // What is shown has the first claim, since 0.2.0 could fold a message away and then store it again.
  spoken.sort((left, right) => Number(left.wasHidden) - Number(right.wasHidden));
  const matches = new Map<Said | Ending, string>();
  const rewritten: Said[] = [];
  const match = (keyOfFree: (one: Free) => string | undefined, keyOf: (said: Said) => string | undefined): Said[] => {
    const queues = Map.groupBy(free.filter(({ isTaken }) => !isTaken).reverse(), keyOfFree);
    return spoken.flatMap(({ entry }) => {
      const key = matches.has(entry) ? undefined : keyOf(entry);
      const found = key === undefined ? undefined : queues.get(key)?.pop();
      if (!found) return [];
      found.isTaken = true;
      matches.set(entry, found.id);
      return entry;
    });
  };
  match(
    ({ mark, time }) => `${mark} ${time}`,
    (said) => `${markOf(said)} ${said.time}`,
  );
  match(({ mark, time = 0 }) => (time <= latest + REPLY_TAKES_AT_MOST ? mark : undefined), markOf);
  rewritten.push(
    ...match(
      ({ place }) => place,
      (said) => placeOf(said, said.time),
    ),
  );

  const shown = new Set(
    spoken.flatMap(({ entry, wasHidden }) =>
      !wasHidden || matches.has(entry) ? `${markOf(entry)} ${entry.time}` : [],
    ),
  );
  const ids = new Map(copy.ids);
  const remnants = [] as Remnant[];
  let after = '';
  let given = '';
  let wasKept = false;
  for (const remnant of copy.remnants) {
    const { entry, wasHidden } = remnant;
    if (remnant.after !== given) after = given = remnant.after;
    const id = matches.get(entry);
    if (id && isSaid(entry) && entry.standsAlone && id !== entry.messageId) ids.set(id, entry.messageId as string);
    else if (id) ids.set(id, id);
    if (isSaid(entry)) wasKept = !id && !(wasHidden && shown.has(`${markOf(entry)} ${entry.time}`));
    if (wasKept) remnants.push({ ...remnant, after });
    after = id ?? after;
  }
  return { ids, remnants, rewritten };
}

function* entriesOf(remnants: Remnant[]): Generator<Entry> {
  let isInBranch = false;
  for (const { entry, isFolded } of remnants) {
    if (isFolded !== isInBranch) yield isFolded ? { kind: 'branch', takenBack: false } : { kind: 'rejoin' };
    isInBranch = isFolded;
    yield isSaid(entry) ? { ...entry, isRemnant: true } : entry;
  }
  if (isInBranch) yield { kind: 'rejoin' };
}

/** The entries under the copy's ids, with the remnants among them. */
export function* withCopy(
  entries: Iterable<Entry>,
  { remnants, ids }: EarlierCopy,
  isFromStart: boolean,
): Generator<Entry> {
  const following = Map.groupBy(remnants, ({ after }) => after);
  if (isFromStart) yield* entriesOf(following.get('') ?? []);
  let waiting: Remnant[] = [];
  for (const entry of entries) {
    if (entry.kind !== 'end' && (entry.kind !== 'record' || entry.state)) yield* entriesOf(waiting.splice(0));
    if (isSaid(entry)) {
      const own = entry.messageId as string;
      const kept = ids.get(entry.messageId as string);
      waiting = [...(following.get(own) ?? [])];
      if (kept && kept !== own) Object.assign(entry, { messageId: kept, standsAlone: true });
    }
    yield entry;
  }
  yield* entriesOf(waiting);
}
