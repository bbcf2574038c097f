// A CSV file, also as a spreadsheet saves it again: with other delimiters, another case, and rows above its header.
import { parse } from 'csv-parse/sync';

/** A cell by its column's name, in any case and however its words are joined. Empty if there is none. */
export type Row = (column: string) => string;

const HEAD_LENGTH = 64 * 1024;

function plainName(cell: string): string {
  return cell.replace(/["_\s-]+/g, '').toLowerCase();
}

/** A spreadsheet may save 5 as "5.0" or "5,00". */
export function numberIn(cell: string): number {
  return Number(cell.normalize('NFKC').replace(',', '.'));
}

/** Where the first line with all of these columns starts. */
export function headerIn(text: string, columns: string[]): { start: number; delimiter: string } | undefined {
  for (const { 0: line, index: start } of text.slice(0, HEAD_LENGTH).matchAll(/[^\r\n]+/g)) {
    const hasAll = (delimiter: string): boolean =>
      new Set(columns.map(plainName)).isSubsetOf(new Set(line.split(delimiter).map(plainName)));
    const delimiter = [',', ';', '\t', '|'].find(hasAll);
    if (delimiter) return { start, delimiter };
  }
  return undefined;
}

export function rowsOf(text: string, columns: string[]): Row[] {
  const { start, delimiter } = headerIn(text, columns) ?? {};
  const [header = [], ...records] = parse(text.slice(start), {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
  });
  const places = new Map(header.map((name, place) => [plainName(name), place]));
  const placeOf = (column: string): number =>
    places.get(column) ?? (places.set(column, places.get(plainName(column)) ?? -1).get(column) as number);
  return records.map((cells) => (column) => cells[placeOf(column)]?.replace(/\r\n?/g, '\n').trim() ?? '');
}
