// A calendar's to-dos as a list: in the order that their app gave them, with subtasks as boxes.
import { type Box, boxesOf } from '../../../shared/markdown.ts';
import { type Component, lineOf, linesOf, parameterOf, textOf } from './components.ts';
import { summaryOf } from './parts.ts';

const DEEPEST = 20;

function parentIdOf(entry: Component): string | undefined {
  return linesOf(entry, 'RELATED-TO').find((line) => /^(PARENT)?$/i.test(parameterOf(line, 'RELTYPE') ?? ''))?.value;
}

function isClosed(entry: Component): boolean {
  return /^(COMPLETED|CANCELL?ED)$/i.test(textOf(entry, 'STATUS')) || lineOf(entry, 'COMPLETED') !== undefined;
}

/** A subtask with a time of its own stays a reminder, since a box would not ring. */
function mayBeBox(entry: Component): boolean {
  return isClosed(entry) || (!lineOf(entry, 'DUE') && !lineOf(entry, 'DTSTART') && entry.children.length === 0);
}

export function asList(entries: Component[]): Component[] {
  const placeOf = (entry: Component): number => Number(textOf(entry, 'X-APPLE-SORT-ORDER')) || 0;
  const ordered = entries.toSorted((left, right) => placeOf(left) - placeOf(right));
  const toDos = ordered.filter((entry) => entry.type === 'VTODO' && entry.complete && !lineOf(entry, 'RECURRENCE-ID'));
  const children = Map.groupBy(toDos.filter(mayBeBox), parentIdOf);
  const open = new Set(toDos.flatMap((entry) => (isClosed(entry) ? [] : (lineOf(entry, 'UID')?.value ?? []))));
  const folded = new Set<Component>();
  const boxesUnder = (parent: Component, depth: number): Box[] => {
    const uid = lineOf(parent, 'UID')?.value;
    const own = uid && open.has(uid) && depth < DEEPEST ? children.get(uid) : undefined;
    return (own ?? []).flatMap((child) => {
      if (folded.has(child)) return [];
      folded.add(child);
      const notes = [textOf(child, 'DESCRIPTION')];
      return { title: summaryOf(child), isDone: isClosed(child), notes, subtasks: boxesUnder(child, depth + 1) };
    });
  };
  const tops = toDos.filter((entry) => !mayBeBox(entry) || !open.has(parentIdOf(entry) ?? ''));
  const boxes = new Map(tops.map((entry) => [entry, boxesOf(boxesUnder(entry, 0))]));
  return ordered.flatMap((entry) => (folded.has(entry) ? [] : { ...entry, boxes: boxes.get(entry) }));
}
