import type { SourceKind } from './sources.ts';

export interface SearchResult {
  sessionId: string;
  title: string;
  archived: boolean;
  kind: 'title' | 'reminder' | 'message';
  reminderId?: string;
  /** For a message: where it is in its session. */
  seq: number | null;
  /** Of the message, or else of the session's latest activity. */
  at: string;
  source: SourceKind | null;
  project: string | null;
  /** Set for a message that is not on the main line. */
  branch?: 'other' | 'taken-back';
  /** On the last message that is listed of a session, if that may have other matches. */
  more?: true;
  snippet: string;
  /** The stretches of the snippet that match: `[from, to)`. */
  marks: [number, number][];
}

export interface SearchAnswer {
  results: SearchResult[];
  /** False while the index is still catching up. */
  complete: boolean;
}

/** Scripts written without spaces, whose characters each count as a word. So does an emoji. */
const LONE =
  '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\p{Extended_Pictographic}]';
const WORD = new RegExp(`${LONE}\\p{M}*|[[\\p{L}\\p{N}\\p{M}]--${LONE}]+`, 'gv');
const ALONE_OR_NO_WORD = new RegExp(`(${LONE})|[^\\p{L}\\p{N}]`, 'gv');
/** Letters that have no decomposed form. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };
const SNIPPET_BEFORE = 24;
const SNIPPET_LENGTH = 140;

/** Without case, accents or width. */
export function fold(text: string): string {
  if (/^[\t-~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|[ßæœøłđıς]/gu, (letter) => PLAIN[letter] ?? '');
}

export function wordsOf(text: string): string[] {
  return fold(text).match(WORD) ?? [];
}

/** Text in which a tokenizer that knows only ASCII finds the words of `wordsOf`, for far less work. */
export function forAsciiTokenizer(text: string): string {
  return text.replace(/[\x80-\uffff]+/g, (run) => fold(run).replace(ALONE_OR_NO_WORD, ' $1 '));
}

/** What stands between spaces must occur together, and may end in the middle of a word. */
export function termsOf(query: string): string[][] {
  return query
    .split(/\s+/)
    .map(wordsOf)
    .filter((words) => words.length > 0);
}

/** The text around its first match, on one line. */
export function snippetOf(whole: string, terms: string[][]): Pick<SearchResult, 'snippet' | 'marks'> {
  const text = whole.replace(/\s+/g, ' ').trim();
  const longest = Math.max(...terms.map((term) => term.length));
  const recent: { word: string; at: number }[] = [];
  const found: [number, number][] = [];
  for (const { 0: written, index: at } of text.matchAll(WORD)) {
    if (found[0] && at > found[0][0] + SNIPPET_LENGTH) break;
    if (recent.push({ word: fold(written), at }) > longest) recent.shift();
    const matches = (term: string[]): boolean =>
      term.every((word, index) => {
        const candidate = recent.at(index - term.length)?.word;
        return index === term.length - 1 ? candidate?.startsWith(word) : candidate === word;
      });
    const term = terms.find(matches);
    const from = term && recent.at(-term.length)?.at;
    const last = found.at(-1);
    if (from === undefined) continue;
    if (last && from <= last[1]) last[1] = at + written.length;
    else found.push([from, at + written.length]);
  }
  const first = found[0]?.[0] ?? 0;
  const space = text.indexOf(' ', first - SNIPPET_BEFORE);
  const start = first <= SNIPPET_BEFORE ? 0 : space >= 0 && space < first ? space + 1 : first - SNIPPET_BEFORE / 2;
  const end = start + SNIPPET_LENGTH;
  const lead = start > 0 ? '…' : '';
  const shift = lead.length - start;
  return {
    snippet: `${lead}${text.slice(start, end)}${end < text.length ? '…' : ''}`.toWellFormed(),
    marks: found.filter(([from]) => from < end).map(([from, to]) => [from + shift, Math.min(to, end) + shift]),
  };
}

/** The snippet, cut so that every second piece is a match. */
export function piecesOf({ snippet, marks }: SearchResult): string[] {
  return [0, ...marks.flat()].map((from, index, cuts) => snippet.slice(from, cuts[index + 1]));
}
