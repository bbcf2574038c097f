import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { calling, failing, saying } from '../support/model-server.ts';
import { EXAMPLE_LOG, MCP_COMMAND } from '../support/paths.ts';
import { expect, test } from './app.ts';
import { onLinux } from './desktop.ts';

async function withModel(app, model) {
  Object.assign(app.env, model.env);
  const page = await app.launch();
  await app.newSession('Work');
  return { page, talk: app.region('Conversation'), box: page.getByRole('textbox', { name: 'Message' }) };
}

test('a model is connected in Settings, and an old session goes on with it; its key is in no file as typed', async ({
  app,
  model,
}) => {
  const key = 'sk-typed-in-the-window';
  const page = await app.launch();
  await app.button('Settings').click();
  await app.button('Connect a model…').click();
  await page.getByLabel('Service').selectOption('compatible');
  await page.getByLabel('Address').fill(model.url);
  await page.getByLabel('API key').fill(key);
  if (onLinux) await expect(page.getByText('This system has no keyring')).toBeVisible();
  await app.button('List models').click();
  await expect(page.getByText('It offers 2 models.')).toBeVisible();
  model.script.push(failing(401, 'Unknown key'));
  await app.button('Test').click();
  await expect(page.getByText(/did not accept the key \(401\): Unknown key/)).toBeVisible();
  model.otherwise = saying('Three months.');
  await app.button('Test').click();
  await expect(page.getByText('small answered.')).toBeVisible();
  await app.look('connection');
  await app.button('Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await app.restart();
  await app.importByPicker(EXAMPLE_LOG);
  await app.page.getByLabel('Model for this session').selectOption({ label: 'large' });
  await app.send('How much notice was it?');
  await expect(app.region('Conversation').getByText('Three months.', { exact: true })).toBeVisible();
  const { headers, body } = model.requests.at(-1);
  expect([headers.authorization, body.model]).toEqual([`Bearer ${key}`, 'large']);
  // Only Chromium's network stack, which knows the system's proxy, sends this.
  expect(headers['sec-fetch-dest']).toBe('empty');
  await app.quit();
  const files = readdirSync(app.dataDir, { recursive: true }).map((name) => join(app.dataDir, name));
  const holding = files.filter(
    (path) => statSync(path, { throwIfNoEntry: false })?.isFile() && readFileSync(path).includes(key),
  );
  expect(holding).toEqual([]);
});

test('a reply streams as Markdown that stays text, with code to copy and a card for the reminder that it set', async ({
  app,
  model,
}) => {
  const { page, talk } = await withModel(app, model);
  model.script.push(calling('schedule_create', { when: 'tomorrow 5pm', title: 'Check the build', ask: true }));
  await app.send('Check the build again tomorrow at five, and show me the command.');
  const request = (await model.request(2)).think('They want the command.').say('I will look **tomorrow at fi');
  await expect(talk.locator('strong')).toHaveText('tomorrow at fi');
  await expect(talk.getByRole('article', { name: 'Reminder set' })).toContainText('Tomorrow, 17:00');
  request.say('ve**. To look yourself:\n\n```sh\nnpm test -- --filter "build" # all of it\n```\n\n');
  await expect(talk.locator('.hljs-string')).toHaveText('"build"');
  await app.look('streaming');

  request.say(`<img src=x onerror=alert(1)> ![chart](${model.url}/chart.png) [file](file:///etc/passwd)`).end();
  await expect(talk.getByText('Working…')).toBeHidden();
  await talk.getByRole('article', { name: 'Assistant' }).last().hover();
  await expect(talk.getByText('· 214 tokens')).toBeVisible();
  await expect(talk.getByText('<img src=x onerror=alert(1)>')).toBeVisible();
  await expect(talk.locator('img')).toHaveCount(0);
  await expect(talk.getByRole('link')).toHaveText(['chart']);
  await expect(talk.getByText('They want the command.')).toBeHidden();
  await page.getByRole('button', { name: 'Copy code' }).click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toBe('npm test -- --filter "build" # all of it');
});

test('a long reply keeps its end in view, until the user scrolls up', async ({ app, model }) => {
  const { page, talk } = await withModel(app, model);
  await app.send('Go');
  const request = await model.request(1);
  const more = (from) => request.say(Array.from({ length: 40 }, (_, index) => `Line ${from + index}.\n\n`).join(''));
  for (const from of [0, 40]) {
    more(from);
    await expect(talk.getByText(`Line ${from + 39}.`)).toBeInViewport();
  }
  await talk.hover();
  await page.mouse.wheel(0, -900);
  await expect(talk.getByText('Line 79.')).not.toBeInViewport();
  more(80);
  await expect(talk.getByText('Line 119.')).toBeAttached();
  await expect(talk.getByText('Line 119.')).not.toBeInViewport();
});

test('prompts queue, steer and come back when withdrawn or stopped; a failure offers Retry; a note asks nothing', async ({
  app,
  model,
}) => {
  const { page, talk, box } = await withModel(app, model);
  await app.send('One');
  const first = (await model.request(1)).say('Half a reply');
  await app.send('Two');
  await app.send('Be brief', 'ControlOrMeta+Enter');
  const waiting = page.getByRole('list', { name: 'Waiting to be sent' }).getByRole('listitem');
  await expect(waiting).toHaveText(['QueuedTwo', 'SteeringBe brief']);
  await expect(talk.getByText('Half a reply')).toBeVisible();
  await app.look('queued');
  await waiting.last().getByRole('button', { name: 'Withdraw' }).click();
  await expect(box).toHaveValue('Be brief');
  await app.button('Stop').click();
  await expect(box).toHaveValue('Two\n\nBe brief');
  await expect(talk.getByText('Stopped by you')).toBeVisible();
  await expect(talk.getByText('Half a reply')).toHaveCount(1);
  await expect.poll(() => first.closed).toBe(true);

  model.script.push(failing(400, 'Not today'), saying('Today after all'));
  await app.send('Three');
  await expect(talk.getByText(/Failed: .*Not today/)).toBeVisible();
  await app.look('failed-turn');
  await app.button('Retry').click();
  await expect(talk.getByText('Today after all')).toBeVisible();

  await page.getByRole('radio', { name: 'Note' }).click();
  await page.getByRole('textbox', { name: 'Note' }).fill('Just for me');
  await page.getByRole('textbox', { name: 'Note' }).press('Enter');
  await expect(talk.getByText('Just for me')).toBeVisible();
  expect(model.requests).toHaveLength(3);
});

test('Enter picks a word while Chinese is being composed, and sends afterwards', async ({ app, model }) => {
  const { page, box } = await withModel(app, model);
  await box.click();
  const input = await page.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: 'nihao', selectionStart: 5, selectionEnd: 5 });
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await input.send('Input.insertText', { text: '你好' });
  await expect(box).toHaveValue('你好');
  await page.keyboard.press('Enter');
  expect((await model.request(1)).body.messages.slice(1)).toMatchObject([
    { content: expect.stringMatching(/^你好\n/) },
  ]);
});

test('a reminder lands once in the session that is streaming while I type in another, and archiving stops the work', async ({
  app,
  model,
}) => {
  const { page, talk, box } = await withModel(app, model);
  const [{ id }] = await app.cli.ok('session', 'list');
  await app.send('One');
  const request = (await model.request(1)).say('Half a reply');
  await app.send('Two');
  await app.newSession('Other');
  await box.fill('My draft');
  await app.cli.ok('reminder', 'add', id, 'in 1 second', '--title', 'Tea');
  await expect(page.getByText('Reminder: Tea')).toBeVisible();
  await expect(box).toBeFocused();
  await expect(box).toHaveValue('My draft');

  const dialog = await app.archiveFromList('Work');
  await expect(dialog.locator('.stopped-work').getByRole('listitem')).toHaveText([/A reply in progress/, /Two/]);
  await expect(dialog.getByRole('list', { name: 'Due and not done' })).toContainText('Tea');
  await app.look('archive-turn');
  await app.button('Stop and archive').click();
  await expect.poll(() => request.closed).toBe(true);
  await app.shelf('Archive').click();
  await app.listed('Work').click();
  await expect(talk.getByText('Half a reply')).toBeVisible();
  await expect(talk.getByRole('article', { name: 'Reminder' })).toHaveCount(1);
  expect(model.requests).toHaveLength(1);
});

test('a reminder asks the model, which needs approval for an MCP tool; both reach me as notifications', async ({
  app,
  model,
}) => {
  test.skip(!onLinux, 'Needs a notification server that a test can read');
  await app.desktop.serveNotifications();
  const { page, talk } = await withModel(app, model);
  await app.electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async () => ({ response: 1 });
  });
  await app.button('Settings').click();
  await app.button('Add an MCP server…').click();
  await page.getByLabel('Name', { exact: true }).fill('Weather');
  await page.getByLabel('Command or address').fill(MCP_COMMAND);
  await app.button('Connect').click();
  await app.button('List tools').click();
  await expect(page.getByText('forecast, hang, die, grow')).toBeVisible();
  await app.look('model-settings');

  model.script.push(calling('Weather__forecast', { city: 'Ghent' }), saying('Take an umbrella.'));
  await app.row('Work').click();
  await app.button('Add reminder').click();
  await app.line().fill('Umbrella? in 1 hour');
  await page.keyboard.press('ControlOrMeta+Enter');
  await app.chip('When it is due').click();
  await page.getByRole('menuitem', { name: 'Ask the model' }).click();
  await page.getByRole('textbox', { name: 'What the model should do' }).fill('Check the forecast for Ghent');
  await expect(page.locator('.open-row')).toContainText('use the tools of Weather');
  await app.look('ask-row');
  await app.pick('When', 'in 1 second');

  await expect(app.region('Waiting for your approval')).toContainText('cityGhent');
  await app.desktop.expectDisplayed(1);
  await app.look('approval');
  await app.shelf('Today').click();
  await app.look('approval-in-today');
  await app.button('Allow once').click();
  await expect(page.getByRole('main')).toContainText(/Results.*Umbrella\?.*Take an umbrella\./);
  await expect.poll(() => app.desktop.shown()).toContainEqual({ title: 'Umbrella?', body: 'Take an umbrella.' });
  await app.look('result-in-today');
  await app.choose('Umbrella?', 'History');
  await app.button('Show the result').click();
  await expect(talk.getByText('Take an umbrella.')).toBeVisible();
});
