import type { HiddenAs, Revisions } from '../../../shared/session/revisions.ts';
import type { TranscriptItem } from '../../../shared/session/transcript.ts';

export type ToolResult = Extract<TranscriptItem, { kind: 'tool-result' }>;

export type ReminderItem = Extract<TranscriptItem, { kind: 'reminder' }>;

/** So that a session of nothing but one repeat fills the window without being read to its start. */
const MOST_IN_A_FOLD = 200;

export interface Row {
  /** For a reminder's card: the cards of that same reminder that came just before it. */
  earlier?: ReminderItem[];
  /** For the first row of a stretch that is no longer part of the conversation: all of its rows. */
  hidden?: { as: HiddenAs; rows: Row[] };
  item: TranscriptItem;
  /** For a reply: the results of its calls, by call id. */
  results: Map<string, ToolResult>;
  /** A result that is shown inside its call keeps an empty row, so that loading earlier items only adds rows. */
  shownWithCall: boolean;
  /** For a turn's end: what its replies used. */
  tokens: number;
}

export function pairToolResults(items: TranscriptItem[]): Row[] {
  const unanswered = new Map<string, Row>();
  let tokens = 0;
  return items.map((item) => {
    const row: Row = { item, results: new Map(), shownWithCall: false, tokens };
    if (item.kind === 'turn-end') tokens = 0;
    if (item.kind === 'reply') {
      tokens += item.tokens;
      for (const part of item.parts) if (part.type === 'tool-call') unanswered.set(part.callId, row);
    } else if (item.kind === 'tool-result') {
      unanswered.get(item.callId)?.results.set(item.callId, item);
      row.shownWithCall = unanswered.delete(item.callId);
    }
    return row;
  });
}

/** A stretch that was taken back or replaced becomes one row. */
export function foldHidden(rows: Row[], revisions: Revisions): Row[] {
  const folded: Row[] = [];
  for (const row of rows) {
    const as = revisions.hiddenAs(row.item.seq);
    const stretch = folded.at(-1)?.hidden;
    if (as && stretch?.as === as) stretch.rows.push(row);
    else folded.push(as ? { ...row, shownWithCall: false, hidden: { as, rows: [row] } } : row);
  }
  return folded;
}

function repeatedId({ item, hidden }: Row): string | undefined {
  const [card, another] = item.kind === 'reminder' && !hidden ? item.cards : [];
  return another || card?.asks ? undefined : card?.of?.id;
}

/** A run of one reminder's cards becomes the row of its last. */
export function foldRepeats(rows: Row[]): Row[] {
  const folded: Row[] = [];
  for (const row of rows.toReversed()) {
    const later = folded.at(-1);
    const id = repeatedId(row);
    if (later && id && id === repeatedId(later) && (later.earlier?.length ?? 0) < MOST_IN_A_FOLD)
      later.earlier = [row.item as ReminderItem, ...(later.earlier ?? [])];
    else folded.push(row);
  }
  return folded.reverse();
}
