import { app } from 'electron';
import type { Recorder } from '../core/diagnostics/entries.ts';
import { faultOf } from '../core/diagnostics/fault.ts';
import { watchProcess } from '../core/diagnostics/watch-process.ts';

/** Records the app's start, and the crashes of its processes. */
export function watchShell(record: Recorder): void {
  watchProcess('app', record);
  // Electron only warns of these, so they never count as uncaught.
  process.on('unhandledRejection', (error) => {
    console.error(error);
    record({ event: 'crashed', part: 'shell', ...faultOf(error) });
  });
  const gone = (part: string, { reason, exitCode }: { reason: string; exitCode: number }): void => {
    if (reason !== 'clean-exit') record({ event: 'process-gone', part, reason, exitCode });
  };
  app.on('render-process-gone', (_event, _contents, details) => gone('window', details));
  app.on('child-process-gone', (_event, details) => gone(details.type, details));
}
