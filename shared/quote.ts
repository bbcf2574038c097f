import { LONGEST_QUOTE } from './limits.ts';
import { excerpt } from './text.ts';

const SUGGESTED_TITLE_LENGTH = 60;

/** Stands in place of the words of a message that has been erased for good. */
export const ERASED = '[erased]';

/** What a reminder is about. The words are a copy, so they outlast the message. */
export interface Quote {
  sessionId: string;
  /** Where the message was. Another agent's may have moved since, and is then found by its id. */
  seq: number;
  messageId?: string | undefined;
  text: string;
}

export function asQuote(text: string): string {
  const words = text.trim();
  return words.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE - 1).toWellFormed()}…` : words;
}

/** The first sentence, without its Markdown. */
export function titleFrom(text: string, length: number = SUGGESTED_TITLE_LENGTH): string {
  const plain = text
    .trim()
    .slice(0, 1000)
    .replace(/^(```|~~~).*$|^[ \t]*(#+ |> |([-*+]|\d+[.)]) (\[[ xX]\] )?)|\*\*|~~|`/gm, '')
    .replace(/!?\[([^\]\n]*)\]\([^)\n]*\)/g, '$1')
    .trim();
  const [sentence] = new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(plain);
  return excerpt((sentence?.segment ?? '').trim().replace(/[.。:：]$/, ''), length);
}
