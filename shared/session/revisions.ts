import { isInt, pick } from '../json.ts';
import type { Message, SessionEvent } from './events.ts';

export const REVISION = 'dogear/revision';

/** In an exported log, it stands in the place of an event that held removed text. */
export const LEFT_OUT = 'dogear/left-out';

/** Events from the first number up to, and not including, the second. */
export type SeqRange = [from: number, to: number];

const REASONS = ['branch', 'taken-back', 'replaced', 'removed'] as const;

/**
 * Another branch in the agent that it came from, or one that the agent says was taken back; replaced by an edited prompt
 * or another reply; or removed by the user.
 */
export type HiddenAs = (typeof REASONS)[number];

/** A branch is folded away, and is still searched and exported. */
export function isBranch(as: HiddenAs | undefined): as is 'branch' | 'taken-back' {
  return as === 'branch' || as === 'taken-back';
}

/** A later event says how earlier ones are to be shown. `after` is the id of the message at which a branch parts. */
export type Revision =
  { hide: SeqRange[]; as: HiddenAs; after?: string } | { show: SeqRange[] } | { edit: number; content: unknown[] };

function rangesAt(data: unknown, key: string, before: number): SeqRange[] | undefined {
  const ranges = pick(data, key);
  const isRange = (range: unknown): boolean =>
    Array.isArray(range) && isInt(range[0], 0) && isInt(range[1], range[0]) && range[1] <= before;
  return Array.isArray(ranges) && ranges.every(isRange) ? ranges : undefined;
}

/** An imported log can hold anything under this type, so what does not fit counts for nothing. */
export function revisionIn({ type, seq, data }: SessionEvent): Revision | undefined {
  if (type !== REVISION) return undefined;
  const hide = rangesAt(data, 'hide', seq);
  const show = rangesAt(data, 'show', seq);
  const as = REASONS.find((reason) => reason === pick(data, 'as'));
  const after = pick(data, 'after');
  if (hide && as) return { hide, as, ...(typeof after === 'string' && { after }) };
  if (show) return { show };
  const edit = pick(data, 'edit');
  const content = pick(data, 'content');
  return isInt(edit, 0) && edit < seq && Array.isArray(content) ? { edit, content } : undefined;
}

/** What a log's revisions come to. The window, search, exports and the model all see a log through this. */
export class Revisions {
  readonly #ranges: { range: SeqRange; as: HiddenAs | undefined; revision: number }[] = [];
  readonly #edits = new Map<number, unknown[]>();

  #count = 0;

  constructor(revisions: Iterable<Revision> = []) {
    for (const revision of revisions) this.add(revision);
  }

  add(revision: Revision): void {
    const place = { revision: this.#count++ };
    if ('edit' in revision) this.#edits.set(revision.edit, revision.content);
    else if ('show' in revision)
      for (const range of revision.show) this.#ranges.push({ range, as: undefined, ...place });
    else for (const range of revision.hide) this.#ranges.push({ range, as: revision.as, ...place });
  }

  hiddenAs(seq: number): HiddenAs | undefined {
    return this.#ranges.findLast(({ range }) => seq >= range[0] && seq < range[1])?.as;
  }

  /** Which revision took a hidden event out of the conversation, counting from 0. Those that one took are one version. */
  hiddenBy(seq: number): number | undefined {
    const covering = this.#ranges.filter(({ range }) => seq >= range[0] && seq < range[1]);
    return covering[covering.findLastIndex(({ as }) => as === undefined) + 1]?.revision;
  }

  editedContent(seq: number): unknown[] | undefined {
    return this.#edits.get(seq);
  }

  /** The event as it is shown, or nothing if it is hidden. */
  shown(event: SessionEvent): SessionEvent | undefined {
    return this.hiddenAs(event.seq) ? undefined : this.edited(event);
  }

  /** The same, with the branches. */
  kept(event: SessionEvent): SessionEvent | undefined {
    return isBranch(this.hiddenAs(event.seq)) ? this.edited(event) : this.shown(event);
  }

  edited(event: SessionEvent): SessionEvent {
    const content = event.type === 'user/message' && this.#edits.get(event.seq);
    return content ? { ...event, data: { ...(event.data as Message), content } } : event;
  }
}
