import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { call } from '../api.ts';

const SAVE_EVERY = 250;
/** Where version 0.2.0 kept the drafts, beside the choice below. */
const PAGE_STORAGE = 'drafts';
const inPageStorage: [string, string][] = JSON.parse(localStorage.getItem(PAGE_STORAGE) ?? '{}').state?.drafts ?? [];

/** The sessions in which the user last chose to write notes, although a model is connected. */
export const useWritingNotes = create(
  persist<{ writingNotes: string[] }>(() => ({ writingNotes: [] }), { name: PAGE_STORAGE }),
);

export function setWritingNotes(sessionId: string, on: boolean): void {
  const others = useWritingNotes.getState().writingNotes.filter((id) => id !== sessionId);
  useWritingNotes.setState({ writingNotes: on ? [...others, sessionId] : others });
}

/** Unsent messages, by session. The core stores them, so they survive a restart and go with their session. */
const useDrafts = create<{ drafts: ReadonlyMap<string, string> }>(() => ({ drafts: new Map() }));
const unsaved = new Set<string>();
let pause: ReturnType<typeof setTimeout> | undefined;

function saveNow(): void {
  for (const sessionId of [...unsaved]) {
    unsaved.delete(sessionId);
    const text = useDrafts.getState().drafts.get(sessionId) ?? '';
    // It is still on screen, and is tried again with the next key.
    call('draft.save', { sessionId, text }).catch(() => unsaved.add(sessionId));
  }
}

function saveSoon(): void {
  if (pause || unsaved.size === 0) return;
  saveNow();
  pause = setTimeout(() => {
    pause = undefined;
    saveSoon();
  }, SAVE_EVERY);
}

window.addEventListener('beforeunload', saveNow);

export async function loadDrafts(): Promise<void> {
  if (inPageStorage.length > 0) await moveOutOfPageStorage();
  const stored = await call('draft.list', {});
  useDrafts.setState(({ drafts }) => ({ drafts: new Map([...stored, ...drafts]) }));
}

async function moveOutOfPageStorage(): Promise<void> {
  for (const [sessionId, text] of inPageStorage) await call('draft.save', { sessionId, text });
  useWritingNotes.setState({ writingNotes: useWritingNotes.getState().writingNotes }, true);
  // The browser's storage keeps overwritten values in its files, until it is cleared as a whole.
  const items = Object.entries(localStorage);
  await call('shell.clearPageStorage', {}).finally(() => {
    for (const [name, value] of items) localStorage.setItem(name, value);
  });
}

export function useDraft(sessionId: string): string {
  return useDrafts(({ drafts }) => drafts.get(sessionId) ?? '');
}

export function changeDraft(sessionId: string, change: (draft: string) => string): void {
  const { drafts } = useDrafts.getState();
  const text = change(drafts.get(sessionId) ?? '');
  useDrafts.setState({ drafts: new Map(drafts).set(sessionId, text) });
  unsaved.add(sessionId);
  // A message that has been sent must not come back as a draft after a crash.
  if (text) saveSoon();
  else saveNow();
}

/** Gives text back to the user, ahead of whatever they have typed since. */
export function returnToDraft(sessionId: string, texts: string[]): void {
  changeDraft(sessionId, (draft) => [...texts, draft].filter(Boolean).join('\n\n'));
}
