export const readTasksTask = {
  name: 'readTasks',
  churns: true as const,
  load: async () => (await import('./read-tasks.ts')).readTasks,
};
