import { Menu, type MenuItemConstructorOptions, nativeImage, Tray } from 'electron';
import type { Notice } from '../../shared/api/notices.ts';
import { type Api, typed } from '../../shared/api/rpc.ts';
import { t } from '../../shared/locales/window/index.ts';
import { inLanguage } from '../../shared/locales/wording.ts';
import { oneAtATime } from '../../shared/one-at-a-time.ts';
import { stateInWords } from '../../shared/session/activity.ts';
import { excerpt, inert } from '../../shared/text.ts';
import { ICON_PATH } from './icon.ts';
import { currentLocale } from './locale.ts';
import { trayLook } from './platform/tray-look.ts';
import { upcoming } from './upcoming.ts';
import type { Windows } from './windows.ts';

const LISTED = 5;
const REFRESH_AFTER = 500;
const CHANGES: Notice['type'][] = [
  'reminders.changed',
  'reminder.delivered',
  'due.cleared',
  'zone.changed',
  'sessions.changed',
  'shell.reopened',
  'settings.changed',
  'needs.changed',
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

  const item = (line: string, sessionId: string): MenuItemConstructorOptions => ({
    // A single ampersand would mark a shortcut letter.
    label: line.replaceAll('&', '&&'),
    click: () => windows.showInMain({ type: 'shell.reveal', sessionId, messageSeq: null }),
  });
  const refresh = async (): Promise<void> => {
    const [next, due, needs, working] = await Promise.all([
      upcoming(call, LISTED),
      call('due.list', {}),
      call('needs.list', {}),
      call('activity.working', {}),
    ]);
    const agents = [...needs, ...working]
      .slice(0, 2 * LISTED)
      .map((one) =>
        item(
          `${inLanguage(stateInWords(one, one.agent), currentLocale.language)}: ${inert(excerpt(one.title, 40))}`,
          one.sessionId,
        ),
      );
    const counts = [
      needs.length > 0 && t('needs.count', { count: needs.length }),
      due.length > 0 && t('desktop.dueNow', { count: due.length }),
    ];
    const showDue = (): void => windows.showInMain({ type: 'shell.command', command: 'today' });
    tray.setToolTip(['Dogear', counts.filter(Boolean).join(t('common.comma'))].filter(Boolean).join(': '));
    showMenu([
      ...(agents.length > 0 ? [...agents, { type: 'separator' } as const] : []),
      ...(due.length > 0 ? [{ label: t('desktop.dueNow', { count: due.length }), click: showDue }] : []),
      ...next.map(({ reminder, line }) => item(line, reminder.sessionId)),
      ...(next.length === 0 ? [{ label: t('agenda.none'), enabled: false }] : []),
    ]);
  };
  let isOwed = false;
  // One after another, since a long answer could be overtaken by a later, shorter one.
  const inTurn = oneAtATime();
  const refreshNext = (): void => {
    inTurn(() => {
      isOwed = false;
      return refresh();
    }).catch((error: unknown) => console.error(error));
  };
  const refreshSoon = (): void => {
    // Not put off again by each change, or agents at work would keep it from ever being drawn.
    if (!isOwed) setTimeout(refreshNext, REFRESH_AFTER);
    isOwed = true;
  };
  core.subscribe(({ type }) => CHANGES.includes(type) && refreshSoon());
  refreshSoon();
}
