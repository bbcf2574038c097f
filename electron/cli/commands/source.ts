import { resolve } from 'node:path';
import type { Command } from 'commander';
import { inEnglish } from '../../../shared/locales/wording.ts';
import { LONG_IDLE_DAYS, SOURCE_NAMES, type SourceFolder } from '../../../shared/sources.ts';
import { connectToOwner } from '../../core/owner/api-client.ts';
import { CommandError } from '../command-error.ts';
import type { Invocation } from '../invocation.ts';
import { lines, type Text, table, warn } from '../output.ts';

function describeFolders(folders: SourceFolder[]): Text {
  const rows = folders.map(({ kind, path, followed, sessions }) => [
    SOURCE_NAMES[kind],
    followed ? 'yes' : 'no',
    String(sessions),
    path,
  ]);
  return table(rows, {
    head: ['AGENT', 'FOLLOWED', 'SESSIONS', 'FOLDER'],
    empty: 'No agent’s folder was found on this machine.',
  });
}

export function addSourceCommands(program: Command, run: Invocation): void {
  const source = program.command('source').description('keep other agents’ sessions, and keep them current');
  source
    .command('list')
    .description('list the agents on this machine, and the folders that are followed')
    .action(async () => {
      const folders = await run.call('source.list', {});
      run.print(folders, describeFolders);
      for (const { message } of folders.flatMap(({ failed = [] }) => failed)) warn(message);
    });
  source
    .command('follow')
    .description('keep a copy of each session in an agent’s folder, or in each agent’s of a home folder')
    .argument('<folder>')
    .option('--archive-idle', `put those that have been idle for ${LONG_IDLE_DAYS} days straight into the archive`)
    .action(async (path: string, { archiveIdle }: { archiveIdle?: true }) => {
      run.print(await run.call('source.follow', { path: resolve(path), archiveIdle }), describeFolders);
      using owner = await connectToOwner(run.dataDir);
      if (!owner)
        warn('The sessions arrive while the app or "dogear serve" is running. To have them now, use "dogear import".');
    });
  source
    .command('unfollow')
    .description('stop following a folder; its sessions stay')
    .argument('<folder>')
    .action(async (path: string) => {
      const followed = (folders: SourceFolder[]): number => folders.filter((folder) => folder.followed).length;
      const before = followed(await run.call('source.list', {}));
      const folders = await run.call('source.unfollow', { path: resolve(path) });
      if (followed(folders) === before) warn(`${resolve(path)} was not being followed.`);
      run.print(folders, describeFolders);
    });
  source
    .command('put-back')
    .description('write a session that its agent has deleted back to where it was; it never overwrites')
    .argument('<session>')
    .action(async (name: string) => {
      const sessionId = await run.session(name);
      const written = await run.call('source.putBack', { sessionId });
      const { command } = await run.call('session.wayBack', { sessionId });
      run.print(written, ({ paths }) =>
        lines([...paths.map((path) => `Wrote ${path}.`), command !== null && `Resume it with: ${command}`]),
      );
      if (written.caution) warn(inEnglish(written.caution));
    });
  source
    .command('resume')
    .description('print the command that resumes a session in its own agent, or an exported chat’s address')
    .argument('<session>')
    .action(async (name: string) => {
      const way = await run.call('session.wayBack', { sessionId: await run.session(name) });
      const answer = way.command ?? way.url;
      if (answer) return run.print(way, () => answer);
      const gone = way.whyNotBack ? inEnglish(way.whyNotBack) : 'To write it back, use "dogear source put-back".';
      const message = way.isGone ? `Its agent has deleted that session. ${gone}` : 'No agent can resume that session.';
      throw new CommandError('session/not-resumable', message);
    });
}
