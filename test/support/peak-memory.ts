import { readFileSync } from 'node:fs';

/** The most that this process has held. On Linux, `maxRSS` starts at whatever its parent held. */
export function peakMebibytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS / 1024;
  return Number(/^VmHWM:\s+(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'))[1]) / 1024;
}
