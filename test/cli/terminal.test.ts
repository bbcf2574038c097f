import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../electron/cli/examples.ts';
import { buildProgram } from '../../electron/cli/program.ts';
import { eventually } from '../support/agent-core.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { saying, startModelServer } from '../support/model-server.ts';
import { EXAMPLE_LOG, ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

const ESCAPE = '\u001b';

async function withSession(title = 'Flat lease') {
  const dataDir = tempDir();
  const dogear = commandIn(dataDir);
  return { dataDir, dogear, id: (await dogear.ok('session', 'new', '--title', title)).id };
}

test('every command has an example, and every example is valid', async () => {
  const leaves = (command, path) =>
    command.commands.length === 0
      ? [[path.trim(), command]]
      : command.commands.flatMap((below) => leaves(below, `${path} ${below.name()}`));
  const names = leaves(buildProgram().program, '').map(([name]) => name);
  expect(names.filter((name) => !EXAMPLES[name])).toEqual(['__complete']);
  for (const [name, examples] of Object.entries(EXAMPLES)) {
    for (const example of examples) {
      const { program } = buildProgram();
      const reached = [];
      for (const [path, command] of leaves(program, '')) command.action(() => reached.push(path));
      await program.parseAsync(parseArgsStringToArgv(example), { from: 'user' });
      expect(reached, example).toEqual([name || expect.any(String)]);
    }
  }
});

test('a session is named by its title or the start of its id, and a name that fits two changes nothing', async () => {
  const { dogear, id } = await withSession();
  for (const name of ['flat LEASE', id.slice(0, 12), id.slice(8, 12)])
    expect((await dogear.ok('session', 'show', name)).id).toBe(id);
  expect((await dogear.json('session', 'show', 'Flat')).value.error.code).toBe('session/not-found');
  const twin = await dogear.ok('session', 'new', '--title', 'Flat lease');
  expect((await dogear.json('archive', 'Flat lease')).value.error).toMatchObject({
    code: 'cli/ambiguous',
    message: expect.stringContaining(twin.id),
  });
  await dogear.ok('archive', twin.id);
  expect((await dogear.ok('session', 'show', 'Flat lease')).id).toBe(id);
  expect((await dogear.ok('restore', 'Flat lease')).restored).toMatchObject([{ id: twin.id }]);
});

test('the command does what the window does: pin, rename, snooze, capture, the agenda, tidying and settings', async () => {
  const { dogear } = await withSession();
  expect(await dogear.ok('session', 'pin', 'Flat lease')).toMatchObject([{ pinnedAt: expect.any(String) }]);
  await dogear.ok('session', 'rename', 'Flat lease', 'Visa');
  expect(await dogear.ok('session', 'snooze', 'Visa', 'in 2 days', '--note', 'Form')).toMatchObject({ text: 'Form' });
  await dogear.ok('session', 'wake', 'Visa');
  await dogear.ok('remind', 'call', 'the', 'bank', 'tomorrow', '10am');
  expect((await dogear.run('agenda')).stdout).toMatch(/^[\d-]+\n {2}10:00 +reminder-\S+ +call the bank\n$/);
  const idle = await dogear.ok('session', 'new', '--title', 'Idle');
  expect(await dogear.ok('tidy', '--days', '0')).toEqual([idle]);
  expect((await dogear.ok('tidy', '--days', '0', '--yes')).archived).toMatchObject([{ id: idle.id }]);
  expect(await dogear.ok('settings', '--language', 'zh')).toMatchObject({ language: 'zh', spellCheck: false });
});

test('a model from the environment is listed and tested, and adding one says that it needs the app', async ({
  onTestFinished,
}) => {
  const model = await startModelServer();
  onTestFinished(model.stop);
  model.otherwise = saying('OK');
  const dogear = commandIn(tempDir(), { env: model.env });
  expect(await dogear.ok('model', 'list')).toMatchObject([{ model: 'small' }]);
  await dogear.ok('model', 'test', 'small');
  expect(model.requests).toHaveLength(1);
  expect((await dogear.json('model', 'add', 'compatible', 'large', '--url', model.url)).value.error.message).toContain(
    'kept by the app',
  );
});

test('JSON escapes what a terminal would obey, and still gives the same text', async () => {
  const title = `A${ESCAPE}[2J\u009b1m\u202eB`;
  const { stdout, value } = await (await withSession(title)).dogear.json('session', 'list');
  expect(stdout).toMatch(/^[ -~]+\n$/);
  expect(value).toMatchObject([{ title }]);
});

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  const onTerminal = (dataDir, args, env = {}) =>
    startCommand(dataDir, args, {
      terminal: true,
      env: { TERM: 'xterm-256color', CI: undefined, NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
    });

  test('there is colour unless NO_COLOR is set, ids are short, and an import shows its progress', async () => {
    const { dataDir, id } = await withSession();
    const { stdout } = await onTerminal(dataDir, ['session', 'list']).ended;
    expect(stdout).toContain(`${ESCAPE}[2m${id.slice(8, 16)}  ${ESCAPE}[22m`);
    expect((await onTerminal(dataDir, ['session', 'list'], { NO_COLOR: '1' }).ended).stdout).not.toContain(ESCAPE);
    expect((await onTerminal(dataDir, ['import', EXAMPLE_LOG]).ended).stdout).toMatch(/[█░]{30} file 1 of 1/);
  });

  test('archive shows the list and asks, takes Enter for no, and asks again about what came meanwhile', async () => {
    const { dataDir, dogear, id } = await withSession();
    await dogear.ok('reminder', 'add', id, 'every Monday 9am', '--title', 'Standup');
    const asked = (run, times) => eventually(() => expect(run.output.stdout.split('[y/N]')).toHaveLength(times + 1));
    const declined = onTerminal(dataDir, ['archive', 'Flat lease']);
    await asked(declined, 1);
    declined.child.stdin.write('\n');
    expect(await declined.ended).toMatchObject({
      status: 3,
      stdout: expect.stringMatching(/Every Monday at 09:00 +Standup/),
    });

    const agreed = onTerminal(dataDir, ['archive', 'Flat lease']);
    await asked(agreed, 1);
    await dogear.ok('reminder', 'add', id, 'in 1 hour', '--title', 'Renew lease');
    agreed.child.stdin.write('y\n');
    await asked(agreed, 2);
    expect(await dogear.ok('reminder', 'list')).toHaveLength(2);
    agreed.child.stdin.write('y\n');
    expect((await agreed.ended).status).toBe(0);
    expect(await dogear.ok('reminder', 'list')).toEqual([]);
  });

  test('bash completes commands, options and titles, and quotes what it inserts', async () => {
    const { dataDir } = await withSession('Flat $(lease)');
    const bin = tempDir();
    writeFileSync(join(bin, 'dogear'), `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, 'bin/dogear.js')}" "$@"\n`);
    chmodSync(join(bin, 'dogear'), 0o755);
    const script =
      'eval "$(dogear completion bash)"; COMP_WORDS=(dogear "$@"); COMP_CWORD=$#; _dogear; printf "%s\\n" "$COMPREPLY"';
    const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, DOGEAR_DATA_DIR: dataDir };
    const complete = (...words) =>
      execFileSync('bash', ['-c', script, 'bash', ...words], { env, encoding: 'utf8' }).trim();
    expect(complete('reminder', 'hi')).toBe('history');
    expect(complete('restore', '--wi')).toBe('--with-reminders');
    expect(complete('reminder', 'list', '--session', 'Fl')).toBe('Flat\\ \\$\\(lease\\)');
  });
});
