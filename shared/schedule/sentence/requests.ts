// What a sentence says to Dogear, and not about the task: "remind me to", "nag me", "warn me a week before".
import { type Span, spansOf } from './words.ts';

const USUAL_NAG = '10 minutes';

const POLITE =
  '(?:(?:please|plz|pls|can you|could you|would you|will you|i need you to|i want you to|remember to),? )*';
const ASKING = `remind me|remind(?= to\\b)|^don['’]?t (?:let me )?forget|^remember(?= to\\b)|(?:set|add|make|create|schedule|give|can i (?:get|have))(?: me| up)?(?: an?)?(?: \\w+ing)? reminder|^(?:new )?reminder(?=:| at| for| to)`;
const REQUEST = new RegExp(
  `(?:^(?:(?:hey|hi|ok|okay|um|uh|so|alexa|siri|google|cortana|dogear),? )+(?:\\w+, )?)?\\b${POLITE}(?:${ASKING})\\b(?: please\\b)?|(?:请|麻烦你?)?(?:记得)?提醒我(?:一下)?|(?:帮我)?设置?一?个提醒|(?<![不还我你他])记得(?=.)|别忘了|不要忘记`,
  'gi',
);

const LENGTH = '(?:an?|the|[\\w.]+|half an) ?(?:minute|min|hour|hr|day|week|month|m|h|d|w)s?';
const CHINESE_LENGTH = '[\\d一二两三四五六七八九十半]+个?(?:分钟|小时|天|周|星期|礼拜|月)';
const CLAUSE_END = '(?=\\s*(?:$|[,.;!#]|and\\b))';
const NAG = new RegExp(
  `\\b(?:and )?(?:nag me|keep (?:reminding|nagging) me)(?: every (${LENGTH}|minute|hour))?(?: until (?:it'?s |i'?m )?done)?\\b(?! every)(?: to\\b)?|(?:每隔?(${CHINESE_LENGTH}))?(?:一直|不断)?催促?我(?:一次)?(?:直到完成)?`,
  'i',
);
const WARNING = new RegExp(
  `\\b(?:and )?(?:warn|remind|tell|notify|alert) me (${LENGTH}) (?:before(?:hand)?|ahead|early|earlier|in advance)${CLAUSE_END}|\\bwith (${LENGTH})['’]?s?['’]? (?:warning|notice)\\b|提前(${CHINESE_LENGTH})(?:提醒|通知|告诉)我?`,
  'i',
);

export interface Requests {
  /** "Remind me" and its like. */
  asking: Span[];
  /** The words that ask for a nag or a warning, and their lengths as `parseSeconds` takes them. */
  extras: Span[];
  nag?: string;
  warn?: string;
}

function lengthIn(match: RegExpExecArray): string | undefined {
  return match
    .slice(1)
    .find(Boolean)
    ?.replace(/^the /i, '1 ')
    .replace(/^(?=minute$|hour$)/i, '1 ');
}

/** `line` has what is to stay in the title blanked out. */
export function requestsIn(line: string): Requests {
  const nag = NAG.exec(line);
  const warning = WARNING.exec(line);
  const extras = [nag, warning].flatMap((match): Span[] =>
    match ? [[match.index, match.index + match[0].length]] : [],
  );
  return {
    asking: spansOf(REQUEST, blanked(line, extras)).slice(0, 1),
    extras,
    ...(nag && { nag: lengthIn(nag) ?? USUAL_NAG }),
    ...(warning && { warn: lengthIn(warning) }),
  };
}

/** A character that is no word and no space, so that nothing matches across what it stands for. */
export const BLANK = '\ufffc';

export function blanked(line: string, spans: Span[]): string {
  return spans.reduce((text, [from, to]) => text.slice(0, from) + BLANK.repeat(to - from) + text.slice(to), line);
}
