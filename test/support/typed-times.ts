// Cases of `test/fixtures/typed-times`, whose README has the format.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRule } from '../../shared/schedule/parse-rule.ts';
import { previewRule } from '../../shared/schedule/preview.ts';
import { readSentence } from '../../shared/schedule/sentence/read-sentence.ts';
import { ROOT } from './paths.ts';

/** Tuesday 9 February 2027, 10:30. */
export const TUESDAY = { now: Date.parse('2027-02-09T10:30Z'), zone: 'UTC', locale: 'en-GB' };

/** A time and a deadline as the cases write them. */
export function outcomeOf({ when, deadline }: { when: string; deadline?: string }, context = TUESDAY) {
  const parsed = parseRule(when || 'someday', { ...context, asSpoken: true });
  const { next } = previewRule(parsed, context.now, context.zone, { count: 2 });
  const times = next.map((at) => at.slice(0, 16).replace('T', ' ')).join(', ');
  return [times, deadline && `deadline ${deadline}`].filter(Boolean).join(' ').replaceAll('2027-', '') || 'to-do';
}

function judge(line) {
  const fields = line.split(' | ');
  const [text] = fields;
  const title = fields.length === 3 ? fields[1] : undefined;
  const mustAsk = fields.at(-1).startsWith('? ');
  const answers = fields.at(-1).replace('? ', '').split(' / ');
  const context = { ...TUESDAY, locale: /\p{Script=Han}/u.test(text) ? 'zh-CN' : 'en-GB' };
  try {
    const read = title === undefined ? { when: text } : readSentence(text, context);
    if (read.doubt) {
      const offered = (read.readings ?? []).map((reading) => outcomeOf(reading, context));
      const isRight = mustAsk && answers.every((answer) => offered.includes(answer));
      return { line, verdict: isRight ? 'right' : 'held up', got: `${read.doubt}? ${offered.join(' / ')}` };
    }
    const outcome = outcomeOf(read, context);
    const isRight =
      !mustAsk && answers.includes(outcome) && (title === undefined || title.split(' / ').includes(read.title));
    return { line, verdict: isRight ? 'right' : 'wrong', got: `${read.title ?? ''} | ${outcome}` };
  } catch (error) {
    if (error.code !== 'schedule/invalid-rule') throw error;
    return { line, verdict: 'held up', got: error.message };
  }
}

export function verdictsOn(file) {
  return readFileSync(join(ROOT, 'test/fixtures/typed-times', file), 'utf8')
    .trimEnd()
    .split('\n')
    .map(judge);
}
