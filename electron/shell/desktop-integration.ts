import { spawn } from 'node:child_process';
import { app } from 'electron';
import { type Api, typed } from '../../shared/api/rpc.ts';
import type { Settings, ShellStatus } from '../../shared/settings.ts';
import { diagnosticLog } from '../core/diagnostics/log-file.ts';
import { setCaptureShortcut } from './capture-shortcut.ts';
import { ICON_PATH } from './icon.ts';
import { thisInstallation } from './installation.ts';
import { setLanguage } from './locale.ts';
import { type LoginItem, loginItem } from './login-item.ts';
import { installMenu } from './menu.ts';
import { Announcer } from './notifications/announcer.ts';
import { freedesktop } from './notifications/freedesktop.ts';
import { nativeDesktop } from './notifications/native.ts';
import { launchCommand } from './platform/installation.ts';
import { activationEnvironment, asShellCommand, runsOnWayland, shortcutState } from './platform/linux-desktop.ts';
import { quitWithWarning, sayOnceThatItKeepsRunning } from './quitting.ts';
import { setSpellCheck } from './security.ts';
import { installTray } from './tray.ts';
import type { Windows } from './windows.ts';

export interface DesktopIntegration {
  announcer: Announcer;
  login: LoginItem;
  status(): ShellStatus;
}

/** How Dogear reaches the user outside its window: notifications, the tray, the shortcut and login. */
export function startDesktopIntegration(core: Api, windows: Windows, dataDir: string): DesktopIntegration {
  const call = typed(core.call);
  const login = loginItem(dataDir);
  const quit = quitWithWarning(call);
  const onWayland = runsOnWayland(process.platform, process.env, app.commandLine.getSwitchValue('ozone-platform'));
  const launching = (...flags: string[]): string[] =>
    launchCommand(thisInstallation(), dataDir, process.getuid?.() === 0, ...flags);
  const captureCommand = asShellCommand(launching('--capture'));
  let shortcut: ShellStatus['shortcut'] = 'fine';
  let quitting = false;
  const status = (): ShellStatus => ({
    notification: announcer.latest,
    startAtLogin: login.isOn(),
    shortcut,
    captureCommand,
  });
  const publishStatus = (): void => windows.tell({ type: 'shell.status', status: status() });
  const activateWith = (token: string): void => {
    const [program = '', ...args] = launching();
    // If that fails, the desktop still offers the window.
    if (onWayland)
      spawn(program, args, { env: activationEnvironment(process.env, token), stdio: 'ignore' }).on('error', () => {});
  };
  const desktop = process.platform === 'linux' ? freedesktop(ICON_PATH, activateWith) : nativeDesktop(process.platform);
  const onOutcome = (wasFailing: boolean): void => {
    if (announcer.latest?.failure && !wasFailing) diagnosticLog(dataDir)({ event: 'notification-failed' });
    publishStatus();
  };
  const announcer: Announcer = new Announcer(desktop, call, (notice) => windows.showInMain(notice), onOutcome);
  const showMenu = (): void => installMenu((command) => windows.showInMain({ type: 'shell.command', command }), quit);
  const applySettings = ({ captureShortcut, language, spellCheck }: Settings): void => {
    setLanguage(language);
    showMenu();
    setSpellCheck(spellCheck);
    const registered = setCaptureShortcut(captureShortcut, () => windows.showCapture());
    shortcut = shortcutState(captureShortcut, registered, onWayland);
    publishStatus();
  };

  const catchUp = (): void => {
    announcer.announceOwed();
    // A core that fails to start says so itself.
    call('settings.get', {}).then(
      ({ settings }) => applySettings(settings),
      () => {},
    );
  };

  core.subscribe((notice) => {
    if (notice.type === 'shell.reopened') catchUp();
    announcer.hear(notice);
    if (notice.type === 'settings.changed') applySettings(notice.settings);
  });
  setLanguage('system');
  showMenu();
  catchUp();
  installTray(core, windows, quit);

  app.on('before-quit', (event) => {
    quitting = !event.defaultPrevented;
    if (quitting) announcer.withdrawAboutAgents();
  });
  windows.onMainClosed = () => {
    if (!quitting) sayOnceThatItKeepsRunning(call, announcer).catch((error: unknown) => console.error(error));
  };
  return { announcer, login, status };
}
