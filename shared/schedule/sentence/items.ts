// What a typed or pasted line says besides its time: its list, its addresses, and more than a title can hold.
import { LONGEST_REMINDER_TITLE } from '../../limits.ts';
import { countCharacters, excerpt, firstCharacters } from '../../text.ts';
import type { Span } from './words.ts';

const BULLET = /^(?:(?:[-*+–—]|\d{1,5}[.)])\s+|[•◦▪‣·●○⁃]\s*|\d{1,5}、)?(?:(?:\[[ xX]?\]|[☐☑☒✓✔✅□■◻]\ufe0f?)\s*)?/u;
/** It ends before the punctuation of the sentence around it. */
const ADDRESS = /\bhttps?:\/\/(?:[^\s<>()，。；]|\([^\s()]*\))*(?:[^\s<>()，。；.,;:!?'"]|\([^\s()]*\))/gi;

/** The lines that say something, without their bullets and boxes, each with its number. */
export function itemsIn(text: string): { line: number; text: string }[] {
  return text
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line, index) => ({ line: index + 1, text: line.trim().replace(BULLET, '') }))
    .filter((item) => !/^[\s*_=–—-]*$/.test(item.text));
}

export function addressesIn(line: string): Span[] {
  return [...line.matchAll(ADDRESS)].map(({ 0: address, index }) => [index, index + address.length]);
}

/** The list whose whole name follows a "#". Of "#Work" and "#Work trips", the longer counts. */
export function listNamedIn(
  line: string,
  lists: { id: string; title: string | null }[],
): { id: string; span: Span } | undefined {
  const longestFirst = lists.toSorted((left, right) => (right.title?.length ?? 0) - (left.title?.length ?? 0));
  for (const { id, title } of longestFirst) {
    const name =
      title && new RegExp(`(?<=^|[\\s\\p{sc=Han}])#${RegExp.escape(title)}(?=$|\\s|[,.;!?，。](?!\\w))`, 'iu');
    const found = name ? name.exec(line) : null;
    if (found) return { id, span: [found.index, found.index + found[0].length] };
  }
  return undefined;
}

/** A title within its limit. Its addresses, and the words that do not fit, are given as `text`. */
export function fitTitle(typed: string): { title: string; text?: string } {
  const addresses = typed.match(ADDRESS) ?? [];
  const words =
    addresses.length > 0
      ? typed
          .replace(ADDRESS, '')
          .replace(/\(\)|<>/g, '')
          .replace(/\s+/g, ' ')
          .replace(/^[\s:：–—-]+|[\s:：,–—-]+$/g, '')
      : typed;
  let title =
    words || excerpt((addresses[0] ?? '').replace(/^https?:\/\/(www\.)?|[?#].*|\/$/gi, ''), LONGEST_REMINDER_TITLE);
  let excess = '';
  if (title.length > LONGEST_REMINDER_TITLE && countCharacters(title) > LONGEST_REMINDER_TITLE) {
    const most = firstCharacters(title, LONGEST_REMINDER_TITLE - 1);
    const head = most.lastIndexOf(' ') > most.length / 2 ? most.slice(0, most.lastIndexOf(' ')) : most;
    excess = `…${title.slice(head.length).trim()}`;
    title = `${head}…`;
  }
  const text = [excess, ...addresses].filter(Boolean).join('\n');
  return text ? { title, text } : { title };
}
