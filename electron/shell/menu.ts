import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../../shared/api/notices.ts';

export function installMenu(run: (command: MenuCommand) => void, quit: () => void): void {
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
          item('Import a Calendar…', 'import-calendar'),
          item('Export Reminders…', 'export-calendar'),
          { type: 'separator' },
          item('Settings', 'show-settings', 'CmdOrCtrl+,'),
          { role: 'close' },
          ...(onMac ? [] : [{ id: 'quit', label: 'Quit', accelerator: 'Ctrl+Q', click: quit }]),
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          item('Due', 'show-due', 'CmdOrCtrl+1'),
          item('Agenda', 'show-agenda', 'CmdOrCtrl+2'),
          { type: 'separator' },
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
        ],
      },
      { role: 'windowMenu' },
    ]),
  );
}
