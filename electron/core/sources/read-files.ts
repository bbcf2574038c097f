import { basename, sep } from 'node:path';
import { DogearError, toFailure } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { IDLE_TURN_CLOSES_AFTER } from '../activity/state.ts';
import { NoticeBoard } from '../base/notice-board.ts';
import { lastName } from '../originals/original.ts';
import { type KeptSideFile, OriginalRows } from '../originals/original-rows.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { placeRefusal } from '../persistence/refusal.ts';
import { openReader } from '../store/open-store.ts';
import type { Format, Sighting } from '../transcripts/format.ts';
import { gatherSideFile } from '../transcripts/side-files.ts';
import { SessionRows } from '../workspace/session-rows.ts';
import { kindOfFile } from './file-kind.ts';
import { ImportRows, type SourceName } from './import-rows.ts';
import { type KeepBoth, readLog } from './read-log.ts';
import type { Place, Step } from './read-source.ts';
import { SessionReading } from './read-transcript.ts';
import { sourceOf } from './registry.ts';
import type { Found, FoundFile, LogReader, SourceReader } from './source.ts';
import { nameOf } from './way-back.ts';

const GROUP_MILLISECONDS = 100;
/** Small conversations are read faster than they are stored, and a commit must stay short. */
const GROUP_STEPS = 100;
const MOST_EARLIER_IDS = 100;

export interface ReadRequest {
  storePath: string;
  files: Found[];
  keepBoth: KeepBoth;
  /** The ids of sessions that were deleted for good, and are wanted again. */
  bringBack?: string[] | undefined;
  now: number;
  /**
   * `catching-up` if the files may have changed long ago. Otherwise that was just now, and with `glancing`, a look at
   * what was last written in them will do.
   */
  following: 'glancing' | 'live' | 'catching-up' | undefined;
}

/** Asks that all steps so far be committed before the store is read again. */
const WAIT_FOR_WRITER = 'wait';

type Progressing = Step | typeof WAIT_FOR_WRITER;

/** Reads, checks and encodes files. It runs off the writer's thread, and only reads the store. */
class FileReading {
  readonly #request: ReadRequest;
  readonly #logs: PersistenceCoordinator;
  readonly #imports: ImportRows;
  readonly #sessions: SessionRows;
  readonly #originals: OriginalRows;
  readonly #readers = new Map<SourceKind, SourceReader>();
  /** By the last part of their names. */
  readonly #keptSideFiles = new Map<SourceKind, Map<string, KeptSideFile[]>>();
  /** The ids of the sessions whose steps the writer may not have committed yet. */
  readonly #underWay = new Set<string>();

  constructor(db: ReturnType<typeof openReader>, request: ReadRequest) {
    this.#request = request;
    this.#logs = new PersistenceCoordinator(new SqliteBackend(db));
    this.#imports = new ImportRows(db);
    this.#originals = new OriginalRows(db);
    this.#sessions = new SessionRows(db, new NoticeBoard());
  }

  async *steps(): AsyncGenerator<Progressing> {
    for (const [file, found] of this.#request.files.entries()) {
      const place = { file, path: found.path };
      try {
        if ('failure' in found) yield { ...place, kind: 'failed', failure: found.failure };
        else yield* this.#file(found, place);
      } catch (error) {
        yield { ...place, kind: 'failed', failure: toFailure(placeRefusal(error, found.path)) };
      }
    }
  }

  async *#file(found: FoundFile, place: Place): AsyncGenerator<Progressing> {
    const kind = found.kind ?? (await kindOfFile(found.path));
    const reader = this.#readers.get(kind) ?? (await sourceOf(kind).loadReader());
    this.#readers.set(kind, reader);
    const steps =
      'logs' in reader
        ? this.#logsIn(reader.logs, kind, found, place)
        : this.#transcriptsIn(reader.format, kind, found, place);
    const sessionIds: string[] = [];
    let isSettled = true;
    for await (const step of steps) {
      if (step === WAIT_FOR_WRITER || step.kind === 'batch') {
        // Neither says anything of the file.
      } else if (step.kind !== 'end') isSettled = false;
      else {
        if (step.target) this.#underWay.add(step.sourceId);
        sessionIds.push(step.outcome.sessionId);
        isSettled &&= step.outcome.warnings.length === 0 && step.outcome.notes === undefined;
      }
      yield step;
    }
    if (found.only || (this.#request.following === 'glancing' && 'format' in reader)) return;
    if (isSettled && sessionIds.length === 0 && !found.inFolder)
      throw new DogearError('import/nothing-found', worded('sources.holdsNone', { path: found.path }));
    if (isSettled && sessionIds.length <= 1)
      yield { ...place, kind: 'settled', sessionId: found.isSideFile ? null : (sessionIds[0] ?? null) };
  }

  *#awaitWriterFor(sourceId: string): Generator<Progressing> {
    if (!this.#underWay.has(sourceId)) return;
    yield WAIT_FOR_WRITER;
    this.#underWay.clear();
  }

  /** One that was deleted for good comes back only when its own file is named. `parentId` is given for a subagent. */
  #leftOut(
    { kind, sourceId }: SourceName,
    parentId: string | undefined,
    place: Place,
    title?: string,
  ): Step | undefined {
    const { bringBack = [] } = this.#request;
    if (bringBack.includes(sourceId) || bringBack.includes(parentId ?? '')) return undefined;
    const isNew = !this.#imports.wasDeleted({ kind, sourceId });
    const parent = parentId === undefined ? undefined : { kind, sourceId: parentId };
    if (isNew && !(parent && this.#imports.wasDeleted(parent) && this.#imports.copiesOf(parent).length === 0))
      return undefined;
    return { ...place, kind: 'deleted', source: kind, sourceId, isNew, title };
  }

  *#logsIn(read: LogReader, kind: SourceKind, found: FoundFile, place: Place): Generator<Progressing> {
    const { now, following, keepBoth } = this.#request;
    const turnActiveAt = (lastTime: number, isNew: boolean): number | null => {
      const activeAt = following !== 'catching-up' && !isNew ? now : Math.min(lastTime, now);
      return following && now - activeAt < IDLE_TURN_CLOSES_AFTER ? activeAt : null;
    };
    for (const session of found.isSideFile ? [] : read(found)) {
      let sourceId: string | undefined;
      try {
        const source = session.open();
        sourceId = source.header.id;
        yield* this.#awaitWriterFor(sourceId);
        const name = { kind, sourceId };
        const copies = this.#imports.copiesOf(name);
        const parentId = source.header.delegationDepth ? source.header.parentSession : undefined;
        const isNamed = session.isWholeFile && !found.inFolder;
        const leftOut = copies.length === 0 && !isNamed && this.#leftOut(name, parentId, place);
        if (leftOut) yield leftOut;
        else yield* readLog({ name, logs: this.#logs, source, place, turnActiveAt }, copies, keepBoth);
      } catch (error) {
        const title = (sourceId && this.#sessions.find(sourceId)?.title) || undefined;
        yield { ...place, kind: 'failed', sourceId, title, failure: toFailure(placeRefusal(error, session.name)) };
      }
    }
  }

  /** The id by which the session is known here. Its agent may have gone on with it under others. */
  #firstIdOf(kind: SourceKind, { id, earlierId }: Sighting): string {
    let sourceId = id;
    for (let steps = 0; steps < MOST_EARLIER_IDS; steps++) {
      sourceId = this.#imports.firstIdOf({ kind, sourceId });
      const earlier = earlierId && !this.#imports.progressOf({ kind, sourceId }) && earlierId(sourceId);
      if (!earlier) break;
      sourceId = earlier;
    }
    return sourceId;
  }

  #keepersOf(kind: SourceKind, path: string): Sighting[] {
    const kept =
      this.#keptSideFiles.get(kind) ?? Map.groupBy(this.#originals.sideFilesOf(kind), ({ name }) => lastName(name));
    this.#keptSideFiles.set(kind, kept);
    return (kept.get(basename(path)) ?? [])
      .filter(({ name }) => path.replaceAll(sep, '/').endsWith(name))
      .map(({ sourceId: id, name }) => ({ id, isOnlyFacts: true, gather: (into) => gatherSideFile(into, path, name) }));
  }

  async *#transcriptsIn(format: Format, kind: SourceKind, file: FoundFile, place: Place): AsyncGenerator<Progressing> {
    const { path, inFolder, isStored } = file;
    const imports = this.#imports;
    const only = file.only && new Set(file.only);
    const { now, following } = this.#request;
    const isGlance = following === 'glancing';
    const isLive = isGlance || following === 'live';
    const reading = {
      kind,
      format,
      logs: this.#logs,
      imports,
      originals: this.#originals,
      file,
      place,
      now,
      isLive,
      isGlance,
    };
    const sightings = isStored
      ? (file.only ?? []).map((id): Sighting => ({ id, gather: () => {} }))
      : file.isSpilled
        ? this.#keepersOf(kind, path)
        : format.find({ path, name: nameOf(sourceOf(kind), path), isGlance, knownId: imports.sourceIdAt(path) });
    for await (const sighting of sightings) {
      if ('failure' in sighting) {
        yield { ...place, kind: 'failed', ...sighting };
        continue;
      }
      const title = sighting.title || undefined;
      const name = { kind, sourceId: this.#firstIdOf(kind, sighting) };
      if (only && !only.has(name.sourceId)) continue;
      try {
        yield* this.#awaitWriterFor(name.sourceId);
        const taken = imports.progressOf(name);
        if (!taken && (sighting.isOnlyFacts || only)) continue;
        const isWanted = taken || (!inFolder && sighting.stamp === undefined);
        const leftOut = (parentId?: string): Step | undefined =>
          isWanted ? undefined : this.#leftOut(name, parentId, place, title);
        const earlier = taken && { ...taken, row: this.#sessions.require(taken.id) };
        // Whether it is a subagent of one that is wanted back is known only once it has been read.
        const out = !this.#request.bringBack?.length && leftOut();
        if (out) yield out;
        else
          yield* new SessionReading({ ...reading, leftOut }, name.sourceId, sighting, earlier).steps(
            only !== undefined,
          );
      } catch (error) {
        yield {
          ...place,
          kind: 'failed',
          sourceId: name.sourceId,
          title,
          failure: toFailure(placeRefusal(error, path)),
        };
      }
    }
  }
}

/** Gives the steps in groups, each for one commit. The writer asks for the next group before it commits the last. */
export async function* readFiles(request: ReadRequest): AsyncGenerator<Step[]> {
  using db = openReader(request.storePath);
  let group = [] as Step[];
  let since = performance.now();
  for await (const step of new FileReading(db, request).steps()) {
    if (step !== WAIT_FOR_WRITER) group.push(step);
    const hasRoom = group.length < GROUP_STEPS && performance.now() - since < GROUP_MILLISECONDS;
    if (step !== WAIT_FOR_WRITER && step.kind !== 'batch' && hasRoom) continue;
    yield group;
    if (step === WAIT_FOR_WRITER) yield [];
    group = [];
    since = performance.now();
  }
  yield group;
}
