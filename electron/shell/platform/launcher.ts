import { posix, win32 } from 'node:path';
import type { Installation } from './installation.ts';

/** A small script that runs the `dogear` command on the app's own runtime. */
export interface Launcher {
  path: string;
  script: string;
  addToPath: string | null;
}

const MARK = 'Written by the Dogear app, which may replace it.';
const MOVED = 'dogear: the app has moved or is gone. Open it, and install the command again from its Help menu.';
/** An AppImage is mounted somewhere new at each start, so it finds its own code. */
const APP_IMAGE_ENTRY =
  'import(new URL("resources/app.asar/out/main/cli.cjs", require("node:url").pathToFileURL(process.execPath)))';

export function isLauncher(script: string): boolean {
  return script.split('\n', 2)[1]?.includes(MARK) ?? false;
}

function quoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

function shellLauncher(
  { executable, appImage, appPath }: Installation,
  env: NodeJS.ProcessEnv,
  home: string,
): Launcher {
  const folder = posix.join(home, '.local', 'bin');
  // Unless it sees --no-sandbox, an AppImage may put one first, which Node refuses. Here it fills the script's place.
  const entry = appImage
    ? `-e ${quoted(APP_IMAGE_ENTRY)} -- --no-sandbox`
    : quoted(posix.join(appPath, 'bin/dogear.js'));
  const lines = [
    '#!/bin/sh',
    `# ${MARK}`,
    `app=${quoted(appImage ?? executable)}`,
    `[ -x "$app" ] || { echo ${quoted(MOVED)} >&2; exit 1; }`,
    `ELECTRON_RUN_AS_NODE=1 exec "$app" ${entry} "$@"`,
  ];
  const onPath = env.PATH?.split(':').some((listed) => listed.replace(/\/+$/, '') === folder);
  return {
    path: posix.join(folder, 'dogear'),
    script: `${lines.join('\n')}\n`,
    addToPath: onPath ? null : 'export PATH="$HOME/.local/bin:$PATH"',
  };
}

function batchLauncher({ executable, appPath }: Installation, env: NodeJS.ProcessEnv, home: string): Launcher {
  const local = env.LOCALAPPDATA || win32.join(home, 'AppData', 'Local');
  // Windows puts this folder on each user's PATH.
  const folder = win32.join(local, 'Microsoft', 'WindowsApps');
  // A batch file is read in the console's code page, so the user's name is kept out of it.
  const named = (path: string): string =>
    path.startsWith(`${local}\\`)
      ? `"%LOCALAPPDATA%${path.slice(local.length).replaceAll('%', '%%')}"`
      : `"${path.replaceAll('%', '%%')}"`;
  const lines = [
    '@echo off',
    `rem ${MARK}`,
    'setlocal',
    `if not exist ${named(executable)} (echo ${MOVED}>&2& exit /b 1)`,
    'set ELECTRON_RUN_AS_NODE=1',
    `${named(executable)} ${named(win32.join(appPath, 'bin', 'dogear.js'))} %*`,
    'exit /b %errorlevel%',
  ];
  const onPath = env.PATH?.split(';').some((listed) => win32.relative(listed, folder) === '');
  return {
    path: win32.join(folder, 'dogear.cmd'),
    script: `${lines.join('\r\n')}\r\n`,
    addToPath: onPath ? null : folder,
  };
}

export function launcherFor(installation: Installation, env: NodeJS.ProcessEnv, home: string): Launcher {
  return (installation.platform === 'win32' ? batchLauncher : shellLauncher)(installation, env, home);
}
