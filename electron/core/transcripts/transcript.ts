// What the reader of another agent's format gives. It says what was said, and knows nothing of Dogear's log or store.

import type { JsonObject } from '../../../shared/json.ts';
import type { Via } from '../../../shared/session/summary.ts';

export type Block =
  | { type: 'text'; text: string }
  | { type: 'image'; bytes: Buffer; name?: string }
  /** Known only by name. */
  | { type: 'file'; name: string }
  /** As a message of Dogear's holds it already. */
  | { type: 'stored'; block: object };

export type ContextLabel =
  'subagent' | 'context' | 'instructions' | 'command-output' | 'notification' | 'summary' | 'attachment';

interface Dated {
  /** With none, it takes the time of the one before. */
  time: number | undefined;
  /** A fork copied it from its parent. */
  inherited?: boolean;
}

export type Said = Dated & {
  /** Given by `withIds`. The blocks of a reply are one message, under the id of the first. */
  messageId?: string;
  /** It is a message of its own, even if it could join the reply before it. */
  standsAlone?: true;
  /** Only an earlier copy has it, and no record. */
  isRemnant?: true;
} & (
    | { kind: 'prompt'; by: 'user' | Exclude<Via, 'command'>; content: Block[]; midTurn?: boolean }
    /** A slash command or a shell escape, as typed. */
    | { kind: 'command'; text: string }
    /** Whatever else was given to the model in the user's name. */
    | { kind: 'context'; label: ContextLabel | 'tool-output'; content: Block[] }
    | { kind: 'text' | 'reasoning'; text: string; model: string }
    | { kind: 'picture'; block: Block; model: string }
    | { kind: 'call'; id: string; name: string; arguments: string; model: string }
    /** `subagent` is the source's id of the session that the call started. */
    | { kind: 'result'; id: string; content: Block[]; failed: boolean; subagent?: string }
  );

export type Ending = Dated & {
  kind: 'end';
  reason: 'completed' | 'aborted' | 'error';
  message?: string;
  /** The error is a usage limit. */
  limit?: { resetsAt: number | undefined } | undefined;
};

/** What lies between the two is another branch. Branches may lie within branches. */
export type BranchMark = { kind: 'branch'; takenBack: boolean } | { kind: 'rejoin' };

/** Says which record the entries after it are read from. */
export interface RecordMark {
  kind: 'record';
  /** Their messages' ids are made from this, so it is the same at every reading. */
  id: string;
  line: Line;
  /** The other records that they are read from. */
  more?: Line[];
  /** Given if a later reading may start at this record: what the reader then needs of those before it. */
  state?: JsonObject | undefined;
}

export type Entry = Said | Ending | BranchMark | RecordMark;

export function isSaid(entry: Entry): entry is Said {
  return entry.kind !== 'record' && entry.kind !== 'end' && entry.kind !== 'branch' && entry.kind !== 'rejoin';
}

export function textIn(content: Block[]): string {
  return content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n');
}

export function wordsOf(said: Said): string {
  if ('content' in said) return textIn(said.content);
  return said.kind === 'call' ? said.arguments : said.kind === 'picture' ? '' : said.text;
}

/** A record of an original. */
export interface Line {
  record: JsonObject;
  slot: string;
  index: number;
}

/** One file of an original, or the rows that stand for one. */
export interface Part {
  /** Tells it from the session's other files, wherever it is moved. */
  slot: string;
  /** Its path below the agent's folder. */
  name: string;
  count: number;
  /** Nothing for a line that is not a record. */
  at(index: number): Line | undefined;
  lines(from?: number, to?: number): IteratorObject<Line>;
  bytesAt(index: number): Buffer;
}

/** All that a reading may depend on. */
export interface Kept {
  /** The source's. */
  id: string;
  parts: Part[];
  /** What the source keeps of the session elsewhere, such as its title. */
  facts: JsonObject;
  /** The last part of each one's name, by which it is asked for. */
  sideFileNames: string[];
  sideFile(name: string): Buffer | undefined;
}

/** A record at which a reading may start, with the reader's `state` for it. */
export interface Start {
  part: Part;
  index: number;
  state: JsonObject;
}

/** A task that an agent has scheduled for itself. */
export type AgentTask = {
  id: string;
  label: string;
  /** Its first time, or its next, if the agent says. */
  firstAt?: number | undefined;
  /** Gives the times after that, in the device's zone. */
  cron?: string | undefined;
  madeAt?: number | undefined;
  expiresAt?: number | undefined;
};

/**
 * One that the log tells of. It runs while any process has the session, or with `diesWithProcess`, while the one that
 * made it does. With `isInFile`, a file says whether it still stands.
 */
export type LoggedTask = AgentTask & { isOnce?: boolean; diesWithProcess?: boolean; isInFile?: boolean };

/** What a log says of git. */
export interface GitFacts {
  /** The latest is last. */
  branches: string[];
  remote?: string | undefined;
  /** The folder from which the agent made its worktree. */
  mainFolder?: string | undefined;
}

export interface Transcript {
  createdAt?: number | undefined;
  title?: string | undefined;
  cwd?: string | undefined;
  git?: GitFacts;
  parent?: { id: string; relation: 'subagent' | 'fork' } | undefined;
  archived?: boolean | undefined;
  /** The ids under which the agent went on with it, in order. */
  laterIds?: string[];
  /** What the agent has scheduled for itself, and has not ended since. */
  tasks?: LoggedTask[];
  /** The part that the agent resumes, if there are several. */
  slot?: string | undefined;
  /** In the order in which they are shown. They may be asked for more than once. */
  entries(): Iterable<Entry>;
  /** How many records were of kinds that the reader does not know, once the entries have been read. */
  unknownRecords?(): number;
}
