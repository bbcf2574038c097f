export const readCalendarTask = {
  name: 'readCalendar',
  churns: true as const,
  load: async () => (await import('./read-entries.ts')).readEntries,
};
