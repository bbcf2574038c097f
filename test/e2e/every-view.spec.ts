import { join } from 'node:path';
import { DAY } from '../../shared/instants.ts';
import { WINDOW_CATALOGUE } from '../../shared/locales/window/index.ts';

import { writeLogs } from '../support/workspace.ts';
import { expect, test } from './app.ts';

const SESSIONS = Number(process.env.DOGEAR_SESSIONS ?? 30);
const LOOKS = [
  { name: 'en-light', language: 'en', colorScheme: 'light' },
  { name: 'zh-dark', language: 'zh', colorScheme: 'dark', size: [800, 600] },
  { name: 'en-zoomed', language: 'en', colorScheme: 'dark', size: [800, 600], zoom: 2 },
  ...(process.env.DOGEAR_SCREENSHOTS
    ? [
        { name: 'en-dark', language: 'en', colorScheme: 'dark' },
        { name: 'zh-light', language: 'zh', colorScheme: 'light' },
        { name: 'zh-dark-wide', language: 'zh', colorScheme: 'dark' },
      ]
    : []),
];

async function fill(app) {
  await app.cli.ok('import', writeLogs(join(app.folder, 'logs'), SESSIONS, (90 * DAY) / SESSIONS));
  const page = await app.launch();
  await page.evaluate(async () => {
    const remind = async (sessionId, title, when, text = '') =>
      (await window.dogear.call('reminder.add', { sessionId, title, when, text })).result;
    await remind('s0', 'Give notice', 'in 6 weeks', 'In writing, by post.');
    await remind('s0', 'Check the listings', 'every other Monday 9am');
    await remind('s2', '给律师打电话', '每个工作日上午10点');
    await remind('s4', 'Book the train', 'on the last Friday of every month at 18:00');
    const runNow = ({ id }) => window.dogear.call('reminder.act', { targets: [{ id }], acts: [{ type: 'runNow' }] });
    await runNow(await remind('s1', 'Send the report', 'every Friday 4pm'));
    for (const text of [
      'Deposit: 2,100, held by the agency. Photos of the kitchen floor are in the shared folder.',
      'The agency says the handover can be on a Saturday.',
    ]) {
      await window.dogear.call('session.addNote', { sessionId: 's0', text });
    }
    const { id } = await remind('s0', 'Read the meters', 'every month on the 1st', 'Gas and water, with photos.');
    await runNow({ id });
    const { result: list } = await window.dogear.call('session.create', { title: 'Kitchen refit', layout: 'list' });
    await window.dogear.call('session.addNote', { sessionId: list.id, text: 'Budget is 8,000, worktop included.' });
    await remind(
      list.id,
      'Get three worktop quotes',
      'in 5 days',
      'Oak or quartz, like [this one](https://example.com)\n- [ ] The timber yard\n- [x] A local joiner',
    );
    const lines = [
      'Call the plumber today',
      'Measure the alcove',
      '选瓷砖 deadline tomorrow',
      'Ask about the lead time every Monday',
      `${'Very long '.repeat(11)} tomorrow 5pm deadline 31 December`,
    ];
    await window.dogear.call('capture.addLines', { sessionId: list.id, text: lines.join('\n') });
    await window.dogear.call('session.setPinned', { sessionIds: ['s0'], pinned: true });
    await window.dogear.call('workspace.archive', { sessionIds: ['s4'], stop: true });
  });
  return page;
}

/** What a user could not reach: whatever is wider than the window, and a dialog's buttons if they are out of it. */
function outOfReach() {
  const outside = (element) => {
    const { right, bottom, width } = element.getBoundingClientRect();
    return width > 0 && (right > innerWidth + 1 || (element.closest('.modal-buttons') && bottom > innerHeight));
  };
  const scope =
    document.querySelector('.modal, .popover') ?? document.querySelector('[data-list-shown] .sidebar') ?? document;
  return [...scope.querySelectorAll('button, input, select, textarea')]
    .filter(outside)
    .map(({ outerHTML }) => outerHTML);
}

for (const { name, language, colorScheme, size, zoom } of LOOKS) {
  test(`every view is reached by keyboard, fits and passes axe: ${name}`, async ({ app }) => {
    const words = (key) => WINDOW_CATALOGUE[key][language];
    const page = await fill(app);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    if (size) await app.resize(...size, zoom);
    if (language === 'zh') {
      await page.keyboard.press('ControlOrMeta+,');
      await page.getByRole('combobox', { name: 'Language' }).selectOption('zh');
      await expect(app.row('合同审阅').first()).toBeVisible();
      await expect(page.locator('html')).toHaveAttribute('lang', 'zh-CN');
      expect(await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('search').label)).toBe(
        '搜索所有会话',
      );
    }

    const look = async (view) => {
      expect(await page.evaluate(outOfReach), view).toEqual([]);
      await app.look(`${name}-${view}`);
    };
    const open = async (title) => {
      await page.keyboard.press('ControlOrMeta+K');
      await page.keyboard.type(title);
      await page.keyboard.press('Enter');
      await expect(page.getByRole('heading', { level: 1 })).toContainText(title);
    };
    const dialog = async (view, keys, then = async () => {}) => {
      await page.keyboard.press(`ControlOrMeta+${keys}`);
      await expect(page.locator('.modal')).toHaveCSS('animation-name', 'none');
      await then();
      await look(view);
      await page.keyboard.press('Escape');
      await expect(page.locator('.modal')).toBeHidden();
    };

    await open('Flat lease');
    await expect(page.getByRole('article').first()).toBeVisible();
    await look('session');
    await dialog('archive', 'E', () =>
      expect(page.locator('.stopped-work')).toContainText(
        language === 'zh' ? '每 2 周的周一 09:00' : 'Every 2 weeks on Monday at 09:00',
      ),
    );
    await page.keyboard.press('ControlOrMeta+R');
    await page.keyboard.type(language === 'zh' ? '每个工作日上午9点 站会' : 'Standup weekdays 9am');
    await expect(page.locator('.line-reading')).toContainText('09:00');
    await look('reminder');
    await dialog('snooze', 'S');
    await dialog('palette', 'K');
    await dialog('shortcuts', '/');
    await open('Kitchen refit');
    await expect(page.locator('.add-line input')).toBeFocused();
    await look('list');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(page.locator('.open-row .line-input input')).toBeFocused();
    await look('open-row');
    for (const name of ['when.label', 'editor.deadline', 'editor.repeat', 'editor.list', 'editor.options']) {
      const chip = page.locator('.open-row').getByRole('button', { name: new RegExp(`^${words(name)}(:|$)`) });
      await chip.press('Enter');
      await expect(page.locator('.popover')).toBeInViewport({ ratio: 0.99 });
      await look(name);
      await page.keyboard.press('Escape');
      await expect(chip).toBeFocused();
    }
    await open('Trip to Lisbon');
    await look('archived');
    await dialog('restore', 'E');
    for (const [key, view, title = `${view}.heading`] of [
      ['1', 'today'],
      ['7', 'inbox', 'lists.inbox'],
      ['8', 'anytime'],
      ['6', 'logbook'],
      ['3', 'all-sessions', 'sessions.all'],
      ['4', 'archive-page', 'sessions.archive'],
      ['5', 'tidy'],
      [',', 'settings'],
      ['2', 'agenda'],
    ]) {
      await page.keyboard.press(`ControlOrMeta+${key}`);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(words(title));
      await expect(page.getByRole('main').locator(':focus'), view).toHaveCount(1);
      await look(view);
    }
    await page.getByRole('radio', { name: words('agenda.month'), exact: true }).press('Space');
    await expect(page.locator('thead th').first()).toContainText(language === 'zh' ? '一' : 'Mon');
    await look('month');
    await page.keyboard.press('ControlOrMeta+Shift+F');
    await page.getByRole('textbox', { name: /^(Search|搜索)/ }).fill('notice');
    await expect(page.locator('.search-result mark').first()).toBeVisible();
    await look('search');
  });
}
