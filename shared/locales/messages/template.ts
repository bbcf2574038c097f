/**
 * English templates, each with its Chinese. A `{name}` is a placeholder; values.ts says which names are translated.
 * A `|` matches nothing: it marks where the source joins two strings, so that a test can find each of them there.
 */
export type Messages = Record<string, string>;

export interface Template {
  opening: string;
  names: string[];
  /** The fixed words that follow each placeholder. */
  following: string[];
  fixedLength: number;
  chinese: string;
}

export function compile([english, chinese]: [string, string]): Template {
  const [opening = '', ...rest] = english.replaceAll('|', '').split(/\{(\w+)\}/);
  const names = rest.filter((_, index) => index % 2 === 0);
  const following = rest.filter((_, index) => index % 2 === 1);
  return { opening, names, following, fixedLength: opening.length + following.join('').length, chinese };
}

/** What stands in each placeholder, if the text fits. One pass with no backtracking, as the text may be a server's. */
export function valuesIn({ opening, following }: Template, text: string): string[] | undefined {
  const closing = following.at(-1);
  if (closing === undefined) return text === opening ? [] : undefined;
  if (!text.startsWith(opening) || !text.endsWith(closing)) return undefined;
  const values: string[] = [];
  let from = opening.length;
  for (const words of following.slice(0, -1)) {
    const at = text.indexOf(words, from);
    if (at < 0) return undefined;
    values.push(text.slice(from, at));
    from = at + words.length;
  }
  const end = text.length - closing.length;
  return from <= end ? [...values, text.slice(from, end)] : undefined;
}
