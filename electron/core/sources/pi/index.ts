import { join } from 'node:path';
import { namesIn, type SessionSource } from '../source.ts';

export const pi: SessionSource = {
  kind: 'pi',
  homes: ['.pi/agent'],
  movedBy: { variable: 'PI_CODING_AGENT_DIR' },
  // dsh names its projects' folders in the same way, but has a folder for each session in them.
  isRoot: (folder) =>
    namesIn(join(folder, 'sessions')).some(
      (project) =>
        project.startsWith('--') &&
        namesIn(join(folder, 'sessions', project)).some((name) => /Z_.*\.jsonl$/.test(name)),
    ),
  sessionFiles: ['sessions/*/*.jsonl'],
  recognises: (head) =>
    /^(?=[^\n]*"type"\s*:\s*"session")(?=[^\n]*"timestamp"\s*:)(?![^\n]*"createdAt"\s*:)/.test(head),
  resumeWith: (id) => ['pi', '--session', id],
  nameBelow: /sessions\/[^/]+\/[^/]+\.jsonl$/,
  takesBack: true,
  readerVersion: 1,
  loadReader: async () => ({ format: (await import('./reader.ts')).piFormat }),
};
