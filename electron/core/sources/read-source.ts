import type { Failure } from '../../../shared/errors.ts';
import { pick } from '../../../shared/json.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { messageIn, type SessionEvent, type SessionHeader } from '../../../shared/session/events.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { Image } from '../base/images.ts';
import type { NewBlock } from '../originals/records.ts';
import type { EncodedEvents } from '../persistence/backend.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { type Continuation, isTypedPrompt, type Stretches } from './comparison.ts';
import { Graft } from './graft.ts';
import type { SourceName } from './import-rows.ts';
import { LogFacts, type Outcome } from './log-facts.ts';
import type { SourceLog } from './source.ts';
import { SourceTail } from './source-tail.ts';
import { checkStorableEvent, checkStorableId } from './storable.ts';

const BATCH_MILLISECONDS = 20;
export const BATCH_EVENTS = 4096;

/** What the reader tells the writer. `batch` may hold nothing, and then only reports progress. */
export type Step = Place &
  (
    | {
        kind: 'batch';
        progress: number;
        target?: Target;
        encoded: EncodedEvents[];
        images: Image[];
        blocks?: NewBlock[];
      }
    | {
        kind: 'end';
        /** Of the session's original. */
        blocks?: NewBlock[];
        source: SourceKind;
        sourceId: string;
        target?: Target;
        encoded: EncodedEvents[];
        images: Image[];
        outcome: Outcome;
      }
    /** It was deleted for good here, or with `isNew`, is a subagent of one that was. */
    | { kind: 'deleted'; title?: string | undefined; source: SourceKind; sourceId: string; isNew: boolean }
    | { kind: 'failed'; failure: Failure; sourceId?: string; title?: string }
    /** Nothing in the file needs reading until it changes. It holds that one session, or none. */
    | { kind: 'settled'; sessionId: string | null }
  );

export interface Place {
  /** Its position among the files of the import. */
  file: number;
  path: string;
}

/** The log that events are for. `from` is its length when the reading began. */
export type Target = { header: SessionHeader; source: SourceName; from: number } & (
  | { mode: 'new' }
  /** Another agent's transcript, read again from its original. */
  | { mode: 'again' }
  /** The stored log is, event for event, a prefix of the source. */
  | { mode: 'continue' }
  /** It is not. `taken` has the stretches before `from` that are the source's. */
  | { mode: 'graft'; taken: Stretches }
);

export interface Destination extends Continuation {
  target: Target;
  copy?: LogFacts;
  rename?: SessionEvent;
}

export interface Reading {
  name: SourceName;
  logs: PersistenceCoordinator;
  source: SourceLog;
  place: Place;
  /** For a followed source: when a turn that is open in the log was last active, given the time of its last event. */
  turnActiveAt(lastTime: number, isNew: boolean): number | null;
}

export function isRename({ data }: SessionEvent): boolean {
  return (data as { source?: { kind?: string } } | null)?.source?.kind === 'user';
}

function imageIdsIn(content: unknown): string[] {
  return (Array.isArray(content) ? content : []).flatMap((block) =>
    pick(block, 'type') === 'image'
      ? stringAt(block, 'attachment', 'attachmentId')
      : imageIdsIn(pick(block, 'content')),
  );
}

/** Checks the whole source, and hands over, in batches, what the target lacks of it. With no target it only checks. */
export function* readSource(reading: Reading, id: string, into?: Destination): Generator<Step> {
  const { logs, source, place } = reading;
  checkStorableId(id);
  const read = new LogFacts({ ...source.header, id });
  const noting = source.startNotes();
  const tail = new SourceTail();
  const { target, copy = read, rename, sourceFrom = Number.POSITIVE_INFINITY } = into ?? {};
  const graft = into?.target.mode === 'graft' ? new Graft(read, copy, into.target.from, into.find) : undefined;
  const imageIds = new Set<string>();
  let events = [] as SessionEvent[];
  let images = [] as Image[];
  let since = performance.now();
  let retitled = false;
  let typed = 0;
  const batch = (): { target?: Target; encoded: EncodedEvents[]; images: Image[] } => {
    const full = { target, encoded: logs.staged.encode(id, events), images };
    events = [];
    images = [];
    since = performance.now();
    return full;
  };
  const keep = (event: SessionEvent): void => {
    checkStorableEvent(event);
    if (copy !== read) copy.accept(event);
    if (event.type === 'session/title') retitled = !isRename(event);
    events.push(event);
  };

  for (const stored of source.events()) {
    const isNew = stored.seq >= sourceFrom;
    // The graft needs the source's position before this event, so that is moved on afterwards.
    const event = read.reading.accept(stored);
    if (isNew) for (const fitted of graft?.of(event, stored) ?? [stored]) keep(fitted);
    if (isNew && isTypedPrompt(event)) typed++;
    read.note(event);
    noting.observe(event);
    tail.observe(event);
    for (const imageId of isNew ? imageIdsIn(messageIn(event)?.content) : []) {
      const image = !imageIds.has(imageId) && source.image(imageId);
      imageIds.add(imageId);
      if (image) images.push(image);
    }
    if (
      events.length >= BATCH_EVENTS ||
      (event.type !== 'assistant/chunk' && performance.now() - since > BATCH_MILLISECONDS)
    ) {
      yield { ...place, kind: 'batch', progress: source.progress, ...batch() };
    }
  }
  // A title that the user gave is never replaced by an automatic one.
  if (rename && retitled) keep({ ...rename, seq: copy.facts.length });
  read.reading.finish();
  copy.reading.finish();

  const { notes, warnings } = noting.finish();
  const isOpen = copy.facts.openTurnAt !== null;
  const turnActiveAt = isOpen && target ? reading.turnActiveAt(read.facts.updatedAt, target.mode === 'new') : null;
  const stored = target && {
    ...copy.facts,
    from: target.from,
    inbox: copy.inbox.pending,
    sourceTail: tail.counts,
    typed,
    hasChanged: copy.facts.length > target.from,
    turnActiveAt,
    evidence: { turn: copy.turns.turn, movedAt: turnActiveAt ?? 0 },
    isBetweenSteps: !isOpen,
  };
  const outcome = {
    sessionId: id,
    title: copy.facts.title,
    generation: source.generation,
    warnings: [...source.warnings, ...warnings],
    notes,
    stored,
  };
  yield { ...place, kind: 'end', source: reading.name.kind, sourceId: source.header.id, ...batch(), outcome };
}
