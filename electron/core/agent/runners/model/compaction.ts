import { randomUUID } from 'node:crypto';

import { worded } from '../../../../../shared/locales/wording.ts';
import { textOf } from '../../../../../shared/session/content.ts';
import type { Message } from '../../../../../shared/session/events.ts';
import { shortened } from '../../../../../shared/text.ts';
import { asText, type Entry, estimateTokens } from './model-context.ts';
import { ModelError, type ModelRoute } from './model-route.ts';
import { countUsage } from './reply.ts';
import { checkMayRequest, type Turn } from './turn.ts';

// Shares of the model's context.
const SUMMARISE_ABOVE = 0.8;
const KEPT_AS_IT_IS = 0.25;
const READ_AT_ONCE = 0.5;
const LONGEST_SUMMARY = 0.15;
/** Bounds the cost of waking a log that is many times the context. */
const MOST_REQUESTS = 8;

const INSTRUCTIONS =
  'Summarise this conversation for an assistant who will continue it without seeing it. Keep goals, decisions, ' +
  'names, figures, dates, open questions and anything promised. Be brief, use its language, and write only the summary.';

function isSummary({ message }: Entry): boolean {
  return message?.source.plugin === 'compact';
}

/** How many leading entries to summarise. The latest message always stays, and a result stays with its call. */
function cutAt(entries: Entry[], keptTokens: number): number {
  let cut = entries.length - 1;
  for (let kept = entries[cut]?.tokens ?? 0; cut > 0; cut--) {
    kept += (entries[cut - 1] as Entry).tokens;
    if (kept > keptTokens) break;
  }
  const isResult = (entry: Entry): boolean => entry.message?.source.kind === 'tool';
  const later = entries.findIndex((entry, index) => index >= cut && !isResult(entry) && !entry.leftOut);
  return later >= 0 ? later : entries.findLastIndex((entry) => !isResult(entry));
}

/** The newest pieces that the bound allows, oldest first. */
function piecesOf(entries: Entry[], pieceTokens: number): { pieces: string[]; whole: boolean } {
  const pieces = [''];
  let room = pieceTokens;
  for (const { message } of entries.toReversed()) {
    if (!message) return { pieces, whole: false };
    const text = shortened(asText(message), pieceTokens * 3);
    if (estimateTokens(text) > room && pieces[0]) {
      if (pieces.length === MOST_REQUESTS) return { pieces, whole: false };
      pieces.unshift('');
      room = pieceTokens;
    }
    pieces[0] = `${text}\n\n${pieces[0]}`;
    room -= estimateTokens(text);
  }
  return { pieces, whole: true };
}

async function summarise(turn: Turn, route: ModelRoute, earlier: string, piece: string): Promise<string> {
  checkMayRequest(turn);
  const longest = route.contextWindow * LONGEST_SUMMARY * 3;
  const text = `${earlier && `Summary of what came before:\n${shortened(earlier, longest)}\n\n`}${piece}`;
  const messages: Message[] = [
    { id: 'conversation', role: 'user', content: [{ type: 'text', text }], source: { kind: 'plugin' } },
  ];
  let summary = '';
  for await (const chunk of route.stream({ system: INSTRUCTIONS, messages, tools: [] }, turn.signal)) {
    if (chunk.type === 'text-delta') summary += chunk.text;
    if (chunk.type === 'usage') countUsage(turn, chunk.usage);
    if (estimateTokens(summary) * 3 > longest) break;
  }
  if (summary.trim() === '') throw new ModelError('EMPTY_RESPONSE', worded('models.noSummary'));
  return summary.trim();
}

/** If the next request would near the model's context, replaces the older messages, for the model only, by a summary. */
export async function summariseIfNeeded(turn: Turn, route: ModelRoute, overhead: number): Promise<void> {
  const { state } = turn;
  const { provider, model, contextWindow } = route;
  if (state.tokens(overhead) <= contextWindow * SUMMARISE_ABOVE) return;
  const entries = state.entries();
  // At most half stays, in case the server counts far more tokens than the estimate does.
  const keptTokens = Math.min(contextWindow * KEPT_AS_IT_IS, entries.reduce((sum, { tokens }) => sum + tokens, 0) / 2);
  const older = entries.slice(0, Math.max(0, cutAt(entries, keptTokens)));
  const unsummarised = older.filter((entry) => !isSummary(entry) && !entry.leftOut);
  if (unsummarised.length === 0) return;

  const { pieces, whole } = piecesOf(unsummarised, Math.floor(contextWindow * READ_AT_ONCE));
  let text = textOf(older.findLast(isSummary)?.message?.content);
  for (const piece of pieces) text = await summarise(turn, route, text, piece);
  if (!whole) text += '\n\n(The session is longer than this summary covers: its oldest part was left out.)';

  const shadowedSeqs = older.map(({ seq }) => seq);
  const shadowedRange = { start: shadowedSeqs[0] as number, end: shadowedSeqs.at(-1) as number };
  const shadowedTokenCount = older.reduce((sum, { tokens }) => sum + tokens, 0);
  const marker = { compactionId: randomUUID(), turn: turn.place.turn };
  const { compactionId } = marker;
  const content = [{ type: 'text', text: `[Summary of the earlier conversation]\n${text}` }];
  // One commit, so that a crash leaves either the whole replacement or none of it.
  await turn.write(
    { type: 'compaction/start', data: marker },
    {
      type: 'compaction/summary',
      data: {
        compactionId,
        summary: [{ type: 'text', text }],
        shadowedRange,
        shadowedSeqs,
        shadowedTokenCount,
        provider,
        model,
      },
    },
    {
      type: 'user/message',
      data: { id: randomUUID(), role: 'user', content, source: { kind: 'plugin', plugin: 'compact' } },
      surfaceOp: { op: 'replace', ...shadowedRange },
      sourceEventSeqs: shadowedSeqs,
    },
    { type: 'compaction/end', data: marker },
  );
  await state.catchUp();
}
