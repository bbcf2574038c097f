// An agent meets its usage limit, its terminal is closed, and it is woken at the reset.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandIn } from '../support/command.ts';
import { answer, dataDir, dogear, HOME, kind, latestRequest, limitUntil, mock, project, startServing } from './rig.ts';
import { openTerminal, press, screen, see, terminal, terminalEnv, type } from './tmux.ts';

answer('STEP2', { content: 'It has gone on.' });
mock.on({ predicate: () => true }, { content: 'A title' });
terminal.prepare(HOME, project);
await commandIn(dataDir, { env: terminalEnv }).ok('connect', kind, '--yes');
const serve = startServing();
await openTerminal();

const resetsAt = Math.ceil(Date.now() / 1000) + 15;
limitUntil(resetsAt);
await type('STEP1 rename the table');
const { sessionId, ...need } = await see('it is at its limit', async () =>
  (await dogear.ok('needs')).find(({ state }) => state === 'limited'),
);
assert.equal(Date.parse(need.resetsAt), resetsAt * 1000);
// Codex offers another model first.
await sleep(2000);
press('Escape');
await sleep(1000);
await type(terminal.quit);
await see('its terminal is closed', () => /codex resume|Pane is dead/.test(screen()), 15_000);

const { id, nextAt } = await dogear.ok(
  ...['reminder', 'add', sessionId, 'when the limit resets', '--title', 'STEP2 continue', '--wakes-agent'],
);
assert.equal(Date.parse(nextAt), (resetsAt + 60) * 1000);
await see('it has gone on', () => serve.output.stdout.includes('It has gone on.'), 200_000);
assert.match(latestRequest, /STEP1 rename the table[\s\S]*STEP2 continue/);
assert.deepEqual(
  (await dogear.ok('reminder', 'history', id)).map(({ run }) => run.state),
  ['done'],
);
assert.deepEqual(await dogear.ok('needs'), []);
serve.child.kill();
await serve.ended;
await mock.stop();
