import { app } from 'electron';
import { chooseLanguage, type Locales } from '../../shared/locales/window/index.ts';
import type { Settings } from '../../shared/settings.ts';

/** The language of menus, notifications and system dialogs. */
export const currentLocale: Locales = { language: 'en', locale: 'en-GB', readingLocale: 'en-GB' };

export function setLanguage(setting: Settings['language']): void {
  Object.assign(currentLocale, chooseLanguage(setting, app.getLocale()));
}
@@ shared/locales/window/index.ts
<<<<
/** Sets the language of `t`, and gives
…………
USUAL_REGION[current] };
====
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
