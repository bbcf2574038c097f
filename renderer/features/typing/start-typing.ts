import { create } from 'zustand';

interface Typing {
  /** Set until the line on screen has taken the keys. It may bring words for that line. */
  request: { text?: string | undefined } | null;
}

export const useTyping = create<Typing>(() => ({ request: null }));

/** Takes the keys to the line of the view that is on screen, or is about to be. */
export function startTyping(text?: string): void {
  useTyping.setState({ request: { text } });
}
