// Made-up files in other agents' formats.

import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { ZipFile } from 'yazl';

export const uuid = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;
export const asLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

export function writeFile(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A Claude Code session. Each method gives records; `append` adds some to its file. */
export function claudeSession(
  home,
  { id = uuid(1), cwd = '/code/shop', now = Date.now, count = 0, folder = join(home, '.claude') } = {},
) {
  let parentUuid = count ? `${id}-${count}` : null;
  const record = (type, message, more = {}) => {
    const timestamp = new Date(now()).toISOString();
    const made = { parentUuid, isSidechain: false, cwd, sessionId: id, version: '2.1.0', type, message, timestamp };
    parentUuid = `${id}-${++count}`;
    return { ...made, uuid: parentUuid, ...more };
  };
  const reply = (block, stop_reason) =>
    record('assistant', { id: `m${count}`, role: 'assistant', model: 'claude', content: [block], stop_reason });
  const session = {
    id,
    path: join(folder, 'projects', cwd.replace(/[^a-z0-9]/gi, '-'), `${id}.jsonl`),
    prompt: (content, more) => record('user', { role: 'user', content }, more),
    says: (text) => reply({ type: 'text', text }, 'end_turn'),
    calls: (callId, name, input) => reply({ type: 'tool_use', id: callId, name, input }, 'tool_use'),
    result: (callId, content, more) => session.prompt([{ type: 'tool_result', tool_use_id: callId, content }], more),
    turn: (asked, answer = `About ${asked}`) => [session.prompt(asked), session.says(answer)],
    /** With no `resetsAt`, the agent does not say when the limit ends. */
    limited: (resetsAt) => ({
      ...reply({ type: 'text', text: 'You have hit your limit' }, 'stop_sequence'),
      ...{ isApiErrorMessage: true, error: 'rate_limit' },
      ...(resetsAt && { quotaLimits: { status: 'rejected', resetsAt: resetsAt / 1000 } }),
    }),
    titled: (customTitle) => ({ type: 'custom-title', customTitle, sessionId: id }),
    append(...records) {
      mkdirSync(dirname(session.path), { recursive: true });
      appendFileSync(session.path, asLines(records.flat()));
      return session;
    },
  };
  return session;
}

const AT = '2027-01-31T10:00:00.000Z';

export function codexRecords(id, ...prompts) {
  let time = Date.parse(AT);
  const line = (type, payload) => ({ timestamp: new Date(time++).toISOString(), type, payload });
  const turn = (message, index) => [
    line('event_msg', { type: 'task_started', turn_id: `t${index}` }),
    line('event_msg', { type: 'user_message', message }),
    line('response_item', { type: 'function_call', name: 'shell', arguments: '{"cmd":"ls"}', call_id: `c${index}` }),
    line('response_item', { type: 'function_call_output', call_id: `c${index}`, output: 'a.txt' }),
    line('response_item', { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done' }] }),
    line('event_msg', { type: 'task_complete' }),
  ];
  return [line('session_meta', { id, timestamp: AT, cwd: '/code/api' }), ...prompts.flatMap(turn)];
}

export const codexPath = (home, id, folder = 'sessions/2027/01/31') =>
  join(home, '.codex', folder, `rollout-2027-01-31T10-00-00-${id}.jsonl`);

export const geminiRecords = (sessionId, prompt) => [
  { sessionId, projectHash: 'ab', startTime: AT, lastUpdated: AT, kind: 'main' },
  { id: 'u1', timestamp: AT, type: 'user', content: [{ text: prompt }] },
  {
    id: 'g1',
    timestamp: AT,
    type: 'gemini',
    content: 'Done',
    thoughts: [{ subject: 'Plan', description: 'Look first' }],
    toolCalls: [
      { id: 'c1', name: 'read_file', args: { file_path: 'a.txt' }, result: [{ text: 'A' }], status: 'success' },
    ],
  },
  { $set: { summary: 'A title' } },
];

export function piRecords(id, prompt) {
  const messages = [
    { role: 'user', content: prompt },
    { role: 'assistant', content: [{ type: 'toolCall', id: 'c1', name: 'bash', arguments: { command: 'ls' } }] },
    { role: 'toolResult', toolCallId: 'c1', content: [{ type: 'text', text: 'a.txt' }], isError: false },
    { role: 'assistant', content: [{ type: 'text', text: 'Done' }], stopReason: 'stop' },
  ];
  const entry = (message, n) => ({
    type: 'message',
    id: `e${n}`,
    parentId: n ? `e${n - 1}` : null,
    timestamp: AT,
    message,
  });
  return [{ type: 'session', version: 3, id, timestamp: AT, cwd: '/code/cli' }, ...messages.map(entry)];
}

/** The texts are the user's and the assistant's in turn. A text may be a list of parts. */
export function chatGptConversation(id, title, texts, updated = 1_800_000_000) {
  // An edited message is another node.
  const idAt = (n) => `n${n}-${crc32(JSON.stringify(texts.slice(0, n + 1)))}`;
  const node = (text, n) => ({
    parent: n ? idAt(n - 1) : null,
    message: {
      id: idAt(n),
      author: { role: n % 2 ? 'assistant' : 'user' },
      create_time: updated - 100 + n,
      content: { content_type: Array.isArray(text) ? 'multimodal_text' : 'text', parts: [text].flat() },
      recipient: 'all',
    },
  });
  const mapping = Object.fromEntries(texts.map((text, n) => [idAt(n), node(text, n)]));
  return { title, create_time: 1_700_000_000, update_time: updated, mapping, current_node: idAt(texts.length - 1), id };
}

export const claudeAiConversation = (id, name, texts) => ({
  uuid: id,
  name,
  created_at: AT,
  updated_at: AT,
  chat_messages: texts.map((text, n) => ({
    uuid: `m${n}`,
    sender: n % 2 ? 'assistant' : 'human',
    created_at: new Date(Date.parse(AT) + n).toISOString(),
    content: [{ type: 'text', text }],
  })),
});

export function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

/** An OpenCode 1.x database that stays open, with its changes in the write-ahead log. */
export function openCodeStore(home, now = Date.now) {
  const db = new Sqlite(writeFile(join(home, '.local/share/opencode/opencode.db'), ''));
  db.exec(`PRAGMA journal_mode = WAL;
    CREATE TABLE session (id TEXT PRIMARY KEY, parent_id, directory, title, revert, time_created, time_updated, time_archived);
    CREATE TABLE message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
    CREATE TABLE part (id TEXT PRIMARY KEY, message_id, session_id, time_created, time_updated, data);`);
  db.prepare("INSERT INTO session VALUES ('ses_1', NULL, '/code/site', 'Site', NULL, ?, ?, NULL)").run(now(), now());
  const say = (id, role, text, isWhole = true) => {
    const info = {
      role,
      time: { created: now(), ...(isWhole && { completed: now() }) },
      ...(isWhole && { finish: 'stop' }),
    };
    const part = { type: 'text', text, time: { start: now(), ...(isWhole && { end: now() }) } };
    db.prepare("INSERT OR REPLACE INTO message VALUES (?, 'ses_1', ?, ?, ?)").run(
      id,
      now(),
      now(),
      JSON.stringify(info),
    );
    db.prepare("INSERT OR REPLACE INTO part VALUES (?, ?, 'ses_1', 0, ?, ?)").run(id, id, now(), JSON.stringify(part));
  };
  return { db, say };
}
