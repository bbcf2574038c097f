import assert from 'node:assert/strict';
import { DAY } from '../../../shared/instants.ts';
import { LONGEST_TIME_PHRASE } from '../../../shared/limits.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { parseRule, parseSeconds } from '../../../shared/schedule/parse-rule.ts';
import { previewRule } from '../../../shared/schedule/preview.ts';
import { requireSentence } from '../../../shared/schedule/sentence/read-sentence.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { mutateBytes, randomBytes } from '../mutations.ts';
import { PHRASES, TITLES } from '../sound-phrases.ts';

const ODD_NUMBERS =
  '0 00 1 2 7 13 24 29 30 31 32 53 60 366 999 1000 9999 10000 99999 9999999 99999999999999999999 -1 0.5 1e9 ٣ 零 十 百 万'.split(
    ' ',
  );
const ODD_WORDS = [
  'constructor',
  '__proto__',
  '(',
  '\\',
  '*',
  '/',
  '-',
  ',',
  '#',
  '\0',
  '\ud800',
  '\n',
  'İ',
  '㍘',
  '9'.repeat(400),
  '00000101',
  '99991231',
  '9999-12-31',
  '0001-01-01',
];
const ZONES = ['Europe/Berlin', 'America/Santiago', 'Australia/Lord_Howe', 'Pacific/Kiritimati'];
const NOWS = ['2027-02-10T11:00:00Z', '2027-03-28T00:59:59.999Z', '2027-10-31T00:30:00Z', '2028-02-29T23:00:00Z'];
const wordsOf = (phrase) => phrase.match(/\d+|[a-z]+|./gisu);

function mutatePhrase(random, family) {
  const { below, oneIn, pick } = random;
  const words = wordsOf(pick(family));
  for (let left = 1 + below(3); left > 0; left--) {
    const at = below(words.length || 1);
    const other = pick(oneIn(8) ? Object.values(PHRASES).flat() : family);
    const numbers = words.flatMap((word, index) => (/^[\d一二三五八两十]/.test(word) ? index : []));
    const renumber = () => words.splice(pick(numbers) ?? at, 1, pick(ODD_NUMBERS));
    pick([
      renumber,
      renumber,
      renumber,
      () => words.splice(at, 1),
      () => words.splice(at, 1, pick(oneIn(3) ? ODD_WORDS : wordsOf(other))),
      () => words.splice(at, words.length, ...wordsOf(other).slice(-1 - below(8))),
      () =>
        words.push(
          other.includes('FREQ')
            ? `;${pick(other.split(';'))}`
            : ` ${wordsOf(other)
                .slice(-1 - below(8))
                .join('')}`,
        ),
      () =>
        words.splice(
          at,
          0,
          words
            .slice(at, at + 1 + below(4))
            .join('')
            .repeat(pick([1, 40, 400])),
        ),
    ])();
  }
  return words.join('');
}

/** A rule that is taken must also be shown, and after storage fire at the times shown. */
function readRule(text, present) {
  const { rule, zone, next } = previewRule(parseRule(text, present), present.now, present.zone, { count: 3 });
  assert.doesNotMatch(describeRule(rule, zone) + describeRule(rule, zone, 'zh'), /NaN|undefined|Infinity|Invalid/);
  const stored = occurrencesOf(JSON.parse(JSON.stringify(rule)), zone);
  assert.ok(next.length > 0, 'It was taken, and never fires');
  let last = present.now;
  for (const at of next.map(Date.parse)) {
    assert.ok(at > last, 'Its times do not go forward');
    // Counting across centuries is slow, and no part of reading a phrase.
    const counted = stored.countBetween(Math.max(last + 1, at - 400 * DAY), at + 1);
    assert.deepEqual([stored.after(last), stored.upTo(at), counted], [at, at, 1]);
    last = at;
  }
}

const READERS = {
  time: readRule,
  capture: (text, present) => readRule(requireSentence(text, present).when, present),
  length: (text) => assert.ok(parseSeconds(text.slice(0, 100)) >= 0),
};

export const phrases = () => ({
  generate(random) {
    const { oneIn, pick } = random;
    const reader = oneIn(5) ? pick(['capture', 'capture', 'length']) : 'time';
    let text = mutatePhrase(random, pick([PHRASES.english, ...Object.values(PHRASES)]));
    if (reader === 'capture') text = pick([`${pick(TITLES)} ${text}`, `${text} ${pick(TITLES)}`]);
    if (oneIn(15)) text = String(oneIn(3) ? randomBytes(random) : mutateBytes(random, text));
    const present = { now: Date.parse(pick(NOWS)), zone: pick(ZONES), locale: pick(['en-GB', 'en-US', 'zh-CN']) };
    return { reader, text: text.slice(0, LONGEST_TIME_PHRASE), present };
  },
  run: ({ reader, text, present }) => READERS[reader](text, present),
});
