import { type IpcMainEvent, ipcMain } from 'electron';
import { CALL_CHANNEL, REPLY_CHANNEL, toReply, type UntypedCaller } from '../../shared/api/rpc.ts';
import { DogearError } from '../../shared/errors.ts';
import { APP_ORIGIN } from './security.ts';
import type { Windows } from './windows.ts';

/** These name files or programs. A page reaches those only through a system dialog that the user sees. */
const NOT_FOR_PAGES = new Set([
  'import.run',
  'calendar.import',
  'calendar.export',
  'session.export',
  'backup.write',
  'tools.add',
]);

function isOurPage({ sender, senderFrame }: IpcMainEvent, windows: Windows): boolean {
  return windows.owns(sender) && senderFrame === sender.mainFrame && senderFrame.origin === APP_ORIGIN;
}

/** The only place that touches the raw channel. The sender is checked here, and the arguments by `dispatch`. */
export function answerWindows(windows: Windows, core: UntypedCaller, shell: UntypedCaller): void {
  ipcMain.on(CALL_CHANNEL, async (event, id: unknown, name: unknown, args: unknown) => {
    const reply = await toReply(async () => {
      if (!isOurPage(event, windows) || typeof name !== 'string' || NOT_FOR_PAGES.has(name)) {
        throw new DogearError('api/forbidden', 'This page may not make that call.');
      }
      return (name.startsWith('shell.') ? shell : core)(name, args);
    });
    if (!event.sender.isDestroyed()) event.sender.send(REPLY_CHANNEL, id, reply);
  });
}
