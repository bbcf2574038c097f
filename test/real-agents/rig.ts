// What both stories need: a project, a mock model, the agent's settings and the `dogear` command.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { LLMock } from '@copilotkit/aimock';
import { commandIn, startCommand } from '../support/command.ts';
import { SET_UPS } from './set-ups.ts';

export const [name, installed] = process.argv.slice(2);
export const setUp = SET_UPS[name];
export const { kind = name } = setUp;
export const { HOME } = process.env;
export const project = join(HOME, 'project');
mkdirSync(project);

export const mock = new LLMock({ port: 0 });
await mock.start();
export let latestRequest = '';
const isMain = ({ tools }) => tools?.length > 0;
/** The response to the prompt with that word, once so many calls have been answered. */
export const answer = (word, response, results = 0, options = {}) =>
  mock.on(
    {
      predicate(request) {
        const said = request.messages.map((message) => JSON.stringify(message));
        const asked = said.findLastIndex(
          (text, index) => request.messages[index].role === 'user' && /STEP\w/.test(text),
        );
        if (isMain(request)) latestRequest = said.join('\n');
        const answered = request.messages.slice(asked).filter(({ role }) => role === 'tool').length;
        return isMain(request) && said[asked]?.match(/STEP\w/g).at(-1) === word && answered === results;
      },
    },
    response,
    options,
  );
let resetsAt = 0;
/** Until then, in seconds, the model answers as a subscription does at its limit. Only Codex is asked through this. */
export function limitUntil(seconds) {
  resetsAt = seconds;
}

/** Codex finds an MCP tool by its namespace, which the mock cannot give. So this stands between them, and adds it. */
async function withNamespaces() {
  const server = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await buffer(request) : undefined;
    if (Date.now() < resetsAt * 1000) {
      const window = { 'used-percent': 100, 'window-minutes': 300, 'reset-at': resetsAt };
      response.writeHead(
        429,
        Object.fromEntries(Object.entries(window).map(([name, value]) => [`x-codex-primary-${name}`, value])),
      );
      return response.end(JSON.stringify({ error: { type: 'usage_limit_reached', resets_at: resetsAt } }));
    }
    const reply = await fetch(mock.url + request.url, {
      method: request.method,
      body,
      headers: { 'content-type': 'application/json' },
    });
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') });
    response.end((await reply.text()).replace(/"name":"(mcp__\w+?)__/g, '"namespace":"$1","name":"'));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

export const env = {
  ...process.env,
  ...setUp.configure(HOME, kind === 'codex' ? await withNamespaces() : mock.url, installed),
};
export const dataDir = join(HOME, 'dogear');
export const dogear = commandIn(dataDir, { env });

export async function inTerminal([program, ...args], more = setUp.terminalEnv?.(HOME)) {
  const child = spawn(program, args, {
    cwd: project,
    env: { ...env, ...more, PWD: project },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const [output, errors, [status]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'exit'),
  ]);
  assert.equal(status, 0, Buffer.concat(errors).toString());
  return Buffer.concat(output).toString();
}

/** `more` says how things stand, if it never happens. */
export async function until(what, read, more = () => '', patience = 60_000) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(300)) {
    const value = await read();
    if (value) return console.log(`${name}: ${what}`) ?? value;
  }
  throw new Error(`Never happened: ${what}\n${serve?.output.stdout}${serve?.output.stderr}${await more()}`);
}

let serve = null;

export function startServing() {
  serve = startCommand(dataDir, ['serve'], { env });
  process.on('exit', () => serve.child.kill());
  return serve;
}
