// Finds a query's terms in one text.
import { fold, type SearchResult } from '../../../shared/search.ts';
import type { Term } from './terms.ts';
import { LETTER, PART_START } from './words.ts';

type Range = [from: number, to: number];

const AFTER_LETTER = new RegExp(`(?<=${LETTER})`, 'vy');
const AT_PART = new RegExp(PART_START, 'y');
/** All but ASCII and the common Han characters. */
const MAY_FOLD = /[\x80-\u4dff\ua000-\u{10ffff}]/gu;

const foldedCharacters = new Map<string, string>();

function isAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/** Gives a function that lists a term's places in the text. Folding changes lengths, so they are worked back. */
function finderIn(text: string): (term: Term) => Generator<Range> {
  const shifts: [from: number, by: number][] = [];
  let shift = 0;
  const foldOne = (character: string, at: number): string => {
    const plain = foldedCharacters.get(character) ?? fold(character);
    foldedCharacters.set(character, plain);
    if (plain.length === character.length) return plain;
    shift += character.length - plain.length;
    shifts.push([at + character.length - shift, shift]);
    return plain;
  };
  const folded = text.replace(MAY_FOLD, foldOne).toLowerCase();
  return function* ({ pattern, startsWord }) {
    let passed = 0;
    const inText = (at: number): number => {
      while ((shifts[passed]?.[0] ?? Infinity) <= at) passed++;
      return at + (shifts[passed - 1]?.[1] ?? 0);
    };
    for (let next = 0; ; ) {
      pattern.lastIndex = next;
      const found = pattern.exec(folded);
      if (!found) return;
      const from = inText(found.index);
      const isMidWord = startsWord && isAt(AFTER_LETTER, text, from) && !isAt(AT_PART, text, from);
      next = isMidWord ? found.index + ([...found[0].slice(0, 2)][0]?.length ?? 1) : pattern.lastIndex;
      if (!isMidWord) yield [from, inText(next)];
    }
  };
}

export function hasAll(text: string, terms: Term[]): boolean {
  const find = finderIn(text);
  return terms.every((term) => !find(term).next().done);
}

/** About `length` characters around the text's first match, on one line. */
export function snippetOf(whole: string, terms: Term[], length: number): Pick<SearchResult, 'snippet' | 'marks'> {
  const text = whole.replace(/\s+/g, ' ').trim();
  const find = finderIn(text);
  const found = terms.flatMap((term) => [...find(term).take(length)]).sort(([left], [right]) => left - right);
  const first = found[0]?.[0] ?? 0;
  const before = Math.round(length / 6);
  const space = text.indexOf(' ', first - before);
  const start = first <= before ? 0 : space >= 0 && space < first ? space + 1 : first - before;
  const end = start + length;
  const lead = start > 0 ? '…' : '';
  const shift = lead.length - start;
  const marks: Range[] = [];
  for (const [from, to] of found.filter(([from]) => from < end)) {
    const last = marks.at(-1);
    const mark: Range = [from + shift, Math.min(to, end) + shift];
    if (last && mark[0] <= last[1]) last[1] = Math.max(last[1], mark[1]);
    else marks.push(mark);
  }
  return { snippet: `${lead}${text.slice(start, end)}${end < text.length ? '…' : ''}`.toWellFormed(), marks };
}
