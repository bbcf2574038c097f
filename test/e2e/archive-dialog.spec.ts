import { startCommand } from '../support/command.ts';
import { expect, test } from './app.ts';
import { NEEDS_FAKETIME, onLinux } from './desktop.ts';

async function sessionWith(app, ...titles) {
  const { id } = await app.cli.ok('session', 'new', '--title', 'Flat');
  for (const [index, title] of titles.entries()) {
    await app.cli.ok('reminder', 'add', id, `in ${index + 1} hours`, '--title', title);
  }
  return id;
}

test('a session with nothing armed is archived with no dialog, and undo is offered', async ({ app }) => {
  await sessionWith(app);
  await app.launch();
  const dialog = await app.archiveFromList('Flat');
  await expect(app.row('Flat')).toBeHidden();
  await expect(dialog).toBeHidden();
  await app.button('Undo').click();
  await expect(app.row('Flat')).toBeVisible();
});

test('a double click archives one session, not also the one that takes its place', async ({ app }) => {
  await app.cli.ok('session', 'new', '--title', 'Below');
  await sessionWith(app);
  const page = await app.launch();
  await app.shelf('All sessions').click();
  await app.button('Archive “Flat”').click();
  await expect(app.row('Flat')).toBeHidden();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await app.button('Undo').first().click();
  await expect(page.locator('.session-open')).toContainText(['Flat', 'Below']);
});

test('a reminder added from the command line while the dialog is open makes it ask again', async ({ app }) => {
  const id = await sessionWith(app, 'Standup');
  await app.launch();
  const dialog = await app.archiveFromList('Flat');
  await expect(dialog.getByRole('listitem')).toHaveCount(1);
  await app.cli.ok('reminder', 'add', id, 'in 3 hours', '--title', 'Renew lease');
  await app.button('Stop reminders and archive').click();

  await expect(dialog.getByRole('listitem')).toHaveText([/^Standup.*OnceMove$/, /^Renew lease.*NewMove$/]);
  await expect(app.button('Cancel')).toBeFocused();
  await app.look('stale-dialog');
  expect(app.storedReminders()).toHaveLength(2);
  await app.button('Stop reminders and archive').click();
  await expect(dialog).toBeHidden();
  expect(app.storedReminders()).toEqual([]);
});

test('a reminder deleted from the command line leaves the open dialog', async ({ app }) => {
  await sessionWith(app, 'Standup', 'Renew lease');
  await app.launch();
  const dialog = await app.archiveFromList('Flat');
  await expect(dialog.getByRole('listitem')).toHaveCount(2);
  await app.cli.ok('reminder', 'delete', 'Standup');
  await expect(dialog.getByRole('listitem')).toHaveText([/^Renew lease/]);
  await app.cli.ok('reminder', 'delete', 'Renew lease');
  await expect(dialog).toContainText('Nothing is left that archiving would stop.');
});

test('when a delete fails, the dialog shows what is left and offers undo for the rest', async ({ app }) => {
  await sessionWith(app, 'First', 'Second', 'Third');
  const stored = app.storedReminders();
  app.withStore((db) =>
    db.exec(`CREATE TRIGGER stuck BEFORE DELETE ON reminders WHEN old.title = 'Second'
             BEGIN SELECT RAISE(ABORT, 'the disk refused'); END`),
  );
  await app.launch();
  const dialog = await app.archiveFromList('Flat');
  await app.button('Stop reminders and archive').click();

  await expect(dialog.getByRole('alert')).toContainText('not archived: the disk refused');
  await expect(dialog.getByRole('listitem')).toContainText(['Second']);
  await expect(dialog.getByRole('listitem')).toHaveCount(1);
  await app.look('failed-dialog');
  await app.button('Undo').click();
  await expect.poll(() => app.storedReminders()).toEqual(stored);
  await expect(app.row('Flat')).toBeVisible();
});

test('a kind of work that the window does not know is shown as a plain list', async ({ app }) => {
  const sessionId = await sessionWith(app);
  await app.launch();
  await expect(app.row('Flat')).toBeVisible();
  // No provider of another kind ships, so the refusal is put on the channel in the core's place.
  await app.electron.evaluate(({ ipcMain }, id) => {
    const activity = [{ kind: 'download', items: [{ id: 'd1', label: 'holiday.zip' }] }];
    const details = { sessions: [{ sessionId: id, activity }] };
    const error = { code: 'workspace/session-active', message: '', details };
    ipcMain.removeAllListeners('dogear:call');
    ipcMain.on('dogear:call', ({ sender }, call) => sender.send('dogear:reply', call, { error }));
  }, sessionId);
  const dialog = await app.archiveFromList('Flat');
  await expect(dialog.getByRole('listitem')).toHaveText(['holiday.zip']);
  await expect(app.button('Stop and archive')).toBeVisible();
});

test('a one-shot whose time passed in the archive is offered for rescheduling', async ({ app }) => {
  test.skip(!onLinux, NEEDS_FAKETIME);
  const lastYear = { prefix: ['faketime', '-365 days'] };
  const id = await sessionWith(app);
  await startCommand(app.dataDir, ['reminder', 'add', id, 'in 1 hour', '--title', 'ConcurrentAppend'], lastYear).ended;
  await app.cli.ok('archive', id, '--stop');
  const page = await app.launch();
  await app.shelf('Archive').click();
  await app.listed('Flat').click();
  await app.button('Restore').click();
  await expect(page.getByRole('dialog')).toContainText('Its time passed');
  await app.button('Restore with 1 reminder').click();
  await expect(app.region('Messages')).toContainText('1 reminder needs a new time');
  await app.look('needs-new-time');

  await app.reminder('ConcurrentAppend').getByRole('button', { name: 'Reschedule' }).click();
  await page.keyboard.type('in 2 hours');
  await page.keyboard.press('Enter');
  await expect.poll(() => app.storedReminders()).toMatchObject([{ title: 'ConcurrentAppend', status: 'active' }]);
  expect((await app.cli.ok('session', 'show', id)).messages).toEqual([]);
});

test('a reminder that moves between two selected sessions while the dialog is open is asked about again', async ({
  app,
}) => {
  await app.seed('One', { First: 'in 1 hour' });
  await app.seed('Two', { Second: 'in 2 hours' });
  const page = await app.launch();
  await app.shelf('All sessions').click();
  await app.listed('One').press('ControlOrMeta+A');
  await page.keyboard.press('ControlOrMeta+E');
  const items = page.getByRole('alertdialog').getByRole('listitem');
  await expect(items).toHaveCount(2);
  await app.cli.ok('reminder', 'move', 'First', 'Two');
  await expect(items).toHaveCount(1);
  await app.button('Stop reminders and archive').click();
  await expect(items).toHaveText([/^First.*NewMove$/, /^Second/]);
  expect(app.storedReminders()).toHaveLength(2);
});
