import { type Dirent, readdirSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { systemCode } from '../base/file-errors.ts';
import { DEEPEST_FOLDER, type Walk } from './source.ts';

/** What is left to match, a part for each level. An optional part stands for one of the folders of a `**`. */
type Pattern = { name: RegExp; isOptional: boolean }[];

function compile(pattern: string): Pattern {
  return pattern.split('/').flatMap((part) => {
    const name = new RegExp(`^(?!\\.|__MACOSX$)${part.replaceAll('.', '\\.').replace(/\*+/g, '.*')}$`);
    return Array.from({ length: part === '**' ? DEEPEST_FOLDER : 1 }, () => ({ name, isOptional: part === '**' }));
  });
}

function withoutOptionals(pattern: Pattern): Pattern[] {
  return pattern[0]?.isOptional
    ? [pattern, pattern.slice(pattern.findIndex(({ isOptional }) => !isOptional))]
    : [pattern];
}

function isFolder(entry: Dirent, path: string): boolean {
  try {
    return (entry.isSymbolicLink() ? statSync(path) : entry).isDirectory();
  } catch {
    return false;
  }
}

function* matching(folder: string, given: Pattern[], walk: Walk): Generator<string> {
  if (!walk.enter(folder)) return;
  const patterns = given.flatMap(withoutOptionals);
  const { ofFiles = [], ofFolders = [] } = Object.groupBy(patterns, ({ length }) =>
    length === 1 ? 'ofFiles' : 'ofFolders',
  );
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return systemCode(error) === 'ENOENT' ? undefined : walk.failed(folder, error);
  }
  for (const entry of entries) {
    const path = folder + sep + entry.name;
    const fits = ([part]: Pattern): boolean => part?.name.test(entry.name) === true;
    if (!isFolder(entry, path)) {
      if (ofFiles.some(fits)) yield path;
      continue;
    }
    const rest = ofFolders.filter(fits).map((pattern) => pattern.slice(1));
    if (rest.length > 0) yield* matching(path, rest, walk);
  }
}

/** Unlike `fs.glob`, it says which folders it goes through, so that just those can be watched. */
export function filesMatching(folder: string, patterns: string[], walk: Walk): Iterable<string> {
  return patterns.length > 0 ? matching(folder, patterns.map(compile), walk) : [];
}
