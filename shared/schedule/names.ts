/** Monday first: weekday n is at n - 1. */
export const WEEKDAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const WORKING_DAYS = [1, 2, 3, 4, 5];

export function ordinal(number: number): string {
  const suffix = { one: 'st', two: 'nd', few: 'rd' }[
    new Intl.PluralRules('en', { type: 'ordinal' }).select(number) as string
  ];
  return `${number}${suffix ?? 'th'}`;
}

/** "09:00", with seconds only if it has any. */
export function timeOfDay(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(11, seconds % 60 === 0 ? 16 : 19);
}
