// Waking an agent, whose terminal is closed.
import assert from 'node:assert/strict';
import { existsSync, globSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandIn } from '../support/command.ts';
import { agentProcesses } from '../support/processes.ts';

import {
  answer,
  dataDir,
  dogear,
  env,
  HOME,
  inTerminal,
  kind,
  latestRequest,
  mock,
  name,
  project,
  setUp,
  startServing,
  until,
} from './rig.ts';

answer('STEP1', { content: 'The build has started.' });
answer('STEP2', { toolCalls: [setUp.shellCall('touch allowed.txt')] });
answer('STEP2', { content: 'The build went green.' }, 1);
answer('STEP3', { toolCalls: [setUp.shellCall('touch refused.txt')] });
answer('STEP3', { content: 'I left it alone.' }, 1);
answer('STEP4', { content: 'NOTHING_TO_REPORT' });
answer('STEP5', { toolCalls: [setUp.shellCall('sleep 600')] });
answer('STEP6', { content: 'Back in the terminal.' });
answer('STEP7', { content: 'Nothing was forgotten.' });
answer('STEP8', { content: 'Woken from the copy.' });
const otherActs = (setUp.otherActs?.(project) ?? []).map((act, index) => ({ ...act, word: `STEP${'ABCD'[index]}` }));
for (const { word, call } of otherActs) {
  // Reading needs no permission. It also gives the MCP server time to connect.
  answer(word, { toolCalls: [{ name: 'glob', arguments: '{"pattern":"*.txt"}' }] }, 0, { latency: 300 });
  answer(word, { toolCalls: [call] }, 1);
}
answer('STEPR', { toolCalls: [setUp.shellCall('rm allowed.txt')] });
answer('STEPT', { toolCalls: [setUp.shellCall('touch delegated.txt')] });
mock.on({ predicate: () => true }, { content: 'A title' });

assert.match(await inTerminal(setUp.begin('STEP1 start the build')), /The build has started/);
await dogear.ok('source', 'follow', join(HOME, setUp.folder));
await dogear.ok('agent', 'set', kind);
const check = await commandIn(dataDir, { env: { ...env, ...setUp.terminalEnv?.(HOME) } }).ok('agent', 'test', kind);
console.log(`${name}:`, check);
assert.ok(check.starts && check.resumes && check.signedIn !== false);

const serve = startServing();
const { id, source } = await until('its session is followed', async () => (await dogear.ok('session', 'list'))[0]);
const shown = async (words) =>
  (await dogear.ok('session', 'show', id)).messages.filter(({ text }) => text.includes(words));

/** Wakes the agent by a reminder. Gives a way to wait for the run's end. */
async function wake(title, call, ...approval) {
  const reminder = await dogear.ok('reminder', 'add', id, 'in 2 seconds', '--title', title, '--ask');
  if (call) {
    await until(`it asks to run "${call}"`, () =>
      serve.output.stderr.split('\n').some((line) => line.includes(call) && line.includes(project)),
    );
    assert.ok(!existsSync(join(project, call.split(' ')[1])));
    await dogear.ok('session', 'approve', id, ...approval);
  }
  return () =>
    until(
      `"${title}" has ended`,
      async () => {
        const run = (await dogear.ok('reminder', 'history', reminder.id))[0]?.run;
        return ['done', 'failed'].includes(run?.state) && run;
      },
      async () =>
        JSON.stringify([await dogear.ok('reminder', 'history', reminder.id), await dogear.ok('session', 'list')]),
    );
}

assert.equal((await (await wake('STEP2 did the build go green?', 'touch allowed.txt'))()).problem, null);
assert.ok(existsSync(join(project, 'allowed.txt')));
await until('its result is delivered', () => serve.output.stdout.includes('The build went green.'));

assert.equal((await (await wake('STEP3 tidy up', 'touch refused.txt', '--deny'))()).problem, null);
assert.ok(!existsSync(join(project, 'refused.txt')));

assert.equal((await (await wake('STEP4 any news?'))()).quiet, true, serve.output.stdout);
assert.ok(!serve.output.stdout.includes('STEP4'));

/** Wakes the agent, and gives the answers in turn to what it asks, and then no. */
async function wakeAndAnswer(title, ...answers) {
  const reminder = await dogear.ok('reminder', 'add', id, 'in 2 seconds', '--title', title, '--ask');
  let questions = 0;
  const run = await until(`"${title}" has ended`, async () => {
    const { status } = await dogear.json('session', 'approve', id, ...(answers[questions] ? [] : ['--deny']));
    if (status === 0) questions++;
    const latest = (await dogear.ok('reminder', 'history', reminder.id))[0]?.run;
    return ['done', 'failed'].includes(latest?.state) && latest;
  });
  return { questions, problem: run.problem };
}

for (const { word, trace, isOff, allowedFirst = [] } of otherActs) {
  const { questions } = await wakeAndAnswer(`${word} make ${trace}`, ...allowedFirst);
  assert.ok(!existsSync(join(project, trace)), `${trace} was made unasked`);
  assert.equal(questions, isOff ? 0 : allowedFirst.length + 1, latestRequest.slice(-1000));
  if (isOff) assert.match(latestRequest.split(word).at(-1), /cannot ask the user for permission/);
  else {
    await wakeAndAnswer(`${word} make ${trace} after all`, true, true);
    assert.ok(existsSync(join(project, trace)), `${trace} was not made when allowed: ${latestRequest.slice(-1000)}`);
  }
}
if (setUp.deniesRemoving) {
  assert.deepEqual(await wakeAndAnswer('STEPR remove it', true), { questions: 0, problem: null });
  assert.ok(existsSync(join(project, 'allowed.txt')));
}

if (setUp.withoutPlugins) {
  await dogear.ok('agent', 'set', kind, '--', ...setUp.withoutPlugins);
  assert.match((await wakeAndAnswer('STEPT write a file')).problem, /could not be made to ask/);
  assert.ok(!existsSync(join(project, 'delegated.txt')));
  await dogear.ok('agent', 'set', kind);
}

await wake('STEP5 wait for it', 'sleep 600');
await until('its command runs', () => agentProcesses(HOME).some((command) => /^sleep 600/.test(command)));
assert.equal((await dogear.json('archive', id)).status, 3);
await dogear.ok('archive', id, '--stop');
await until('archiving has left no process', () => agentProcesses(HOME).length === 0);
await sleep(3000);
assert.equal((await dogear.ok('session', 'show', id)).archived, true);

assert.match(await inTerminal(setUp.resume(source.id, 'STEP6 where were we?')), /Back in the terminal/);
for (const words of ['STEP2', 'The build went green.', 'STEP3'])
  assert.equal(latestRequest.split(words).length - 1, 1, `"${words}" in the agent's own resume`);
await until('the terminal’s turn has come', async () => (await shown('Back in the terminal.')).length > 0);
const { archived } = await dogear.ok('session', 'show', id);
for (const words of [
  'STEP1',
  'STEP2',
  'STEP3',
  'STEP4',
  'STEP5',
  'STEP6',
  'The build went green.',
  'The build has started.',
])
  assert.equal((await shown(words)).length, 1, `"${words}" in Dogear`);
assert.equal((await shown('STEP2'))[0].sourceKind, 'plugin');
assert.equal(archived, false);
if (setUp.archive) {
  await inTerminal(setUp.archive(source.id));
  const { command } = await dogear.ok('source', 'resume', id);
  const asOneTurn = `${command.replace('codex resume', 'codex exec --skip-git-repo-check resume')} STEP6`;
  assert.match(await inTerminal(['sh', '-c', asOneTurn], {}), /Back in the terminal/);
}
/** As the agent cleans up. */
async function deleteLogs() {
  for (const log of globSync(join(HOME, setUp.folder, setUp.logs))) rmSync(log);
  await until('its log is gone', async () => (await dogear.json('source', 'resume', id)).status !== 0);
}
const assertModelGot = (...earlier) => {
  for (const words of ['STEP1', 'The build has started.', 'The build went green.', ...earlier])
    assert.equal(latestRequest.split(words).length - 1, 1, `"${words}" after it was put back`);
};
if (setUp.logs) {
  await deleteLogs();
  await assert.rejects(inTerminal(setUp.resume(source.id, 'STEP7 is it gone?')));
  console.log(`${name}:`, await dogear.ok('source', 'put-back', id));
  assert.match(await inTerminal(setUp.resume(source.id, 'STEP7 do you remember?')), /Nothing was forgotten/);
  assertModelGot();
  await until('the resumed turn has come', async () => (await shown('Nothing was forgotten.')).length > 0);

  await deleteLogs();
  assert.equal((await (await wake('STEP8 and now?'))()).problem, null);
  assertModelGot('Nothing was forgotten.');
  for (const words of ['STEP1', 'STEP2', 'STEP7', 'STEP8', 'Woken from the copy.'])
    assert.equal((await shown(words)).length, 1, `"${words}" in Dogear, after it was put back`);
  assert.equal((await dogear.ok('session', 'list')).length, 1);
} else assert.equal((await dogear.json('source', 'put-back', id)).status, 1);
serve.child.kill();
await serve.ended;
await mock.stop();
