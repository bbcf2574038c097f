import i18next from 'i18next';
import type { Settings } from '../settings.ts';
import { en } from './en.ts';
import { type Language, languageOf } from './language.ts';
import { zh } from './zh.ts';

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

/** Sets the language of `t`. Dates follow the system's locale, unless that is in the other language. */
export function speak(setting: Settings['language'], systemLocale: string): { language: Language; locale: string } {
  const language = setting === 'system' ? languageOf(systemLocale) : setting;
  void i18next.init({
    lng: language,
    fallbackLng: 'en',
    resources: { en: { translation: en }, zh: { translation: zh } },
    initAsync: false,
    // React escapes what it renders, and menus take plain text.
    interpolation: { escapeValue: false },
  });
  return {
    language,
    locale: language === languageOf(systemLocale) ? systemLocale : { en: 'en-GB', zh: 'zh-CN' }[language],
  };
}
