import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OF_THE_TESTER =
  /^(DSH_HOME|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|PI_CODING_AGENT_DIR|OPENCODE(_.*)?|GEMINI_CLI|\w+_(SESSION|THREAD)_ID|DOGEAR_(DATA_DIR|MODEL.*|PHONE_TOKEN|SYNC_PASSWORD)|XDG_(DATA|CONFIG|STATE)_HOME|ZDOTDIR|BASH_ENV|ENV)$/;

/** Dogear reads other programs' folders and the shell's profile, so no test sees the tester's own. */
export function cleanEnvironment(home) {
  const inherited = Object.entries(process.env).filter(([name]) => !OF_THE_TESTER.test(name));
  return { ...Object.fromEntries(inherited), HOME: home, USERPROFILE: home };
}

let sharedHome = '';

/** An empty home folder that lasts as long as this process. */
export function emptyHome() {
  if (!sharedHome) {
    sharedHome = mkdtempSync(join(tmpdir(), 'dogear-home-'));
    process.once('exit', () => rmSync(sharedHome, { recursive: true, force: true }));
  }
  return sharedHome;
}
