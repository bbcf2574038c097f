import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';
import Sqlite from 'better-sqlite3';
import { systemClock } from '../../electron/core/base/clock.ts';
import { connectToOwner } from '../../electron/core/owner/api-client.ts';
import { makeDataDir } from '../../electron/core/owner/data-folder.ts';
import { tryToOwn } from '../../electron/core/owner/ownership.ts';
import { commandIn } from '../support/command.ts';
import { cleanEnvironment } from '../support/home.ts';
import { startModelServer } from '../support/model-server.ts';
import { ROOT } from '../support/paths.ts';
import { provideDisplay, startDesktop } from './desktop.ts';

export { expect };

const AXE = readFileSync(join(ROOT, 'node_modules/axe-core/axe.min.js'), 'utf8');

export const ELECTRON = process.env.DOGEAR_TEST_ELECTRON;
export const LAUNCH_ARGS = [ROOT, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

/** The real app on a data folder of its own, driven as a user would drive it. */
class App {
  faults = [];

  constructor(folder, desktop) {
    this.desktop = desktop;
    this.folder = folder;
    this.dataDir = join(folder, 'data');
    this.cli = commandIn(this.dataDir, { env: { TZ: 'Europe/Berlin' } });
    const { ELECTRON_RUN_AS_NODE: _, ...inherited } = cleanEnvironment(folder);
    this.env = {
      ...inherited,
      DOGEAR_DATA_DIR: this.dataDir,
      XDG_CONFIG_HOME: join(folder, 'config'),
      DBUS_SESSION_BUS_ADDRESS: desktop.address ?? inherited.DBUS_SESSION_BUS_ADDRESS,
      DSH_HOME: join(folder, 'dsh'),
      TZ: 'Europe/Berlin',
      LANGUAGE: 'en_GB',
      LANG: 'en_GB.UTF-8',
    };
  }

  async launch(args = []) {
    await this.start(args);
    const page = this.watch(await this.electron.firstWindow());
    await page.locator('main:not([aria-busy="true"])').waitFor();
    // Answered once the menus and the tray are there.
    await page.evaluate(() => window.dogear.call('shell.status', {}));
    return page;
  }

  async start(args) {
    this.electron = await _electron.launch({
      executablePath: ELECTRON,
      args: [...LAUNCH_ARGS, '--lang=en-GB', ...args],
      env: this.env,
    });
    // On Linux a login item is a file in the temporary home. Elsewhere it would be the tester's own.
    if (process.platform !== 'linux')
      await this.electron.evaluate(({ app }) => {
        app.setLoginItemSettings = () => {};
      });
  }

  watch(page) {
    this.page = page;
    page.on('pageerror', (error) => this.faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.faults.push(message.text()));
    return page;
  }

  async quit() {
    await this.electron?.close();
    this.electron = undefined;
  }

  async restart() {
    await this.quit();
    return this.launch();
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });
  /** A list or a session, in the sidebar. */
  row = (title) => this.page.locator('.sidebar [data-session]', { hasText: title });
  /** The same in All sessions or the archive. */
  listed = (title) => this.page.locator('.session-open', { hasText: title });
  shelf = (name) => this.page.getByRole('navigation').getByRole('button', { name: new RegExp(`^${name}\\b`) });
  reminder = (title) => this.page.getByRole('row', { name: title, exact: true });
  line = () => this.page.getByLabel('What and when');
  region = (name) => this.page.getByRole('region', { name, exact: true });

  /** The system's picker is outside the page, so its answer is given for it. */
  async importByPicker(...filePaths) {
    await this.electron.evaluate(({ dialog }, paths) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: paths });
    }, filePaths);
    await this.button('New').click();
    await this.page.getByRole('menuitem', { name: 'Import logs…' }).click();
  }

  async newSession(title) {
    await this.button('New').click();
    await this.page.getByRole('menuitem', { name: 'New page of notes or chat' }).click();
    await expect(this.page.locator('.composer textarea')).toBeFocused();
    await this.page.keyboard.press('F2');
    await this.page.getByRole('textbox', { name: 'Title' }).fill(title);
    await this.page.keyboard.press('Enter');
    await expect(this.page.getByRole('heading', { name: title, level: 1 })).toBeVisible();
  }

  async send(text, keys = 'Enter') {
    await this.page.getByRole('textbox', { name: 'Message' }).fill(text);
    await this.page.keyboard.press(keys);
  }

  /** In the line of the view that is on screen. */
  async addReminder(title, when, text = '') {
    const { keyboard } = this.page;
    await keyboard.press('ControlOrMeta+R');
    await expect(this.line()).toBeFocused();
    await this.line().fill(text ? title : `${title} ${when}`);
    await keyboard.press(text ? 'ControlOrMeta+Enter' : 'Enter');
    if (text) {
      await this.page.getByRole('textbox', { name: 'Details' }).fill(text);
      await this.pick('When', when);
      await this.closeRow();
    } else
      await expect(
        this.page
          .getByRole('main')
          .locator('.row-title', { hasText: title })
          .or(this.region('Messages').getByText(title))
          .first(),
      ).toBeVisible();
  }

  async openRow(title) {
    await this.reminder(title).locator('.row-title').click();
    await expect(this.page.getByRole('textbox', { name: 'Title' })).toBeFocused();
  }

  async closeRow() {
    await this.page.getByRole('textbox', { name: 'Title' }).press('Escape');
    await expect(this.page.locator('.open-row')).toBeHidden();
  }

  /** Takes the keys to a row, and leaves it closed. */
  async pointAt(title) {
    await this.openRow(title);
    await this.closeRow();
  }

  chip = (name) => this.page.locator('.open-row').getByRole('button', { name: new RegExp(`^${name}(:|$)`) });

  /** Types words into one of the open row's popovers. */
  async pick(name, words) {
    await this.chip(name).click();
    await this.page.getByRole('dialog').locator('input').fill(words);
    await this.page.keyboard.press('Enter');
    await expect(this.page.getByRole('dialog')).toBeHidden();
  }

  /** Without opening it. */
  async archiveFromList(title) {
    await this.row(title).press('ControlOrMeta+E');
    return this.page.getByRole('alertdialog');
  }

  /** Gives the window that `act` opens. */
  async windowOpenedBy(act) {
    const opening = this.electron.waitForEvent('window');
    await act();
    return this.watch(await opening);
  }

  closeWindow = () => this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  visibleWindows = () =>
    this.electron.evaluate(
      ({ BrowserWindow }) => BrowserWindow.getAllWindows().filter((window) => window.isVisible()).length,
    );

  seedList = (title, reminders) => this.seed(title, reminders, 'list');

  /** Adds a session and its reminders, `{title: when}`, as commands would, but without starting one for each. */
  async seed(title, reminders = {}, layout = 'conversation') {
    makeDataDir(this.dataDir);
    const host = { clock: { ...systemClock, zone: () => 'Europe/Berlin' }, env: {} };
    await using owner = (await connectToOwner(this.dataDir)) ?? (await tryToOwn(this.dataDir, undefined, host));
    const { call } = owner.core?.api ?? owner;
    const { id } = await call('session.create', { title });
    await call('session.setLayout', { sessionId: id, layout });
    for (const [name, when] of Object.entries(reminders))
      await call('reminder.add', { sessionId: id, title: name, when });
    return id;
  }

  async choose(title, action) {
    if (
      await this.reminder(title)
        .locator('.row-title')
        .isVisible()
        .then((closed) => closed || this.page.locator('.open-row').isHidden())
    )
      await this.openRow(title);
    await this.button(`More for “${title}”`).click();
    await this.page.getByRole('menuitem', { name: action }).click();
  }

  withStore(use) {
    const db = new Sqlite(join(this.dataDir, 'dogear.db'));
    try {
      return use(db);
    } finally {
      db.close();
    }
  }

  storedReminders() {
    return this.withStore((db) => db.prepare('SELECT * FROM reminders ORDER BY id').all());
  }

  clipboard = () => this.electron.evaluate(({ clipboard }) => clipboard.readText());

  chooseFromMenu = (id) =>
    this.electron.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id);

  async resize(width, height, zoom = 1) {
    await this.electron.evaluate(
      ({ BrowserWindow }, [size, factor]) => {
        const [window] = BrowserWindow.getAllWindows();
        window.setSize(...size);
        window.webContents.setZoomFactor(factor);
      },
      [[width, height], zoom],
    );
    await expect.poll(() => this.page.evaluate(() => innerWidth)).toBeLessThanOrEqual(width / zoom);
  }

  /** Kept only when DOGEAR_SCREENSHOTS names a folder. */
  async picture(name, page = this.page) {
    const folder = process.env.DOGEAR_SCREENSHOTS;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    await page.evaluate(() =>
      Promise.allSettled(
        document
          .querySelector('.modal')
          ?.getAnimations()
          .map(({ finished }) => finished) ?? [],
      ).then(() => new Promise(requestAnimationFrame)),
    );
    const window = await this.electron.browserWindow(page);
    // Playwright's own screenshot cuts a zoomed page short.
    writeFileSync(
      join(folder, `${name}.png`),
      await window.evaluate(async (shown) => (await shown.capturePage()).toPNG().toString('base64')),
      'base64',
    );
  }

  /** Checks the view with axe. */
  async look(name, page = this.page) {
    await this.picture(name, page);
    // A tooltip floats outside every landmark, in a wrapper of its own.
    const tooltips = '[data-overlay-container]:has(> [role="tooltip"])';
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(`${AXE};undefined`);
    const violations = await page.evaluate(
      async (exclude) => (await window.axe.run({ exclude }, { resultTypes: ['violations'] })).violations,
      [tooltips],
    );
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  }
}

export const test = base.extend({
  display: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures it needs from this pattern
    async ({}, use) => {
      const stop = await provideDisplay();
      await use();
      stop();
    },
    { scope: 'worker', auto: true },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  model: async ({}, use) => {
    const model = await startModelServer();
    await use(model);
    model.stop();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above
  app: async ({}, use) => {
    if (!ELECTRON) throw new Error('Run these through "npm run test:window", which provides Electron and a display.');
    const folder = mkdtempSync(join(tmpdir(), 'dogear-window-'));
    const app = new App(folder, await startDesktop(folder));
    await use(app);
    await app.quit();
    await app.desktop.stop();
    rmSync(app.folder, { recursive: true, force: true });
    expect(app.faults).toEqual([]);
  },
});
