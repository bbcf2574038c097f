import { styleText } from 'node:util';
import { withoutWording } from '../../shared/locales/wording.ts';
import { inert } from '../../shared/text.ts';
import type { ImportProgress } from '../../shared/transfer.ts';
import { terminal } from './current-terminal.ts';
import type { Output } from './terminal.ts';

const BAR_WIDTH = 30;

type Format = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
export type Cell = string | { format: Format; text: string };
/** Colour is kept apart from the words until the end, so that no stored text can pass for it. */
export type Text = Cell | Text[];

export function styled(format: Format, text: string): Cell {
  return { format, text };
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function render(text: Text, output: Output): string {
  if (typeof text === 'string') return inert(text);
  if (Array.isArray(text)) return text.map((part) => render(part, output)).join('');
  const plain = inert(text.text);
  return terminal().hasColours[output] ? styleText(text.format, plain, { validateStream: false }) : plain;
}

export function lines(parts: (Text | false)[], between = '\n'): Text {
  return parts.filter((part) => part !== false).flatMap((part, index) => (index > 0 ? [between, part] : [part]));
}

export function say(text: Text, written?: (error?: Error | null) => void): void {
  terminal().write('stdout', `${render(text, 'stdout')}\n`, written);
}

/** The same value, with the characters that JSON allows and a terminal obeys written as escapes. */
export function asJson(value: unknown, whole?: 'whole'): string {
  return JSON.stringify(value, whole ? undefined : withoutWording).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function warn(text: Text): void {
  terminal().write('stderr', `${render(typeof text === 'string' ? styled('yellow', text) : text, 'stderr')}\n`);
}

/** On a terminal only. Null takes the bar away. */
export function showProgress(progress: ImportProgress | null): void {
  if (!terminal().isTTY.stderr) return;
  const filled = Math.round((progress?.fraction ?? 0) * BAR_WIDTH);
  const bar = progress && `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} file ${progress.file} of ${progress.files}`;
  terminal().write('stderr', `\r\x1b[K${bar ?? ''}`);
}

/** Aligned columns. Put free text last: its width on a terminal cannot be known. */
export function table(
  body: Cell[][],
  { head, indent = '', empty = '' }: { head?: string[]; indent?: string; empty?: string } = {},
): Text {
  if (body.length === 0) return empty;
  const rows = head ? [head.map((name) => styled('bold', name)), ...body] : body;
  const wordsIn = (cell: Cell = ''): string => oneLine(typeof cell === 'string' ? cell : cell.text);
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, wordsIn(row[column]).length), 0),
  );
  const line = (row: Cell[]): Text => {
    const last = row.findLastIndex((cell) => wordsIn(cell) !== '');
    return row.slice(0, last + 1).map((cell, column) => {
      const text = wordsIn(cell).padEnd(column === last ? 0 : (widths[column] ?? 0) + 2);
      return typeof cell === 'string' ? text : { ...cell, text };
    });
  };
  return lines(rows.map((row) => [indent, line(row)]));
}

/** An id: in full in a pipe, and on a terminal as its first eight digits. */
export function idCell(id: string): Cell {
  return styled('dim', (terminal().isTTY.stdout && /^(?:session|reminder)-([0-9a-f]{8})-/.exec(id)?.[1]) || id);
}

/** "2027-02-15 09:00:00", on this machine's clock. */
export function localTime(instant: string | null): string {
  if (instant === null) return '-';
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
