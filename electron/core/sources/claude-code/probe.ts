import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isInt, type JsonObject } from '../../../../shared/json.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { type AgentProbe, type AgentProcess, MOST_TASKS, smallText } from '../../activity/evidence.ts';
import { systemCode } from '../../base/file-errors.ts';
import { asObjects, asText, asTime, parsed } from '../../transcripts/values.ts';
import { namesIn } from '../source.ts';
import { labelOf } from './tasks.ts';

/** The `.key` file beside each holds a secret, and is never opened. */
const STATUS_FILE = /^\d+\.json$/;
const MOST_STATUS_FILES = 1000;
const WAITS_FOR = new Map<unknown, AgentProcess['status']>([
  ['permission prompt', 'permission'],
  ['input needed', 'question'],
]);

/** A killed process leaves its file, and its id is given out again. On Linux, its start time tells the two apart. */
function isLive(pid: number, procStart: string): boolean {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0);
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    // From the third field on. The second is the program's name, which may hold anything.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] !== 'Z' && (procStart === '' || fields[19] === procStart);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

const lastRead = new Map<string, JsonObject>();

function processIn(path: string): AgentProcess[] {
  const record = parsed(smallText(path));
  // A file that is caught while it is being written must not pass for a process that has ended.
  if (record.pid !== undefined) lastRead.set(path, record);
  const { pid, procStart, sessionId, startedAt, status, waitingFor, statusUpdatedAt, updatedAt } =
    lastRead.get(path) ?? {};
  if (!isInt(pid, 1)) return [];
  const said = status === 'waiting' ? WAITS_FOR.get(waitingFor) : status === 'shell' ? 'idle' : status;
  return [
    {
      pid,
      sourceId: asText(sessionId),
      isLive: isLive(pid, String(procStart ?? '')),
      startedAt: asTime(startedAt) ?? 0,
      status: (['busy', 'idle', 'permission', 'question'] as const).find((known) => known === said) ?? 'unclear',
      since: asTime(statusUpdatedAt ?? updatedAt) ?? 0,
    },
  ];
}

export const probe: AgentProbe = {
  rootOf: (path) => /^(.*)[\\/]projects[\\/][^\\/]+[\\/][^\\/]+$/.exec(path)?.[1],
  processesIn(root) {
    const folder = join(root, 'sessions');
    if (!existsSync(folder)) return undefined;
    if (lastRead.size > MOST_STATUS_FILES) lastRead.clear();
    const names = namesIn(folder).filter((name) => STATUS_FILE.test(name));
    return names.slice(0, MOST_STATUS_FILES).flatMap((name) => processIn(join(folder, name)));
  },
  tasksInProject(folder) {
    const path = join(folder, '.claude', 'scheduled_tasks.json');
    return asObjects(parsed(smallText(path)).tasks)
      .slice(0, MOST_TASKS)
      .map(({ id, prompt, cron, createdBySessionId }) => ({
        id: labelOf(id),
        label: labelOf(prompt),
        cron: asText(cron).slice(0, 200),
        sourceId: asText(createdBySessionId),
        howToStop: worded('activity.stopInFile', { id: labelOf(id), path }),
      }));
  },
};
