// An agent at work in its own terminal, after `dogear connect`.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commandIn } from '../support/command.ts';
import { ROOT } from '../support/paths.ts';
import { answer, dataDir, dogear, HOME, kind, latestRequest, mock, project, setUp, startServing } from './rig.ts';
import { openTerminal, press, screen, see, terminal, terminalEnv, type } from './tmux.ts';

const turn = (word, toolCall, reply) => {
  answer(word, { toolCalls: [toolCall] });
  answer(word, { content: reply }, 1);
};
const setReminder = (args) => ({ name: 'mcp__dogear__create_reminder', arguments: JSON.stringify(args) });
turn('STEP1', setUp.shellCall('touch allowed.txt'), 'It is there.');
turn('STEP2', terminal.question, 'Postgres it is.');
turn('STEP3', setReminder({ when: 'tomorrow 9am', title: 'Look at the build' }), 'It is set.');
turn('STEP4', setReminder({ when: 'in 5 seconds', title: 'STEPX carry on', wake: true }), 'It is proposed.');
turn('STEP5', setReminder({ when: 'every 1 hour', title: 'STEPY poll', wake: true }), 'So is this.');
if (terminal.job) turn('STEP6', terminal.job, 'The job is scheduled.');
turn(
  'STEP7',
  terminal.plainShellCall(
    `${process.execPath} ${ROOT}/bin/dogear.js --data-dir ${dataDir} remind Read the logs tomorrow --ask`,
  ),
  'I have tried.',
);
answer('STEPY', { content: 'Woken, and all is well.' });
mock.on({ predicate: () => true }, { content: 'A title' });

terminal.prepare(HOME, project);
const settings = () => readFileSync(join(HOME, terminal.settings), 'utf8');
const asUser = commandIn(dataDir, { env: terminalEnv });
console.log(await asUser.ok('connect', kind, '--yes'));
assert.deepEqual((await asUser.ok('connect', kind, '--yes')).changes, []);
const serve = startServing();

await openTerminal();

const needs = () => dogear.ok('needs');
const said = (words) => see(`it says "${words}"`, () => screen().includes(words));
await type('STEP1 make the file');
const [permission] = await see('a permission is in Needs you', async () => (await needs()).length > 0 && needs());
assert.deepEqual([permission.reason, permission.detail], ['permission', 'touch allowed.txt']);
await sleep(1000);
press('Enter');
await see('the permission has gone', async () => (await needs()).length === 0);
await said('It is there.');
assert.ok(existsSync(join(project, 'allowed.txt')));

if (terminal.beforeQuestion) await type(terminal.beforeQuestion);
await type('STEP2 choose a store');
const [question] = await see('a question is in Needs you', async () => (await needs()).length > 0 && needs());
assert.deepEqual([question.reason, question.detail], ['question', 'Postgres or SQLite?']);
await sleep(1000);
press('Enter');
await see('the question has gone', async () => (await needs()).length === 0);
await said('Postgres it is.');

if (terminal.job) {
  await type('STEP6 keep polling');
  await said('The job is scheduled.');
}
const refusalOf = async (id) => (await dogear.json('archive', id)).value.error?.details.sessions[0].activity ?? [];
const hasJob = async (id) => (await dogear.ok('session', 'show', id)).agentSchedules.length > 0;
if (terminal.job) {
  await see('its own job is known', () => hasJob(permission.sessionId));
  const [job] = await refusalOf(permission.sessionId);
  assert.deepEqual([job.kind, job.items[0].label], ['agent-schedule', 'Poll the deploy']);
}

await type(terminal.clear);
await sleep(3000);
await type('STEP3 remind me to look');
await said('It is set.');
const [reminder] = await dogear.ok('reminder', 'list');
assert.ok(reminder, latestRequest.slice(-2000));
const id = reminder.sessionId;
assert.notEqual(id, permission.sessionId);
assert.equal(reminder.quote.text, 'STEP3 remind me to look');
assert.equal((await refusalOf(id))[0].items[0].label, 'Look at the build');
if (terminal.job) {
  await see(
    'its job has gone on into the new session',
    async () => (await hasJob(id)) && !(await hasJob(permission.sessionId)),
  );
}

await type('STEP7 use the command');
await said('I have tried.');
const fromShell = (await dogear.ok('reminder', 'list')).find(({ title }) => title === 'Read the logs');
if (terminal.hasSandbox) assert.match(latestRequest.split('STEP7').at(-1), /Use Dogear's MCP tools/);
else assert.deepEqual([fromShell.sessionId, fromShell.action, fromShell.proposed], [id, 'notify', 'wake']);

await type('STEP4 carry on later');
await said('It is proposed.');
await see('the unreviewed wake has rung as a plain reminder', () => serve.output.stdout.includes('STEPX carry on'));
await type('STEP5 poll it');
await said('So is this.');
const { reminderId } = (await needs()).find(({ detail }) => detail === 'STEPY poll');
assert.equal((await dogear.ok('session', 'show', id)).messages.filter(({ via }) => via === 'reminder').length, 0);
await dogear.ok('reminder', 'approve', reminderId);
const run = async () => {
  const latest = (await dogear.ok('reminder', 'history', reminderId))[0].run;
  if (latest.state === 'failed') await dogear.json('reminder', 'run', reminderId);
  return latest;
};
await dogear.json('reminder', 'run', reminderId);
await see(
  'it is refused while its terminal is open',
  async () => /is open in/.test((await dogear.ok('reminder', 'history', reminderId))[0].run.problem),
  120_000,
);
assert.ok(!latestRequest.includes('Its id in Dogear'));

await type(terminal.quit);
// Claude Code first asks whether to stop its job.
await sleep(1000);
press('Enter');

await see('it is woken once its terminal has gone', async () => (await run()).state === 'done', 180_000);
await see('its reply has come', () => serve.output.stdout.includes('Woken, and all is well.'));
assert.ok(!(await hasJob(id)));

assert.match(settings(), /dogear\.js/);
await asUser.ok('connect', kind, '--remove', '--yes');
assert.doesNotMatch(settings(), /dogear\.js/);
assert.deepEqual(await dogear.ok('agent', 'list'), []);
serve.child.kill();
await serve.ended;
await mock.stop();
