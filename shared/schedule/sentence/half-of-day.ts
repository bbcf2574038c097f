// "At 8" is the morning's or the evening's. The rest of the sentence may tell; if not, the user is asked.
import { dayAt } from '../day-rules.ts';
import type { ParseContext } from '../parse-rule.ts';
import { tryReading } from './pieces.ts';

const MORNING = /\b(?:morning|breakfast|wake|get up|alarm|sunrise)\b|起床|叫醒|闹钟|早[饭餐]|晨/i;
const EVENING = /\b(?:evening|night|dinner|supper|bed(?:time)?)\b|晚[饭餐会宴]|睡觉|[夜宵]{2}/i;
/** These are mostly in the evening, but not surely. */
const GOING_OUT =
  /\b(?:table|restaurant|party|pub|bar|drinks|film|movie|cinema|concert|gig|theat(?:re|er)|show|quiz|game|match)\b|电影|聚[会餐]|演唱会|吃饭|火锅|喝酒/i;
const TRAVEL = /\b(?:flight|airport|taxi|ferry)\b|飞机|航班|机场/i;
const WORKING_DAY =
  /\b(?:meeting|stand-?up|work|office|school|exam|interview|appointment|appt|dentist|doctor|gp|vet|bank|garage)\b/i;

function inHalf(when: string, half: 'am' | 'pm'): string {
  const chinese = /(?<![周週期拜])(?:\d+|[一二两三四五六七八九十]+)[点點时:：]/;
  if (/\p{Script=Han}/u.test(when) && chinese.test(when))
    return when.replace(chinese, `${half === 'am' ? '早上' : '晚上'}$&`);
  const figures = /(?:\bat |@ ?)\d\d?(?:[:.]\d\d)?(?![\w:.-]| (?:o'?clock|past|to|\d))|\b\d\d?:\d\d\b(?!-)/i;
  return figures.test(when)
    ? when.replace(figures, `$&${half}`)
    : `${when} in the ${half === 'am' ? 'morning' : 'evening'}`;
}

/** The hour that `when` gives with no am or pm, from 1 to 11. */
function bareHourIn(when: string, context: ParseContext): number | undefined {
  const read = tryReading(when, context);
  const notes = typeof read === 'object' ? read.notes : [];
  const [note, another] = notes.filter(
    ({ key }) => key === 'times.morningEveningAdd' || key === 'times.readAsAfternoon',
  );
  return note && !another ? Number.parseInt(String(note.values?.time), 10) % 12 : undefined;
}

/** How many days from today it is. Undefined for a repeat. */
function daysUntil(when: string, context: ParseContext): number | undefined {
  const read = tryReading(when, context);
  const { now, zone = 'UTC' } = context;
  if (typeof read !== 'object' || read.rule.kind !== 'once') return undefined;
  return dayAt(Date.parse(read.rule.at), zone) - dayAt(now, zone);
}

/** Whether `words` are a number that nobody would give as an hour of that part of the day, as in "lab 4 tonight". */
export function isNoHourOf(when: string, words: string): boolean {
  if (!/^\d\d?$/.test(words)) return false;
  const hour = Number(words) % 12;
  return /afternoon/i.test(when) ? hour > 6 : /morning|evening|night/i.test(when) && hour > 0 && hour < 5;
}

/** What `when` means beside `rest`, the other words of its sentence: one wording, or two to choose from. */
export function halvesOf(when: string, rest: string, context: ParseContext): string[] {
  const hour = bareHourIn(when, context);
  if (hour === undefined) return [when];
  const [isMorning, isEvening] = [MORNING, EVENING].map((words) => words.test(rest));
  const readable = (...halves: ('am' | 'pm')[]): string[] => {
    const wordings = halves.map((half) => inHalf(when, half));
    return wordings.every((words) => typeof tryReading(words, context) === 'object') ? wordings : [when];
  };
  if (hour > 3 && hour < 7 && TRAVEL.test(rest) && !isMorning && !isEvening) return readable('am', 'pm');
  if (hour < 7) return hour > 4 && isMorning && !isEvening ? readable('am') : [when];
  if (isMorning !== isEvening) return isEvening ? readable('pm') : [when];
  if (GOING_OUT.test(rest)) return readable('am', 'pm');
  // Of two hours that are both today, the nearer is meant.
  if (daysUntil(when, context) === 0) return [when];
  const isEveningNearer = daysUntil(inHalf(when, 'pm'), context) === 0;
  // Chinese seldom leaves out 晚上, and whoever writes "8:00" keeps to the 24-hour clock.
  const isEither = hour < 9 && !/\p{Script=Han}|:00/u.test(when) && !WORKING_DAY.test(rest);
  return isEveningNearer || isEither ? readable('am', 'pm') : [when];
}
