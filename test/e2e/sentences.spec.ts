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
  await expect(page.getByRole('main').getByRole('alert')).toContainText('Unsure about “The 5th”');
  await page.keyboard.press('Escape');
  await app.look('doubt');
  await app.button('Keep in the title').click();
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
  await box.getByRole('textbox').fill('keys 2031-05-01 or 2031-05-02');
  await expect(box.locator('.readings').getByRole('button')).toHaveText([
    /^1 May 2031/,
    /^2 May 2031/,
    /^Keep in the title/,
  ]);
  await app.look('quick-doubt', box);
  await box.getByRole('textbox').fill('keys 2031-05-01 #');
  await app.look('quick-offer', box);
  await box.getByRole('option', { name: 'Flat' }).click();
  await box.getByRole('button', { name: 'Add', exact: true }).click();
  await stored(app).toMatchObject([{}, {}, { title: 'keys', sessionId: flat }]);
});

test('an unclear time is asked about once, and its readings are chosen by mouse or keys wherever it is typed', async ({
  app,
}) => {
  const page = await app.launch();
  const readings = page.locator('.readings').getByRole('button');
  await page.keyboard.press('Control+R');
  await app.line().fill('book table for 4 at 8 on 2031-03-08');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toHaveCount(1);
  await expect(readings).toHaveText([/8 Mar 2031, 0?8:00/, '8 Mar 2031, 20:00']);
  await app.look('readings');
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await stored(app).toMatchObject([{ title: 'book table for 4', nextAt: '2031-03-08T19:00:00.000Z' }]);
  await expect(app.line()).toBeFocused();

  await page.keyboard.press('Control+7');
  await app.openRow('book table for 4');
  await page.getByRole('textbox', { name: 'Title' }).fill('book a table 2031-04-01 or 2031-04-02');
  await expect(readings).toHaveCount(3);
  await app.look('readings-in-title');
  await readings.nth(1).click();
  await stored(app).toMatchObject([{ title: 'book a table', nextAt: '2031-04-02T18:00:00.000Z' }]);

  await page.keyboard.press('w');
  await page.getByRole('textbox', { name: 'When', exact: true }).fill('every third friday');
  await expect(readings).toHaveText([/Every 3 weeks on Friday/, /Every month on the 3rd Friday/]);
  await app.look('readings-in-when');
  await readings.nth(1).click();
  await stored(app).toMatchObject([{ rule: { unit: 'month', nth: 3 } }]);

  await page.keyboard.press('Control+K');
  await page.getByRole('combobox').fill('remind me to watch 28 Days Later');
  await page.getByRole('option', { name: /watch 28 Days Later.*Keep in the title/ }).click();
  await stored(app).toContainEqual(expect.objectContaining({ title: 'watch 28 Days Later', nextAt: null }));
});
