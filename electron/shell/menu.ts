import {
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions as Item,
  Menu,
  type WebContents,
} from 'electron';
import { type Command, commandsIn, type MenuName } from '../../shared/commands.ts';
import { t } from '../../shared/locales/window/index.ts';
import { quitMenus } from './platform/quit-menu.ts';

type Role =
  | 'undo'
  | 'redo'
  | 'cut'
  | 'copy'
  | 'paste'
  | 'selectAll'
  | 'close'
  | 'resetZoom'
  | 'zoomIn'
  | 'zoomOut'
  | 'togglefullscreen';

const LINE: Item = { type: 'separator' };

function roles(...names: Role[]): Item[] {
  return names.map((role) => ({ role, label: t(`menus.${role}`) }));
}

export function installMenu(run: (command: Command) => void, quit: () => void): void {
  const onMac = process.platform === 'darwin';
  const menu = (name: MenuName, ...more: Item[]): Item => ({
    label: t(`menus.${name}`),
    submenu: [
      // The page handles the keys, since it knows whether a dialog is open.
      ...commandsIn(name).map(([id, accelerator]) => ({
        id,
        ...(accelerator && { accelerator }),
        registerAccelerator: false,
        label: t(`commands.${id}`),
        click: () => run(id),
      })),
      ...more,
    ],
  });
  const { appMenu, inFile } = quitMenus(process.platform, t(onMac ? 'desktop.quit' : 'menus.quit'), quit);
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...appMenu,
      menu('file', LINE, ...roles('close'), ...inFile),
      {
        label: t('menus.edit'),
        submenu: [...roles('undo', 'redo'), LINE, ...roles('cut', 'copy', 'paste', 'selectAll')],
      },
      menu('session'),
      menu('view', LINE, ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen')),
      ...(onMac ? [{ role: 'windowMenu' } as const] : []),
      menu('help'),
    ]),
  );
}

/** Gives the position of the choice. An empty label is a line. */
export function popUp(window: BrowserWindow, labels: string[]): Promise<number | null> {
  return new Promise((resolve) => {
    const items = labels.map((label, index) => (label ? { label, click: () => resolve(index) } : LINE));
    // On some systems the menu closes just before it reports the click.
    Menu.buildFromTemplate(items).popup({ window, callback: () => setTimeout(() => resolve(null), 100) });
  });
}

export function offerTextMenu(
  contents: WebContents,
  { isEditable, selectionText, misspelledWord, dictionarySuggestions }: ContextMenuParams,
): void {
  if (!isEditable && !selectionText) return;
  const spelling: Item[] = misspelledWord
    ? [
        ...dictionarySuggestions.map((label) => ({ label, click: () => contents.replaceMisspelling(label) })),
        {
          label: t('menus.learnWord'),
          click: () => contents.session.addWordToSpellCheckerDictionary(misspelledWord),
        },
        LINE,
      ]
    : [];
  Menu.buildFromTemplate([
    ...spelling,
    ...(isEditable ? roles('cut', 'copy', 'paste', 'selectAll') : roles('copy')),
  ]).popup();
}
