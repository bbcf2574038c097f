import { pick } from '../json.ts';
import { type Wording, type Words, wordingIn } from '../locales/wording.ts';
import { fileIn } from './attachments.ts';
import { originOf } from './boilerplate.ts';
import { shownContent, stringAt, textOf, tokensIn, viaOf } from './content.ts';
import { messageIn, type SessionEvent } from './events.ts';
import { type Refusal, refusalOf } from './refusals.ts';
import { isReminderMessage, type ReminderCard, reminderCardsIn } from './reminder-message.ts';
import type { Revision } from './revisions.ts';
import type { Via } from './summary.ts';

/** Longer text is cut for display, so that one huge tool output cannot stall the window. */
const LONGEST_SHOWN_TEXT = 200_000;

export interface ShownText {
  text: string;
  omitted: number;
}

export type Part =
  | ({ type: 'text' | 'reasoning' } & ShownText)
  | ({ type: 'tool-call'; callId: string; name: string } & ShownText)
  /** A text file that came with a message. */
  | ({ type: 'file'; name: string } & ShownText)
  | { type: 'attachment'; name: string; imageId?: string };

/** What a tool did to a reminder, taken from the stored row. */
export interface ReminderChange {
  change: 'created' | 'updated' | 'deleted';
  id: string;
  title: string;
  description: string;
  nextAt: string | null;
  /** As the tool left it, to tell later whether the user has changed it. */
  left?: { revision: number; status: string };
}

export interface TurnOutcome {
  kind: string;
  /** For `aborted`: who cancelled. */
  cause?: string;
  detail?: string;
  /** Of `detail`, in a turn of Dogear's own. */
  wording?: Wording | undefined;
}

/** `id` is that of its message, if it is one. */
export type TranscriptItem = { seq: number; time: number; id?: string } & (
  | {
      kind: 'person';
      parts: Part[];
      /** For what was not typed as a prompt, and still stands in the place of one. */
      via?: Via;
      isNote?: true;
    }
  | { kind: 'reply'; parts: Part[]; model: string; interrupted: boolean; tokens: number }
  | {
      kind: 'tool-result';
      callId: string;
      failed: boolean;
      /** It failed only in that it was not allowed to run. */
      refusal?: Refusal;
      /** The tool's name for people. */
      label?: string;
      parts: Part[];
      /** The source's id of the session that the call started. */
      subagent?: string;
      reminderChange?: ReminderChange;
    }
  | { kind: 'reminder'; cards: ReminderCard[] }
  | { kind: 'context'; origin: string; parts: Part[] }
  | { kind: 'summary'; parts: Part[] }
  | { kind: 'turn-end'; outcome: TurnOutcome }
);

export interface TranscriptPage {
  items: TranscriptItem[];
  /** The stored events that the page covers: `[from, to)`. */
  from: number;
  to: number;
  /** With the last page, all of the log's. After that, those that have been added. */
  revisions: Revision[];
}

/** What a person saw: appended messages and turn endings. Each event stands alone, so any stretch can be folded. */
export function foldTranscript(events: SessionEvent[]): TranscriptItem[] {
  return events.flatMap((event) => itemFor(event) ?? []);
}

function itemFor(event: SessionEvent): TranscriptItem | undefined {
  const place = { seq: event.seq, time: event.time };
  if (event.type === 'turn/end') return { ...place, kind: 'turn-end', outcome: outcomeOf(pick(event.data, 'reason')) };
  if (event.type === 'compaction/summary') {
    return { ...place, kind: 'summary', parts: partsOf(pick(event.data, 'summary')) };
  }
  const message = event.surfaceOp === 'append' ? messageIn(event) : undefined;
  if (!message) return undefined;
  const at = { ...place, id: message.id };

  if (event.type === 'tool/result') {
    const [result] = message.content;
    const failed = pick(result, 'isError') === true;
    const callId = stringAt(message.source, 'callId');
    const reminderChange = reminderChangeIn(pick(event.data, 'meta', 'reminderChange'));
    const parts = partsOf(pick(result, 'content'));
    const refusal = refusalOf(stringAt(event.data, 'error', 'code'), textOf(pick(result, 'content')).slice(0, 500));
    const label = stringAt(event.data, 'meta', 'label');
    const subagent = stringAt(event.data, 'meta', 'subagent');
    const more = {
      ...(subagent && { subagent }),
      ...(refusal && { refusal }),
      ...(label && { label }),
      ...(reminderChange && { reminderChange }),
    };
    return { ...at, kind: 'tool-result', callId, failed, parts, ...more };
  }
  const parts = partsOf(shownContent(message));
  if (event.type === 'assistant/message') {
    const interrupted = pick(event.data, 'interrupted') === true;
    const model = stringAt(message.source, 'model');
    const used = tokensIn(pick(event.data, 'usage'));
    return parts.length > 0
      ? { ...at, kind: 'reply', parts, model, interrupted, tokens: used.input + used.output }
      : undefined;
  }
  if (message.source.kind === 'user')
    return { ...at, kind: 'person', parts, ...(message.source.note === true && { isNote: true }) };
  const via = viaOf(message);
  if (via) return { ...at, kind: 'person', parts, via };
  if (isReminderMessage(message)) return { ...at, kind: 'reminder', cards: reminderCardsIn(message) };
  return { ...at, kind: 'context', origin: originOf(message), parts };
}

export function reminderChangeIn(meta: unknown): ReminderChange | undefined {
  const change = (['created', 'updated', 'deleted'] as const).find((known) => known === pick(meta, 'change'));
  if (!change) return undefined;
  const [id = '', title = '', description = '', nextAt] = ['id', 'title', 'description', 'nextAt'].map((key) =>
    stringAt(meta, key),
  );
  const revision = pick(meta, 'left', 'revision');
  const left = typeof revision === 'number' && { left: { revision, status: stringAt(meta, 'left', 'status') } };
  return { change, id, title, description, nextAt: nextAt || null, ...left };
}

function shown(text: string): ShownText {
  return { text: text.slice(0, LONGEST_SHOWN_TEXT), omitted: Math.max(0, text.length - LONGEST_SHOWN_TEXT) };
}

export function partsOf(content: unknown): Part[] {
  if (!Array.isArray(content)) return [];
  return content.flatMap((block): Part | [] => {
    const type = stringAt(block, 'type');
    const file = fileIn(block);
    if (file) return { type: 'file', name: file.name, ...shown(file.text) };
    if (type === 'text' || type === 'reasoning') {
      const text = stringAt(block, 'text');
      return text ? { type, ...shown(text) } : [];
    }
    if (type === 'tool-call') {
      const call = { callId: stringAt(block, 'id'), name: stringAt(block, 'name') };
      return { type, ...call, ...shown(stringAt(block, 'arguments')) };
    }
    if (type === 'tool-result') return { type: 'text', ...shown(textOf([block], '\n')) };
    const name = stringAt(block, 'attachment', 'name') || stringAt(block, 'attachment', 'mediaType') || type;
    const imageId = type === 'image' && stringAt(block, 'attachment', 'attachmentId');
    return { type: 'attachment', name, ...(imageId && { imageId }) };
  });
}

function outcomeOf(reason: unknown): TurnOutcome {
  const kind = stringAt(reason, 'kind');
  if (kind === 'error')
    return {
      kind,
      detail: stringAt(reason, 'error', 'message') || stringAt(reason, 'error'),
      ...wordingIn(pick(reason, 'error', 'wording') as Words),
    };
  if (kind !== 'aborted') return { kind, detail: stringAt(reason, 'reason') };
  // Early logs have a sentence where later ones have a cause.
  const detail = stringAt(reason, 'reason') || stringAt(reason, 'reason', 'reason');
  return { kind, cause: stringAt(reason, 'reason', 'kind'), detail };
}
