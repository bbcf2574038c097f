// The door for another program's sessions. A source is one folder beside this file, and one line in `registry.ts`.

import { existsSync, readdirSync } from 'node:fs';
import type { Failure } from '../../../shared/errors.ts';
import type { Wording, Words } from '../../../shared/locales/wording.ts';
import type { SessionEvent, SessionHeader } from '../../../shared/session/events.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { ImportReport } from '../../../shared/transfer.ts';
import type { AgentProbe } from '../activity/evidence.ts';
import type { Clock } from '../base/clock.ts';
import type { Image } from '../base/images.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import type { ImportReminders } from '../schedule/index.ts';
import type { Format } from '../transcripts/format.ts';

/** How far down a folder of no known layout is searched. Enough to reach the logs from a dsh home. */
export const DEEPEST_FOLDER = 3;

/** Nothing here but its readers opens a file. In a pattern, `*` is any part of a name, and `**` a few folders. */
export interface SessionSource {
  kind: SourceKind;
  /** Its usual folders, from the home folder. */
  homes: string[];
  /** The variable that moves the first of them: to the folder that it names, or to `below` in that folder. */
  movedBy?: { variable: string; below?: string };
  /** Whether a folder of another name is laid out like one of them. */
  isRoot?(folder: string): boolean;
  /** Patterns, from such a folder. */
  sessionFiles?: string[];
  /** For a layout that patterns cannot describe. */
  findFiles?(root: string, walk: Walk): Iterable<string>;
  /** Patterns of the files that hold facts about its sessions, such as titles. */
  sideFiles?: string[];
  /** Patterns of the files into which it spills long output. */
  spilledFiles?: string[];
  /** The names to look for in any other folder, beside `*.jsonl` and SQLite files. */
  looseFiles?: string[];
  /** Other paths whose change means that this file's session has changed. */
  companions?(path: string): string[];
  /** Whether a file is its own, by how it begins. */
  recognises(head: string, name: string): boolean;
  /** Whether a file is this session's, by its name. By default, the name holds the whole id. */
  nameHolds?(path: string, id: string): boolean;
  /** For a file that outlives the sessions in it. */
  stillHas?(path: string, id: string): Promise<boolean>;
  /** Why the agent may have gone on with a session without writing to this file of it. */
  whyStale?(path: string): Wording | undefined;
  resumeWith?(id: string): string[];
  /** For an agent that resumes an archived session only after it has been brought back. */
  archive?: { holds(path: string): boolean; bringBack(id: string): string[] };
  webAddress?(id: string): string;
  /** Matches the end of a session file's path, from the agent's folder on, with `/` between its parts. */
  nameBelow?: RegExp;
  /** The same for the files that an original keeps beside those. */
  sideFileName?: RegExp;
  /** The agent resumes a session from its files alone, so one that it has deleted can be put back. */
  takesBack?: true;
  /** Why that may not last, for a session that has been idle for so many milliseconds. */
  cautionOnPuttingBack?(idleFor: number): Wording | undefined;
  /** Reads what the agent keeps of its processes and its scheduled tasks. */
  probe?: AgentProbe;
  /** Raise it when the reader is mended, and its sessions are read again from their originals. */
  readerVersion: number;
  /** Loaded in the thread that reads, once for each import. */
  loadReader(): Promise<SourceReader>;
  /** For one import, on the writer's side. */
  openSideFiles?(context: SideFileContext): Promise<SideFiles>;
}

/** Logs in Dogear's own format are stored as they are. Of any other format, the original is kept, and a transcript read from that. */
export type SourceReader = { logs: LogReader } | { format: Format };

/** Hears of the folders that a search for files goes through. */
export interface Walk {
  /** False to leave the folder out. */
  enter(folder: string): boolean;
  failed(path: string, error: unknown): void;
}

export function namesIn(folder: string): string[] {
  try {
    // Most that are asked for are missing, and making the error would take far longer than this.
    return existsSync(folder) ? readdirSync(folder) : [];
  } catch {
    return [];
  }
}

export interface FoundFile {
  path: string;
  /** Unknown until the file is opened, if it does not lie in an agent's own folder. */
  kind: SourceKind | undefined;
  /** False if the user named this very file. */
  inFolder: boolean;
  isSideFile: boolean;
  /** A side file that is looked at only for the sessions that have kept it already, since it may have been scrubbed. */
  isSpilled?: true;
  bytes: number;
  modifiedAt: number;
  /** Changes whenever the file does. */
  fingerprint: string;
  /** The source's ids of the only sessions that are wanted of it. They are read even if nothing has changed. */
  only?: string[];
  /** The file is not opened: they are read from their originals alone. */
  isStored?: true;
}

export type Found = FoundFile | { path: string; failure: Failure };

/** The sessions in a file. Each is opened by itself, so that a bad one costs no other. */
export type LogReader = (file: FoundFile) => Iterable<{ name: Words; isWholeFile: boolean; open(): SourceLog }>;

/** One session, in format 0, wherever and however it is stored. */
export interface SourceLog {
  header: SessionHeader;
  /** Changes when the source has rewritten the session in a newer form. */
  generation: number;
  /** Reads it from the start, as it is to be stored. */
  events(): Generator<SessionEvent>;
  image(id: string): Image | undefined;
  /** Gathers, from the projected events, what the source's side files will need, if anything. */
  startNotes(): { observe(event: SessionEvent): void; finish(): { notes: unknown; warnings: Wording[] } };
  /** These follow the latest reading. */
  progress: number;
  warnings: Wording[];
}

export interface SessionMarks {
  archived: boolean;
  /** 0 for the latest pin. */
  pinRank?: number;
}

export interface SideFileContext {
  clock: Clock;
  queue: ChangeQueue;
  /** The device's. */
  zone(): string;
  report: ImportReport;
  /** The user has agreed to arm the reminders that come. */
  arm: boolean;
  importReminders: ImportReminders;
  createSession(transaction: Transaction, title: string): string;
  /** Whether the source's session is here, or was deleted here. */
  isKnown(sourceId: string): boolean;
}

export interface ArrivingSession {
  path: string;
  sourceId: string;
  sessionId: string;
  notes: unknown;
}

/** What a source keeps beside its logs, such as archive marks, pins and reminders. A fault here costs no session. */
export interface SideFiles {
  marksFor(session: ArrivingSession): SessionMarks;
  /** Gives the work to do in the transaction that stores the session, if there is any. */
  prepare(session: ArrivingSession): Promise<((transaction: Transaction) => void) | undefined>;
  /** The session is stored, with that work done. */
  arrived(session: ArrivingSession): void;
  /** After the last session, unless the import was cancelled. `paths` are those that the user gave. */
  finish(paths: string[]): Promise<void>;
}
