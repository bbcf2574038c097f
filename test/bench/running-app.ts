import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';

export const ELECTRON = process.env.DOGEAR_TEST_ELECTRON;
export const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Proportional set size, so that pages shared between the processes count once. Linux only. */
function megabytesOf(pid) {
  const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0) / 1024;
  const children = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .filter((name) => {
      try {
        return readFileSync(`/proc/${name}/status`, 'utf8').includes(`\nPPid:\t${pid}\n`);
      } catch {
        return false;
      }
    });
  return children.reduce((sum, child) => sum + megabytesOf(child), own);
}

/** Starts Electron as a user would, and leaves it alone for a while before looking in. */
export async function launch(entry, env, quietMilliseconds) {
  const started = Date.now();
  const child = spawn(ELECTRON, [entry, ...AS_ROOT, '--remote-debugging-port=0'], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  let said = '';
  child.stderr.on('data', (text) => {
    said += text;
  });
  await sleep(quietMilliseconds);
  const megabytes = megabytesOf(child.pid);
  const [page] = (await chromium.connectOverCDP(/ws:\S+/.exec(said)[0])).contexts()[0].pages();
  const timeOf = async (mark) => {
    const marked = (name) => performance.timeOrigin + performance.getEntriesByName(name)[0]?.startTime;
    return (await (await page.waitForFunction(marked, mark)).jsonValue()) - started;
  };
  const close = async () => {
    child.kill();
    await exited;
  };
  const megabytesNow = () => megabytesOf(child.pid);
  return {
    page,
    megabytes,
    megabytesNow,
    launchTime: await timeOf('usable'),
    timeOf,
    [Symbol.asyncDispose]: close,
  };
}

/** From an action in the page to the frame that shows its result. Both are given as source text. */
export function timeInPage(page, action, shown) {
  return page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    const look = () => requestAnimationFrame(() => (${shown}) ? setTimeout(() => resolve(performance.now() - start)) : look());
    ${action};
    look();
  })`);
}
