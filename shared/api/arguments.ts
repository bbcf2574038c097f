import { z } from 'zod';
import { LARGEST_IMAGE_BYTES, LONGEST_ID, LONGEST_TIME_PHRASE, MOST_ATTACHMENTS } from '../limits.ts';
import { worded } from '../locales/wording.ts';
import { countCharacters } from '../text.ts';
import { invalidArgument, refusal } from './refusal.ts';

export const id = z
  .string()
  .min(1, refusal(worded('sessions.idCannotEmpty')))
  .max(LONGEST_ID);
export const position = z.int().min(0);
export const zone = z.string().max(100);
export const instant = z.iso.datetime({ offset: true, ...refusal(worded('reminders.instantFormat')) });
export const locale = z.string().refine(
  (tag) => {
    try {
      return Intl.getCanonicalLocales(tag).length === 1;
    } catch {
      return false;
    }
  },
  refusal(worded('sessions.notLocale')),
);
/** How a typed time is read. `asSpoken` takes a bare hour from 1 to 6 for the afternoon. */
export const reading = { locale: locale.optional(), asSpoken: z.boolean().optional() };
export const clockTime = z.iso.time({ precision: -1, ...refusal(worded('reminders.clockTimeFormat')) });
export const hours = z
  .strictObject({ from: clockTime, until: clockTime })
  .refine(({ from, until }) => from !== until, refusal(worded('reminders.activeHoursStart')));
/** A length of time as people write it: "30m", "2 hours". */
export const duration = z.string().max(100);
export const when = z
  .string()
  .trim()
  .min(1, refusal(worded('times.sayWhenExample')))
  .max(LONGEST_TIME_PHRASE, refusal(worded('times.tooLong', { n: LONGEST_TIME_PHRASE })));

const INVISIBLE = /^[\s\p{Cc}\p{Default_Ignorable_Code_Point}]*$/u;

/** One trimmed line, with its length counted in characters as people see them. */
export function title(longest: number): z.ZodString {
  return z
    .string()
    .overwrite((text) => text.replace(/[\r\n\t]+/g, ' ').trim())
    .refine((text) => !INVISIBLE.test(text), refusal(worded('sessions.titleBlankGive')))
    .refine(
      (text) => text.length <= longest || (text.length <= longest * 16 && countCharacters(text) <= longest),
      refusal(worded('sessions.titleTooLong', { n: longest })),
    );
}

/** For a title that is cut out of a sentence, and so is no argument of its own. */
export function requireTitle(given: string, longest: number): string {
  const checked = title(longest).safeParse(given);
  if (!checked.success) throw invalidArgument(checked.error.issues[0]?.message ?? '');
  return checked.data;
}

export function text(name: 'text' | 'note' | 'message' | 'search', longest: number): z.ZodString {
  // Put together late: the first number to be formatted loads the locale's data.
  const error = (): string => refusal(worded(`sessions.tooLong.${name}`, { n: longest.toLocaleString('en') })).error();
  return z.string().max(longest, { error });
}

export const attachments = z
  .array(z.strictObject({ name: title(255), base64: z.string().max(LARGEST_IMAGE_BYTES * 1.5) }))
  .max(MOST_ATTACHMENTS, refusal(worded('sessions.tooManyAttachments', { n: MOST_ATTACHMENTS })))
  .optional();
export type Attached = z.infer<typeof attachments>;

/** One message of a session. Its place in the log, if the caller knows that, saves looking for it. */
export const message = { sessionId: id, messageId: id, messageSeq: position.optional() };

/** The rows between which something is put. With none below it goes to the end, and with none above to the start. */
export const neighbours = { above: id.optional(), below: id.optional() };

export const path = z.string().min(1);
export const page = { after: z.string(), limit: z.int().min(1).max(5000) };

/** Set for a call that is not the user's own, which may do less to a reminder that asks the model. */
export const by = z.enum(['agent', 'model']).optional();
