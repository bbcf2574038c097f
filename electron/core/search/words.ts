// How text is cut into the words of the index. SQLite's own tokenizers neither part Han characters nor fold every accent.
import { fold } from '../../../shared/search.ts';

/** Scripts written without spaces, whose characters each count as a word. So does an emoji. */
export const LONE =
  '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\p{Extended_Pictographic}]';
/** A character of any other word. */
export const LETTER = `[[\\p{L}\\p{N}\\p{M}]--${LONE}]`;
/** Where a part of an identifier begins: the `U` of getUser, the `S` of HTTPServer, the `2` of v2. */
export const PART_START = /(?<=[a-z\d])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z])|(?<=[A-Za-z])\d(?=\d*(?![A-Za-z\d]))/g;

const ALONE_OR_NO_WORD = new RegExp(`(${LONE})|[^\\p{L}\\p{N}]`, 'gv');
/** Much quicker to look for than `PART_START`. */
const MAY_HAVE_PARTS = /[a-z\d][A-Z]|[A-Z][A-Z][a-z]|[A-Za-z](?:[\d#]|\+\+)/g;
const REST_OF_WORD = /[A-Za-z\d\x80-\uffff]*/y;
/** A word with more is a random id or encoded data, whose parts nobody looks for. */
const MOST = { parts: 12, letters: 100 };

/** The end of an identifier, from one of its parts on. No text keeps the mark, so no phrase can run into these. */
export function asPart(ending: string): string {
  return `§${ending}`;
}

/** A word such as C++ or F#, whose letter alone is in far too many texts. */
export function asSigned(word: string): string {
  return `§§${word}`;
}

function isInWord(code: number): boolean {
  return code > 127 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}

/** Text in which a tokenizer that knows only ASCII finds the words, and after them their parts. */
export function forIndex(given: string): string {
  const text = given.replace(/[\x80-\uffff]+/g, (run) => fold(run).replace(ALONE_OR_NO_WORD, ' $1 '));
  const seen = new Set<string>();
  let parts = '';
  for (MAY_HAVE_PARTS.lastIndex = 0; MAY_HAVE_PARTS.test(text); ) {
    let start = MAY_HAVE_PARTS.lastIndex - 2;
    while (!isInWord(text.charCodeAt(start))) start--;
    REST_OF_WORD.lastIndex = start;
    REST_OF_WORD.test(text);
    const end = REST_OF_WORD.lastIndex;
    MAY_HAVE_PARTS.lastIndex = end;
    while (isInWord(text.charCodeAt(start - 1))) start--;
    if (end - start > MOST.letters) continue;
    const word = text.slice(start, end);
    if (text.startsWith('++', end) || text.startsWith('#', end)) parts += ` ${asSigned(word)}`;
    if (seen.has(word)) continue;
    seen.add(word);
    const own: string[] = [];
    for (PART_START.lastIndex = 0; PART_START.test(word); ) own.push(asPart(word.slice(PART_START.lastIndex - 1)));
    if (own.length <= MOST.parts) for (const part of own) parts += ` ${part}`;
  }
  return text + parts;
}
