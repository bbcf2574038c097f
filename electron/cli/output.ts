import { styleText } from 'node:util';
import type { ImportProgress } from '../../shared/transfer.ts';

const BAR_WIDTH = 30;

/** Stored text is shown, never obeyed: control characters and direction overrides become visible marks. */
export function inert(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

export function say(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

export function sayJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function warn(text: string): void {
  process.stderr.write(`${styleText('yellow', inert(text), { stream: process.stderr })}\n`);
}

/** On a terminal only. Null takes the bar away. */
export function showProgress(progress: ImportProgress | null): void {
  if (!process.stderr.isTTY) return;
  const filled = Math.round((progress?.fraction ?? 0) * BAR_WIDTH);
  const bar = progress && `${'█'.repeat(filled).padEnd(BAR_WIDTH, '░')} file ${progress.file} of ${progress.files}`;
  process.stderr.write(`\r\x1b[K${bar ?? ''}`);
}

/** Aligned columns. Put free text last: its width on a terminal cannot be known. */
export function table(rows: string[][], indent = ''): string {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const line = (row: string[]): string =>
    row.map((cell, column) => oneLine(cell).padEnd(widths[column] ?? 0)).join('  ');
  return rows.map((row) => indent + line(row).trimEnd()).join('\n');
}

/** "2027-02-15 09:00:00", on this machine's clock. */
export function localTime(instant: string | null): string {
  return instant === null ? '-' : new Date(instant).toLocaleString('sv-SE');
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
