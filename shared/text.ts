const graphemes = new Intl.Segmenter();

export function countCharacters(text: string): number {
  return [...graphemes.segment(text)].length;
}

/** One line of at most `length` characters, never cut inside one. */
export function excerpt(text: string, length: number): string {
  const line = text
    .slice(0, length * 20)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= length) return line;
  const characters = [...graphemes.segment(line)].map(({ segment }) => segment);
  return characters.length <= length ? line : `${characters.slice(0, length - 1).join('')}…`;
}
