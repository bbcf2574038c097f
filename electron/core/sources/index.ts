import { resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { sourceCalls } from '../../../shared/api/source-calls.ts';
import { DogearError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { CopiesLeft } from '../../../shared/transfer.ts';
import type { SourcesPort } from '../activity/context.ts';
import type { Feature } from '../base/feature.ts';
import type { Transaction } from '../base/queue.ts';
import type { SettingsStore } from '../base/settings.ts';
import { OriginalRows } from '../originals/original-rows.ts';
import { Repositories } from '../repositories/index.ts';
import type { Messages } from '../workspace/messages.ts';
import type { SessionRow } from '../workspace/session-rows.ts';
import type { WorkspaceEvents } from '../workspace/workspace-events.ts';
import { Callers } from './callers.ts';
import { Following } from './following.ts';
import { ImportRows } from './import-rows.ts';
import { Importer, type ImporterDependencies } from './importer.ts';
import { Keeping } from './keeping.ts';
import { sourceOf } from './registry.ts';
import { Rereading } from './rereading.ts';
import { expectEcho } from './sent-prompts.ts';
import { filesOf, livePath, shellOf, type Whereabouts, wayBack, whereabouts } from './way-back.ts';

interface Dependencies extends Omit<ImporterDependencies, 'imports' | 'originals' | 'storePath' | 'repositories'> {
  messages: Messages;
  eraseQuotes(transaction: Transaction, sessionId: string, messageId: string): void;
  /** Clears an erased message out of the store's journal, the search index and the copies of the store. */
  afterErasing(sessionId: string, messageId: string): Promise<CopiesLeft>;
  db: Database;
  usersEnv(): Promise<NodeJS.ProcessEnv>;
  home: string | undefined;
  settings: SettingsStore;
  workspaceEvents: WorkspaceEvents;
}

interface Sources extends Feature<typeof sourceCalls>, SourcesPort {
  following: Following;
  /** Reads one session's files now, followed or not. False if they could not be read. */
  catchUp(sessionId: string): Promise<boolean>;
  /** Dogear is sending this prompt to the session's agent. Null once no record of it can come any more. */
  expectEcho(sessionId: string, text: string | null): void;
  whereIs(sessionId: string): Promise<Whereabouts>;
  /** If its agent can take one back. */
  putBack(sessionId: string): Promise<void>;
  rereading: Rereading;
}

export function openSources({
  db,
  usersEnv,
  home,
  settings,
  workspaceEvents,
  messages,
  eraseQuotes,
  afterErasing,
  ...given
}: Dependencies): Sources {
  const { clock, queue, notices, logs, sessions, openTurns } = given;
  const stores = { imports: new ImportRows(db), originals: new OriginalRows(db), storePath: db.name };
  const { imports } = stores;
  const repositories = new Repositories(db, queue, sessions);
  const importer = new Importer({ ...given, ...stores, repositories });
  const rereading = new Rereading(imports, importer);
  const following = new Following({ clock, queue, notices, settings, imports, importer, usersEnv, home });
  workspaceEvents.on('workspace/session-delete', (_transaction, sessionId) => void imports.markDeleted(sessionId));
  notices.subscribe((notice) => {
    if (notice.type === 'work.changed' && !notice.work.running)
      following.each((follower) => follower.importSkippedFiles());
  });
  /** Under the id by which its agent knows it now. */
  const inSource = (sessionId: string): SessionRow => {
    const row = sessions.require(sessionId);
    const { sourceKind: kind, sourceId } = row;
    return {
      ...row,
      sourceId: (kind && sourceId && imports.progressOf({ kind, sourceId })?.progress.resumeId) || sourceId,
    };
  };
  const pathOf = (sessionId: string): string | undefined => {
    const { sourceKind } = sessions.require(sessionId);
    const path = imports.pathOf(sessionId);
    return sourceKind && path ? livePath(sourceOf(sourceKind), path, () => imports.filesOf(sessionId)) : path;
  };
  const whereIs = async (sessionId: string): Promise<Whereabouts> =>
    whereabouts(inSource(sessionId), pathOf(sessionId), { home, env: await usersEnv() });
  const keeping = new Keeping({ ...stores, queue, logs, sessions, messages, eraseQuotes, rereading, whereIs });
  const catchUp = async (sessionId: string): Promise<boolean> => {
    const { sourceKind, sourceId } = inSource(sessionId);
    const path = pathOf(sessionId);
    if (!sourceKind || !sourceId || !path) return false;
    const options = { following: 'catching-up', signal: new AbortController().signal } as const;
    const { busy, report } = await importer.follow(path, filesOf(sourceOf(sourceKind), path, sourceId), options);
    return busy.size === 0 && report.failed.every((failure) => (failure.sessionId ?? sourceId) !== sourceId);
  };
  const callers = new Callers({ ...given, imports, importer, following, home, catchUp });
  return {
    following,
    catchUp,
    probeOf: (kind) => sourceOf(kind).probe,
    placeOf: (sessionId) => imports.placeOf(sessionId),
    sessionFor: (kind, sourceId) => imports.sessionFor({ kind, sourceId }),
    expectEcho: (sessionId, text) => expectEcho(imports, sessionId, text),
    whereIs,
    async putBack(sessionId) {
      if (!keeping.whyNotBack(sessions.require(sessionId))) await keeping.putBack(sessionId);
    },
    rereading,
    handlers: {
      'import.run': (request) => importer.run({ ...request, paths: request.paths.map((path) => resolve(path)) }),
      'import.cancel': () => importer.cancel(),

      'session.wayBack': async ({ sessionId }) => {
        const way = wayBack(inSource(sessionId), await whereIs(sessionId), shellOf(process.platform, await usersEnv()));
        const whyNotBack = way.isGone && keeping.whyNotBack(sessions.require(sessionId));
        return {
          ...way,
          ...(whyNotBack && { whyNotBack }),
          ...(keeping.hasEarlierTexts(sessionId) && { hasEarlierTexts: true }),
        };
      },
      'source.putBack': async ({ sessionId }) => {
        const paths = await keeping.putBack(sessionId);
        const { sourceKind, updatedAt } = sessions.require(sessionId);
        const caution = keeping.isPartial(sessionId)
          ? worded('sources.onlyPartKept')
          : sourceKind && sourceOf(sourceKind).cautionOnPuttingBack?.(clock.now() - updatedAt);
        return { paths, ...(caution && { caution }) };
      },
      'session.exportOriginal': async ({ sessionId, path }) => ({
        paths: await keeping.export(sessionId, resolve(path)),
      }),
      'session.earlierTexts': ({ sessionId }) => keeping.earlierTexts(sessionId),
      'session.eraseMessage': (name) => keeping.erase(name).then(() => afterErasing(name.sessionId, name.messageId)),
      'source.findCaller': (clues) => callers.find(clues),
      'source.asksPermission': async ({ kind, sourceId, ...call }) => {
        const at = clock.now();
        const sessionId = await callers.readFollowed({ kind, sourceId });
        if (sessionId) await given.activity.takeHook(sessionId, { ...call, at });
        return null;
      },
      'source.catchUp': async ({ sessionIds }) => {
        for (const id of following.isBehind ? sessionIds : [])
          if (given.activity.isFollowed(id)) await catchUp(id).catch(() => {});
        return null;
      },
      'source.list': () => following.list(),
      'source.follow': ({ path, archiveIdle = false, kind }) => following.follow(resolve(path), archiveIdle, kind),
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
      await keeping.finishErasing(imports.owingErasure());
      await repositories.locate();
    },
    start: () => {
      openTurns.start();
      following.start();
      // What is followed comes first, so that a prompt typed meanwhile brings its session back from the archive.
      rereading.start(following.whenListed());
    },
    wake: () => following.each((follower) => follower.wake()),
    stop: () => {
      openTurns.stop();
      return Promise.all([rereading.stop(), following.stop(), importer.cancel()]);
    },
  };
}
