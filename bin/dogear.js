#!/usr/bin/env node
// Plain JavaScript, so that a Node too old for the command can still find a newer one.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const NEEDED_NODE = 24;
const cli = new URL('../out/main/cli.js', import.meta.url);

if (!existsSync(cli)) {
  console.error('dogear: not built yet. Run "npm run build" first.');
  process.exitCode = 1;
} else if (Number.parseInt(process.versions.node, 10) >= NEEDED_NODE) {
  // Started by an older Node (below): if that one is killed outright, this one must not linger.
  if (process.env.DOGEAR_RELAUNCHED && process.channel) {
    process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
    process.channel.unref();
  }
  await import(cli.href);
} else {
  const { findNode } = await import('../scripts/toolchain/node.js');
  const { runAttached } = await import('../scripts/toolchain/processes.js');
  const node = findNode();
  if (node) {
    process.exitCode = await runAttached(node, [fileURLToPath(import.meta.url), ...process.argv.slice(2)], {
      env: { ...process.env, DOGEAR_RELAUNCHED: '1' },
      stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    });
  } else {
    console.error(`dogear: needs Node ${NEEDED_NODE} or later, and this is ${process.versions.node}.`);
    process.exitCode = 1;
  }
}
