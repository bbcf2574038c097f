import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeSession, PNG, uuid, writeFile } from '../support/agent-files.ts';
import { header, jsonl, numbered, wholeTurn } from '../support/logs.ts';
import { saying } from '../support/model-server.ts';
import { expect, test } from './app.ts';

const article = (app, name) => app.page.getByRole('article', { name, exact: true });
const box = (app) => app.page.locator('.composer textarea');

async function use(message, name) {
  await message.hover();
  await message.getByRole('button', { name, exact: true }).dblclick();
}

/** The text of the word that the view has landed on, if it is in sight. */
const landedOn = (app) =>
  app.page.evaluate(() => {
    const [range] = CSS.highlights.get('sought') ?? [];
    const [at, view] = [range, document.querySelector('.transcript-list')].map((each) => each?.getBoundingClientRect());
    const isInSight = at?.height > 0 && at.top >= view.top && at.bottom <= view.bottom;
    return isInSight ? range.startContainer.nodeValue.slice(range.startOffset, range.startOffset + 14) : null;
  });

test('a new session is typed in at once, and its notes are Markdown that can be ticked, edited and removed', async ({
  app,
}) => {
  const page = await app.launch();
  for (const _ of [1, 2]) await page.keyboard.press('ControlOrMeta+N');
  await expect(box(app)).toBeFocused();
  await box(app).fill('# Packing\nfirst line\nsecond <b>line</b>\n- [ ] Passport\n- [ ] Charger');
  await page.keyboard.press('Enter');
  const note = article(app, 'Note');
  await expect(app.row('')).toHaveText(['Packing']);
  await expect(note.locator('p')).toHaveText('first line\nsecond <b>line</b>');
  await expect(note.locator('br')).toHaveCount(1);
  await note.getByRole('checkbox', { name: 'Passport' }).click();
  await note.getByRole('checkbox', { name: 'Charger' }).dblclick();
  const texts = async () => (await app.cli.ok('session', 'show', 'Packing')).messages.map(({ text }) => text);
  await expect.poll(texts).toEqual([expect.stringContaining('- [x] Passport\n- [x] Charger')]);
  await app.look('note');

  await box(app).press('ArrowUp');
  await page.keyboard.press('e');
  await page.keyboard.type(' and cable');
  await app.look('note-editing');
  await page.keyboard.press('Enter');
  await expect(note).toBeFocused();
  await page.keyboard.press('c');
  await expect.poll(app.clipboard).toMatch(/^# Packing\n[\s\S]*Charger and cable$/);
  await page.keyboard.press('Delete');
  await expect(page.getByText('Its text stays in the session’s log')).toBeVisible();
  await expect(note).toBeHidden();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(note).toBeVisible();
  await app.restart();
  await expect(article(app, 'Note').getByRole('checkbox', { name: 'Charger and cable' })).toBeChecked();
});

test('a selection is dog-eared, and its card and its notification lead back to it', async ({ app }) => {
  const session = claudeSession(app.folder);
  session.append(session.turn('When?', 'The lease is long. Give notice by March. That is all.'));
  session.append(Array.from({ length: 80 }, (_, n) => session.turn(`Later ${n}`)).flat());
  await app.cli.ok('import', session.path);
  await app.desktop.serveNotifications();
  const page = await app.launch();
  await app.row('When?').click();
  await page.keyboard.press('ControlOrMeta+J');
  await page.keyboard.type('when');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(1);
  await app.look('outline');
  await page.keyboard.press('Enter');
  const reply = article(app, 'Assistant').filter({ hasText: 'The lease' });
  await expect(reply).toBeInViewport();
  await reply
    .locator('p')
    .evaluate(({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 19, firstChild, 40));
  await page.keyboard.press('ControlOrMeta+Shift+R');
  await expect(page.getByLabel('Title')).toHaveValue('Give notice by March');
  await app.look('remind-about');
  await app.button('Tomorrow').dblclick();
  await expect(reply.getByRole('button', { name: /^Reminder: Give notice by March/ })).toBeVisible();
  await app.look('dog-ear');
  const [reminder, ...others] = await app.cli.ok('reminder', 'list');
  expect([reminder.quote.text, others]).toEqual(['Give notice by March.', []]);

  await app.button('Go to the end').click();
  await app.cli.ok('reminder', 'run', reminder.id);
  await app.desktop.expectDisplayed(1);
  await app.look('quoting-card');
  await article(app, 'Reminder').getByRole('button', { name: 'Give notice by March.' }).click();
  await expect.poll(() => landedOn(app)).toBe('Give notice by');
  await page.keyboard.press('ControlOrMeta+1');
  await app.desktop.click();
  await expect.poll(() => landedOn(app)).toBe('Give notice by');
  expect(await app.desktop.shown()).toMatchObject([{ body: '“Give notice by March.”' }]);
});

test('a reply is regenerated and a prompt edited, with files by button, paste and drop', async ({ app, model }) => {
  Object.assign(app.env, model.env);
  model.script = ['First', 'Second', 'Third'].map(saying);
  const page = await app.launch();
  await app.newSession('Chat');
  await page
    .locator('input[type=file]')
    .setInputFiles([
      writeFile(join(app.folder, 'a.md'), 'In the file'),
      writeFile(join(app.folder, 'b.pdf'), '%PDF\0'),
    ]);
  await expect(page.getByText('"b.pdf" is neither a picture')).toBeVisible();
  await box(app).evaluate(
    (field, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], 'pasted.png', { type: 'image/png' }));
      field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    [...PNG],
  );
  const [input, { x, y }] = [await page.context().newCDPSession(page), await box(app).boundingBox()];
  const data = { items: [], files: [writeFile(join(app.folder, 'log.jsonl'), '{"a":1}')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 10, data });
  await expect(page.getByRole('list', { name: 'Attached files' }).getByRole('listitem')).toHaveCount(3);
  await app.look('attached');
  await app.send('What is this?');
  await expect(article(app, 'You').getByRole('img', { name: 'pasted.png' })).toBeVisible();
  expect(JSON.stringify((await model.request(1)).body)).toMatch(/In the file.*image\/png;base64/);

  await expect(page.getByText('Working…')).toBeHidden();
  await use(article(app, 'Assistant'), 'Regenerate');
  await expect(article(app, 'Assistant')).toHaveText([/^Second/]);
  await expect(page.getByText('Working…')).toBeHidden();
  await article(app, 'You').press('e');
  await page.keyboard.type(' Really?\n');
  await expect(article(app, 'Assistant')).toHaveText([/^Third/]);
  for (const reply of ['First', 'Second'])
    await page.getByRole('button', { name: new RegExp(`^Earlier version.*${reply}`) }).click();
  await expect(article(app, 'Assistant')).toHaveText([/^First/, /^Second/, /^Third/]);
  await app.look('earlier-version');
  expect(model.requests).toHaveLength(3);
});

test('calls read as in a terminal, fold in runs, and open their subagent; Find and search land inside them', async ({
  app,
}) => {
  const session = claudeSession(app.folder);
  const step = (id, name, input, output, more) => [session.calls(id, name, input), session.result(id, output, more)];
  session.append(
    session.prompt('Fix it'),
    step(
      'c1',
      'Bash',
      { command: 'grep -r "needle one" src' },
      `${'hay\n'.repeat(300)}needle two\n${'hay\n'.repeat(300)}`,
    ),
    step('c2', 'Edit', { file_path: '/code/shop/src/a.ts', old_string: 'a\nb', new_string: 'a\nc' }, 'Done'),
    step('c3', 'Odd', { size: 3, list: ['x"y'] }, [{ type: 'image', source: { data: PNG.toString('base64') } }]),
    session.says('Half way, needle three.'),
    step('c4', 'Task', { description: 'Count files', prompt: 'Count them' }, '12', {
      toolUseResult: { agentId: 'a1' },
    }),
    session.says('Fixed.'),
  );
  const child = claudeSession(app.folder, { id: uuid(1) });
  writeFile(
    session.path.replace('.jsonl', '/subagents/agent-a1.jsonl'),
    child
      .turn('Count them', 'Twelve files')
      .map((line) => `${JSON.stringify(line)}\n`)
      .join(''),
  );
  await app.cli.ok('import', join(app.folder, '.claude'));
  const page = await app.launch();
  await app.row('Fix it').click();
  await expect(app.region('Conversation')).not.toContainText(/Finished|Used/);
  await page.getByRole('button', { name: /^3 tool calls/ }).click();
  await app.button('Edit src/a.ts').click();
  await expect(page.locator('.diff-line')).toHaveText([' a', '-b', '+c']);
  await page.getByRole('button', { name: /^Odd/ }).click();
  await expect(page.getByRole('definition').last()).toHaveText('- x"y');
  await expect(page.locator('.call-output img')).toBeVisible();
  await app.look('tool-calls');

  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.type('NEEDLE');
  await expect(page.locator('.find-bar[aria-busy="false"] output')).toHaveText('3 of 3');
  for (const words of ['needle one', 'needle two\nhay', 'needle three.']) {
    await page.keyboard.press('Enter');
    await expect.poll(() => landedOn(app)).toContain(words);
  }
  await app.look('find');
  await page.keyboard.press('Escape');
  await app.button('Open the subagent').click();
  await expect(page.getByText('Twelve files')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.type('two');
  await app.region('Search results').getByRole('button').click();
  await expect.poll(() => landedOn(app)).toMatch(/^two/);
});

test('Find crosses a log of 100,000 events without loading it, and an endless word opens', async ({ app }) => {
  const turns = Array.from({ length: 17_000 }, (_, index) => wholeTurn(index + 1, 0));
  await app.cli.ok('import', writeFile(join(app.folder, 'long.jsonl'), jsonl(header('long'), numbered(turns.flat()))));
  const endless = claudeSession(app.folder);
  await app.cli.ok('import', endless.append(endless.turn('Endless', 'a'.repeat(200_000))).path);
  expect(readFileSync(join(app.folder, 'long.jsonl'), 'utf8').split('\n').length).toBeGreaterThan(100_000);
  const page = await app.launch();
  await app.row('Endless').click();
  await expect(article(app, 'Assistant').locator('wbr')).toHaveCount(1000);
  await app.row('Question 1').click();
  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.type('answer 1234');
  await expect(page.locator('.find-bar output')).toHaveText('11 of 11');
  await expect.poll(() => landedOn(app)).toBe('Answer 12349');
  await page.keyboard.press('Enter');
  await expect.poll(() => landedOn(app)).toBe('Answer 1234');
  // Watched from inside the page, since on a busy machine the row can come and go between two looks.
  const passing = await page.locator('.transcript-list').evaluateHandle((list) => {
    const row = { wasDrawn: false };
    new MutationObserver(() => {
      row.wasDrawn ||= [...list.querySelectorAll('p')].some(({ textContent }) => textContent === 'Answer 1290');
    }).observe(list, { childList: true, subtree: true });
    return row;
  });
  await page.locator('.transcript-list').hover();
  await expect(async () => {
    await page.mouse.wheel(0, 500);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await passing.jsonValue()).toEqual({ wasDrawn: true });
  }).toPass({ intervals: [0] });
  await app.button('Go to the end').click();
  await expect(page.getByText('Answer 17000', { exact: true })).toBeInViewport();
});

test('the view follows every streaming reply past the window’s edge, and a watched session stays read', async ({
  app,
  model,
}) => {
  Object.assign(app.env, model.env);
  const page = await app.launch();
  await app.newSession('Chat');
  for (let turn = 1; turn <= 6; turn++) {
    await app.send(`Go ${turn}`);
    const exchange = await model.request(turn);
    for (let piece = 1; piece <= 5; piece++) {
      exchange.say(`${'A paragraph.\n\n'.repeat(turn)}\`\`\`js\nf();\n\`\`\`\n\nEnd ${turn}.${piece}\n\n`);
      await expect(page.getByText(`End ${turn}.${piece}`)).toBeInViewport();
    }
    exchange.end();
    await expect(page.getByText('Working…')).toBeHidden();
  }
  model.otherwise = saying('Quick');
  await page.evaluate(
    async (sessionId) => {
      await Promise.all(
        ['a', 'b', 'c'].map((text) => window.dogear.call('session.send', { sessionId, text, wait: true })),
      );
    },
    (await app.cli.ok('session', 'list'))[0].id,
  );
  await expect.poll(async () => (await app.cli.ok('session', 'list'))[0].unread).toBe(false);
});
