import { join } from 'node:path';
import { namesIn, type SessionSource } from '../source.ts';

export const claudeCode: SessionSource = {
  kind: 'claude-code',
  homes: ['.claude', '.config/claude'],
  movedBy: { variable: 'CLAUDE_CONFIG_DIR' },
  // A project's folder is named after its path, with dashes for what is not a letter or a digit.
  isRoot: (folder) => namesIn(join(folder, 'projects')).some((name) => /^(-|[A-Za-z]--)/.test(name)),
  sessionFiles: ['projects/*/*.jsonl', 'projects/*/*/subagents/**/agent-*.jsonl'],
  recognises: (head) =>
    /"(parentUuid|leafUuid|isSidechain)"\s*:|"type"\s*:\s*"(file-history-snapshot|queue-operation|permission-mode)"/.test(
      head,
    ),
  resumeWith: (id) => ['claude', '--resume', id],
  loadReader: async () => ({ transcripts: (await import('./reader.ts')).claudeCodeReader() }),
};
