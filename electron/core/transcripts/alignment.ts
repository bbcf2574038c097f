// A file that was rewound, rewritten or replaced is compared with the stored copy by what was said, since few formats keep ids.

import { crc32 } from 'node:zlib';
import { stringAt, textOf } from '../../../shared/session/content.ts';
import { type Message, messageIn } from '../../../shared/session/events.ts';
import type { SeqRange } from '../../../shared/session/revisions.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isBlank, isFromSource } from './event-writer.ts';
import type { Block, Entry } from './transcript.ts';

const SPOKEN_BY = new Set(['user', 'parent-agent', 'automation', 'command']);

/** The stored copy, as marks that stand for its words. */
export interface StoredCopy {
  /** Prompts, commands and the blocks of replies. These must agree, in order. */
  spoken: { mark: string; seq: number }[];
  /** How often it has each result and each piece of context. A rewrite may move or drop these. */
  others: Map<string, number>;
  /** Its stretches that are the source's, and are still shown. */
  stretches: SeqRange[];
}

export type Change = Entry | { kind: 'take-back'; ranges: SeqRange[] };

function markOf(kind: string, text: string): string {
  const words = text.trim();
  return `${kind} ${words.length} ${crc32(words)}`;
}

function textIn(content: Block[]): string {
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

function marksOf({ role, source, content }: Message): { spoken: string[]; other?: string } {
  if (source.kind === 'tool') return { spoken: [], other: `result ${source.callId}` };
  if (role === 'user') {
    const mark = markOf('said', textOf(content, '\n'));
    return SPOKEN_BY.has(stringAt(source, 'plugin') || source.kind) ? { spoken: [mark] } : { spoken: [], other: mark };
  }
  const spoken = content.map((block) => {
    const type = stringAt(block, 'type');
    if (type === 'tool-call') return markOf('call', stringAt(block, 'name'));
    return type === 'text' || type === 'reasoning' ? markOf(type, stringAt(block, 'text')) : 'picture';
  });
  return { spoken };
}

function markOfEntry(entry: Exclude<Entry, { kind: 'end' }>): string {
  if (entry.kind === 'result') return `result ${entry.id}`;
  if (entry.kind === 'call') return markOf('call', entry.name || 'tool');
  if (entry.kind === 'picture') return 'picture';
  if ('content' in entry) return markOf('said', textIn(entry.content));
  return markOf(entry.kind === 'command' ? 'said' : entry.kind, entry.text);
}

export function readCopy(logs: PersistenceCoordinator, id: string, kind: SourceKind): StoredCopy {
  const copy: StoredCopy = { spoken: [], others: new Map(), stretches: [] };
  const revisions = logs.revisions(id);
  let stretch: SeqRange | undefined;
  for (const event of logs.eventsFrom(id, 0)) {
    const { seq } = event;
    const message = event.surfaceOp === 'append' && messageIn(event);
    if (revisions.hiddenAs(seq) === 'taken-back' || (message && !isFromSource(message, kind))) stretch = undefined;
    else if (message) {
      stretch ??= copy.stretches[copy.stretches.push([seq, seq]) - 1];
      const { spoken, other } = marksOf(message);
      for (const mark of spoken) copy.spoken.push({ mark, seq });
      if (other) copy.others.set(other, (copy.others.get(other) ?? 0) + 1);
    }
    if (stretch) stretch[1] = seq + 1;
  }
  return copy;
}

/**
 * What the copy lacks. Where the two part, the rest of the copy is taken back.
 * If the source merely stops short, that is done only with `mayBeShorter`. Returns whether they now agree.
 */
export function* changesTo(
  copy: StoredCopy,
  entries: Iterable<Entry>,
  mayBeShorter: boolean,
): Generator<Change, boolean> {
  const { spoken, others, stretches } = copy;
  let matched = 0;
  /** Since the last match: what the copy lacks, and the matches of a message that it has more of. */
  let [lacking, ofSameMessage] = [[] as Entry[], [] as Entry[]];
  let hasParted = false;
  function* part(): Generator<Change> {
    const from = spoken[matched]?.seq;
    const ranges = stretches.flatMap(([start, end]): SeqRange[] =>
      from !== undefined && end > from ? [[Math.max(start, from), end]] : [],
    );
    if (ranges.length > 0) yield { kind: 'take-back', ranges };
    yield* [...ofSameMessage, ...lacking];
    hasParted = true;
  }
  const isStored = (mark: string): boolean => {
    const count = others.get(mark) ?? 0;
    others.set(mark, count - 1);
    return count > 0;
  };

  for (const entry of entries) {
    if (hasParted) yield entry;
    else if (isBlank(entry)) continue;
    else if (entry.kind === 'end') lacking.push(entry);
    else if (entry.kind === 'context' || entry.kind === 'result') {
      // A result whose call was missing is stored as context.
      const asContext = (): boolean => entry.content.length === 0 || isStored(markOf('said', textIn(entry.content)));
      if (!isStored(markOfEntry(entry)) && !(entry.kind === 'result' && entry.content.length > 0 && asContext()))
        lacking.push(entry);
    } else if (markOfEntry(entry) === spoken[matched]?.mark) {
      matched++;
      lacking = [];
      ofSameMessage = spoken[matched]?.seq === spoken[matched - 1]?.seq ? [...ofSameMessage, entry] : [];
    } else {
      yield* part();
      yield entry;
    }
  }
  if (hasParted || (matched < spoken.length && !mayBeShorter)) return hasParted;
  yield* part();
  return true;
}
