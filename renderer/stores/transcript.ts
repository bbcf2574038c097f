import { create } from 'zustand';
import type { ReplySoFar } from '../../shared/agent/work.ts';
import { oneAtATime } from '../../shared/one-at-a-time.ts';
import type { TranscriptItem, TranscriptPage } from '../../shared/session/transcript.ts';
import { call } from '../api.ts';
import { explain } from '../i18n.ts';
import { useSessions } from './sessions.ts';

interface TranscriptState extends TranscriptPage {
  sessionId: string | null;
  loaded: boolean;
  /** Changes when another stretch takes the place of the one that was loaded. */
  stretch: number;
  /** The stretch stops short of the log's end. */
  hasLater: boolean;
  /** The messages that are being changed, and what has been typed for each. */
  editing: ReadonlyMap<number, string>;
  /** The one whose editor takes the keyboard when it appears. */
  lastEdited: number | null;
  /** Whether the latest change added items at the top, so that the view must hold its place. */
  prepended: boolean;
  error: string | null;
  growing: ReplySoFar | null;
  /** Whether the newest message is in view. */
  atEnd: boolean;
  /** Kept here because a row that scrolls out of view loses its own state. */
  unfolded: ReadonlySet<string>;
}

function blank(sessionId: string | null): TranscriptState {
  return {
    sessionId,
    items: [],
    from: 0,
    to: 0,
    revisions: [],
    loaded: false,
    stretch: 0,
    hasLater: false,
    editing: new Map(),
    lastEdited: null,
    prepended: false,
    error: null,
    growing: null,
    atEnd: true,
    unfolded: new Set(),
  };
}

/** The loaded stretch of the open session. */
export const useTranscript = create<TranscriptState>(() => blank(null));

let opening = 0;
const inTurn = oneAtATime();

/** Reads run in turn, each from the state that the last one left; one for a session since closed is dropped. */
function read(extend: (state: TranscriptState, sessionId: string) => Promise<Partial<TranscriptState>>): void {
  const startedIn = opening;
  void inTurn(async () => {
    const state = useTranscript.getState();
    if (startedIn !== opening || state.sessionId === null) return;
    const change = await extend(state, state.sessionId).catch((error) => ({ loaded: true, error: explain(error) }));
    if (startedIn === opening) useTranscript.setState(change);
  });
}

/** An edit that was left unsaved is still there when its session is opened again. */
const unsavedEdits = new Map<string | null, TranscriptState['editing']>();

export function openTranscript(id: string | null): void {
  opening++;
  const { sessionId: leaving, editing } = useTranscript.getState();
  if (editing.size > 0) unsavedEdits.set(leaving, editing);
  useTranscript.setState({ ...blank(id), editing: unsavedEdits.get(id) ?? new Map() });
  unsavedEdits.delete(id);
  read(readEnd);
}

/** With no text, it closes that message's editor. */
export function setEdit(seq: number, text?: string): void {
  const editing = new Map(useTranscript.getState().editing);
  if (text === undefined) editing.delete(seq);
  else editing.set(seq, text);
  useTranscript.setState({ editing, lastEdited: seq });
}

async function readEnd({ stretch }: TranscriptState, sessionId: string): Promise<Partial<TranscriptState>> {
  const [page, growing] = await Promise.all([
    call('session.transcriptBefore', { sessionId }),
    call('session.replySoFar', { sessionId }),
  ]);
  return { ...page, growing, loaded: true, hasLater: false, prepended: false, atEnd: true, stretch: stretch + 1 };
}

export function goToEnd(): void {
  useSessions.setState({ revealing: null });
  if (useTranscript.getState().hasLater) read(readEnd);
  else useTranscript.setState({ atEnd: true });
}

export function isLoaded({ from, to, hasLater }: TranscriptState, seq: number): boolean {
  return seq >= from && (seq < to || !hasLater);
}

/** Loads the stretch around an event, without what lies between that and the one loaded now. */
export function loadAround(seq: number): void {
  read(async (state, sessionId) => {
    if (isLoaded(state, seq)) return {};
    const [before, after] = await Promise.all([
      call('session.transcriptBefore', { sessionId, before: seq }),
      call('session.transcriptAfter', { sessionId, from: seq }),
    ]);
    const items = before.items.concat(after.items);
    return { ...after, items, from: before.from, prepended: false, atEnd: false, stretch: state.stretch + 1 };
  });
}

export function loadLater(): void {
  const asked = useTranscript.getState().to;
  read(async ({ to, items, hasLater, error }, sessionId) => {
    if (!hasLater || to !== asked || error) return {};
    const { from: _, ...page } = await call('session.transcriptAfter', { sessionId, from: to });
    return { ...page, items: items.concat(page.items), prepended: false };
  });
}

export function loadEarlier(): void {
  const asked = useTranscript.getState().from;
  read(async ({ from, items, error }, sessionId) => {
    if (from === 0 || from !== asked || error) return {};
    const page = await call('session.transcriptBefore', { sessionId, before: from });
    return { items: page.items.concat(items), from: page.from, prepended: true };
  });
}

/** Another agent's session has been read again, and its events from `changed` on are new. */
async function readRewritten(
  state: TranscriptState,
  sessionId: string,
  changed: number,
): Promise<Partial<TranscriptState>> {
  const { from, to, items, hasLater, atEnd, stretch, editing } = state;
  if (changed < from && atEnd) return readEnd(state, sessionId);
  // Whoever is reading further up keeps their place, by the message that is first in what is loaded.
  const first = changed < from ? items.find(({ id }) => id) : undefined;
  const start = first ? await call('session.locate', { sessionId, seq: first.seq, messageId: first.id }) : from;
  const next = {
    items: first ? [] : items.filter(({ seq }) => seq < changed),
    to: first ? start : Math.min(changed, to),
  };
  const end = hasLater || first ? to + start - from : Number.POSITIVE_INFINITY;
  for (;;) {
    const page = await call('session.transcriptAfter', { sessionId, from: next.to });
    Object.assign(next, { items: next.items.concat(page.items), to: page.to });
    if (page.hasLater && page.to < end) continue;
    const seqs = new Map(next.items.map(({ id, seq }) => [id, seq]));
    const moved = [...editing].map(
      ([at, text]) => [seqs.get(items.find(({ seq }) => seq === at)?.id) ?? at, text] as const,
    );
    return { ...page, ...next, from: Math.min(start, next.to), editing: new Map(moved), prepended: false, stretch };
  }
}

export function catchUpTranscript(changedId: string, rewrittenFrom?: number): void {
  if (changedId !== useTranscript.getState().sessionId) return;
  read(async (state, sessionId) => {
    if (rewrittenFrom !== undefined) return readRewritten(state, sessionId, rewrittenFrom);
    const { to, items, revisions, hasLater } = state;
    if (hasLater) return { revisions: (await call('session.transcriptAfter', { sessionId, from: to })).revisions };
    const page = await call('session.transcriptFrom', { sessionId, from: to });
    // Items past `to` closed a crashed turn for display only; the page has their stored versions.
    const stored: TranscriptItem[] = items.filter((item) => item.seq < to);
    const all = page.revisions.length > 0 ? [...revisions, ...page.revisions] : revisions;
    return { items: stored.concat(page.items), to: page.to, revisions: all, prepended: false };
  });
}

/** In turn with the reads, so that a reply stays on screen until its stored version has arrived. */
export function showReplySoFar(reply: ReplySoFar): void {
  if (reply.sessionId !== useTranscript.getState().sessionId) return;
  // Its end may be heard of first. The conversation would shrink for a moment, and a reader would lose their place.
  if (reply.parts.length === 0) catchUpTranscript(reply.sessionId);
  read(async () => ({ growing: reply.parts.length > 0 ? reply : null, prepended: false }));
}

export function setUnfolded(key: string, open: boolean): void {
  const unfolded = new Set(useTranscript.getState().unfolded);
  if (open) unfolded.add(key);
  else unfolded.delete(key);
  useTranscript.setState({ unfolded });
}

/** Once what has been heard of so far is on screen. */
export function afterReads(act: () => void): void {
  void inTurn.ended().then(act);
}
