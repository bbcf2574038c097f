import { resolve } from 'node:path';
import type { NamedSession, RestorePlan } from '../../../shared/transfer.ts';
import { isAgentsShell, refuseAgent } from '../calling-agent.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { findAmong } from '../naming.ts';
import { count, idCell, lines, localTime, type Text, table, warn } from '../output.ts';

const MOST_NAMED = 20;

export interface RestoreFlags {
  dryRun?: true;
  yes?: true;
  bringBack?: string[];
}

function section(heading: string, items: NamedSession[], most: number): Text | false {
  const rows = items.slice(0, most).map(({ id, title }) => [idCell(id), title]);
  const more = items.length > most && `  and ${items.length - most} more, which --dry-run lists`;
  return items.length > 0 && lines([heading, table(rows, { indent: '  ' }), more]);
}

function describePlan({ restored, madeAt, takenAway, deletedSince }: RestorePlan, most: number): Text {
  const { back = [], out = [] } = Object.groupBy(deletedSince, ({ comesBack }) => (comesBack ? 'back' : 'out'));
  return lines([
    `Everything goes back to how it was at ${localTime(madeAt)}, when ${restored} was made.`,
    section(`That takes away ${count(takenAway.length, 'session')}:`, takenAway, most),
    section('Deleted for good since, and left out unless you name them with --bring-back:', out, most),
    section('Deleted for good since, and coming back:', back, most),
  ]);
}

function withChosen(plan: RestorePlan, names: string[]): RestorePlan {
  const chosen = names.map((name) => {
    const id = findAmong(plan.deletedSince, name);
    if (id !== undefined) return id;
    throw new CommandError(
      'session/not-found',
      `"${name}" is not among the backup’s sessions that were deleted since. Nothing was changed.`,
    );
  });
  return { ...plan, deletedSince: plan.deletedSince.map((one) => ({ ...one, comesBack: chosen.includes(one.id) })) };
}

/** Names what would go, asks if there is somebody to ask, and puts the backup in place. */
export async function restoreBackup(run: Invocation, file: string | undefined, flags: RestoreFlags): Promise<void> {
  if (isAgentsShell()) refuseAgent();
  const { dataDir } = run;
  const { finishRestore, stageRestore } = await import('../../core/backup/restore.ts');
  using lock = new DisposableStack();
  if (!lock.use((await import('../../core/owner/lock.ts')).tryLock(dataDir)))
    throw new CommandError('owner/busy', 'Dogear is running. Quit it first, or restore from its Settings.');

  const plan = withChosen(
    stageRestore(dataDir, file ? { path: resolve(file) } : 'latest', { dryRun: true }),
    flags.bringBack ?? [],
  );
  for (const warning of plan.warnings) warn(warning);
  if (flags.dryRun) return run.print(plan, () => describePlan(plan, Number.POSITIVE_INFINITY));
  if (!run.json && plan.takenAway.length + plan.deletedSince.length > 0) {
    warn(describePlan(plan, MOST_NAMED));
    if (run.interactive && !flags.yes && !(await run.confirm('Restore it?')))
      throw new CommandError('cli/usage', 'Nothing was changed.');
  }
  const bringBack = plan.deletedSince.flatMap(({ id, comesBack }) => (comesBack ? id : []));
  stageRestore(dataDir, { path: plan.restored as string }, { bringBack });
  const setAside = finishRestore(dataDir, Date.now());
  lock.dispose();

  // Opening the restored store is what holds them back.
  const toReview = (await run.call('reminder.list', { all: true })).flatMap((reminder) =>
    reminder.heldByRestore ? { id: reminder.id, title: reminder.title } : [],
  );
  run.print({ ...plan, setAside, toReview }, () =>
    lines([
      `Restored ${plan.restored}, made ${localTime(plan.madeAt)}.${setAside ? ` What was there before is in ${setAside}.` : ''}`,
      section(
        'These may have run, or were stopped, since the backup, so they are paused. "dogear reminder run" runs one now, and "resume" lets it go on:',
        toReview,
        toReview.length,
      ),
    ]),
  );
}
