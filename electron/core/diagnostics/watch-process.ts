import type { Recorder } from './entries.ts';
import { faultOf } from './fault.ts';
import { versions } from './versions.ts';

let watching = false;

/** Records this process's start, and any error that nothing catches. What such an error does is left unchanged. */
export function watchProcess(role: 'app' | 'serve', record: Recorder): void {
  // `serve` comes back here after each hand-over.
  if (watching) return;
  watching = true;
  record({ event: 'started', role, versions: versions() });
  const part = role === 'app' ? 'shell' : role;
  process.on('uncaughtExceptionMonitor', (error) => record({ event: 'crashed', part, ...faultOf(error) }));
}
