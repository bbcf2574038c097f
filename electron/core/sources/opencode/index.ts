import { basename, join } from 'node:path';
import { namesIn, type SessionSource } from '../source.ts';

export const opencode: SessionSource = {
  kind: 'opencode',
  homes: ['.local/share/opencode'],
  movedBy: { variable: 'XDG_DATA_HOME', below: 'opencode' },
  isRoot: (folder) =>
    namesIn(folder).some((name) => /^opencode.*\.db$/.test(name)) ||
    namesIn(join(folder, 'storage')).includes('session'),
  sessionFiles: ['opencode*.db', 'storage/session/*/*.json', 'project/*/storage/session/info/*.json'],
  spilledFiles: ['tool-output/*'],
  // A new message is a new file in a folder of the session's own.
  companions: (path) => (path.endsWith('.json') ? [join(path, '../../../message', basename(path, '.json'))] : []),
  recognises: (head, name) =>
    head.startsWith('SQLite format 3')
      ? /^opencode.*\.db$/.test(name) || /time_archived|session_message/.test(head)
      : /^\{\s*"id"\s*:\s*"ses_/.test(head),
  resumeWith: (id) => ['opencode', '--session', id],
  stillHas: async (path, id) => (await import('./format.ts')).stillHas(path, id),
  nameBelow: /(?:project\/[^/]+\/)?storage\/session\/[^/]+\/[^/]+\.json$/,
  readerVersion: 1,
  loadReader: async () => ({ format: (await import('./format.ts')).openCodeFormat }),
};
