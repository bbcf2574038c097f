export const ON_MAC = navigator.userAgent.includes('Macintosh');

export function keysInWords(accelerator: string): string {
  const keys = accelerator.replace(/CmdOrCtrl|CommandOrControl/, ON_MAC ? '⌘' : 'Ctrl');
  return ON_MAC ? keys.replace('Shift', '⇧').replace('Alt', '⌥').replaceAll('+', '') : keys;
}

/** Letters go by their place on a keyboard whose own are not Latin. Other keys may need Shift to be typed at all. */
export function isPressed(accelerator: string, event: KeyboardEvent): boolean {
  const parts = accelerator.split('+');
  const key = parts.at(-1) as string;
  const typed = /^[ -~]+$/.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^Key/, '');
  const shiftFits = !/^[A-Z]$/.test(key) || event.shiftKey === parts.includes('Shift');
  const same = typed === key || event.code === `Digit${key}`;
  return same && shiftFits && !event.altKey && (ON_MAC ? event.metaKey : event.ctrlKey) === parts.includes('CmdOrCtrl');
}

/** An input method uses Enter to pick a word, and Escape to drop it. 229 is the code of any key that it has taken. */
export function isForInputMethod({ nativeEvent }: { nativeEvent: KeyboardEvent }): boolean {
  return nativeEvent.isComposing || nativeEvent.keyCode === 229;
}
