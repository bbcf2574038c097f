import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { DogearError } from '../../../shared/errors.ts';
import type { Checkup } from '../../../shared/transfer.ts';
import { listBackups } from '../../core/store/backup-list.ts';
import type { Invocation } from '../invocation.ts';
import { count, localTime, table } from '../output.ts';

function describeCheckup({ sessions, reminders, problems }: Checkup): string {
  const verdict =
    problems.length > 0
      ? `${count(problems.length, 'problem')}; nothing was changed. See "dogear backup list".`
      : 'all sound.';
  return [
    ...problems.map(({ message }) => message),
    `Checked ${count(sessions, 'session')} and ${count(reminders, 'reminder')}: ${verdict}`,
  ].join('\n');
}

async function restore(
  dataDir: string,
  file: string | undefined,
): Promise<{ restored: string; setAside: string | undefined }> {
  const { finishRestore, stageRestore } = await import('../../core/store/backup-files.ts');
  using lock = (await import('../../core/owner/lock.ts')).tryLock(dataDir);
  if (!lock) throw new DogearError('owner/busy', 'Dogear is running. Quit it first, or restore from its Settings.');
  const restored = file ? resolve(file) : listBackups(dataDir)[0]?.path;
  if (!restored) throw new DogearError('backup/unusable', `There is no backup in ${dataDir}. Name a file.`);
  stageRestore(dataDir, restored);
  return { restored, setAside: finishRestore(dataDir, Date.now()) };
}

export function addDataCommands(program: Command, run: Invocation): void {
  program
    .command('export')
    .description('write a session as a log that dsh can open, or as Markdown')
    .argument('<id>')
    .requiredOption('--out <file>', 'a name ending in .md gives Markdown; in .zstd, a compressed log')
    .addOption(new Option('--format <format>').choices(['log', 'markdown']))
    .action(async (sessionId: string, { out, format }: { out: string; format?: 'log' | 'markdown' }) => {
      run.print(
        await run.call('session.export', { sessionId, path: resolve(out), format }),
        ({ path }) => `Wrote ${path}.`,
      );
    });
  const backup = program.command('backup').description('back everything up to one file, and restore it');
  backup
    .command('create', { isDefault: true })
    .description('write a backup; Dogear may be running')
    .requiredOption('--out <file>')
    .action(async ({ out }: { out: string }) =>
      run.print(await run.call('backup.write', { path: resolve(out) }), ({ path }) => `Wrote ${path}.`),
    );
  backup
    .command('list')
    .description('list the automatic backups, newest first')
    .action(async () => {
      const backups = listBackups(run.dataDir);
      run.print(backups, () => table(backups.map(({ madeAt, path }) => [localTime(madeAt), path])) || 'No backups.');
    });
  backup
    .command('restore')
    .description('put a backup in place, and set the present data aside')
    .argument('[file]', 'by default the newest automatic one')
    .action(async (file?: string) => {
      run.print(
        await restore(run.dataDir, file),
        ({ restored, setAside }) => `Restored ${restored}. What was there before is in ${setAside}.`,
      );
    });
  program
    .command('doctor')
    .description('check the store, and name what is damaged; changes nothing')
    .action(async () => {
      const storePath = (await import('../../core/store/open-store.ts')).storePath(run.dataDir);
      if (!existsSync(storePath)) throw new DogearError('file/unreadable', `There is no store at ${storePath} yet.`);
      const [checkup] = (await import('../../core/store/doctor.ts')).examine({ storePath });
      run.print(checkup as Checkup, describeCheckup);
      if (checkup?.problems.length) process.exitCode = 1;
    });
}
