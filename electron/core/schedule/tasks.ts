export const readTimesTask = {
  name: 'readTimes',
  priority: 'urgent' as const,
  load: async () => (await import('./readings.ts')).readTimes,
};
