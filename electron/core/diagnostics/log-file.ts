import { appendFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Recorder } from './entries.ts';

export const LARGEST_LOG = 512 * 1024;
const OLDER_FILES = 2;

export function logPath(dataDir: string, age = 0): string {
  return join(dataDir, 'diagnostics', age === 0 ? 'dogear.log' : `dogear.${age}.log`);
}

function rotate(dataDir: string): void {
  for (let age = OLDER_FILES; age > 0; age--) {
    if (existsSync(logPath(dataDir, age - 1))) renameSync(logPath(dataDir, age - 1), logPath(dataDir, age));
  }
}

/** Writes a line of JSON for each entry. It holds no file open and no buffer, so threads share it and a crash loses nothing. */
export function diagnosticLog(dataDir: string): Recorder {
  const path = logPath(dataDir);
  return (entry) => {
    try {
      // Not recursive: a data folder that has been removed must not come back.
      if (!existsSync(dirname(path))) mkdirSync(dirname(path), { mode: 0o700 });
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= LARGEST_LOG) rotate(dataDir);
      const line = JSON.stringify({ at: new Date().toISOString(), pid: process.pid, ...entry });
      appendFileSync(path, `${line}\n`, { mode: 0o600 });
    } catch {
      // A log that cannot be written must not stop a reminder.
    }
  };
}
