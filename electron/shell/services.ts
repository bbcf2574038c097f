import { dispatch, requireOpenToPages } from '../../shared/api/calls.ts';
import type { Notice } from '../../shared/api/notices.ts';
import { typed, type UntypedCaller } from '../../shared/api/rpc.ts';
import { shellCalls } from '../../shared/api/shell-calls.ts';
import { aboutHandlers } from './about-handlers.ts';
import type { CoreHost } from './core-host.ts';
import { startDesktopIntegration } from './desktop-integration.ts';
import { fileHandlers } from './file-handlers.ts';
import { offerTextMenu } from './menu.ts';
import { shellHandlers } from './shell-handlers.ts';
import type { Windows } from './windows.ts';

/** All of the shell that the first window can do without: menus, the tray, notifications, and the calls that need them. */
export function startServices(
  core: CoreHost,
  windows: Windows,
  dataDir: string,
  earlyNotices: Notice[],
): UntypedCaller {
  const integration = startDesktopIntegration(core, windows, dataDir);
  for (const notice of earlyNotices) integration.announcer.hear(notice);
  windows.onContextMenu = offerTextMenu;
  const handlers = {
    ...aboutHandlers(dataDir),
    ...fileHandlers(core, windows, dataDir),
    ...shellHandlers(typed(core.call), windows, integration, dataDir),
  };
  return async (name, args) => {
    requireOpenToPages(shellCalls, name);
    return dispatch(shellCalls, handlers, name, args);
  };
}
