// Changes one value in another program's JSON settings, and leaves the rest of the file as it is, comments included.

import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { applyEdits, type JSONPath, modify, type ParseError, parse } from 'jsonc-parser';
import { DogearError } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { unreadable, unwritableFile } from '../base/file-errors.ts';

export function textOfSettings(path: string): string {
  try {
    return existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : '';
  } catch (error) {
    throw unreadable(path, error);
  }
}

export function badSettings(path: string): DogearError {
  return new DogearError('file/unreadable', worded('connect.badSettings', { path }));
}

export function readSettings(path: string): unknown {
  const errors: ParseError[] = [];
  const settings: unknown = parse(textOfSettings(path), errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0 || !isObject(settings ?? {})) throw badSettings(path);
  return settings;
}

/** Undefined takes the value out. The file is replaced whole, so the program never reads half of it. */
export function changeSettings(path: string, place: JSONPath, value: unknown): void {
  const text = textOfSettings(path);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  // Formatting also redoes the lines beside the change, which would spoil a layout of the user's own.
  const isRegular = text.trim() === (JSON.stringify(parse(text), null, indent) ?? '');
  const options = isRegular ? { formattingOptions: { insertSpaces: indent !== '\t', tabSize: indent.length } } : {};
  try {
    mkdirSync(dirname(path), { recursive: true });
    // Settings are often links into a repository of dotfiles.
    const real = existsSync(path) ? realpathSync(path) : path;
    const temporary = `${real}.${randomUUID()}`;
    const mode = statSync(real, { throwIfNoEntry: false })?.mode;
    writeFileSync(temporary, applyEdits(text, modify(text, place, value, options)), {
      mode,
      flush: true,
    });
    renameSync(temporary, real);
  } catch (error) {
    throw unwritableFile(path, error);
  }
}
