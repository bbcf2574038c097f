import { writeFileSync } from 'node:fs';
import type { SessionEvent } from '../../../../shared/session/events.ts';
import { writeWhole } from '../../base/whole-file.ts';
import { JsonlBackend } from '../../persistence/backends/jsonl/jsonl-backend.ts';
import { singleFile } from '../../persistence/backends/jsonl/sessions-folder.ts';
import { SqliteBackend } from '../../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../../persistence/coordinator.ts';
import { openReader } from '../../store/open-store.ts';
import { asMarkdown, titleAsMarkdown } from './markdown.ts';

const EVENTS_IN_A_FRAME = 256;

interface Request {
  storePath: string;
  sessionId: string;
  title: string;
  path: string;
  format: 'log' | 'markdown';
}

function* framesOf(logs: PersistenceCoordinator, id: string): Generator<SessionEvent[]> {
  for (const page of logs.pages(id, 0))
    for (let start = 0; start < page.length; start += EVENTS_IN_A_FRAME)
      yield page.slice(start, start + EVENTS_IN_A_FRAME);
}

/** A log is written as it is read, in today's shapes, since dsh no longer opens all of its own old ones. */
export function* exportSession({ storePath, sessionId, title, path, format }: Request): Generator<{ path: string }> {
  using db = openReader(storePath);
  db.exec('BEGIN');
  const logs = new PersistenceCoordinator(new SqliteBackend(db));
  writeWhole(path, storePath, (temporary, descriptor) => {
    if (format === 'markdown') {
      writeFileSync(descriptor, titleAsMarkdown(title));
      const revisions = logs.revisions(sessionId);
      for (const events of framesOf(logs, sessionId))
        writeFileSync(
          descriptor,
          events
            .flatMap((event) => revisions.shown(event) ?? [])
            .map(asMarkdown)
            .join(''),
        );
      return;
    }
    const file = new JsonlBackend(singleFile(temporary), path.endsWith('.zstd') ? 'zstd' : 'plain', 'scratch');
    file.create(logs.extent(sessionId).header, []);
    for (const events of framesOf(logs, sessionId)) file.append(sessionId, events);
  });
  yield { path };
}
