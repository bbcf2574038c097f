/** The work that runs beside the writer. Each task is a generator, so that its caller sets the pace and can stop it. */
const TASKS = {
  readSources: async () => (await import('../transfer/logs/read-sources.ts')).readSources,
  exportSession: async () => (await import('../transfer/export/export-session.ts')).exportSession,
  writeBackup: async () => (await import('../store/backup-files.ts')).writeBackup,
  serveSearches: async () => (await import('../search/service.ts')).serveSearches,
  examine: async () => (await import('../store/doctor.ts')).examine,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type ArgsOfTask<Name extends TaskName> = Parameters<Task<Name>>[0];
export type YieldOfTask<Name extends TaskName> = ReturnType<Task<Name>> extends Generator<infer Value> ? Value : never;

export async function startTask(name: TaskName, args: unknown): Promise<Generator<unknown>> {
  return (await TASKS[name]())(args as never);
}
