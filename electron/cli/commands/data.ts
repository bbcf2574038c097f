import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { hasCode } from '../../../shared/errors.ts';
import type { Checkup, WrittenBackup, WrittenExport } from '../../../shared/transfer.ts';
import { CommandError } from '../command-error.ts';
import { whileWriting } from '../interruption.ts';
import type { Invocation } from '../invocation.ts';
import { count, lines, localTime, table, warn } from '../output.ts';
import { type RestoreFlags, restoreBackup } from './restore-backup.ts';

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

/** A store that cannot be opened for writing, say for want of room to upgrade it, can still be copied. */
async function backUp(run: Invocation, path: string): Promise<WrittenBackup> {
  try {
    return await run.call('backup.write', { path });
  } catch (error) {
    const storePath = (await import('../../core/store/open-store.ts')).storePath(run.dataDir);
    if (!hasCode(error, 'store/unwritable') || !existsSync(storePath)) throw error;
    const [written] = (await import('../../core/backup/backup-files.ts')).writeBackup({ storePath, path });
    return written as WrittenBackup;
  }
}

function describeExport({ path, masked, pictures }: WrittenExport): string {
  const more = [pictures && `Its pictures are in ${pictures}.`, masked && `Masked ${count(masked, 'key')}.`];
  return [`Wrote ${path}.`, ...more.filter(Boolean)].join(' ');
}

export function addDataCommands(program: Command, run: Invocation): void {
  program
    .command('export')
    .description('write a session as a log that dsh can open, or as Markdown')
    .argument('<session>')
    .requiredOption('--out <file>', 'a name ending in .md gives Markdown; in .zstd, a compressed log')
    .addOption(new Option('--format <format>').choices(['log', 'markdown']))
    .option('--everything', 'in a log, keep the text of removed notes and earlier versions')
    .addOption(
      new Option('--original', 'write the files of another agent’s session into the folder that --out names').conflicts(
        ['format', 'everything'],
      ),
    )
    .action(
      async (
        name: string,
        { out, original, ...options }: { out: string; original?: true; format?: 'log' | 'markdown'; everything?: true },
      ) => {
        const sessionId = await run.session(name);
        if (original)
          return run.print(await run.call('session.exportOriginal', { sessionId, path: resolve(out) }), ({ paths }) =>
            lines(paths.map((path) => `Wrote ${path}.`)),
          );
        run.print(
          await whileWriting(resolve(out), (path) => run.call('session.export', { sessionId, path, ...options })),
          describeExport,
        );
      },
    );
  const backup = program.command('backup').description('back everything up to one file, and restore it');
  backup
    .command('create', { isDefault: true })
    .description('write a backup; Dogear may be running')
    .requiredOption('--out <file>')
    .action(async ({ out }: { out: string }) => {
      const written = await whileWriting(resolve(out), (path) => backUp(run, path));
      if (written.warning) warn(written.warning);
      run.print(written, ({ path }) => `Wrote ${path}.`);
    });
  backup
    .command('list')
    .description(
      'list the automatic backups and those that you have saved, newest first, and then what restoring has set aside',
    )
    .action(async () => {
      const { listBackups, listSetAside } = await import('../../core/store/backup-list.ts');
      const backups = listBackups(run.dataDir);
      const setAside = listSetAside(run.dataDir);
      const rows = setAside.map(({ madeAt, bytes, path }) => [localTime(madeAt), `${Math.ceil(bytes / 1e6)} MB`, path]);
      run.print([...backups, ...setAside], () =>
        lines([
          table(
            backups.map(({ madeAt, path }) => [localTime(madeAt), path]),
            { empty: 'No backups.' },
          ),
          rows.length > 0 && lines(['\nSet aside by restoring:', table(rows)]),
        ]),
      );
    });
  backup
    .command('restore')
    .description('put a backup in place, and set the present data aside')
    .argument('[file]', 'by default the newest one that can be used')
    .option('--dry-run', 'only name the sessions that it would take away, and those deleted for good since')
    .option(
      '--bring-back <session>',
      'also one that was deleted for good since; may be repeated',
      (name, names: string[] = []) => [...names, name],
    )
    .option('--yes', 'do not ask')
    .action((file: string | undefined, flags: RestoreFlags) => restoreBackup(run, file, flags));
  program
    .command('doctor')
    .description('check the store, and name what is damaged; changes nothing')
    .action(async () => {
      const store = await import('../../core/store/open-store.ts');
      const storePath = store.storePath(run.dataDir);
      store.refuseLostStore(storePath);
      if (!existsSync(storePath)) throw new CommandError('file/unreadable', `There is no store at ${storePath} yet.`);
      const [checkup] = (await import('../../core/backup/doctor.ts')).examine({ storePath });
      run.print(checkup as Checkup, describeCheckup);
      if (checkup?.problems.length) process.exitCode = 1;
    });
}
