// What the window and the shell say. It is apart from the core's catalogue so that a command need not load it.
import type { Settings } from '../../settings.ts';
import { type Language, languageOf } from '../language.ts';
import { addCatalogue, type Catalogue, fillIn, type NamesIn } from '../translator.ts';
import { AGENTS } from './agents.ts';
import { APP } from './app.ts';
import { CONVERSATION } from './conversation.ts';
import { DATA } from './data.ts';
import { EDITOR } from './editor.ts';
import { PAGES } from './pages.ts';
import { REMINDERS } from './reminders.ts';
import { SESSIONS } from './sessions.ts';
import { SETTINGS } from './settings.ts';

export const WINDOW_CATALOGUE = {
  ...AGENTS,
  ...APP,
  ...CONVERSATION,
  ...DATA,
  ...EDITOR,
  ...PAGES,
  ...REMINDERS,
  ...SESSIONS,
  ...SETTINGS,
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

/** Sets the language of `t`, and gives the locale for dates: the system's if it is in that language. */
export function setLanguage(
  setting: Settings['language'],
  systemLocale: string,
): { language: Language; locale: string } {
  current = setting === 'system' ? languageOf(systemLocale) : setting;
  const isSameLanguage = systemLocale.toLowerCase().split(/[-_]/)[0] === current;
  return { language: current, locale: isSameLanguage ? systemLocale : USUAL_REGION[current] };
}
