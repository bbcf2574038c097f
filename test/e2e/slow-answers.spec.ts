import { expect, test } from './app.ts';
import { holdBack } from './hold-back.ts';

async function typeLine(app, line) {
  const session = await app.seedList('Flat');
  const page = await app.launch();
  await app.row('Flat').click();
  await app.line().fill(line);
  await expect(page.locator('.line-reading')).toContainText('10 Jan 2040');
  return { page, session };
}

test('a slow preview says so, and skips text that has changed', async ({ app }) => {
  const { page } = await typeLine(app, 'Bins 2040-01-10 09:00');
  const letThrough = await holdBack(app, 'capture.split');
  for (const count of [100, 200, 300]) await app.line().fill(`Bins FREQ=DAILY;BYMONTH=7;COUNT=${count}`);
  await expect(page.locator('.line-remark')).toHaveText('Working…');
  expect(await letThrough()).toBe(1);
  await expect(page.locator('.line-reading')).toContainText('July');
  await app.line().press('Enter');
  await expect.poll(() => app.cli.ok('reminder', 'list')).toMatchObject([{ title: 'Bins', rule: { count: 300 } }]);
});

test('the next item is typed during a slow save, and one that fails is told of and given back', async ({ app }) => {
  const { page, session } = await typeLine(app, 'Bins 2040-01-10 09:00');
  const letThrough = await holdBack(app, 'capture.add');
  await app.line().press('Enter');
  await page.keyboard.type('Tea');
  await app.cli.ok('archive', session);
  await letThrough();
  await expect(page.locator('.toast.error')).toContainText(/Bins 2040-01-10 09:00: .*is archived/);
  await app.button('Type it again').click();
  await app.cli.ok('restore', session);
  await expect(app.line()).toHaveValue('Bins 2040-01-10 09:00 Tea');
});

test('what is typed in the quick box during a slow save stays there, as the next reminder', async ({ app }) => {
  await app.launch();
  const box = await app.windowOpenedBy(() => app.chooseFromMenu('capture'));
  const line = box.getByRole('combobox').or(box.getByRole('textbox'));
  await line.fill('Tea in 2 hours');
  const letThrough = await holdBack(app, 'capture.add');
  await line.press('Enter');
  await line.pressSequentially(' Call Sam', { delay: 30 });
  expect(await letThrough()).toBe(1);
  await expect(line).toHaveValue('Call Sam');
  await line.press('Enter');
  await expect.poll(() => app.cli.ok('reminder', 'list')).toMatchObject([{ title: 'Tea' }, { title: 'Call Sam' }]);
});
