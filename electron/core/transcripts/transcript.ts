// What the reader of another agent's format gives. It says what was said, and knows nothing of Dogear's log or store.

import type { Failure } from '../../../shared/errors.ts';
import type { JsonObject } from '../../../shared/json.ts';

export type Block =
  | { type: 'text'; text: string }
  | { type: 'image'; bytes: Buffer; name?: string }
  /** Known only by name. */
  | { type: 'file'; name: string };

export type Entry = {
  /** With none, it takes the time of the one before. */
  time: number | undefined;
  /** A fork copied it from its parent. */
  inherited?: boolean;
} & (
  | { kind: 'prompt'; by: 'user' | 'parent-agent' | 'automation'; content: Block[]; midTurn?: boolean }
  /** A slash command or a shell escape, as typed. */
  | { kind: 'command'; text: string }
  /** Whatever else was given to the model in the user's name. */
  | { kind: 'context'; label: ContextLabel; content: Block[] }
  | { kind: 'text' | 'reasoning'; text: string; model: string }
  | { kind: 'picture'; block: Block; model: string }
  | { kind: 'call'; id: string; name: string; arguments: string; model: string }
  /** `subagent` is the source's id of the session that the call started. */
  | { kind: 'result'; id: string; content: Block[]; failed: boolean; subagent?: string }
  | { kind: 'end'; reason: 'completed' | 'aborted' | 'error'; message?: string }
);

export type ContextLabel = 'context' | 'instructions' | 'command-output' | 'notification' | 'summary' | 'attachment';

/** Where to go on in a file that has only grown since. */
export interface Cursor {
  offset: number;
  /** Of the bytes just before the offset. */
  checksum: number;
  /** The reader's own. */
  state: JsonObject;
}

/** What was passed over. */
export interface Damage {
  unknownRecords: number;
  badLines: number;
  longLines: number;
}

export interface Transcript {
  id: string;
  createdAt: number | undefined;
  /** The latest time that it records. It tells an older copy of the session from a newer. */
  revisedAt: number;
  title?: string | undefined;
  cwd?: string | undefined;
  parent?: { id: string; relation: 'subagent' | 'fork' } | undefined;
  archived?: boolean;
  /** For one of many in a file: changes whenever the session does, so that the others need not be read. */
  stamp?: string;
  /** Those on the live branch, in order. Read once. */
  entries(): Iterable<Entry>;
  /** Loads what `entries` needs, such as the images in an archive. Not called for a session that has not changed. */
  prepare?(): Promise<void>;
  /** The entries only follow those that were read up to the cursor. */
  isContinuation?: boolean;
  /** Once the entries have been read. */
  cursor?(): Cursor;
  /** How much of its file has been read, from 0 to 1. */
  progress?(): number;
  damage?: Damage;
}

/** A title that is kept outside its session's file. */
export interface OutsideTitle {
  id: string;
  outsideTitle: string;
}

/** One session of a file with many that could not be read. */
export interface Unreadable {
  failure: Failure;
  title?: string;
}

export interface TranscriptFile {
  path: string;
  /** False if the user named this very file. */
  inFolder: boolean;
  /** From the last reading of this path. The reader goes on from there if it can. */
  cursor?: Cursor | undefined;
}

export type Read = Transcript | OutsideTitle | Unreadable;

/** Gives nothing for a file that holds no session. One reader serves a whole import, so it may remember what it has seen. */
export type TranscriptReader = (file: TranscriptFile) => Iterable<Read> | AsyncIterable<Read>;
