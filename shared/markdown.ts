/** One tilde is a range, as in "3~5 days". Only two strike text out. */
export const GFM_OPTIONS = { singleTilde: false };

export const LONGEST_SHOWN_AS_MARKDOWN = 30_000;

const DEEP_NESTING = /(?:> ?){50}|(?:[-*+] ){50}/;
const ENDLESS_WORD = /(?<![!-~])[!-~]{5000}/;

/** Parsing some Markdown takes far more than linear time, so such text is kept as it was written. */
export function isTooCostlyToParse(text: string, longest: number): boolean {
  return text.length > longest || DEEP_NESTING.test(text) || ENDLESS_WORD.test(text);
}

/** Ticks or clears the first box from `offset` on. */
export function toggleBox(text: string, offset: number): { text: string; wasTicked: boolean; words: string } {
  const found = /\[([ \txX])\](.*)/.exec(text.slice(offset));
  const at = offset + (found?.index ?? 0);
  const wasTicked = Boolean(found?.[1]?.trim());
  return {
    text: `${text.slice(0, at)}[${wasTicked ? ' ' : 'x'}]${text.slice(at + 3)}`,
    wasTicked,
    words: found?.[2] ?? '',
  };
}

/** A subtask. */
export interface Box {
  title: string;
  isDone: boolean;
  notes: string[];
  subtasks: Box[];
}

export function boxesOf(boxes: Box[], indent = ''): string {
  const linesOf = ({ title, isDone, notes, subtasks }: Box): string[] => [
    `${indent}- [${isDone ? 'x' : ' '}] ${title.replace(/\s+/g, ' ').trim()}`,
    ...notes.flatMap((note) => note.split('\n')).flatMap((line) => (line.trim() ? `${indent}  ${line.trim()}` : [])),
    ...(subtasks.length > 0 ? [boxesOf(subtasks, `${indent}  `)] : []),
  ];
  return boxes.flatMap(linesOf).join('\n');
}
