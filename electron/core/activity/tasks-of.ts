// The tasks that an agent has scheduled for a session, as far as they can still run.

import { DAY, isRealTime, toIso } from '../../../shared/instants.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { occurrencesOf } from '../../../shared/schedule/occurrences.ts';
import { parseCron } from '../../../shared/schedule/parse-cron.ts';
import type { AgentSchedule } from '../../../shared/session/activity.ts';
import type { AgentTask, LoggedTask } from '../transcripts/transcript.ts';
import { type AgentProcess, type FiledTask, MOST_TASKS } from './evidence.ts';

export type RunningTask = AgentSchedule & { howToStop: Wording };

/** An agent spreads its tasks' times, so one that is worked out from the cron may be some minutes early. */
function nextTimeOf({ firstAt, cron }: AgentTask, now: number, zone: string): string | null {
  try {
    const start = toIso(now - DAY).slice(0, 10);
    const at =
      (firstAt && firstAt > now) || !cron
        ? firstAt
        : occurrencesOf(parseCron(cron.toLowerCase(), start), zone).after(now);
    return at !== undefined && isRealTime(at) ? toIso(Math.round(at)) : null;
  } catch {
    return null;
  }
}

export function runningTasks(
  logged: LoggedTask[],
  filed: FiledTask[],
  live: AgentProcess[],
  { now, zone }: { now: number; zone(): string },
): RunningTask[] {
  const isHeld = ({ isInFile, diesWithProcess, madeAt = 0 }: LoggedTask): boolean =>
    !isInFile && live.some(({ startedAt }) => !diesWithProcess || startedAt <= madeAt);
  return [
    ...filed.map((task) => ({ ...task, firstAt: task.firstAt ?? logged.find(({ id }) => id === task.id)?.firstAt })),
    ...logged.filter(isHeld).map((task) => ({ ...task, howToStop: worded('activity.stopInSession') })),
  ]
    .filter(({ expiresAt = Infinity }) => expiresAt > now)
    .slice(0, MOST_TASKS)
    .map((task) => ({
      id: task.id,
      label: task.label,
      nextAt: nextTimeOf(task, now, zone()),
      howToStop: task.howToStop,
    }));
}
