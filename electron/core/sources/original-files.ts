// Writes originals out as files: into a folder of the user's, or back where their agent had them.

import { closeSync, fsyncSync, linkSync, lstatSync, mkdirSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { type EarlierText, SOURCE_NAMES } from '../../../shared/sources.ts';
import { unwritableFile } from '../base/file-errors.ts';
import { removeStaleTemporaries, temporaryName } from '../base/temporary-files.ts';
import { writeWhole } from '../base/whole-file.ts';
import { Original, type PartState } from '../originals/original.ts';
import { OriginalRows } from '../originals/original-rows.ts';
import { earlierTextsIn, type Reader } from '../originals/reading.ts';
import { openReader } from '../store/open-store.ts';
import type { Format } from '../transcripts/format.ts';
import { namedRoot } from './discovery.ts';
import type { SourceName } from './import-rows.ts';
import { sourceOf } from './registry.ts';
import { placeToPutBack } from './way-back.ts';

export interface OriginalsRequest {
  storePath: string;
  /** A session first, and then its subagents. */
  sessions: (SourceName & { id: string })[];
}

interface File {
  /** Below the agent's folder. */
  name: string;
  pieces(): Iterable<Buffer | string>;
  part?: PartState;
}

async function* originalsIn({
  storePath,
  sessions,
}: OriginalsRequest): AsyncGenerator<Reader & { original: Original }> {
  using db = openReader(storePath);
  db.exec('BEGIN');
  const rows = new OriginalRows(db);
  for (const { id, kind, sourceId } of sessions) {
    const { format } = (await sourceOf(kind).loadReader()) as { format: Format };
    yield { kind, format, original: new Original({ id: sourceId, format, now: 0, isGlance: false }, rows.find(id)) };
  }
}

/** Its side files come first, so that a log which is there is whole. */
function filesOf(original: Original, format: Format): File[] {
  const { manifest, blocks } = original;
  const sideFiles = manifest.sideFiles.flatMap(({ name, block }) =>
    block ? { name, pieces: () => [blocks.bytesOf(block)] } : [],
  );
  const parts = original.parts.flatMap((read, index): File | File[] => {
    const part = manifest.parts[index] as PartState;
    if (part.isLines)
      return { name: part.name, part, pieces: () => part.blocks.values().map((block) => blocks.bytesOf(block)) };
    return (format.filesOf?.(read) ?? []).map(([name, value]) => ({
      name,
      part,
      pieces: () => [JSON.stringify(value)],
    }));
  });
  return [...sideFiles, ...parts];
}

/** A name comes from the store, which may have been restored from anywhere. */
function below(folder: string, name: string): string {
  return join(folder, ...name.split(/[\\/]/).filter((part) => part !== '..'));
}

function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Whole or not at all, and never over another file. Its time is fresh, or Claude Code would clean it up again. */
function writeNew(path: string, file: File): void {
  const temporary = join(dirname(path), temporaryName());
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    removeStaleTemporaries(dirname(path));
    using closing = new DisposableStack();
    const descriptor = closing.adopt(openSync(temporary, 'wx', 0o600), closeSync);
    for (const piece of file.pieces()) writeFileSync(descriptor, piece);
    fsyncSync(descriptor);
    linkSync(temporary, path);
  } catch (error) {
    throw unwritableFile(path, error);
  } finally {
    if (isThere(temporary)) rmSync(temporary);
  }
}

/** Gives the paths that it wrote. A file that is there already is left as it is. */
export async function* putBack(request: OriginalsRequest): AsyncGenerator<string[]> {
  const paths: string[] = [];
  for await (const { kind, format, original } of originalsIn({ ...request, sessions: request.sessions.toReversed() })) {
    const rootOf = (part: PartState | undefined): string | undefined =>
      part && placeToPutBack(sourceOf(kind), part.path)?.root;
    for (const file of filesOf(original, format)) {
      const root = rootOf(file.part ?? original.manifest.parts.at(-1));
      const isUsual =
        (file.part ? sourceOf(kind).nameBelow : sourceOf(kind).sideFileName)?.exec(file.name)?.index === 0;
      const path = root && isUsual && below(root, file.name);
      if (!path || isThere(path) || isThere(`${path}.zst`)) continue;
      writeNew(path, file);
      paths.unshift(path);
    }
  }
  yield paths;
}

export async function* exportOriginal(request: OriginalsRequest & { folder: string }): AsyncGenerator<string[]> {
  const { folder, storePath } = request;
  const paths: string[] = [];
  for await (const { kind, format, original } of originalsIn(request)) {
    for (const file of filesOf(original, format).reverse()) {
      const path = below(folder, file.name);
      // An earlier export is replaced. An agent's own file never is.
      if (isThere(path) && (path === file.part?.path || namedRoot(dirname(path))))
        throw new DogearError('file/unwritable', worded('sources.agentsOwnFile', { path, name: SOURCE_NAMES[kind] }));
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      } catch (error) {
        throw unwritableFile(path, error);
      }
      writeWhole(path, storePath, (_, descriptor) => {
        for (const piece of file.pieces()) writeFileSync(descriptor, piece);
      });
      paths.push(path);
    }
  }
  yield paths;
}

export async function* readEarlierTexts(request: OriginalsRequest): AsyncGenerator<EarlierText[]> {
  for await (const { original, ...reader } of originalsIn(request)) yield earlierTextsIn(reader, original);
}
