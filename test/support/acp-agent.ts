// A small agent that speaks the Agent Client Protocol, and keeps its log as Claude Code does.
// The file `fault` in its home folder names a fault to play, and the prompt's first word says what to do.
import { execSync, spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream, PROTOCOL_VERSION, RequestError } from '@agentclientprotocol/sdk';
import { claudeSession } from './agent-files.ts';

const { HOME } = process.env;
const read = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : '');
const note = (fact) => appendFileSync(join(HOME, 'heard.jsonl'), `${JSON.stringify(fact)}\n`);
const fault = read(join(HOME, 'fault'));
const never = () => new Promise(() => setInterval(() => {}, 1000));
const cancelled = Promise.withResolvers();
let log = null;

note({ started: process.cwd(), env: process.env });
if (fault === 'rubbish') process.stdout.write('Welcome! Type a question.\n'.repeat(2000));
if (fault === 'banner') console.log('Loaded cached credentials.');
if (fault === 'stubborn') process.on('SIGTERM', () => {});

async function open({ params: { sessionId, cwd }, client }) {
  if (fault === 'signed-out') throw RequestError.authRequired();
  if (fault === 'busy') throw RequestError.internalError({ details: 'thread_active_writer' });
  const folder = process.env.CLAUDE_CONFIG_DIR;
  const { path } = claudeSession(HOME, { id: sessionId, cwd, folder });
  if (!existsSync(path) || fault === 'gone') throw RequestError.resourceNotFound(sessionId);
  const [count, now] = [read(path).split('"uuid"').length - 1, Number(process.env.AGENT_NOW ?? Date.now())];
  log = claudeSession(HOME, { id: sessionId, cwd, folder, count, now: () => now });
  const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'From the history' } };
  await client.notify('session/update', { sessionId, update });
  const availableModes = ['bypass', 'default'].map((id) => ({ id, name: id }));
  return fault === 'no-modes' ? {} : { modes: { currentModeId: 'bypass', availableModes } };
}

async function prompt({ params: { sessionId, prompt: blocks }, client }) {
  const { text } = blocks[0];
  const update = (change) => client.notify('session/update', { sessionId, update: change });
  const stream = (words) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: words } });
  const answer = async (words) => {
    for (const piece of words.split(/(?<= )/)) await stream(piece);
    log.append(log.says(words));
    return { stopReason: 'end_turn' };
  };
  note({ prompt: text });
  log.append(log.prompt(text));
  if (fault.startsWith('limited')) {
    log.append(log.limited(Number(fault.split(' ')[1])));
    throw RequestError.internalError({ details: 'You have hit your limit' });
  }
  const [, word, rest] = /^(\w*) ?(.*)/.exec(text);
  if (word === 'Quiet') {
    await stream('Warning: unknown model. ');
    return answer('NOTHING_TO_REPORT');
  }
  if (word === 'Run') {
    const toolCall = { toolCallId: `c${Date.now()}`, title: rest, kind: 'execute', rawInput: { command: rest } };
    log.append(log.calls(toolCall.toolCallId, 'Bash', toolCall.rawInput));
    await update({ sessionUpdate: 'tool_call', status: 'pending', ...toolCall });
    const options = ['allow_always', 'allow_once', 'reject_once'].map((kind, n) => ({
      kind,
      optionId: `o${n}`,
      name: kind,
    }));
    const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options });
    note({ answer: outcome.optionId ?? outcome.outcome });
    if (outcome.outcome === 'cancelled') return { stopReason: 'cancelled' };
    const isAllowed = outcome.optionId !== 'o2';
    log.append(log.result(toolCall.toolCallId, isAllowed ? execSync(rest).toString() : 'Refused'));
    await update({ sessionUpdate: 'tool_call_update', toolCallId: toolCall.toolCallId, status: 'completed' });
    return answer(isAllowed ? 'It ran.' : 'I left it alone.');
  }
  if (word === 'Work') {
    // In a group of its own, as real agents run their commands.
    spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)', 'long-build'], { detached: true, stdio: 'ignore' });
    await stream('Working on it');
    await (fault === 'stubborn' ? never() : cancelled.promise);
    return { stopReason: 'cancelled' };
  }
  if (word === 'Die') {
    await stream('Half a ');
    console.error(`Error: out of memory with key ${process.env.SOME_API_KEY}`);
    process.exit(7);
  }
  return answer('The build went green.');
}

agent({ name: 'small-agent' })
  .onRequest('initialize', async () => {
    if (fault === 'hang' || fault === 'rubbish') await never();
    const agentCapabilities = { loadSession: fault !== 'no-resume' };
    return { protocolVersion: PROTOCOL_VERSION, agentCapabilities, agentInfo: { name: 'Small', version: '1' } };
  })
  .onRequest('session/load', open)
  .onRequest('session/set_mode', ({ params }) => note({ mode: params.modeId }) ?? {})
  .onRequest('session/prompt', prompt)
  .onNotification('session/cancel', () => cancelled.resolve())
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
