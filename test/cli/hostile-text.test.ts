import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ICAL from 'ical.js';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import { expect, test } from 'vitest';
import { asFileName } from '../../shared/text.ts';
import { commandIn } from '../support/command.ts';
import { HOSTILE, hostileLog } from '../support/hostile.ts';
import { folderWith } from '../support/sources.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

test('hostile text stays text on the terminal, in a calendar, in Markdown and in a file name', async () => {
  const folder = folderWith({ 'log.jsonl': hostileLog('s1') });
  const at = (name) => join(folder, name);
  const dogear = commandIn(at('data'));
  for (const args of [
    ['import', at('log.jsonl')],
    ['reminder', 'add', 's1', 'every day 9am', '--title', HOSTILE, '--text', `${HOSTILE}\r\nBEGIN:VEVENT`],
    ['reminder', 'run', HOSTILE],
    ['reminder', 'due'],
    ['agenda'],
    ['today'],
    ['needs'],
    ['reminder', 'done', HOSTILE],
    ['logbook'],
    ['session', 'show', 's1'],
    ['log', 'inspect', at('log.jsonl')],
    ['search', 'onerror'],
    ['archive', 's1'],
    ['session', 'show', `${HOSTILE}?`],
    ['__complete', '--', 'session', 'show', ''],
  ]) {
    const { stdout, stderr } = await dogear.run(...args);
    expect(stdout + stderr, args[0]).toContain('onerror');
    expect(stdout + stderr, args[0]).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
  }

  await dogear.ok('calendar', 'export', '--out', at('out.ics'));
  const entries = new ICAL.Component(ICAL.parse(readFileSync(at('out.ics'), 'utf8'))).getAllSubcomponents('vevent');
  expect(entries.map((entry) => entry.getFirstPropertyValue('summary'))).toEqual([HOSTILE.replace(/\p{Cc}/gu, '')]);

  await dogear.ok('export', 's1', '--out', at('out.md'));
  const live = [];
  const findLive = () => (tree) =>
    JSON.stringify(tree, (key, value) => (key === 'type' && /^(html|image)$/.test(value) ? live.push(value) : value)) &&
    undefined;
  const html = renderToStaticMarkup(
    createElement(ReactMarkdown, { remarkPlugins: [findLive] }, readFileSync(at('out.md'), 'utf8')),
  );
  expect(html).toContain('&lt;img src=x');
  expect(live).toEqual([]);
  expect(asFileName(HOSTILE)).toMatch(/^\w[^\p{C}/\\:<>]*$/u);
});

test('an id that is a path, or a name that objects have, is only a name', async () => {
  const outside = tempDir();
  const ids = [
    join(outside, 'x'),
    '../../escaped',
    'C:\\con',
    '__proto__',
    'constructor',
    "'; DROP TABLE logs; --",
    'a\u0000b',
    HOSTILE,
  ];
  const app = testCore();
  const source = folderWith(Object.fromEntries(ids.map((id, index) => [`${index}.jsonl`, hostileLog(id)])));
  expect((await app.call('import.run', { paths: [source] })).imported.map(({ id }) => id)).toEqual(ids);
  for (const sessionId of ids) {
    await app.remind(sessionId, 'Tea');
    await app.archive(sessionId, true);
    expect(await app.texts(sessionId)).toContain(HOSTILE);
    expect(await app.call('session.image', { sessionId, id: HOSTILE })).toBeNull();
  }
  expect(await app.call('store.examine')).toEqual({ sessions: ids.length, reminders: 0, problems: [] });
  expect(readdirSync(outside)).toEqual([]);
  expect(readdirSync(app.dataDir).filter((name) => !name.startsWith('dogear.db'))).toEqual([]);
});
