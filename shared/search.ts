import type { SourceKind } from './sources.ts';

export interface SearchResult {
  sessionId: string;
  title: string;
  archived: boolean;
  /** `repository` is a session whose repository or git branch has the words. */
  kind: 'title' | 'reminder' | 'message' | 'repository';
  reminderId?: string;
  /** For a message: where it is in its session. */
  seq: number | null;
  /** The words are in a tool's call, its output or an error, and not in what someone said. */
  isOutput?: true;
  /** Of the message, or else of the session's latest activity. */
  at: string;
  source: SourceKind | null;
  project: string | null;
  gitBranch: string | null;
  /** Set for a message that is not on the conversation's main line. */
  branch?: 'other' | 'taken-back';
  /** On the last message that is listed of a session, if that may have other matches. */
  more?: true;
  snippet: string;
  /** The stretches of the snippet that match: `[from, to)`. */
  marks: [number, number][];
}

export interface Found {
  results: SearchResult[];
  /** Why there may be matches that are not listed: the query has no word, or too much came close to it. */
  problem?: 'search.onlyMarks' | 'search.gaveUp';
}

export interface Worked {
  /** The latest first. `at` is the start of a quarter of an hour in which the session had a message. */
  work: { sessionId: string; at: number }[];
}

/** `complete` is false while the index is still catching up. */
export type FromIndex<Answer> = Answer & { complete: boolean };

/** Whole days: the first and the last as dates, and the instants `[from, to)`. An open end has neither. */
export interface Days {
  first: string | null;
  last: string | null;
  from?: string;
  to?: string;
}

/** Letters that have no decomposed form. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

/** Without case, accents or width. */
export function fold(text: string): string {
  if (/^[\t-~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|[ßæœøłđıς]/gu, (letter) => PLAIN[letter] ?? '');
}

/** The snippet, cut so that every second piece is a match. */
export function piecesOf({ snippet, marks }: SearchResult): string[] {
  return [0, ...marks.flat()].map((from, index, cuts) => snippet.slice(from, cuts[index + 1]));
}
