import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../../shared/api/notices.ts';

export function installMenu(run: (command: MenuCommand) => void): void {
  const item = (label: string, command: MenuCommand, accelerator?: string): MenuItemConstructorOptions => ({
    id: command,
    label,
    accelerator,
    click: () => run(command),
  });
  const onMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(onMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('New Session…', 'new-session', 'CmdOrCtrl+N'),
          item('New Reminder…', 'new-reminder', 'CmdOrCtrl+R'),
          item('Archive Session', 'archive', 'CmdOrCtrl+E'),
          { type: 'separator' },
          item('Import Logs…', 'import-files', 'CmdOrCtrl+O'),
          item('Import a Folder…', 'import-folder', 'CmdOrCtrl+Shift+O'),
          { type: 'separator' },
          { role: onMac ? 'close' : 'quit' },
        ],
      },
      { role: 'editMenu' },
      { label: '&View', submenu: [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }] },
      { role: 'windowMenu' },
    ]),
  );
}
