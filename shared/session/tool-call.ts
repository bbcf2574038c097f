// A tool call as a person reads it. Agents name their tools differently, so this goes by the shape of the arguments.
import { diffLines } from 'diff';
import { isObject, type JsonObject, parsedJson } from '../json.ts';
import { stringAt } from './content.ts';

export type Section =
  | { type: 'code'; text: string; language: string }
  | { type: 'diff'; text: string }
  | { type: 'field'; name: string; text: string };

export interface CallView {
  kind: 'command' | 'code' | 'edit' | 'file' | 'agent' | 'other';
  /** Its command, its file, or whatever else says most. */
  line: string;
  sections: Section[];
}

const PATH = ['file_path', 'filePath', 'path', 'absolute_path', 'notebook_path', 'dir_path'];
const BEFORE = ['old_string', 'oldString', 'oldText', 'old_str'];
const AFTER = ['new_string', 'newString', 'newText', 'new_str'];
const TELLING = ['pattern', 'query', 'url', 'description', 'title', ...PATH];
/** Past this many changed lines, finding the shortest diff takes too long. */
const MOST_COMPARED = 300;
const DEEPEST_SHOWN = 20;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '' };

/** Indented lines, with texts as they are. */
function plain(value: unknown, depth = 0): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (depth > DEEPEST_SHOWN) return '…';
  const lines = Object.entries(value).map(([name, inner]) => {
    const text = plain(inner, depth + 1).replaceAll('\n', '\n  ');
    if (Array.isArray(value)) return `- ${text}`;
    return text.includes('\n') || (typeof inner === 'object' && inner !== null)
      ? `${name}:\n  ${text}`
      : `${name}: ${text}`;
  });
  return lines.join('\n') || (Array.isArray(value) ? '[]' : '{}');
}

/** Without a terminal's colour codes, and not as JSON on one line. */
export function readableOutput(text: string): string {
  const value = /^[[{][^\n]*$/.test(text) ? parsedJson(text) : undefined;
  return (value === undefined ? text : plain(value)).replace(/\p{Cc}\[[\d;?]{0,40}[A-Za-z]/gu, (code) =>
    code[0] === '\x1b' ? '' : code,
  );
}

function diffOf(before: string, after: string): string {
  const changes = diffLines(before, after, { maxEditLength: MOST_COMPARED, ignoreNewlineAtEof: true }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  return changes
    .map(({ value, added, removed }) => value.replace(/\n$/, '').replace(/^/gm, added ? '+' : removed ? '-' : ' '))
    .join('\n');
}

function commandOf(value: unknown): string {
  if (!Array.isArray(value)) return typeof value === 'string' ? value : '';
  const words = value.map(String);
  if (words.length === 3 && /^-l?c$/.test(words[1] ?? '')) return words[2] ?? '';
  return words.map((word) => (/^[\w./=:@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

function patchView(patch: string): CallView {
  const files = [...patch.matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.*)/gm)].map(([, name]) => name);
  const text = patch.replace(/^\*\*\* (Begin|End) Patch\n?/gm, '').trimEnd();
  return { kind: 'edit', line: files.join(', '), sections: [{ type: 'diff', text }] };
}

function codeView(text: string, language: string): CallView {
  return { kind: 'code', line: text.trim(), sections: [{ type: 'code', text: text.trim(), language }] };
}

/** Takes what it shows out of `rest`. */
function viewOf(name: string, rest: JsonObject): CallView {
  const take = (keys: string[], from = rest): string | undefined => {
    const key = keys.find((candidate) => typeof from[candidate] === 'string');
    const value = key && (from[key] as string);
    if (key) delete from[key];
    return value;
  };
  const patchKey = Object.keys(rest).find((key) => stringAt(rest, key).startsWith('*** Begin Patch'));
  if (patchKey) return patchView(take([patchKey]) ?? '');
  const path = PATH.map((key) => stringAt(rest, key)).find(Boolean);
  const edits = (Array.isArray(rest.edits) ? rest.edits : [rest]).filter(isObject);
  if (
    edits.length > 0 &&
    edits.every((edit) => [BEFORE, AFTER].every((keys) => keys.some((key) => typeof edit[key] === 'string')))
  ) {
    const sections = edits.map(
      (edit): Section => ({ type: 'diff', text: diffOf(take(BEFORE, edit) ?? '', take(AFTER, edit) ?? '') }),
    );
    if (edits[0] !== rest) delete rest.edits;
    return { kind: 'edit', line: path ?? '', sections };
  }
  const content = path && take(['content', 'file_text']);
  if (path && content)
    return {
      kind: 'edit',
      line: path,
      sections: [{ type: 'code', text: content, language: /\.(\w+)$/.exec(path)?.[1] ?? '' }],
    };
  const commandKey = path ? undefined : ['command', 'cmd'].find((key) => commandOf(rest[key]));
  if (commandKey) {
    const text = commandOf(rest[commandKey]);
    delete rest[commandKey];
    return { kind: 'command', line: text, sections: [{ type: 'code', text, language: 'bash' }] };
  }
  const code = take(['code', 'script']);
  if (code) return codeView(code, /python/i.test(name) ? 'python' : 'javascript');
  const firstText = Object.values(rest)
    .flat()
    .find((value) => typeof value === 'string');
  const line = TELLING.map((key) => stringAt(rest, key)).find(Boolean) ?? firstText ?? '';
  if (/^(task|agent|spawn_agent|subagent\w*)$/i.test(name))
    return { kind: 'agent', line: stringAt(rest, 'description') || stringAt(rest, 'message') || line, sections: [] };
  return { kind: line === path ? 'file' : 'other', line, sections: [] };
}

export function describeCall(name: string, args: string): CallView {
  const given = parsedJson(args);
  if (isObject(given)) {
    const view = viewOf(name, given);
    const fields = Object.entries(given).map(
      ([key, value]): Section => ({ type: 'field', name: key, text: plain(value) }),
    );
    return { ...view, sections: [...view.sections, ...fields] };
  }
  if (args.startsWith('*** Begin Patch')) return patchView(args);
  if (args.trim() === '') return { kind: 'other', line: '', sections: [] };
  if (given !== undefined) return codeView(plain(given), '');
  // JSON that is cut off, or is still arriving.
  if (args.startsWith('{'))
    return {
      ...codeView(
        args.replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter),
        '',
      ),
      line: '',
    };
  return codeView(args, /python/i.test(name) ? 'python' : name === 'exec' ? 'javascript' : '');
}
