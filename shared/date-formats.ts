const formats = new Map<string, Intl.DateTimeFormat>();

/** Kept, since making one takes far longer than using it. */
export function dateFormat(locale: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = locale + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(locale, options));
  return formats.get(key) as Intl.DateTimeFormat;
}
