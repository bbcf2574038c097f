import { resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { sourceCalls } from '../../../shared/api/source-calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Feature } from '../base/feature.ts';
import type { SettingsStore } from '../base/settings.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { findDshHome } from './discovery.ts';
import { Following } from './following.ts';
import { ImportRows } from './import-rows.ts';
import { Importer, type ImporterDependencies } from './importer.ts';
import { sourceOf } from './registry.ts';
import { expectEcho } from './sent-prompts.ts';
import { filesOf, shellOf, type Whereabouts, wayBack, whereabouts } from './way-back.ts';

interface Dependencies extends Omit<ImporterDependencies, 'imports' | 'storePath'> {
  db: Database;
  usersEnv(): Promise<NodeJS.ProcessEnv>;
  home: string | undefined;
  settings: SettingsStore;
  workspaceEvents: WorkspaceEvents;
}

interface Sources extends Feature<typeof sourceCalls> {
  following: Following;
  /** Reads one session's files now, followed or not. False if they could not be read. */
  catchUp(sessionId: string): Promise<boolean>;
  /** Dogear is sending this prompt to the session's agent. Null once no record of it can come any more. */
  expectEcho(sessionId: string, text: string | null): void;
  whereIs(sessionId: string): Promise<Whereabouts>;
}

export function openSources({ db, usersEnv, home, settings, workspaceEvents, ...given }: Dependencies): Sources {
  const { clock, queue, notices, sessions, openTurns } = given;
  const imports = new ImportRows(db);
  const importer = new Importer({ ...given, imports, storePath: db.name });
  const following = new Following({ clock, queue, notices, settings, imports, importer, usersEnv, home });
  workspaceEvents.on('workspace/session-delete', (_transaction, sessionId) => void imports.markDeleted(sessionId));
  notices.subscribe((notice) => {
    if (notice.type === 'work.changed' && !notice.work.running)
      following.each((follower) => follower.importSkippedFiles());
  });
  const whereIs = async (sessionId: string): Promise<Whereabouts> =>
    whereabouts(sessions.require(sessionId), imports.pathOf(sessionId), { home, env: await usersEnv() });
  return {
    following,
    async catchUp(sessionId) {
      const [{ sourceKind, sourceId }, path] = [sessions.require(sessionId), imports.pathOf(sessionId)];
      if (!sourceKind || !sourceId || !path) return false;
      const options = { following: 'catching-up', signal: new AbortController().signal } as const;
      const { busy, report } = await importer.follow(path, filesOf(sourceOf(sourceKind), path, sourceId), options);
      return busy.size === 0 && report.failed.every((failure) => (failure.sessionId ?? sourceId) !== sourceId);
    },
    expectEcho: (sessionId, text) => expectEcho(imports, sessionId, text),
    whereIs,
    handlers: {
      'import.run': (request) => importer.run({ ...request, paths: request.paths.map((path) => resolve(path)) }),
      'import.cancel': () => importer.cancel(),
      'import.findHome': async () => (home ? findDshHome(home, await usersEnv()) : null),

      'session.wayBack': async ({ sessionId }) =>
        wayBack(sessions.require(sessionId), await whereIs(sessionId), shellOf(process.platform, await usersEnv())),
      'source.list': () => following.list(),
      'source.follow': ({ path, archiveIdle = false }) => following.follow(resolve(path), archiveIdle),
      'source.followListed': async ({ path, archiveIdle = false }) => {
        if (!(await following.list()).some((folder) => folder.path === path))
          throw new DogearError('api/forbidden', worded('sources.notListed'));
        return following.follow(path, archiveIdle);
      },
      'source.unfollow': ({ path }) => following.unfollow(resolve(path)),
    },
    recover: async () => {
      await importer.tidy();
      await openTurns.closeIdle();
    },
    start: () => {
      openTurns.start();
      following.start();
    },
    wake: () => following.each((follower) => follower.wake()),
    stop: () => {
      openTurns.stop();
      return Promise.all([following.stop(), importer.cancel()]);
    },
  };
}
