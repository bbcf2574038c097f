export const readSourcesTask = {
  name: 'readSources',
  load: async () => (await import('./read-files.ts')).readFiles,
};
