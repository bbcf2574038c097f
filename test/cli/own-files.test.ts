import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { copyFileSync, existsSync, linkSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/agent-core.ts';
import { commandIn, startCommand } from '../support/command.ts';
import { header, jsonl, numbered, said } from '../support/logs.ts';
import { EXAMPLE_ID, EXAMPLE_LOG, ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';

test.skipIf(process.platform === 'win32')(
  'importing Dogear’s own files, by any name, drops none of its locks',
  async () => {
    const home = tempDir();
    const dataDir = join(home, 'data');
    const dogear = commandIn(dataDir);
    const server = startCommand(dataDir, ['serve']);
    onTestFinished(() => server.child.kill('SIGKILL'));
    await eventually(() => expect(server.output.stderr).toContain('Serving'));
    await dogear.ok('search', 'anything');
    mkdirSync(join(dataDir, 'backups'));
    await dogear.ok('backup', '--out', join(dataDir, 'backups/mine.db'));
    copyFileSync(EXAMPLE_LOG, join(home, 'example.jsonl'));
    symlinkSync(join(dataDir, 'dogear.db-shm'), join(home, 'link.jsonl'));
    linkSync(join(dataDir, 'dogear.db'), join(home, 'hard.db'));

    expect(await dogear.ok('import', home)).toMatchObject({ imported: [{ id: EXAMPLE_ID }], failed: [] });
    for (const path of ['data/dogear.db', 'data/owner.lock', 'data/search.db', 'link.jsonl', 'hard.db']) {
      for (const command of [['import'], ['calendar', 'import']])
        expect((await dogear.run(...command, join(home, path))).stderr).toContain(
          'part of the data that Dogear is using',
        );
    }

    const outsider = new Sqlite(join(dataDir, 'dogear.db'));
    outsider.prepare('SELECT 1 FROM sessions').get();
    outsider.close();
    expect(existsSync(join(dataDir, 'dogear.db-wal'))).toBe(true);
    await dogear.ok('session', 'new', '--title', 'Acknowledged');
    server.child.kill('SIGKILL');
    await server.ended;
    expect((await dogear.ok('session', 'list')).map(({ title }) => title)).toContain('Acknowledged');
  },
);

const IN_NAMESPACE = ['--user', '--map-root-user', '--mount'];
const canMount = spawnSync('unshare', [...IN_NAMESPACE, 'true']).status === 0;

describe.skipIf(!canMount)('on a disk with no byte free, and with no owner', () => {
  /** Runs the command on a copy of the data folder, in a small file system that only that run can see. */
  function onFullDisk(dataDir, { size = '2m', then = 'true' } = {}) {
    const script = join(tempDir(), 'full.sh');
    writeFileSync(
      script,
      `mount -t tmpfs -o size=${size} none "$DOGEAR_DATA_DIR" && cp -r "$SOURCE"/. "$DOGEAR_DATA_DIR" || exit 9
cat /dev/zero > "$DOGEAR_DATA_DIR/filler" 2> /dev/null
"$@" && ${then}`,
    );
    return commandIn(tempDir(), { prefix: ['unshare', ...IN_NAMESPACE, 'sh', script], env: { SOURCE: dataDir } });
  }

  test('reading, checking and saving to another disk work, and a change names the cause', async () => {
    const dataDir = tempDir();
    await commandIn(dataDir).ok('import', EXAMPLE_LOG);
    await commandIn(dataDir).ok('reminder', 'add', EXAMPLE_ID, 'in 2 hours', '--title', 'Tea');
    const dogear = onFullDisk(dataDir);
    const elsewhere = tempDir();
    expect(await dogear.ok('reminder', 'list')).toMatchObject([{ title: 'Tea' }]);
    expect(await dogear.ok('doctor')).toEqual({ sessions: 1, reminders: 1, problems: [] });
    await dogear.ok('export', EXAMPLE_ID, '--out', join(elsewhere, 'a.md'));
    await dogear.ok('backup', '--out', join(elsewhere, 'a.db'));
    await commandIn(elsewhere).ok('backup', 'restore', join(elsewhere, 'a.db'));
    expect(await commandIn(elsewhere).ok('reminder', 'list')).toMatchObject([{ title: 'Tea' }]);
    expect(await dogear.ok('search', 'lease')).not.toHaveLength(0);
    expect((await dogear.json('session', 'new', '--title', 'More')).value.error.message).toContain('the disk is full');
  });

  test('deleting for good works, leaves none of the text, and gives the room back', async () => {
    const [dataDir, after] = [tempDir(), tempDir()];
    const path = join(tempDir(), 'big.jsonl');
    const messages = Array.from({ length: 100 }, (_, n) => said(`m${n}`, randomBytes(60_000).toString('base64')));
    writeFileSync(path, jsonl(header('big'), numbered([said('first', 'zyzzyva'), ...messages])));
    await commandIn(dataDir).ok('import', path, EXAMPLE_LOG);
    await commandIn(dataDir).ok('archive', 'big');
    const then = `cp "$DOGEAR_DATA_DIR"/dogear.db* "${after}"`;
    expect(await onFullDisk(dataDir, { size: '32m', then }).ok('delete', 'big', '--yes')).toMatchObject({
      deleted: ['big'],
    });
    const left = readFileSync(join(after, 'dogear.db'));
    expect([left.includes('zyzzyva'), left.length < 500_000]).toEqual([false, true]);
    expect(await commandIn(after).ok('doctor')).toEqual({ sessions: 1, reminders: 0, problems: [] });
  });

  test('a store that there is no room to upgrade can still be checked and backed up', async () => {
    const dogear = onFullDisk(join(ROOT, 'test/fixtures/data-folders/0.1.0'));
    const path = join(tempDir(), 'a.db');
    expect((await dogear.ok('doctor')).problems).toEqual([]);
    expect(await dogear.ok('backup', '--out', path)).toEqual({ path });
    expect((await dogear.json('reminder', 'list')).value.error.message).toContain('the disk is full');
  });
});
