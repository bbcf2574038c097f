let segmenter: Intl.Segmenter | undefined;

/** Made on first use, since loading its data would slow every command. */
function charactersOf(text: string): Intl.SegmentData[] {
  segmenter ??= new Intl.Segmenter();
  return [...segmenter.segment(text)];
}

export function countCharacters(text: string): number {
  return charactersOf(text).length;
}

export function firstCharacters(text: string, count: number): string {
  const characters = charactersOf(text.slice(0, count * 20)).slice(0, count);
  return characters.map(({ segment }) => segment).join('');
}

/** One line of at most `length` characters, never cut inside one. */
export function excerpt(text: string, length: number): string {
  const line = text
    .slice(0, length * 20)
    .replace(/\s+/g, ' ')
    .trim();
  if (line.length <= length) return line;
  if (/^[ -~]*$/.test(line.slice(0, length + 2))) return `${line.slice(0, length - 1)}…`;
  return countCharacters(line) <= length ? line : `${firstCharacters(line, length - 1)}…`;
}

/** Keeps the start and the end of a text that has more than about `bytes` in UTF-8, and says what it left out. */
export function shortened(text: string, bytes: number): string {
  const size = new TextEncoder().encode(text).length;
  if (size <= bytes) return text;
  const half = Math.floor((text.length * bytes) / size / 2);
  const gap = `\n[… ${text.length - 2 * half} characters left out …]\n`;
  return (text.slice(0, half) + gap + text.slice(text.length - half)).toWellFormed();
}

/** A name that every system takes as one ordinary file's. */
export function asFileName(title: string): string {
  const name = firstCharacters(title.replace(/[\s\p{Cc}\p{Cf}/\\:*?"<>|]+/gu, ' ').replace(/^[ .~-]+/, ''), 50)
    .slice(0, 70)
    .toWellFormed()
    .replace(/[ .]+$/, '');
  return /^((con|prn|aux|nul|com\d|lpt\d)(\..*)?)?$/i.test(name) ? `Session ${name}`.trim() : name;
}

/** Stored text is shown, never obeyed: control characters and direction overrides become visible marks. */
export function inert(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}
