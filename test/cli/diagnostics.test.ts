import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { commandIn, startCommand } from '../support/command.ts';
import { logEntries, logText } from '../support/diagnostics.ts';
import { tempDir } from '../support/temp.ts';

const PATIENTLY = { timeout: 30_000 };

test.skipIf(process.platform === 'win32')(
  'serve logs its start, a delivery, a crash and its stop, and no words',
  async () => {
    const dataDir = tempDir();
    const dogear = commandIn(dataDir);
    const session = await dogear.ok('session', 'new', '--title', 'Secret session');
    const { id } = await dogear.ok('reminder', 'add', session.id, 'in 1 second', '--title', 'Secret title');
    const fault = join(tempDir(), 'fault.mjs');
    writeFileSync(fault, `process.on('SIGUSR2', () => { throw new RangeError('Secret message'); });`);
    const serve = () => {
      const env = { NODE_OPTIONS: `--import=${pathToFileURL(fault)}`, DOGEAR_MODEL_KEY: 'secret-key' };
      const server = startCommand(dataDir, ['serve'], { env });
      onTestFinished(() => server.child.kill('SIGKILL') && server.ended);
      return server;
    };

    const first = serve();
    await expect.poll(() => first.output.stdout, PATIENTLY).toContain('Secret title');
    first.child.kill('SIGUSR2');
    expect((await first.ended).status).toBe(1);
    const second = serve();
    await expect.poll(() => second.output.stderr, PATIENTLY).toContain('Serving');
    second.child.kill('SIGTERM');
    await second.ended;

    expect(logEntries(dataDir)).toMatchObject([
      { event: 'started', role: 'serve', versions: { node: process.versions.node } },
      { event: 'opened', sqlite: expect.stringMatching(/^3\./) },
      { event: 'delivered', reminderId: id, asAsked: true },
      { event: 'crashed', part: 'serve', kind: 'RangeError' },
      { event: 'started' },
      { event: 'found-abandoned', by: 'serve' },
      { event: 'opened' },
      { event: 'closed' },
    ]);
    expect(logText(dataDir)).not.toMatch(/secret/i);
  },
);

test('a store that does not open is logged by code', async () => {
  const dataDir = tempDir();
  writeFileSync(join(dataDir, 'dogear.db'), 'not a store');
  await commandIn(dataDir).run('serve');
  expect(logEntries(dataDir).at(-1)).toMatchObject({
    event: 'not-opened',
    codes: expect.arrayContaining(['store/damaged']),
  });
});
