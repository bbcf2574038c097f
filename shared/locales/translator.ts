// The one translator. The core's messages and the window's have the same form, and both are put into words here.
import { createInstance, type i18n } from 'i18next';
import type { Language } from './language.ts';

/** Each message in every language. One that depends on `count` has two keys, which end in "_one" and "_other". */
export type Catalogue = Record<string, Record<Language, string>>;

/** The names that a message's text has in double braces. */
export type NamesIn<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? (Name extends `${infer Bare},${string}` ? Bare : Name) | NamesIn<Rest>
  : never;

const waiting: Catalogue[] = [];
/** Messages with marks in the place of their values. Looking one up in the library takes far longer than filling it in. */
const templates = new Map<string, string>();
let library: i18n | undefined;

/** They are read on first use, since most commands never put a message into words. */
export function addCatalogue(catalogue: Catalogue): void {
  waiting.push(catalogue);
}

function loadedLibrary(): i18n {
  if (!library) {
    library = createInstance();
    void library.init({ resources: {}, keySeparator: false, initAsync: false });
  }
  for (const catalogue of waiting.splice(0))
    for (const language of ['en', 'zh'] as const) {
      const texts = Object.entries(catalogue).map(([key, message]) => [key, message[language]]);
      library.addResourceBundle(language, 'translation', Object.fromEntries(texts));
    }
  return library;
}

/** For a window, which has nothing else to do while it waits for its first screen. */
export function prepareTranslator(): void {
  loadedLibrary();
}

/** `inWords` is asked for each value that is not a number. */
export function fillIn(key: string, language: Language, values: object, inWords: (value: unknown) => string): string {
  const given = Object.entries(values);
  // i18next would take a "{{name}}" in a title for a placeholder, so it is given marks, which are then filled in one pass.
  const marks = Object.fromEntries(
    given.map(([name, value], index) => [name, typeof value === 'number' ? value : `\uE000${index}\uE000`]),
  );
  const name = `${language} ${key} ${Object.keys(marks)}`;
  const hasNumbers = given.some(([, value]) => typeof value === 'number');
  const template =
    (!hasNumbers && templates.get(name)) ||
    loadedLibrary().t(key, { lng: language, count: marks.count as number | undefined, replace: marks });
  if (!hasNumbers) templates.set(name, template);
  return template.replace(/\uE000(\d+)\uE000/g, (_, index) => inWords(given[Number(index)]?.[1]));
}
