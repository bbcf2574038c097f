export type Language = 'en' | 'zh';

/** Any Chinese locale gets Simplified Chinese, which is nearer to it than English. */
export function languageOf(locale: string): Language {
  return /^zh\b/i.test(locale) ? 'zh' : 'en';
}
