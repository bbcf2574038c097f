export const readSourcesTask = {
  name: 'readSources',
  churns: true as const,
  load: async () => (await import('./read-files.ts')).readFiles,
};
