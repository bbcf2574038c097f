import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Surface } from '../../electron/core/persistence/surface.ts';
import { inspectLog } from '../../electron/core/transfer/inspect-log.ts';
import { foldInbox } from '../../shared/session/inbox.ts';
import { refusalOf } from '../support/logs.ts';
import { CORPUS, hasCorpus, NO_CORPUS } from '../support/paths.ts';
import { testCore } from '../support/test-core.ts';

if (!hasCorpus) process.stderr.write(`${NO_CORPUS}\n`);

const filesIn = (folder) => (hasCorpus ? readdirSync(join(CORPUS, folder)) : []);
const readJson = (path) => JSON.parse(readFileSync(join(CORPUS, path), 'utf8'));
const refusedAs = (name) => {
  const path = join(CORPUS, `${name}.refused.txt`);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
};

/** The advice in a crash closer is each reader's own wording. */
function comparable({ header, events }) {
  const view = structuredClone({ header, events });
  for (const { data } of view.events) {
    if (data?.message?.id?.startsWith('interrupted-tool-result-')) data.message.content[0].content[0].text = '';
  }
  return view;
}

function expectVerdict(name, read) {
  const refused = refusedAs(name);
  if (!refused) expect(comparable(read())).toEqual(comparable(readJson(`${name}.expected.json`)));
  // dsh refuses summarised sessions of the older eras; Dogear reads them.
  else if (refused.includes('compact/start'))
    expect(read().events.map(({ type }) => type)).toContain('compaction/start');
  else expect(refusalOf(read).code).toBe(`log/${refused.split(':')[0]}`);
}

const STANDALONE = ['pre-identity', 'pre-react-loop', 'current', 'constructed'].flatMap((folder) =>
  filesIn(folder)
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => `${folder}/${file.slice(0, -'.jsonl'.length)}`),
);
const STORED = ['zstd-damaged', 'dsh-home'].flatMap((store) =>
  filesIn(`stores/${store}.expected`)
    .map((file) => /^(.*)\.(expected\.json|refused\.txt)$/.exec(file)?.[1])
    .filter(Boolean)
    .map((escapedId) => [store, escapedId]),
);

describe.skipIf(!hasCorpus)('real dsh logs', () => {
  test('the corpus is there in full', () => {
    expect(STANDALONE.length).toBeGreaterThan(100);
    expect(STORED.length).toBeGreaterThan(15);
  });

  test.each(STANDALONE)('%s gives its view or its refusal', (name) => {
    expectVerdict(name, () => inspectLog(join(CORPUS, `${name}.jsonl`), {}));
  });

  test.each(STANDALONE)('%s gives the same once imported, or changes nothing', async (name) => {
    const app = testCore();
    const report = await app.call('import.run', { paths: [join(CORPUS, `${name}.jsonl`)] });
    if (refusedAs(name)) {
      expect(report.failed).toMatchObject([{ code: `log/${refusedAs(name).split(':')[0]}` }]);
      expect(app.core.logs.list().headers).toEqual([]);
      return;
    }
    const [{ id }] = report.imported;
    expectVerdict(name, () => app.core.logs.inspect(id));

    const derived = readJson('derived.json')[name];
    if (!derived) return;
    const view = app.core.logs.inspect(id);
    const surface = new Surface();
    for (const event of view.events) surface.apply(event);
    const inbox = foldInbox(view);
    const ids = (list) => inbox[list].map((message) => message.id);
    expect({
      storedEvents: app.core.logs.extent(id).length,
      closers: app.core.logs.pendingClosers(id).length,
      surface: surface.seqs,
      title: (await app.call('session.show', { sessionId: id })).title,
      inbox: typeof inbox === 'string' ? 'invalid' : { 'next-turn': ids('next-turn'), 'next-step': ids('next-step') },
    }).toEqual({
      storedEvents: derived.storedEvents,
      closers: derived.closers,
      surface: derived.surface,
      title: derived.title,
      inbox: derived.inbox,
    });
  });

  test.each(STORED)('%s/%s gives its view or its refusal', (store, escapedId) => {
    const session = escapedId.replace(/~([0-9A-F]{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    expectVerdict(`stores/${store}.expected/${escapedId}`, () =>
      inspectLog(join(CORPUS, 'stores', store), { session }),
    );
  });

  test('reading a sessions folder from a position gives the expected events', () => {
    const cases = readJson('stores/dsh-home.expected/read-from.json').filter(({ events }) => events);
    expect(cases).not.toHaveLength(0);
    for (const { id, fromSeq, events } of cases) {
      expect(inspectLog(join(CORPUS, 'stores/dsh-home/sessions'), { session: id, from: fromSeq }).events).toEqual(
        events,
      );
    }
  });
});
