import { create } from 'zustand';

/** `requests` goes up each time that Find is asked for, so that its field takes the focus again. */
export const useFind = create(() => ({ isOpen: false, words: '', requests: 0 }));

export function openFind(): void {
  const selected = document.activeElement?.matches('input, textarea') ? '' : getSelection()?.toString().trim();
  const isShort = selected && selected.length < 100;
  useFind.setState(({ words, requests }) => ({
    isOpen: true,
    words: isShort ? selected : words,
    requests: requests + 1,
  }));
}
