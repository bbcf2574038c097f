export const readSourcesTask = {
  name: 'readSources',
  churns: true as const,
  load: async () => (await import('./read-files.ts')).readFiles,
};

export const putBackTask = {
  name: 'putBack',
  priority: 'urgent' as const,
  load: async () => (await import('./original-files.ts')).putBack,
};

export const exportOriginalTask = {
  name: 'exportOriginal',
  load: async () => (await import('./original-files.ts')).exportOriginal,
};

export const readEarlierTextsTask = {
  name: 'readEarlierTexts',
  priority: 'urgent' as const,
  load: async () => (await import('./original-files.ts')).readEarlierTexts,
};
