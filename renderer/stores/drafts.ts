import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Unsent notes, by session. They survive switching sessions and restarting. */
export const useDrafts = create(persist<{ drafts: [string, string][] }>(() => ({ drafts: [] }), { name: 'drafts' }));

export function useDraft(sessionId: string): string {
  return useDrafts(({ drafts }) => drafts.find(([id]) => id === sessionId)?.[1] ?? '');
}

export function changeDraft(sessionId: string, change: (draft: string) => string): void {
  const drafts = new Map(useDrafts.getState().drafts);
  const text = change(drafts.get(sessionId) ?? '');
  if (text) drafts.set(sessionId, text);
  else drafts.delete(sessionId);
  useDrafts.setState({ drafts: [...drafts] });
}
