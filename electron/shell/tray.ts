import { Menu, type MenuItemConstructorOptions, nativeImage, Tray } from 'electron';
import type { Notice } from '../../shared/api/notices.ts';
import { type Api, typed } from '../../shared/api/rpc.ts';
import { t } from '../../shared/locales/window/index.ts';
import { ICON_PATH } from './icon.ts';
import { trayLook } from './platform/tray-look.ts';
import { upcoming } from './upcoming.ts';
import type { Windows } from './windows.ts';

const LISTED = 5;
const REFRESH_AFTER = 200;
const CHANGES: Notice['type'][] = [
  'reminders.changed',
  'reminder.delivered',
  'due.cleared',
  'zone.changed',
  'sessions.changed',
  'shell.reopened',
  'settings.changed',
];

function trayImage(): Electron.NativeImage {
  const { width, scaleFactor, template } = trayLook(process.platform);
  const source = nativeImage.createFromPath(ICON_PATH);
  const image = nativeImage.createFromBuffer(source.resize({ width }).toPNG(), { scaleFactor });
  image.setTemplateImage(template);
  return image;
}

export function installTray(core: Api, windows: Windows, quit: () => void): void {
  const call = typed(core.call);
  // Kept alive by the subscription below; a collected tray icon disappears.
  const tray = new Tray(trayImage());
  tray.on('click', () => windows.showMain());

  const showMenu = (reminders: MenuItemConstructorOptions[]): void =>
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: t('desktop.open'), click: () => windows.showMain() },
        { label: t('commands.capture'), click: () => windows.showCapture() },
        { type: 'separator' },
        ...reminders,
        { type: 'separator' },
        { label: t('desktop.quit'), click: quit },
      ]),
    );
  // Open and Quit must be there even if the core never answers.
  showMenu([]);

  const refresh = async (): Promise<void> => {
    const [next, due] = await Promise.all([upcoming(call, LISTED), call('due.list', {})]);
    const showDue = (): void => windows.showInMain({ type: 'shell.command', command: 'today' });
    tray.setToolTip(due.length > 0 ? `Dogear: ${t('desktop.dueNow', { count: due.length })}` : 'Dogear');
    showMenu([
      ...(due.length > 0 ? [{ label: t('desktop.dueNow', { count: due.length }), click: showDue }] : []),
      ...next.map(({ reminder: { sessionId }, line }) => ({
        // A single ampersand would mark a shortcut letter.
        label: line.replaceAll('&', '&&'),
        click: () => windows.showInMain({ type: 'shell.reveal', sessionId, messageSeq: null }),
      })),
      ...(next.length === 0 ? [{ label: t('agenda.none'), enabled: false }] : []),
    ]);
  };
  let timer: NodeJS.Timeout | undefined;
  // One after another, since a long answer could be overtaken by a later, shorter one.
  let refreshing = Promise.resolve();
  const refreshNext = (): void => {
    refreshing = refreshing.then(refresh).catch((error: unknown) => console.error(error));
  };
  const refreshSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(refreshNext, REFRESH_AFTER);
  };
  core.subscribe(({ type }) => CHANGES.includes(type) && refreshSoon());
  refreshSoon();
}
