// What is said and known of a reminder that waits for something. It is apart from the phrase reader, which the window does not load.
import type { Language } from '../locales/language.ts';
import type { WaitRule } from './rule.ts';

export const USUAL_EVERY_SECONDS = 120;
export const USUAL_GIVE_UP_SECONDS = 7 * 86_400;
export const LONGEST_WAIT_DAYS = 366;
export const LONGEST_COMMAND = 1000;

/** How the words begin that ask to wait for something, be it a place, a person or the weather. */
export const OTHER_WAIT =
  /\b(?:when(?:ever)?|once|as soon as|next time|unless)(?: (?:i|we|you|he|she|they|it|the|my|our|his|her|their|this|that|there)\b| `| \w+ (?:is|are|has|gets|comes|arrives|replies|answers|calls)\b)[^,.;!?#]*|(?:当|等|到|离开)[^，。]{1,20}?(?:的时候|之后|以后)|(?:到达?|回到?|离开|路过)(?:家|公司|单位|学校|办公室|超市|机场|车站)[时后]|\p{sc=Han}{1,8}(?:完成|结束|重置)后|除非[^，。]*/iu;

export function describeWait({ for: awaited, command = '…' }: WaitRule, language: Language): string {
  if (language === 'zh')
    return { agent: '智能体停下时', limit: '用量重置时', command: `\`${command}\` 通过时` }[awaited];
  return { agent: 'When the agent stops', limit: 'When the limit resets', command: `When \`${command}\` passes` }[
    awaited
  ];
}
