import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CATALOGUE } from '../../shared/locales/messages/catalogue.ts';
import { WINDOW_CATALOGUE } from '../../shared/locales/window/index.ts';
import { inEnglish, inLanguage, storedWords, worded } from '../../shared/locales/wording.ts';
import { parseRule } from '../../shared/schedule/parse-rule.ts';
import { previewRule } from '../../shared/schedule/preview.ts';
import { remarksOn } from '../../shared/schedule/remarks.ts';
import { describeDuration, describeRule } from '../../shared/schedule/wording.ts';
import { agentCore } from '../support/agent-core.ts';
import { refusalOf, wholeTurn } from '../support/logs.ts';
import { failing } from '../support/model-server.ts';
import { ROOT } from '../support/paths.ts';
import { folderWith, importing, logOf } from '../support/sources.ts';
import { failureOf, testCore } from '../support/test-core.ts';

// Wednesday 10 February 2027, noon in Berlin.
const NOON = { now: Date.parse('2027-02-10T11:00:00Z'), zone: 'Europe/Berlin', locale: 'en-GB' };
const zh = (words) => inLanguage(words, 'zh');
const said = ({ wording }) => zh(wording);
const refused = async (promise) => said(await failureOf(promise));
const rows = (table) =>
  table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(' => '));

describe('rules', () => {
  test.each(
    rows(`
    tomorrow 9am => 仅一次
    hourly => 每小时
    every 90 minutes => 每 1 小时 30 分钟
    every 24 hours => 每 24 小时
    daily 9am, 12 times => 每天 09:00，共 12 次
    every 3 days until March 5 => 每 3 天 09:00，直到2027年3月5日
    every weekday 9am and 5pm => 每个工作日 09:00、17:00
    Mon Wed Sun 7am => 每周一、周三、周日 07:00
    every 2 weeks on Monday => 每 2 周的周一 09:00
    every 30 min 9am-5pm => 每天 09:00、09:30，依此类推至 17:00
    每月1、15号 => 每月1日、15日 09:00
    monthly on the 31st => 每月31日（当月没有这一天则为月末） 09:00
    every quarter => 每 3 个月的10日 09:00
    second Friday of every month => 每月第2个周五 09:00
    last working day of every quarter => 每年3月、6月、9月、12月的最后一个工作日 09:00
    every March 5 => 每年3月5日 09:00
    @daily => 每天 00:00
    0 9 * * 1-5 => 每周一至周五 09:00
    0 9 13 * 5 => 每周五或每月13日 09:00
    0 9 L jan,feb ? => 每月最后一天 09:00（仅限一月、二月）
    0 9 * * FRI#2 => 每月第二个周五 09:00
    0 9,12,17 1,15 * * => 每月1日、15日 09:00、12:00、17:00
    0 */2 * * * => 每 2 小时的整点
    */15 9-17 * * 1,3,5 => 每周一、周三、周五，每 15 分钟，在 09:00 和 17:59 之间
    FREQ=WEEKLY => 每周三 12:00
    FREQ=YEARLY => 每年2月10日 12:00
    FREQ=YEARLY;BYMONTH=11;BYDAY=4TH => 每年11月的第4个周四 12:00
    FREQ=YEARLY;BYYEARDAY=100,-1 => 每年的第100天、最后一天 12:00
    FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13 => 每月13日（须为周五） 12:00
    FREQ=MONTHLY;BYDAY=MO,TU;BYSETPOS=-2 => 每月的周一、周二 12:00（只取其中倒数第2个）
    FREQ=HOURLY;INTERVAL=2;BYDAY=MO;BYHOUR=10,14 => 每 2 小时，仅限周一的10:00、14:00
    DTSTART;TZID=Asia/Tokyo:20270101T090000 RRULE:FREQ=DAILY;UNTIL=20270212T233000Z EXDATE;TZID=Asia/Tokyo:20270201T090000 => 每天 09:00，直到2027年2月13日，有 1 个例外
  `),
  )('%s is %s', (phrase, expected) => {
    expect(describeRule(parseRule(phrase, NOON).rule, NOON.zone, 'zh')).toBe(expected);
  });

  test('those that only a calendar makes', () => {
    const alarm = { ...parseRule('daily 9am', NOON).rule, lead: { days: 1, seconds: 900 } };
    const rules = [
      alarm,
      { kind: 'dates', at: ['2027-03-01T09:00:00', '2027-03-04T09:00:00'] },
      { kind: 'dates', at: [] },
    ];
    expect(rules.map((rule) => describeRule(rule, NOON.zone, 'zh'))).toEqual([
      '每天 09:00，提前 1 天 15 分钟',
      '在 2 个指定日期',
      '已取消',
    ]);
  });
});

test('durations and remarks', () => {
  expect([describeDuration(93_784, 2, 'zh'), describeDuration(0, undefined, 'zh')]).toEqual(['1 天 2 小时', '0 秒']);
  const times = {
    wording: worded('models.nothingRan'),
    ringsAt: '2027-02-10T09:00:00Z',
    deliveredAt: '2027-02-10T11:12:30Z',
  };
  expect(remarksOn({ ...times, missed: 1200, problem: 'No model is connected, so nothing ran.' }, 'zh')).toEqual([
    '晚了 2 小时 12 分钟',
    '此前错过了 1,200 次',
    '尚未连接模型，因此没有运行。',
  ]);
});

describe('times', () => {
  test.each(
    rows(`
    tomorrow banana => 无法理解“banana”。可以试试“20分钟后”“明天上午9点”或“每周一上午9点”。
    两三天后 => “两三天后”不是确切的时间。请只写一个数。
    明天上午15点 => “明天上午15点”不是有效的时刻。
    today 9am => “today 9am”已经过去了。现在是2027年2月10日星期三 12:00:00（Europe/Berlin）。
    friday march 3 => 2027年3月3日是星期三，不是星期五。
    0 9 * * => cron 需要五个字段（分、时、日、月、星期），而“0 9 * *”有 4 个。
    0 9 31 2 * => 这条规则永远不会触发：不存在符合它的时间。
    daily 10001 times => 次数必须在 1 到 10,000 之间。请改用结束日期。
  `),
  )('%s is refused', (phrase, expected) => {
    expect(said(refusalOf(() => parseRule(phrase, NOON)))).toBe(expected);
  });

  test.each([
    ['03/05', '03/05 按2027年5月3日理解。'],
    ['明天8点', '这是上午 08:00。如果指晚上，请加上“晚上”。'],
    ['March 28 02:30', '2027年3月28日时钟拨快 1 小时。当天没有 02:00 至 03:00 这段时间，其间的提醒会顺延。'],
  ])('%s gets its note', (phrase, note) => {
    expect(previewRule(parseRule(phrase, NOON), NOON.now, NOON.zone, { count: 3 }).wordings.map(zh)).toEqual([note]);
  });
});

describe('failures of the core', () => {
  test.each(['Flat', 'It is done.', 'a": b', 'x cannot be read: the disk is full', '$& {{title}} $t(verbatim) 房租'])(
    'keep the title %s as it is',
    async (title) => {
      const app = testCore();
      const id = await app.session(title);
      await app.remind(id, 'Rent');
      expect(await refused(app.archive(id))).toBe(`归档“${title}”会停止其中的工作。未归档任何内容。`);
      await app.archive(id, true);
      expect(await refused(app.remind(id, 'Rent'))).toBe(`“${title}”已归档。请先恢复它。`);
    },
  );

  test('a reminder’s refusals and history', async () => {
    const app = testCore();
    const session = await app.session();
    expect(await refused(app.remind(session, ' '))).toBe('标题是空的。请写几个字。');
    const { id } = await app.remind(session, 'Pay rent', 'in 1 hour', { lateLimit: '90m' });
    await app.restart('2027-02-02T07:00:00Z');
    expect((await app.history(id)).map(said)).toEqual(['延迟超过 1 小时 30 分钟']);
    expect(await refused(app.act('pause', { id }))).toBe('“Pay rent”已结束，无需暂停。');
  });

  test('a log’s cause is translated, and its path is not', async () => {
    const app = testCore();
    const files = { 'it is a folder.jsonl': 'hello\n', 'torn.jsonl': `${logOf(wholeTurn(1))}{"ty` };
    const { failed, imported } = await importing(app, files);
    expect(failed.map(said)).toEqual([
      `${failed[0].path} 已损坏：第 1 行不是 JSON（日志的每一行都应是一个完整的 JSON 值）。`,
    ]);
    expect(imported[0].wordings.map(zh)).toEqual([
      `日志末尾不完整，已略去：第 ${wholeTurn(1).length + 2} 行没有以换行符结尾。`,
    ]);
  });

  test('a calendar’s remarks', async () => {
    const app = testCore();
    const entry = (start) => `BEGIN:VEVENT\nSUMMARY:Dentist\nDTSTART${start}\nEND:VEVENT\n`;
    const entries = entry(':20200101T090000Z') + entry(';TZID=Atlantis:20280101T090000');
    const folder = folderWith({ 'a.ics': `BEGIN:VCALENDAR\n${entries}END:VCALENDAR\n`, 'b.ics': 'PK' });
    const { skipped } = await app.call('calendar.import', { path: join(folder, 'a.ics') });
    expect(skipped.map(said)).toEqual(['时间已过。', '无法识别它的时区“Atlantis”。']);
    const path = join(folder, 'b.ics');
    expect(await refused(app.call('calendar.import', { path }))).toBe(`无法导入 ${path}：它是 zip 压缩包，请先解压。`);
  });

  test('a server’s words are left, even those that the catalogue knows', async () => {
    const { app, model } = await agentCore();
    model.script.push(failing(401, 'the disk is full'));
    const { failure } = await app.ask('Hello');
    expect(said(failure)).toBe('服务器未接受该密钥（401）：the disk is full');
  });
});

describe('the catalogue', () => {
  const placeholders = (text) => [...new Set(text.match(/\{\{\w+\}\}/g))].sort();

  test('a reason that was stored with no wording is still shown', () => {
    const unknown = ['', 'constructor', '{{text}}', 'More than 1 hour late', 'Teapot (418).'];
    expect(unknown.map((text) => zh(storedWords(text)))).toEqual(unknown);
    expect(zh(storedWords('From a later version', { key: 'no.suchKey' }))).toBe('From a later version');
  });

  test('a value that looks like another’s placeholder stays text', () => {
    expect(inEnglish(worded('sessions.notArchived', { title: '{{cause}}', cause: '{{title}}' }))).toBe(
      '"{{cause}}" was not archived: {{title}}',
    );
  });

  test('a wording in an imported log can be anything', () => {
    const deep = Array.from({ length: 100_000 }).reduce((text) => ({ key: 'verbatim', values: { text } }), 'x');
    const odd = [deep, { key: 'verbatim', values: 7 }, { key: 'verbatim', values: { text: { zh: null } } }];
    expect(odd.map((wording) => typeof zh(storedWords('English', wording)))).toEqual(['string', 'string', 'string']);
  });

  test('every key is used, and its Chinese has the placeholders of its English', () => {
    const source = globSync('{electron,shared}/**/*.ts', { cwd: ROOT })
      .filter((path) => !path.includes('locales/messages'))
      .map((path) => readFileSync(join(ROOT, path), 'utf8'))
      .join('\n');
    for (const [key, { en, zh: chinese }] of Object.entries(CATALOGUE)) {
      expect
        .soft(
          source.includes(`'${key}'`) || /^(sessions\.tooLong|activity\.is|sync\.(overruled|asks))\./.test(key),
          key,
        )
        .toBe(true);
      // The rule is quoted in English words that the user never typed, so the Chinese does without it.
      if (key !== 'times.neverFires') expect.soft(placeholders(chinese), key).toEqual(placeholders(en));
    }
  });
});

test('no message of the window has the key of one of the core, which it would replace', () => {
  expect(Object.keys(WINDOW_CATALOGUE).filter((key) => key in CATALOGUE)).toEqual([]);
});
