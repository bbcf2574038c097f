import { join } from 'node:path';
import { saying } from '../support/model-server.ts';
import { expect, test } from './app.ts';

test('restoring the backup that was just saved names its date and its sessions, and holds the job that has run since', async ({
  app,
  model,
}) => {
  Object.assign(app.env, model.env);
  model.otherwise = saying('Deployed');
  for (const title of ['Release', 'Diary', 'Old plan']) await app.seed(title);
  const page = await app.launch();
  await app.electron.evaluate(
    ({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ filePath });
    },
    join(app.folder, 'saved.db'),
  );
  await app.button('Settings').click();
  await expect(page.getByText('There is no backup yet.')).toBeVisible();
  await app.cli.ok('reminder', 'add', 'Release', 'in 5 seconds', '--title', 'Deploy to production', '--ask');
  await app.button('Back up to a file…').click();
  await expect(page.getByText(/^Latest backup: Today/)).toBeVisible();
  expect(model.requests).toEqual([]);
  await app.seed('Made since');
  await app.cli.ok('archive', 'Diary', 'Old plan');
  await app.cli.ok('delete', 'Diary', 'Old plan', '--yes');
  await model.request(1);

  await app.button('Restore the latest backup').click();
  const question = page.getByRole('alertdialog');
  await expect(question).toContainText(/Today.*saved\.db.*takes away this session:Made since/);
  await question.getByRole('checkbox', { name: 'Old plan' }).check();
  await app.look('restore-question');
  await question.getByRole('button', { name: 'Restore' }).click();
  const review = page.getByRole('dialog');
  await expect(review).toContainText(/may have run since.*Deploy to production/);
  await app.look('restore-review');
  expect((await app.cli.ok('session', 'list')).map(({ title }) => title).sort()).toEqual(['Old plan', 'Release']);
  expect(model.requests).toHaveLength(1);
  await review.getByRole('button', { name: 'Run now' }).click();
  await model.request(2);
  await expect(review).toBeHidden();

  await app.button('Settings').click();
  await app.button('Restore…').scrollIntoViewIfNeeded();
  await app.look('set-aside');
  await app.button('Restore…').click();
  await expect(page.getByRole('alertdialog')).toContainText(/takes away this session:Old plan/);
});
