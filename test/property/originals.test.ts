// Logs are written in random pieces, lost, put back from older copies and copied, while the user adds to their sessions.
// DOGEAR_RUNS and DOGEAR_SEED ask for more, or others.
import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { MINUTE } from '../../shared/instants.ts';
import { agentCases } from '../support/agent-corpus.ts';
import { writeFile } from '../support/agent-files.ts';
import { MADE_UP } from '../support/made-up-logs.ts';
import { randomFrom } from '../support/random.ts';
import { SEEDED } from '../support/seeded.ts';
import { interceptWrites } from '../support/store-writes.ts';
import { tempDir } from '../support/temp.ts';
import { testCore } from '../support/test-core.ts';

const { seed, numRuns } = SEEDED(4);
const STEPS = 14;

// A thread in several files is no single log, and Codex's first format has neither ids nor times to place a piece by.
const realLogs = agentCases
  .filter(
    ({ file, name, sessions }) =>
      file.endsWith('.jsonl') && sessions.length === 1 && !/paginated-revert|bare/.test(name),
  )
  .map(({ name, folder, file }) => {
    const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
    return [name, () => ({ name: relative(folder, file), lines }), Math.ceil(numRuns / 8)];
  });

/** The source's messages, with their ids, on the main line and in each branch. */
async function readingOf(app, isOwn = () => false) {
  const [listed] = await app.call('session.list');
  if (!listed) return undefined;
  const { messages, branches, title } = await app.call('session.show', { sessionId: listed.id });
  return { title, branches, messages: messages.filter((message) => !isOwn(message)) };
}

/** Each of the user's messages, by the source's message before it in the log. */
function placesOf(app, id) {
  const places = new Map();
  let before = null;
  for (const { data, surfaceOp } of app.core.logs.inspect(id).events) {
    const message = surfaceOp && (data.message ?? data);
    if (message?.source.note) places.set(message.id, before);
    else if (message) before = message.id;
  }
  return places;
}

async function play(random, { name, lines: given, words = [] }) {
  const app = testCore('2027-03-01T07:00:00Z');
  const lines = [...given];
  const folders = [tempDir(), tempDir()].map((home) => ({ home, path: join(home, name), has: [] }));
  const [seen, notes, gone] = [new Set(), new Map(), new Set()];
  let [folder, next, begun] = [folders[0], 0, 0];
  const textOf = (indexes) => indexes.map((index) => `${lines[index]}\n`).join('');
  const become = (indexes) => {
    [folder.has, begun] = [indexes, 0];
    writeFile(folder.path, textOf(indexes));
  };
  const read = () => app.call('import.run', { paths: [folder.home] });
  const sessionId = async () => (await app.call('session.list'))[0]?.id;

  const write = () => {
    if (!existsSync(folder.path)) become([]);
    for (let count = 1 + random.below(Math.ceil(lines.length / 5)); count > 0 && next < lines.length; count--) {
      appendFileSync(folder.path, Buffer.from(`${lines[next]}\n`).subarray(begun));
      folder.has.push(next++);
      begun = 0;
    }
    if (next === lines.length || random.oneIn(2)) return;
    const [bytes, from] = [Buffer.from(lines[next]), begun];
    begun += random.below(bytes.length - begun - 1);
    appendFileSync(folder.path, bytes.subarray(from, begun));
  };
  const ACTS = {
    write,
    writeMore: write,
    writeStillMore: write,
    delete: () => become([]) || rmSync(folder.path),
    olderCopy: () => become(folder.has.slice(0, 1 + random.below(folder.has.length))),
    secondFolder() {
      const { has } = folder;
      become(has);
      folder = folders.find((other) => other !== folder);
      become(has.includes(0) ? has.slice(0, 1 + random.below(has.length)) : [0]);
    },
    scrub() {
      const word = random.pick(words.filter((one) => !gone.has(one) && textOf(folder.has).includes(one)));
      const holders = [...lines.keys()].filter((index) => lines[index].includes(word));
      if (!word || !holders.every((index) => folder.has.includes(index))) return;
      for (const index of holders) lines[index] = lines[index].replaceAll(word, 'scrubbed');
      gone.add(word);
      become(folder.has);
    },
    async note() {
      const id = await sessionId();
      const { messageId } = await app.call('session.addNote', { sessionId: id, text: 'Mine' });
      notes.set(messageId, placesOf(app, id).get(messageId));
    },
    // All that a kill leaves is what was committed before it.
    async kill() {
      write();
      let left = random.below(12);
      {
        using _ = interceptWrites((kind, perform) =>
          kind !== 'begin' && left-- <= 0 ? expect.fail('Killed') : perform(),
        );
        await read().catch(() => {});
      }
      await app.restart();
      await app.core.recover();
    },
    idle: () => app.pass(40 * MINUTE),
  };

  const done = [];
  for (let step = 0; step < STEPS || next < lines.length; step++) {
    const hasBegun = (await sessionId()) !== undefined;
    done.push(step >= STEPS || !hasBegun ? 'write' : random.pick(Object.keys(ACTS)));
    await ACTS[done.at(-1)]();
    await read();
    for (const index of folder.has) seen.add(index);

    const fresh = testCore('2027-03-01T07:00:00Z');
    const home = tempDir();
    writeFile(join(home, name), textOf([...seen].sort((left, right) => left - right)));
    await fresh.call('import.run', { paths: [home] });
    const [copy, expected] = [await readingOf(app, ({ id }) => notes.has(id)), await readingOf(fresh)];
    await fresh.core.close();
    expect(copy, done.join()).toEqual(expected);
    if (!copy) continue;
    expect(placesOf(app, await sessionId()), done.join()).toEqual(notes);
    const shown = JSON.stringify(copy);
    for (const word of words)
      expect(shown.includes(word), `${word} after ${done}`).toBe(!gone.has(word) && textOf([...seen]).includes(word));
  }

  const found = async (query) => (await app.call('search.run', { query, wait: true })).results.length > 0;
  for (const word of words) expect(await found(word), word).toBe(!gone.has(word));
  const erased = random.pick(words.filter((word) => !gone.has(word)));
  if (!erased) return;
  const [id, { messages, branches }] = [await sessionId(), await readingOf(app)];
  const message = [...messages, ...branches.flatMap((branch) => branch.messages)].find(({ text }) =>
    text.includes(erased),
  );
  await app.call('session.eraseMessage', { sessionId: id, messageId: message.id });
  become([...lines.keys()]);
  await read();
  for (const word of words)
    expect(await found(word), `${word}, with ${erased} erased`).toBe(!gone.has(word) && word !== erased);
  expect(placesOf(app, id)).toEqual(notes);
}

const LOGS = [
  ...Object.entries(MADE_UP).map(([name, make]) => [`a made-up log of ${name}`, make, numRuns]),
  ...realLogs,
];

test.for(LOGS)(
  'however %s arrives, it reads as a fresh import, and nothing is lost or moved',
  { timeout: 600_000 },
  async ([name, make, runs]) => {
    for (let run = 0; run < runs; run++) {
      const random = randomFrom(seed, name, run);
      await play(random, make(random));
    }
  },
);
