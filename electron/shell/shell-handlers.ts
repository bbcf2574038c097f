import { dialog, type OpenDialogOptions, shell } from 'electron';
import type { Handlers, ShellCall } from '../../shared/api/calls.ts';
import type { Caller } from '../../shared/api/rpc.ts';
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

export function shellHandlers(call: Caller, windows: Windows): Handlers<ShellCall> {
  return {
    'shell.pickAndImport': async ({ folder }) => {
      const { filePaths } = await dialog.showOpenDialog(windows.showMain(), folder ? PICK_FOLDER : PICK_FILES);
      return filePaths.length > 0 ? call('import.run', { paths: filePaths }) : null;
    },
    'shell.openLink': async ({ url }) => {
      await shell.openExternal(url);
      return null;
    },
  };
}
