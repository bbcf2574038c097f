import { DogearError, toFailure } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import { NoticeBoard } from '../base/notice-board.ts';
import { SqliteBackend } from '../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { placeRefusal } from '../persistence/refusal.ts';
import { openReader } from '../store/open-store.ts';
import type { Transcript, TranscriptReader } from '../transcripts/transcript.ts';
import { SessionRows } from '../workspace/session-rows.ts';
import { kindOfFile } from './file-kind.ts';
import { ImportRows, type SourceName } from './import-rows.ts';
import { IDLE_TURN_CLOSES_AFTER } from './open-turns.ts';
import { type KeepBoth, readLog } from './read-log.ts';
import type { Place, Step } from './read-source.ts';
import { type Earlier, readTranscript, titleOf } from './read-transcript.ts';
import { sourceOf } from './registry.ts';
import type { Found, FoundFile, LogReader, SourceReader } from './source.ts';

const GROUP_MILLISECONDS = 50;

export interface ReadRequest {
  storePath: string;
  files: Found[];
  keepBoth: KeepBoth;
  now: number;
  /** `live` if the files have changed just now, and `catching-up` if that may have been long ago. */
  following: 'live' | 'catching-up' | undefined;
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
  readonly #readers = new Map<SourceKind, SourceReader>();
  /** The ids of the sessions whose steps the writer may not have committed yet. */
  readonly #underWay = new Set<string>();

  constructor(db: ReturnType<typeof openReader>, request: ReadRequest) {
    this.#request = request;
    this.#logs = new PersistenceCoordinator(new SqliteBackend(db));
    this.#imports = new ImportRows(db);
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
        : this.#transcriptsIn(reader.transcripts, kind, found, place);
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
  #leftOut({ kind, sourceId }: SourceName, parentId: string | undefined, place: Place): Step | undefined {
    const isNew = !this.#imports.wasDeleted({ kind, sourceId });
    const parent = parentId === undefined ? undefined : { kind, sourceId: parentId };
    if (isNew && !(parent && this.#imports.wasDeleted(parent) && this.#imports.copiesOf(parent).length === 0))
      return undefined;
    return { ...place, kind: 'deleted', source: kind, sourceId, isNew };
  }

  *#logsIn(read: LogReader, kind: SourceKind, found: FoundFile, place: Place): Generator<Progressing> {
    const { now, following, keepBoth } = this.#request;
    const turnActiveAt = (lastTime: number, isNew: boolean): number | null => {
      const activeAt = following === 'live' && !isNew ? now : Math.min(lastTime, now);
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

  #earlier(name: SourceName): Earlier | undefined {
    const taken = this.#imports.progressOf(name);
    return taken && { ...taken, row: this.#sessions.require(taken.id) };
  }

  async *#transcriptsIn(
    read: TranscriptReader,
    kind: SourceKind,
    file: FoundFile,
    place: Place,
  ): AsyncGenerator<Progressing> {
    const { path, inFolder } = file;
    const { now, following } = this.#request;
    const reading = { kind, logs: this.#logs, imports: this.#imports, file, place, now, isLive: following === 'live' };
    for await (const item of read({ path, inFolder, cursor: inFolder ? this.#imports.cursorAt(path) : undefined })) {
      if ('failure' in item) {
        yield { ...place, kind: 'failed', ...item };
        continue;
      }
      const name = { kind, sourceId: item.id };
      try {
        yield* this.#awaitWriterFor(item.id);
        const earlier = this.#earlier(name);
        if ('outsideTitle' in item) {
          const retitled: Transcript = {
            id: item.id,
            title: item.outsideTitle,
            isContinuation: true,
            createdAt: undefined,
            revisedAt: 0,
            entries: () => [],
          };
          if (earlier && titleOf(retitled) !== earlier.progress.title)
            yield* readTranscript({ ...reading, place: { ...place, path: earlier.path } }, retitled, earlier);
          continue;
        }
        const parentId = item.parent?.relation === 'subagent' ? item.parent.id : undefined;
        const isNamed = !inFolder && item.stamp === undefined;
        const leftOut = !earlier && !isNamed && this.#leftOut(name, parentId, place);
        if (leftOut) yield leftOut;
        else yield* readTranscript(reading, item, earlier);
      } catch (error) {
        const title = ('outsideTitle' in item ? null : titleOf(item)) ?? undefined;
        yield { ...place, kind: 'failed', sourceId: item.id, title, failure: toFailure(placeRefusal(error, path)) };
      }
    }
  }
}

/** Gives the steps in groups, each for one commit. The writer asks for the next group before it commits the last. */
export async function* readFiles(request: ReadRequest): AsyncGenerator<Step[]> {
  using db = openReader(request.storePath);
  let [group, since] = [[] as Step[], performance.now()];
  for await (const step of new FileReading(db, request).steps()) {
    if (step !== WAIT_FOR_WRITER) group.push(step);
    if (step !== WAIT_FOR_WRITER && step.kind !== 'batch' && performance.now() - since < GROUP_MILLISECONDS) continue;
    yield group;
    if (step === WAIT_FOR_WRITER) yield [];
    [group, since] = [[], performance.now()];
  }
  yield group;
}
