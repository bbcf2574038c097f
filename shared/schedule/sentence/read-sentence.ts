// A sentence as the window and the command line get it: what it says, or else what it may say.
import { worded } from '../../locales/wording.ts';
import type { ParseContext } from '../parse-rule.ts';
import { findWait } from '../phrase/waiting.ts';
import { invalidRule } from '../rule.ts';
import { OTHER_WAIT } from '../waits.ts';
import { type Reading, readingsOf } from './readings.ts';
import { type Sentence as ClearSentence, type Options, splitSentence } from './split-sentence.ts';

export interface Sentence extends ClearSentence {
  /** Words that it is unsure of. Nothing may be saved until the user has chosen one of `readings`, or typed others. */
  doubt?: string;
  readings?: Reading[];
}

/** It refuses nothing: a wrong time is found when `when` is read. */
export function readSentence(line: string, given: ParseContext, options: Options = {}): Sentence {
  const context = { ...given, asSpoken: true };
  const found = splitSentence(line, context, options);
  const { sentence, doubted, meanings, taken, isWrong } = found;
  if (!doubted && meanings.length === 0 && !isWrong) return sentence;
  const readings = readingsOf(line, found, context, options);
  // The phrase reader says best what is wrong with a time for which there is no guess.
  if (!doubted && meanings.length === 0 && !readings.some(({ when }) => when)) return sentence;
  const doubt = (doubted ? [doubted] : taken).map((span) => line.slice(...span)).join(' ');
  return { ...sentence, doubt, readings };
}

/** For where nobody can be asked. With `someday`, a sentence with no time is a to-do; otherwise it is refused. */
export function requireSentence(
  line: string,
  context: ParseContext,
  { someday, ...options }: Options & { someday?: boolean | undefined } = {},
): Sentence {
  const sentence = readSentence(line, context, options);
  const { doubt: text, readings = [] } = sentence;
  if (text && OTHER_WAIT.test(text)) throw invalidRule(worded('waits.somethingElse', { text }));
  if (text) {
    const lines = readings.map(({ line, when, deadline }) => `\n  ${line}${when || deadline ? '' : ' someday'}`);
    throw invalidRule(worded('times.unclear', { text, readings: lines.join('') }));
  }
  const { rule } = findWait(sentence.when) ?? {};
  if (rule?.for === 'command' && !rule.command) throw invalidRule(worded('waits.whichCommand'));
  if (!sentence.when && !sentence.deadline && !someday) throw invalidRule(worded('times.addTimeSuch'));
  return { ...sentence, when: sentence.when || 'someday' };
}
