import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { previewRule } from '../../shared/schedule/preview.ts';
import { CORPUS } from './paths.ts';

export const PHRASES = join(CORPUS, '..', 'phrases');
const LOCALES = { en: 'en-US', zh: 'zh-CN' };

export function casesIn(file) {
  const [head, ...lines] = readFileSync(join(PHRASES, file), 'utf8').trimEnd().split('\n');
  const names = head.split('\t');
  return lines.map((line) => {
    const row = Object.fromEntries(line.split('\t').map((value, index) => [names[index], value]));
    return {
      ...row,
      text: row.phrase ?? row.sentence,
      context: { now: Date.parse(row.now), zone: row.zone, locale: LOCALES[row.language] },
    };
  });
}

/** A bare hour was labelled on the 24-hour clock, and the next such afternoon hour is right for it too. */
function readingsOf({ expected, text, context }) {
  const readings = expected.split(' / ').map((reading) => reading.split(' ').map(Date.parse));
  const isBare = /\d|one|two|three|four|five|six|点/i.test(text) && !/\d ?[ap]\.?m?\b|morning|早|上午|凌晨/i.test(text);
  const hourOf = (instant) =>
    Number(new Date(instant).toLocaleString('en-GB', { hour: 'numeric', timeZone: context.zone }));
  const later = readings
    .filter(([first]) => isBare && hourOf(first) >= 1 && hourOf(first) <= 6)
    .flatMap((reading) => [12, -12].map((hours) => reading.map((instant) => instant + hours * 3_600_000)))
    .filter(([first]) => first > context.now);
  return [...readings, ...later];
}

/** Today's date with no year was labelled as next year's, before it came to mean today. */
function asToday({ expected, text, context }) {
  const today = new Date(context.now).toISOString().slice(0, 10);
  const isNextYear =
    expected.startsWith(`${Number(today.slice(0, 4)) + 1}${today.slice(4)}`) && !/\d{4}|year|年/.test(text);
  return isNextYear ? [[context.now]] : [];
}

const plain = (title) => title.replace(/^[\p{P}\s]+|[\p{P}\s]+$/gu, '').toLowerCase();

/** `read` gives `{parsed, title}`, or throws to refuse. The verdict is 'right', 'wrong' or 'refused'. */
export function judge(row, read) {
  let result = null;
  try {
    result = read(row.text, row.context);
  } catch (error) {
    if (error.code !== 'schedule/invalid-rule') throw error;
    return { verdict: 'refused', got: error.message };
  }
  const next = previewRule(result.parsed, row.context.now, row.context.zone, { count: 3 }).next;
  const readings = row.sentence
    ? readingsOf(row)
    : row.expected.split(' / ').map((reading) => reading.split(' ').map(Date.parse));
  const timeIsRight = [...readings, ...asToday(row)].some((reading) => reading.join() === next.map(Date.parse).join());
  const titleIsRight = !row.title || plain(row.title) === plain(result.title);
  return { verdict: timeIsRight && titleIsRight ? 'right' : 'wrong', got: `${next.join(' ')} ${result.title ?? ''}` };
}
