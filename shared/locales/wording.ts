// The core's messages travel as a key and its values, and become sentences where the reader's language is known.

import { isObject } from '../json.ts';
import type { Language } from './language.ts';
import { CATALOGUE } from './messages/catalogue.ts';
import { addCatalogue, fillIn, type NamesIn } from './translator.ts';

export type MessageKey = keyof typeof CATALOGUE;

export interface Wording {
  key: MessageKey;
  values?: Record<string, Value>;
}

/** A string is somebody else's words, such as a title, a path or a server's answer, and is never translated. */
export type Words = Wording | string;
type Value = Words | Words[] | number | Record<Language, string>;

type NamesOf<Key extends MessageKey> = NamesIn<(typeof CATALOGUE)[Key][Language]>;
type ValuesOf<Key extends MessageKey> = [NamesOf<Key>] extends [never] ? [] : [values: Record<NamesOf<Key>, Value>];

/** Real messages nest less deeply. A wording in an imported log could be anything. */
const DEEPEST = 20;

export function worded<Key extends MessageKey>(key: Key, ...[values]: ValuesOf<Key>): Wording {
  return values ? { key, values } : { key };
}

/** For what is English on purpose: the command line's own messages, and details that only a programmer can act on. */
export function verbatim(words: Words): Wording {
  return typeof words === 'string' ? worded('verbatim', { text: words }) : words;
}

/** For a value that has wording of its own, such as a date. */
export function inEachLanguage(word: (language: Language) => string): Record<Language, string> {
  return { en: word('en'), zh: word('zh') };
}

export function isWording(value: unknown): value is Wording {
  return isObject(value) && typeof value.key === 'string' && Object.hasOwn(CATALOGUE, value.key);
}

addCatalogue(CATALOGUE);

function render(value: unknown, language: Language, depth: number): string {
  if (depth > DEEPEST) return '';
  if (Array.isArray(value)) return value.map((item) => render(item, language, depth + 1)).join(' ');
  if (!isObject(value)) return String(value ?? '');
  if (!isWording(value)) return render(value[language], language, depth + 1);
  const values = isObject(value.values) ? value.values : {};
  return fillIn(value.key, language, values, (inner) => render(inner, language, depth + 1));
}

export function inLanguage(words: Words, language: Language): string {
  return render(words, language, 0);
}

export function inEnglish(words: Words): string {
  return render(words, 'en', 0);
}

/** Beside a field that holds a list of messages in English. */
export interface HasWordings {
  wordings: Wording[];
}

/** Beside a field that holds a message in English. */
export interface HasWording {
  wording?: Wording | undefined;
}

export function wordingIn(words: Words | null | undefined): HasWording {
  return isWording(words) ? { wording: words } : {};
}

/** A stored message. Its English stands if it has no wording, or one that this version does not know. */
export function storedWords(english: string, stored?: unknown): Words {
  return isWording(stored) ? stored : english;
}

/** For a column of the store. */
export function encodeWording(words: Words | null | undefined): string | null {
  return isWording(words) ? JSON.stringify(words) : null;
}

export function decodeWording(column: string | null): HasWording {
  try {
    return column === null ? {} : wordingIn(JSON.parse(column));
  } catch {
    return {};
  }
}

/** For `JSON.stringify`: programs read the English, and keys are not part of what they may rely on. */
export function withoutWording(name: string, value: unknown): unknown {
  const isOurs =
    name === 'wording' ? isWording(value) : name === 'wordings' && Array.isArray(value) && value.every(isWording);
  return isOurs ? undefined : value;
}
