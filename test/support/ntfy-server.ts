import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** `npm test` fetches it, and says so if it cannot. */
export const NTFY = process.env.DOGEAR_TEST_NTFY;

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** The real server on loopback, with its files in `folder`. `settings` are its options, as in its configuration file. */
export async function startNtfy(folder, settings = { 'cache-file': join(folder, 'cache.db') }) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const config = join(folder, 'server.yml');
  mkdirSync(folder, { recursive: true });
  writeFileSync(config, JSON.stringify({ 'listen-http': new URL(url).host, ...settings }));
  const env = { HOME: folder, NTFY_CONFIG_FILE: config, NTFY_PASSWORD: 'secret' };
  let child = null;
  const server = {
    url,
    async start() {
      child = spawn(NTFY, ['serve'], { env, stdio: 'ignore' });
      for (let tries = 0; !(await fetch(`${url}/v1/health`).catch(() => null))?.ok; await sleep(50))
        if (++tries > 400) throw new Error('ntfy did not start');
    },
    async stop() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
    command: (...args) => execFileSync(NTFY, args, { env, encoding: 'utf8', stdio: 'pipe' }),
    /** What the topic at `address` has shown, or with `ahead` what it holds for later. */
    async messages(address, { ahead = false, token = '' } = {}) {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const response = await fetch(`${address}/json?poll=1&sched=${Number(ahead)}`, { headers });
      if (!response.ok) throw new Error(await response.text());
      const listed = (await response.text()).split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
      return listed.filter(({ event, time }) => event === 'message' && (!ahead || time * 1000 > Date.now()));
    },
    async press({ actions }, label) {
      const { url: target, body } = actions.find((action) => action.label.startsWith(label));
      const response = await fetch(target, { method: 'POST', body });
      if (!response.ok) throw new Error(await response.text());
    },
    [Symbol.asyncDispose]: () => server.stop(),
  };
  await server.start();
  return server;
}
