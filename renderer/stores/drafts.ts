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

/** A session's message box, which is given by the session's id, or a line for adding reminders. */
export type DraftField = string | { name: string; sessionId: string | undefined };

function named(field: DraftField): Exclude<DraftField, string> {
  return typeof field === 'string' ? { name: field, sessionId: field } : field;
}

/** What is typed and not sent, by its field's name. The core stores it, so it survives a restart and goes with its session. */
const useDrafts = create<{ drafts: ReadonlyMap<string, string> }>(() => ({ drafts: new Map() }));
/** By name, with the session of each. */
const unsaved = new Map<string, string | undefined>();
let pause: ReturnType<typeof setTimeout> | undefined;

export function draftIn(field: DraftField): string {
  return useDrafts.getState().drafts.get(named(field).name) ?? '';
}

function saveNow(): void {
  for (const [name, sessionId] of [...unsaved]) {
    unsaved.delete(name);
    // It is still on screen, and is tried again with the next key.
    call('draft.save', { name, sessionId, text: draftIn(name) }).catch(() => unsaved.set(name, sessionId));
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
  for (const [sessionId, text] of inPageStorage) await call('draft.save', { ...named(sessionId), text });
  useWritingNotes.setState({ writingNotes: useWritingNotes.getState().writingNotes }, true);
  // The browser's storage keeps overwritten values in its files, until it is cleared as a whole.
  const items = Object.entries(localStorage);
  await call('shell.clearPageStorage', {}).finally(() => {
    for (const [name, value] of items) localStorage.setItem(name, value);
  });
}

export function useDraft(field: DraftField): string {
  return useDrafts(() => draftIn(field));
}

export function changeDraft(field: DraftField, change: (draft: string) => string): void {
  const { name, sessionId } = named(field);
  const text = change(draftIn(field));
  useDrafts.setState(({ drafts }) => ({ drafts: new Map(drafts).set(name, text) }));
  unsaved.set(name, sessionId);
  // A message that has been sent must not come back as a draft after a crash.
  if (text) saveSoon();
  else saveNow();
}

/** Gives text back to the user, ahead of whatever they have typed since. */
export function returnToDraft(sessionId: string, texts: string[]): void {
  changeDraft(sessionId, (draft) => [...texts, draft].filter(Boolean).join('\n\n'));
}
