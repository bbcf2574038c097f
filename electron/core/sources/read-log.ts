import { randomUUID } from 'node:crypto';
import { DogearError } from '../../../shared/errors.ts';
import { pick } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { SessionEvent } from '../../../shared/session/events.ts';
import { isRefusal } from '../persistence/refusal.ts';
import { type Copy, compare, hasTypedPromptFrom, isTypedPrompt, type Stretches } from './comparison.ts';
import { LogFacts } from './log-facts.ts';
import {
  BATCH_EVENTS,
  type Destination,
  isRename,
  type Reading,
  readSource,
  type Step,
  type Target,
} from './read-source.ts';

/** The ids of the diverged logs to keep as second sessions, or `true` for all. */
export type KeepBoth = string[] | boolean;

/** Runs work that yields after each event, and reports progress now and then. */
function* reporting<Result>({ place, source }: Reading, work: Generator<undefined, Result>): Generator<Step, Result> {
  for (let count = 1; ; count++) {
    const { done, value } = work.next();
    if (done) return value;
    if (count % BATCH_EVENTS === 0)
      yield { ...place, kind: 'batch', progress: source.progress, encoded: [], images: [] };
  }
}

/** Reads the copy as it stands. `taken` has the stretches of it that are the source's. */
function* readCopy(
  { logs }: Reading,
  id: string,
  taken: Stretches,
): Generator<undefined, { copy: LogFacts; rename: SessionEvent | undefined; hasOwnPrompt: boolean }> {
  const copy = new LogFacts(logs.extent(id).header);
  let rename: SessionEvent | undefined;
  let hasOwnPrompt = false;
  const isOwn = ({ seq }: SessionEvent): boolean => !taken.some(([from, to]) => seq >= from && seq < to);
  for (const event of logs.eventsFrom(id, 0)) {
    hasOwnPrompt ||= isTypedPrompt(event) && isOwn(event) && !pick(event.data, 'source', 'sentTo');
    if (event.type === 'session/title') rename = isOwn(event) || isRename(event) ? event : undefined;
    copy.accept(event);
    yield;
  }
  return { copy, rename, hasOwnPrompt };
}

type Conflict = 'differs' | 'diverged' | 'unreadable';

function conflictError(path: string, conflict: Conflict): DogearError {
  const message = {
    differs: worded('logs.differsFromSession', { path }),
    diverged: worded('logs.diverged', { path }),
    unreadable: worded('logs.soundButCopy', { path }),
  }[conflict];
  return new DogearError('import/diverged', message);
}

/** Where in the copy the source's new events go, or why there is no such place. */
function* destinationIn(reading: Reading, earlier: Copy): Generator<undefined, Destination | 'unchanged' | Conflict> {
  const { logs, source, name } = reading;
  const { id } = earlier;
  try {
    const verdict = yield* compare(logs, source, earlier);
    if (typeof verdict === 'string') return verdict;
    const taken: Stretches = verdict.exact ? [[0, verdict.storedFrom]] : earlier.taken;
    const { copy, rename, hasOwnPrompt } = yield* readCopy(reading, id, taken);
    if (hasOwnPrompt && (yield* hasTypedPromptFrom(source, verdict.sourceFrom))) return 'diverged';
    const log = { header: logs.extent(id).header, source: name, from: copy.facts.length };
    const target: Target =
      verdict.exact && verdict.storedFrom === log.from
        ? { ...log, mode: 'continue' }
        : { ...log, mode: 'graft', taken };
    return { ...verdict, copy, rename, target };
  } catch (error) {
    // If the fault is the source's, the reading that follows meets it again.
    if (isRefusal(error)) return 'unreadable';
    throw error;
  }
}

/** Reads a log in Dogear’s own format into the copy that it goes on from, or into a new session. */
export function* readLog(reading: Reading, copies: Copy[], keepBoth: KeepBoth): Generator<Step> {
  const { source, name } = reading;
  const { sourceId } = name;
  let conflict: Conflict | undefined;
  for (const earlier of copies) {
    const found = yield* reporting(reading, destinationIn(reading, earlier));
    if (found === 'unchanged') return yield* readSource(reading, earlier.id);
    if (typeof found !== 'string') return yield* readSource(reading, earlier.id, found);
    if (!conflict || found !== 'differs') conflict = found;
  }
  if (conflict && !(Array.isArray(keepBoth) ? keepBoth.includes(sourceId) : keepBoth)) {
    // Damage is the more useful thing to hear of, so the source is checked first.
    for (const step of readSource(reading, sourceId)) if (step.kind === 'batch') yield step;
    throw conflictError(reading.place.path, conflict);
  }
  const id = copies.some((copy) => copy.id === sourceId) ? `${sourceId}-${randomUUID().slice(0, 8)}` : sourceId;
  const target: Target = { header: { ...source.header, id }, source: name, from: 0, mode: 'new' };
  yield* readSource(reading, id, { target, sourceFrom: 0, storedFrom: 0, exact: true, find: (seq) => seq });
}
