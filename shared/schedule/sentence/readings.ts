// The ways in which an unclear sentence may be meant. Each is a line of its own, which is read again to prove that it is clear.
import type { ParseContext } from '../parse-rule.ts';
import { guessesAt } from '../phrase/guesses.ts';
import { tryReading } from './pieces.ts';
import { type Options, type Sentence, type Split, splitSentence } from './split-sentence.ts';
import { type Span, wordsOf } from './words.ts';

const MOST_READINGS = 4;
const MOST_DOUBTS = 4;
/** Each reading reads the line again, so a line that is full of times and numbers is only offered as a to-do. */
const MOST_TIME_WORDS = 30;
const MOST_PIECES = 4;

export interface Reading extends Omit<Sentence, 'marks'> {
  /** It can be typed again. Words that stay in the title stand in quotes here, and without them in `title`. */
  line: string;
}

interface Candidate {
  line: string;
  /** The words that were put in quotes. */
  kept?: string[];
}

function quoted(words: string): string {
  return words.includes('"') ? `“${words}”` : `"${words}"`;
}

function replaced(line: string, [from, to]: Span, words: string): string {
  return line.slice(0, from) + words + line.slice(to);
}

/** The line with `when` in place of its time. */
function withTime(line: string, { taken }: Split, when: string): string {
  const lastFirst = taken.toSorted(([left], [right]) => right - left);
  return lastFirst
    .reduce((text, span, index) => replaced(text, span, index === 0 ? when : ''), line)
    .replace(/ +/g, ' ')
    .trim();
}

/** "Monday or Tuesday", as each of the two. */
function eitherOf(line: string, { pieces }: Split): string[] {
  return pieces.flatMap(({ span: first }, index) => {
    const second = pieces[index + 1]?.span;
    const isChoice = second && /^(?:,? or |或者?|还是)$/i.test(line.slice(first[1], second[0]));
    return isChoice ? [replaced(line, [first[1], second[1]], ''), replaced(line, [first[0], second[0]], '')] : [];
  });
}

/** The line with each word that is in doubt kept for the title. */
function keepingDoubts(typed: string, split: (line: string) => Split): Candidate {
  const kept: string[] = [];
  let line = typed;
  for (let { doubted } = split(line); doubted && kept.length < MOST_DOUBTS; { doubted } = split(line)) {
    kept.push(line.slice(...doubted));
    line = replaced(line, doubted, quoted(line.slice(...doubted)));
  }
  return { line, kept };
}

/** "Monday Friday" would read as a repeat, which neither word asked for. */
function isOneTime(when: string, context: ParseContext): boolean {
  const read = tryReading(when, context);
  return typeof read === 'object' && (read.rule.kind === 'once' || /every|ly\b|s\b|每/i.test(when));
}

export function readingsOf(typed: string, found: Split, context: ParseContext, options: Options): Reading[] {
  const list = options.listName ? typed.slice(...options.listName) : '';
  const split = (line: string): Split => {
    const at = list ? line.indexOf(list) : -1;
    return splitSentence(line, context, { ...options, listName: at < 0 ? undefined : [at, at + list.length] });
  };
  const { sentence, doubted, meanings, pieces, wholeTitle, isHalfTaken } = found;
  const asTitle = (when: string): Candidate => ({
    line: [quoted(wholeTitle), when, list].filter(Boolean).join(' '),
    kept: [wholeTitle],
  });
  const valid = (candidates: Candidate[]): Reading[] =>
    candidates.flatMap(({ line, kept = [] }) => {
      const again = split(line);
      const { marks: _, ...read } = again.sentence;
      if (again.doubted || again.meanings.length > 0 || again.isWrong) return [];
      const title = kept.reduce((text, words) => text.replace(quoted(words), () => words), read.title);
      return [{ ...read, title, line }];
    });
  /** A guess may leave its hour open, and then stands for both. */
  const settled = (candidate: Candidate): Candidate[] => {
    const { line } = candidate;
    const again = split(line);
    return again.meanings.length > 0
      ? again.meanings.map((when) => ({ ...candidate, line: withTime(line, again, when) }))
      : [candidate];
  };

  const timeWords = wordsOf(typed, []).filter(({ mayBeTime }) => mayBeTime);
  if (pieces.length > MOST_PIECES || timeWords.length > MOST_TIME_WORDS) return valid([asTitle('')]);

  const choices = meanings.length > 0 ? meanings.map((when) => withTime(typed, found, when)) : eitherOf(typed, found);
  const chosen = valid(choices.flatMap((line) => settled({ line })));
  const guessed =
    chosen.length > 0
      ? []
      : valid(guessesAt(typed).flatMap((line) => settled({ line }))).filter(({ when, deadline }) => when || deadline);
  const kept = chosen.length > 0 || isHalfTaken ? [] : valid([keepingDoubts(typed, split)]);
  // Words that stay in the title may still say when, alone or with the time that was found.
  const spare = [...(doubted ? [typed.slice(...doubted)] : []), ...pieces.map(({ text }) => text)];
  const asTime = (words: string): Reading[] => {
    const when = [`${sentence.when} ${words}`.trim(), words].find((wording) => isOneTime(wording, context));
    return when ? valid(settled(asTitle(when))).filter(({ title }) => title === wholeTitle) : [];
  };
  const timed =
    chosen.length + guessed.length > 0 ? [] : spare.map((words) => words.replace(/['’]s$/, '')).flatMap(asTime);
  const toDo = meanings.length > 0 && chosen.length > 0 ? [] : valid([asTitle('')]);

  const outcomeOf = ({ when, deadline }: Reading): string => {
    const read = when && tryReading(when, context);
    return JSON.stringify([typeof read === 'object' ? read.rule : when, deadline]);
  };
  const distinct = Map.groupBy(
    [...kept, ...chosen, ...guessed, ...timed].slice(0, MOST_READINGS).concat(toDo),
    outcomeOf,
  );
  return [...distinct.values()].map(([first]) => first as Reading);
}
