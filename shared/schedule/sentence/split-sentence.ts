// "Lunch tomorrow with the team at 12:30": a title and a time, from one line.

import { LONGEST_TIME_PHRASE } from '../../limits.ts';
import { looksLikeCron } from '../parse-cron.ts';
import type { ParseContext } from '../parse-rule.ts';
import { DURATION } from '../phrase/duration.ts';
import { GIVES_CLOCK } from '../phrase/named-times.ts';
import { findWait, UNLESS_RESUMED } from '../phrase/waiting.ts';
import { DEFAULT_TIME, isAllDay, isSingle } from '../rule.ts';
import { partsOf } from '../rule-parts.ts';
import { OTHER_WAIT } from '../waits.ts';
import { halvesOf, isNoHourOf } from './half-of-day.ts';
import { addressesIn, fitTitle } from './items.ts';
import { leftoversIn, TAKEN } from './leftovers.ts';
import { onceOrRepeat } from './once-or-repeat.ts';
import { isAdjective, isAdverb, type Piece, piecesIn, tryReading } from './pieces.ts';
import { BLANK, blanked, requestsIn } from './requests.ts';
import { overlaps, quotedIn, type Span, spansOf, wordsOf } from './words.ts';

/** Two, since the name of a weekday also reads with a date that falls on it. */
const ANY_DAYS = ['2999-01-15', '2999-01-16'];
const BOUND = /\b(?:starting(?: from)?|beginning|from|until|till) $/i;

/** Anywhere in a sentence that repeats, this says when the repeat ends. */
const LASTING =
  /\bfor \w+ (?:day|week|month)s?\b(?! of)|(?:连续|持续|为期)[\d一二两三四五六七八九十]+个?(?:天|周|星期|月)/gi;

const BEFORE_DEADLINE =
  /(?:\b(?:with (?:a|the) )?deadline(?: is| of| on| by)?:? *|(?<!\b(?:days?|weeks?|months?|night|not|just|or) )\b(?:before|b4|no later than) |(?:截止|截至)(?:日期|时间)?(?:是|为|到|于)?[:：]? *|最[晚迟])$/i;
const AFTER_DEADLINE = /^ *(?:(?:之?前)?截止|[之以]?前(?![往去台进面\d一二两三几]))/;

/** A length after one of these is how long it takes. */
const PASTIME = 'run|walk|jog|swim|cycle|nap|meditate|read|study|revise|practi[cs]e|stretch|exercise|workout|yoga';

const SOMEDAY = /^\W*some ?day\b|\bsome ?day(?=\W*$)|^(?:有空(?:的时候|时|再|了)?(?![调间位格气])|改天再?)/gi;
/** It says only how often, or in which week, and takes its day from elsewhere in the sentence. */
const PERIOD =
  /^(?:every (?:\w+ )?(?:week|month|year)s?|(?:week|month|year)ly|annually|(?:this|next) week|每个?[周月年])$/i;

const LEADS_UP = /\b(?:to|before|after|until|till|from|since|than|of|or)$/i;

/** After these, "when" begins a question, and is part of the task: "ask Jo when the lease ends". */
const ASKS_WHEN =
  /\b(?:ask|find out|check|know|decide|see|confirm|look up|work out|figure out|agree|remember|explain|note)\b(?: \S+){0,2} $/i;

export interface Options {
  /** Words that are part of one of these stay in the title. */
  notTime?: string[] | undefined;
  /** Where the line names its list. */
  listName?: Span | undefined;
}

export interface Sentence {
  title: string;
  /** Its addresses, and what did not fit in the title. */
  text?: string;
  /** A day, such as "2027-03-31". */
  deadline?: string;
  /** For the phrase reader, as spoken. Empty if the line has no time. */
  when: string;
  /** Where the words of the time, the deadline, the list, the nag and the warning stand in the line. */
  marks: Span[];
  /** If the words name one moment: the day, the hour or both that they say, for changing only those. */
  said?: { date?: string; time?: string };
  nag?: string;
  warn?: string;
  /** It says "someday", so no day is to be filled in for it. */
  isSomeday?: true;
}

/** A sentence, with what is known of why it may be wrong. */
export interface Split {
  sentence: Sentence;
  /** Every stretch that is a time, and where those that were taken stand. */
  pieces: Piece[];
  taken: Span[];
  /** Words that look like part of the time, and were not taken. */
  doubted: Span | undefined;
  /** They lead up to the time, so the title would make no sense with them and without it. */
  isHalfTaken: boolean;
  /** If the time itself can be meant in several ways, a clear wording of each. */
  meanings: string[];
  /** The time is well formed, and cannot be. */
  isWrong: boolean;
  /** The title if no word were a time. */
  wholeTitle: string;
}

/** An hour alone reads the same with any day put before it. */
function isHourAlone(text: string, context: ParseContext): boolean {
  const readsWith = (day: string): boolean => {
    const read = tryReading(`${day} ${text}`, context);
    return (
      typeof read === 'object' &&
      read.rule.kind === 'once' &&
      Math.abs(Date.parse(read.rule.at) - Date.parse(day)) < 172_800_000
    );
  };
  return !/\d ?(?:day|天)/.test(text) && ANY_DAYS.every(readsWith);
}

function saidIn(when: string, context: ParseContext): Pick<Sentence, 'said'> {
  const read = tryReading(when, context);
  const { now, zone, usualTime = DEFAULT_TIME } = context;
  if (typeof read !== 'object' || read.rule.kind !== 'once' || read.zone || !zone) return {};
  const { date, time } = partsOf(read.rule, { now, zone, usualTime });
  return { said: { ...(date && !isHourAlone(when, context) && { date }), ...(time && { time }) } };
}

/** Cron and RRULE have no words to go by, so they are taken whole, at the end of the line. */
function formalRuleIn(line: string): Piece | undefined {
  const rrule = /(?:DTSTART|RRULE)[:;].*$|\bFREQ=.*$/is.exec(line);
  const cron = /(?<!\S)(?:(?:[\d*][\d*/,-]* +){2}(?:[\w*/,#?-]+ +){2}[\w*/,#?-]+|@[a-z]+ly)(?=\s*$)/.exec(line);
  const match = rrule ?? (cron && /[*@]/.test(cron[0]) && looksLikeCron(cron[0].toLowerCase()) ? cron : null);
  return match ? { span: [match.index, match.index + match[0].length], text: match[0], mayDescribe: false } : undefined;
}

/** In "tea 20m", with no other time, the length at the end is a delay. */
function delayAtEnd(line: string, context: ParseContext): Piece[] {
  const [span] = spansOf(new RegExp(`(?<!\\b(?:for|of|by|to|${PASTIME}) )(?<!\\S)${DURATION}(?=\\s*$)`, 'gi'), line);
  const text = span ? line.slice(...span) : '';
  return span && tryReading(text, context) ? [{ span, text, mayDescribe: false }] : [];
}

/** Of several pieces, those that make one time: a day or a repeat, with an hour, and a repeat's start or end. */
function chosenOf(found: Piece[], line: string, kept: Span[], context: ParseContext): Piece[] {
  const repeats = ({ text }: Piece): boolean => {
    const read = tryReading(text, context);
    return typeof read === 'object' && !isSingle(read.rule);
  };
  const { clocks = [], others = [] } = Object.groupBy(found, ({ text }) =>
    isHourAlone(text, context) ? 'clocks' : 'others',
  );
  const hours = clocks.filter(({ likelyDescribes }) => !likelyDescribes);
  const hasRepeat = others.some(repeats);
  const boundOf = ({ span: [from] }: Piece): string | undefined =>
    hasRepeat ? BOUND.exec(line.slice(0, from))?.[0] : undefined;
  const bounds = others.flatMap((piece): Piece[] => {
    const word = boundOf(piece);
    return word ? [{ ...piece, span: [piece.span[0] - word.length, piece.span[1]], text: word + piece.text }] : [];
  });
  const days = others.filter((piece) => !boundOf(piece));
  const firm = days.filter(({ mayDescribe }) => !mayDescribe);
  // "Daily standup 9am" repeats. "Write the weekly report" does not say that it does.
  const describing = days.filter((piece) =>
    isAdverb(piece) ? piece.span[0] === 0 && hours.length > 0 : hours.length > 0 || !piece.likelyDescribes,
  );
  const [period] = firm.filter(({ text }) => PERIOD.test(text));
  const [named] = firm.filter((piece) => piece !== period && !repeats(piece));
  const together = period && named && [named, ...hours.slice(0, 1), period];
  if (together && typeof tryReading(wordsFor(together), context) === 'object') return together;
  const [day] = firm.length > 0 ? firm : describing;
  const [hour] = hours;
  const withHours = day && repeats(day) ? hours : hour ? [hour] : [];
  const lasting =
    day && repeats(day)
      ? spansOf(LASTING, line).filter((span) => !overlaps(span, [...found.map((piece) => piece.span), ...kept]))
      : [];
  const ends = lasting.map((span): Piece => ({ span, text: line.slice(...span), mayDescribe: false }));
  const joined = [...(day ? [day] : []), ...withHours, ...bounds, ...ends];
  return joined.length > 1 && tryReading(wordsFor(joined), context) === undefined ? joined.slice(0, 1) : joined;
}

function wordsFor(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join(' ');
}

function titleIn(line: string, asking: Span[], taken: Span[]): string {
  const joined = blanked(line, [...asking, ...taken])
    .replace(new RegExp(`\\(${BLANK}+\\)`, 'g'), BLANK)
    .replace(new RegExp(`(?<=\\p{Script=Han})${BLANK}+的?(?=\\p{Script=Han})`, 'gu'), '')
    .replace(new RegExp(`^[\\s${BLANK}]*${BLANK}(?:的时候|的)`), '')
    .replace(new RegExp(`(?:[\\s,，]*${BLANK})+\\.?`, 'g'), ' ')
    .replace(/\s+(?=[,.!?;:，。！？])/g, '')
    .replace(/\s+/g, ' ');
  if (asking.length + taken.length === 0) return line.trim();
  const trimmed = joined.replace(/^[\s,，:：;；.。–—-]+|[\s,，:：;；.。–—-]+$/g, '');
  if (asking.length === 0) return trimmed;
  // What only led from "remind me" to the task.
  const task = trimmed
    .replace(/^(?:(?:to|about|of|that|for|on|called|saying)\b ?)/i, '')
    .replace(/(?:,? (?:please|thanks|thank you))?[?？]?$/i, '');
  return task || (/\p{Script=Han}/u.test(line) ? '提醒' : 'Reminder');
}

/** The day after "deadline" or "before". If the words give an hour too, the reminder also rings then. */
function deadlineAmong(pieces: Piece[], line: string, context: ParseContext) {
  for (const piece of pieces) {
    const [from, to] = piece.span;
    const before = BEFORE_DEADLINE.exec(line.slice(0, from))?.[0] ?? '';
    const after = before ? '' : (AFTER_DEADLINE.exec(line.slice(to))?.[0] ?? '');
    const { date, time } = ((before || after) && saidIn(piece.text, context).said) || {};
    if (date)
      return { day: date, span: [from - before.length, to + after.length] as Span, piece: time ? undefined : piece };
  }
  return undefined;
}

/** What the line waits for, and its "unless I have come back", outside the words that are kept for the title. */
function conditionsIn(line: string, kept: Span[]): { wait: Span[]; unless: Span[] } {
  const isFree = ([from, to]: Span): boolean => !kept.some(([start, end]) => start <= from && to <= end);
  const { span } = findWait(line) ?? {};
  const unless = UNLESS_RESUMED.exec(line);
  return {
    wait: span && isFree(span) && !ASKS_WHEN.test(line.slice(0, span[0])) ? [span] : [],
    unless: unless ? [[unless.index, unless.index + unless[0].length] as Span].filter(isFree) : [],
  };
}

/** Words that wait for what Dogear cannot see, such as a place. */
function otherWaitIn(line: string, kept: Span[]): Span[] {
  const isCommand = ([from]: Span): boolean => line[from] === '`';
  const { 0: words, index = 0 } =
    OTHER_WAIT.exec(
      blanked(
        line,
        kept.filter((span) => !isCommand(span)),
      ),
    ) ?? {};
  if (overlaps([index, index + 1], kept.filter(isCommand))) return [];
  return words && !ASKS_WHEN.test(line.slice(0, index)) ? [[index, index + words.trimEnd().length]] : [];
}

export function splitSentence(line: string, context: ParseContext, { notTime = [], listName }: Options): Split {
  const givenBack = notTime.flatMap((words) =>
    spansOf(new RegExp(`(?<![a-z\\d])${RegExp.escape(words)}(?![a-z\\d])`, 'gi'), line),
  );
  const list = listName ? [listName] : [];
  const unread: Span[] = line.length > LONGEST_TIME_PHRASE ? [[LONGEST_TIME_PHRASE, line.length]] : [];
  const forTitle = [...quotedIn(line), ...givenBack, ...addressesIn(line), ...list, ...unread];
  const { wait, unless } = conditionsIn(line, forTitle);
  const kept = [...forTitle, ...wait, ...unless];
  const { asking, extras, ...asked } = requestsIn(blanked(line, kept));
  const isKept = (span: Span): boolean =>
    overlaps(span, kept) || notTime.some((words) => words.includes(line.slice(...span)));

  const formal = wait.length > 0 ? undefined : formalRuleIn(line);
  const words = wordsOf(line, [...kept, ...asking, ...extras]);
  const pieces = formal ? [formal] : piecesIn(line, words, context, asking[0]?.[1]);
  const times = (pieces.length > 0 ? pieces : delayAtEnd(line, context)).filter(({ span }) => !isKept(span));
  const deadline = formal ? undefined : deadlineAmong(times, line, context);
  const found = times.filter((piece) => piece !== deadline?.piece);
  const filing = [...list, ...(deadline ? [deadline.span] : [])];
  const chosen = formal ? found : wait.length > 0 ? [] : chosenOf(found, line, kept, context);
  const taken = chosen.map(({ span }) => span);

  // One that only describes its noun is title, once the sentence has a day, or an hour, of its own.
  const unused = found.filter((piece) => !overlaps(piece.span, taken));
  const hasFirmDay = chosen.some(({ mayDescribe, text }) => !mayDescribe && !isHourAlone(text, context));
  const isTitle = (piece: Piece): boolean =>
    isHourAlone(piece.text, context) && GIVES_CLOCK.test(piece.text)
      ? piece.mayDescribe && GIVES_CLOCK.test(wordsFor(chosen))
      : (piece.mayDescribe && hasFirmDay) || (chosen.length === 0 && isAdjective(piece));
  const settled = unused.filter(isTitle).map(({ span }) => span);
  const rest = taken.reduce(
    (text, [from, to]) => text.slice(0, from) + TAKEN.repeat(to - from) + text.slice(to),
    blanked(line, [...kept, ...asking, ...extras, ...settled, ...filing]),
  );
  const typed = wordsFor(chosen);
  const meanings = typed && !formal ? (onceOrRepeat(typed, context) ?? halvesOf(typed, rest, context)) : [];
  const when = meanings.length === 1 ? (meanings[0] as string) : typed;
  const read = when ? tryReading(when, context) : undefined;
  const hasNoClock = typeof read === 'object' && (isAllDay(read.rule) || !/\d|noon|midnight|点|\bat |in /i.test(when));
  const leftovers = leftoversIn(rest, !when ? 'nothing' : hasNoClock ? 'day' : 'hour').filter(
    (span) => !isNoHourOf(when, line.slice(...span)),
  );
  const isSettled = when || deadline || wait.length + unless.length > 0;
  const unseen = isSettled ? [] : otherWaitIn(line, [...kept, ...asking]);
  const doubted =
    unseen[0] ??
    [...unused.map(({ span }) => span), ...leftovers].find((span) => !overlaps(span, settled) && !isKept(span));
  const conditions = [...wait, ...unless];
  const someday = isSettled
    ? []
    : spansOf(SOMEDAY, line)
        .filter((span) => !isKept(span))
        .slice(0, 1);
  const marks = [
    ...taken.filter((span) => !overlaps(span, filing)),
    ...someday,
    ...conditions,
    ...extras,
    ...filing,
  ].sort(([left], [right]) => left - right);
  const sentence: Sentence = {
    ...fitTitle(titleIn(line, asking, marks)),
    ...(deadline && { deadline: deadline.day }),
    when: [when, ...conditions.map((span) => line.slice(...span))].join(' ').trim(),
    marks,
    ...asked,
    ...(when && conditions.length === 0 && saidIn(when, context)),
    ...(someday.length > 0 && { when: 'someday', isSomeday: true }),
  };
  return {
    sentence,
    pieces: found,
    taken,
    doubted,
    isHalfTaken: doubted !== undefined && taken.length > 0 && LEADS_UP.test(line.slice(...doubted)),
    meanings: meanings.length > 1 ? meanings : [],
    isWrong: read === 'wrong',
    wholeTitle: titleIn(line, asking, list),
  };
}
