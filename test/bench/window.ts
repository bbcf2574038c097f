import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandIn } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { writeAgentsHome } from './agent-workloads.ts';
import { heading, interleaved, percentile, report } from './measure.ts';
import { launch, timeInPage } from './running-app.ts';
import { fillDogear, VOCABULARY } from './workloads.ts';

const STARTED = 2000;
const LOADED = 4000;
/** By then the search index has been brought up to date, and its thread has ended. */
const AT_REST = 30_000;

function contents(sessions, reminders, events) {
  return {
    sessions,
    reminders,
    indexed: true,
    large: { large: { count: events, withChunks: true }, short: { count: 200, withChunks: true } },
  };
}

const row = (id) => `document.querySelector('[data-session="${id}"] .session-open')`;

async function listing(page) {
  await page.keyboard.press('Control+1');
  await page.locator('.session-row').first().waitFor({ state: 'detached' });
  const all = `[...document.querySelectorAll('.nav-item')].find((item) => item.textContent.startsWith('All sessions'))`;
  return timeInPage(page, `${all}.click()`, `${row('large')}?.checkVisibility({ visibilityProperty: true })`);
}

async function opening(page, id) {
  await listing(page);
  await page.locator('.transcript').waitFor({ state: 'detached' });
  return timeInPage(
    page,
    `${row(id)}.click()`,
    `[...document.querySelectorAll('.transcript .reply')].slice(-1).some((end) =>
      end.checkVisibility({ visibilityProperty: true }) && end.getBoundingClientRect().bottom <= innerHeight)`,
  );
}

async function archiving(page) {
  await listing(page);
  await page.locator('.session-row[data-session="small-1"]').hover();
  const time = await timeInPage(
    page,
    `${row('small-1')}.nextElementSibling.click()`,
    `document.querySelectorAll('.stopped-work li').length === 100`,
  );
  await page.keyboard.press('Escape');
  await page.locator('.modal').waitFor({ state: 'detached' });
  return time;
}

/** The median over the keys of three words, from a common to a rarer one. */
async function searching(page) {
  await page.keyboard.press('Control+Shift+F');
  const times = [];
  for (const word of [0, 5, 30].map((rank) => VOCABULARY[rank])) {
    for (let length = 1; length <= word.length; length++) {
      const shown = `document.querySelector('.search-results[aria-busy="false"] :is(mark, [role=row])') && document.activeElement.value.length === ${length}`;
      times.push(await timeInPage(page, `document.execCommand('insertText', false, '${word[length - 1]}')`, shown));
    }
    await page.keyboard.press('Escape');
  }
  return percentile(times, 0.5);
}

/** How late the page hears of each of `count` reminders, which is after their commit. */
export function deliveries(page, count, apart) {
  return page.evaluate(
    async ([total, gap]) => {
      const { id: sessionId } = (await window.dogear.call('session.create', { title: 'Deliveries' })).result;
      const late = [];
      const all = Promise.withResolvers();
      const stop = window.dogear.subscribe(
        ({ delivery }) =>
          delivery && late.push(Date.now() - Date.parse(delivery.scheduledAt)) === total && all.resolve(),
      );
      for (let index = 0, first = Date.now() + 5000; index < total; index++) {
        const { error } = await window.dogear.call('reminder.add', {
          sessionId,
          title: 'Now',
          when: new Date(first + index * gap).toISOString(),
        });
        if (error) throw new Error(error.message);
      }
      await all.promise;
      stop();
      return late;
    },
    [count, apart],
  );
}

function emptyWindow(folder, environment) {
  mkdirSync(join(folder, 'empty'), { recursive: true });
  return (quiet) => launch(join(import.meta.dirname, 'empty-window.cjs'), environment(join(folder, 'empty')), quiet);
}

const reading = (figure, quiet) => (start) => async () => {
  await using app = await start(quiet);
  return app[figure];
};

export async function benchMemory(folder, environment) {
  const dataDir = await fillDogear(join(folder, 'memory'), contents(10_000, 10_000, 100_000));
  const [dogear, followed] = [commandIn(dataDir), writeAgentsHome(join(folder, 'followed'))];
  for (const args of [['import', ...followed], ...followed.map((path) => ['source', 'follow', path]), ['search', 'a']])
    await dogear.ok(...args);
  const starts = [emptyWindow(folder, environment), (quiet) => launch(ROOT, environment(dataDir), quiet)];
  const memory = await interleaved(5, ...starts.map(reading('megabytes', AT_REST)));
  heading('Memory');
  report('At rest, following 3,000 files, against an empty window', memory, { ratio: 1.45, unit: 'MB' });
}

export async function benchWindow(folder, environment) {
  const withDue = await fillDogear(join(folder, 'due'), contents(10_000, 10_000, 100_000));
  for (const { id } of (await commandIn(withDue).ok('reminder', 'list', '--session', 'small-1')).slice(0, 12))
    await commandIn(withDue).ok('reminder', 'run', id);
  const [few, usual, today, tenfold] = [
    await fillDogear(join(folder, 'few'), contents(8, 100, 200)),
    await fillDogear(join(folder, 'usual'), contents(10_000, 10_000, 100_000)),
    withDue,
    await fillDogear(join(folder, 'tenfold'), contents(100_000, 100_000, 1_000_000)),
  ].map((dataDir) => (quiet) => launch(ROOT, environment(dataDir), quiet));
  const toToday = async () => {
    await using app = await today(STARTED);
    return await app.timeOf('today');
  };
  const toSidebar = [emptyWindow(folder, environment), usual, tenfold].map(reading('launchTime', STARTED));
  const [untilToday, ...launches] = await interleaved(11, toToday, ...toSidebar);
  heading('The window, with 10,000 sessions, 10,000 reminders and a session of 100,000 events');
  report('Launch to the rows of Today, against an empty window', [launches[0], untilToday], { ratio: 1.5 });

  await using small = await few(LOADED);
  await using app = await usual(LOADED);
  await using huge = await tenfold(2 * AT_REST);
  const inTurn = (...measurements) =>
    interleaved(
      15,
      ...measurements.map(([{ page }, measure, ...args]) => async () => {
        await page.bringToFront();
        await sleep(200);
        return measure(page, ...args);
      }),
    );
  const listed = await inTurn([small, listing], [app, listing], [huge, listing]);
  report('Open All sessions, against 10 sessions', listed, {});
  const opened = await inTurn([app, opening, 'short'], [app, opening, 'large'], [huge, opening, 'large']);
  report('Open the large session at its end, against one of 200 events', opened, { ratio: 1.5 });
  const asked = await inTurn([small, archiving], [app, archiving], [huge, archiving]);
  report('Archive click to a dialog of 100, against 10 sessions', asked, { ratio: 1.5 });
  report('Search key to results, against 10 sessions', await inTurn([small, searching], [app, searching]), {
    ratio: 1.5,
  });
  const late = [await deliveries(app.page, 100, 300), await deliveries(huge.page, 100, 300)];
  report('Due time to stored delivery, 99th percentile of 100', [undefined, percentile(late[0], 0.99)], { most: 20 });

  heading('Ten times the data', 'As above', 'Ten times');
  report('Launch to the sidebar', launches.slice(1), { ratio: 1.5 });
  report('Open All sessions', listed.slice(1), {});
  report('Archive click to the dialog', asked.slice(1), { ratio: 1.5 });
  report('Open the large session', opened.slice(1), { ratio: 1.5 });
  report(
    'Due time to stored delivery, median',
    late.map((all) => percentile(all, 0.5)),
    { ratio: 1.5 },
  );
}
