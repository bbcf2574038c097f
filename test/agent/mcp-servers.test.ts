import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR } from '../../shared/instants.ts';
import { agentCore, eventually } from '../support/agent-core.ts';
import { answerAsClaude } from '../support/claude-server.ts';
import { calling, saying } from '../support/model-server.ts';
import { MCP_COMMAND, MCP_SERVER } from '../support/paths.ts';
import { startScriptedMcpServer } from '../support/scripted-mcp-server.ts';
import { folderWith } from '../support/sources.ts';
import { failureOf } from '../support/test-core.ts';

async function withServer(target, name = 'Weather', secrets = undefined) {
  const rig = await agentCore();
  const { app, model } = rig;
  await app.call('tools.add', { name, target, secrets });
  const approving = { answer: 'once' };
  app.core.api.subscribe(({ approval }) => approval && app.call('approval.answer', { id: approval.id, ...approving }));
  const use = async (tool, args = {}) => {
    model.script.push(calling(tool, args), saying('Done'));
    await app.ask('Go');
    return model.requests.at(-1).lastText;
  };
  const offered = () =>
    model.requests
      .at(-1)
      .body.tools.map((tool) => tool.function.name)
      .filter((tool) => tool.includes('__'));
  return { ...rig, use, offered, approving };
}

test('a session that has expired is started again, and the call runs once', async () => {
  const mcp = await startScriptedMcpServer();
  const { use } = await withServer(mcp.url);
  mcp.sessions.clear();
  expect([await use('Weather__forecast'), mcp.calls, mcp.handshakes]).toEqual(['Rain', ['forecast'], 2]);
});

test('a JSON-RPC error is passed on to the model, and restarts nothing', async () => {
  const mcp = await startScriptedMcpServer();
  const { use } = await withServer(mcp.url);
  mcp.refusal = { code: -32602, message: 'No such city' };
  expect(await use('Weather__forecast')).toMatch(/refused the call: .*No such city/);
  mcp.refusal = undefined;
  expect([await use('Weather__forecast'), mcp.handshakes]).toEqual(['Rain', 1]);
});

test.each(['', ' modern'])('a tool that the server%s adds is offered from then on', async (era) => {
  const { use, offered } = await withServer(MCP_COMMAND + era);
  expect(await use('Weather__grow')).toBe('Grown');
  expect([await use('Weather__tides'), offered()]).toEqual(['High', expect.arrayContaining(['Weather__tides'])]);
});

test('over HTTP, a server that speaks only 2026-07-28 works, and a refused sign-in is named', async () => {
  const server = spawn(process.execPath, [MCP_SERVER, 'http', 'modern']);
  onTestFinished(() => server.kill());
  const url = String(await once(server.stdout, 'data')).trim();
  const { app, use } = await withServer(url, 'Weather', 'Authorization: Bearer open-sesame');
  expect(await use('Weather__forecast', { city: 'Oslo' })).toBe('Rain in Oslo');
  expect((await failureOf(app.call('tools.add', { name: 'Again', target: url }))).message).toMatch(
    /sign-in \(401\).*Authorization/,
  );
});

test('a crash at the start is named by its cause, without the secret that it repeats', async () => {
  const { app } = await agentCore();
  const folder = folderWith({
    'a.cjs': 'const start = () => { throw new Error("Bad token " + process.env.TOKEN); };\nstart();',
  });
  const request = {
    name: 'Broken',
    target: `"${process.execPath}" "${join(folder, 'a.cjs')}"`,
    secrets: 'TOKEN=very-secret',
  };
  expect((await failureOf(app.call('tools.add', request))).message).toMatch(/It printed: .*Error: Bad token ••••••••$/);
});

test('a server that is cancelled while it connects is not added', async () => {
  const mcp = await startScriptedMcpServer();
  const { app } = await agentCore();
  const slow = Promise.withResolvers();
  mcp.beforeHandshake = () => slow.promise;
  const attemptId = randomUUID();
  const adding = failureOf(app.call('tools.add', { name: 'Slow', target: mcp.url, secrets: 'A: b', attemptId }));
  await eventually(() => expect(mcp.handshakes).toBe(1));
  await app.call('tools.cancelAdd', { attemptId });
  slow.resolve();
  expect([(await adding).message, await app.call('tools.list')]).toEqual(['Cancelled. The server was not added.', []]);
});

test('a server with a Chinese name has usable tool names, and a denied call is shown as that, under the real name', async () => {
  const mcp = await startScriptedMcpServer(
    ['forecast', '预报', '潮汐'].map((name) => ({ name, inputSchema: { type: 'object' } })),
  );
  const { app, id, use, offered, approving } = await withServer(mcp.url, '天气');
  await use('schedule_list');
  expect(new Set(offered()).size).toBe(3);
  for (const name of offered()) expect(name).toMatch(/^mcp_\w{4}__(forecast|tool_\w{4})$/);
  approving.answer = 'deny';
  await use(offered()[0]);
  const { items } = await app.call('session.transcriptBefore', { sessionId: id });
  expect(items.findLast(({ kind }) => kind === 'tool-result')).toMatchObject({
    refusal: 'denied',
    label: '天气 · forecast',
  });
});

test('a tool whose schema has alternatives at its top fails no Claude turn', async () => {
  const by = (name) => ({ properties: { [name]: { type: 'string' } }, required: [name] });
  const inputSchema = {
    type: 'object',
    oneOf: [by('city'), { $ref: '#/$defs/zip' }],
    allOf: [by('day')],
    $defs: { zip: by('zip') },
  };
  const { app, model } = await withServer((await startScriptedMcpServer([{ name: 'forecast', inputSchema }])).url);
  answerAsClaude(model);
  await app.call('models.save', { preset: 'anthropic', url: model.url, model: 'claude-opus-5-5', key: 'k' });
  expect((await app.ask('Hi')).reasonKind).toBe('completed');
  const { input_schema: schema, description } = model.requests[0].body.tools.at(-1);
  expect([Object.keys(schema.properties), schema.required]).toEqual([['city', 'zip', 'day'], ['day']]);
  expect(description).toContain('"oneOf"');
});

test('a server that goes down is reported once, and the list of tools stays as it was', async () => {
  const mcp = await startScriptedMcpServer();
  const { app, use, offered } = await withServer(mcp.url);
  await use('Weather__forecast');
  mcp.stop();
  for (let hours = 0; hours < 3; hours++) {
    expect(await use('Weather__forecast')).toMatch(/did not answer|could not be started/);
    await app.pass(HOUR);
  }
  expect([offered(), app.heard('problem').length]).toEqual([['Weather__forecast'], 1]);
});
