// The door through which a source tells what its agent is doing: what its log says, and what it keeps beside the log.

import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import type { Wording } from '../../../shared/locales/wording.ts';
import type { LatestTurn } from '../transcripts/latest-turn.ts';
import type { AgentTask, LoggedTask } from '../transcripts/transcript.ts';

/** For each session, and in each file. */
export const MOST_TASKS = 100;
/** Of a prompt, a command or a question. */
export const LONGEST_DETAIL = 1000;
const LARGEST_FILE_BYTES = 4 * 1024 * 1024;

export interface FiledTask extends AgentTask {
  /** The agent's id of the session. */
  sourceId: string;
  howToStop: Wording;
}

export interface LogEvidence {
  turn?: LatestTurn | undefined;
  /** When the log was last seen to grow. It may be later than any time in it. */
  movedAt: number;
  tasks?: LoggedTask[] | undefined;
}

/** What a process of the agent last said of itself. */
export interface AgentProcess {
  pid: number;
  sourceId: string;
  isLive: boolean;
  startedAt: number;
  /** `unclear` says nothing of the turn, as when a menu is open. */
  status: 'busy' | 'idle' | 'permission' | 'question' | 'unclear';
  since: number;
}

/** Each of these is quick, and gives nothing for a file that cannot be read. */
export interface AgentProbe {
  /** The agent's folder that a log lies in. */
  rootOf(logPath: string): string | undefined;
  /** Undefined if the folder does not tell, as with an older version of the agent. */
  processesIn?(root: string): AgentProcess[] | undefined;
  tasksInProject?(folder: string): FiledTask[];
  /** Asked only of a followed folder, since any other may be a copy from which nothing runs. */
  tasksInRoot?(root: string): FiledTask[];
}

/** Empty for whatever is missing, too large or no ordinary file. Opening a pipe must not stall the writer. */
export function smallText(path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return stats.isFile() && stats.size <= LARGEST_FILE_BYTES ? new TextDecoder().decode(readFileSync(descriptor)) : '';
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
