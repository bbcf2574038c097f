import type { SessionSource } from '../source.ts';

export const claudeAi: SessionSource = {
  kind: 'claude-ai',
  homes: [],
  looseFiles: ['conversations*.json', 'conversations*.zip'],
  recognises: (head) => /^[[{]/.test(head) && /"chat_messages"\s*:/.test(head),
  webAddress: (id) => `https://claude.ai/chat/${encodeURIComponent(id)}`,
  readerVersion: 1,
  loadReader: async () => ({ format: (await import('./reader.ts')).claudeAiFormat }),
};
