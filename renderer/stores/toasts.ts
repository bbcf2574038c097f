import { create } from 'zustand';
import { explain } from '../i18n.ts';

export interface Toast {
  id: number;
  text: string;
  /** An error stays until it is dismissed. */
  error?: boolean;
  action?: { label: string; run: () => void; undoes?: boolean };
  /** A newer toast on the same topic takes this one's place. */
  topic?: string;
}

const MOST_SHOWN = 3;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

let lastId = 0;

let undoable: Toast | undefined;

/** Works after the toast has gone, too. */
export function undoLatest(): void {
  if (undoable) runAction(undoable);
}

export function runAction(toast: Toast): void {
  if (toast.id === undoable?.id) undoable = undefined;
  dismissToast(toast.id);
  toast.action?.run();
}

export function showToast(toast: Omit<Toast, 'id'>): void {
  if (toast.action?.undoes) undoable = { ...toast, id: lastId + 1 };
  const others = useToasts.getState().toasts.filter(({ topic }) => !topic || topic !== toast.topic);
  useToasts.setState({ toasts: [...others, { ...toast, id: ++lastId }].slice(-MOST_SHOWN) });
}

export function dismissToast(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((toast) => toast.id !== id) }));
}

/** For work that no form is waiting on: its failure becomes a toast. */
export function orReport(work: Promise<unknown>): void {
  work.catch((error: unknown) => showToast({ text: explain(error), error: true }));
}
