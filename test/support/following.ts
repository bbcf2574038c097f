import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zstdDecompressSync } from 'node:zlib';
import { claudeSession } from './agent-files.ts';
import { tempDir } from './temp.ts';
import { testCore } from './test-core.ts';

/** A core, and a home folder for agents. Each of a Claude Code session's records is a moment later than the last. */
export function withHome(makeCore = (env) => testCore(undefined, undefined, env), home = tempDir()) {
  const app = makeCore({ HOME: home, SHELL: '/bin/sh' });
  const catchUp = () => {
    app.core.sources.start();
    return app.core.sources.following.catchUp();
  };
  const show = (sessionId) => app.call('session.show', { sessionId });
  let ticks = 0;
  return {
    app,
    home,
    catchUp,
    claude: (options) => claudeSession(home, { now: () => app.clock.now() - 1000 + ticks++, ...options }),
    follow: (more) => app.call('source.follow', { path: home, ...more }).then(catchUp),
    show,
    branches: async (id) => (await show(id)).branches.map(({ messages }) => messages.map(({ text }) => text)),
    idOf: async (id, words) => (await show(id)).messages.find(({ text }) => text.includes(words)).id,
    found: async (query) => (await app.call('search.run', { query, wait: true })).results,
    events: (id) => app.core.logs.inspect(id).events,
    async exported(sessionId, name) {
      const path = join(tempDir(), name);
      await app.call('session.export', { sessionId, path });
      return readFileSync(path, 'utf8');
    },
    async original(sessionId) {
      const path = tempDir();
      const { paths } = await app.call('session.exportOriginal', { sessionId, path });
      return Object.fromEntries(paths.map((file) => [file.slice(path.length + 1), readFileSync(file, 'utf8')]));
    },
  };
}

const ZSTD = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

function holds(bytes, word) {
  for (let at = bytes.indexOf(ZSTD); at >= 0; at = bytes.indexOf(ZSTD, at + 1)) {
    try {
      if (holds(zstdDecompressSync(bytes.subarray(at)), word)) return true;
    } catch {}
  }
  return bytes.includes(word);
}

/** The paths below a folder of the files that hold a word, be it compressed. */
export const filesWith = (folder, word) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && holds(readFileSync(join(entry.parentPath, entry.name)), word))
    .map(({ parentPath, name }) => join(parentPath, name).slice(folder.length + 1));
