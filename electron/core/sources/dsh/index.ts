import { namesIn, type SessionSource } from '../source.ts';
import { findLogs } from './discover.ts';
import { whyStale } from './home.ts';
import { probe } from './probe.ts';

/** DeepSeek Harness. Its logs are in Dogear's own format, and are stored as they are. */
export const dsh: SessionSource = {
  kind: 'dsh',
  homes: ['.dsh'],
  movedBy: { variable: 'DSH_HOME' },
  isRoot: (folder) => ['storages', 'sessions'].every((name) => namesIn(folder).includes(name)),
  findFiles: findLogs,
  whyStale,
  sideFiles: ['storages/schedule.json', 'storages/workspace.json'],
  recognises: (head) => /^(?=[^\n]*"type"\s*:\s*"session")(?=[^\n]*"createdAt"\s*:)/.test(head),
  probe,
  readerVersion: 0,
  loadReader: async () => ({ logs: (await import('./reader.ts')).sessionsIn }),
  openSideFiles: async (context) => new (await import('./side-files.ts')).DshSideFiles(context),
};
