// Words that name one day as well as they name a repeat.
import type { ParseContext } from '../parse-rule.ts';
import { WEEKDAY } from '../phrase/english.ts';
import { tryReading } from './pieces.ts';

const PLACE_IN_MONTH = /(?<=\b(?:first|second|third|fourth|last|\d+(?:st|nd|rd|th))\b.*)\bof (?:the )?month\b/i;
const RUN_OF_DAYS = new RegExp(`^(?:from |on )?(?!mon\\w* ?(?:to|-) ?fri)(${WEEKDAY}) ?(?:to|-) ?${WEEKDAY}$`, 'i');

/** `when` as once and as a repeat, if it could be either. */
export function onceOrRepeat(when: string, context: ParseContext): string[] | undefined {
  const [, firstDay] = RUN_OF_DAYS.exec(when) ?? [];
  if (firstDay) return [`on ${firstDay}`, `every ${when.replace(/^(?:from|on) /i, '')}`];
  if (!PLACE_IN_MONTH.test(when) || /\b(?:every|each|monthly)\b/i.test(when)) return undefined;
  const of = (month: string): string => when.replace(PLACE_IN_MONTH, `of ${month} month`);
  return [typeof tryReading(of('this'), context) === 'object' ? of('this') : of('next'), of('every')];
}
