// From a log's items to the rows on screen.
import type { HiddenAs, Revisions } from '../../../shared/session/revisions.ts';
import { partsOf, type TranscriptItem } from '../../../shared/session/transcript.ts';

export type ToolResult = Extract<TranscriptItem, { kind: 'tool-result' }>;

/** So that a session of nothing but calls, or of one repeat, fills the window without being read to its start. */
const MOST_IN_A_FOLD = 200;
const FEWEST_CALLS_FOLDED = 3;

export interface Row {
  item: TranscriptItem;
  /** For a reply: the results of its calls, by call id. */
  results: Map<string, ToolResult>;
  /** For a turn's end, and for its last reply: what its replies used. */
  tokens: number;
  isEdited?: true;
  /** It is no longer part of the conversation, so it cannot be changed. */
  hiddenAs?: HiddenAs | undefined;
  /** The rows that it stands for: a hidden stretch, a run of calls, or the earlier cards of the same reminder. */
  fold?: { of: HiddenAs | 'calls' | 'repeats'; rows: Row[] };
}

export function holds({ item, results, fold }: Row, seq: number): boolean {
  return (
    item.seq === seq ||
    results.values().some((result) => result.seq === seq) ||
    (fold?.rows.some((row) => holds(row, seq)) ?? false)
  );
}

export function callsIn({ item }: Row): Extract<ToolResult['parts'][number], { type: 'tool-call' }>[] {
  return item.kind === 'reply' ? item.parts.filter((part) => part.type === 'tool-call') : [];
}

/** A result goes into its call's row. A turn that ended well, and a removed note, get none. */
function paired(items: TranscriptItem[], revisions: Revisions): Row[] {
  const rows: Row[] = [];
  const unanswered = new Map<string, Row>();
  let tokens = 0;
  for (const item of items) {
    const row: Row = { item, results: new Map(), tokens: 0, hiddenAs: revisions.hiddenAs(item.seq) };
    const edited = revisions.editedContent(item.seq);
    if (edited && item.kind === 'person')
      Object.assign(row, { item: { ...item, parts: partsOf(edited) }, isEdited: true });
    if (item.kind === 'reply') tokens += item.tokens;
    for (const { callId } of callsIn(row)) unanswered.set(callId, row);
    if (item.kind === 'tool-result') unanswered.get(item.callId)?.results.set(item.callId, item);
    if (item.kind === 'tool-result' && unanswered.delete(item.callId)) continue;
    if (item.kind === 'turn-end') {
      const last = rows.at(-1);
      row.tokens = tokens;
      tokens = 0;
      if (item.outcome.kind === 'completed' && last?.item.kind === 'reply') last.tokens = row.tokens;
      if (item.outcome.kind === 'completed') continue;
    }
    if (row.hiddenAs !== 'removed') rows.push(row);
  }
  return rows;
}

/** Consecutive rows for which `keyOf` gives the same. */
function runsOf(rows: Row[], keyOf: (row: Row) => string | undefined, most = MOST_IN_A_FOLD): Row[][] {
  const runs: Row[][] = [];
  let lastKey: string | undefined;
  for (const row of rows) {
    const key = keyOf(row);
    const run = runs.at(-1);
    if (key && key === lastKey && run && run.length < most) run.push(row);
    else runs.push([row]);
    lastKey = key;
  }
  return runs;
}

function isOnlyWork({ item, results }: Row): boolean {
  const showsCard = results.values().some(({ reminderChange }) => reminderChange);
  return (
    item.kind === 'reply' && !showsCard && item.parts.every(({ type }) => type === 'tool-call' || type === 'reasoning')
  );
}

function foldCalls(rows: Row[]): Row[] {
  return runsOf(rows, (row) => (isOnlyWork(row) ? 'work' : undefined)).flatMap((run) =>
    isOnlyWork(run[0] as Row) && run.flatMap(callsIn).length >= FEWEST_CALLS_FOLDED
      ? { ...(run[0] as Row), fold: { of: 'calls' as const, rows: run } }
      : run,
  );
}

function repeatedId({ item }: Row): string | undefined {
  const [card, another] = item.kind === 'reminder' ? item.cards : [];
  return another || card?.asks ? undefined : card?.of?.id;
}

function foldRepeats(rows: Row[]): Row[] {
  return runsOf(rows.toReversed(), repeatedId)
    .map(([last, ...earlier]) =>
      earlier.length > 0
        ? { ...(last as Row), fold: { of: 'repeats' as const, rows: earlier.reverse() } }
        : (last as Row),
    )
    .reverse();
}

export function rowsOf(items: TranscriptItem[], revisions: Revisions): Row[] {
  const stretchOf = ({ item, hiddenAs }: Row): string =>
    hiddenAs ? `hidden by ${revisions.hiddenBy(item.seq)}` : 'shown';
  const runs = runsOf(paired(items, revisions), stretchOf, Number.POSITIVE_INFINITY);
  return runs.flatMap((run) => {
    const rows = foldRepeats(foldCalls(run));
    const first = run[0] as Row;
    return first.hiddenAs ? { ...first, fold: { of: first.hiddenAs, rows } } : rows;
  });
}
