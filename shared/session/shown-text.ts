// What a conversation's Markdown reads as on screen. It is apart from `find.ts`, since the parser is slow to load.
import { isTooCostlyToParse, LONGEST_SHOWN_AS_MARKDOWN } from '../markdown.ts';
import { parseMarkdown, wordsIn } from '../markdown-tree.ts';
import { wordsOfParts } from './part-text.ts';
import type { Part } from './transcript.ts';

export function shownText(markdown: string): string {
  return isTooCostlyToParse(markdown, LONGEST_SHOWN_AS_MARKDOWN) ? markdown : wordsIn(parseMarkdown(markdown));
}

/** What a message says, for quoting it. */
export function wordsAsShown(parts: Part[], isMarkdown: boolean): string {
  return wordsOfParts(
    parts.map((part) => (isMarkdown && part.type === 'text' ? { ...part, text: shownText(part.text) } : part)),
  );
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, '').toLowerCase();
}

/** Gives a function that counts the words in Markdown as it is shown. Parsing is slow, so it is spared where marks cannot matter. */
export function counterInMarkdown(words: string, finder: RegExp): (markdown: string) => number {
  const letters = lettersOf(words);
  const isPlain = /^[\p{L}\p{N}\s]+$/u.test(words);
  return (markdown) => {
    const withoutAddresses = markdown.replace(/\]\([^)\n]{0,2000}\)|\]\[[^\]\n]{0,200}\]|&#?\w{1,30};/g, '');
    const asWritten = markdown.match(finder)?.length ?? 0;
    const atMost = letters ? lettersOf(withoutAddresses).split(letters).length - 1 : Number.POSITIVE_INFINITY;
    if (atMost === 0 && asWritten === 0) return 0;
    if (isPlain && atMost === asWritten && withoutAddresses === markdown) return asWritten;
    return shownText(markdown).match(finder)?.length ?? 0;
  };
}
