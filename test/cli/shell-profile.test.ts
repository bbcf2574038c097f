import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asLines, codexRecords, uuid, writeFile } from '../support/agent-files.ts';
import { commandIn } from '../support/command.ts';
import { tempDir } from '../support/temp.ts';

test.runIf(process.platform === 'linux')('an agent’s folder that only the shell’s profile names is found', async () => {
  const home = tempDir();
  const folder = 'moved-codex';
  const path = join(home, folder);
  writeFile(join(path, `sessions/2027/01/31/rollout-${uuid(1)}.jsonl`), asLines(codexRecords(uuid(1), 'Hi')));
  writeFile(join(home, '.bash_profile'), `export CODEX_HOME=~/${folder}\n`);
  // With no terminal, as when it is started from a menu.
  const dogear = commandIn(tempDir(), { env: { HOME: home, SHELL: '/bin/bash' }, prefix: ['setsid', '--wait'] });
  expect(await dogear.ok('source', 'list')).toMatchObject([{ kind: 'codex', path, sessions: 1 }]);
});
