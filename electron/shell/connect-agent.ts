import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { type BrowserWindow, dialog } from 'electron';
import type { ArgsOf, ResultOf } from '../../shared/api/calls.ts';
import type { Caller } from '../../shared/api/rpc.ts';
import { t } from '../../shared/locales/window/index.ts';
import { inLanguage, worded } from '../../shared/locales/wording.ts';
import { SOURCE_NAMES } from '../../shared/sources.ts';
import { terminalEnv } from '../core/base/shell-env.ts';
import { planConnecting } from '../core/connecting/plan.ts';
import { installCommand } from './install-command.ts';
import { thisInstallation } from './installation.ts';
import { currentLocale } from './locale.ts';
import { launcherFor } from './platform/launcher.ts';

/** The system asks, since a page could draw any question it liked. */
export async function connectAgent(
  { kind, remove }: ArgsOf<'shell.connectAgent'>,
  { call, window, dataDir }: { call: Caller; window: BrowserWindow; dataDir: string },
): Promise<ResultOf<'shell.connectAgent'>> {
  const home = homedir();
  const env = await terminalEnv();
  const launcher = launcherFor(thisInstallation(), env, home);
  const plan = await planConnecting({ kind, remove, call, home, env, command: [launcher.path, '--data-dir', dataDir] });
  const installing =
    remove || existsSync(launcher.path) ? [] : [worded('connect.installCommand', { path: launcher.path })];
  const changes = [...installing, ...plan.changes];
  if (changes.length > 0) {
    const { response } = await dialog.showMessageBox(window, {
      type: 'question',
      message: t(remove ? 'connecting.removeQuestion' : 'connecting.question', { name: SOURCE_NAMES[kind] }),
      detail: changes.map((change) => `• ${inLanguage(change, currentLocale.language)}`).join('\n\n'),
      buttons: [t('common.cancel'), t(remove ? 'connecting.remove' : 'connecting.add')],
      cancelId: 0,
    });
    if (response !== 1) return null;
  }
  if (!remove) installCommand(launcher);
  await plan.carryOut();
  return { changes, notes: plan.notes };
}
