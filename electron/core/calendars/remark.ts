import { DogearError } from '../../../shared/errors.ts';
import { inEnglish, type Wording, worded } from '../../../shared/locales/wording.ts';
import type { CalendarRemark } from '../../../shared/transfer.ts';

export function remark(title: string, wording: Wording): CalendarRemark {
  return { title, reason: inEnglish(wording), wording };
}

/** Why an entry was skipped. A library's own message would mean nothing to the user. */
export function reasonOf(error: unknown): Wording {
  return error instanceof DogearError ? error.wording : worded('calendars.datesUnreadable');
}
