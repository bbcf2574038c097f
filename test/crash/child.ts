// The process that gets killed. What it writes with `tell` is in the system's hands before it goes on.
import fs, { openSync, writeSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import Sqlite from 'better-sqlite3';
import { interceptWrites } from '../support/store-writes.ts';
import { OPERATIONS } from './operations.ts';
import { own } from './owner.ts';
import { workAtRandom } from './workload.ts';

const plan = JSON.parse(process.argv[2]);
const record = openSync(plan.recordPath, 'w');
const tell = (entry) => writeSync(record, `${JSON.stringify(entry)}\n`);

function pass(point) {
  tell({ point });
  if (point === plan.killAt) process.kill(process.pid, 'SIGKILL');
}

const counts = { begin: 0, write: 0, commit: 0 };
interceptWrites((kind, perform) => {
  const name = `${kind} ${++counts[kind]}`;
  if (kind === 'commit') pass(`before ${name}`);
  const result = perform();
  pass(`after ${name}`);
  return result;
});

// A file that is put back is committed by linking it.
const { linkSync } = fs;
fs.linkSync = (...paths) => {
  const name = `commit ${++counts.commit}`;
  pass(`before ${name}`);
  linkSync(...paths);
  pass(`after ${name}`);
};

async function operate() {
  const { run } = OPERATIONS[plan.operation];
  // Long changes also commit by the time that they have taken, and each run has to make the commits of the dry run.
  performance.now = () => 0;
  await using app = await own(plan.dataDir, plan, tell);
  await app.start();
  await run(app, plan.given);
}

/** Only opens the store. A migration is one script, so each of its statements is made a write of its own. */
async function upgrade() {
  const { exec } = Sqlite.prototype;
  Sqlite.prototype.exec = function (script) {
    for (const statement of script.split(/(?<=;)\n/).filter((text) => text.trim())) exec.call(this, statement);
  };
  await using _app = await own(plan.dataDir, plan, tell);
}

async function work() {
  // Loaded first, or most kills would fall in the loading of modules.
  await Promise.all([
    import('../../shared/schedule/parse-rule.ts'),
    import('../../electron/core/agent/runners/model/providers/stream.ts'),
    import('@ai-sdk/openai-compatible'),
    import('../../electron/core/agent/runners/acp/turn.ts'),
    fetch(`${plan.env.DOGEAR_MODEL_URL}/models`).then((response) => response.text()),
  ]);
  flushCompileCache();
  writeSync(1, 'ready');
  await workAtRandom(await own(plan.dataDir, plan, tell), plan);
}

void (plan.upgrades ? upgrade() : plan.operation ? operate() : work());
