// A store as version 0.2.0 left it, with the agent's folder as it is now.
import { copyFileSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { eventually, expectWellFormed } from '../support/agent-core.ts';
import { claudeSession, PNG, uuid } from '../support/agent-files.ts';
import { withHome } from '../support/following.ts';
import { ROOT } from '../support/paths.ts';
import { tempDir } from '../support/temp.ts';
import { failureOf, testCore } from '../support/test-core.ts';

const FROZEN = join(ROOT, 'test/fixtures/imported-by-0.2.0');
const [BRANCHED, WRITTEN_AGAIN, GONE, SCRUBBED] = [1, 2, 3, 4].map(uuid);

function opened() {
  const [home, dataDir] = [tempDir(), tempDir()];
  cpSync(join(FROZEN, 'logs'), join(home, '.claude/projects/-code-shop'), { recursive: true });
  copyFileSync(join(FROZEN, 'dogear.db'), join(dataDir, 'dogear.db'));
  const db = new Sqlite(join(dataDir, 'dogear.db'));
  db.prepare("UPDATE imports SET source_path = replace(source_path, '/home/user', ?)").run(home);
  db.close();
  return withHome((env) => testCore('2027-02-02T07:00:00Z', undefined, env, dataDir), home);
}

const FINISHED = expect.objectContaining({ state: 'finished' });

async function upgraded(given = opened()) {
  given.app.core.sources.start();
  await eventually(() => expect(given.app.core.db.prepare('SELECT 1 FROM originals').all()).toHaveLength(4));
  return given;
}

test('a session gains its branch and its original, and keeps every id, note and turn where it was', async () => {
  const given = opened();
  const { app, home, show, branches, original, events } = given;
  const [before, [dogEar]] = [await show(BRANCHED), await app.reminders({ all: true })];
  await upgraded(given);
  expect({ ...(await show(BRANCHED)), branches: [], turns: [] }).toEqual({ ...before, turns: [], activity: FINISHED });
  expect(await branches(BRANCHED)).toEqual([['Hours of work', 'About Hours of work']]);
  expectWellFormed(events(BRANCHED));
  const seq = await app.call('session.locate', {
    sessionId: BRANCHED,
    seq: dogEar.quote.seq,
    messageId: dogEar.quote.messageId,
  });
  expect(app.core.workspace.messages.at(BRANCHED, seq).content).toEqual([{ type: 'text', text: 'About Two' }]);

  const session = claudeSession(home, { id: BRANCHED, count: 8, now: app.clock.now });
  expect(Object.values(await original(BRANCHED))).toEqual([readFileSync(session.path, 'utf8')]);
  session.append(session.turn('Four'));
  await app.call('import.run', { paths: [home] });
  expect((await show(BRANCHED)).messages).toMatchObject([...before.messages, { text: 'Four' }, { text: 'About Four' }]);
});

test('what only the copy has is kept and found, and is not doubled if the source gets it back', async () => {
  const { app, home, found, branches } = await upgraded();
  const all = ['Lost', 'About Lost', '', 'a.txt', 'Listed', 'After listed', 'Kept', 'About Kept'];
  expect([await app.texts(WRITTEN_AGAIN), await branches(WRITTEN_AGAIN)]).toEqual([all, []]);
  expect(await found('lost')).not.toEqual([]);

  const older = claudeSession(home, {
    id: WRITTEN_AGAIN,
    cwd: '/code/copy',
    now: () => Date.parse('2027-02-01T06:01:00Z'),
  });
  older.append(older.turn('Lost'));
  await app.call('import.run', { paths: [older.path] });
  expect(await app.texts(WRITTEN_AGAIN)).toEqual(all);
});

test('putting back says so when the original lacks what only the copy has', async () => {
  const { app, home } = await upgraded();
  rmSync(join(home, '.claude/projects'), { recursive: true });
  const cautionFor = async (sessionId) => (await app.call('source.putBack', { sessionId })).caution?.key;
  expect([await cautionFor(WRITTEN_AGAIN), await cautionFor(BRANCHED)]).toEqual(['sources.onlyPartKept', undefined]);
});

test('a session whose source is gone stays as it was, and says why it cannot be put back', async () => {
  const given = opened();
  const { app, show } = given;
  const before = await show(GONE);
  await upgraded(given);
  expect(await show(GONE)).toEqual({ ...before, activity: FINISHED });
  const [{ parts }] = (await app.call('session.transcriptBefore', { sessionId: GONE })).items;
  expect(await app.call('session.image', { sessionId: GONE, id: parts[1].imageId })).toContain(PNG.toString('base64'));
  expect((await failureOf(app.call('source.putBack', { sessionId: GONE }))).message).toContain('before Dogear began');
  await app.call('session.eraseMessage', { sessionId: GONE, messageId: before.messages[0].id });
  expect(await app.texts(GONE)).toEqual(['[erased]', 'About Gone']);
});

test('what was scrubbed meanwhile goes out of sight, and an old branch takes nothing out of the archive', async () => {
  const { app, show, found, home } = opened();
  await app.call('import.run', { paths: [home] });
  expect(await show(SCRUBBED)).toMatchObject({
    archived: true,
    preview: 'Use REDACTED',
    messages: ['Use REDACTED', 'Used', 'On', 'About On'].map((text) => ({ text })),
    branches: { length: 1 },
  });
  expect(await found('hunter2')).toEqual([]);
  expect(await app.call('session.earlierTexts', { sessionId: SCRUBBED })).toMatchObject([{ text: 'Use hunter2' }]);
});
