import { t } from 'i18next';
import { messageOf } from '../shared/errors.ts';
import { speak } from '../shared/locales/i18n.ts';
import { inLanguage } from '../shared/locales/messages.ts';
import { displayTitle } from '../shared/session/summary.ts';
import type { Settings } from '../shared/settings.ts';

/** A copy of the setting, so that the first paint does not wait for the core. */
const remembered = (localStorage.getItem('language') ?? 'system') as Settings['language'];

export const { language, locale } = speak(remembered, navigator.language);
document.documentElement.lang = language === 'zh' ? 'zh-CN' : 'en';
window.addEventListener('storage', ({ key }) => key === 'language' && location.reload());

export function followLanguage(setting: Settings['language']): void {
  if (setting === remembered) return;
  localStorage.setItem('language', setting);
  location.reload();
}

/** An error, a reason or a note from the core, in the window's language. */
export function explain(message: unknown): string {
  return inLanguage(messageOf(message), language);
}

export function titleOf(session: Parameters<typeof displayTitle>[0]): string {
  return displayTitle(session, t('sessions.untitled'));
}
