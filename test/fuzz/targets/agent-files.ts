import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { zstdCompressSync } from 'node:zlib';
import { exportSession } from '../../../electron/core/backup/export/export-session.ts';
import { fromFailure } from '../../../shared/errors.ts';
import * as made from '../../support/agent-files.ts';
import { mutateBytes, mutateJson, toJson } from '../mutations.ts';
import { scratchCore } from '../scratch-core.ts';

function claudeRecords(id) {
  const session = made.claudeSession('', { id, now: () => 1_800_000_000_000 });
  const image = { type: 'image', source: { data: made.PNG.toString('base64') } };
  const opening = [
    session.prompt([image, { type: 'text', text: 'Look' }]),
    session.calls('c1', 'Bash', { command: 'ls' }),
  ];
  return [
    ...opening,
    session.result('c1', 'a.txt'),
    session.says('Done'),
    ...session.turn('More'),
    session.titled('Title'),
  ];
}

const openCodeRecords = (id) => [
  { id: `ses_${id}`, title: 'Site', directory: '/code', time: { created: 1_800_000_000_000 }, revert: {} },
  { role: 'user', time: { created: 1_800_000_000_001 } },
  { type: 'text', text: 'Build' },
  { role: 'assistant', time: { created: 1_800_000_000_002, completed: 1_800_000_000_003 }, finish: 'stop' },
  { type: 'tool', callID: 'c1', tool: 'bash', state: { status: 'completed', input: { command: 'ls' }, output: 'a' } },
];

const lines = (name) => (records) => ({ [name]: records.map((record) => `${toJson(record)}\n`).join('') });
const array = (records) => ({ 'conversations.json': toJson(records) });
const TREE = ['session/p/ses_1', 'message/ses_1/m1', 'part/m1/p1', 'message/ses_1/m2', 'part/m2/p2'];

/** For each format: its records, and the files that they make. The first file is the one imported. */
const FORMATS = [
  [claudeRecords, lines('a.jsonl')],
  [(id) => made.codexRecords(id, 'One', 'Two'), lines('rollout-a.jsonl')],
  [(id) => made.geminiRecords(id, 'One'), lines('session-a.jsonl')],
  [(id) => made.piRecords(id, 'One'), lines('a.jsonl')],
  [
    openCodeRecords,
    (records) => Object.fromEntries(records.map((record, n) => [`storage/${TREE[n]}.json`, toJson(record)])),
  ],
  [(id) => [made.chatGptConversation(id, 'Trip', ['Where?', 'Rome'])], array],
  [(id) => [made.claudeAiConversation(id, 'Trip', ['Where?', 'Rome'])], array],
];

/** A sound session is imported at times, and then a mutated one. Whatever is stored must open and export. */
export function agentFiles(folder) {
  const { api, db } = scratchCore(folder);
  const importFiles = async (files, packing) => {
    rmSync(join(folder, 'source'), { recursive: true, force: true });
    let [path] = Object.entries(files).map(([name, content]) =>
      made.writeFile(join(folder, 'source', name), Buffer.from(content, 'latin1')),
    );
    const [[name, content]] = Object.entries(files);
    if (packing && name === 'conversations.json')
      path = made.writeFile(`${path}.zip`, packing(await made.zipOf({ [name]: Buffer.from(content, 'latin1') })));
    else if (packing && name.startsWith('rollout'))
      path = made.writeFile(`${path}.zst`, packing(zstdCompressSync(content)));
    return api.call('import.run', { paths: [path] });
  };
  const asLatin1 = (files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text).toString('latin1')]));
  let source = null;
  return {
    generate(random, number) {
      source = random;
      const [recordsOf, filesOf] = random.pick(FORMATS);
      const records = recordsOf(made.uuid(number));
      const sound = random.oneIn(3) && asLatin1(filesOf(records));
      const [at, how] = [random.below(records.length), random.pick(['json', 'json', 'json', 'bytes', 'packed'])];
      if (how === 'json') records[at] = mutateJson(random, records[at], records);
      const files = asLatin1(filesOf(records));
      const name = random.pick(Object.keys(files));
      if (how === 'bytes') files[name] = mutateBytes(random, Buffer.from(files[name], 'latin1')).toString('latin1');
      return { how, files, sound };
    },
    async run({ how, files, sound }) {
      if (sound) await importFiles(sound);
      const { failed, imported, grown } = await importFiles(
        files,
        how === 'packed' && ((bytes) => mutateBytes(source, bytes)),
      );
      for (const { id: sessionId } of [...imported, ...grown]) {
        try {
          await api.call('session.transcriptBefore', { sessionId });
          if (!(await api.call('session.show', { sessionId })).archived)
            await api.call('session.addNote', { sessionId, text: 'A note' });
          for (const format of ['log', 'markdown'])
            Array.from(
              exportSession({ storePath: db.name, sessionId, path: join(folder, 'exported'), format, title: 'Flat' }),
            );
        } catch (cause) {
          throw new Error(`It was imported, and does not open: ${cause.stack}`);
        }
      }
      if (failed[0]) throw fromFailure(failed[0]);
    },
  };
}
