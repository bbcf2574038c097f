import { app } from 'electron';
import { chooseLanguage, type Locales } from '../../shared/locales/window/index.ts';
import type { Settings } from '../../shared/settings.ts';

/** The language of menus, notifications and system dialogs. */
export const currentLocale: Locales = { language: 'en', locale: 'en-GB', readingLocale: 'en-GB' };

export function setLanguage(setting: Settings['language']): void {
  Object.assign(currentLocale, chooseLanguage(setting, app.getLocale()));
}
