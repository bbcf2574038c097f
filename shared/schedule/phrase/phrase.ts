import type { DogearError } from '../../errors.ts';
import { type Wording, worded } from '../../locales/wording.ts';
import type { Kept } from '../kept-parts.ts';
import { invalidRule } from '../rule.ts';

/** What reading a phrase depends on, and what it has to say about how it was read. */
export interface Reading {
  now: number;
  locale: string;
  /** Seconds after midnight, for a day with no hour. */
  usualTime: number;
  /** As `ParseContext` has it. */
  asSpoken: boolean;
  /** Throws if the zone is not known, so a phrase that needs none still works. */
  zone(): string;
  /** What the words keep of the rule that they change. */
  kept?: Kept | undefined;
  notes: Wording[];
}

const FILLER = /(?<![\p{L}\d])(?:at|on|the|of|and)(?![\p{L}\d])|[,&@!。()]|(?<!\d)\.|\.(?!\d)|(?<=^|\s)-(?=\s|$)/gu;

export function wholeWords(pattern: string, flags = ''): RegExp {
  return new RegExp(`(?<![a-z\\d:/])(?<!\\d\\.)(?:${pattern})(?![a-z\\d/]|[:.]\\d)`, flags);
}

/** The words of a phrase that nothing has accounted for yet. All of them must be taken, or it is refused. */
export class Phrase {
  #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  /** Removes and returns the first match that is made of whole words. */
  take(pattern: string): string[] | undefined {
    const match = this.#find(pattern);
    if (!match) return undefined;
    this.#text = `${this.#text.slice(0, match.index)} ${this.#text.slice(match.index + match[0].length)}`.replace(
      / +/g,
      ' ',
    );
    return [...match];
  }

  takeAll(pattern: string): string[][] {
    const matches: string[][] = [];
    for (let match = this.take(pattern); match; match = this.take(pattern)) matches.push(match);
    return matches;
  }

  /** Removes every match at once, so that each knows where it stood among the others. */
  takeEach(pattern: string): RegExpExecArray[] {
    const words = wholeWords(pattern, 'g');
    const matches = [...this.#text.matchAll(words)];
    this.#text = this.#text.replace(words, ' ').replace(/ +/g, ' ');
    return matches;
  }

  has(pattern: string): boolean {
    return this.#find(pattern) !== null;
  }

  /** What is left, without the little words that carry no meaning. */
  get rest(): string {
    return this.#text.replace(FILLER, ' ').replace(/ +/g, ' ').trim();
  }

  finish(): void {
    if (this.rest) throw notUnderstood(this.rest);
  }

  #find(pattern: string): RegExpExecArray | null {
    return wholeWords(pattern).exec(this.#text);
  }
}

export function notUnderstood(part: string): DogearError {
  return invalidRule(worded('times.notUnderstood', { text: part }));
}
