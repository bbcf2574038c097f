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

/** Keeps the start and the end of a text that has more than about `bytes` in UTF-8, and says what it left out. */
export function shortened(text: string, bytes: number): string {
  const size = new TextEncoder().encode(text).length;
  if (size <= bytes) return text;
  const half = Math.floor((text.length * bytes) / size / 2);
  const gap = `\n[… ${text.length - 2 * half} characters left out …]\n`;
  return (text.slice(0, half) + gap + text.slice(text.length - half)).toWellFormed();
}
