import { expect, test } from './app.ts';
import { holdBack } from './hold-back.ts';

async function openForm(app, line) {
  const session = await app.seed('Flat');
  const page = await app.launch();
  await app.row('Flat').click();
  await app.button('Add reminder').click();
  await app.line().fill(line);
  await expect(page.locator('.rule-preview')).toContainText('10 January 2040');
  return { page, session, form: page.getByRole('dialog') };
}

test('a slow preview says so, skips text that has changed, and keeps a control that is set meanwhile', async ({
  app,
}) => {
  const { page } = await openForm(app, 'Bins 2040-01-10 09:00');
  const letThrough = await holdBack(app, 'capture.split');
  for (const count of [100, 200, 300]) await app.line().fill(`Bins FREQ=DAILY;BYMONTH=7;COUNT=${count}`);
  await expect(page.locator('.rule-preview')).toHaveText('Working…');
  await page.getByLabel('Time', { exact: true }).fill('17:30');
  await app.line().fill('Green bins FREQ=DAILY;BYMONTH=7;COUNT=300');
  expect(await letThrough()).toBe(1);
  await expect(page.locator('.rule-preview li').first()).toContainText(/July .*17:30/);
  await app.line().press('Enter');
  await expect
    .poll(() => app.cli.ok('reminder', 'list'))
    .toMatchObject([{ title: 'Green bins', nextAt: expect.stringContaining('T15:30') }]);
});

test('a slow save says so, and its failure is told even if the form has been closed', async ({ app }) => {
  const { page, session, form } = await openForm(app, 'Bins 2040-01-10 09:00');
  const saveWhileArchived = async () => {
    const letThrough = await holdBack(app, 'reminder.add');
    await app.line().press('Enter');
    await expect(form.getByRole('status')).toContainText('Closing this does not stop it');
    await app.cli.ok('archive', session);
    return letThrough;
  };

  let letThrough = await saveWhileArchived();
  await app.look('slow-save');
  await letThrough();
  await expect(form.getByRole('alert')).toContainText('is archived');
  await expect(app.line()).toBeFocused();

  await app.cli.ok('restore', session);
  letThrough = await saveWhileArchived();
  await page.keyboard.press('Escape');
  await expect(form).toBeHidden();
  await letThrough();
  await expect(page.locator('.toast.error')).toContainText(/New reminder: .*is archived/);
});

test('what is typed in the quick box during a slow save stays there, as the next reminder', async ({ app }) => {
  await app.launch();
  const box = await app.windowOpenedBy(() => app.chooseFromMenu('capture'));
  const line = box.getByRole('combobox').or(box.getByRole('textbox'));
  await line.fill('Tea in 2 hours');
  const letThrough = await holdBack(app, 'reminder.add');
  await line.press('Enter');
  await line.pressSequentially(' Call Sam', { delay: 30 });
  expect(await letThrough()).toBe(1);
  await expect(line).toHaveValue('Call Sam');
  await line.press('Enter');
  await expect.poll(() => app.cli.ok('reminder', 'list')).toMatchObject([{ title: 'Tea' }, { title: 'Call Sam' }]);
});
