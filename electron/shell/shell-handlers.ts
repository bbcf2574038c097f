import { clipboard, dialog, shell } from 'electron';
import { isHttp } from '../../shared/agent/models.ts';
import type { Handlers, ShellCall } from '../../shared/api/calls.ts';
import type { Caller } from '../../shared/api/rpc.ts';
import type { FileCall } from './file-handlers.ts';
import { hasKeyring } from './key-file.ts';
import type { Presence } from './presence.ts';
import type { Windows } from './windows.ts';

export function shellHandlers(
  call: Caller,
  windows: Windows,
  presence: Presence,
): Handlers<Exclude<ShellCall, FileCall>> {
  return {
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
