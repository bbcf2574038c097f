import type { TaskImport } from '../../../shared/transfer.ts';
import { FEW } from '../base/pausing.ts';
import { runInThread } from '../base/threads.ts';
import type { CalendarDependencies } from '../calendars/dependencies.ts';
import type { ImportJob } from '../calendars/import-job.ts';
import { remark } from '../calendars/remark.ts';
import { addToReport, emptyReport } from '../calendars/report.ts';
import type { Draft } from '../schedule/index.ts';
import type { TaskDraft } from './drafts.ts';
import { readTasksTask } from './tasks.ts';

/** Reads everything first, and then stores it. Adds to the report of the files `before` it. */
export async function importTasks(
  { present, queue, importReminders }: CalendarDependencies,
  { path, locale }: { path: string; locale: string },
  job: ImportJob,
  before: TaskImport | undefined,
): Promise<TaskImport> {
  const pages = await Array.fromAsync(runInThread(readTasksTask, { path, setting: { ...present(), locale } }));
  const report = { ...emptyReport(), ...before };
  await queue.inTurns(function* (transaction) {
    const sessionFor = ({ list = { name: '' } }: Draft): string => job.sessionFor(transaction, list);
    for (const { kind, drafts, done, skipped } of pages) {
      const origin = { kind, sessionFor, record: job.record };
      report.skipped.push(...skipped);
      for (let start = 0; start < drafts.length; start += FEW) {
        for (const outcome of importReminders(transaction, origin, drafts.slice(start, start + FEW))) {
          addToReport(report, outcome);
          const { content, remarks } = outcome.draft as TaskDraft;
          if (outcome.result === 'added')
            report.changed.push(...remarks.map((reason) => remark(content.title, reason)));
        }
        yield;
      }
      const inventory = { over: done.map((key) => ({ key, fate: 'called-off' as const })) };
      for (const outcome of importReminders<TaskDraft>(transaction, { ...origin, inventory }, []))
        addToReport(report, outcome);
      yield;
    }
  });
  const { toReview: _, missing: __, ...tasks } = report;
  return tasks;
}
