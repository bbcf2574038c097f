import { lstatSync } from 'node:fs';
import { SourceFile } from '../persistence/backends/jsonl/source-file.ts';
import type { Gathering } from './format.ts';
import { LARGEST_DOCUMENT_BYTES } from './limits.ts';
import { type Block, type Kept, textIn } from './transcript.ts';

/** Of a spilled output, so much is shown. The original has all of it. */
const SHOWN_BYTES = 1024 * 1024;

/** One that cannot be read, or is past the limit, costs only itself. A link is not followed, since it could name a key. */
export function gatherSideFile(original: Gathering, path: string, name: string): void {
  let stamp = '';
  let bytes = undefined as Buffer | undefined;
  try {
    const stats = lstatSync(path);
    stamp = `${stats.size} ${stats.mtimeMs}`;
    if (!stats.isFile() || stats.size > LARGEST_DOCUMENT_BYTES || !original.lacksSideFile(name, stamp)) return;
    using file = new SourceFile(path);
    bytes = file.bytes(0, file.size);
  } catch {
    return;
  }
  original.takeSideFile(name, stamp, bytes);
}

function filesIn(text: string, folder: string): string[] {
  return Array.from(
    text.matchAll(new RegExp(String.raw`[\\/]${folder}[\\/]+(\w[\w.-]*\w)`, 'g')),
    ([, name]) => name as string,
  );
}

/** The names of the files in a folder of this name that the part's new records speak of. */
export function mentionedIn(original: Gathering, slot: string, folder: string): string[] {
  const part = original.parts.find((one) => one.slot === slot);
  const names = (part?.lines(original.firstChanged(slot)) ?? [].values()).flatMap(({ index }) =>
    part?.bytesAt(index).includes(folder) ? filesIn(part.bytesAt(index).toString(), folder) : [],
  );
  return [...new Set(names)];
}

/** A result that only names the file to which its output was spilled, with that output in its place. */
export function withSpilled(content: Block[], original: Kept, folder: string, notice: RegExp): Block[] {
  const [name] = filesIn(notice.exec(textIn(content))?.[0] ?? '', folder);
  const bytes = name && original.sideFile(name);
  if (!bytes || bytes.length === 0) return content;
  const text = bytes.toString('utf8', 0, SHOWN_BYTES) + (bytes.length > SHOWN_BYTES ? '\n…' : '');
  return [{ type: 'text', text }, ...content.filter(({ type }) => type !== 'text')];
}
