// What a query asks for. The index knows only words, so it finds candidates, and each one's text is then checked.
import { fold } from '../../../shared/search.ts';
import { asPart, asSigned, LETTER, LONE } from './words.ts';

export interface Term {
  /** For FTS5. Empty if the term has no word. */
  match: string;
  /** For folded text. */
  pattern: RegExp;
  /** It may only begin where a word does, or a part of an identifier. */
  startsWord: boolean;
}

const WORD = new RegExp(`(${LONE}|${LETTER}+)`, 'v');
const IS_LONE = new RegExp(`^${LONE}`, 'v');
const ANY_MARKS = '[^\\p{L}\\p{N}\\p{Extended_Pictographic}]*';
/** Marks that make a word another one, as in .env, --force and C++. Others at its ends are taken for a sentence's. */
const CODE_BEFORE = /(?:--?|[.$@#/])$/;
const CODE_AFTER = /^(?:\+\+|#)/;

function literally(marks: string): string {
  return marks
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/\s+/g, '\\s+');
}

/** Words hold only letters, digits and emoji, so nothing typed can be query syntax. */
function matchFor(words: string[], mayBeUnfinished: boolean, mayBePart: boolean): string {
  const [first, ...others] = words;
  if (first === undefined) return '';
  const phrase = (some: string[]): string => `"${some.join(' ')}"${mayBeUnfinished ? '*' : ''}`;
  if (!mayBePart) return phrase(words);
  const fromPart = others.length > 0 ? `("${asPart(first)}" AND ${phrase(others)})` : phrase([asPart(first)]);
  return `(${phrase(words)} OR ${fromPart})`;
}

function termOf(typed: string, isQuoted: boolean, isClosed: boolean): Term {
  const pieces = fold(typed.toWellFormed()).trim().split(WORD);
  const words = pieces.filter((_, index) => index % 2 === 1);
  const marks = pieces.filter((_, index) => index % 2 === 0);
  const [before = '', after = ''] = [marks[0], words.length > 0 ? marks.at(-1) : ''];
  const isLiteral = isQuoted || marks.join('').length >= words.join('').length;
  const lead = isLiteral ? before : (CODE_BEFORE.exec(before)?.[0] ?? '');
  const tail = isLiteral ? after : (CODE_AFTER.exec(after)?.[0] ?? '');
  const between = (index: number): string => {
    const own = marks[index] as string;
    const isInNumber = /\d$/.test(words[index - 1] as string) && /^\d/.test(words[index] as string);
    return own.trim() && (isLiteral || isInNumber) ? literally(own) : ANY_MARKS;
  };
  const body = words.map((word, index) => (index > 0 ? between(index) : '') + word).join('');
  const [first = '', last = ''] = [words[0], words.at(-1)];
  const endsInLetter = last !== '' && !tail && !IS_LONE.test(last);
  const ending = !endsInLetter ? '' : isClosed ? `(?!${LETTER})` : `${LETTER}*`;
  const startsWord = first !== '' && !lead && !IS_LONE.test(first);
  const isSigned = words.length === 1 && CODE_AFTER.test(tail) && /^[a-z]+$/.test(first);
  return {
    match: isSigned ? `"${asSigned(first)}"` : matchFor(words, endsInLetter && !isClosed, startsWord),
    pattern: new RegExp(literally(lead) + body + literally(tail) + ending, 'gv'),
    startsWord,
  };
}

/** What stands between spaces must occur together, and may end in the middle of a word. So must a phrase in quotes, which may not. */
export function termsOf(query: string): Term[] {
  return [...query.matchAll(/["“”„＂]([^"“”„＂]*)(["“”＂]?)|[^\s"“”„＂]+/g)].flatMap(([whole, quoted, closing]) =>
    fold(quoted ?? whole).trim() ? termOf(quoted ?? whole, quoted !== undefined, Boolean(closing)) : [],
  );
}
