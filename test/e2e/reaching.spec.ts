import { spawn } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commandIn } from '../support/command.ts';
import { ELECTRON, expect, LAUNCH_ARGS, test } from './app.ts';
import { onLinux, run } from './desktop.ts';

test.skip(!onLinux, 'These drive a Linux desktop: dunst, xdotool and the autostart folder.');

test('a notification has the exact text, takes no window, and opens its message after a garbage collection', async ({
  app,
}) => {
  await app.desktop.serveNotifications();
  const id = await app.seed('Flat');
  await app.start(['--background', '--js-flags=--expose-gc']);
  await app.cli.ok(
    'reminder',
    'add',
    id,
    'in 1 second',
    '--title',
    'Rent <b>& bills</b>',
    '--text',
    '5 < 7 & <i>房租</i>',
  );
  await app.desktop.expectDisplayed(1);
  expect(await app.visibleWindows()).toBe(0);

  const long = 'A later note.\n'.repeat(60);
  for (let count = 0; count < 3; count++) await app.cli.ok('session', 'send', id, long);
  await app.electron.evaluate(() => globalThis.gc());
  const page = await app.windowOpenedBy(app.desktop.click);
  await expect(page.getByRole('article', { name: 'Reminder' })).toBeInViewport();
  expect(await app.desktop.shown()).toEqual([
    { title: 'Rent <b>& bills</b>', body: '5 &lt; 7 &amp; &lt;i&gt;房租&lt;/i&gt;' },
  ]);
});

test("a notification's buttons snooze it and mark it done", async ({ app }) => {
  await app.desktop.serveNotifications();
  await app.seed('Flat', { Rent: 'in 1 second' });
  await app.launch();
  await app.desktop.expectDisplayed(1);
  await app.desktop.press('Snooze');
  await expect
    .poll(() => app.cli.ok('reminder', 'list'))
    .toMatchObject([{ title: 'Rent', nextAt: expect.any(String) }]);
  await app.desktop.expectDisplayed(0);

  const [snooze] = await app.cli.ok('reminder', 'list');
  await app.cli.ok('reminder', 'snooze', snooze.id, '1 second');
  await app.desktop.expectDisplayed(1);
  await app.desktop.press('Done');
  await expect.poll(() => app.cli.ok('reminder', 'due')).toEqual([]);
  await app.desktop.expectDisplayed(0);
});

test('a notification that found no service is shown when one starts, and is withdrawn by Done in the window', async ({
  app,
}) => {
  await app.seed('Flat', { Rent: 'in 1 second' });
  const page = await app.launch();
  await expect
    .poll(() => page.evaluate(async () => (await window.dogear.call('shell.status', {})).result.notification?.failure))
    .toBeTruthy();
  await app.desktop.serveNotifications();
  await app.desktop.expectDisplayed(1);
  await app.shelf('Today').click();
  await app.page.getByRole('checkbox', { name: 'Done' }).click();
  await app.desktop.expectDisplayed(0);
});

test('after a restart, the buttons of a notification still work, and one that is done meanwhile is withdrawn', async ({
  app,
}) => {
  await app.desktop.serveNotifications();
  await app.seed('Flat', { Rent: 'in 1 second', Bins: 'in 2 seconds' });
  await app.launch();
  await app.desktop.expectDisplayed(2);
  await app.quit();
  await app.cli.ok('reminder', 'done', 'Bins');
  await app.launch();
  await app.desktop.expectDisplayed(1);
  await expect(async () => {
    await app.desktop.press('Done');
    expect(await app.cli.ok('reminder', 'due')).toEqual([]);
  }).toPass();
});

test('many that arrive together make one summary, which opens Today; a restart shows it no second time', async ({
  app,
}) => {
  await app.desktop.serveNotifications();
  const { id } = await app.cli.ok('session', 'new', '--title', 'Week off');
  const lastWeek = commandIn(app.dataDir, { prefix: ['faketime', '-7 days'] });
  for (const title of ['Bins', 'Rent', 'Plants', 'Vet', 'Tax'])
    await lastWeek.ok('reminder', 'add', id, 'daily 9am', '--title', title);
  const page = await app.launch();
  await app.desktop.expectDisplayed(1);
  await app.desktop.click();
  await expect(page.locator('.reminder-row')).toHaveCount(5);
  await expect(page.locator('.reminder-row').first()).toContainText('earlier times were missed');
  await app.look('due');

  await app.restart();
  await app.button('Settings').click();
  await app.button('Send a test').click();
  await expect(app.region('Notifications')).toContainText('The system took');
  await app.shelf('Today').click();
  await app.page.getByRole('grid').press('ControlOrMeta+A');
  await app.button('Done').click();
  await expect(app.page.locator('.reminder-row[data-state="due"]')).toHaveCount(0);
  expect((await app.desktop.shown()).map(({ title }) => title).sort()).toEqual([
    '5 reminders are due',
    'Notifications work',
  ]);
});

test('when the system shows nothing, the reminder stays unread and due, settings say why, and it is still owed', async ({
  app,
}) => {
  await app.seed('Flat', { Rent: 'in 1 second' });
  const page = await app.launch();
  await expect(page.getByRole('img', { name: 'Unread' })).toBeVisible();
  await app.shelf('Today').click();
  await expect(app.reminder('Rent')).toBeVisible();
  await app.button('Settings').click();
  await expect(app.region('Notifications').getByRole('alert')).toContainText('No notification service answered');
  await expect(app.button('Send a test')).toBeVisible();
  await app.look('settings');

  app.electron.process().kill('SIGKILL');
  await app.electron.waitForEvent('close');
  await app.desktop.serveNotifications();
  await app.launch();
  await app.desktop.expectDisplayed(1);
  expect(await app.desktop.shown()).toMatchObject([{ title: 'Rent' }]);
});

test('closing the window keeps reminders running and says so once; launching again shows it', async ({ app }) => {
  await app.desktop.serveNotifications();
  const id = await app.seed('Flat');
  await app.launch();
  await app.closeWindow();
  await app.desktop.expectDisplayed(1);
  await app.windowOpenedBy(() => spawn(ELECTRON, LAUNCH_ARGS, { env: app.env, stdio: 'ignore' }));
  await expect(app.row('Flat')).toBeVisible();
  await app.desktop.shown();
  await app.closeWindow();
  await app.cli.ok('reminder', 'add', id, 'in 1 second', '--title', 'With no window');
  await app.desktop.expectDisplayed(1);
  expect((await app.desktop.shown()).map(({ title }) => title).sort()).toEqual([
    'Dogear is still running',
    'With no window',
  ]);
});

test('the tray lists the next reminders, and quitting names those due soon in sessions never opened', async ({
  app,
}) => {
  const id = await app.seed('Cold', { 'Far off': 'in 30 days' });
  await app.launch();
  // The tray's menu and the message box are drawn by the system, so they are read on their way to it.
  await app.electron.evaluate(({ Tray, dialog }) => {
    const { setContextMenu } = Tray.prototype;
    Tray.prototype.setContextMenu = function (menu) {
      globalThis.trayMenu = menu;
      setContextMenu.call(this, menu);
    };
    dialog.showMessageBox = async ({ detail }) => {
      globalThis.warning = detail;
      return { response: globalThis.answer ?? 0 };
    };
  });
  await app.cli.ok('reminder', 'add', id, 'in 2 hours', '--title', 'R&D call');
  await expect
    .poll(() => app.electron.evaluate(() => globalThis.trayMenu?.items.map(({ label }) => label).join('|')))
    .toMatch(/R&&D call\|.*Far off\|.*Quit/);

  await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('quit').click());
  await expect.poll(() => app.electron.evaluate(() => globalThis.warning)).toMatch(/\d\d:\d\d +R&D call$/);
  await expect(app.row('Cold')).toBeVisible();

  const closed = app.electron.waitForEvent('close');
  await app.electron.evaluate(() => {
    globalThis.answer = 1;
    setImmediate(() => globalThis.trayMenu.items.at(-1).click());
  });
  await closed;
});

test('start at login writes an entry that starts this app with no window', async ({ app }) => {
  const entry = join(app.folder, 'config/autostart/dogear.desktop');
  const page = await app.launch();
  await app.button('Settings').click();
  await page.getByLabel('Start Dogear when I log in').click();
  await expect(page.getByLabel('Start Dogear when I log in')).toBeChecked();
  expect(readFileSync(entry, 'utf8')).toContain(`Exec="${ELECTRON}"`);
  expect(readFileSync(entry, 'utf8')).toContain(`"--background" "--data-dir=${app.dataDir}"`);
  await page.getByLabel('Start Dogear when I log in').click();
  await expect.poll(() => existsSync(entry)).toBe(false);
});

test('the global shortcut opens a box in which a line and Enter make a reminder', async ({ app }) => {
  test.skip(!process.env.DISPLAY, 'xdotool needs X11.');
  await app.start(['--background']);
  await expect
    .poll(() => app.electron.evaluate(({ globalShortcut }) => globalShortcut.isRegistered('Control+Alt+K')))
    .toBe(true);
  const box = await app.windowOpenedBy(() => run('xdotool', ['key', 'ctrl+alt+k']));
  await expect(box.getByRole('textbox')).toBeFocused();
  await box.keyboard.type('call the bank tomorrow 10am');
  await expect(box.getByRole('main')).toContainText('Tomorrow, 10:00');
  await app.look('capture');
  await box.keyboard.press('Enter');
  await expect.poll(app.visibleWindows).toBe(0);
  expect(await app.cli.ok('reminder', 'list')).toMatchObject([{ title: 'call the bank' }]);
});

test("times follow the system's zone while the app is open, and an unknown zone is asked for", async ({ app }) => {
  const link = join(app.folder, 'localtime');
  const setZone = (zone) => {
    rmSync(link, { force: true });
    symlinkSync(`/usr/share/zoneinfo/${zone}`, link);
  };
  const change = (zone) => app.electron.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'), setZone(zone));
  const nextTimes = async () =>
    (await app.cli.ok('reminder', 'list')).map(({ title, nextAt }) => `${title} ${nextAt.slice(11, 16)}`).sort();
  setZone('Europe/London');
  app.env.TZ = `:${link}`;
  const page = await app.launch();
  await app.newSession('Travel');
  await app.addReminder('Follows', 'daily 9am from 2090-06-11');
  await app.addReminder('Fixed', 'daily 9am from 2090-06-11 Europe/London');

  await change('Asia/Tokyo');
  await expect.poll(nextTimes).toEqual(['Fixed 08:00', 'Follows 00:00']);
  await expect(app.region('Reminders').getByRole('row')).toContainText([/Follows.*2090, 09:00/, /Fixed.*2090, 17:00/]);
  await expect(app.reminder('Fixed').getByRole('img', { name: 'Europe/London' })).toBeVisible();

  await change('Etc/Unknown');
  await page
    .getByRole('dialog', { name: 'Which time zone are you in?' })
    .getByLabel('Time zone')
    .selectOption('America/New_York');
  await app.look('zone');
  await app.button('Save').click();
  await expect.poll(nextTimes).toEqual(['Fixed 08:00', 'Follows 13:00']);
});
