// Which revision of an entry counts, among those in the file and those imported earlier.
import { toIso } from '../../../shared/instants.ts';
import type { Series } from './series.ts';
import { instantOf, type Stamp } from './stamps.ts';

/** Of a whole entry, or of one changed date of it. */
export interface Revision {
  sequence: number;
  /** Its DTSTAMP. */
  writtenAt?: number | undefined;
  /** For a changed date: the occurrence that it replaces. */
  replaces?: Stamp | undefined;
  /** For a changed date: it replaces all later occurrences too. */
  endsSeries?: boolean;
  /** For a series, or a change that takes one over: its dates, so that a later file can change them without repeating them. */
  series?: Series | undefined;
}

interface Candidate {
  revision: Revision;
  cancelled: boolean;
  isInvitation: boolean;
}

export interface Choice<Part> {
  /** The whole entry, unless the file lacks it or has only an older one. */
  whole: Part | undefined;
  changes: Part[];
  /** Changed dates from earlier imports that still stand. */
  kept: Revision[];
  /** Those that lose to another in the file, and those that lose to an earlier import. */
  superseded: Part[];
  outdated: Part[];
}

/** The same for one occurrence in whichever zone it is written, and empty for the whole entry. */
export function dateOf({ replaces }: Revision): string {
  return replaces?.zone ? toIso(instantOf(replaces, replaces.zone)) : (replaces?.moment ?? '');
}

/** A zone that only one file defines is not kept beyond that file. Each date keeps its offset. */
export function parseRevisions(json: string): Revision[] {
  return JSON.parse(json, (key, value) => (key === 'defined' ? undefined : value));
}

function isWrittenLater(left: Revision, right: Revision): boolean {
  return left.writtenAt !== undefined && right.writtenAt !== undefined && left.writtenAt > right.writtenAt;
}

function isNewer(left: Revision, right: Revision): boolean {
  return left.sequence === right.sequence ? isWrittenLater(left, right) : left.sequence > right.sequence;
}

/** `parts` and `known` share a UID. Of equals, a cancellation wins in a file, and the file wins over an earlier import. */
export function chooseRevisions<Part extends Candidate>(parts: Part[], known: Revision[]): Choice<Part> {
  const newest = new Map<string, Part>();
  for (const part of parts) {
    const rival = newest.get(dateOf(part.revision));
    if (!rival || isNewer(part.revision, rival.revision) || (part.cancelled && !isNewer(rival.revision, part.revision)))
      newest.set(dateOf(part.revision), part);
  }
  const knownAt = new Map(known.map((revision) => [dateOf(revision), revision]));
  const losesTo = (earlier: Revision | undefined, part: Part): boolean =>
    Boolean(earlier && isNewer(earlier, part.revision));
  const inFile = newest.get('');
  const whole = inFile && !losesTo(knownAt.get(''), inFile) ? inFile : undefined;
  const changes = [...newest].flatMap(([date, part]) =>
    date && !losesTo(knownAt.get(date) ?? (whole ? undefined : knownAt.get('')), part) ? part : [],
  );
  const taken = new Set([whole, ...changes]);

  const stands = (change: Revision): boolean => {
    const rival = newest.get(dateOf(change));
    if (rival && taken.has(rival)) return false;
    if (!whole) return true;
    // Some programs count each changed date's SEQUENCE by itself, so a later export that lacks one has dropped it.
    const isDropped = !whole.isInvitation && isWrittenLater(whole.revision, change);
    return !whole.cancelled && (rival !== undefined || (isNewer(change, whole.revision) && !isDropped));
  };
  return {
    whole,
    changes,
    kept: known.filter((revision) => revision.replaces && stands(revision)),
    superseded: parts.filter((part) => newest.get(dateOf(part.revision)) !== part),
    outdated: [...newest.values()].filter((part) => !taken.has(part)),
  };
}
