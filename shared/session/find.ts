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

/** Whether the window formats the item's texts. */
export function isMarkdown(item: TranscriptItem): boolean {
  return item.kind === 'reply' || (item.kind === 'person' && item.isNote === true);
}

/** The texts that the window shows of an item when all of it is unfolded. Nothing that can be typed spans two of them. */
export function findableTexts(item: TranscriptItem): { text: string; isMarkdown?: boolean }[] {
  if (item.kind === 'turn-end' || (item.kind === 'tool-result' && item.reminderChange)) return [];
  if (item.kind === 'reminder') return item.cards.flatMap(({ title, text }) => [{ text: title }, { text }]);
  return item.parts.map((part) => ({
    text: textOfPart(part, item.kind === 'tool-result'),
    isMarkdown: part.type === 'text' && isMarkdown(item),
  }));
}
