import { hasCode } from '../errors.ts';
import { worded } from '../locales/wording.ts';
import { type ParseContext, type ParsedRule, parseRule } from './parse-rule.ts';
import { guessesAt } from './phrase/guesses.ts';
import { invalidRule } from './rule.ts';
import { tryReading } from './sentence/pieces.ts';

/** As `parseRule`, for words that someone typed: a refusal lists the times that they may mean. */
export function requireRule(text: string, context: ParseContext): ParsedRule {
  try {
    return parseRule(text, context);
  } catch (error) {
    if (!hasCode(error, 'schedule/invalid-rule')) throw error;
    const guesses = new Set(guessesAt(text).filter((guess) => typeof tryReading(guess, context) === 'object'));
    if (guesses.size === 0) throw error;
    throw invalidRule(
      worded('times.unclear', { text, readings: [...guesses].map((guess) => `\n  ${guess}`).join('') }),
    );
  }
}
