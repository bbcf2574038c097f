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
import { shellOf, wayBack } from './way-back.ts';

interface Dependencies extends Omit<ImporterDependencies, 'imports' | 'storePath'> {
  db: Database;
  env: Record<string, string | undefined>;
  home: string | undefined;
  settings: SettingsStore;
  workspaceEvents: WorkspaceEvents;
}

interface Sources extends Feature<typeof sourceCalls> {
  following: Following;
}

export function openSources({ db, env, home, settings, workspaceEvents, ...given }: Dependencies): Sources {
  const { clock, queue, notices, sessions, openTurns } = given;
  const imports = new ImportRows(db);
  const importer = new Importer({ ...given, imports, storePath: db.name });
  const following = new Following({ clock, queue, notices, settings, imports, importer, env, home });
  workspaceEvents.on('workspace/session-delete', (_transaction, sessionId) => void imports.markDeleted(sessionId));
  notices.subscribe((notice) => {
    if (notice.type === 'work.changed' && !notice.work.running) following.each((follower) => follower.payWhatIsOwed());
  });
  return {
    following,
    handlers: {
      'import.run': (request) => importer.run({ ...request, paths: request.paths.map((path) => resolve(path)) }),
      'import.cancel': () => importer.cancel(),
      'import.findHome': () => findDshHome(env),

      'session.wayBack': ({ sessionId }) =>
        wayBack(sessions.require(sessionId), imports.pathOf(sessionId), shellOf(process.platform, env)),
      'source.list': () => following.list(),
      'source.follow': ({ path, archiveIdle = false }) => following.follow(resolve(path), archiveIdle),
      'source.followListed': ({ path, archiveIdle = false }) => {
        if (!following.list().some((folder) => folder.path === path))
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
