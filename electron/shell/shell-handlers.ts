import { clipboard, dialog, type OpenDialogOptions, type SaveDialogOptions, shell } from 'electron';
import { isHttp } from '../../shared/agent/models.ts';
import type { Handlers, ShellCall } from '../../shared/api/calls.ts';
import type { Caller } from '../../shared/api/rpc.ts';
import { hasKeyring } from './key-file.ts';
import type { Presence } from './presence.ts';
import type { Windows } from './windows.ts';

const PICK_FILES: OpenDialogOptions = {
  title: 'Import session logs',
  buttonLabel: 'Import',
  properties: ['openFile', 'multiSelections', 'showHiddenFiles'],
  filters: [
    { name: 'Session logs', extensions: ['jsonl', 'zstd'] },
    { name: 'All files', extensions: ['*'] },
  ],
};
const PICK_FOLDER: OpenDialogOptions = {
  title: 'Import a folder of session logs',
  buttonLabel: 'Import',
  properties: ['openDirectory', 'showHiddenFiles'],
};
const CALENDARS = [{ name: 'Calendars', extensions: ['ics', 'ical'] }];

export function shellHandlers(call: Caller, windows: Windows, presence: Presence): Handlers<ShellCall> {
  return {
    'shell.pickAndImport': async ({ folder }) => {
      const { filePaths } = await dialog.showOpenDialog(windows.showMain(), folder ? PICK_FOLDER : PICK_FILES);
      return filePaths.length > 0 ? call('import.run', { paths: filePaths }) : null;
    },
    'shell.pickAndImportCalendar': async () => {
      const options: OpenDialogOptions = { title: 'Import a calendar', filters: CALENDARS, properties: ['openFile'] };
      const [path] = (await dialog.showOpenDialog(windows.showMain(), options)).filePaths;
      return path ? call('calendar.import', { path }) : null;
    },
    'shell.pickAndExportCalendar': async () => {
      const options: SaveDialogOptions = {
        title: 'Export reminders',
        filters: CALENDARS,
        defaultPath: 'Dogear reminders.ics',
        properties: ['showOverwriteConfirmation'],
      };
      const { filePath } = await dialog.showSaveDialog(windows.showMain(), options);
      return filePath ? call('calendar.export', { path: filePath }) : null;
    },
    'shell.status': () => presence.status(),
    'shell.testNotification': async () => {
      await presence.announcer.say('test', 'Notifications work', 'This is how a reminder will reach you.');
      presence.announcer.announceOwed();
      return presence.status();
    },
    'shell.setStartAtLogin': ({ enabled }) => {
      presence.login.set(enabled);
      return presence.status();
    },
    'shell.addToolServer': async (server) => {
      const question = {
        type: 'question' as const,
        message: 'Run this program for its tools?',
        detail: `${server.target}\n\nIt can do whatever you can do on this computer.`,
        buttons: ['Cancel', 'Run'],
        cancelId: 0,
      };
      const agreed =
        isHttp(server.target) || (await dialog.showMessageBox(windows.showMain(), question)).response === 1;
      return agreed ? call('tools.add', server) : null;
    },
    'shell.hasKeyring': hasKeyring,
    'shell.copy': async ({ text }) => {
      await clipboard.writeText(text);
      return null;
    },
    'shell.closeCapture': () => {
      windows.hideCapture();
      return null;
    },
    'shell.openLink': async ({ url }) => {
      await shell.openExternal(url);
      return null;
    },
  };
}
