import { readFileSync } from 'node:fs';
import { logPath } from '../../electron/core/diagnostics/log-file.ts';

export const logText = (dataDir, age = 0) => readFileSync(logPath(dataDir, age), 'utf8');
export const logEntries = (dataDir, age = 0) =>
  logText(dataDir, age)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
