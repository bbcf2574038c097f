import { setTimeout as sleep } from 'node:timers/promises';
import { app, dialog } from 'electron';
import type { Caller } from '../../shared/api/rpc.ts';
import { DAY } from '../../shared/instants.ts';
import { t } from '../../shared/locales/window/index.ts';
import { excerpt, inert } from '../../shared/text.ts';
import type { Announcer } from './notifications/announcer.ts';
import { timeInWords, upcoming } from './upcoming.ts';

const NAMED = 8;
/** A core that does not answer must not make the app impossible to quit. */
const PATIENCE = 2000;

async function aboutPhone(call: Caller): Promise<{ lines: string[]; isBehind: boolean }> {
  const [status, { zone }] = await Promise.all([call('phone.status', {}), call('settings.get', {})]);
  const { address, coveredUntil, mayStillRing } = status;
  const time = coveredUntil && timeInWords(Date.parse(coveredUntil), zone.name);
  const cover = address ? [time ? t('phone.covered', { time }) : t('phone.notCovered')] : [];
  const names = mayStillRing
    .slice(0, 5)
    .map(({ title, at }) => (title === null ? timeInWords(Date.parse(at), zone.name) : inert(excerpt(title, 50))));
  const left = [
    ...(mayStillRing.length > 0 ? [t('phone.mayStillRing', { n: mayStillRing.length, names: names.join(', ') })] : []),
    ...(status.waiting > 0 ? [t('phone.waiting', { n: status.waiting })] : []),
  ];
  return { lines: [...cover, ...left], isBehind: left.length > 0 };
}

async function agreesToQuit(call: Caller): Promise<boolean> {
  const inTime = <Answer>(asking: Promise<Answer>): Promise<Answer | undefined> =>
    Promise.race([asking.catch(() => undefined), sleep(PATIENCE, undefined)]);
  const [next = [], phone] = await Promise.all([inTime(upcoming(call, 1000)), inTime(aboutPhone(call))]);
  const soon = next.filter(({ at }) => at - Date.now() <= DAY).map(({ line }) => line);
  if (soon.length === 0 && !phone?.isBehind) return true;
  const more = soon.length > NAMED ? [t('desktop.more', { count: soon.length - NAMED })] : [];
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    title: 'Dogear',
    message: t(phone?.lines.length ? 'phone.quitWarning' : 'desktop.quitWarning'),
    detail: [phone?.lines ?? [], soon.length > 0 ? [t('desktop.dueSoon'), '', ...soon.slice(0, NAMED), ...more] : []]
      .flatMap((part) => (part.length > 0 ? part.join('\n') : []))
      .join('\n\n'),
    buttons: [t('desktop.keepRunning'), t('menus.quit')],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

/** Gives the user's way to quit, which warns first. A signal or a shutdown is never held up. */
export function quitWithWarning(call: Caller): () => void {
  let asking = false;

  const quit = async (): Promise<void> => {
    if (asking) return;
    asking = true;
    const agreed = await agreesToQuit(call);
    asking = false;
    if (agreed) app.quit();
  };
  return () => void quit();
}

export async function sayOnceThatItKeepsRunning(call: Caller, announcer: Announcer): Promise<void> {
  if ((await call('settings.get', {})).settings.toldAboutBackground) return;
  const title = t('desktop.stillRunning');
  const body = t('desktop.stillRunningHint');
  await call('settings.set', { toldAboutBackground: true });
  if (!(await announcer.say('background', title, body)))
    await dialog.showMessageBox({ title: 'Dogear', message: title, detail: body });
}
