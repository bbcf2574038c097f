// `npm run bench [-- PART…]` prints each workload beside its floor and its target. docs/performance.md has the method.

import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { provideDisplay, startDesktop } from '../e2e/desktop.ts';
import { cleanEnvironment } from '../support/home.ts';
import { benchAgents, benchFinding } from './agents.ts';
import { benchCommand } from './command.ts';
import { benchFollowing } from './following.ts';
import { benchImport } from './importing.ts';
import { benchReminderLists } from './reminder-lists.ts';
import { benchStorage } from './storage.ts';
import { benchTasks } from './tasks.ts';
import { benchMemory, benchWindow } from './window.ts';
import { benchWriter } from './writer.ts';

const PARTS = {
  storage: benchStorage,
  command: benchCommand,
  window: benchWindow,
  memory: benchMemory,
  lists: benchReminderLists,
  tasks: benchTasks,
  writer: benchWriter,
  import: benchImport,
  finding: benchFinding,
  agents: benchAgents,
  following: benchFollowing,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part named "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);

const folder = mkdtempSync(join(tmpdir(), 'dogear-bench-'));
const stopDisplay = await provideDisplay();
const desktop = await startDesktop(folder);
const { ELECTRON_RUN_AS_NODE: _, ...inherited } = cleanEnvironment(folder);
const environment = (dataDir) => ({
  ...inherited,
  DOGEAR_DATA_DIR: dataDir,
  DBUS_SESSION_BUS_ADDRESS: desktop.address,
});
try {
  console.log(`${cpus().length} × ${cpus()[0].model}, ${process.platform}, Node ${process.versions.node}`);
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name](folder, environment);
} finally {
  await desktop.stop();
  stopDisplay();
  rmSync(folder, { recursive: true, force: true });
}
