import { expect, test } from './app.ts';

const stored = (app) => expect.poll(() => app.cli.ok('reminder', 'list'));

test('the line finds a time in two pieces, asks about a word left over, and takes a session only if one is chosen', async ({
  app,
}) => {
  const flat = await app.seed('Flat lease');
  const page = await app.launch();
  await page.keyboard.press('Control+R');
  await app.line().fill('lunch 2031-03-05 with the team at 1, nag me');
  await expect(page.locator('.line-input mark')).toHaveText(['2031-03-05', 'at 1', 'nag me']);
  await expect(page.locator('.line-reading')).toHaveText('5 Mar 2031, 13:00');
  await app.line().pressSequentially(' #fla');
  await expect(page.getByRole('option', { name: 'Flat lease' })).toBeVisible();
  await app.look('session-offer');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.locator('.session-chip')).toHaveText('#Flat lease');

  await page.keyboard.press('Enter');
  await stored(app).toMatchObject([
    { sessionId: flat, title: 'lunch with the team', nagSeconds: 600, nextAt: '2031-03-05T12:00:00.000Z' },
  ]);

  await page.keyboard.press('Control+7');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Inbox');
  await app.line().fill('The 5th Wave #Flat');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('“The 5th” may be part of the time');
  await page.keyboard.press('Escape');
  await app.look('doubt');
  await app.button('Keep in the title').click();
  await app.line().press('Enter');
  await stored(app).toMatchObject([
    {},
    { title: 'The 5th Wave #Flat', nextAt: null, sessionId: expect.not.stringMatching(flat) },
  ]);
});

test('the palette, a note and the quick box each take a sentence', async ({ app }) => {
  const flat = await app.seed('Flat');
  const page = await app.launch();
  await page.keyboard.press('Control+K');
  await page.keyboard.type('call the plumber on 2031-03-05 about the boiler');
  await expect(page.getByRole('option').first()).toContainText(/call the plumber about the boiler.*5 Mar 2031/);
  await app.look('palette-reminder');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Control+K');
  await page.getByRole('combobox').fill('call the plumber on 2031-03-05 about the boiler');
  await page.keyboard.press('Enter');
  await stored(app).toMatchObject([{ title: 'call the plumber about the boiler' }]);

  await app.row('Flat').click();
  await page.getByRole('textbox', { name: 'Note' }).fill('Remind me to give notice on 2031-04-01');
  await page.keyboard.press('Enter');
  await app.button('Set the reminder').click();
  await expect(page.locator('.line-reading')).toHaveText('1 Apr 2031');
  await page.keyboard.press('Enter');
  await stored(app).toMatchObject([{}, { title: 'give notice', sessionId: flat }]);

  const box = await app.windowOpenedBy(() => page.keyboard.press('Control+Shift+N'));
  await box.getByRole('textbox').fill('keys before 2031-05-01');
  await expect(box.getByRole('main')).toContainText('“before” may be part of the time');
  await app.look('quick-doubt', box);
  await box.getByRole('textbox').fill('keys 2031-05-01 #');
  await app.look('quick-offer', box);
  await box.getByRole('option', { name: 'Flat' }).click();
  await box.getByRole('button', { name: 'Add', exact: true }).click();
  await stored(app).toMatchObject([{}, {}, { title: 'keys', sessionId: flat }]);
});
