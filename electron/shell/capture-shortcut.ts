import { globalShortcut } from 'electron';

/** Makes this the one global shortcut. False if another program has it, or it is no shortcut. */
export function setCaptureShortcut(accelerator: string, open: () => void): boolean {
  globalShortcut.unregisterAll();
  if (accelerator === '') return true;
  try {
    // With no modifier it would take an ordinary key from every other program.
    return /(Control|Ctrl|Command|Cmd|Alt|Super)\+/.test(accelerator) && globalShortcut.register(accelerator, open);
  } catch {
    return false;
  }
}
