import { CalDavStandIn, plainClient } from '../support/caldav-stand-in.ts';
import { expect, test } from './app.ts';

test('lists are shared from either side, say how they stand, and archiving names what goes on ringing', async ({
  app,
}) => {
  const server = await new CalDavStandIn().listen();
  server.makeList('Shopping');
  const [shopping, health] = ['Shopping', 'Health'].map((name) => plainClient(server, name));
  for (const title of ['Milk', 'Eggs', '<img src=x onerror=alert(1)>'])
    shopping.add(`s${title.length}${title[1]}`, `SUMMARY:${title}`);
  await app.seed('Health', { Pill: 'in 2 hours', 'Book a check-up': 'someday' }, 'list');
  const page = await app.launch();
  const comeForward = () => page.evaluate(() => window.dispatchEvent(new Event('focus')));

  await app.button('Settings').click();
  await app.button('Connect a server…').click();
  await expect(page.getByRole('dialog')).toContainText('Google and ordinary iCloud accounts do not');
  await page.getByLabel('Address').fill(server.url);
  await page.getByLabel('User name').fill('me');
  await page.getByLabel('Password').fill('secret');
  server.fault = () => ({ status: 401 });
  await page.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  await expect(page.getByRole('dialog')).toContainText('refused the name or the password');
  await app.look('sync-dialog');
  const elsewhere = await new CalDavStandIn().listen();
  server.fault = () => ({ status: 301, headers: { location: elsewhere.url } });
  await page.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  await expect(page.getByLabel(`Send my password to ${elsewhere.url}`)).not.toBeChecked();
  expect(elsewhere.requests).toEqual([]);
  elsewhere.close();
  server.fault = ({ path }) => (path === '/' ? { status: 301, headers: { location: '/me/' } } : null);
  await page.getByRole('dialog').getByRole('button', { name: 'Connect' }).click();
  const section = app.region('Other devices');
  for (const name of ['Shopping', 'Health']) {
    await section.getByRole('checkbox', { name }).check();
    await expect(section.getByRole('listitem').filter({ hasText: name })).toContainText('In step');
  }
  await app.look('sync-settings');
  expect(health.titles()).toEqual(['Pill', 'Book a check-up']);

  await app.row('Shopping').click();
  await expect(app.reminder('<img src=x onerror=alert(1)>')).toBeVisible();
  shopping.remove('Eggs');
  await comeForward();
  await page.getByText('1 deleted on another device').click();
  await app.look('sync-list');
  await app.button('Bring back').click();
  await expect.poll(() => shopping.titles()).toContain('Eggs');

  for (const item of shopping.all()) shopping.remove(item);
  await comeForward();
  await expect(page.getByText('3 reminders have vanished')).toBeVisible();
  await app.look('sync-question');
  await app.button('Put them back there').click();
  await expect.poll(() => shopping.titles()).toHaveLength(3);

  await app.archiveFromList('Health');
  await expect(page.getByRole('alertdialog')).toContainText(/stays on the server.*This will go on ringing there:Pill/);
  await app.look('sync-archive');
  await page.getByLabel('Remove it from the server too').check();
  await page.getByRole('alertdialog').getByRole('button').last().click();
  await expect.poll(() => server.list('Health')).toBeUndefined();
  await expect(app.region('Messages')).toHaveText(/Archived “Health” and stopped 2 reminders\s*Undo/);
  await app.button('Undo').click();
  await expect.poll(() => server.list('Health') && health.titles()).toEqual(['Pill', 'Book a check-up']);

  server.close();
  await app.row('Shopping').click();
  await comeForward();
  await expect(page.getByText('cannot be reached')).toBeVisible();
});
