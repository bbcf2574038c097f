import { clipboard, dialog, session, shell } from 'electron';
import { isHttp } from '../../shared/agent/models.ts';
import { AGENT_PRESETS, commandLine } from '../../shared/agent/outside-agents.ts';
import type { Handlers, ShellCall } from '../../shared/api/calls.ts';
import type { Caller } from '../../shared/api/rpc.ts';
import { t } from '../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../shared/sources.ts';
import type { AboutCall } from './about-handlers.ts';
import type { DesktopIntegration } from './desktop-integration.ts';
import type { FileCall } from './file-handlers.ts';
import { hasKeyring } from './keyring.ts';
import { popUp } from './menu.ts';
import type { Windows } from './windows.ts';

export function shellHandlers(
  call: Caller,
  windows: Windows,
  integration: DesktopIntegration,
  dataDir: string,
): Handlers<Exclude<ShellCall, FileCall | AboutCall>> {
  /** The system asks, since a page could draw any question it liked. */
  const agreesToRun = async (command: string, warning: string = t('desktop.runProgramWarning')): Promise<boolean> => {
    const { response } = await dialog.showMessageBox(windows.showMain(), {
      type: 'question',
      message: t('desktop.runProgram'),
      detail: `${command}\n\n${warning}`,
      buttons: [t('common.cancel'), t('desktop.run')],
      cancelId: 0,
    });
    return response === 1;
  };
  return {
    'shell.status': () => integration.status(),
    'shell.testNotification': async () => {
      await integration.announcer.say('test', t('desktop.testTitle'), t('desktop.testBody'));
      integration.announcer.announceOwed();
      return integration.status();
    },
    'shell.offersStartAtLogin': async () =>
      !(await call('settings.get', {})).settings.offeredStartAtLogin && !integration.login.isOn(),
    'shell.setStartAtLogin': async ({ enabled }) => {
      integration.login.set(enabled);
      await call('settings.set', { offeredStartAtLogin: true });
      windows.tell({ type: 'shell.status', status: await integration.status() });
      return integration.status();
    },
    'shell.addToolServer': async (server) =>
      isHttp(server.target) || (await agreesToRun(server.target)) ? call('tools.add', server) : null,
    'shell.confirmToolServer': async ({ id }) => {
      const server = (await call('tools.list', {})).find((listed) => listed.id === id);
      const agreed = server !== undefined && (await agreesToRun(server.target));
      if (agreed) await call('tools.confirm', { id });
      return agreed;
    },
    'shell.setAgent': async ({ kind, command = AGENT_PRESETS[kind]?.command }) => {
      const warning = t('agents.runWarning', { name: SOURCE_NAMES[kind] });
      return !command || (await agreesToRun(commandLine(command), warning))
        ? call('agents.set', { kind, command })
        : null;
    },
    'shell.allowCommand': async ({ id }) => {
      const asked = await call('reminder.commandToAllow', { id });
      if (!asked) return true;
      const agreed = await agreesToRun(asked.command, t('waits.runWarning', { folder: asked.folder }));
      if (agreed) await call('reminder.allowCommand', { id, revision: asked.revision });
      return agreed;
    },
    'shell.connectAgent': async (request) =>
      (await import('./connect-agent.ts')).connectAgent(request, { call, window: windows.showMain(), dataDir }),
    'shell.contextMenu': ({ labels }) => popUp(windows.showMain(), labels),
    'shell.showCapture': () => {
      windows.showCapture();
      return null;
    },
    'shell.clearPageStorage': async () => {
      await session.defaultSession.clearStorageData({ storages: ['localstorage'] });
      return null;
    },
    'shell.hasKeyring': hasKeyring,
    'shell.copy': async ({ text }) => {
      await clipboard.writeText(text);
      return null;
    },
    'shell.copyPictureAt': ({ x, y }) => {
      const { webContents } = windows.showMain();
      webContents.copyImageAt(Math.round(x * webContents.zoomFactor), Math.round(y * webContents.zoomFactor));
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
