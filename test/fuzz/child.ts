// Feeds one target. Each input is saved before it is tried, so that it is known even if it ends the process.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DogearError } from '../../shared/errors.ts';
import { peakMebibytes } from '../support/peak-memory.ts';
import { randomFrom } from '../support/random.ts';
import { FAULTY } from './targets/faulty.ts';

const TARGETS = {
  'log lines': async (folder) => (await import('./targets/log-lines.ts')).logLines(folder),
  'zstd framing': async (folder) => (await import('./targets/zstd-framing.ts')).zstdFraming(folder),
  'agents’ files': async (folder) => (await import('./targets/agent-files.ts')).agentFiles(folder),
  'packed rows': async () => (await import('./targets/packed-rows.ts')).packedRows(),
  phrases: async () => (await import('./targets/phrases.ts')).phrases(),
  'task files': async (folder) => (await import('./targets/task-files.ts')).taskFiles(folder),
  'synced to-dos': async (folder) => (await import('./targets/synced-todos.ts')).syncedTodos(folder),
  'RPC requests': async (folder) => (await import('./targets/rpc-requests.ts')).rpcRequests(folder),
  'RPC replies': async (folder) => (await import('./targets/rpc-replies.ts')).rpcReplies(folder),
  ...FAULTY,
};

function isNamed(error) {
  return error instanceof DogearError && typeof error.code === 'string' && error.code !== 'internal';
}

async function feed({ target, seed, numRuns, folder, mostMebibytes }) {
  const { generate, run } = await TARGETS[target](folder);
  const report = { values: 0, refusals: 0, findings: {} };
  for (let number = 0; number < numRuns; number++) {
    const input = generate(randomFrom(seed, target, number), number);
    const shown =
      `input ${number}: ${Buffer.isBuffer(input) ? input.toString(target.includes('zstd') ? 'hex' : 'utf8') : JSON.stringify(input)}`.slice(
        0,
        3000,
      );
    writeFileSync(join(folder, 'trying'), shown);
    try {
      await run(input);
      report.values++;
    } catch (error) {
      if (isNamed(error)) report.refusals++;
      // One input for each kind of fault.
      else report.findings[String(error.stack).slice(0, 500).replace(/\d+/g, 'N')] ??= shown;
    }
    if (peakMebibytes() > mostMebibytes) throw new Error('It passed the cap on memory');
  }
  writeFileSync(join(folder, 'report'), JSON.stringify(report));
  process.exit(0);
}

void feed(JSON.parse(process.argv[2]));
