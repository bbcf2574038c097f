import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { app, dialog, Menu, powerMonitor } from 'electron';
import type { Notice } from '../shared/api/notices.ts';
import type { UntypedCaller } from '../shared/api/rpc.ts';
import { messageOf } from '../shared/errors.ts';
import { inEnglish, type Words } from '../shared/locales/wording.ts';
import { faultOf } from './core/diagnostics/fault.ts';
import { diagnosticLog } from './core/diagnostics/log-file.ts';
import { chooseDataDir, makeDataDir } from './core/owner/data-folder.ts';
import { CoreHost } from './shell/core-host.ts';
import { thisInstallation } from './shell/installation.ts';
import { answerWindows } from './shell/ipc.ts';
import { notificationId } from './shell/platform/installation.ts';
import { lockDown, registerAppScheme, serveRenderer } from './shell/security.ts';
import { watchShell } from './shell/watch-shell.ts';
import { Windows } from './shell/windows.ts';

const LONGEST_WAIT_FOR_PAGE = 2000;

const built = (path: string): string => join(import.meta.dirname, '..', path);

function giveUp(words: Words): void {
  const message = inEnglish(words);
  console.error(message);
  void app.whenReady().then(async () => {
    await dialog.showMessageBox({ type: 'error', title: 'Dogear', message: 'Dogear cannot go on', detail: message });
    app.exit(1);
  });
}

async function start(dataDir: string): Promise<void> {
  watchShell(diagnosticLog(dataDir));
  const core = new CoreHost(built('main/core-worker.cjs'), dataDir, giveUp);
  const earlyNotices: Notice[] = [];
  const stopKeeping = core.subscribe((notice) => void earlyNotices.push(notice));
  registerAppScheme();
  // Or Electron builds a menu of its own first.
  Menu.setApplicationMenu(null);
  if (process.platform === 'win32') app.setAppUserModelId(notificationId(thisInstallation()));
  await app.whenReady();

  lockDown();
  serveRenderer(built('renderer'));
  const windows = new Windows(built('preload/preload.cjs'));
  windows.onMainLoaded = () => core.waitingNotice && windows.tell(core.waitingNotice);
  // A page asks for these once it has drawn its list, so that loading them does not hold that up.
  let started: Promise<UntypedCaller> | undefined;
  const services = (): Promise<UntypedCaller> =>
    (started ??= import('./shell/services.ts').then(({ startServices }) => {
      stopKeeping();
      return startServices(core, windows, dataDir, earlyNotices.splice(0));
    }));
  answerWindows(windows, core.callForPage, async (name, args) => (await services())(name, args));
  core.subscribe((notice) => (notice.type === 'shell.reopened' ? windows.reload(notice.news) : windows.tell(notice)));
  const answerLaunch = (args: string[]): void => {
    if (args.includes('--capture')) windows.showCapture();
    else if (!args.includes('--background')) windows.showMain();
  };
  const atLoginOnMac = process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
  if (!atLoginOnMac) answerLaunch(process.argv);

  powerMonitor.on('resume', () => core.wake());
  powerMonitor.on('unlock-screen', () => core.wake());
  app.on('second-instance', (_event, args) => answerLaunch(args));
  app.on('activate', () => windows.showMain());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void core.close().then(() => app.exit());
  });
  // Listening at all is what keeps Electron from quitting.
  app.on('window-all-closed', () => {});

  if (windows.hasMain) await sleep(LONGEST_WAIT_FOR_PAGE);
  await services();
}

try {
  const flag = parseArgs({ options: { 'data-dir': { type: 'string' } }, strict: false, args: process.argv.slice(1) })
    .values['data-dir'];
  const dataDir = chooseDataDir(typeof flag === 'string' ? flag : undefined);
  makeDataDir(dataDir);
  // Electron's single-instance lock lives in this folder, which makes it one app per data folder.
  makeDataDir(join(dataDir, 'window'));
  app.setPath('userData', join(dataDir, 'window'));
  const failToStart = (error: unknown): void => {
    diagnosticLog(dataDir)({ event: 'crashed', part: 'shell', ...faultOf(error) });
    giveUp(messageOf(error));
  };
  if (app.requestSingleInstanceLock()) start(dataDir).catch(failToStart);
  else app.quit();
} catch (error) {
  giveUp(messageOf(error));
}
