import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { SessionEvent } from '../../../../shared/session/events.ts';
import { isBranch } from '../../../../shared/session/revisions.ts';
import type { WrittenExport } from '../../../../shared/transfer.ts';
import { writeWhole } from '../../base/whole-file.ts';
import { JsonlBackend } from '../../persistence/backends/jsonl/jsonl-backend.ts';
import { singleFile } from '../../persistence/backends/jsonl/sessions-folder.ts';
import { SqliteBackend } from '../../persistence/backends/sqlite/sqlite-backend.ts';
import { PersistenceCoordinator } from '../../persistence/coordinator.ts';
import { openReader } from '../../store/open-store.ts';
import { Attachments } from '../../workspace/attachments.ts';
import { MarkdownDocument } from './markdown.ts';
import { staleQuotesIn, withoutRemovedText, withoutStaleQuote } from './without-removed.ts';

const EVENTS_IN_A_FRAME = 256;

interface Request {
  storePath: string;
  sessionId: string;
  title: string;
  path: string;
  format: 'log' | 'markdown';
  /** For a log: with the text of removed notes and earlier versions. */
  everything: boolean;
}

function* framesOf(logs: PersistenceCoordinator, id: string): Generator<SessionEvent[]> {
  for (const page of logs.pages(id, 0))
    for (let start = 0; start < page.length; start += EVENTS_IN_A_FRAME)
      yield page.slice(start, start + EVENTS_IN_A_FRAME);
}

/** Its pictures go into a folder beside it, each named by its content, so that none can replace another file. */
function writeMarkdown(
  db: Database,
  logs: PersistenceCoordinator,
  request: Request,
  descriptor: number,
): WrittenExport {
  const { sessionId, title, path } = request;
  const folder = join(dirname(path), `${parse(path).name}_files`);
  const attachments = new Attachments(db);
  const written = new Set<string>();
  const document = new MarkdownDocument((id) => {
    const picture = attachments.picture(sessionId, id);
    if (!picture) return undefined;
    const name = `${hash('sha256', picture.base64).slice(0, 16)}.${/\w*$/.exec(picture.mediaType)?.[0]}`;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, name), picture.base64, { encoding: 'base64', mode: 0o600 });
    written.add(name);
    return `${encodeURIComponent(basename(folder))}/${name}`;
  });
  writeFileSync(descriptor, document.title(title));
  const revisions = logs.revisions(sessionId);
  const isStale = staleQuotesIn(logs.eventsFrom(sessionId, 0), sessionId, revisions);
  const partOf = (event: SessionEvent): string => {
    const kept = revisions.kept(event);
    const as = revisions.hiddenAs(event.seq);
    const branch = isBranch(as)
      ? { number: revisions.hiddenBy(event.seq), isTakenBack: as === 'taken-back' }
      : undefined;
    return kept ? document.part(withoutStaleQuote(kept, isStale), branch) : '';
  };
  for (const events of framesOf(logs, sessionId)) writeFileSync(descriptor, events.map(partOf).join(''));
  // An earlier export under this name may have left pictures that have since been removed.
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (/^[0-9a-f]{16}\.\w+$/.test(name) && !written.has(name)) rmSync(join(folder, name));
  return { path, masked: document.masked, ...(written.size > 0 ? { pictures: folder } : {}) };
}

/** It is written in today's shapes, since dsh no longer opens all of its own old ones. */
function writeLog(
  logs: PersistenceCoordinator,
  { sessionId, title, path, everything }: Request,
  temporary: string,
): void {
  const isWhole = everything || logs.allRevisions(sessionId).length === 0;
  const revisions = logs.revisions(sessionId);
  const withoutRemoved = isWhole ? undefined : withoutRemovedText(logs.eventsFrom(sessionId, 0), revisions, title);
  const isStale = staleQuotesIn(logs.eventsFrom(sessionId, 0), sessionId, revisions);
  const asExported =
    withoutRemoved && ((event: SessionEvent): SessionEvent => withoutStaleQuote(withoutRemoved(event), isStale));
  const file = new JsonlBackend(singleFile(temporary), path.endsWith('.zstd') ? 'zstd' : 'plain', 'scratch');
  file.create(logs.extent(sessionId).header, []);
  for (const events of framesOf(logs, sessionId)) file.append(sessionId, asExported ? events.map(asExported) : events);
}

export function* exportSession(request: Request): Generator<WrittenExport> {
  const { storePath, path, format } = request;
  using db = openReader(storePath);
  db.exec('BEGIN');
  const logs = new PersistenceCoordinator(new SqliteBackend(db));
  let written: WrittenExport = { path };
  writeWhole(path, storePath, (temporary, descriptor) => {
    if (format === 'markdown') written = writeMarkdown(db, logs, request, descriptor);
    else writeLog(logs, request, temporary);
  });
  yield written;
}
