// What the window and the shell say. It is apart from the core's catalogue so that a command need not load it.

import type { Settings } from '../../settings.ts';
import { type Language, languageOf } from '../language.ts';
import { addCatalogue, type Catalogue, fillIn, type NamesIn } from '../translator.ts';
import { AGENTS } from './agents.ts';
import { APP } from './app.ts';
import { CONVERSATION } from './conversation.ts';
import { DATA } from './data.ts';
import { EDITOR } from './editor.ts';
import { NEEDS } from './needs.ts';
import { PAGES } from './pages.ts';
import { REMINDERS } from './reminders.ts';
import { SESSIONS } from './sessions.ts';
import { SETTINGS } from './settings.ts';
import { SYNC } from './sync.ts';
import { WAITS } from './waits.ts';

export const WINDOW_CATALOGUE = {
  ...AGENTS,
  ...APP,
  ...CONVERSATION,
  ...DATA,
  ...EDITOR,
  ...NEEDS,
  ...SYNC,
  ...PAGES,
  ...REMINDERS,
  ...SESSIONS,
  ...SETTINGS,
  ...WAITS,
} as const satisfies Catalogue;

type Messages = typeof WINDOW_CATALOGUE;
type WithoutPlural<Key> = Key extends `${infer Stem}_${'one' | 'other'}` ? Stem : Key;
export type WindowKey = WithoutPlural<keyof Messages>;
type NamesOf<Key extends WindowKey> = NamesIn<Messages[keyof Messages & (Key | `${Key}_other`)]['en']>;
type ValuesOf<Key extends WindowKey> = [NamesOf<Key>] extends [never]
  ? [values?: object]
  : [values: Record<NamesOf<Key>, unknown> & Record<string, unknown>];

const USUAL_REGION = { en: 'en-GB', zh: 'zh-CN' };

let current: Language = 'en';
addCatalogue(WINDOW_CATALOGUE);

export function t<Key extends WindowKey>(key: Key, ...[values = {}]: ValuesOf<Key>): string {
  return fillIn(key, current, values, (value) => String(value ?? ''));
}

export interface Locales {
  language: Language;
  /** For showing dates. It is always one of that language. */
  locale: string;
  /** For reading typed dates, so that 3/4 means what it does in the user's region. */
  readingLocale: string;
}

/** Sets the language of `t`. */
export function chooseLanguage(setting: Settings['language'], systemLocale: string): Locales {
  const language = setting === 'system' ? languageOf(systemLocale) : setting;
  const usual = USUAL_REGION[language];
  current = language;
  return {
    language,
    locale: systemLocale.split('-')[0] === language ? systemLocale : usual,
    readingLocale: language === languageOf(systemLocale) ? systemLocale : usual,
  };
}
