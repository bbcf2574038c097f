const { existsSync } = require('node:fs');
const { enableCompileCache } = require('node:module');
const { join } = require('node:path');
const { cachePath } = require('./cache-path.js');

const cli = join(__dirname, '../out/main/cli.cjs');

// Started by an older Node: if that one is killed outright, this one must not linger.
if (process.env.DOGEAR_RELAUNCHED && process.channel) {
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  process.channel.unref();
}

if (existsSync(cli)) {
  enableCompileCache(cachePath('compiled'));
  require(cli);
} else {
  console.error('dogear: not built yet. Run "npm run build" first.');
  process.exitCode = 1;
}
