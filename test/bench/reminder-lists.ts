import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openCore } from '../../electron/core/core.ts';
import { FakeClock } from '../support/fake-clock.ts';
import { ROOT } from '../support/paths.ts';
import { heading, interleaved, report } from './measure.ts';
import { launch, timeInPage } from './running-app.ts';
import { fillDogear, repeatingRule } from './workloads.ts';

const LOADED = 6000;
const AT_REST = 30_000;
const ALL = 10_000;
const FRAME = 1000 / 60;

/** 10,000 sessions and 10,000 reminders, of which `count` are in the session "List", made `daysAgo` by `whenOf`. */
async function storeWith(dataDir, count, whenOf, daysAgo = 0) {
  await fillDogear(dataDir, { sessions: ALL, indexed: true });
  const clock = new FakeClock(new Date(Date.now() - daysAgo * 86_400_000).toISOString(), 'UTC');
  const core = openCore(dataDir, { clock, fetch, env: {} });
  core.db.pragma('synchronous = OFF');
  const { id } = await core.api.call('session.create', { title: 'List' });

  for (let index = 0; index < ALL; index++) {
    const [sessionId, when] =
      index < count ? [id, whenOf(index)] : [`small-${index}`, `in ${2000 + (index % 100)} days`];
    await core.api.call('reminder.add', { sessionId, title: `Reminder ${index}`, when });
  }
  await core.close();
  return dataDir;
}

const nav = (name) =>
  `[...document.querySelectorAll('.nav-item')].find((item) => item.textContent.startsWith('${name}'))`;
const OWN_LIST = `document.querySelector('[aria-label="Lists"] .nav-item')`;
const LINE = `document.querySelector('.add-line input')`;
const FIRST_ROW = `document.querySelector('main .reminder-row')`;
const ROWS_SHOWN = `${FIRST_ROW}?.checkVisibility({ visibilityProperty: true })`;

async function leave(page) {
  await page.keyboard.press('Control+,');
  await page.locator('.setting').first().waitFor();
}

async function undo(page, title) {
  await page.keyboard.press('Control+Shift+E');
  await page.getByText(/^Undone/).waitFor();
  await page.getByRole('row', { name: title, exact: true }).waitFor();
}

const openAndTick = (open) => async (page) => {
  await leave(page);
  const opened = await timeInPage(page, `${open}.click()`, ROWS_SHOWN);
  const title = await page.evaluate(`${FIRST_ROW}.ariaLabel`);
  const ticked = await timeInPage(
    page,
    `${FIRST_ROW}.querySelector('input').click()`,
    `${FIRST_ROW}.ariaLabel !== '${title}'`,
  );
  await undo(page, title);
  return opened + ticked;
};

async function catchUp(page) {
  await page.keyboard.press('Control+1');
  const title = await page.locator('main .reminder-row').first().getAttribute('aria-label');
  await page.getByRole('button', { name: 'Catch up…' }).click();
  await page.locator('.catch-up-row').first().waitFor();
  const time = await timeInPage(
    page,
    `document.querySelector('.modal [type="submit"]').click()`,
    `document.querySelector('.toast')?.textContent.startsWith('Caught up')`,
  );
  await undo(page, title);
  return time;
}

/** Gives the act's time, and the longest frame from the act until the list is at rest again. */
function inOpenList(act) {
  return async (page) => {
    if (!(await page.evaluate(`${OWN_LIST}.ariaCurrent`))) await page.evaluate(`${OWN_LIST}.click()`);
    await page.waitForFunction(ROWS_SHOWN);
    await page.evaluate(`{
      globalThis.longestFrame = 0;
      let last = performance.now();
      const watch = () => {
        longestFrame = Math.max(longestFrame, -last + (last = performance.now()));
        globalThis.frame = requestAnimationFrame(watch);
      };
      watch();
    }`);
    // These acts take less than a frame, so it matters where in a frame they begin.
    await sleep(Math.random() * FRAME);
    const time = await act(page);
    await sleep(150);
    const longestFrame = await page.evaluate('cancelAnimationFrame(frame), longestFrame');
    return [time, longestFrame];
  };
}

async function typeKey(page) {
  await page.evaluate(`${LINE}.focus()`);

  const length = await page.evaluate(`${LINE}.value.length`);
  return timeInPage(page, `document.execCommand('insertText', false, 'a')`, `${LINE}.value.length > ${length}`);
}

async function addItem(page) {
  await page.locator('.add-line input').fill(`oat milk ${crypto.randomUUID().replace(/\W|\d/g, '')}`);
  const count = `document.querySelector('main [role="grid"]').ariaRowCount`;
  const enter = `${LINE}.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }))`;
  return timeInPage(page, enter, `${count} > ${await page.evaluate(count)}`);
}

/** A row of the list that is in view, wherever that has scrolled to. */
const rowInView = (index) => `[...document.querySelectorAll('main .reminder-row')].at(${index})`;

async function tickOne(page) {
  const title = await page.evaluate(`${rowInView(-3)}.ariaLabel`);
  return timeInPage(
    page,
    `${rowInView(-3)}.querySelector('input').click()`,
    `!document.querySelector('[aria-label="${title}"]')`,
  );
}

async function dropOne(page) {
  const title = await page.evaluate(`${rowInView(-3)}.ariaLabel`);
  const send = (index, type) =>
    `${rowInView(index)}.dispatchEvent(new DragEvent('${type}', { dataTransfer, bubbles: true, cancelable: true }))`;
  const drag = `const dataTransfer = new DataTransfer(); ${send(-3, 'dragstart')}; ${send(-6, 'drop')}`;
  return timeInPage(page, drag, `${rowInView(-3)}.ariaLabel !== '${title}'`);
}

/** Each round goes one month on, so that nothing is answered from an earlier round. */
async function nextMonth(page) {
  if ((await page.locator('.month').count()) === 0) {
    await page.keyboard.press('Control+2');
    await page.getByRole('radio', { name: 'Month' }).click();
    await page.locator('.month-layout[aria-busy="false"]').waitFor();
  }
  const shown = await page.locator('.month-bar h2').textContent();
  return timeInPage(
    page,
    `document.querySelector('[aria-label="Next month"]').click()`,
    `document.querySelector('.month-bar h2').textContent !== '${shown}' && document.querySelector('.month-layout[aria-busy="false"] .day-repeats')`,
  );
}

export async function benchReminderLists(folder, environment) {
  const compare = async (name, counts, whenOf, daysAgo, rounds, ...measures) => {
    await using apps = new AsyncDisposableStack();
    const running = [];
    for (const count of counts) {
      const dataDir = await storeWith(join(folder, `${name}-${count}`), count, whenOf, daysAgo);
      running.push(apps.use(await launch(ROOT, environment(dataDir), daysAgo ? AT_REST : LOADED)));
    }
    const figures = [];
    for (const measure of measures) {
      const inTurn = running.map((app) => async () => {
        await app.page.bringToFront();
        await sleep(200);
        return measure(app.page, app);
      });
      figures.push(await interleaved(rounds, ...inTurn));
    }
    return figures;
  };
  const inList = openAndTick(OWN_LIST);
  const acts = { 'A key in the line': typeKey, 'Adding an item': addItem, 'A tick': tickOne, 'A drop': dropOne };
  const memory = async (page, app) => {
    await page.requestGC();
    return app.megabytesNow();
  };
  const ahead = (index) => `in ${1 + (index % 90)} days`;
  const passed = (index) => `in ${1 + (index % 600)} minutes`;

  heading('Long lists of reminders, among 10,000 sessions and 10,000 reminders', 'Few', 'Many');
  const measures = [inList, memory, ...Object.values(acts).map(inOpenList)];
  const [session, megabytes, ...ofActs] = await compare('session', [50, 5000], ahead, 0, 41, ...measures);
  for (const [index, name] of Object.keys(acts).entries()) {
    const [few, many] = ofActs[index];
    report(`${name}, in a list of 5,000 against 50`, [few[0], many[0]], { ratio: 1.5 });
    report('Its longest frame', [few[1], many[1]], { most: 50, withRatio: false });
  }
  report('Open a list of 5,000 and tick one off, against 50', session, { ratio: 1.5 });
  report('Memory then', megabytes, { ratio: 1.3, unit: 'MB' });
  const [today] = await compare('today', [50, 5000], passed, 2, 15, openAndTick(nav('Today')));
  report('Open Today with 5,000 due and tick one off, against 50', today, { ratio: 1.5 });
  const [all] = await compare('all', [500, 5000], passed, 2, 5, catchUp);
  report('Catch up on 5,000, against 500', all, { ratio: 12 });
  const [month] = await compare('month', [10, 1000], repeatingRule, 0, 15, nextMonth);
  report('The month with 1,000 repeating rules, against 10', month, { ratio: 5 });
}
