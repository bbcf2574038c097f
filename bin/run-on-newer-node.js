const { spawn } = require('node:child_process');
const { constants } = require('node:os');
const { join } = require('node:path');
const { newerNode } = require('./newer-node.js');

/** @param {Error} error */
function giveUp({ message }) {
  console.error(`dogear: cannot run on Node ${process.versions.node}: ${message}`);
  process.exitCode = 1;
}

/** @param {string} node */
function runOn(node) {
  const child = spawn(node, [join(__dirname, 'dogear.js'), ...process.argv.slice(2)], {
    env: { ...process.env, DOGEAR_RELAUNCHED: '1' },
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  for (const signal of /** @type {const} */ (['SIGTERM', 'SIGHUP'])) process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl+C to both processes, and a second one would cut a clean stop short.
  process.on('SIGINT', () => [0, 1, 2].some(require('node:tty').isatty) || child.kill('SIGINT'));
  child.on('error', giveUp);
  child.on('exit', (status, signal) => process.exit(status ?? 128 + (signal ? constants.signals[signal] : 0)));
}

newerNode().then(runOn).catch(giveUp);
