import type { TranscriptItem } from '../../../shared/session/transcript.ts';

export type ToolResult = Extract<TranscriptItem, { kind: 'tool-result' }>;

export interface Row {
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
