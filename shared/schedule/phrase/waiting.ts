// "When this finishes", "when the limit resets", "when `make test` passes", "unless I have come back to it".
import type { WaitRule } from '../rule.ts';
import { USUAL_EVERY_SECONDS, USUAL_GIVE_UP_SECONDS } from '../waits.ts';

const WHEN = '\\b(?:when|once|after|as soon as)';
const AGENT =
  '(?:(?:the|this|my) (?:agent|session|turn|model)|it|this|that|you|agent|claude(?: code)?|codex|gemini|opencode|pi)';
const IS = "(?:['’](?:s|re|ve)| is| are| has| have)?";
const STOPS = '(?:finish(?:es|ed)?|done|stops?|stopped|ends?|ended|complete[sd]?|idle)(?: working| running)?';
const LIMIT = '(?:(?:the|my|its|your) )?(?:(?:usage|rate|session|weekly|claude|codex) )*(?:limit|quota)s?';
const PASSES = '(?:pass(?:es|ed)?|succeed(?:s|ed)?|(?:goes |turns )?green|works|exits (?:with )?0)';
const CHECKS = '(?:it|(?:(?:the|my|all) )?(?:ci|build|tests?|checks?|pipeline|command))';
/** In "when it stops raining", no agent is meant. */
const NO_MORE = '\\b(?! (?:\\w+ing|with|up|by)\\b)(?<!\\b(?:day|week|month|year|hour|minute)s? after \\S+ ?\\S*)';
const THEN = '(?:的时候|之后|以后|时|后)';
const IF = '(?:当|等到?|在)?';
/** Chinese has no spaces, so a subject counts only at the start of a clause: 信用卡额度 is no agent's limit. */
const START = '(?<![\\p{sc=Han}](?<!提醒我|告诉我|通知我))';

/** Of `command`, the first group is the command, if the words give it. */
const PATTERNS: [WaitRule['for'], RegExp][] = [
  ['command', new RegExp(`${WHEN} (?:\`([^\`]+)\`|${CHECKS})${IS} ${PASSES}${NO_MORE}`, 'i')],
  [
    'command',
    new RegExp(`(?:${IF} ?\`([^\`]+)\`|${START}${IF} ?(?:CI|测试|构建|命令)|^) ?(?:通过|成功|变绿)了?${THEN}`, 'iu'),
  ],
  [
    'limit',
    new RegExp(`${WHEN} ${LIMIT}${IS} (?:resets?|lifts|lifted|back|over)\\b|\\bat the (?:limit )?reset\\b`, 'i'),
  ],
  ['limit', new RegExp(`${START}${IF}(?:用量|额度|限额|配额|限制|上限)+(?:重置|恢复|刷新)了?${THEN}`, 'u')],
  ['agent', new RegExp(`(?:${WHEN} ${AGENT}${IS} ${STOPS}|\\b(?:when|once) (?:finished|done))${NO_MORE}`, 'i')],
  [
    'agent',
    new RegExp(
      `${START}(?:${IF}(?:它|这个?(?:任务|会话)?|智能体|claude(?: code)?|codex|gemini) ?|^[当等]?)(?:完成|结束|停下来?|停止|跑完|做完)了?(?:${THEN}(?! ?[\\d一二两三四五六七八九十半]+ ?个?[天周月年小分])|就?(?=提醒我|告诉我|通知我)|(?<=^等.+)$)`,
      'iu',
    ),
  ],
];

export const UNLESS_RESUMED =
  /,? ?\bunless (?:resumed|i(?:['’]ve| have)? (?:(?:come|came|gone|go|get|got|been) back(?: to (?:it|this))?|(?:resumed?|replied|reply|typed?)(?: (?:it|this|here))?)(?: (?:by then|before then|first))?)\b|[，,]?\s*除非我(?:已经?)?(?:回来|回到(?:这个?|该)?会话|继续|回复)过?了?/i;

/** The first such phrase in the text, and where it stands. */
export function findWait(text: string): { rule: WaitRule; span: [number, number] } | undefined {
  for (const [awaited, pattern] of PATTERNS) {
    const match = pattern.exec(text);
    if (!match) continue;
    const command = match[1]?.trim();
    const polls = awaited === 'command' && { ...(command && { command }), everySeconds: USUAL_EVERY_SECONDS };
    return {
      rule: { kind: 'wait', for: awaited, ...polls, giveUpSeconds: USUAL_GIVE_UP_SECONDS },
      span: [match.index, match.index + match[0].length],
    };
  }
  return undefined;
}
