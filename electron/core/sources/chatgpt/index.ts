import type { SessionSource } from '../source.ts';

export const chatgpt: SessionSource = {
  kind: 'chatgpt',
  homes: [],
  looseFiles: ['conversations*.json', 'conversations*.zip'],
  recognises: (head) => /^[[{]/.test(head) && /"(mapping|current_node|default_model_slug)"\s*:/.test(head),
  webAddress: (id) => `https://chatgpt.com/c/${encodeURIComponent(id)}`,
  readerVersion: 2,
  loadReader: async () => ({ format: (await import('./reader.ts')).chatGptFormat }),
};
