// Agents' folders to time, made from the real recordings in the corpus.

import { createHash } from 'node:crypto';
import { globSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { asLines, chatGptConversation, claudeSession, openCodeStore, uuid, writeFile } from '../support/agent-files.ts';
import { AGENT_CORPUS } from '../support/paths.ts';
import { words } from './workloads.ts';

export const LOGS = 3000;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const CALL_ID = /\b(?:msg|toolu|req|call)_\w{12,}/g;
const TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z/g;

/** Those of one whole session in one file, which is neither tiny nor mostly a picture. */
function recordings(pattern, isWanted) {
  return globSync(join(AGENT_CORPUS, pattern))
    .sort()
    .filter((path) => statSync(path).size > 8000 && statSync(path).size < 160_000)
    .map((path) => ({ name: basename(path), text: readFileSync(path, 'utf8') }))
    .filter(isWanted);
}

/** The recording as another session, or a later stretch of it, with about one word in three replaced. */
function varied({ name, text }, session, stretch, start) {
  const own = name.match(UUID)[0];
  const hashed = (old) =>
    createHash('md5')
      .update(`${session} ${old === own ? '' : stretch} ${old}`)
      .digest('hex');
  const newId = (old) => hashed(old).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  let [count, time] = [session + stretch, start];
  const body = text
    .replace(UUID, newId)
    .replace(CALL_ID, (old) => `${old.split('_')[0]}_${hashed(old).slice(8)}`)
    .replace(TIME, () => new Date(time++).toISOString())
    .replace(/(?<= )[a-z]{3,}(?= )/g, (old) => (++count % 3 === 0 ? words(1) : old));
  return { id: newId(own), body };
}

/** Seven in ten are Claude Code's and the rest Codex's. Three are of 20 MB. */
export function writeAgentsHome(home) {
  const claude = recordings('claude-code/v2*/home/.claude/projects/*/*-*-*-*-*.jsonl', () => true);
  const codex = recordings('codex/v0*/home/.codex/sessions/**/*.jsonl', ({ text }) => !/forked_from|spawn/.test(text));
  for (let number = 0; number < LOGS; number++) {
    const [isClaude, start] = [number % 10 < 7, Date.now() - (number + 24) * 3_600_000];
    const from = isClaude ? claude : codex;
    const recording = from[Math.floor(number / 10) % from.length];
    let { id, body } = varied(recording, number, 0, start);
    for (let stretch = 1; number % 1000 === 0 && body.length < 20e6; stretch++) {
      const last = body.slice(body.lastIndexOf('"uuid":"') + 7).slice(0, 38);
      body += varied(recording, number, stretch, start + stretch * 10_000).body.replace(
        '"parentUuid":null',
        `"parentUuid":${last}`,
      );
    }
    const day = new Date(start).toISOString().slice(0, 10);
    const path = isClaude
      ? `.claude/projects/-code-project-${number % 40}/${id}.jsonl`
      : `.codex/sessions/${day.replaceAll('-', '/')}/rollout-${day}T10-00-00-${id}.jsonl`;
    utimesSync(writeFile(join(home, path), body), new Date(start), new Date(start));
  }
  return [join(home, '.claude'), join(home, '.codex')];
}

/** One short turn each, in a fifth as many folders. Gives the newest. */
export function writeShortLogs(home, count) {
  for (let number = count - 1; ; number--) {
    const now = () => Date.now() - number * 3_600_000;
    const session = claudeSession(home, { id: uuid(number), cwd: `/code/${number % (count / 5)}`, now });
    session.append(session.turn(words(20), words(60)));
    if (number === 0) return session;
  }
}

/** Gives a way to add a turn. The real store has these indexes too. */
export function writeOpenCodeStore(home, count) {
  const { db, say } = openCodeStore(home);
  db.exec(`CREATE INDEX by_session ON message (session_id, time_created, id);
    CREATE INDEX by_message ON part (message_id, id);`);
  const addTurn = () => {
    for (const role of ['user', 'assistant']) say(`msg_${process.hrtime.bigint()}`, role, words(60));
  };
  db.transaction(() => {
    for (let number = 2; number <= count; number++) {
      for (let turn = 0; turn < 5; turn++) addTurn();
      db.exec(`INSERT INTO session VALUES ('ses_${number}', NULL, '/code/site', 'Site', NULL, 1, 1, NULL);
        UPDATE part SET session_id = 'ses_${number}' WHERE message_id IN (SELECT id FROM message WHERE session_id = 'ses_1');
        UPDATE message SET session_id = 'ses_${number}' WHERE session_id = 'ses_1'`);
    }
  })();
  addTurn();
  return { db, addTurn };
}

export function geminiTurn(number) {
  const timestamp = new Date().toISOString();
  const call = { id: `c${number}`, name: 'read_file', args: {}, result: [{ text: words(2500) }], status: 'success' };
  return asLines([
    { id: `u${number}`, timestamp, type: 'user', content: [{ text: words(20) }] },
    { $set: { lastUpdated: timestamp } },
    { id: `g${number}`, timestamp, type: 'gemini', content: '' },
    { id: `g${number}`, timestamp, type: 'gemini', content: '', toolCalls: [call] },
    { id: `h${number}`, timestamp, type: 'gemini', content: words(100) },
    { $set: { lastUpdated: timestamp } },
  ]);
}

export function writeGeminiLog(home, bytes) {
  const startTime = new Date().toISOString();
  let text = asLines([{ sessionId: uuid(1), projectHash: 'ab', startTime, lastUpdated: startTime, kind: 'main' }]);
  for (let number = 0; text.length < bytes; number++) text += geminiTurn(number);
  return writeFile(join(home, '.gemini/tmp/shop/chats/session-2027-01-31T10-00-00000000.jsonl'), text);
}

export function writeChatExport(folder, count) {
  const chat = (_, number) =>
    chatGptConversation(uuid(number), words(4), [words(15), words(60)], 1_750_000_000 + number);
  return writeFile(join(folder, 'conversations.json'), JSON.stringify(Array.from({ length: count }, chat)));
}
