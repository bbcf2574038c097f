import { basename } from 'node:path';
import { DogearError } from '../../../../shared/errors.ts';
import type { Wording } from '../../../../shared/locales/wording.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import type { SessionHeader } from '../../../../shared/session/events.ts';
import { DshStore } from '../../persistence/backends/dsh-sqlite/dsh-store.ts';
import { isSqliteFile } from '../../persistence/backends/dsh-sqlite/snapshot.ts';
import { LogFileReader } from '../../persistence/backends/jsonl/log-file-reader.ts';
import { enclosingSessionsFolder, generationOf } from '../../persistence/backends/jsonl/sessions-folder.ts';
import { corrupt } from '../../persistence/refusal.ts';
import type { FoundFile, LogReader, SourceLog } from '../source.ts';
import { decodeAnyHeader, marksInheritance, Translation } from './generations.ts';
import { homeOf, NEWER_STORE, whyStale } from './home.ts';
import { readImage } from './images.ts';
import { LoggedReminders } from './logged-reminders.ts';

export function* sessionsIn({ path, inFolder }: FoundFile): ReturnType<LogReader> {
  if (path.endsWith(NEWER_STORE)) throw new DogearError('file/unreadable', worded('sources.dshNewerStore', { path }));
  if (!isSqliteFile(path)) {
    const open = (): SourceLog => {
      // In a folder, the newer store is reported by itself, once for all the logs.
      const source = logFileSource(path, inFolder ? undefined : whyStale(path));
      if (inFolder) enclosingSessionsFolder(path)?.checkPlacement(path, source.header);
      return source;
    };
    return yield { name: path, isWholeFile: true, open };
  }
  using store = new DshStore(path);
  const ids = store.ids();
  if (ids.length === 0) throw new DogearError('import/nothing-found', worded('logs.dshsHoldsNo', { path }));
  for (const id of ids)
    yield { name: store.placeOf(id), isWholeFile: ids.length === 1, open: () => storedSource(store, path, id) };
}

function commonParts(path: string, header: SessionHeader): Omit<SourceLog, 'generation' | 'events'> {
  return {
    header,
    progress: 0,
    warnings: [],
    image: (id) => readImage(homeOf(path), id),
    startNotes: () => new LoggedReminders(header),
  };
}

function logFileSource(path: string, stale: Wording | undefined): SourceLog {
  let described: ReturnType<typeof decodeAnyHeader> | undefined;
  const open = (): LogFileReader =>
    new LogFileReader(path, (line) => {
      described = decodeAnyHeader(line);
      return described.header;
    });
  open()[Symbol.dispose]();
  const { header, generation, seeded } = described as ReturnType<typeof decodeAnyHeader>;
  const named = generationOf(basename(path));
  if (named && named !== generation) throw corrupt(worded('logs.nameSaysVersion', { n: named, n2: generation }));

  const source: SourceLog = {
    ...commonParts(path, header),
    generation,
    *events() {
      using reader = open();
      const translation = new Translation(generation);
      for (const event of reader.events()) {
        if (generation > 1 && !seeded && marksInheritance(event))
          throw corrupt('it marks inherited events, and its header says that it has none');
        source.progress = reader.progress;
        yield* translation.of(event);
      }
      const unknown = [...translation.unknownMessageTypes].map((type) =>
        worded('logs.messagesUnknownType', { type: type.slice(0, 80) }),
      );
      source.warnings = [reader.ending.tornTail ?? [], unknown, stale ?? []].flat();
    },
  };
  if (!seeded) return source;
  // Format 0 has in its header what later generations mark in the log.
  for (const event of source.events()) if (marksInheritance(event)) header.seedLength = event.seq;
  if (header.seedLength === undefined)
    throw corrupt('its header says that it inherits events, and nothing marks where they end');
  return source;
}

function storedSource(store: DshStore, path: string, id: string): SourceLog {
  const source: SourceLog = {
    ...commonParts(path, store.header(id) as SessionHeader),
    generation: 0,
    *events() {
      const tornTail = yield* store.events(id);
      source.warnings = tornTail ? [tornTail] : [];
    },
  };
  return source;
}
