import { basename, dirname, join } from 'node:path';
import { namesIn, type SessionSource } from '../source.ts';
import { probe } from './probe.ts';

const ROLLOUTS = ['rollout-*.jsonl', 'rollout-*.jsonl.zst', 'rollout-*.json'];

export const codex: SessionSource = {
  kind: 'codex',
  homes: ['.codex'],
  movedBy: { variable: 'CODEX_HOME' },
  isRoot: (folder) =>
    namesIn(folder).includes('archived_sessions') ||
    namesIn(join(folder, 'sessions')).some(
      (year) => /^20\d\d$/.test(year) && namesIn(join(folder, 'sessions', year)).some((month) => /^\d\d$/.test(month)),
    ),
  sessionFiles: ROLLOUTS.flatMap((name) => [`sessions/**/${name}`, `archived_sessions/${name}`]),
  sideFiles: ['session_index.jsonl', 'state_*.sqlite'],
  looseFiles: ROLLOUTS,
  recognises: (head, name) =>
    /^rollout-.*\.zst$/.test(name) ||
    /"type"\s*:\s*"session_meta"|^\{\s*"id"\s*:[^\n]*"instructions"\s*:|^\{\s*"session"\s*:\s*\{/.test(head),
  resumeWith: (id) => ['codex', 'resume', id],
  archive: {
    holds: (path) => basename(dirname(path)) === 'archived_sessions',
    bringBack: (id) => ['codex', 'unarchive', id],
  },
  nameBelow: /(?:sessions(?:\/\d+)*|archived_sessions)\/rollout-[^/]+\.json(?:l|l\.zst)?$/,
  takesBack: true,
  probe,
  readerVersion: 2,
  loadReader: async () => ({ format: (await import('./format.ts')).codexFormat() }),
};
