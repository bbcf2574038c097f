// What has been typed in the lines that add reminders. It stays while the user looks at something else.
import { create } from 'zustand';

interface TypedLines {
  /** By the name of each line's place. */
  texts: Record<string, string>;
  /** Set until the line on screen has taken the keys. It may bring words for that line. */
  request: { text?: string | undefined } | null;
}

export const useTypedLines = create<TypedLines>(() => ({ texts: {}, request: null }));

export function setTypedLine(name: string, change: (text: string) => string): void {
  useTypedLines.setState(({ texts }) => ({ texts: { ...texts, [name]: change(texts[name] ?? '') } }));
}

/** Takes the keys to the line of the view that is on screen, or is about to be. */
export function startTyping(text?: string): void {
  useTypedLines.setState({ request: { text } });
}
