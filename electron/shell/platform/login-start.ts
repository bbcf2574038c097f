import type { Installation } from './installation.ts';

export type LoginStart = { by: 'autostart-entry'; command: string[] } | { by: 'system'; args: string[] };

/** How the app is started at login, with no window. */
export function loginStart(installation: Installation, dataDir: string, asRoot: boolean): LoginStart {
  const { platform, executable, appImage, appPath, packaged } = installation;
  // macOS passes no arguments. The app asks it whether it was opened at login.
  if (platform === 'darwin') return { by: 'system', args: [] };
  const args = [...(packaged ? [] : [appPath]), '--background', `--data-dir=${dataDir}`];
  // A backslash before the closing quote would escape it.
  if (platform === 'win32') return { by: 'system', args: args.map((text) => `"${text.replace(/\\+$/, '$&$&')}"`) };
  return { by: 'autostart-entry', command: [appImage ?? executable, ...args, ...(asRoot ? ['--no-sandbox'] : [])] };
}
