import { join } from 'node:path';
import { DAY } from '../../../../shared/instants.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { namesIn, type SessionSource } from '../source.ts';

export const geminiCli: SessionSource = {
  kind: 'gemini-cli',
  homes: ['.gemini'],
  movedBy: { variable: 'GEMINI_CLI_HOME', below: '.gemini' },
  isRoot: (folder) => namesIn(join(folder, 'tmp')).some((name) => namesIn(join(folder, 'tmp', name)).includes('chats')),
  sessionFiles: [
    'tmp/*/chats/session-*.json',
    'tmp/*/chats/session-*.jsonl',
    'tmp/*/chats/*/*.jsonl',
    'tmp/*/chats/*/*.json',
  ],
  looseFiles: ['session-*.json'],
  // A tool that sorts keys puts the messages before the id.
  recognises: (head) =>
    (/"sessionId"\s*:/.test(head.slice(0, 500)) && /"projectHash"\s*:/.test(head.slice(0, 500))) ||
    /^\{[^{[]{0,500}"messages"\s*:[\s\S]*"type"\s*:\s*"gemini"/.test(head),
  // Its files have only the start of the id in their names.
  nameHolds: (path, id) => path.includes(id.slice(0, 8)),
  resumeWith: (id) => ['gemini', '--resume', id],
  nameBelow: /tmp\/[^/]+\/chats\/(?:[^/]+\/)?[^/]+\.jsonl?$/,
  takesBack: true,
  // Its clean-up goes by the dates inside a log.
  cautionOnPuttingBack: (idleFor) => (idleFor > 30 * DAY ? worded('sources.geminiDeletesAgain') : undefined),
  readerVersion: 1,
  loadReader: async () => ({ format: (await import('./format.ts')).geminiFormat }),
};
