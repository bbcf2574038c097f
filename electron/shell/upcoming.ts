import type { Caller } from '../../shared/api/rpc.ts';
import { DAY } from '../../shared/instants.ts';
import type { Reminder } from '../../shared/schedule/reminder.ts';
import { excerpt, inert } from '../../shared/text.ts';
import { maskSecrets } from '../core/base/secrets.ts';
import { currentLocale } from './locale.ts';

export function timeInWords(at: number, timeZone: string): string {
  const day =
    at - Date.now() < 6 * DAY
      ? ({ weekday: 'short' } as const)
      : ({ day: 'numeric', month: 'short', year: 'numeric' } as const);
  return new Date(at).toLocaleString(currentLocale.locale, { ...day, hour: 'numeric', minute: '2-digit', timeZone });
}

/** The next reminders of all sessions, read from the store, each with a line for a menu or a message. */
export async function upcoming(
  call: Caller,
  most: number,
): Promise<{ reminder: Reminder; at: number; line: string }[]> {
  const [reminders, { zone }] = await Promise.all([call('reminder.upcoming', { most }), call('settings.get', {})]);
  return reminders.map((reminder) => {
    const at = Date.parse(reminder.nextAt as string);
    return { reminder, at, line: `${timeInWords(at, zone.name)}  ${inert(excerpt(maskSecrets(reminder.title), 50))}` };
  });
}
