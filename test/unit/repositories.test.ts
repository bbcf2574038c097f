import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fitsFilter } from '../../shared/session/filter.ts';
import { projectLabels } from '../../shared/session/projects.ts';
import { asLines, codexPath, codexRecords, uuid, writeFile } from '../support/agent-files.ts';
import { withHome } from '../support/following.ts';
import { cleanEnvironment } from '../support/home.ts';
import { tempDir } from '../support/temp.ts';

function world() {
  const all = withHome(undefined, realpathSync(tempDir()));
  const { home, app } = all;
  const at = (folder) => (/^(\/|C:)/.test(folder) ? folder : join(home, folder));
  const git = (folder, ...args) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: at(folder),
      env: cleanEnvironment(home),
      stdio: 'ignore',
    });
  let count = 0;
  const sessions = async () => {
    await app.call('import.run', { paths: [home] });
    return Object.fromEntries((await app.call('session.list', {})).map((one) => [one.preview, one]));
  };
  return {
    ...all,
    at,
    git,
    sessions,
    repository(folder, remote) {
      mkdirSync(at(folder), { recursive: true });
      git(folder, 'init', '-b', 'main');
      git(folder, 'commit', '--allow-empty', '-m', 'First');
      if (remote) git(folder, 'remote', 'add', 'origin', remote);
    },
    inClaude(folder, gitBranch) {
      const session = all.claude({ id: uuid(++count), cwd: at(folder) });
      return session.append(session.prompt(folder, { gitBranch }));
    },
    inCodex(folder, facts) {
      const records = codexRecords(uuid(++count), folder);
      Object.assign(records[0].payload, { cwd: at(folder), git: facts });
      writeFile(codexPath(home, uuid(count)), asLines(records));
    },
    /** The folders that sessions ran in, by their repository. */
    async grouped() {
      const groups = Object.groupBy(
        Object.values(await sessions()),
        ({ repository }) => repository?.replace(`${home}/`, '') ?? 'none',
      );
      return Object.fromEntries(
        Object.entries(groups).map(([name, some]) => [name, some.map(({ preview }) => preview).sort()]),
      );
    },
  };
}

test('worktrees are one project, whether they go before or after Dogear has seen them', async () => {
  const { app, at, git, repository, inClaude, inCodex, grouped } = world();
  repository('shop', 'git@example.com:acme/shop.git');
  for (const name of ['later', 'unpruned', 'shop-cart'])
    git('shop', 'worktree', 'add', `../${name}`, '-b', `fix/${name}`);
  rmSync(at('unpruned'), { recursive: true });
  git('shop', 'worktree', 'remove', '../shop-cart');
  for (const name of ['later', 'unpruned', 'shop-cart']) inClaude(name, `fix/${name}`);
  inClaude('shop/.claude/worktrees/a/src', 'worktree-a');
  inCodex('.codex/worktrees/1a2b/shop', { repository_url: 'https://me:hunter2@example.com/acme/shop' });
  // A deleted repository of its own, and a folder that never was one.
  inClaude('shop-admin', 'main');
  inClaude('notes', 'HEAD');
  const expected = {
    shop: ['.codex/worktrees/1a2b/shop', 'later', 'shop-cart', 'shop/.claude/worktrees/a/src', 'unpruned'],
    'shop-admin': ['shop-admin'],
    none: ['notes'],
  };
  expect(await grouped()).toEqual(expected);
  expect(JSON.stringify(app.core.db.prepare('SELECT * FROM sessions').all())).not.toContain('hunter2');

  git('shop', 'worktree', 'remove', '../later');
  git('shop', 'worktree', 'prune');
  await app.restart();
  inClaude('later/web', 'fix/later');
  expect(await grouped()).toEqual({ ...expected, shop: [...expected.shop, 'later/web'].sort() });
});

test('logs from another computer are grouped by what they say, in whatever order they come', async () => {
  const { inClaude, inCodex, grouped } = world();
  const remote = (name) => ({ branch: 'x', repository_url: `git@example.com:acme/${name}.git` });
  inCodex('/Users/al/.codex/worktrees/9f/api', remote('api'));
  expect(await grouped()).toEqual({ 'example.com/acme/api': ['/Users/al/.codex/worktrees/9f/api'] });
  inClaude('/Users/al', 'main');
  inClaude('/Users/al/api/.claude/worktrees/7/core', 'worktree-7');
  inCodex('/Users/al/api/deep/below', remote('api'));
  inClaude('/Users/al/api-worktrees/login', 'login');
  inClaude('C:\\code\\site\\.worktrees\\a', 'a');
  inClaude('C:\\code\\site', 'main');
  expect(await grouped()).toEqual({
    '/Users/al': ['/Users/al'],
    '/Users/al/api': [
      '/Users/al/.codex/worktrees/9f/api',
      '/Users/al/api-worktrees/login',
      '/Users/al/api/.claude/worktrees/7/core',
      '/Users/al/api/deep/below',
    ],
    'C:\\code\\site': ['C:\\code\\site', 'C:\\code\\site\\.worktrees\\a'],
  });
});

test('two repositories of one name are told apart, by names that a filter takes', async () => {
  const { at, git, repository, inClaude, sessions } = world();
  for (const folder of ['work/api', 'play/api']) {
    repository(folder);
    inClaude(folder, 'main');
  }
  const all = Object.values(await sessions());
  const labels = [...projectLabels(all).values()];
  expect(labels.sort()).toEqual(['play/api', 'work/api']);
  const named = (project) => all.filter((one) => fitsFilter(one, { project })).map(({ preview }) => preview);
  for (const label of labels) expect(named(label)).toEqual([label]);
  expect(named('API')).toHaveLength(2);
  expect(named('pi')).toEqual([]);

  git('work/api', 'branch', 'fix/gone');
  inClaude('work/api-gone', 'fix/gone');
  expect((await sessions())['work/api-gone'].repository).toBe(at('work/api'));
});

test('a followed session has each branch that it was on, and a folder that becomes a repository is noticed', async () => {
  const { at, repository, inClaude, follow, catchUp, show, found } = world();
  mkdirSync(at('new'));
  const session = inClaude('new', '');
  await follow();
  expect(await show(session.id)).toMatchObject({ repository: null, branch: null, project: at('new') });
  repository('new');
  for (const gitBranch of ['main', 'feat/checkout-flow', 'HEAD', 'main']) {
    session.append(session.prompt('Go on', { gitBranch }), session.says('Done'));
    await catchUp();
  }
  const now = await show(session.id);
  expect(now).toMatchObject({ repository: at('new'), branch: 'main', earlierBranches: ['feat/checkout-flow'] });
  expect(fitsFilter(now, { branch: 'feat/checkout-flow' })).toBe(true);
  expect(fitsFilter(now, { branch: 'feat' })).toBe(false);
  expect(await found('feat/checkout-flow')).toMatchObject([{ sessionId: session.id, kind: 'repository' }]);
});
