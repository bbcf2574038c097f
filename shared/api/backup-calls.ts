import { z } from 'zod';
import { MOST_SESSIONS_AT_ONCE } from '../limits.ts';
import type { BackupCopies, Checkup, SetAside, WrittenBackup, WrittenExport } from '../transfer.ts';
import { id, path } from './arguments.ts';
import { takes } from './call.ts';

export const exportFormat = z.enum(['log', 'markdown']);

export const backupCalls = {
  /** The format goes by the file's ending, unless it is given. */
  'session.export': takes(
    { sessionId: id, path, format: exportFormat.optional(), everything: z.boolean().optional() },
    { long: true },
  ).gives<WrittenExport>(),
  'backup.write': takes({ path }, { long: true }).gives<WrittenBackup>(),
  'backup.copiesOf': takes(
    { sessionIds: z.array(id).max(MOST_SESSIONS_AT_ONCE) },
    { page: true },
  ).gives<BackupCopies>(),
  'backup.setAside': takes({}, { page: true }).gives<SetAside[]>(),
  'store.examine': takes({}, { page: true }).gives<Checkup>(),
};
