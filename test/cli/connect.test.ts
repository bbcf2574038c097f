import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually } from '../support/agent-core.ts';
import { asLines, codexPath, codexRecords, uuid, writeFile } from '../support/agent-files.ts';
import { commandIn } from '../support/command.ts';
import { tempDir } from '../support/temp.ts';

/** Does to its settings what `codex mcp add` and `remove` do. */
const CODEX = `#!/bin/sh
file="$HOME/.codex/config.toml"
[ -e "$HOME/fails" ] && { echo "no luck" >&2; exit 1; }
echo "$@" >> "$HOME/ran"
if [ "$2" = add ]; then printf '[mcp_servers.dogear]\\ncommand = "%s"\\nargs = ["%s", "%s", "%s", "%s"]\\n' "$5" "$6" "$7" "$8" "$9" > "$file"; else : > "$file"; fi
`;

function user() {
  const home = tempDir();
  const dataDir = join(home, "it's data");
  writeFile(join(home, 'bin/codex'), CODEX);
  chmodSync(join(home, 'bin/codex'), 0o755);
  const env = { HOME: home, PATH: join(home, 'bin') };
  const read = (name) => (existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : '');
  return { home, dataDir, read, dogear: commandIn(dataDir, { env }) };
}

describe.skipIf(process.platform === 'win32')('connect', () => {
  test('shows what it would change, changes it once, keeps the user’s hooks, and takes back only its own', async () => {
    const { home, dogear, read } = user();
    const own =
      '{\n    "hooks": {\n        "PermissionRequest": [\n            {\n                "hooks": []\n            }\n        ]\n    }\n}\n';
    writeFile(join(home, 'dotfiles/hooks.json'), own);
    writeFile(join(home, '.codex/config.toml'), '');
    symlinkSync(join(home, 'dotfiles/hooks.json'), join(home, '.codex/hooks.json'));
    const { status, stderr } = await dogear.run('connect', 'codex');
    expect([status, stderr, read('ran')]).toEqual([2, expect.stringContaining('codex mcp add dogear --'), '']);

    await dogear.ok('agent', 'set', 'codex', '--', 'my-codex');
    expect((await dogear.ok('connect', 'codex', '--yes')).changes).toHaveLength(3);
    expect((await dogear.ok('connect', 'codex')).changes).toEqual([]);
    expect(await dogear.ok('source', 'list')).toMatchObject([{ kind: 'codex', followed: true }]);
    expect(JSON.parse(read('dotfiles/hooks.json')).hooks.PermissionRequest).toHaveLength(2);

    await dogear.ok('connect', 'codex', '--remove', '--yes');
    expect(read('ran').trim().split('\n')).toEqual([expect.stringMatching(/^mcp add/), 'mcp remove dogear']);
    expect([read('dotfiles/hooks.json'), lstatSync(join(home, '.codex/hooks.json')).isSymbolicLink()]).toEqual([
      own,
      true,
    ]);
    expect(await dogear.ok('source', 'list')).toMatchObject([{ followed: false }]);
    expect(await dogear.ok('agent', 'list')).toMatchObject([{ command: ['my-codex'] }]);
  });

  test('changes nothing for a missing agent or broken settings, and goes on after a command that failed', async () => {
    const { home, dogear } = user();
    const failure = async (kind) => (await dogear.json('connect', kind, '--yes')).value.error.message;
    expect(await failure('claude-code')).toContain('no program named claude');
    writeFile(join(home, '.codex/hooks.json'), '{"hooks":');
    expect(await failure('codex')).toContain('hooks.json has a mistake');
    expect(await dogear.ok('source', 'list')).toMatchObject([{ followed: false }]);
    rmSync(join(home, '.codex/hooks.json'));
    writeFile(join(home, 'fails'), '');
    expect(await failure('codex')).toContain('no luck');
    rmSync(join(home, 'fails'));
    expect((await dogear.ok('connect', 'codex', '--yes')).changes).toHaveLength(3);
    expect((await dogear.ok('connect', 'codex', '--remove', '--yes')).changes).toHaveLength(4);
  });

  test('keeps the comments in OpenCode’s settings, and a server of the user’s own', async () => {
    const { home, dogear, read } = user();
    const name = '.config/opencode/opencode.jsonc';
    const own = '{\n  // Mine\n  "mcp": {\n    "weather": {\n      "type": "local"\n    }\n  }\n}\n';
    writeFile(join(home, name), own);
    writeFile(join(home, '.local/share/opencode/auth.json'), '{}');
    await dogear.ok('connect', 'opencode', '--yes');
    expect(read(name)).toMatch(/\/\/ Mine[\s\S]*"weather"[\s\S]*"dogear"/);
    await dogear.ok('connect', 'opencode', '--remove', '--yes');
    expect(read(name)).toBe(own);
    writeFile(join(home, name), own.replace('weather', 'dogear'));
    for (const more of [[], ['--remove']])
      expect((await dogear.ok('connect', 'opencode', '--yes', ...more)).notes.join()).toContain('left as it is');
    expect(read(name)).toBe(own.replace('weather', 'dogear'));
  });

  test('its hook tells of a permission, and succeeds in silence whatever it is given', async () => {
    const { home, dogear, read } = user();
    const call = { type: 'function_call', name: 'exec_command', call_id: 'c', arguments: '{"cmd":"npm ci"}' };
    const record = { timestamp: new Date().toISOString(), type: 'response_item', payload: call };
    writeFile(codexPath(home, uuid(3)), asLines([...codexRecords(uuid(3), 'Install'), record]));
    await dogear.ok('connect', 'codex', '--yes');
    const [{ command }] = JSON.parse(read('.codex/hooks.json')).hooks.PermissionRequest[0].hooks;
    const event = {
      hook_event_name: 'PermissionRequest',
      session_id: uuid(3),
      tool_name: 'Bash',
      tool_input: { command: 'npm ci' },
    };
    const withoutDogear = command.replace(process.execPath, '/gone/node');
    for (const [line, input] of [
      [withoutDogear, 'x'.repeat(200_000)],
      [command, 'nonsense'],
      [command, JSON.stringify(event)],
    ]) {
      const ran = spawnSync('/bin/sh', ['-c', line], {
        input,
        env: { HOME: home, PATH: '/usr/bin:/bin' },
        encoding: 'utf8',
      });
      expect(ran).toMatchObject({ status: 0, stdout: '', stderr: '' });
    }
    await eventually(async () =>
      expect(await dogear.ok('needs')).toMatchObject([{ reason: 'permission', detail: 'npm ci' }]),
    );
  });
});
