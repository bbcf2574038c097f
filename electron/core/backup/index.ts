import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { backupCalls } from '../../../shared/api/backup-calls.ts';
import { invalidArgument } from '../../../shared/api/refusal.ts';
import { verbatim } from '../../../shared/locales/wording.ts';
import { displayTitle } from '../../../shared/session/summary.ts';
import type { BackupCopies, CopiesLeft } from '../../../shared/transfer.ts';
import type { Clock } from '../base/clock.ts';
import type { Feature } from '../base/feature.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import { resultOf } from '../base/threads.ts';
import { listSetAside } from '../store/backup-list.ts';
import { runOnStore } from '../store/store-tasks.ts';
import type { SessionRows } from '../workspace/session-rows.ts';
import { Backups } from './backups.ts';
import { eraseMessageCopiesTask, examineTask, exportSessionTask } from './tasks.ts';

interface Dependencies {
  db: Database;
  clock: Clock;
  notices: NoticeBoard;
  sessions: SessionRows;
}

interface BackupFeature extends Feature<typeof backupCalls> {
  /** For sessions that have just been deleted for good. */
  eraseCopies(sessionIds: string[]): Promise<CopiesLeft>;
  eraseMessageCopies(sessionId: string, messageId: string): Promise<CopiesLeft>;
}

export function openBackup({ db, clock, notices, sessions }: Dependencies): BackupFeature {
  const storePath = db.name;
  const backups = new Backups(db, clock, notices);
  const copiesOf = async (sessionIds: string[]): Promise<BackupCopies> =>
    (await import('./deleted-copies.ts')).copiesInBackups(dirname(storePath), sessionIds, clock.now());
  return {
    eraseCopies: async (sessionIds) => ({
      notErasedFrom: await backups.eraseDeletedCopies(),
      ...(await copiesOf(sessionIds)),
    }),
    eraseMessageCopies: async (sessionId, messageId) => ({
      notErasedFrom: await resultOf(runOnStore(eraseMessageCopiesTask, { storePath, sessionId, messageId })),
      ...(await copiesOf([sessionId])),
    }),
    handlers: {
      'backup.setAside': () => listSetAside(dirname(storePath)),
      'backup.copiesOf': ({ sessionIds }) => copiesOf(sessionIds),
      'backup.write': ({ path }) => backups.write(path),
      'store.examine': () => resultOf(runOnStore(examineTask, { storePath })),
      'session.export': ({ sessionId, path, everything = false, ...given }) => {
        const format = given.format ?? (/\.(md|markdown)$/i.test(path) ? 'markdown' : 'log');
        if (everything && format !== 'log')
          throw invalidArgument(verbatim('--everything is for a log. Markdown has what the conversation shows.'));
        const title = displayTitle(sessions.require(sessionId));
        return resultOf(runOnStore(exportSessionTask, { storePath, sessionId, path, format, title, everything }));
      },
    },
    start: () => backups.start(),
    stop: () => backups.stop(),
  };
}
