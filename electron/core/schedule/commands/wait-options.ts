// What a request says, beside its words, of a reminder that waits.

import { worded } from '../../../../shared/locales/wording.ts';
import type { ParsedRule } from '../../../../shared/schedule/parse-rule.ts';
import type { Reminder } from '../../../../shared/schedule/reminder.ts';
import { invalidRule, type Rule, SHORTEST_INTERVAL_SECONDS, type WaitRule } from '../../../../shared/schedule/rule.ts';
import { LONGEST_COMMAND, LONGEST_WAIT_DAYS } from '../../../../shared/schedule/waits.ts';
import type { Reader } from '../time-reader.ts';

interface Options {
  command?: string | undefined;
  every?: string | undefined;
  giveUp?: string | undefined;
  unlessResumed?: boolean | undefined;
}

/** The user must be able to read all of it before it runs. */
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]|\s{20}/u;

export function requireSoundWait(rule: Rule): void {
  if (rule.kind !== 'wait') return;
  const { command, everySeconds = Infinity, giveUpSeconds } = rule;
  if (rule.for === 'command' && !command) throw invalidRule(worded('waits.whichCommand'));
  if (command && (command.length > LONGEST_COMMAND || UNSEEN.test(command)))
    throw invalidRule(worded('waits.commandMust', { n: LONGEST_COMMAND.toLocaleString('en') }));
  if (everySeconds < SHORTEST_INTERVAL_SECONDS) throw invalidRule(worded('waits.everyMust'));
  if (giveUpSeconds < SHORTEST_INTERVAL_SECONDS || giveUpSeconds > LONGEST_WAIT_DAYS * 86_400)
    throw invalidRule(worded('waits.giveUpMust', { n: LONGEST_WAIT_DAYS }));
}

/** Only the fields that the words or the options change. New words keep what they do not name of `was`. */
export function withWaiting(
  { parseSeconds }: Reader,
  { rule: read, unlessResumed: inWords }: ParsedRule,
  { command, every, giveUp, unlessResumed = inWords }: Options,
  was?: Rule,
): Partial<Reminder> {
  const unless = unlessResumed !== undefined && { unlessResumed };
  if ((command ?? every) !== undefined && !(read.kind === 'wait' && read.for === 'command'))
    throw invalidRule(worded('waits.onlyForCommand'));
  if (giveUp !== undefined && read.kind !== 'wait') throw invalidRule(worded('waits.onlyForWait'));
  if (read.kind !== 'wait' || (read === was && (command ?? every ?? giveUp) === undefined)) return { ...unless };
  const rule: WaitRule = {
    ...read,
    ...(was?.kind === 'wait' && was.for === read.for && { ...was, ...(read.command && { command: read.command }) }),
    ...(command !== undefined && { command: command.trim() }),
    ...(every !== undefined && { everySeconds: parseSeconds(every) }),
    ...(giveUp !== undefined && { giveUpSeconds: parseSeconds(giveUp) }),
  };
  requireSoundWait(rule);
  return { rule, ...unless };
}
