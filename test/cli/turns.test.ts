import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/agent-core.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { calling, failing, saying, startModelServer } from '../support/model-server.ts';
import { EXAMPLE_ID, EXAMPLE_LOG, MCP_COMMAND } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

async function withModel(dataDir = tempDir()) {
  const model = await startModelServer();
  onTestFinished(model.stop);
  const options = { env: { ...model.env, DOGEAR_MODEL_KEY: 'sk-from-env' } };
  const dogear = commandIn(dataDir, options);
  await dogear.ok('import', EXAMPLE_LOG);
  const start = (...args) => {
    const started = startCommand(dataDir, args, options);
    onTestFinished(() => started.child.kill('SIGKILL'));
    return started;
  };
  return { model, dogear, start, dataDir, show: () => dogear.ok('session', 'show', EXAMPLE_ID) };
}

test('send resumes an old session with the model in the environment; a failure has status 1; retry mends it', async () => {
  const { model, dogear, show } = await withModel();
  model.script.push(saying('Three months.'), failing(401), saying('Yes.'));
  expect(await dogear.run('session', 'send', EXAMPLE_ID, 'How long?')).toMatchObject({
    status: 0,
    stdout: 'Three months.\n',
  });
  expect(model.requests[0].headers.authorization).toBe('Bearer sk-from-env');
  await dogear.ok('session', 'send', EXAMPLE_ID, 'A note', '--note');
  expect(await dogear.json('session', 'send', EXAMPLE_ID, 'Sure?')).toMatchObject({
    status: 1,
    value: { error: { code: 'model/failed' } },
  });
  expect((await dogear.ok('session', 'retry', EXAMPLE_ID)).reply).toBe('Yes.');
  expect((await show()).turns.slice(-3).map(({ reasonKind }) => reasonKind)).toEqual([
    'completed',
    'error',
    'completed',
  ]);
});

test.skipIf(process.platform === 'win32')(
  'a turn serves other commands meanwhile, and Ctrl+C keeps the partial reply',
  async () => {
    const { model, dogear, start, show } = await withModel();
    const sending = start('session', 'send', EXAMPLE_ID, 'Go');
    (await model.request(1)).say('Half');
    expect(await dogear.json('archive', EXAMPLE_ID)).toMatchObject({
      status: 3,
      value: { error: { details: { sessions: [{ activity: [{ kind: 'turn' }] }] } } },
    });
    sending.child.kill('SIGINT');
    expect((await sending.ended).status).toBe(1);
    const { messages, turns } = await show();
    expect([messages.at(-1).text, turns.at(-1).reasonKind]).toEqual(['Half', 'aborted']);
  },
);

test('killed while a tool runs, the next turn is told that its outcome is unknown, and it is not run again', async () => {
  const app = testCore();
  await app.call('tools.add', { name: 'Weather', target: MCP_COMMAND });
  await app.core.close();
  const { model, dogear, start, show } = await withModel(app.dataDir);
  model.script.push(calling('Weather__hang', {}), saying('I cannot tell.'));
  const sending = start('session', 'send', EXAMPLE_ID, 'Go');
  await eventually(() => expect(sending.output.stderr).toContain('dogear session approve'));
  await dogear.ok('session', 'approve', EXAMPLE_ID, '--always');
  expect((await show()).messages.at(-1).role).toBe('assistant');
  sending.child.kill('SIGKILL');
  await sending.ended;

  await dogear.ok('session', 'send', EXAMPLE_ID, 'Well?');
  expect(model.requests[1].body.messages.at(-2).content).toContain('may or may not have taken effect');
  expect([model.requests.length, (await show()).turns.at(-2).reasonKind]).toEqual([2, 'interrupted']);
});

test('serve runs a reminder that asks the model, takes it up after being killed, and prints the reply', async () => {
  const { model, dogear, start, dataDir, show } = await withModel();
  const { id } = await dogear.ok(
    'reminder',
    'add',
    EXAMPLE_ID,
    'in 1 second',
    '--title',
    'Build',
    '--ask',
    '--daily-cap',
    '3',
  );
  const killed = start('serve');
  await model.request(1);
  killed.child.kill('SIGKILL');
  await killed.ended;
  model.otherwise = saying('It is green.');
  const serving = start('serve');
  await eventually(() => expect(serving.output.stdout).toContain('Build: It is green.'));
  expect((await show()).messages.filter(({ text }) => text === 'Build')).toHaveLength(1);
  expect(await dogear.ok('reminder', 'history', id)).toMatchObject([{ outcome: 'delivered', run: { state: 'done' } }]);
  expect(existsSync(join(dataDir, 'keys.json'))).toBe(false);
});

test('a send answers when its own turn ends, and goes on serving another that has not', async () => {
  const { model, dogear, start } = await withModel();
  const { id } = await dogear.ok('session', 'new', '--title', 'Other');
  const first = start('session', 'send', EXAMPLE_ID, 'One');
  await model.request(1);
  const second = start('session', 'send', id, 'Two');
  await model.request(2);
  model.requests[0].say('Uno').end();
  await eventually(() => expect(first.output.stdout).toBe('Uno\n'));
  await dogear.ok('session', 'stop', id);
  expect([(await first.ended).status, (await second.ended).status]).toEqual([0, 1]);
});
