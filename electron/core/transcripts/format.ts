// What Dogear must know of another agent's format: how to find its sessions, tell its records apart, and read them.

import type { Failure } from '../../../shared/errors.ts';
import type { JsonObject } from '../../../shared/json.ts';
import type { Kept, Part, Start, Transcript } from './transcript.ts';

export interface TranscriptFile {
  path: string;
  /** Its path below the agent's folder, or else its own name. */
  name: string;
  /** It has changed just now, and a look at what was last changed in it will do. */
  isGlance: boolean;
  /** The session that it held when it was last read, for a file that has been written again without its header. */
  knownId: string | undefined;
}

export interface PartPlace {
  slot: string;
  name: string;
  path: string;
}

/** A session's original, while it takes in what the source has now. */
export interface Gathering extends Kept {
  /** A JSONL file. With `until`, only so many bytes of it. */
  takeLines(place: PartPlace, until?: number): void;
  /** A document or rows, taken apart. `changedAt` tells an older copy from a newer. */
  takeRecords(place: PartPlace, records: JsonObject[], changedAt: number): void;
  /** The index from which a part's records may be new. */
  firstChanged(slot: string): number;
  /** `stamp` changes whenever the file does. */
  lacksSideFile(name: string, stamp: string): boolean;
  takeSideFile(name: string, stamp: string, bytes: Buffer): void;
  note(facts: JsonObject): void;
  /** A title that the source keeps outside the session's records. `at` is when it was given, if that is known. */
  takeTitle(title: string, at: number | undefined): void;
}

/** A session that a file holds, or has facts about. */
export interface Sighting {
  id: string;
  /** For naming it if it fails. */
  title?: string;
  /** For one of many in a file: changes whenever the session does, so that the others need not be read. */
  stamp?: string;
  /** If where its file lies says so. */
  archived?: boolean;
  /** The file holds none of its records. */
  isOnlyFacts?: true;
  /** Asked of a session that is not known: the id that it had before the agent went on with it under that one. */
  earlierId?(id: string): string | undefined;
  gather(original: Gathering): void | Promise<void>;
}

/** One session of a file with many that could not be read. */
export interface Unreadable {
  failure: Failure;
}

/** One serves a whole import, so it may remember what it has seen. */
export interface Format {
  /** Gives nothing for a file that holds no session. */
  find(file: TranscriptFile): Iterable<Sighting | Unreadable> | AsyncIterable<Sighting | Unreadable>;
  /** What stays the same when the source rewrites the record, if it has such a thing. */
  keyOf(record: JsonObject): string | undefined;
  /** Records of the same moment may have one key, so a new file that begins at the moment of the last does not rewrite it. */
  sharesKeys?: true;
  timeOf(record: JsonObject): number | undefined;
  /** A record with a key that holds copies of earlier messages, as a compaction may. One with no key is taken for such. */
  repeatsEarlier?(record: JsonObject): boolean;
  /** A record that only says how things stand. Its earlier versions are not worth keeping. */
  isPassing?(record: JsonObject): boolean;
  /**
   * Nothing if there is no session in it yet. With `start`, only the title and the entries from there on are needed,
   * and nothing means that those records cannot be read without the ones before.
   */
  read(original: Kept, start?: Start): Transcript | undefined;
  /** Puts together again what `takeRecords` was given, as files by their names. */
  filesOf?(part: Part): [name: string, value: unknown][];
}
