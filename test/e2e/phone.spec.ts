import { NtfyStandIn } from '../support/ntfy-stand-in.ts';
import { expect, test } from './app.ts';

test('a phone is connected, covered, kept from one reminder, and warned of while it cannot be reached', async ({
  app,
}) => {
  const ntfy = new NtfyStandIn();
  using server = await ntfy.listen();
  const held = () => ntfy.scheduled.map(({ title }) => title);
  await app.seed('Health', { Pill: 'in 1 hour', Drops: 'in 2 hours', Private: 'in 3 hours' });
  const page = await app.launch();
  await app.button('Settings').click();
  await app.button('Connect a phone…').click();
  await expect(page.getByRole('dialog')).toContainText('titles can be read by whoever runs the server');
  await page.getByLabel('ntfy server').fill(server.url);
  await app.look('phone-dialog');
  ntfy.fault = 'old';
  await app.button('Connect and send a test').click();
  await expect(page.getByRole('alert')).toContainText('needs ntfy 2.16');
  ntfy.fault = undefined;
  await app.button('Connect and send a test').dblclick();
  const section = app.region('Phone');
  await expect(section).toContainText('Your phone is covered until');
  await expect(section.getByRole('img', { name: /QR code/ })).toBeVisible();
  await app.button('Copy address').click();
  await expect.poll(app.clipboard).toBe(`${server.url}/${ntfy.scheduled[0].topic}`);
  await app.button('It did not').click();
  await expect(section).toContainText('upstream-base-url');
  await section.scrollIntoViewIfNeeded();
  await app.look('phone-settings');
  await app.button('It arrived').click();

  await app.row('Health').click();
  await app.openRow('Private');
  await app.button('How it rings').click();
  await page.getByLabel('Keep it off my phone').click();
  await app.look('phone-option');
  await page.keyboard.press('Escape');
  await expect.poll(held).toEqual(['Pill', 'Drops']);

  await app.electron.evaluate(({ dialog }) => {
    dialog.showMessageBox = async ({ detail }) => {
      globalThis.asked = detail;
      return { response: 0 };
    };
  });
  await app.chooseFromMenu('quit');
  await expect.poll(() => app.electron.evaluate(() => globalThis.asked)).toContain('Your phone is covered until');

  ntfy.fault = 500;
  await (await app.archiveFromList('Health')).getByRole('button', { name: /^Stop/ }).click();
  const warning = page.getByRole('navigation').getByText('2 may still ring on your phone: “Pill”, “Drops”');
  await expect(warning).toBeVisible();
  await warning.click();
  await expect(section.getByRole('alert')).toBeInViewport();
  await app.look('phone-failing');
  ntfy.fault = undefined;
  await expect(warning).toBeHidden({ timeout: 30_000 });
  expect(held()).toEqual([]);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(held).toEqual(['Pill', 'Drops']);

  await app.restart();
  await app.button('Settings').click();
  await app.button('Turn off').dblclick();
  await expect.poll(held).toEqual([]);
  await app.button('Undo').click();
  await expect.poll(held).toEqual(['Pill', 'Drops']);
});
