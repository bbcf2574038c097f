export const readContentsTask = {
  name: 'readContents',
  priority: 'urgent' as const,
  load: async () => (await import('./read-contents.ts')).readContents,
};
