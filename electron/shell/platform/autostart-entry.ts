import { join } from 'node:path';

export function autostartPath(env: NodeJS.ProcessEnv, home: string): string {
  return join(env.XDG_CONFIG_HOME || join(home, '.config'), 'autostart', 'dogear.desktop');
}

/** Quoted for the Exec key, and then escaped again as any value of a desktop entry is. */
function quote(argument: string): string {
  return `"${argument.replace(/["`$\\]/g, '\\$&')}"`
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%')
    .replaceAll('\n', '\\n');
}

export function autostartEntry(command: string[]): string {
  const lines = ['[Desktop Entry]', 'Type=Application', 'Name=Dogear', 'Comment=Keeps your reminders firing'];
  return `${[...lines, `Exec=${command.map(quote).join(' ')}`, 'Terminal=false'].join('\n')}\n`;
}
