import { expect, test } from 'vitest';
import { commandIn, startCommand } from '../support/command.ts';
import { tempDir } from '../support/temp.ts';

test('a list is made, filled from standard input, put in order, flagged and given deadlines', async () => {
  const dataDir = tempDir();
  const dogear = commandIn(dataDir);
  const piping = async (input, ...args) => {
    const { child, ended } = startCommand(dataDir, ['--json', 'remind', '--lines', ...args]);
    child.stdin.end(input);
    const { status, stdout } = await ended;
    return { status, value: JSON.parse(stdout) };
  };
  const titles = async () => (await dogear.ok('reminder', 'list', '--session', 'Groceries')).map(({ title }) => title);
  expect(await dogear.ok('session', 'new', '--title', 'Groceries', '--list')).toMatchObject({ layout: 'list' });
  expect((await piping('- milk\n- [ ] eggs tomorrow\nbread', '--session', 'Groceries')).value).toMatchObject([
    { title: 'milk', nextAt: null, deadline: null, flagged: false },
    { title: 'eggs' },
    { title: 'bread' },
  ]);
  expect(await piping('tea\ncall Monday or Tuesday')).toMatchObject({
    status: 1,
    value: { error: { message: expect.stringContaining('Line 2') } },
  });
  expect((await piping(Buffer.from('caf\xe9', 'latin1'))).value.error.message).toContain('UTF-8');

  await dogear.ok('reminder', 'order', 'bread', '--before', 'milk');
  await dogear.ok('reminder', 'order', 'milk', '--after', 'eggs');
  expect(await titles()).toEqual(['bread', 'eggs', 'milk']);
  expect(await dogear.ok('reminder', 'edit', 'milk', '--flag')).toMatchObject({ flagged: true, revision: 0 });
  expect(await dogear.ok('reminder', 'edit', 'milk', '--no-flag', '--deadline', '2099-01-31')).toMatchObject({
    flagged: false,
    deadline: '2099-01-31',
  });
  expect(await dogear.ok('remind', 'jam #Groceries deadline 31 March 2099', '--dry-run')).toMatchObject({
    title: 'jam',
    deadline: '2099-03-31',
  });
  expect(await dogear.ok('remind', 'news in 2 hours', '--ask')).toMatchObject({ action: 'ask' });
  expect((await dogear.json('reminder', 'order', 'news', '--before', 'milk')).value.error.message).toContain(
    'different lists',
  );
  expect((await dogear.ok('session', 'list')).map(({ title }) => title).sort()).toEqual(['Groceries', 'Inbox']);
});
