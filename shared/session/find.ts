import { describeCall, readableOutput } from './tool-call.ts';
import type { Part, TranscriptItem } from './transcript.ts';

/** The items that have the words, in order, and how often each does. */
export type Matches = [seq: number, count: number][];

export interface OutlineEntry {
  seq: number;
  time: number;
  text: string;
}

/** Finds the words as they are typed, in any case and across line breaks. */
export function finderFor(words: string): RegExp | undefined {
  const pattern = words
    .trim()
    .toWellFormed()
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  return pattern ? new RegExp(pattern, 'giu') : undefined;
}

export function textOfPart(part: Part, isOutput = false): string {
  if (part.type === 'attachment') return '';
  if (part.type !== 'tool-call') return isOutput ? readableOutput(part.text) : part.text;
  return describeCall(part.name, part.text)
    .sections.map(({ text }) => text)
    .join('\0');
}

/** What the window shows of an item when all of it is unfolded. Nothing that can be typed spans two of its pieces. */
export function findableText(item: TranscriptItem): string {
  if (item.kind === 'turn-end' || (item.kind === 'tool-result' && item.reminderChange)) return '';
  if (item.kind === 'reminder') return item.cards.flatMap(({ title, text }) => [title, text]).join('\0');
  return item.parts.map((part) => textOfPart(part, item.kind === 'tool-result')).join('\0');
}
