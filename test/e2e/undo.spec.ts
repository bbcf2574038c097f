import { expect, test } from './app.ts';
import { holdBack } from './hold-back.ts';

const toasts = (app) => app.page.locator('.toasts');
const textsOf = async (app, title) => (await app.cli.ok('session', 'show', title)).messages.map(({ text }) => text);

/** Presses the keys outside any text field, and waits for what the window says of it. */
async function press(app, keys, said) {
  await app.page.evaluate(() => document.activeElement.blur());
  await app.page.keyboard.press(`ControlOrMeta+${keys}`);
  await expect(toasts(app)).toContainText(said);
}

async function withTwoNotes(app) {
  for (const [title, note] of [
    ['Trip', 'Old text'],
    ['Shop', '- [ ] Milk'],
  ]) {
    await app.seed(title);
    await app.cli.ok('session', 'send', title, '--', note);
  }
  const page = await app.launch();
  await app.row('Trip').click();
  await page.getByRole('article', { name: 'Note' }).press('e');
  await page.getByLabel('The note’s text').fill('- [ ] Passport\n- [ ] Charger');
  await page.keyboard.press('Enter');
  return page;
}

test('Ctrl+Z takes back the last act, whatever session it was in, says which, and can be redone', async ({ app }) => {
  const page = await withTwoNotes(app);
  await page.getByRole('checkbox', { name: 'Passport' }).click();
  await app.row('Shop').click();
  const letThrough = await holdBack(app, 'note.edit');
  await page.getByRole('checkbox', { name: 'Milk' }).click();
  await page.keyboard.press('ControlOrMeta+Z');
  expect(await letThrough()).toBe(1);
  await expect(toasts(app)).toContainText('Undone: Ticked “Milk” in “Shop”');
  expect([await textsOf(app, 'Trip'), await textsOf(app, 'Shop')]).toEqual([
    ['- [x] Passport\n- [ ] Charger'],
    ['- [ ] Milk'],
  ]);
  await app.look('undone');

  await press(app, 'Z', 'Undone: Ticked “Passport” in “Trip”');
  await press(app, 'Z', 'Undone: Note changed in “Trip”');
  await press(app, 'Z', 'There is nothing to undo.');
  expect(await textsOf(app, 'Trip')).toEqual(['Old text']);
  await press(app, 'Shift+Z', 'Redone: Note changed');
  await press(app, 'Y', 'Redone: Ticked “Passport”');
  expect(await textsOf(app, 'Trip')).toEqual(['- [x] Passport\n- [ ] Charger']);
});

test('undo leaves a note alone that has been changed elsewhere since', async ({ app }) => {
  await withTwoNotes(app);
  await expect(toasts(app)).toContainText('Note changed');
  const [{ id }] = (await app.cli.ok('session', 'show', 'Trip')).messages;
  await app.cli.ok('note', 'edit', 'Trip', id, 'From the terminal');
  await press(app, 'Z', 'The note has been changed since.');
  expect(await textsOf(app, 'Trip')).toEqual(['From the terminal']);
});

test('a run of different acts is undone to its start, and redone to its end', async ({ app }) => {
  await app.seed('Flat', { Bins: 'every day at 9', Rent: '2040-01-10 09:00' });
  const page = await app.launch();
  const stored = async () => ({
    sessions: [...(await app.cli.ok('session', 'list')), ...(await app.cli.ok('session', 'list', '--archived'))].map(
      ({ title, archived, pinnedAt }) => [title, archived, pinnedAt !== null],
    ),
    reminders: (await app.cli.ok('reminder', 'list', '--all')).map(({ title, status, nextAt }) => [
      title,
      status,
      nextAt,
    ]),
  });
  const states = [];
  const acts = [
    () => page.keyboard.press('ControlOrMeta+D'),
    () => app.addReminder('Tea', '2041-01-01 09:00'),
    () => app.choose('Bins', 'Skip'),
    () => app.reminder('Rent').getByRole('checkbox').click(),
    () => app.choose('Tea', 'Delete'),
    async () => {
      await page.keyboard.press('F2');
      await page.getByRole('textbox', { name: 'Title' }).fill('Home');
      await page.keyboard.press('Enter');
    },
    async () => (await app.archiveFromList('Home')).getByRole('button', { name: /and archive/i }).click(),
  ];
  await app.row('Flat').click();
  for (const act of acts) {
    states.push(await stored());
    await act();
    await expect.poll(stored).not.toEqual(states.at(-1));
  }
  states.push(await stored());
  for (const [keys, expected] of [
    ['Z', states.slice(0, -1).reverse()],
    ['Shift+Z', states.slice(1)],
    ['Z', [states.at(-2)]],
  ]) {
    for (const state of expected) {
      await page.evaluate(() => document.activeElement.blur());
      await page.keyboard.press(`ControlOrMeta+${keys}`);
      await expect.poll(stored).toEqual(state);
    }
  }
});
