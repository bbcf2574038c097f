import { create } from 'zustand';
import { explain } from '../i18n.ts';

export interface Toast {
  id: number;
  text: string;
  /** An error stays until it is dismissed. */
  error?: boolean;
  /** It says something that the user did not ask for, and so stays as long as one with a button. */
  isLasting?: boolean;
  /** `isBrief` is for an undo or a redo, which the keyboard can still do once the message has gone. */
  action?: { label: string; run: () => void; isBrief?: boolean } | undefined;
  /** A newer toast on the same topic takes this one's place. */
  topic?: string;
}

const MOST_SHOWN = 3;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

let lastId = 0;

export function runAction(toast: Toast): void {
  dismissToast(toast.id);
  toast.action?.run();
}

/** Gives its id. */
export function showToast(words: Omit<Toast, 'id'>): number {
  const toast = { ...words, id: ++lastId };

  const others = useToasts.getState().toasts.filter(({ topic }) => !topic || topic !== toast.topic);
  useToasts.setState({ toasts: [...others, toast].slice(-MOST_SHOWN) });
  return toast.id;
}

export function dismissToast(id: number | undefined): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

export function dismissTopic(topic: string): void {
  dismissToast(useToasts.getState().toasts.find((toast) => toast.topic === topic)?.id);
}

export function reportError(error: unknown): void {
  showToast({ text: explain(error), error: true });
}

/** For work that no form is waiting on: its failure becomes a toast. */
export function orReport(work: Promise<unknown>): void {
  work.catch(reportError);
}
