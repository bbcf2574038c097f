const INDENTED_EDGE = /^[ \t]+(BEGIN|END):(VCALENDAR|VEVENT|VTODO|VALARM|VTIMEZONE|STANDARD|DAYLIGHT)\s*$/i;
const PROPERTY = /^[ \t]*([A-Z][A-Z\d-]+[;:]|(begin|end):v)/;
/** Writers fold at about 75 bytes, so a shorter line was not folded. */
const SHORTEST_FOLDED = 70;

function indentOf(line: string): number {
  return line.search(/[^ \t]|$/);
}

/** A leading space continues the line before, except in a file whose BEGIN or END lines show that it is indented. */
function withoutIndents(lines: string[]): string[] {
  const followsFullLine = (index: number, indent: number): boolean =>
    indentOf(lines[index] ?? '') === indent + 1 && (lines[index - 1] ?? '').length >= SHORTEST_FOLDED;
  if (!lines.some((line, index) => INDENTED_EDGE.test(line) && !followsFullLine(index, 0))) return lines;
  let indent = 0;
  return lines.map((line, index) => {
    if (INDENTED_EDGE.test(line) || (PROPERTY.test(line) && !followsFullLine(index, indent))) indent = indentOf(line);
    return line.slice(Math.min(indent, indentOf(line)));
  });
}

/** The text with one property on each line. */
export function unfold(text: string): string {
  return withoutIndents(text.replace(/^[ \t\r\n]+/, '').split(/\r+\n?|\n/))
    .join('\n')
    .replace(/\n[ \t]/g, '');
}
