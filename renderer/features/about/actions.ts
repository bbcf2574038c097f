import { call } from '../../api.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { orReport } from '../../stores/toasts.ts';

export function showAbout(): void {
  orReport(call('shell.about', {}).then((about) => openDialog({ kind: 'about', about })));
}

export function installCommand(): void {
  orReport(call('shell.installCommand', {}).then((result) => openDialog({ kind: 'command-installed', result })));
}
