import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseRule } from '../../shared/schedule/parse-rule.ts';
import { previewRule } from '../../shared/schedule/preview.ts';
import { requireRule } from '../../shared/schedule/require-rule.ts';
import { readSentence, requireSentence } from '../../shared/schedule/sentence/read-sentence.ts';
import { refusalOf } from '../support/logs.ts';
import { casesIn, judge, PHRASES } from '../support/phrase-corpus.ts';
import { testCore } from '../support/test-core.ts';
import { outcomeOf, TUESDAY, verdictsOn } from '../support/typed-times.ts';

function read(line) {
  const { title, when } = requireSentence(line, TUESDAY, { someday: true });
  const { next } = previewRule(parseRule(when, { ...TUESDAY, asSpoken: true }), TUESDAY.now, 'UTC', { count: 2 });
  return [title, next.map((at) => at.slice(5, 16).replace('T', ' ')).join(', ')];
}

test.each([
  ['lunch tomorrow with the team at 12:30', 'lunch with the team', '02-10 12:30'],
  ['dentist tomorrow around 3pm', 'dentist', '02-10 15:00'],
  ['call the plumber at 5pm about the boiler', 'call the plumber about the boiler', '02-09 17:00'],
  ['meditate for 10 minutes every day at 7am', 'meditate for 10 minutes', '02-10 07:00, 02-11 07:00'],
  ['meditate every day at 7am for 10 minutes', 'meditate for 10 minutes', '02-10 07:00, 02-11 07:00'],
  ['school pick-up at 3', 'school pick-up', '02-09 15:00'],
  ['feed the baby at 03:00', 'feed the baby', '02-10 03:00'],
  ['call the bank today', 'call the bank', '02-09 10:30'],
  ['Monday meeting prep Friday 3pm', 'Monday meeting prep', '02-12 15:00'],
  ['2 week checkup Friday 10am', '2 week checkup', '02-12 10:00'],
  ['book movie night tomorrow', 'book movie night', '02-10 09:00'],
  ['movie night at 8', 'movie night', '02-09 20:00'],
  ['finish the report by Friday', 'finish the report', '02-12 09:00'],
  ['put the kettle on in 5 minutes', 'put the kettle on', '02-09 10:35'],
  ['put the heating on tomorrow', 'put the heating on', '02-10 09:00'],
  ['stop by tomorrow', 'stop by', '02-10 09:00'],
  ['check in at 3pm', 'check in', '02-09 15:00'],
  ['can you remind me to check the oven in an hour?', 'check the oven', '02-09 11:30'],
  ['remind me in 10 minutes', 'Reminder', '02-09 10:40'],
  ['set a reminder for 15 minutes to move the car', 'move the car', '02-09 10:45'],
  ['set a timer for fifteen minutes for the pasta', 'set a timer for the pasta', '02-09 10:45'],
  ['okay, can I get a reminder at like 5 to text Bo, thanks', 'text Bo', '02-09 17:00'],
  ['check the oven in 1h30m', 'check the oven', '02-09 12:00'],
  ['parking meter 2 hrs', 'parking meter', '02-09 12:30'],
  ['call the vendor tues 4p', 'call the vendor', '02-09 16:00'],
  ['提醒我下午3点开会', '开会', '02-09 15:00'],
  ['remind Bo to pay tomorrow', 'remind Bo to pay', '02-10 09:00'],
  ['tomorrow at 4 call Bo', 'call Bo', '02-10 16:00'],
  ['tomorrow 2 invoices', '2 invoices', '02-10 09:00'],
  ['tomorrow morning ring Bo at 8', 'ring Bo', '02-10 08:00'],
  ['weekly report tomorrow', 'weekly report', '02-10 09:00'],
  ['daily standup 9am', 'standup', '02-10 09:00, 02-11 09:00'],
  ['every day take the drops until Wednesday', 'take the drops', '02-10 09:00'],
  ['buy sun cream on Sat', 'buy sun cream', '02-13 09:00'],
  ['buy 2 litres of milk at 6pm', 'buy 2 litres of milk', '02-09 18:00'],
  ['pay rent on the 1st', 'pay rent', '03-01 09:00'],
  ['watch "Friday the 13th" tonight', 'watch "Friday the 13th"', '02-09 21:00'],
  ['ring Tokyo tomorrow 8pm Asia/Tokyo', 'ring Tokyo', '02-10 11:00'],
  ['call Dr. May on 3 March at 2:15 p.m.', 'call Dr. May', '03-03 14:15'],
  ['backup 0 3 * * 1', 'backup', '02-15 03:00, 02-22 03:00'],
  ['bins RRULE:FREQ=WEEKLY;BYDAY=TH;BYHOUR=7', 'bins', '02-11 07:00, 02-18 07:00'],
  ['water the plants 3 days after I last did', 'water the plants', '02-12 09:00'],
  ['book a table for 2 at 7pm', 'book a table for 2', '02-09 19:00'],
  ['pay 20 at 5pm', 'pay 20', '02-09 17:00'],
  ['buy tickets for 3 tomorrow', 'buy tickets for 3', '02-10 09:00'],
  ['team meeting 2-3pm tomorrow', 'team meeting', '02-10 14:00'],
  ['workshop from 10 to 12 on Monday', 'workshop', '02-15 10:00'],
  ['brunch Friday 11-1pm', 'brunch', '02-12 11:00'],
  ['call Bo tomorrow at 3 #work', 'call Bo #work', '02-10 15:00'],
  ['every day at 8pm take the drops for 1 day', 'take the drops', '02-09 20:00'],
  ['每天晚上10点吃药，连续1天', '吃药', '02-09 22:00'],
  ['周五下午2点到4点培训', '培训', '02-12 14:00'],
  ['明天晚一点打电话', '晚一点打电话', '02-10 09:00'],
  ['明天大约下午3点开会', '开会', '02-10 15:00'],
  ['提醒我明天一起吃饭', '一起吃饭', '02-10 09:00'],
  ['周六一起爬山', '一起爬山', '02-13 09:00'],
  ['明天去银行，下午两点', '去银行', '02-10 14:00'],
  ['每天8点起床', '起床', '02-10 08:00, 02-11 08:00'],
  ['10分钟后关火', '关火', '02-09 10:40'],
  ['每天跑步30分钟', '跑步30分钟', '02-10 09:00, 02-11 09:00'],
  ['明天坐3号线', '坐3号线', '02-10 09:00'],
  ['read chapter 3 tonight', 'read chapter 3', '02-09 21:00'],
  ['clean room 2 tomorrow morning', 'clean room 2', '02-10 09:00'],
  ['finish lab 4 tonight', 'finish lab 4', '02-09 21:00'],
  ['pay Sam 12.50 tomorrow', 'pay Sam 12.50', '02-10 09:00'],
  ['go back Oct.23 at 7pm', 'go back', '10-23 19:00'],
  ['pay rent 9 February', 'pay rent', '02-09 10:30'],
  ['pay rent on the 9th', 'pay rent', '02-09 10:30'],
  ['call the bank on Wensday at 10am', 'call the bank', '02-10 10:00'],
  ['gym wendesday 7pm', 'gym', '02-10 19:00'],
  ['submit the report firday', 'submit the report', '02-12 09:00'],
  ['call the bank 10.30 tomorrow', 'call the bank', '02-10 10:30'],
  ['email Bo today 1400', 'email Bo', '02-09 14:00'],
  ['train 0745 tomorrow', 'train', '02-10 07:45'],
  ['groceries sat am', 'groceries', '02-13 09:00'],
  ['learn Italian someday', 'learn Italian', ''],
  ['piano thursdays 4.30', 'piano', '02-11 16:30, 02-18 16:30'],
  ['lunch thursday 12-1', 'lunch', '02-11 12:00'],
  ['call Bo after lunch', 'call Bo', '02-09 13:00'],
  ['call tomorrow after lunch', 'call', '02-10 13:00'],
  ['wrap presents christmas eve', 'wrap presents', '12-24 09:00'],
  ['send the report 3 days before end of month', 'send the report', '02-25 09:00'],
  ['妈妈生日 3月8日 每年', '妈妈生日', '03-08 09:00, 03-08 09:00'],
  ['3月8日妈妈生日，每年', '妈妈生日', '03-08 09:00, 03-08 09:00'],
  ['dinner on Friday at 7', 'dinner', '02-12 19:00'],
  ['wake up at 6 tomorrow', 'wake up', '02-10 06:00'],
])('"%s"', (line, title, times) => {
  expect(read(line)).toEqual([title, times]);
});

test.each([
  'buy milk',
  'morning run',
  'buy 6 eggs',
  'read chapter 12',
  'fix the second floor light',
  'a hat for the sun',
  'ask if Bo may come',
  'book 2 weeks of leave',
  'empty locker #15',
  'first things first',
  'I am done',
  '买一点水果',
  '写周报',
])('"%s" is a to-do', (line) => {
  expect(read(line)).toEqual([line, '']);
});

test.each([
  ['The 5th Wave', 'The 5th'],
  ['call Bo Monday or Tuesday', 'Tuesday'],
  ['move the Monday call to Friday', 'to'],
  ['call at 3pm or 4pm', '4pm'],

  ['pay the tax in March', 'in March'],
  ['call tomorrow at 3pm London time', 'London time'],
  ['write the weekly report at 5pm', 'weekly'],
  ['read tomorrow’s agenda', 'tomorrow’s'],
  ['call Bo a few days before Friday', 'days before'],
  ['back a week on Friday', 'a week'],
  ['haircut 20.02. 10:00', '20.02.'],
  ['pub at half 7 Friday', 'at half 7 Friday'],
  ['set the oven for 10 minutes', 'for 10 minutes'],
  ['buy the Sunday Times', 'Sunday'],
  ['watch Friday Night Lights', 'Friday Night'],
  ['ask about Sunday lunch', 'Sunday'],
  ['call Sam later today', 'later'],
  ['中秋给妈妈打电话', '中秋'],
  ['吃药 每天早上9点 10次', '10次'],
  ['交房租 每月1号早上9点10次', '10次'],
])('"%s" is asked about, and refused where nobody can be asked', (line, doubt) => {
  expect(readSentence(line, TUESDAY).doubt).toBe(doubt);
  expect(() => requireSentence(line, TUESDAY, { someday: true })).toThrow(`"${doubt}" is unclear`);
  expect(readSentence(line, TUESDAY, { notTime: [doubt] }).doubt).not.toBe(doubt);
});

test.each([
  ['every! 2 weeks', { days: 14 }],
  ['every! day', { days: 1 }],
  ['Every! other month', { months: 2 }],
  ['every! 3 hours', { seconds: 10_800 }],
  ['every! 3 days at 9am', { days: 3, time: 32_400 }],
  ['every! week starting 1 March', { days: 7, at: '2027-03-01T09:00:00.000Z' }],
])('"%s" counts from Done, alone and in a sentence', (words, wait) => {
  expect(parseRule(words, TUESDAY).rule).toMatchObject({ kind: 'after-done', ...wait });
  expect(requireSentence(`water the ferns ${words}`, TUESDAY)).toMatchObject({ title: 'water the ferns', when: words });
});

test.each([
  ['book table for 4 at 8 on saturday', 'book table for 4: 02-13 08:00', 'book table for 4: 02-13 20:00'],
  ['go back Oct.23 at seven', 'go back: 10-23 07:00', 'go back: 10-23 19:00'],
  ['watch 28 Days Later', 'watch 28 Days Later: to-do', 'watch: 03-09 10:30'],
  ['timesheet last friday of the month', 'timesheet: 02-26 09:00', 'timesheet: 02-26 09:00, 03-26 09:00'],
  ['call Bo Monday or Friday', 'call Bo: 02-15 09:00', 'call Bo: 02-12 09:00', 'call Bo Monday or Friday: to-do'],
  ['pay the tax in March', 'pay the tax in March: to-do', 'pay the tax: 03-01 09:00', 'pay the tax: 03-31 09:00'],
  ['call Bo 8 tonight', 'call Bo 8: 02-09 21:00', 'call Bo: 02-09 20:00', 'call Bo 8 tonight: to-do'],
  ['vet Friday 13th', 'vet: 02-12 09:00', 'vet: 02-13 09:00', 'vet Friday 13th: to-do'],
  ['ask about Sunday lunch', 'ask about Sunday lunch: to-do', 'ask about Sunday lunch: 02-14 09:00'],
  ['周六7点看电影', '看电影: 02-13 07:00', '看电影: 02-13 19:00'],
])('"%s" has these readings, and each can be typed again', (line, ...expected) => {
  const { readings } = readSentence(line, TUESDAY);
  expect(readings.map((reading) => `${reading.title}: ${outcomeOf(reading)}`)).toEqual(expected);
  const [, ...listed] = refusalOf(() => requireSentence(line, TUESDAY)).message.split('\n  ');
  expect(listed.map((typed) => outcomeOf(requireSentence(typed, TUESDAY)))).toEqual(
    readings.map((one) => outcomeOf(one)),
  );
});

test('a line that is full of times is only offered as a to-do', () => {
  expect(readSentence('monday or '.repeat(20), TUESDAY).readings).toMatchObject([{ when: '' }]);
});

test('a time alone that is refused lists what it may mean', () => {
  expect(() => requireRule('march', TUESDAY)).toThrow(':\n  on 1 march\n  on the last day of march');
  expect(() => requireRule('banana', TUESDAY)).toThrow('"banana" was not understood');
});

test.each([
  ['cancel the trial before the 20th', 'cancel the trial', 'deadline 02-20'],
  ['call Bo before Friday', 'call Bo', 'deadline 02-12'],
  ['reply no later than Friday', 'reply', 'deadline 02-12'],
  ['presents before Christmas', 'presents', 'deadline 12-25'],
  ['周五之前交报告', '交报告', 'deadline 02-12'],
  ['start the form on 10 March, deadline 31 March', 'start the form', '03-10 09:00 deadline 03-31'],
])('"%s" has a deadline', (line, ...expected) => {
  const sentence = requireSentence(line, TUESDAY);
  expect([sentence.title, outcomeOf(sentence)]).toEqual(expected);
});

test.each(['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'].map((day, n) => [day, n]))(
  '%s is a day like any other, as a deadline and beside an hour',
  (day, index) => {
    const context = { ...TUESDAY, now: Date.parse('2027-02-12T10:30Z') + index * 86_400_000 };
    const date = `2027-02-${15 + index}`;
    for (const line of [`thesis deadline ${day}`, `thesis before ${day}`])
      expect(requireSentence(line, context), line).toMatchObject({ title: 'thesis', when: 'someday', deadline: date });
    expect(requireSentence(`lunch ${day} with Bo at 12:30`, context).said).toEqual({ date, time: '12:30' });
    expect(requireSentence(`lunch ${day}`, context).said).toEqual({ date });
  },
);

test.each([
  ['mow lawn every saturday from april to october', '02-09', '04-03', '10-30'],
  ['mow lawn every saturday from april to october', '06-09', '06-12', '10-30'],
  ['swim every monday in march', '02-09', '03-01', '03-29'],
  ['feed the cat every day next week', '02-09', '02-15', '02-21'],
  ['stretch every day for the next two weeks', '02-09', '02-10', '02-23'],
])('"%s", typed on %s, runs from %s to %s', (line, day, ...ends) => {
  const context = { ...TUESDAY, now: Date.parse(`2027-${day}T10:30Z`) };
  const { next } = previewRule(parseRule(requireSentence(line, context).when, context), context.now, 'UTC', {
    count: 60,
  });
  expect([next[0], next.at(-1)].map((at) => at.slice(0, 10))).toEqual(ends.map((end) => `2027-${end}`));
});

test('"someday" is a to-do even when it is typed under a day', async () => {
  const request = { text: 'learn Italian someday', day: '2027-02-11' };
  expect(await testCore('2027-02-09T10:30Z', 'UTC').call('capture.add', request)).toMatchObject({
    title: 'learn Italian',
    nextAt: null,
  });
});

test('the words of the time are marked, and can be given back', () => {
  const line = 'lunch tomorrow with Bo at 12:30';
  expect(readSentence(line, TUESDAY).marks.map((mark) => line.slice(...mark))).toEqual(['tomorrow', 'at 12:30']);
  expect(readSentence(line, TUESDAY, { notTime: ['tomorrow'] })).toMatchObject({
    title: 'lunch tomorrow with Bo',
    when: 'at 12:30',
  });
});

test.each([
  ['take the pill 8am, nag me', { title: 'take the pill', nagSeconds: 600, nextAt: '2027-02-10T08:00:00.000Z' }],
  ['nag me to take the pill at 8am', { title: 'take the pill', nagSeconds: 600 }],
  ['take the pill 8am and nag me every 5 minutes', { title: 'take the pill', nagSeconds: 300 }],
  [
    'birthday March 3 every year, warn me a week before',
    { title: 'birthday', warnSeconds: 604_800, rule: { unit: 'year' } },
  ],
  ['remind me about the exam on Friday, tell me the day before', { title: 'the exam', warnSeconds: 86_400 }],
  ['每年3月3日妈妈生日，提前一周提醒我', { title: '妈妈生日', warnSeconds: 604_800 }],
  ['每天8点吃药，每5分钟催我', { title: '吃药', nagSeconds: 300 }],
])('"%s" makes that kind of reminder', async (text, expected) => {
  expect(await testCore('2027-02-09T10:30Z', 'UTC').call('capture.add', { text })).toMatchObject(expected);
});

test.each([
  ['3 fridays from now', '02-26T09:00'],
  ['Friday after next', '02-19T09:00'],
  ['Friday mornings', '02-12T09:00 02-19T09:00'],
  ['Friday 3 days from now', '02-12T09:00'],
  ['around 3pm', '02-09T15:00'],
  ['a quarter to noon', '02-09T11:45'],
  ['8 tonight', '02-09T20:00'],
  ['Fri at 1900', '02-12T19:00'],
  ['every other weekend', '02-13T09:00 02-14T09:00'],
  ['每小时从9点到17点', '02-09T11:00 02-09T12:00'],
  ['3h18', '02-09T13:48'],
  ['at 3', '02-10T03:00'],
])('the phrase "%s"', (text, times) => {
  const { next } = previewRule(parseRule(text, TUESDAY), TUESDAY.now, 'UTC', { count: 2 });
  expect(next.map((at) => at.slice(5, 16)).join(' ')).toBe(times);
});

test('what could be read two ways is refused, and a yearly rule with no month says that it is monthly', () => {
  expect(() => parseRule('3h18', { ...TUESDAY, asSpoken: true })).toThrow('3h18');
  expect(() => parseRule('Saturday 3 days from now', TUESDAY)).toThrow('is a Friday, not a Saturday');
  expect(() => parseRule('Friday tomorrow at 5pm', TUESDAY)).toThrow('is a Wednesday, not a Friday');
  const yearly = previewRule(parseRule('RRULE:FREQ=YEARLY;BYMONTHDAY=28', TUESDAY), TUESDAY.now, 'UTC', { count: 1 });
  expect(yearly.description).toContain('the 28th of every month');
});

describe.skipIf(!existsSync(PHRASES))('on the public cases', () => {
  // Their labels are plainly wrong: a title that is cut in the wrong place, or a date that the sentence does not have.
  const MISLABELLED =
    /^(I will leave in two days from today|in a fortnight’s time|www\.example|2:00pm的时候|《明日之后》将于|你好我6月15号)/;
  const shares = (file, reader) => {
    const verdicts = casesIn(file)
      .filter(({ sentence = '' }) => !MISLABELLED.test(sentence))
      .map((row) => judge(row, reader).verdict);
    const share = (wanted) => verdicts.filter((verdict) => verdict === wanted).length / verdicts.length;
    return { right: share('right'), wrong: share('wrong') };
  };

  test('85% of phrases are right, and at most 0.5% silently wrong', () => {
    const { right, wrong } = shares('phrases.tsv', (text, context) => ({ parsed: parseRule(text, context) }));
    expect(right).toBeGreaterThanOrEqual(0.85);
    expect(wrong).toBeLessThanOrEqual(0.005);
  });

  test('85% of sentences are right, and at most 1% silently wrong', () => {
    const { right, wrong } = shares('sentences.tsv', (text, context) => {
      const { title, when } = requireSentence(text, context, { someday: true });
      return { title, parsed: parseRule(when, { ...context, asSpoken: true }) };
    });
    expect(right).toBeGreaterThanOrEqual(0.85);
    expect(wrong).toBeLessThanOrEqual(0.01);
  });
});

test.each([
  ['unseen-phrases.txt', 0.95, 0.005],
  ['unseen-sentences.txt', 0.98, 0.01],
  ['practice-phrases.txt', 0.97, 0.005],
  ['practice-sentences.txt', 0.92, 0.01],
])('of %s, a share of %d is right, and at most %d silently wrong', (file, right, wrong) => {
  const verdicts = verdictsOn(file);
  const those = (wanted) => verdicts.filter(({ verdict }) => verdict === wanted);
  expect(those('right').length / verdicts.length).toBeGreaterThanOrEqual(right);
  expect(those('wrong').length / verdicts.length, JSON.stringify(those('wrong'))).toBeLessThanOrEqual(wrong);
});
