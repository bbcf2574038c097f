import { join } from 'node:path';
import { namesIn, type SessionSource } from '../source.ts';
import { probe } from './probe.ts';

export const claudeCode: SessionSource = {
  kind: 'claude-code',
  homes: ['.claude', '.config/claude'],
  movedBy: { variable: 'CLAUDE_CONFIG_DIR' },
  // A project's folder is named after its path, with dashes for what is not a letter or a digit.
  isRoot: (folder) => namesIn(join(folder, 'projects')).some((name) => /^(-|[A-Za-z]--)/.test(name)),
  sessionFiles: ['projects/*/*.jsonl', 'projects/*/*/subagents/**/agent-*.jsonl'],
  spilledFiles: ['projects/*/*/tool-results/*'],
  recognises: (head) =>
    /"(parentUuid|leafUuid|isSidechain)"\s*:|"type"\s*:\s*"(file-history-snapshot|queue-operation|permission-mode)"/.test(
      head,
    ),
  resumeWith: (id) => ['claude', '--resume', id],
  nameBelow: /projects\/[^/]+\/(?:[^/]+\/subagents\/(?:[^/]+\/)*)?[^/]+\.jsonl$/,
  sideFileName: /projects\/.*(\/tool-results\/[^/]+|\.meta\.json)$/,
  takesBack: true,
  probe,
  readerVersion: 3,
  loadReader: async () => ({ format: (await import('./format.ts')).claudeCodeFormat() }),
};
