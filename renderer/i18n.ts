import { wordsOf } from '../shared/errors.ts';
import { chooseLanguage, t } from '../shared/locales/window/index.ts';
import { type HasWording, inLanguage, storedWords, type Words } from '../shared/locales/wording.ts';
import { displayTitle, INBOX_TITLE } from '../shared/session/summary.ts';
import type { Settings } from '../shared/settings.ts';

/** A copy of the setting, so that the first paint does not wait for the core. */
const remembered = (localStorage.getItem('language') ?? 'system') as Settings['language'];

export const { language, locale, readingLocale } = chooseLanguage(remembered, navigator.language);
document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
window.addEventListener('storage', ({ key }) => key === 'language' && location.reload());

export function followLanguage(setting: Settings['language']): void {
  if (setting === remembered) return;
  localStorage.setItem('language', setting);
  location.reload();
}

/** An error, in the window's language. */
export function explain(error: unknown): string {
  return say(wordsOf(error));
}

export function say(words: Words): string {
  return inLanguage(words, language);
}

/** A message of the core. One with no wording is somebody else's words, and stays as it is. */
export function translate(english: string, { wording }: HasWording): string {
  return say(storedWords(english, wording));
}

/** How the core is to read a time that was typed in the window. */
export const reading = { locale: readingLocale, asSpoken: true };

export function titleOf(session: Parameters<typeof displayTitle>[0] & { isInbox?: true }): string {
  if (session.isInbox && session.title === INBOX_TITLE) return t('lists.inbox');
  return displayTitle(session, t(session.titleDamaged ? 'sessions.titleDamaged' : 'sessions.untitled'));
}
